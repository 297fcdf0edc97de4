// A browser that refuses wasm memory beyond 32 MiB, far below the page's own limit.
import { chromium } from "@playwright/test";
import { launchOptions } from "../support/chromium.js";
import { App, GLIDER, expect, test } from "./fixtures.js";

const starved = { ...launchOptions, args: [...launchOptions.args, "--js-flags=--wasm-max-mem-pages=512"] };
test.use({ launchOptions: starved });

function countWorkers(page) {
  const workers = [];
  page.on("worker", (worker) => workers.push(worker));
  return () => workers.length;
}

test("when memory is refused, the engine is restarted once with the last saved board", async ({ app, page }) => {
  const workers = countWorkers(page);
  await app.start(GLIDER);
  await app.saved();
  await expect(app.call("open", "60000000o!")).rejects.toThrow(/lack of memory/);
  await expect(app.alert).toContainText("restarted with the last saved board");
  await app.call("advance", 4);
  await app.expectCells(`1,1 Gen=4 ${GLIDER}`);
  expect(workers()).toBe(2);
});

test("an address that asks for too much is tried once, and gives way to the last saved board", async ({ app, page }) => {
  await app.start(GLIDER);
  await app.saved();
  const workers = countWorkers(page);
  await app.visit("?random=20000x20000");
  await expect(app.alert).toContainText("lack of memory");
  await app.call("advance", 4);
  await app.expectCells(`1,1 Gen=4 ${GLIDER}`);
  expect(workers()).toBe(2);
});

test("a saved board that no longer fits is tried once, and kept", async ({ site }, { outputDir }) => {
  test.slow();
  const visit = async (options, query, act) => {
    const context = await chromium.launchPersistentContext(outputDir, { ...options, serviceWorkers: "block" });
    try {
      const app = new App(await context.newPage(), site);
      const workers = countWorkers(app.page);
      await app.visit(query);
      return await act(app, workers);
    } finally {
      await context.close();
    }
  };
  const { population } = await visit(launchOptions, "?random=9000x9000", async (app) => {
    await app.call("setView", { x: 0, y: 0, zoom: 20 });
    await app.saved({ timeout: 30_000 });
    return app.stats();
  });
  await visit(starved, "", async (app, workers) => {
    await expect(app.alert).toContainText(/lack of memory.*has been kept/);
    await app.expectStats({ population: 36n });
    expect(workers()).toBe(2);
  });
  await visit(launchOptions, "", (app) => app.expectStats({ population }));
});
