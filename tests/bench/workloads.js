// The patterns that are measured. Soups are made here; the rest are read from Golly's collection.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { RULES, bgolly, collection } from "../support/golly.js";
import { ROOT } from "../support/site.js";
import { CLI } from "./measure.js";

export const SCRATCH = join(ROOT, "target/bench");
mkdirSync(SCRATCH, { recursive: true });

export function soup(side, generations, rule = "B3/S23") {
  const file = join(SCRATCH, `soup-${side}-${rule.replace(/\W/g, "")}.rle`);
  execFileSync(CLI, ["run", "--random", `${side}x${side}`, "--seed", "1", "--rule", rule, "--output", file]);
  return { name: `${side}² soup${rule === "B3/S23" ? "" : `, ${rule}`}`, file, generations };
}

function classic(path, generations) {
  return { name: basename(path), file: collection(path), generations };
}

function underTable(rule, path, generations) {
  return { ...classic(path, generations), ruleFile: join(RULES, `${rule}.rule`) };
}

function asRle(workload) {
  const file = join(SCRATCH, `${workload.name}.rle`);
  bgolly("-m", 0, "-o", file, workload.file);
  return { ...workload, file };
}

/** Far apart, and all different to HashLife. */
function scatteredGliders(gliders, generations) {
  const file = join(SCRATCH, "gliders.lif");
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) % 10_000_000;
  const glider = (x, y) => [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]].map(([dx, dy]) => `${x + dx} ${y + dy}\n`).join("");
  writeFileSync(file, `#Life 1.06\n${Array.from({ length: gliders }, () => glider(random(), random())).join("")}`);
  return { name: `${gliders.toLocaleString("en")} scattered gliders`, file, generations };
}

/** Either engine can run these. */
export const contestedWorkloads = () => [
  soup(4096, 1000),
  soup(1024, 30_000),
  soup(1024, 1000, "B34/S34"),
  scatteredGliders(30_000, 100),
  classic("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20_000),
  classic("Life/Guns/2c5-spaceship-gun-p690.rle", 2 ** 15),
  classic("Life/Miscellaneous/fermat-primes.rle", 2 ** 14),
  classic("Life-Like/persian-rugs.lif", 2 ** 11),
];

export const tileWorkloads = () => [
  soup(2048, 1000),
  soup(4096, 1000),
  soup(1024, 30_000),
  classic("Life/Methuselahs/lidka-predecessor.rle", 30_000),
  asRle(classic("Life/Breeders/breeder.lif", 10_000)),
  classic("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20_000),
];

export const otherTileWorkloads = () => [
  classic("Life/Breeders/spacefiller.rle", 4000),
  classic("Life/Oscillators/DRH-oscillators.rle", 10_000),
  classic("Life/Methuselahs/iwona.rle", 30_000),
];

export const hashLifeWorkloads = () => [
  classic("HashLife/metapixel-galaxy.mc.gz", 2 ** 20),
  classic("HashLife/metacatacryst.mc", 2 ** 28),
  classic("HashLife/gotts-dots.mc", 2 ** 40),
  classic("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 2 ** 30),
  classic("HashLife/linear-propagator-p237228340.mc.gz", 2 ** 22),
  classic("Life/Breeders/switch-engine-ping-pong.rle", 2 ** 24),
];

export const hungryWorkloads = () => [classic("HashLife/gotts-dots.mc", 2 ** 40), classic("HashLife/metacatacryst.mc", 2 ** 31)];

export const ruleWorkloads = () =>
  ["B36/S23", "B3678/S34678", "B3/S2-i34q", "B2-a/S12", "B2ce3aiy4kt/S1c23-ck4aqz"].map((rule) => soup(2048, 1000, rule));

export const generationsWorkloads = () => [
  soup(512, 500, "/2/3"),
  soup(512, 500, "345/2/4"),
  soup(1024, 1000, "23/3/8"),
  soup(256, 1000, "3457/357/5"),
  soup(256, 1000, "0235678/3468/9"),
  soup(256, 300, "2/13/21"),
];

export const rangedWorkloads = () => [
  soup(512, 300, "R5,C0,M1,S34..58,B34..45,NM"),
  soup(1024, 200, "R4,C0,M1,S41..81,B41..81,NM"),
  soup(512, 200, "R10,C255,M1,S2..3,B3..3,NM:T512,512"),
  soup(512, 200, "R7,C0,M1,S33..57,B34..45,NN:T512,512"),
  soup(512, 200, "R6,C0,M1,S38..66,B38..52,NC:T512,512"),
];

export const tableWorkloads = () => [
  classic("WireWorld/primes.mc", 2 ** 17),
  underTable("Devore", "Self-Rep/Devore/Devore-rep.rle", 2 ** 20),
  underTable("Codd", "Self-Rep/Codd/golly-constructor.rle.gz", 2 ** 17),
  underTable("Evoloop", "Loops/Evoloop.rle", 2 ** 13),
  underTable("Langtons-Loops", "Loops/Langtons-Loops.rle", 2 ** 20),
  underTable("Ed-rep", "Other-Rules/Ed-rep.rle", 2 ** 9),
];

export const vonNeumannWorkloads = () => [
  classic("Self-Rep/JvN/small-JvN-self-replicator.rle", 2 ** 15),
  classic("Self-Rep/JvN/N-compressed-replicator.rle", 2 ** 18),
  classic("Self-Rep/JvN/NP-replicator.rle.gz", 2 ** 18),
];

export const historyWorkloads = () => [
  soup(2048, 1000),
  soup(1024, 30_000),
  classic("Life/Methuselahs/lidka-predecessor.rle", 30_000),
  classic("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 2 ** 30),
  classic("Life/Breeders/switch-engine-ping-pong.rle", 2 ** 24),
  classic("HashLife/metapixel-galaxy.mc.gz", 2 ** 20),
];
