import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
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

test("the worker's address changes with its contents", async ({ app, page, site }) => {
  await app.visit();
  const folder = page.workers()[0].url().split("/").at(-2);
  const input = Buffer.concat(["worker-start.js", "worker.js", "worker_bg.wasm"].map((name) => readFileSync(join(site.folder, folder, name))));
  expect(folder).toContain(String(execFileSync("cksum", { input })).split(/\s/)[0]);
});

test("a worker that cannot load is reported", async ({ app, page, site }) => {
  await page.context().route("**/worker_bg.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(site.url);
  await expect(app.alert).toContainText(/engine/);
});
