import { expect, test } from "./fixtures.js";

test("a host that serves wasm with the wrong type still works", async ({ app, site }) => {
  site.types[".wasm"] = "application/octet-stream";
  await app.visit();
  await app.call("advance", 30);
  await app.expectStats({ population: 41n });
});

test("a browser without SIMD gets a plain message", async ({ app, page, site }) => {
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await page.goto(site.url);
  await expect(app.alert).toContainText("needs WebAssembly SIMD");
});

test("the worker runs the page's own module, which is downloaded once", async ({ app, page, site }) => {
  await app.visit();
  expect(page.workers()[0].url()).toMatch(/worker-start-\w+\.js$/);
  expect(site.requests.filter((name) => name.endsWith(".wasm"))).toHaveLength(1);
});

test("a worker that cannot load is reported", async ({ app, page, site }) => {
  await page.context().route("**/worker-start-*.js", (route) => route.fulfill({ status: 404 }));
  await page.goto(site.url);
  await expect(app.alert).toContainText(/engine/);
});
