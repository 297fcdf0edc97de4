import { GLIDER, expect, test } from "./fixtures.js";

test("click, step, draw", async ({ app, page }) => {
  await app.start();
  await app.label("Grid lines").uncheck();
  for (const x of [-1, 0, 1, 5, 5]) await page.mouse.click(...app.at(x, 0));
  await app.expectStats({ population: 3n, left: -1n, width: 3n, height: 1n });
  await app.button("Step").click();
  await app.expectStats({ generation: 1n, top: -1n, width: 1n, height: 3n });
  // Two births, two trails and the cell in the middle.
  await expect.poll(() => app.colourCounts()).toEqual([1280 * 800 - 2000, 800, 800, 400]);
  await expect(page.locator(".status")).toContainText(/Generation 1.*Population 3.*Rule B3\/S23/);
  await app.button("Clear").click();
  await app.expectStats({ generation: 0n, population: 0n, width: 0n });
});

test("Play runs the board and says how fast, and Pause stops it", async ({ app, page }) => {
  await app.visit("?pattern=gosper-glider-gun");
  await app.expectStats({ population: 36n, generation: 0n });
  await app.button("Play").click();
  await expect(page.locator(".speed")).toContainText(/[1-9]\d* gen\/s/);
  await app.button("Pause").click();
  const { generation } = await app.stats();
  await page.waitForTimeout(200);
  await app.expectStats({ generation });
});

test("the speed controls work while playing", async ({ app }) => {
  await app.start(GLIDER);
  await app.label("Generations per frame").fill("1,000");
  await app.button("Play").click();
  await app.label("Target framerate").press("End");
  await expect(app.label("Target framerate")).toHaveAttribute("aria-valuetext", "max");
  await expect.poll(async () => (await app.stats()).generation).toBeGreaterThan(2_000_000n);
  await app.press("Escape");
  await expect(app.button("Play")).toBeVisible();
});

test("keys fire once after a toolbar click, and leave text fields alone", async ({ app }) => {
  await app.start(GLIDER);
  await app.button("Step").click();
  await app.press("n");
  await app.expectStats({ generation: 2n });
  await app.button("Clear").click();
  await app.call("open", GLIDER);
  await app.press("Space");
  await expect(app.button("Pause")).toBeVisible();
  await app.press("q");
  await app.expectStats({ population: 5n });

  for (const key of ["ArrowUp", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "g"]) await app.press(key);
  await expect(app.label("Target framerate")).toHaveValue("45");
  await expect(app.label("Generations per frame")).toHaveValue("4");
  await app.label("Generations per frame").press("g");
  await expect(app.label("Grid lines")).not.toBeChecked();
});

test("stop when settled says what it found", async ({ app, page }) => {
  await app.start("6bo$2o$bo3b3o!");
  await app.menu("Settings");
  await app.label("Stop when settled").check();
  await app.label("Generations per frame").fill("50");
  await app.button("Play").click();
  await expect(page.getByRole("status")).toContainText("died out at generation 130");
  await app.expectStats({ generation: 130n });
});

test("random fill uses its size, density and seed", async ({ app }) => {
  await app.visit("?random=40x30&density=0.25&seed=9");
  const fromAddress = await app.call("export", "rle");
  await app.button("Clear").click();
  await app.menu("Random fill");
  for (const [name, value] of Object.entries({ Width: "40", Height: "30", Seed: "9" })) await app.label(name).fill(value);
  await app.page.getByRole("slider", { name: "Density" }).fill("25");
  await app.button("Fill").click();
  await expect.poll(() => app.call("export", "rle")).toBe(fromAddress);
  expect(Number((await app.stats()).population) / 1200).toBeCloseTo(0.25, 1);
});

test("nothing is drawn or sent while nothing changes", async ({ app, page }) => {
  await app.start(GLIDER);
  await app.saved();
  const calls = await page.evaluate(async () => {
    let calls = 0;
    Worker.prototype.postMessage = window.requestAnimationFrame = () => (calls += 1);
    await new Promise((done) => setTimeout(done, 500));
    return calls;
  });
  expect(calls).toBe(0);
});
