// An engine beside its counterpart in Golly.
import { inChromium, inGolly, fastestOfThree, natively } from "./measure.js";
import { count, expectSamePopulation, geometricMean, table, times } from "./report.js";

export async function besideGolly(stage, title, workloads, algorithm, engine) {
  const [rows, inBrowser, native] = [[], [], []];
  for (const workload of workloads) {
    const [golly, page, program] = await fastestOfThree(
      () => inGolly(workload, algorithm),
      () => inChromium(stage, workload, engine),
      () => natively(workload, "--engine", engine),
    );
    expectSamePopulation(workload.name, golly, page, program);
    inBrowser.push(golly.seconds / page.seconds);
    native.push(golly.seconds / program.seconds);
    const memory = [page, program].map((run) => Math.round(run.mebibytes)).join(" / ");
    rows.push([workload.name, count(workload.generations), golly.seconds.toFixed(2), times(inBrowser.at(-1)), times(native.at(-1)), memory]);
  }
  rows.push(["**Geometric mean**", "", "", ...[inBrowser, native].map((ratios) => `**${times(geometricMean(ratios))}**`), ""]);
  table(title, ["Workload", "Generations", `Golly ${algorithm}, s`, "Chromium", "Native", "Peak MiB, wasm / native"], rows);
}

export async function automaticChoice(stage, contestedWorkloads, hashLifeWorkloads) {
  const rows = [];
  for (const workload of [...contestedWorkloads, ...hashLifeWorkloads]) {
    // Tiles would take hours to years on HashLife's workloads.
    const engines = contestedWorkloads.includes(workload) ? ["tiles", "hashlife"] : ["hashlife"];
    const forced = [];
    for (const engine of engines) forced.push({ engine, ...(await inChromium(stage, workload, engine)) });
    const { engine } = forced.sort((a, b) => a.seconds - b.seconds)[0];
    const [best, auto] = await fastestOfThree(...[engine, "auto"].map((engine) => () => inChromium(stage, workload, engine)));
    expectSamePopulation(workload.name, auto, ...forced);
    rows.push([workload.name, count(workload.generations), engine, best.seconds.toFixed(2), times(auto.seconds / best.seconds)]);
  }
  table("The automatic choice, in Chromium", ["Workload", "Generations", "Better engine", "Its time, s", "Auto takes"], rows);
}

export async function costOfHistory(workloads) {
  const rows = [];
  for (const workload of workloads) {
    const [plain, marked] = await fastestOfThree(...["Life", "LifeHistory"].map((rule) => () => natively(workload, "--rule", rule)));
    expectSamePopulation(workload.name, plain, marked);
    rows.push([workload.name, count(workload.generations), plain.seconds.toFixed(2), times(marked.seconds / plain.seconds)]);
  }
  table("LifeHistory, native", ["Workload", "Generations", "Life, s", "LifeHistory takes"], rows);
}

export async function onTwoThreads(workloads) {
  const rows = [];
  for (const workload of workloads) {
    const [one, two] = await fastestOfThree(...[1, 2].map((threads) => () => natively(workload, "--engine", "tiles", "--threads", threads)));
    expectSamePopulation(workload.name, one, two);
    rows.push([workload.name, count(workload.generations), one.seconds.toFixed(3), times(one.seconds / two.seconds)]);
  }
  table("Tiles on two threads, native", ["Workload", "Generations", "One thread, s", "Two threads"], rows);
}

export function underMemoryLimit(workloads) {
  const rows = workloads.map((workload) => {
    const [roomy, cramped] = [4096, 64].map((limit) => natively(workload, "--max-memory", limit));
    expectSamePopulation(workload.name, roomy, cramped);
    return [workload.name, count(workload.generations), Math.round(roomy.mebibytes), Math.round(cramped.mebibytes), times(cramped.seconds / roomy.seconds)];
  });
  table("With `--max-memory 64`, native", ["Workload", "Generations", "Peak MiB without", "Peak MiB with", "Takes"], rows);
}
