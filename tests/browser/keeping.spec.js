import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/site.js";
import { App, GLIDER, expect, test } from "./fixtures.js";

const sample = (name) => [...readFileSync(join(ROOT, "tests/samples", name))];

/** For a write that must not come. The promise is two seconds. */
const outwaitAutosave = (app) => app.page.waitForTimeout(2000);
const anotherTab = async (app) => new App(await app.page.context().newPage(), app.site);

/** Puts `records` on their shelves under `key`, and gives back what is then stored under it. */
function shelves(page, key, records = {}) {
  return page.evaluate(async ([key, records]) => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const transaction = (await result(indexedDB.open("lifeboard"))).transaction(["labels", "boards"], "readwrite");
    for (const [shelf, bytes] of Object.entries(records)) transaction.objectStore(shelf).put(new Uint8Array(bytes), key);
    const stored = await result(transaction.objectStore("boards").get(key));
    await new Promise((done) => (transaction.oncomplete = done));
    return [...stored];
  }, [key, records]);
}

test("the board, view and settings outlive a reload and a killed tab", async ({ app, page }) => {
  await app.start(`x = 3, y = 3, rule = B36/S23\n${GLIDER}`);
  await app.call("advance", 40);
  await app.label("Grid lines").uncheck();
  await app.call("setView", { x: 2n ** 60n, y: -3.5, zoom: 7 });
  const [file, view] = [await app.call("export", "rle"), await app.view()];
  await app.saved();
  await app.visit();
  expect([await app.call("export", "rle"), await app.view()]).toEqual([file, view]);
  await expect(app.label("Grid lines")).not.toBeChecked();

  await app.button("Reset").click();
  await app.saved();
  const next = await anotherTab(app);
  await page.close({ runBeforeUnload: false });
  await next.visit();
  await next.expectCells(`0,0 ${GLIDER}`);
});

test("two tabs never overwrite each other", async ({ app, page }) => {
  await app.start();
  await page.mouse.click(...app.at(0, 0));
  await app.saved();
  const other = await anotherTab(app);
  await other.visit();
  await other.page.mouse.click(...app.at(2, 0));
  await page.mouse.click(...app.at(0, 2));
  await Promise.all([app.saved(), other.saved()]);
  await Promise.all([app.visit(), other.visit()]);
  await app.expectCells("0,0 o2$o!");
  await other.expectCells("0,0 obo!");
});

test("an address or a file never destroys the autosave", async ({ app, page }) => {
  await app.start();
  await page.mouse.click(...app.at(0, 0));
  await app.saved();
  await app.visit("?random=50");
  await outwaitAutosave(app);
  await app.visit();
  await app.expectCells("0,0 o!");

  await page.mouse.click(...app.at(1, 0));
  await app.call("open", GLIDER);
  await app.saved();
  await app.visit();
  await app.expectStats({ population: 5n });
  await app.menu("My boards");
  await page.getByRole("button", { name: /2 cells/ }).click();
  await app.expectCells("0,0 2o!");
});

test("a named board is saved, renamed, opened, exported and deleted", async ({ app, page }) => {
  await app.start(GLIDER);
  await app.menu("My boards");
  await app.label("Name").fill("<b>Mine</b>");
  await app.button("Save").dblclick();
  await app.button("Options for <b>Mine</b>").click();
  await app.label("New name").fill("Ours");
  await app.button("Rename").click();
  await expect(page.getByRole("button", { name: /^Ours/ }).locator("path")).toHaveAttribute("d", "M1 0h1M2 1h1M0 2h3");
  await app.button("Clear").click();
  await page.getByRole("button", { name: /^Ours/ }).click();
  await app.expectCells(`0,0 ${GLIDER}`);
  await expect(page.locator(".title")).toHaveText("Ours");

  await app.menu("My boards");
  await app.button("Options for Ours").click();
  const [download] = await Promise.all([page.waitForEvent("download"), app.button("Export").click()]);
  expect([download.suggestedFilename(), readFileSync(await download.path(), "utf8")]).toEqual(["Ours.rle", expect.stringContaining(GLIDER)]);
  await expect(page.getByRole("status")).toContainText("Downloaded Ours.rle");
  await app.button("Delete").dblclick();
  await expect(app.button("Options for Ours")).toBeVisible();
  await app.button("Really delete").click();
  await expect(page.getByRole("button", { name: /Ours/ })).toHaveCount(0);
});

