// Reading grows in proportion to the file, and a hostile file is refused quickly and cheaply.
import { spawnSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { CLI } from "./measure.js";
import { table } from "./report.js";
import { SCRATCH, soup } from "./workloads.js";

function written(name, contents) {
  writeFileSync(join(SCRATCH, name), contents);
  return join(SCRATCH, name);
}

export function readingFiles() {
  const tree = ["[M2]", "*$", ...Array.from({ length: 30 }, (_, n) => `${n + 4}${` ${n + 1}`.repeat(4)}`)].join("\n");
  const cases = [
    ["RLE of a 1620² soup", soup(1620, 0).file],
    ["RLE of a 5120² soup", soup(5120, 0).file],
    ["Ten million cells a row, 1,000 times", written("runs.rle", `x = 1, y = 1\n${"10000000o16$".repeat(1000)}!`)],
    ["A gzip bomb of 500 MB", written("bomb.gz", gzipSync(Buffer.alloc(5e8, "b")))],
    ["10^18 cells to RLE", written("tree.mc", tree), "--output", join(SCRATCH, "flat.rle")],
  ];
  const rows = cases.map(([name, file, ...options]) => {
    const report = join(SCRATCH, "peak");
    const { status } = spawnSync("time", ["-q", "-f", "%e %M", "-o", report, CLI, "run", file, ...options]);
    const [seconds, kibibytes] = readFileSync(report, "utf8").split(" ");
    return [name, (statSync(file).size / 1e6).toFixed(1), status ? "refused" : "read", seconds, Math.round(kibibytes / 1024)];
  });
  table("Files, native", ["File", "MB", "Outcome", "Seconds", "Peak MiB"], rows);
}
