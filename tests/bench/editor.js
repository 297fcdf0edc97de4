// What playing, history, editing and analysis cost in the page.
import { inChromium, fastestOfThree, openFile, withPage } from "./measure.js";
import { percent, table, times } from "./report.js";
import { soup } from "./workloads.js";

export async function playing(stage, workloads) {
  const rows = [];
  for (const workload of workloads) {
    const [scripted, played] = await fastestOfThree(() => inChromium(stage, workload, "tiles"), () => withPage(stage, "", async (page) => {
      await openFile(page, workload.file);
      await page.keyboard.press("Escape");
      await page.getByLabel("Target framerate").press("End");
      await page.getByRole("button", { name: "Menu" }).click();
      await page.getByRole("button", { name: "Settings" }).click();
      await page.getByRole("radio", { name: "Tiles" }).check();
      await page.keyboard.press("Escape");
      return page.getByRole("button", { name: "Play" }).evaluate(async (button, generations) => {
        const [start, shown] = [performance.now(), document.querySelector(".generation b")];
        const generation = () => Number(shown.textContent.replaceAll(",", ""));
        button.click();
        while (generation() < generations) await new Promise(requestAnimationFrame);
        return { seconds: ((performance.now() - start) / 1000) * (generations / generation()) };
      }, workload.generations);
    }));
    rows.push([workload.name, percent(1 - scripted.stepping / scripted.seconds), percent(scripted.seconds / played.seconds)]);
  }
  table("Overheads, in Chromium", ["Workload", "Share of `advance` spent on checkpoints, saving and frames", 'Speed at "max" against `advance`'], rows);
}

/** Until the worker has done it and answered a later question. */
const timeKey = (page, key, ctrlKey = false) => page.evaluate(async (init) => {
  const start = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { ...init, bubbles: true }));
  await lifeboard.stats();
  return `${Math.round(performance.now() - start)} ms`;
}, { key, ctrlKey });

export async function editing(stage) {
  const tree = ["[M2]", "$.**$.*$", ...Array.from({ length: 20 }, (_, n) => `${n + 4}${` ${n + 1}`.repeat(4)}`)].join("\n");
  const rows = [];
  for (const [name, query, file] of [["4096² soup", "?random=4096"], ["3 × 10^12 cells", "", tree]]) {
    rows.push(await withPage(stage, query, async (page) => {
      await page.evaluate((file) => (file ? lifeboard.open(file) : lifeboard.advance(1)), file);
      return [name, await timeKey(page, "a", true), await timeKey(page, ">"), await timeKey(page, "z", true)];
    }));
  }
  table("Editing, in Chromium", ["Board", "Select all", "Rotate", "Undo"], rows);
}

export async function census(stage) {
  const runs = [];
  for (const side of [1024, 3238]) {
    runs.push(await withPage(stage, "", async (page) => {
      await openFile(page, soup(side, 0).file);
      await page.evaluate(() => lifeboard.advance(40_000, { engine: "tiles" }));
      await page.waitForTimeout(1500);
      return page.evaluate(async (side) => {
        const start = performance.now();
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "c", bubbles: true }));
        while (!document.querySelector(".count")) await new Promise(requestAnimationFrame);
        return { side, seconds: (performance.now() - start) / 1000, objects: document.querySelector(".panel .note").textContent.split(" ")[0] };
      }, side);
    }));
  }
  const rows = runs.map(({ side, objects, seconds }) => [`${side}²`, objects, seconds.toFixed(2), times(seconds / runs[0].seconds)]);
  table("Census at generation 40,000, in Chromium", ["Soup", "Objects", "Seconds", "Against the first"], rows);
}
