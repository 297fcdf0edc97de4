import { GLIDER, PHONE, TRILLION, expect, test } from "./fixtures.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

test("a fast stroke has no gaps, erases from a live cell, and is one undo step", async ({ app }) => {
  await app.start();
  await app.button("Draw").click();
  await app.drag(app.at(-10, 0), app.at(10, 0), { steps: 1 });
  await app.expectCells("-10,0 21o!");
  await app.drag(app.at(0, 0), app.at(15, 0));
  await app.expectCells("-10,0 10o!");
  await app.press("Control+z");
  await app.expectCells("-10,0 21o!");
  await app.button("Undo").click();
  await app.expectStats({ population: 0n });
  await app.press("Control+Shift+z");
  await app.expectCells("-10,0 21o!");
});

test("a selection moves, nudges, turns, fills and erases", async ({ app, page }) => {
  await app.start("3o$o!");
  await app.press("s");
  await app.drag(app.at(2, 1), app.at(0, 0));
  await expect(app.button("Cut")).toBeVisible();
  await app.drag(app.at(1, 1), app.at(5, 3));
  await app.expectCells("4,2 3o$o!");
  for (const [key, cells] of [["ArrowLeft", "3,2 3o$o!"], ["x", "3,2 3o$2bo!"], ["y", "3,2 2bo$3o!"], [">", "3,2 o$o$2o!"], ["<", "3,2 2bo$3o!"]]) {
    await app.press(key);
    await app.expectCells(cells);
  }
  await app.press("Delete");
  await app.expectStats({ population: 0n });
  await app.drag(app.at(-20, -10), app.at(-1, 9));
  await app.button("Fill at random").click();
  await app.expectStats({ left: -20n, width: 20n, height: 20n });
  await page.mouse.click(...app.at(9, 9));
  await expect(app.button("Cut")).toBeHidden();
});

test("cut puts RLE on the clipboard, and a paste is a ghost until it is placed", async ({ app, page }) => {
  await app.start(GLIDER);
  await app.press("Control+a");
  await expect(app.button("Cut")).toBeVisible();
  await app.press("Control+x");
  await expect.poll(() => clipboard(page)).toBe(`x = 3, y = 3, rule = B3/S23\n${GLIDER}\n`);
  await app.press("Control+v");
  await expect(app.button("Place")).toBeVisible();
  await app.press("Escape");
  await expect(app.button("Place")).toBeHidden();
  await app.expectStats({ population: 0n });

  await app.press("Control+v");
  await expect(app.button("Place")).toBeVisible();
  await app.press("y");
  await page.mouse.move(...app.at(10, 5));
  const pixel = ([x, y]) => app.board.evaluate((canvas, at) => canvas.getContext("2d").getImageData(...at, 1, 1).data[0], [x, y]);
  await expect.poll(() => pixel(app.at(9, 4))).toBeLessThan(80);
  await page.mouse.click(...app.at(10, 5));
  await app.expectCells("9,4 3o$2bo$bo!");
});

test("the keyboard alone edits cells and selects", async ({ app, page }) => {
  await app.start();
  for (const key of ["Enter", "Enter", "ArrowRight", "ArrowDown", "Enter"]) await app.press(key);
  await app.expectCells("0,0 o$bo!");
  await expect(page.getByText("1, 1: alive")).toBeAttached();
  for (const key of ["s", "Enter", "ArrowRight", "Enter"]) await app.press(key);
  await expect(app.button("Cut")).toBeVisible();
  await app.press("ArrowRight");
  await app.expectCells("0,0 o$2bo!");
});

