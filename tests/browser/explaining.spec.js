import { readFileSync } from "node:fs";
import { GLIDER, PHONE, expect, test } from "./fixtures.js";

const R_PENTOMINO = "b2o$2o$bo!";

async function exported(app) {
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.button("Export CSV").click()]);
  return readFileSync(await download.path(), "utf8");
}

test("pointing at an object or selecting it names it", async ({ app, page }) => {
  await app.start("bo$2bo6b2o$3o6b2o!");
  await page.mouse.move(...app.at(1, 1));
  await expect(page.locator(".caption")).toContainText("Glider: spaceship, period 4, c/4 diagonalxq4_153");
  await app.press("s");
  await app.drag(app.at(8, 0), app.at(12, 4));
  await expect(page.locator(".caption")).toContainText(/Block.*xs4_33/);
});

test.describe("on a phone", () => {
  test.use(PHONE);
  test("a long press names an object and edits nothing", async ({ app, page }) => {
    await app.start(GLIDER);
    const isNamed = () => expect(page.locator(".caption")).toContainText("Glider");
    await app.touch([app.at(1, 1)], isNamed);
    await isNamed();
    await app.expectStats({ population: 5n });
  });
});

test("the census lists objects, visits them and exports", async ({ app, page }) => {
  await app.start(R_PENTOMINO);
  await app.call("advance", 1103);
  await app.menu("Census");
  await expect(page.locator(".count")).toHaveText(["8", "6", "4", "4", "1", "1", "1"]);
  const views = new Set();
  for (let visit = 0; visit < 7; visit += 1) {
    await page.getByRole("button", { name: /^Glider/ }).click();
    views.add(JSON.stringify(await app.view()));
  }
  expect(views.size).toBe(6);
  expect(await exported(app)).toMatch(/^apgcode,name,count\nxs4_33,block,8\nxq4_153,glider,6\n/);
});

test("settling counts the gliders that leave", async ({ app, page }) => {
  await app.start(R_PENTOMINO);
  await app.menu("Settings");
  await app.label("Stop when settled").check();
  await app.label("Generations per frame").fill("500");
  await app.button("Play").click();
  await expect(page.getByRole("status")).toContainText(/1,103, with 6 gliders leaving/);
});

test("the lens says why, and the preview marks what changes", async ({ app, page }) => {
  await app.start("3o!");
  await app.button("Why?").click();
  await page.mouse.move(...app.at(1, 1));
  await expect(page.locator(".captions")).toContainText("has 3 live neighbours, so it is born: 3 is in B3.");
  await page.mouse.move(...app.at(0, 0));
  await expect(page.locator(".captions")).toContainText("has 1 live neighbour, so it dies: 1 is not in S23.");
  await app.button("Why?").click();
  await app.label("Grid lines").uncheck();
  await app.menu("Colours and minimap");
  await app.label("Preview births and deaths").check();
  await expect.poll(async () => (await app.colourCounts()).slice(1)).toEqual([800, 800, 400]);
  await expect(app.label("Scale")).toContainText("born");
});

test("age colours a blinker's middle apart from its ends", async ({ app, page }) => {
  await app.start("3o!");
  await app.label("Grid lines").uncheck();
  await app.menu("Colours and minimap");
  await page.getByRole("radio", { name: "Age" }).check();
  await expect(app.label("Scale")).toContainText("64+");
  await app.drawn();
  await app.call("advance", 1);
  await expect.poll(async () => (await app.colourCounts()).slice(1)).toEqual([800, 400]);
});

test("the graph covers the timeline, seeks and exports", async ({ app, page }) => {
  await app.start(R_PENTOMINO);
  await app.call("advance", 1e6);
  await app.menu("Population graph");
  await expect(page.locator("polyline")).toHaveAttribute("points", /^0,.* 999,\d+ $/);
  expect(await exported(app)).toMatch(/^generation,population\n0,5\n2048,116\n/);
  await app.label("Population by generation").click();
  await expect.poll(async () => Number((await app.stats()).generation) / 1e6).toBeCloseTo(0.5, 1);
});

test("the minimap moves the view, and an arrow leads back to life", async ({ app }) => {
  await app.start("2o$2o999$998b2o$998b2o!");
  await app.menu("Colours and minimap");
  await app.page.getByRole("checkbox", { name: "Minimap" }).check();
  await app.page.getByRole("img", { name: "Minimap" }).click();
  await expect.poll(async () => Math.abs((await app.view()).x - 500)).toBeLessThan(30);
  await app.press("Escape");
  await app.call("setView", { x: 700, y: 700 });
  // The nearest cell comes with the frame.
  await app.drawn();
  await app.button("Go to the nearest cells").click();
  expect(Math.abs((await app.view()).x - 999)).toBeLessThan(3);
  await expect(app.button("Go to the nearest cells")).toBeHidden();
});
