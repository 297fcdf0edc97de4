// The first visit, and the lesson.
import { expect, PHONE, test } from "./fixtures.js";

const generation = async (app) => Number((await app.stats()).generation);

test("a first visit is alive, says what this is, and gives way to a board of one's own", async ({ app, page }) => {
  await app.visit();
  await expect(page.getByRole("heading", { name: "Conway’s Game of Life" })).toBeVisible();
  await expect.poll(() => generation(app)).toBeGreaterThan(10);
  await expect(app.button("Learn")).toHaveCount(1);

  await app.button("Draw your own").dblclick();
  await app.expectStats({ population: 0n });
  await app.drag([500, 500], [700, 500]);
  await app.expectStats({ population: 11n });
  await app.saved();
  await page.reload();
  await page.waitForFunction(() => window.lifeboard);
  await app.expectStats({ population: 11n, generation: 0n });
  await expect(page.getByRole("region", { name: "Welcome" })).toHaveCount(0);
});

test("under reduced motion it waits for Play", async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.visit();
  await app.button("Step").click();
  await app.expectStats({ generation: 1n });
  await expect(app.button("Play")).toBeVisible();
});

/** Does whatever the card asks, until the last chapter is done. Returns the chapters' titles. */
async function learn(app, { choose, press, scribble }) {
  const card = app.page.getByRole("region", { name: "Lesson" });
  const ring = app.page.locator(".ring").first();
  const titles = [];
  for (let chapter = 1; chapter <= 6; chapter++) {
    await expect(card.getByRole("heading")).toContainText(`${chapter} of 6`);
    titles.push((await card.getByRole("heading").textContent()).replace(/\d of 6/, ""));
    // The card follows the frames. Acting on one that is behind would undo the last move, or skip a chapter.
    await app.drawn();
    await expect(async () => {
      if (await ring.count()) await choose(await ring.boundingBox());
      else if (await app.button("Random soup").count()) await scribble();
      else if (await app.page.locator(".wants-step").count()) await press("Step", "n");
      else if ((await app.page.locator(".wants-play").count()) && (await app.button("Play").count())) await press("Play", " ");
      await app.drawn();
      expect(await card.locator(".primary").isVisible()).toBe(true);
    }).toPass({ intervals: [100], timeout: 30_000 });
    if (chapter < 6) await press("Next", "Enter");
  }
  return titles;
}

const CHAPTERS = ["The rules", "A block", "A blinker", "A glider", "A gun", "Your own soup"];

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the lesson is done by touch, and a first visitor keeps the soup", async ({ app, page }) => {
    test.slow();
    await app.visit();
    await app.button("Learn").tap();
    const titles = await learn(app, {
      choose: ({ x, y, width, height }) => page.touchscreen.tap(x + width / 2, y + height / 2),
      press: (name) => app.button(name).tap(),
      scribble: () => app.touch([[80, 400]], [[300, 420]], [[90, 440]], [[300, 410]]),
    });
    expect(titles).toEqual(CHAPTERS);
    await app.button("Finish").tap();
    await expect(app.button("Play")).toBeVisible();
    const { population } = await app.stats();
    expect(await generation(app)).toBeGreaterThan(40);
    await app.menu("My boards");
    await expect(page.getByRole("dialog")).toContainText(`${population} cell`);
  });
});

test("the lesson is done by keyboard, and leaves the learner's board as it was", async ({ app, page }) => {
  test.slow();
  await app.start("3o!");
  await page.mouse.click(...app.at(5, 5));
  await app.expectCells("0,0 3o5$5bo!");
  await app.button("Learn").press("Enter");
  const titles = await learn(app, {
    choose: () => app.press("Enter"),
    press: (_, key) => app.board.press(key),
    scribble: () => app.button("Random soup").press("Enter"),
  });
  expect(titles).toEqual(CHAPTERS);
  await app.button("Finish").press("Enter");
  await app.expectCells("0,0 3o5$5bo!");
  expect(await app.view()).toEqual({ x: 0, y: 0, zoom: 20 });
  await app.press("Control+z");
  await app.expectCells("0,0 3o!");
});

for (const [width, height] of [[320, 568], [667, 375]]) {
  test(`at ${width} by ${height} the lesson's card hides no cell that it asks for, and can be skipped`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    await app.visit();
    await app.button("Learn").click();
    for (const count of [1, 1, 3, 2]) {
      await expect(page.locator(".ring")).toHaveCount(count);
      const isOnTop = (rings) => rings.map((ring) => ring.getBoundingClientRect()).every(({ x, y, width }) => document.elementFromPoint(x + width / 2, y + width / 2)?.tagName === "CANVAS");
      await expect.poll(() => page.locator(".ring").evaluateAll(isOnTop)).toBe(true);
      await app.button("Next").click();
    }
    await app.button("Skip the lesson").click();
    await expect(page.getByRole("button", { name: "About Gosper glider gun" })).toBeAttached();
  });
}

test("a double click on a menu's item does nothing in the panel that it opens", async ({ app, page }) => {
  await app.start("3o!");
  await app.button("Menu").click();
  await page.getByRole("button", { name: "Change the rule" }).dblclick({ delay: 100 });
  await page.keyboard.press("Escape");
  await app.button("Step").click();
  await app.expectStats({ generation: 1n, population: 3n });
});

test("a double click takes one step, and the last card fits the smallest phone", async ({ app, page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await app.start("3o!");
  await app.button("Explore").dblclick();
  await expect(page.getByRole("dialog")).toBeVisible();
  await app.button("Learn").dblclick();
  const card = page.getByRole("region", { name: "Lesson" });
  for (let chapter = 2; chapter <= 6; chapter++) {
    await app.button("Next").dblclick({ delay: 50 });
    await expect(card).toContainText(`${chapter} of 6`);
  }
  await app.button("Random soup").dblclick({ delay: 100 });
  await expect(app.button("Keep this soup")).toBeVisible();
  expect((await app.button("Back").boundingBox()).x).toBeGreaterThan((await card.boundingBox()).x);
  await app.button("Keep this soup").click();
  await expect(card).toHaveCount(0);
  expect((await app.stats()).population).toBeGreaterThan(100n);
});

test("a label near the edge stays whole until its cell leaves, and long notes can be read on", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.start(`#C First.\n#C\n#C Second.\n#C [[ LABEL 8 0 20 "Will the glider reach this corner in time?" ]]\nx = 1, y = 1\no!`);
  const right = () => page.locator(".labels p").evaluate((label) => Math.round(label.getBoundingClientRect().right));
  await expect.poll(right).toBe(390);
  await app.call("setView", { x: -4, y: 0, zoom: 20 });
  await expect.poll(right).toBeGreaterThan(400);
  await app.button("Read on").click();
  await expect(app.label("Notes")).toHaveValue(/Second/);
});
