// On every size of screen, no control covers another or leaves the screen, and none covers a fitted pattern.
import { PANELS, PHONE, TRILLION, expect, test } from "./fixtures.js";

const SIZES = [[320, 568], [390, 844], [667, 375], [844, 390], [1280, 800]];
const SOUP = "?random=60x40";

/** The boxes of everything that floats above the board, and of the controls on the bars. */
function measure(page) {
  return page.evaluate(() => {
    const boxes = (selector) =>
      [...document.querySelectorAll(selector)]
        .filter((element) => element.checkVisibility({ visibilityProperty: true }))
        .map((element) => ({ name: element.ariaLabel ?? element.getAttribute("class"), ...element.getBoundingClientRect().toJSON() }));
    const [panel] = boxes(".panel");
    // A message may lie on a panel.
    const bars = boxes(panel ? ".bar:not(.message), .panel, .legend, .status" : ".bar, .legend, .status, .measures");
    const contents = document.querySelector(".contents");
    return { bars, controls: boxes(".bar :is(button, input, select, .swatches, .strip):not(.swatches *, .strip *)"), panel, overflow: contents ? contents.scrollWidth - contents.clientWidth : 0 };
  });
}

const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;

async function faults(page) {
  const { width, height } = page.viewportSize();
  const { bars, controls, overflow } = await measure(page);
  const clashes = (boxes) => boxes.flatMap((a, n) => boxes.slice(n + 1).filter((b) => overlap(a, b)).map((b) => `${a.name} is on ${b.name}`));
  const outside = [...bars, ...controls].filter((box) => box.left < 0 || box.top < 0 || box.right > width || box.bottom > height);
  return [...clashes(bars), ...clashes(controls), ...outside.map((box) => `${box.name} is off the screen`), ...(overflow ? ["the panel overflows"] : [])];
}

async function patternBox(app) {
  const [{ left, top, width, height }, view] = [await app.stats(), await app.view()];
  const screen = app.page.viewportSize();
  const x = (cell) => screen.width / 2 + (Number(cell) - view.x) * view.zoom;
  const y = (cell) => screen.height / 2 + (Number(cell) - view.y) * view.zoom;
  return { left: x(left), top: y(top), right: x(left + width), bottom: y(top + height) };
}

async function expectPatternClear(app) {
  const covering = async () => {
    const pattern = await patternBox(app);
    const { bars } = await measure(app.page);
    return bars.filter((bar) => bar.name !== "Scale" && overlap(bar, pattern)).map((bar) => bar.name);
  };
  await expect.poll(covering).toEqual([]);
}

