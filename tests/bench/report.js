export function table(title, headings, rows) {
  const line = (cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n`);
  [headings, headings.map(() => "---"), ...rows].forEach(line);
}

export const times = (ratio) => `${ratio >= 100 ? Math.round(ratio) : ratio.toFixed(ratio < 2 ? 2 : 1)}×`;
export const percent = (share) => `${Math.round(share * 100)}%`;
export const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
export const count = (n) => (n > 1e5 && Number.isInteger(Math.log2(n)) ? `2^${Math.log2(n)}` : n.toLocaleString("en"));

/** A speed means nothing if the answer is wrong. */
export function expectSamePopulation(name, ...runs) {
  const populations = runs.map((run) => run.population);
  if (new Set(populations).size > 1) throw new Error(`${name}: the populations differ: ${populations.join(", ")}`);
}