test("an open autosave cannot be deleted, and outlives another tab's tidying", async ({ app, page }) => {
  await app.start(GLIDER);
  await app.saved();
  await app.menu("My boards");
  await app.button("Options for Untitled").click();
  await expect(page.getByText("cannot be deleted")).toBeVisible();
  await expect(app.button("Delete")).toHaveCount(0);
  await app.call("setView", { x: 3 });
  await app.saved();
  const other = await anotherTab(app);
  await other.visit();
  for (let cells = 1; cells <= 13; cells += 1) {
    await other.call("open", `${cells}o!`);
    await other.saved();
  }
  await expect(page.locator(".entry")).toHaveCount(11);
  // During a reload nobody has the board open, so a tab that tidied just then would take it.
  await other.page.close();
  await app.visit();
  await app.expectCells(`0,0 ${GLIDER}`);
  await app.menu("My boards");
  await expect(page.locator(".entry")).toHaveCount(11);
});

test("a full store gives a warning and a download", async ({ app, page, site }) => {
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize: 200_000 });
  await app.visit("?random=3000");
  await app.button("Step").click();
  await expect(app.alert).toContainText("not being saved");
  const [download] = await Promise.all([page.waitForEvent("download"), app.button("Download").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("Gen=1");

  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin });
  await expect(app.alert).toBeHidden();
  await app.visit();
  await app.expectStats({ generation: 1n });
});

test("a cell outlives an instant reload", async ({ app, page }) => {
  await app.start();
  await app.saved();
  for (let x = 0; x < 6; x += 1) {
    await page.mouse.click(...app.at(x, 0));
    await page.waitForTimeout(x * 4);
    await app.visit();
  }
  await app.expectCells("0,0 6o!");
});

// Each in a tab of its own: a second visit to one address would find the first one's cell, and erase it.
for (const delay of [0, 5, 20]) {
  test(`a cell on a board that came from the address outlives a reload after ${delay} ms`, async ({ app, page }) => {
    await app.visit("?pattern=glider&zoom=20");
    await page.waitForTimeout(300);
    await page.mouse.click(...app.at(8, 0));
    await page.waitForTimeout(delay);
    await page.reload();
    await page.waitForFunction(() => window.lifeboard);
    await app.expectStats({ population: 6n });
  });
}

test("an edit to a huge board is saved before a jump", async ({ app, page }) => {
  test.slow();
  await app.visit("?random=8000x8000");
  await app.call("setView", { x: 0, y: 0, zoom: 20 });
  await page.mouse.click(...app.at(0, 0));
  const { population } = await app.stats();
  await page.evaluate(() => void lifeboard.advance(1e9).catch(() => {}));
  await expect(page).toHaveURL(app.site.url, { timeout: 60_000 });
  await app.visit();
  await app.button("Reset").click({ force: true });
  await app.expectStats({ population, generation: 0n });
});

test("the first named save asks for lasting storage, and all boards move to another browser", async ({ app, page, browser }) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (window.hasAsked = true)));
  // A welcome that played for long enough would be a third board.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.start(GLIDER);
  await app.menu("My boards");
  await app.label("Name").fill("Mine");
  expect(await page.evaluate(() => window.hasAsked)).toBeUndefined();
  await app.button("Save").click();
  await expect(app.button("Options for Mine")).toBeVisible();
  expect(await page.evaluate(() => window.hasAsked)).toBe(true);
  const [download] = await Promise.all([page.waitForEvent("download"), app.button("Export all boards").click()]);

  const other = new App(await browser.newPage({ serviceWorkers: "block" }), app.site);
  await other.visit();
  await other.menu("My boards");
  const [chooser] = await Promise.all([other.page.waitForEvent("filechooser"), other.button("Import").click()]);
  await chooser.setFiles(await download.path());
  await expect(other.page.getByRole("status")).toContainText("2 boards imported");
  await other.page.getByRole("button", { name: /^Mine/ }).click();
  await other.expectCells(`0,0 ${GLIDER}`);
});

test("an open tab does not block another from deleting the database, and then saves its board again", async ({ app, page }) => {
  await app.start(GLIDER);
  await app.saved();
  const outcome = await page.evaluate(() => new Promise((done) => {
    Object.assign(indexedDB.deleteDatabase("lifeboard"), { onsuccess: () => done("deleted"), onblocked: () => done("blocked") });
  }));
  expect(outcome).toBe("deleted");
  await app.call("setView", { x: 3 });
  await app.saved();
  await app.visit();
  await app.expectCells(`0,0 ${GLIDER}`);
});

