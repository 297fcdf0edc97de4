// One workload on one contender. Load time is always left out.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { RULES, bgolly } from "../support/golly.js";
import { ROOT, visit } from "../support/site.js";

export const CLI = join(ROOT, "target/release/lifeboard");

/** Each contender's fastest of three runs. They take turns, so that a busy spell of the machine hits all alike. */
export async function fastestOfThree(...contenders) {
  const fastest = [];
  for (let round = 0; round < 3; round += 1) {
    for (const [n, measure] of contenders.entries()) {
      const run = await measure();
      if (!(fastest[n]?.seconds < run.seconds)) fastest[n] = run;
    }
  }
  return fastest;
}

/** By Golly's own clock, from each count of the population to the generation that follows. */
export function inGolly({ file, generations }, algorithm, outputFile) {
  const options = ["-a", algorithm, "-M", 2048, "-s", RULES, "-b", ...(outputFile ? ["-o", outputFile] : [])];
  const { output } = bgolly(...options, "-m", generations, "-i", generations, file);
  const steps = [...output.matchAll(/^(\S+) pop \S+\n(\S+) /gm)];
  const seconds = steps.reduce((sum, [, start, end]) => sum + (end - start), 0);
  const population = output.slice(output.lastIndexOf(" ")).trim().replaceAll(",", "");
  return { seconds, population: BigInt(population) };
}

/** Runs the command line, on one thread unless told otherwise, under GNU time, which reports the most memory that it ever held. */
export function natively({ file, generations }, ...options) {
  const report = join(ROOT, "target/bench/peak");
  const threads = options.includes("--threads") ? [] : ["--threads", 1];
  const command = [CLI, "run", file, "--generations", generations, "--rules", RULES, "--json", ...threads, ...options].map(String);
  const json = execFileSync("time", ["-f", "%M", "-o", report, ...command], { encoding: "utf8" });
  const population = BigInt(json.match(/"population":(\d+)/)[1]);
  return { ...JSON.parse(json), population, mebibytes: readFileSync(report, "utf8") / 1024 };
}

/** Opens a page of its own, so that nothing is left over from another run. */
export async function withPage({ browser, site }, query, use) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, serviceWorkers: "block" });
  await visit(page, site.url + query);
  try {
    return await use(page);
  } finally {
    await page.close();
    // Its process takes a moment to go, and would slow whatever is measured next.
    await setTimeout(300);
  }
}

/** Wasm memory never shrinks, so its size is its peak. */
export const workerMebibytes = (page) => page.workers().at(-1).evaluate(() => self.memory.buffer.byteLength / 2 ** 20);

export async function openFile(page, file) {
  const open = async (base64) => lifeboard.open(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)));
  await page.evaluate(open, readFileSync(file).toString("base64"));
  // Let the first picture, the autosave and the compiler finish.
  await page.waitForTimeout(700);
}

export async function playAtMax(page) {
  await page.getByLabel("Target framerate").press("End");
  await page.getByRole("button", { name: "Play" }).click();
}

export function inChromium(stage, { file, ruleFile, generations }, engine) {
  return withPage(stage, "", async (page) => {
    if (ruleFile) await openFile(page, ruleFile);
    await openFile(page, file);
    const run = async ([generations, engine]) => {
      const start = performance.now();
      await lifeboard.advance(generations, { engine });
      const seconds = (performance.now() - start) / 1000;
      const { population, seconds: stepping } = await lifeboard.stats();
      return { seconds, stepping, population };
    };
    return { ...(await page.evaluate(run, [generations, engine])), mebibytes: await workerMebibytes(page) };
  });
}
