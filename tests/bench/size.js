// What a visitor downloads.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { table } from "./report.js";

/** For what must arrive before the board first draws. */
const BUDGET_KB = 600;

export function downloadSize({ site }) {
  const kilobytes = (pattern) => {
    const files = readdirSync(site.folder, { recursive: true }).filter((name) => pattern.test(name));
    return Math.round(files.reduce((sum, name) => sum + gzipSync(readFileSync(join(site.folder, name)), { level: 9 }).length, 0) / 1000);
  };
  const parts = [/\.wasm$/, /\.(js|css|html)$/, /\.(wasm|js|css|html)$/];
  table("Download, in KB gzipped", ["Wasm", "JavaScript, CSS and HTML", "All", "Budget"], [[...parts.map(kilobytes), BUDGET_KB]]);
}
