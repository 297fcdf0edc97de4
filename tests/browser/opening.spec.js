import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT } from "../support/site.js";
import { GLIDER, expect, test } from "./fixtures.js";

const sample = (name) => join(ROOT, "tests/cases", name);

test("a file opens by paste, button and drop", async ({ app, page }) => {
  await app.visit();
  await app.transfer("paste", GLIDER);
  await app.expectStats({ population: 5n });

  const chooser = page.waitForEvent("filechooser");
  await app.menu("Open a file");
  await (await chooser).setFiles(sample("rle-cxrle.rle"));
  await app.expectStats({ population: 7n, generation: 250n, left: -17n });
  await expect.poll(app.view).toMatchObject({ x: -13.5, y: 43.5 });

  await app.transfer("drop", readFileSync(sample("chars-gun.txt"), "utf8"), "gun.txt");
  await app.expectStats({ population: 36n });
});

test("a file that is really dragged from the desktop opens", async ({ app, page }) => {
  await app.visit();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [sample("rle-cxrle.rle")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
  await app.expectStats({ population: 7n, generation: 250n });
});

test("text that comes with a picture of itself is taken as text", async ({ app, page }) => {
  await app.visit();
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array([137, 80, 78, 71])], "image.png", { type: "image/png" }));
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, cancelable: true, clipboardData }));
  }, GLIDER);
  await app.expectStats({ population: 5n });
});

test("a bad file names its cause and line as text, and the board stays", async ({ app }) => {
  await app.start(GLIDER);
  await app.transfer("drop", "coords\n1,2\n3,<b>x</b>", "<i>bad.txt");
  await expect(app.alert).toContainText('<i>bad.txt: line 3: bad coordinate "<b>x</b>"');
  await expect(app.call("open", "x = 1, y = 1, rule = Wires\no!")).rejects.toThrow(/Line 1: unknown rule "Wires"/);
  await app.expectStats({ population: 5n });
});

test("the scripting interface drives the same board", async ({ app, page }) => {
  await app.visit("?play=1");
  const kept = await page.evaluate(async () => {
    const bytes = new TextEncoder().encode("b2o$2o$bo!");
    await lifeboard.open(bytes);
    return bytes.length;
  });
  expect(kept).toBe(10);
  await expect(app.button("Play")).toBeVisible();
  await Promise.all([app.call("advance", 1100), app.call("advance", 3n)]);
  await app.expectStats({ rule: "B3/S23", generation: 1103n, population: 116n, width: 501n, height: 525n });
  await expect(page.locator(".generation")).toContainText("1,103");
  expect((await app.call("export", "coords")).split("\n")).toHaveLength(118);
  for (const [method, bad] of [["advance", -1], ["advance", 0.5], ["export", "doc"], ["open", 7], ["setView", { zoom: NaN }]]) {
    await expect(app.call(method, bad)).rejects.toThrow(/must be|Unknown format|takes a string/);
  }
});

test("address parameters set up a soup", async ({ app }) => {
  await app.visit("?random=60x45&density=1&rule=b36/s23&zoom=3");
  await app.expectStats({ population: 2700n, left: -30n, top: -22n, rule: "B36/S23" });
  expect((await app.view()).zoom).toBe(3);
  await app.visit("?random=60x45&play=1");
  await expect(app.button("Pause")).toBeVisible();
  await app.visit("?random=lots");
  await expect(app.alert).toContainText('"lots" is not a size');
});

test("gzip files open when joined end to end, and not when cut off, altered or too large", async ({ app, page }) => {
  const open = (...parts) => page.evaluate((bytes) => lifeboard.open(bytes).catch((error) => error.message), [...Buffer.concat(parts)]);
  const glider = gzipSync(GLIDER);
  await app.start();
  await open(gzipSync("bo$2b"), gzipSync("o$3o!"));
  await app.expectCells(`0,0 ${GLIDER}`);
  for (const parts of [[glider.subarray(0, -1)], [glider, Buffer.from("junk")], [glider.with(-5, ~glider.at(-5))]]) {
    expect(await open(...parts)).toContain("Damaged gzip");
  }
  const half = gzipSync(Buffer.alloc(65 << 20, "b"));
  expect(await open(half, half)).toContain("too large when unpacked");
  await app.expectCells(`0,0 ${GLIDER}`);
});

test("text that is dragged onto a field is left to the field, and a file is not", async ({ app }) => {
  await app.visit("?pattern=glider");
  await app.menu("Title and notes");
  const taken = await app.label("Notes").evaluate((field) => {
    const [text, file] = [new DataTransfer(), new DataTransfer()];
    text.setData("text/plain", "3o!");
    file.items.add(new File(["2o$2o!"], "block.rle"));
    const isTaken = (type, dataTransfer) => !field.dispatchEvent(new DragEvent(type, { bubbles: true, cancelable: true, dataTransfer }));
    return [text, file].flatMap((data) => ["dragover", "drop"].map((type) => isTaken(type, data)));
  });
  expect(taken).toEqual([false, false, true, true]);
  await expect(app.button("About block")).toBeVisible();
});
