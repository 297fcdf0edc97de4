import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BUDGET_KB, gzippedKilobytes, requestsBeforeFirstDraw } from "../support/download.js";
import { GLIDER, expect, test } from "./fixtures.js";

const SECOND_PART = "**/*_second.wasm";

/** Resolves to a function that lets the second part through, and to the calls that have had to wait for it. */
async function holdSecondPart(page) {
  let release;
  const promise = new Promise((resolve) => (release = resolve));
  const waits = [];
  page.on("console", (message) => message.text().includes("second part") && waits.push(message.text()));
  await page.context().route(SECOND_PART, async (route) => {
    if (route.request().resourceType() === "fetch") await promise;
    await route.continue();
  });
  return { release, waits };
}

test("a host that serves wasm with the wrong type still works", async ({ app, site }) => {
  site.types[".wasm"] = "application/octet-stream";
  await app.visit("?pattern=gosper-glider-gun");
  await app.call("advance", 30);
  await app.expectStats({ population: 41n });
});

test("a browser without SIMD gets a plain message", async ({ app, page, site }) => {
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await page.goto(site.url);
  await expect(app.alert).toContainText("needs WebAssembly SIMD");
});

test("the worker runs the page's own module, which is downloaded once", async ({ app, page, site }) => {
  await app.start(GLIDER);
  expect(page.workers()[0].url()).toMatch(/worker-start-\w+\.js$/);
  await app.menu("Census");
  await expect(page.getByRole("dialog")).toContainText("Glider");
  expect(site.requests.filter((name) => name.endsWith("_bg.wasm"))).toHaveLength(1);
});

test("a worker that cannot load is reported", async ({ app, page, site }) => {
  await page.context().route("**/worker-start-*.js", (route) => route.fulfill({ status: 404 }));
  await page.goto(site.url);
  await expect(app.alert).toContainText(/engine/);
});

test("the first draw is within the budget", async ({ page, site }) => {
  const names = await requestsBeforeFirstDraw(page, site);
  expect(names.filter((name) => name.endsWith(".wasm"))).toHaveLength(1);
  expect(gzippedKilobytes(site, names)).toBeLessThan(BUDGET_KB);
});

// A slot that is reported here is named in target/second-part-slots.txt.
test("the board draws, plays and comes back without the second part", async ({ app, page }) => {
  const { release, waits } = await holdSecondPart(page);
  await app.visit();
  await expect.poll(async () => (await app.colourCounts()).length).toBeGreaterThan(1);
  await app.visit("?pattern=gosper-glider-gun&play=1");
  await expect.poll(async () => (await app.stats()).generation).toBeGreaterThan(60n);
  await app.button("Pause").click();
  await app.call("advance", 200);
  for (const key of ["n", "b", "r", "f", "+", "-", "g", "ArrowUp"]) await app.press(key);
  await app.expectStats({ generation: 0n });
  await expect(page).toHaveURL(app.site.url);
  await app.visit();
  // The last save may be from before the reset.
  await app.press("r");
  await app.expectStats({ generation: 0n, population: 36n });
  expect(waits).toEqual([]);

  await app.button("Menu").click();
  await expect(page.getByText("Loading")).toBeVisible();
  release();
  await expect(page.getByRole("dialog", { name: "Menu" })).toBeVisible();
});

test("Learn waits for the second part without blocking the page", async ({ app, page }) => {
  const { release, waits } = await holdSecondPart(page);
  await app.visit();
  await app.button("Learn").click();
  await app.call("advance", 1);
  release();
  await expect(page.getByRole("region", { name: "Lesson" })).toBeVisible();
  expect(waits).toEqual([]);
});

