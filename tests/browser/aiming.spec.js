// Input goes where it was aimed, and not to the board beneath or behind.
import { GLIDER, expect, test } from "./fixtures.js";

const BLOCK = "#CXRLE Pos=0,0\n2o$2o!";

test("the caption, the status line and the legend take their own clicks", async ({ app, page }) => {
  await app.start(BLOCK);
  await app.press("Control+a");
  await expect(page.locator(".caption")).toBeVisible();
  for (const part of [".caption", ".status", ".legend"]) await page.locator(part).click();
  await expect(app.button("Deselect")).toBeVisible();
  await app.button("Move").click();
  for (const part of [".status", ".legend"]) await page.locator(part).click();
  await app.expectCells("0,0 2o$2o!");
});

test("a click beside a panel closes it and does no more", async ({ app, page }) => {
  await app.start(BLOCK);
  await app.menu("Settings");
  await page.mouse.click(...app.at(8, 0));
  await expect(page.getByRole("dialog")).toBeHidden();
  await app.expectCells("0,0 2o$2o!");
});

test("the second half of a double click on something that vanishes toggles no cell", async ({ app, page }) => {
  const slowDoubleClick = async (target) => {
    await target.hover();
    const click = () => page.mouse.down().then(() => page.mouse.up());
    // By the page's clock the clicks are 150 ms apart, however slow the machine is.
    await page.evaluate(() => {
      window.stoppedAt = performance.now();
      performance.now = () => window.stoppedAt;
    });
    await click();
    await page.waitForTimeout(150);
    await expect(target).toBeHidden();
    await page.evaluate(() => (window.stoppedAt += 150));
    await click();
    await page.evaluate(() => delete performance.now);
  };
  // The first visit is then still.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.visit();
  await slowDoubleClick(page.locator(".greeting > .icon"));
  await app.menu("Settings");
  await slowDoubleClick(app.button("Close"));
  await app.expectStats({ population: 36n });
  await app.explore();
  await slowDoubleClick(page.getByRole("dialog").getByRole("button", { name: /^Pulsar/ }));
  await app.expectStats({ population: 48n });
});

test("Enter on a Step back that has run out does nothing", async ({ app }) => {
  await app.start(BLOCK);
  await app.call("advance", 1);
  await app.button("Step back").focus();
  await app.press("Enter");
  await expect(app.button("Step back")).toBeDisabled();
  for (let presses = 0; presses < 3; presses += 1) await app.press("Enter");
  await app.expectCells("0,0 2o$2o!");
});

test("Space plays after a click on Step, with or without a panel open", async ({ app }) => {
  await app.start(GLIDER);
  for (const panel of [null, "Population graph"]) {
    if (panel) await app.menu(panel);
    await app.button("Step").click();
    await app.press("Space");
    await app.button("Pause").click();
  }
});

test("typing with the library open searches it", async ({ app, page }) => {
  await app.start(GLIDER);
  await app.button("Explore").click();
  await page.keyboard.type("pulsar");
  await expect(app.label("Search patterns")).toHaveValue("pulsar");
  await app.expectStats({ generation: 0n });
});

test("letter shortcuts work on a Russian layout", async ({ app, page }) => {
  await app.start(GLIDER);
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchKeyEvent", { type: "keyDown", key: "т", code: "KeyN" });
  await app.expectStats({ generation: 1n });
});

test("Generations per frame keeps no part of a mistake, and shows all of a long number", async ({ app }) => {
  await app.start(GLIDER);
  const field = app.label("Generations per frame");
  await field.clear();
  await field.pressSequentially("100x");
  await field.press("Enter");
  await expect(field).toHaveValue("1");
  for (const number of ["999999", "99999999999", "999999999999999999"]) {
    await field.fill(number);
    await field.press("Enter");
    await expect(field).toHaveValue(number);
    expect(await field.evaluate((input) => input.scrollWidth - input.clientWidth)).toBe(0);
  }
});

test("the Rule field follows the board, and a panel opens at its top", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 480 });
  await app.start(GLIDER);
  await app.menu("Help");
  expect(await page.locator(".contents").evaluate((contents) => contents.scrollTop)).toBe(0);
  await app.menu("Change the rule");
  await app.call("open", "x = 1, y = 1, rule = B2/S\no!");
  await expect(app.label("Rule")).toHaveValue("B2/S");
});
