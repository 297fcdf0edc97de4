// An engine beside its counterpart in Golly.
import { inChromium, inGolly, medianOfThree, natively } from "./measure.js";
import { count, expectSamePopulation, geometricMean, table, times } from "./report.js";

export async function besideGolly(stage, title, workloads, algorithm, engine) {
  const [rows, inBrowser, native] = [[], [], []];
  for (const workload of workloads) {
    const golly = await medianOfThree(() => inGolly(workload, algorithm));
    const page = await medianOfThree(() => inChromium(stage, workload, engine));
    const program = await medianOfThree(() => natively(workload));
    expectSamePopulation(workload.name, golly, page, program);
    inBrowser.push(golly.seconds / page.seconds);
    native.push(golly.seconds / program.seconds);
    const memory = [page, program].map((run) => Math.round(run.mebibytes)).join(" / ");
    rows.push([workload.name, count(workload.generations), golly.seconds.toFixed(2), times(inBrowser.at(-1)), times(native.at(-1)), memory]);
  }
  rows.push(["**Geometric mean**", "", "", ...[inBrowser, native].map((ratios) => `**${times(geometricMean(ratios))}**`), ""]);
  table(title, ["Workload", "Generations", `Golly ${algorithm}, s`, "Chromium", "Native", "Peak MiB, wasm / native"], rows);
}