for (const [width, height] of SIZES) {
  const isPhone = width < 1000;

  test.describe(`at ${width}×${height}`, () => {
    test.use({ viewport: { width, height }, hasTouch: isPhone, isMobile: isPhone, contextOptions: { reducedMotion: "reduce" } });

    test("the bars keep apart in every mode", async ({ app, page }) => {
      const check = (state) => expect.poll(() => faults(page), state).toEqual([]);
      await app.visit();
      await check("the first visit");
      await app.menu("Colours and minimap");
      await app.label("Minimap").check();
      await app.label("Age").check();
      await app.press("Escape");
      await app.call("advance", 1e9);
      if (isPhone) await app.button("More controls").click();
      await app.label("Generations per frame").fill("123456789012");
      await app.press("Enter");
      await check("with a timeline and a minimap");
      if (isPhone) await app.button("More controls").click();
      await app.call("setView", { x: -5000, y: 5000, zoom: 0.3 });
      await app.button("Why?").click();
      await check("lost, with the lens on");
      await app.call("open", "2o$2o!");
      await app.press("Control+a");
      await expect(page.locator(".caption")).toBeVisible();
      await expect(app.button("Nudge left")).toHaveCount(isPhone ? 1 : 0);
      await check("with a selection");
      await app.transfer("paste", "x = 1, y = 1, rule = B2/S\no!");
      await expect(app.button("Place")).toBeVisible();
      await check("with a paste and a message");
      await app.call("open", "x = 1, y = 1, rule = JvN29\nA!");
      await app.button("Draw").click();
      await expect(app.label("Palette")).toBeVisible();
      await check("with a palette");
      await app.button("Move").click();
      await app.transfer("drop", "x = 1, y = 1, rule = Nowhere\no!", "lost.rle");
      await expect(app.button("Choose the file")).toBeVisible();
      await check("with a missing rule");
    });

    test("every panel has room, and leaves Play in reach", async ({ app, page }) => {
      await app.visit(SOUP);
      await app.call("advance", 100);
      for (const panel of PANELS) {
        await app.menu(panel);
        await expect.poll(() => faults(page), panel).toEqual([]);
        const { scrollHeight, clientHeight } = await page.locator(".contents").evaluate(({ scrollHeight, clientHeight }) => ({ scrollHeight, clientHeight }));
        expect(clientHeight, panel).toBeGreaterThanOrEqual(Math.min(scrollHeight, 140));
        await app.button("Play").click({ trial: true });
        await app.press("Escape");
      }
      await app.button("Menu").click();
      await expect.poll(() => faults(page), "Menu").toEqual([]);
    });

    test("a fitted or opened pattern is under no control", async ({ app, page }) => {
      await app.visit("?random=60x200");
      await expectPatternClear(app);
      await app.call("advance", 4);
      await app.menu("Census");
      await expect(page.locator(".count").first()).toBeAttached();
      await app.button("Fit").click();
      await expectPatternClear(app);
      await app.explore();
      await page.getByRole("button", { name: /^Gosper/ }).click();
      await app.expectStats({ population: 36n });
      await expectPatternClear(app);
      await app.menu("Colours and minimap");
      await app.label("Minimap").check();
      await app.press("Escape");
      await expect(page.getByRole("img", { name: "Minimap" })).toBeVisible();
      await app.drawn();
      await app.call("open", "x = 40, y = 40\n40o39$40o!");
      await expectPatternClear(app);
    });
  });
}

test("a long status line keeps clear of the scale", async ({ app, page }) => {
  await page.setViewportSize({ width: 1200, height: 800 });
  await app.visit();
  await app.call("open", TRILLION);
  await app.call("advance", 1e15);
  await expect(page.locator(".generation")).toContainText("1,000,000,000,000,000");
  await expect(app.label("Scale")).toBeVisible();
  await expect.poll(() => faults(page)).toEqual([]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("what unfolds in a panel is scrolled clear of its button", async ({ app, page }) => {
    await app.visit(SOUP);
    await app.menu("Export");
    await page.getByRole("button", { name: "Animation or picture" }).tap();
    await page.getByText("Length, speed and size").tap();
    const gap = async () => {
      const [field, button] = [await app.label("Generations a frame").boundingBox(), await app.button("Save GIF").boundingBox()];
      return button.y - field.y - field.height;
    };
    await expect.poll(gap).toBeGreaterThanOrEqual(0);
  });
});

for (const [width, height] of [[390, 844], [844, 390], [360, 640], [320, 568]]) {
  test.describe(`on a phone of ${width}×${height}`, () => {
    test.use({ viewport: { width, height }, hasTouch: true, isMobile: true });

    test("the board has three quarters of the screen, and every target is a finger wide", async ({ app, page }) => {
      await app.visit("?pattern=gosper-glider-gun");
      await app.call("advance", 1000);
      await app.button("Play").tap();
      expect(await app.boardShare()).toBeGreaterThanOrEqual(0.75);
      expect(await page.locator(".chrome").innerText()).not.toMatch(/fps|frame|gen\/s|B3\/S23|Engine/i);

      const small = async () => (await measure(page)).controls.filter((box) => Math.min(box.width, box.height) < 43.9).map((box) => box.name);
      expect(await small()).toEqual([]);
      await app.button("More controls").tap();
      for (const name of ["Target framerate", "Generations per frame", "Grid lines", "Timeline"]) await expect(app.label(name)).toBeVisible();
      expect([await small(), await faults(page)]).toEqual([[], []]);
    });
  });
}
