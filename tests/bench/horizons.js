// Finds how far each pattern of Golly's collection must be run to give Golly some work, and on which algorithm.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { RULES, collection, startBgolly } from "../support/golly.js";
import { CLI } from "./measure.js";
import { SCRATCH } from "./workloads.js";

/** A horizon is the first power of two of generations that Golly has not reached after so many seconds. */
const SECONDS = { short: 0.2, long: 0.8 };
const MOST_DOUBLINGS = 48;
const KEPT = join(SCRATCH, "horizons.json");

/** The first group with an algorithm that reads the file is the pattern's family. */
const FAMILIES = [
  ["Two states", ["HashLife", "QuickLife"]],
  ["Generations", ["Generations"]],
  ["Larger than Life", ["Larger than Life"]],
  ["Von Neumann", ["JvN"]],
  ["Rule tables", ["RuleLoader"]],
];

/** The seconds at which Golly reached generations 1, 2, 4 and so on, or nothing if it cannot read the file. */
async function doublings(file, algorithm) {
  const golly = startBgolly("-a", algorithm, "-M", 2048, "-s", RULES, "-2", "-b", "-q", "-m", 2 ** MOST_DOUBLINGS, file);
  const stamps = [];
  let timer;
  for await (const line of createInterface(golly.stdout)) {
    const stamp = line.match(/^([\d.e-]+) ([\d,]+)$/);
    // On a bounded grid it shows every generation.
    if (!stamp || Number(stamp[2].replaceAll(",", "")) !== Math.floor(2 ** (stamps.length - 1))) continue;
    timer ??= setTimeout(() => golly.kill(), SECONDS.long * 1000);
    stamps.push(Number(stamp[1]));
  }
  clearTimeout(timer);
  return stamps.length > 0 ? stamps.slice(1).map((stamp) => stamp - stamps[0]) : undefined;
}

async function timesOfFamily(file) {
  for (const [family, algorithms] of FAMILIES) {
    const runs = [];
    for (const algorithm of algorithms) {
      const times = await doublings(file, algorithm);
      if (times) runs.push({ algorithm, times });
      if (times?.length > MOST_DOUBLINGS && times.at(-1) < SECONDS.short) break;
    }
    if (runs.length > 0) return { family, runs };
  }
  return { runs: [] };
}

/** Golly doubles the generation's own number, so a file that does not start at 0 is written again. */
function fromGenerationZero(file, name) {
  const copy = join(SCRATCH, `${name.replace(/\W/g, "-")}.rle`);
  spawnSync(CLI, ["run", file, "--rules", RULES, "--output", copy]);
  writeFileSync(copy, readFileSync(copy, "utf8").replace(/ Gen=\d+/, ""));
  return copy;
}

async function workloadsOf(name) {
  const read = spawnSync(CLI, ["run", collection(name), "--rules", RULES, "--json"], { encoding: "utf8" });
  if (read.status !== 0) {
    console.error(`left out: ${read.stderr.split("\n")[0]}`);
    return [];
  }
  const { rule, generation } = JSON.parse(read.stdout);
  const file = generation === 0 ? collection(name) : fromGenerationZero(collection(name), name);
  const ruleFile = [join(RULES, `${rule.split(":")[0]}.rule`)].find(existsSync);
  const { family, runs } = await timesOfFamily(file);
  const workloads = new Map();
  for (const [horizon, seconds] of Object.entries(SECONDS)) {
    const reached = ({ times }) => times.filter((time) => time < seconds).length;
    const furthest = Math.max(...runs.map(reached));
    if (runs.length === 0 || furthest > MOST_DOUBLINGS || workloads.has(furthest)) continue;
    // An algorithm that is one doubling behind may yet be the quicker.
    const algorithms = runs.filter((run) => reached(run) >= furthest - 1).map((run) => run.algorithm);
    workloads.set(furthest, { name, file, rule, ruleFile, family, horizon, algorithms, generations: 2 ** furthest });
  }
  return [...workloads.values()];
}

/** Finding them takes minutes, so they are kept until `target` is cleaned. */
export async function collectionWorkloads() {
  if (!existsSync(KEPT)) {
    const names = readdirSync(collection("."), { recursive: true }).filter((name) => /\.(rle|lif|mcl?)(\.gz)?$/.test(name));
    const workloads = [];
    for (const name of names.sort()) workloads.push(...(await workloadsOf(name)));
    writeFileSync(KEPT, JSON.stringify(workloads));
  }
  return JSON.parse(readFileSync(KEPT, "utf8"));
}
