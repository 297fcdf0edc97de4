// Prints the tables of docs/performance.md. Arguments name the sections to run; the default is all.
import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { launchOptions } from "../support/chromium.js";
import { serveSite } from "../support/site.js";
import { wholeCollection } from "./collection.js";
import { census, editing, playing } from "./editor.js";
import { manyEmbeds } from "./embeds.js";
import { readingFiles } from "./files.js";
import { shareOfKernel } from "./kernel.js";
import { endurance, gliderMemory, repeatedUse } from "./memory.js";
import { costOfThemes, responsiveness } from "./page.js";
import { previewDelay } from "./preview.js";
import { soupSearch } from "./search.js";
import { downloadSize } from "./size.js";
import { automaticChoice, besideGolly, costOfHistory, onTwoThreads, underMemoryLimit } from "./speed.js";
import {
  contestedWorkloads,
  generationsWorkloads,
  hashLifeWorkloads,
  historyWorkloads,
  hungryWorkloads,
  otherTileWorkloads,
  rangedWorkloads,
  ruleWorkloads,
  soup,
  tableWorkloads,
  tileWorkloads,
  vonNeumannWorkloads,
} from "./workloads.js";

const SECTIONS = {
  collection: wholeCollection,
  tiles: (stage) => besideGolly(stage, "Tiles", tileWorkloads(), "QuickLife", "tiles"),
  others: (stage) => besideGolly(stage, "Tiles, on other kinds of pattern", otherTileWorkloads(), "QuickLife", "tiles"),
  kernel: shareOfKernel,
  rules: (stage) => besideGolly(stage, "Other rules, on tiles", ruleWorkloads(), "QuickLife", "tiles"),
  generations: (stage) => besideGolly(stage, "Generations", generationsWorkloads(), "Generations", "auto"),
  ranged: (stage) => besideGolly(stage, "Larger than Life", rangedWorkloads(), "Larger than Life", "auto"),
  tables: (stage) => besideGolly(stage, "Rule tables", tableWorkloads(), "RuleLoader", "auto"),
  jvn: (stage) => besideGolly(stage, "Von Neumann's rules", vonNeumannWorkloads(), "JvN", "auto"),
  history: () => costOfHistory(historyWorkloads()),
  files: readingFiles,
  hashlife: (stage) => besideGolly(stage, "HashLife", hashLifeWorkloads(), "HashLife", "hashlife"),
  auto: (stage) => automaticChoice(stage, contestedWorkloads(), hashLifeWorkloads()),
  limit: () => underMemoryLimit(hungryWorkloads()),
  threads: () => onTwoThreads([soup(256, 2000), soup(1024, 1000), soup(2048, 1000), soup(8192, 500), soup(1024, 1000, "345/2/4")]),
  page: responsiveness,
  themes: costOfThemes,
  overheads: (stage) => playing(stage, [soup(4096, 4000), soup(1024, 100_000)]),
  editing,
  preview: previewDelay,
  census,
  search: soupSearch,
  memory: (stage) => gliderMemory(stage).then(() => repeatedUse(stage)),
  endurance,
  embeds: manyEmbeds,
  size: downloadSize,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
if (!names.every((name) => Object.hasOwn(SECTIONS, name))) {
  console.error(`usage: scripts/bench [${Object.keys(SECTIONS).join(" | ")}]...`);
  process.exit(2);
}
const stage = { browser: await chromium.launch(launchOptions), site: await serveSite() };
try {
  console.log(`${cpus()[0].model}, ${cpus().length} cores, Chromium ${stage.browser.version()}`);
  for (const name of names) await SECTIONS[name](stage);
} finally {
  await stage.browser.close();
  stage.site.close();
}
