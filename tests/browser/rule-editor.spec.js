import { GLIDER, PHONE, expect, test } from "./fixtures.js";

async function openControls(app, file = GLIDER) {
  await app.start(file);
  await app.menu("Change the rule");
  await app.label("Design").check();
}

/** The board has this rule, and the field shows it. */
async function expectRule(app, rule) {
  await app.expectStats({ rule });
  await expect(app.label("Rule")).toHaveValue(rule);
}

async function enter(app, label, text) {
  await app.label(label).fill(text);
  await app.label(label).press("Enter");
}

const litToggles = (page) =>
  page.locator('.counts [aria-pressed="true"]').evaluateAll((toggles) => toggles.map((toggle) => toggle.ariaLabel[0] + toggle.textContent).join(" "));

test("the text follows the controls, and Undo takes both back", async ({ app, page }) => {
  await openControls(app);
  await app.button("Birth with 6").click();
  await expectRule(app, "B36/S23");
  await expect(page.getByRole("dialog")).toContainText("with 3 or 6 live neighbours");
  await app.label("Six").check();
  await app.button("Increase States").click();
  await expect(app.button("Birth with 0")).toBeDisabled();
  await app.label("Grid").selectOption("Klein bottle");
  await enter(app, "Width", "150");
  await expectRule(app, "23/36/3H:K150*,40");
  await app.expectStats({ population: 5n });

  for (let step = 0; step < 5; step++) await app.button("Undo").click();
  await expectRule(app, "B3/S23");
  expect(await litToggles(page)).toBe("B3 S2 S3");
  await expect(app.label("Eight")).toBeChecked();
  await expect(app.label("Grid")).toHaveValue("Endless");
});

test("a laptop shows every control without scrolling, even with the timeline below", async ({ app, page }) => {
  await openControls(app);
  await app.button("Step").click();
  await expect(page.locator(".timeline")).toBeVisible();
  expect(await page.locator(".rule-body > *").evaluate((body) => body.scrollHeight - body.clientHeight)).toBe(0);
});

test("a control keeps the keyboard's focus as others come and go", async ({ app }) => {
  await openControls(app);
  for (const [control, steps] of [
    ["Birth with 0", [["Space", /^B03/], ["Space", /^B3/]]],
    ["Eight", [["ArrowRight", /^R5/], ["ArrowLeft", /^B3\/S23$/]]],
    ["Grid", [["ArrowDown", /:T/], ["ArrowDown", /:P/]]],
  ]) {
    await app.label(control).focus();
    for (const [key, rule] of steps) {
      await app.press(key);
      await expect(app.label("Rule")).toHaveValue(rule);
    }
  }
});

test("the controls follow the text as it is typed, or say that they cannot", async ({ app, page }) => {
  await openControls(app);
  const panel = page.getByRole("dialog");
  await app.label("Rule").fill("B39/S23");
  await expect(panel).toContainText("only 8 neighbours");
  await expect(app.button("Apply")).toBeDisabled();
  await app.label("Rule").fill("star wars:p30,20");
  await expect.poll(() => litToggles(page)).toBe("B2 S3 S4 S5");
  await expect(app.label("States")).toHaveValue("4");
  await expect(app.label("Height")).toHaveValue("20");
  await app.expectStats({ rule: "B3/S23" });
  await app.button("Apply").dblclick({ delay: 50 });
  await expectRule(app, "345/2/4:P30,20");

  await enter(app, "Rule", "b2-a/s12");
  await expectRule(app, "B2-a/S12");
  await expect(app.button("Birth with 2")).toHaveAttribute("aria-pressed", "mixed");
  await enter(app, "Rule", "WireWorld");
  await expect(panel).toContainText("cannot show this rule");
  await app.button("Start from Life").click();
  await expectRule(app, "B3/S23");
  await enter(app, "Rule", "Nonesuch");
  await expect(panel.locator(".wrong")).toContainText("Nonesuch");
  await expect(app.label("Rule")).toHaveValue("Nonesuch");
  await expect(app.button("Apply")).toBeDisabled();
});

test("a wide neighbourhood has a range and spans, and a bad number is put right", async ({ app }) => {
  await openControls(app);
  await app.label("Wide").check();
  await enter(app, "Range", "10");
  await app.button("Increase Birth up to").click();
  await expectRule(app, "R10,C0,M1,S124..211,B124..165,NM");
  for (const typed of ["", "-4", "1"]) {
    await enter(app, "States", typed);
    await expect(app.label("States")).toHaveValue("2");
  }
  await enter(app, "States", "99999999999");
  await expect(app.label("States")).toHaveValue("256");
  await app.button("Try it on random cells").click();
  await expect.poll(async () => (await app.stats()).population).toBeGreaterThan(1000n);
  await expectRule(app, "R10,C256,M1,S124..211,B124..165,NM");
});

test("history is tracked, and there is a way back", async ({ app }) => {
  await openControls(app);
  await app.label("Track history").check();
  await expectRule(app, "LifeHistory");
  await app.call("advance", 8);
  expect(await app.call("export", "rle")).toMatch(/\n.*B.*!/);
  await app.label("Track history").uncheck();
  await expectRule(app, "B3/S23");
  expect(await app.call("export", "rle")).toContain(`\n${GLIDER}`);
  await app.button("Increase States").click();
  await expect(app.label("Track history")).toBeDisabled();
});

test("a preset plays its example, or gives only its rule", async ({ app, page }) => {
  await app.start(GLIDER);
  await app.menu("Change the rule");
  await app.button("Rule only: HighLife").click();
  await app.expectStats({ rule: "B36/S23", population: 5n });
  for (const [name, rule] of [
    ["Brian's Brain", "/2/3:T160,128"],
    ["Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM:T160,128"],
    ["WireWorld", "WireWorld"],
    ["Langton's ant", "Langtons-Ant"],
  ]) {
    const preset = page.getByRole("dialog").getByRole("button", { name: new RegExp(`^${name}`) });
    await preset.click();
    await expectRule(app, rule);
    await expect(preset).toHaveAttribute("aria-pressed", "true");
    await expect(preset.locator("path")).toHaveAttribute("d", /^M/);
    await expect.poll(async () => (await app.stats()).generation).toBeGreaterThan(2n);
  }
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("each surprise is another rule, in sight above the sheet, and Undo brings back the board", async ({ app, page }) => {
    // The page takes its seed from this. With another, the same rule may come twice.
    await page.addInitScript(() => (Math.random = () => 0.25));
    await app.start(GLIDER);
    await app.menu("Change the rule");
    const rules = ["B3/S23"];
    for (let tap = 0; tap < 2; tap++) {
      await app.button("Surprise me").tap();
      await expect(app.label("Rule")).not.toHaveValue(rules.at(-1));
      rules.push(await app.label("Rule").inputValue());
    }
    await expect(app.button("Pause")).toBeVisible();
    const [sheet, view] = [await page.getByRole("dialog").boundingBox(), await app.view()];
    expect(PHONE.viewport.height / 2 + (64 - view.y) * view.zoom).toBeLessThanOrEqual(sheet.y);

    await app.label("Design").check();
    expect(await page.locator(".rule-body > *").evaluate((body) => body.scrollWidth - body.clientWidth)).toBe(0);
    await app.press("Escape");
    await expect(async () => {
      await app.button("Undo").click();
      expect(await app.stats()).toMatchObject({ rule: "B3/S23", population: 5n });
    }).toPass();
  });
});
