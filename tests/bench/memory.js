// What the page and its worker hold after long use.
import { playAtMax, withPage, workerMebibytes } from "./measure.js";
import { table } from "./report.js";

export async function endurance(stage) {
  const rows = [];
  for (const [name, query] of [["Gosper glider gun", "?pattern=gosper-glider-gun"], ["2048² soup", "?random=2048x2048&seed=1"]]) {
    rows.push(await withPage(stage, query, async (page) => {
      const inspector = await page.context().newCDPSession(page);
      const sizes = [];
      await playAtMax(page);
      for (let minutes = 2; minutes <= 10; minutes += 2) {
        await page.waitForTimeout(120_000);
        await inspector.send("HeapProfiler.collectGarbage");
        const heap = await inspector.send("Runtime.getHeapUsage");
        const inPage = (heap.usedSize + heap.embedderHeapUsedSize + heap.backingStorageSize) / 2 ** 20;
        sizes.push(`${(await workerMebibytes(page)).toFixed(0)} + ${inPage.toFixed(0)}`);
      }
      await page.getByRole("button", { name: "Pause" }).click();
      const generation = await page.evaluate(async () => Number((await lifeboard.stats()).generation));
      return [name, ...sizes, generation.toExponential(0).replace("e+", " × 10^")];
    }));
  }
  table('Playing at "max": MiB in the worker + in the page', ["Board", "After 2 minutes", "4", "6", "8", "10", "Generation reached"], rows);
}

export async function gliderMemory(stage) {
  const sizes = await withPage(stage, "", async (page) => {
    await page.evaluate(() => lifeboard.open("bo$2bo$3o!"));
    const after = async (generations) => {
      await page.evaluate((n) => lifeboard.advance(n, { engine: "tiles" }), generations);
      return (await workerMebibytes(page)).toFixed(2);
    };
    return [await after(1e3), await after(1e7 - 1e3)];
  });
  table("A glider's memory on tiles", ["Wasm MiB at generation 10^3", "at 10^7"], [sizes]);
}

export async function repeatedUse(stage) {
  const sizes = await withPage(stage, "", async (page) => {
    const sizes = [];
    for (const rounds of [250, 250, 250, 250]) {
      await page.getByRole("button", { name: "Clear" }).evaluate(async (clear, rounds) => {
        for (let round = 0; round < rounds; round += 1) {
          await lifeboard.open("b2o$2o$bo!");
          await lifeboard.advance(1000);
          clear.click();
        }
      }, rounds);
      sizes.push((await workerMebibytes(page)).toFixed(1));
    }
    return sizes;
  });
  table("Open, run and clear, over and over", ["Wasm MiB after 250 rounds", "500", "750", "1,000"], [sizes]);
}
