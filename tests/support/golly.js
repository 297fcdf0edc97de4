// Runs bgolly, and finds the pattern collection that is installed with it.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

const program = realpathSync(execFileSync("which", ["bgolly"], { encoding: "utf8" }).trim());

/** Debian puts it under `share`, and Golly's own download beside the program. */
const patterns = ["../share/golly/Patterns", "Patterns"].map((path) => join(dirname(program), path)).find(existsSync);

export const collection = (name) => join(patterns, name);

/** Golly wants the last slash. */
export const RULES = join(patterns, "../Rules/");

export const startBgolly = (...args) => spawn(program, args.map(String), { stdio: ["ignore", "pipe", "ignore"] });

export function bgolly(...args) {
  const start = performance.now();
  const output = execFileSync(program, args.map(String), { encoding: "utf8", maxBuffer: Infinity, stdio: ["ignore", "pipe", "ignore"] });
  return { output, seconds: (performance.now() - start) / 1000 };
}