test("blocked storage gives a warning, and the page works", async ({ app, page }) => {
  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { get: () => { throw new DOMException("", "SecurityError"); } }));
  await app.visit();
  await expect(app.alert).toContainText("not being saved");
  await app.call("open", GLIDER);
  await app.button("Step").click();
  await app.expectStats({ population: 5n, generation: 1n });
});

test("version 1 records open, and one that cannot be read is kept and reported", async ({ app, page }) => {
  await app.visit();
  await shelves(page, "good", { labels: sample("label-v1"), boards: sample("board-v1") });
  await shelves(page, "bad", { labels: [9, 9], boards: [9, 8, 7] });
  await app.visit();
  await expect(app.alert).toContainText(/could not be read.*kept/);
  await app.menu("My boards");
  await expect(page.getByRole("dialog")).toContainText("cannot be read");
  await page.getByRole("button", { name: /^Mine/ }).click();
  await app.expectStats({ population: 5n, generation: 12n, rule: "B36/S23", left: -(2n ** 60n) });
  await outwaitAutosave(app);
  expect(await shelves(page, "bad")).toEqual([9, 8, 7]);
});

test("a link holds the board and the view, and a cut one is refused", async ({ app, page }) => {
  await app.start(`x = 3, y = 3, rule = B36/S23:T30,20\n${GLIDER}`);
  await app.call("advance", 9);
  await app.call("setView", { x: 4.25, zoom: 9 });
  await app.button("Share").click();
  const link = await app.label("Share link").inputValue();
  const friend = new App(await page.context().browser().newPage({ serviceWorkers: "block" }), app.site);
  await friend.visit(link.slice(app.site.url.length, -6));
  await expect(friend.alert).toContainText("cut off");
  await friend.expectStats({ population: 36n });
  await friend.page.goto(link);
  await expect.poll(friend.view).toEqual(await app.view());
  expect(await friend.call("export", "rle")).toBe(await app.call("export", "rle"));

  await friend.visit(`#${Buffer.from(sample("link-v1"))}`);
  await friend.expectStats({ population: 5n, generation: 12n });

  await app.visit("?random=900");
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("too big for a link");
  await expect(app.button("Download the file")).toBeVisible();
});

for (const [how, die] of Object.entries({ crashes: () => void setTimeout(() => { throw new Error("trap"); }), "is killed": () => void setTimeout(close) })) {
  test(`a worker that ${how} is restarted with the last saved board`, async ({ app, page }) => {
    await app.start(GLIDER);
    await app.call("advance", 8);
    await app.saved();
    await page.workers()[0].evaluate(die);
    await expect(app.alert).toContainText("restarted");
    await app.call("advance", 4);
    await app.expectCells(`3,3 Gen=12 ${GLIDER}`);
  });
}

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });
  const kept = (page) => page.evaluate(() => navigator.serviceWorker.ready);

  test("one visit is enough to work offline and to install", async ({ app, page, site }) => {
    await app.visit();
    await kept(page);
    const session = await page.context().newCDPSession(page);
    expect((await session.send("Page.getAppManifest")).errors).toEqual([]);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter((error) => error.errorId !== "in-incognito")).toEqual([]);
    site.close();
    await app.visit("?pattern=pulsar");
    await app.call("advance", 1);
    await app.expectStats({ population: 56n });
  });

  test("a new deployment arrives at once and whole", async ({ app, page, site }, { outputDir }) => {
    await app.visit();
    await kept(page);
    cpSync(site.folder, outputDir, { recursive: true });
    for (const file of ["index.html", "service-worker.js"].map((name) => join(outputDir, name))) {
      writeFileSync(file, readFileSync(file, "utf8").replace(/release-[\d-]+/, "release-2").replace("<title>", "<title>New "));
    }
    site.folder = outputDir;
    await app.visit();
    await expect(page).toHaveTitle(/^New Lifeboard/);
    expect(await app.releasesKeptUnder("release-2")).toEqual(["release-2"]);
    site.close();
    await app.visit();
    await expect(page).toHaveTitle(/^New Lifeboard/);
  });
});
