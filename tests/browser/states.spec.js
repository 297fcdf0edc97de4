// Boards with more than two states: their colours, the palette and the lens.
import { expect, test } from "./fixtures.js";

const WIRE = "#CXRLE Pos=0,0\nx = 3, y = 1, rule = WireWorld\nBAC!";
const PAINTED = `#CXRLE Pos=0,0\nx = 2, y = 1, rule = Painted\nAB!
@RULE Painted\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none
@NAMES\n1 <b>rose</b>\n2 sky
@COLORS\n0 10 20 30\n1 250 0 100\n2 0 150 250\n`;

/** Of the cells in the row through the origin. */
function colours(app, columns) {
  const points = columns.map((x) => app.at(x, 0));
  return app.board.evaluate((canvas, points) => points.map(([x, y]) => [...canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)]), points);
}

/** The least difference between any two colours, summed over red, green and blue. */
function leastApart(list) {
  const apart = (a, b) => a.reduce((sum, value, n) => sum + Math.abs(value - b[n]), 0);
  return Math.min(...list.flatMap((a, n) => list.slice(n + 1).map((b) => apart(a, b))));
}

for (const colorScheme of ["light", "dark"]) {
  test.describe(`in the ${colorScheme} theme`, () => {
    test.use({ colorScheme });

    test("states differ from each other and from empty space", async ({ app }) => {
      for (const [rule, runs] of [["WireWorld", "ABC"], ["345/2/4", "ABC"], ["LifeHistory", "ABCDEF"]]) {
        await app.start(`#CXRLE Pos=0,0\nx = 6, y = 1, rule = ${rule}\n${runs}!`);
        const columns = [-1, ...[...runs].keys()];
        await expect.poll(async () => leastApart(await colours(app, columns)), rule).toBeGreaterThan(60);
      }
    });

    test("a rule's own colours win", async ({ app }) => {
      await app.start(PAINTED);
      await expect.poll(() => colours(app, [-1, 0, 1])).toEqual([[10, 20, 30], [250, 0, 100], [0, 150, 250]]);
    });
  });
}

test("from afar, areas of different states keep their colours", async ({ app }) => {
  await app.start(`#CXRLE Pos=0,0\nx = 640, y = 320, rule = WireWorld\n${"320A320C$".repeat(320)}!`);
  await app.call("setView", { x: 0, y: 0, zoom: 1 / 16 });
  await expect.poll(async () => leastApart(await colours(app, [-1, 0, 1]))).toBeGreaterThan(60);
});

test("Draw has a palette with the states' names, and an eyedropper", async ({ app, page }) => {
  await app.start(PAINTED);
  await expect(app.label("Palette")).toBeHidden();
  await app.button("Draw").click();
  await expect(app.label("State to draw").getByRole("option")).toHaveText(["state 0", "1: <b>rose</b>", "2: sky"]);
  await app.button("2: sky").click();
  await app.drag(app.at(2, 0), app.at(3, 0));
  await app.button("Eyedropper").click();
  await page.mouse.click(...app.at(0, 0));
  await expect(app.label("State to draw")).toHaveValue("1: <b>rose</b>");
  await page.mouse.click(...app.at(4, 0));
  await expect.poll(() => app.call("export", "rle")).toContain("\nA3BA!");
  await app.saved();
  await app.visit();
  expect(await app.call("export", "rle")).toContain("\nA3BA!");
});

test("the lens tells what a table does next, and that it has no reasons to give", async ({ app, page }) => {
  await app.start(WIRE);
  await app.button("Why?").click();
  await page.mouse.move(...app.at(2, 0));
  await expect(page.locator(".caption").first()).toContainText(/head” next. The lens cannot give/);
});
