import { GLIDER, PHONE, expect, test } from "./fixtures.js";

test("any button drags the view, and no drag toggles a cell", async ({ app }) => {
  await app.start();
  for (const button of ["left", "middle", "right"]) await app.drag([600, 300], [640, 280], { button });
  expect(await app.view()).toEqual({ x: -6, y: 3, zoom: 20 });
  await app.expectStats({ population: 0n });
});

test("a wheel zooms at the cursor, and a trackpad pans", async ({ app, page }) => {
  await app.start();
  await page.mouse.move(840, 400);
  await page.mouse.wheel(0, -100);
  await expect.poll(async () => (await app.view()).zoom).toBeGreaterThan(20);
  const zoomed = await app.view();
  expect(zoomed.x + 200 / zoomed.zoom).toBeCloseTo(10);
  await page.mouse.wheel(7, 12);
  await expect.poll(async () => (await app.view()).y).toBeCloseTo(12 / zoomed.zoom);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 5);
  await expect.poll(async () => (await app.view()).zoom).toBeLessThan(zoomed.zoom);
});

test("Safari's gesture events zoom the board", async ({ app }) => {
  await app.start();
  await app.board.evaluate((canvas) => {
    for (const [type, scale] of [["gesturestart", 1], ["gesturechange", 1.5], ["gesturechange", 2], ["gestureend", 2]]) {
      canvas.dispatchEvent(Object.assign(new Event(type, { bubbles: true }), { scale, clientX: 640, clientY: 400 }));
    }
  });
  expect((await app.view()).zoom).toBeCloseTo(40);
});

test("keys pan, zoom and fit", async ({ app }) => {
  await app.start("#CXRLE Pos=100,50\n2o$2o!");
  for (const key of ["Shift+ArrowRight", "+", "+", "-"]) await app.press(key);
  expect(await app.view()).toEqual({ x: 4, y: 0, zoom: 32 });
  await app.press("f");
  await expect.poll(app.view).toMatchObject({ x: 101, y: 51 });
});

test("the view is exact at 2^60", async ({ app, page }) => {
  await app.start();
  const far = 2n ** 60n + 1n;
  await app.call("setView", { x: far, y: -far });
  await app.drag([600, 300], [540, 300]);
  await page.mouse.click(...app.at(2, -1));
  await app.expectStats({ left: far + 5n, top: -far - 1n });
  expect(await app.view()).toEqual({ x: far + 3n, y: -far, zoom: 20 });
  await expect(page.locator(".cursor")).toContainText(`${far + 5n}, ${-far - 1n}`);
});

test("zoomed out, a lone glider shows and a click edits nothing", async ({ app, page }) => {
  await app.start(GLIDER);
  for (const zoom of [1 / 3, 1e-6, 1e-30]) {
    await app.call("setView", { zoom });
    // Until the new frame comes, the old one is drawn at the new zoom, where it may be blank.
    await expect(async () => {
      const [background, ...others] = await app.colourCounts();
      expect(background).toBeGreaterThan(1280 * 800 - 100);
      expect(others.length).toBeGreaterThan(0);
    }).toPass({ timeout: 10_000 });
  }
  await expect(app.label("Scale")).toContainText("Dot = 2^55");
  await page.mouse.click(700, 300);
  await expect(page.getByRole("status")).toContainText("Zoom in");
  await app.expectStats({ population: 5n });
});

test.describe("at a fractional pixel ratio", () => {
  test.use({ deviceScaleFactor: 1.25 });
  test("cells have hard edges", async ({ app }) => {
    await app.start(GLIDER);
    await app.label("Grid lines").uncheck();
    await expect.poll(() => app.colourCounts()).toEqual([1600 * 1000 - 5 * 625, 5 * 625]);
  });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap toggles, and two fingers zoom without a mark", async ({ app, page }) => {
    await app.start();
    await page.touchscreen.tap(...app.at(2, 3));
    await app.expectStats({ population: 1n, left: 2n, top: 3n });
    await app.touch([[155, 422]], [[155, 422], [235, 422]], [[115, 422], [275, 422]]);
    await expect.poll(async () => (await app.view()).zoom).toBeCloseTo(40);
    expect((await app.view()).x).toBeCloseTo(0);
    await app.expectStats({ population: 1n });
  });

  test("every control is 44 px and on the screen at 360 px", async ({ app, page }) => {
    await page.setViewportSize({ width: 360, height: 640 });
    await app.visit();
    for (const control of await page.locator("button:visible, input:visible").all()) {
      const { x, y, width, height } = await control.boundingBox();
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
      expect(x >= 0 && y >= 0 && x + width <= 360 && y + height <= 640).toBe(true);
    }
  });
});

test("the canvas follows the system's theme", async ({ app, page }) => {
  await app.start();
  const red = () => app.board.evaluate((canvas) => canvas.getContext("2d").getImageData(650, 410, 1, 1).data[0]);
  await expect.poll(red).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(red).toBeLessThan(50);
});
