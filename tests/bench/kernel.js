// The tile engine beside its own kernel, on a board that is awake all over.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/site.js";
import { fastestOfThree, inChromium, natively } from "./measure.js";
import { percent, table } from "./report.js";
import { soup } from "./workloads.js";

/** As many as kernel.rs computes. A fresh soup has next to no sleeping tile for this long. */
const [SIDE, GENERATIONS] = [4096, 256];
const BILLIONS = (SIDE * SIDE * GENERATIONS) / 1e9;

function bareNatively() {
  const start = performance.now();
  execFileSync(join(ROOT, "target/release/examples/kernel"));
  return { seconds: (performance.now() - start) / 1000 };
}

async function bareInChromium({ browser }) {
  const page = await browser.newPage();
  const wasm = readFileSync(join(ROOT, "target/wasm32-unknown-unknown/page/examples/kernel.wasm"));
  const seconds = await page.evaluate(async (bytes) => {
    const { main } = (await WebAssembly.instantiate(new Uint8Array(bytes))).instance.exports;
    // The first run gets it optimised.
    main();
    const start = performance.now();
    main();
    return (performance.now() - start) / 1000;
  }, [...wasm]);
  await page.close();
  return { seconds };
}

export async function shareOfKernel(stage) {
  const workload = soup(SIDE, GENERATIONS);
  const row = async (name, ...contenders) => {
    const [bare, engine] = (await fastestOfThree(...contenders)).map((run) => BILLIONS / run.seconds);
    return [name, bare.toFixed(0), engine.toFixed(0), percent(engine / bare)];
  };
  table("The bare kernel, in billions of cells a second", ["Where", "Kernel", "Tiles", "Share reached"], [
    await row("Chromium", () => bareInChromium(stage), () => inChromium(stage, workload, "tiles")),
    await row("Native", bareNatively, () => natively(workload, "--engine", "tiles")),
  ]);
}