test("the worker gets the second part for itself if it cannot wait, and the page never has to", async ({ app, page }) => {
  await page.addInitScript(() => delete window.XMLHttpRequest);
  await holdSecondPart(page);
  await app.visit();
  await app.call("open", "x = 3, y = 1, rule = WireWorld\nBAC!");
  await app.call("setView", { x: 0, y: 0, zoom: 20 });
  await app.call("advance", 1);
  await app.expectCells("0,0 Gen=1 CBA!");
  await app.press("d");
  await app.drag(app.at(0, 3), app.at(4, 3));
  await app.expectStats({ population: 8n });
  for (const key of ["w", "Control+a", ">", "Control+c", "Delete", "Control+z", "Escape"]) await app.press(key);
  await app.transfer("drop", GLIDER, "glider.rle");
  await app.expectStats({ population: 5n });
});

test("a failed download of the second part is tried again", async ({ app, page }) => {
  await page.context().route(SECOND_PART, (route) => route.fulfill({ status: 503 }), { times: 1 });
  await app.visit();
  await app.button("Menu").click();
  await expect(page.getByRole("dialog", { name: "Menu" })).toBeVisible();
});

test("a link to the site has a title, a description and a picture", async ({ page, request, site }) => {
  await page.goto(site.url);
  await expect(page).toHaveTitle(/Game of Life/);
  const tag = (name) => page.locator(`meta[property="${name}"], meta[name="${name}"]`).getAttribute("content");
  for (const name of ["description", "og:title", "og:description"]) expect(await tag(name)).toContain("Game of Life");
  expect(await tag("twitter:card")).toBe("summary_large_image");
  const published = process.env.SITE_ADDRESS?.replace(/\/$/, "");
  expect(await tag("og:image")).toBe(published ? `${published}/preview.png` : "preview.png");
  expect((await request.get(`${site.url}preview.png`)).headers()["content-type"]).toBe("image/png");
});

test("the installed app opens the file that it is launched with", async ({ app, page, request, site }) => {
  const { file_handlers: [{ accept }] } = await (await request.get(`${site.url}manifest.webmanifest`)).json();
  expect(Object.values(accept).flat()).toEqual(expect.arrayContaining([".rle", ".mc", ".cells", ".lif", ".rule"]));
  // A headless browser installs nothing. As in a real launch, the file waits before the page has a board.
  await page.addInitScript((text) => {
    const files = [{ name: "glider.rle", getFile: async () => new File([text], "glider.rle") }];
    window.launchQueue.setConsumer = (consume) => consume({ files });
  }, GLIDER);
  await app.visit();
  await app.expectStats({ population: 5n });
});

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("a rule from the second part opens offline", async ({ app, page, site }) => {
    await app.visit();
    await page.evaluate(() => navigator.serviceWorker.ready);
    site.close();
    await app.visit("?pattern=blinker&rule=WireWorld");
    await app.call("advance", 1);
    await app.expectStats({ rule: "WireWorld", population: 3n });
  });

  test("a gallery file is kept from the first visit on, outlasts a release, and is never stale", async ({ app, page, site }, { outputDir }) => {
    cpSync(site.folder, outputDir, { recursive: true, filter: (path) => path !== join(site.folder, "gallery") });
    site.folder = outputDir;
    mkdirSync(join(outputDir, "gallery"));
    const publish = (name, text) => writeFileSync(join(outputDir, "gallery", name), text);
    const get = (name) => page.evaluate((name) => fetch(`gallery/${name}`).then((response) => response.text()), name);
    const kept = () => page.evaluate(async () => (await (await caches.open(new URL("gallery/", location).href)).keys()).length);
    for (const name of ["early", "changing", "unseen"]) publish(name, name);

    // The service worker comes only after the second part.
    const { release } = await holdSecondPart(page);
    await app.visit();
    await get("early");
    release();
    await expect.poll(kept).toBe(1);
    await app.visit();
    await get("changing");
    publish("changing", "changed");
    expect(await get("changing")).toBe("changed");

    for (const file of ["index.html", "service-worker.js"].map((name) => join(outputDir, name))) {
      writeFileSync(file, readFileSync(file, "utf8").replace(/release-[\d-]+/, "release-2"));
    }
    await app.visit();
    expect(await app.releasesKeptUnder("release-2")).toEqual(["release-2"]);
    site.close();
    await app.visit();
    expect([await get("early"), await get("changing"), await kept()]).toEqual(["early", "changed", 2]);
  });
});
