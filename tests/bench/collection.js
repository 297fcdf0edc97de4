// Golly's whole collection, with the engine left to choose itself, beside the best of Golly's algorithms.
import { join } from "node:path";
import { collectionWorkloads } from "./horizons.js";
import { inChromium, inGolly, natively } from "./measure.js";
import { count, expectSamePopulation, geometricMean, table, times } from "./report.js";
import { SCRATCH } from "./workloads.js";

/** A run that gives Golly less work is left out. */
const FEWEST_SECONDS = 0.2;
const WORST_LISTED = 10;

/** Golly counts the marks of a History rule too, so there its last generation is counted again. */
function bestOfGolly(workload) {
  const file = workload.rule.includes("History") ? join(SCRATCH, "last.rle") : undefined;
  const runs = workload.algorithms.map((algorithm) => inGolly(workload, algorithm, file));
  const best = runs.sort((a, b) => a.seconds - b.seconds)[0];
  return file ? { ...best, population: natively({ file, generations: 0 }).population } : best;
}

export async function wholeCollection(stage) {
  const results = [];
  for (const workload of await collectionWorkloads()) {
    const golly = bestOfGolly(workload);
    if (golly.seconds < FEWEST_SECONDS) continue;
    const [page, program] = [await inChromium(stage, workload, "auto"), natively(workload)];
    expectSamePopulation(workload.name, golly, page, program);
    // On a bounded grid Golly is far slower, which would flatter a family's mean.
    const family = workload.rule.includes(":") && workload.family !== "Larger than Life" ? "Bounded grids" : workload.family;
    const ratios = [page, program].map((run) => golly.seconds / run.seconds);
    results.push({ ...workload, family, seconds: golly.seconds, ratios });
    console.error(workload.name, count(workload.generations), golly.seconds.toFixed(2), ...ratios.map(times));
  }
  summarise(results);
}

export function summarise(results) {
  const summary = (family) => {
    const runs = results.filter((run) => run.family === family);
    const ratios = [0, 1].map((n) => runs.map((run) => run.ratios[n]));
    const slower = ratios.map((all) => all.filter((ratio) => ratio < 1).length).join(" / ");
    return [family, runs.length, ...ratios.map((all) => `**${times(geometricMean(all))}** (${times(Math.min(...all))})`), slower];
  };
  const families = [...new Set(results.map((run) => run.family))].sort();
  table("Golly's collection: geometric mean (and worst)", ["Family", "Runs", "Chromium", "Native", "Slower than Golly"], families.map(summary));

  const worst = results.sort((a, b) => a.ratios[0] - b.ratios[0]).slice(0, WORST_LISTED);
  const row = (run) => [run.name, count(run.generations), run.seconds.toFixed(2), ...run.ratios.map(times)];
  table("The ten worst", ["Pattern", "Generations", "Golly, s", "Chromium", "Native"], worst.map(row));
}