test("undo covers a run, a rule change, Clear and Open", async ({ app }) => {
  await app.start("b2o$2o$bo!");
  const states = [await app.call("export", "rle")];
  const changes = [
    () => app.call("advance", 300),
    async () => {
      await app.menu("Change the rule");
      await app.button("Rule only: HighLife").click();
      await app.press("Escape");
    },
    () => app.button("Clear").click(),
    () => app.call("open", `#N Other\nx = 3, y = 3\n${GLIDER}`),
  ];
  for (const change of changes) {
    await change();
    states.push(await app.call("export", "rle"));
  }
  for (const [button, order] of [["Undo", states.slice(0, -1).reverse()], ["Redo", states.slice(1)]]) {
    for (const state of order) {
      await app.button(button).click();
      expect(await app.call("export", "rle")).toBe(state);
    }
  }
});

test("time goes back by a step, by the timeline and by Reset", async ({ app, page }) => {
  await app.start("b2o$2o$bo!");
  await app.call("advance", 1104);
  await app.button("Step back").click();
  await app.expectStats({ generation: 1103n, population: 116n });
  await app.label("Timeline").fill("2");
  await app.expectStats({ generation: 2n, population: 7n });
  await page.mouse.click(...app.at(9, 9));
  await expect(app.label("Timeline")).toBeHidden();
  await app.press("Control+z");
  await expect(app.label("Timeline")).toHaveAttribute("max", "1104");
  await app.button("Reset").click();
  await app.expectStats({ generation: 0n, population: 5n });
});

test("a trillion cells are selected, turned and put back", async ({ app }) => {
  await app.start(TRILLION);
  await app.page.mouse.click(...app.at(5, 5));
  const before = await app.call("export", "mc");
  await app.press("Control+a");
  await app.button("Rotate right").click();
  expect(await app.call("export", "mc")).not.toBe(before);
  await app.expectStats({ population: 2n ** 40n + 1n });
  await app.press("Control+z");
  expect(await app.call("export", "mc")).toBe(before);
});

test("the library is searched, opened and stamped", async ({ app, page }) => {
  await app.visit("?pattern=pulsar");
  await app.expectStats({ population: 48n });
  await app.explore();
  await expect.poll(() => page.locator(".entry .picture").count()).toBeGreaterThanOrEqual(40);
  await app.label("Search patterns").fill("ACORN");
  await page.getByRole("button", { name: /^Acorn/ }).click();
  await app.expectStats({ population: 7n });
  await app.press("l");
  await app.button("Stamp Glider").click();
  await expect(app.button("Place")).toBeVisible();
  await page.mouse.click(300, 200);
  await app.expectStats({ population: 12n });
  await app.press("?");
  await expect(page.getByRole("dialog")).toContainText("exactly three live neighbours");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger draws, but a pinch and a palm leave no mark", async ({ app }) => {
    await app.start();
    await app.button("Draw").tap();
    await app.touch([app.at(-3, 0)], [app.at(0, 0)], [app.at(3, 0)]);
    await app.expectCells("-3,0 7o!");
    await app.touch([[...app.at(0, 5), 80]]);
    await app.touch([app.at(-4, 4)], [app.at(-2, 4)], [app.at(-2, 4), app.at(4, 4)], [app.at(-4, 4), app.at(6, 4)]);
    await expect.poll(async () => (await app.view()).zoom).toBeGreaterThan(25);
    await app.expectCells("-3,0 7o!");
    await app.button("Undo").tap();
    await app.expectStats({ population: 0n });
  });

  test("a finger selects, copies, and drags a ghost into place", async ({ app }) => {
    await app.start("3o!");
    await app.button("Select").tap();
    await app.touch([app.at(-1, -1)], [app.at(1, 1)], [app.at(3, 1)]);
    await app.button("Copy").tap();
    await expect(app.page.getByRole("status")).toContainText("Copied");
    await app.button("Paste").tap();
    await expect(app.button("Place")).toBeVisible();
    await app.button("Rotate right").tap();
    await app.touch([app.at(-2, -2)], [app.at(-4, -4)], [app.at(-5, -5)]);
    await app.button("Place").tap();
    await app.expectStats({ population: 6n, left: -5n });
  });
});
