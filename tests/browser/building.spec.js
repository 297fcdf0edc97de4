// Lining things up: the collision preview, phases, stamps, and the pencil's figures.
import axe from "axe-core";
import { GLIDER, PHONE, expect, test } from "./fixtures.js";

/** The preview's words, once they are of the ghost where it is now. */
const forecast = (app) => app.page.locator('.forecast[aria-busy="false"]').innerText();

async function stamp(app, name) {
  await app.explore();
  await app.button(`Stamp ${name}`).click();
  await expect(app.button("Place")).toBeVisible();
}

/** Moves an eater across the glider's path until the preview says that it alone is left, and holds it to that. */
async function catchGlider(app, nudge, place) {
  const seen = [await forecast(app)];
  while (!seen.at(-1).startsWith("An eater, after") && seen.length < 30) {
    await nudge();
    seen.push(await forecast(app));
  }
  expect(seen[0]).toBe("No reaction: a glider and an eater");
  expect(new Set(seen).size).toBeGreaterThan(2);
  const generations = Number(seen.at(-1).match(/^An eater, after (\d+) generations$/)[1]);
  await app.expectStats({ population: 5n, generation: 0n });
  await place();
  await app.expectStats({ population: 12n });
  await app.call("advance", generations - 1);
  expect((await app.stats()).population).not.toBe(7n);
  for (const more of [1, 1000]) {
    await app.call("advance", more);
    expect(await app.call("export", "rle")).toContain("\n2o$o$b3o$3bo!");
  }
}

test("an eater's catch of a glider is built with nothing but the preview", async ({ app, page }) => {
  await app.start(`#CXRLE Pos=-8,-8\n${GLIDER}`);
  await stamp(app, "Eater");
  await page.mouse.move(...app.at(16, 4));
  await catchGlider(app, () => app.press("ArrowLeft"), () => app.press("Enter"));
});

test("the outcome and the path are drawn, and go with the preview", async ({ app, page }) => {
  const painted = () => app.board.evaluate((canvas, places) => places.map(([x, y]) => canvas.getContext("2d").getImageData(x - 6, y - 6, 12, 12).data.join()), [app.at(0, 0), app.at(10, -6)]);
  await app.start(`#CXRLE Pos=-8,-8\n${GLIDER}`);
  expect(new Set(await painted()).size).toBe(1);
  const [blank] = await painted();
  const areMarked = async () => (await painted()).map((pixels) => pixels !== blank);
  await app.transfer("paste", "2o$o!");
  await page.mouse.move(...app.at(10, -6));
  await expect(page.locator(".forecast")).toHaveText(/a block.*, after 1 generation$/i);
  await expect.poll(areMarked).toEqual([true, true]);
  await app.press("v");
  await expect(page.locator(".forecast")).toBeHidden();
  // The ghost's own outline is still there.
  await expect.poll(areMarked).toEqual([false, true]);
  const [, outlined] = await painted();
  await app.press("v");
  await expect.poll(async () => (await painted())[1]).not.toBe(outlined);
});

test("a ghost is stepped, stamped repeatedly and pasted by xor", async ({ app, page }) => {
  await app.start();
  await app.transfer("paste", "3o!");
  await app.button("Stamp repeatedly").click();
  await page.mouse.click(...app.at(0, 0));
  await app.press("Shift+N");
  await page.mouse.move(...app.at(4, 0));
  await expect(page.locator(".measures")).toHaveText("1 × 3 at 4, -1 · offset 4, 0 · phase 1");
  await app.press("Enter");
  await app.expectCells("-1,-1 5bo$3o2bo$5bo!");
  await app.button("Paste mode: or").click();
  await app.button("Paste mode: copy").click();
  await page.mouse.click(...app.at(0, 0));
  await app.expectCells("-1,-1 bo3bo$obo2bo$bo3bo!");
});

test("a selection is shrunk, stepped alone and cropped to", async ({ app, page }) => {
  await app.start("#CXRLE Pos=0,0\n3o5b3o!");
  await app.press("s");
  await app.drag(app.at(-3, -3), app.at(5, 3));
  await app.button("Shrink to its cells").click();
  await expect(page.locator(".measures")).toHaveText("3 × 1 at 0, 0");
  await app.button("Next phase").click();
  await app.expectCells("1,-1 o$o6b3o$o!");
  await app.press("Shift+Delete");
  await app.expectCells("1,-1 o$o$o!");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger builds the same catch", async ({ app }) => {
    await app.start(`#CXRLE Pos=-8,-8\n${GLIDER}`);
    await stamp(app, "Eater");
    await app.touch([app.at(0, 0)], [app.at(4, 0)], [app.at(8, -4)]);
    await catchGlider(app, () => app.button("Nudge down").tap(), () => app.button("Place").tap());
  });

  test("a finger draws a mirrored rectangle, as one undo step", async ({ app }) => {
    await app.start();
    for (const name of ["Draw", "Rectangle", "Mirror left and right"]) await app.button(name).tap();
    await app.touch([app.at(2, 0)], [app.at(7, 7)], [app.at(4, 2)]);
    await app.expectCells("-4,0 3o3b3o$obo3bobo$3o3b3o!");
    await app.button("Undo").tap();
    await app.expectStats({ population: 0n });
  });
});

for (const [width, height, colorScheme] of [[390, 844, "light"], [844, 390, "dark"]]) {
  test.describe(`on a ${colorScheme} phone of ${width}×${height}`, () => {
    test.use({ ...PHONE, viewport: { width, height }, colorScheme });

    test("the board keeps three quarters of the screen, and axe finds nothing serious", async ({ app, page }) => {
      test.slow();
      async function check(place) {
        expect.soft(await app.boardShare(), place).toBeGreaterThanOrEqual(0.75);
        const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
        expect.soft(violations.filter(({ impact }) => ["serious", "critical"].includes(impact)), place).toEqual([]);
      }
      await app.start(`#CXRLE Pos=-8,-8\n${GLIDER}`);
      await page.evaluate(axe.source);
      for (const name of ["Draw", "Mirror left and right"]) await app.button(name).tap();
      await check("drawing");
      await stamp(app, "Eater");
      await forecast(app);
      await check("placing");
      await app.button("Place").tap();
      await app.button("Select").tap();
      await app.button("Select all").tap();
      await expect(app.button("Deselect")).toBeVisible();
      // The selection's name comes after a moment, and is none of the bars.
      await page.locator(".caption").evaluate((caption) => caption.remove());
      await check("with a selection");
    });
  });
}
