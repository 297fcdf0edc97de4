// Runs the Rust engine tests in Chromium, where the v128 code is the code that runs.
import { spawn } from "node:child_process";
import { ROOT } from "../support/site.js";
import { expect, test } from "./fixtures.js";

test("the engine agrees with the naive model in wasm", async ({ page }) => {
  test.setTimeout(600_000);
  const command = "test --target wasm32-unknown-unknown --no-default-features --features web-jit --test engine".split(" ");
  const env = { ...process.env, NO_HEADLESS: "1", WASM_BINDGEN_TEST_ADDRESS: "127.0.0.1:0" };
  const runner = spawn("cargo", command, { cwd: ROOT, env, detached: true, stdio: ["ignore", "pipe", "inherit"] });
  const address = await new Promise((found, failed) => {
    runner.stdout.on("data", (text) => String(text).match(/http:\S+/)?.forEach(found));
    runner.on("exit", () => failed(new Error("the test runner ended early")));
  });
  try {
    await page.goto(address);
    await expect(page.locator("#output")).toContainText("test result:", { timeout: 500_000 });
    expect(await page.locator("#output").textContent()).toMatch(/test result: ok\. [1-9]\d+ passed; 0 failed/);
  } finally {
    process.kill(-runner.pid);
  }
});
