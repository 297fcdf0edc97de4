// How the page feels, and what it holds, while the engine is busy.
import { playAtMax, withPage } from "./measure.js";
import { table } from "./report.js";

/** Drags the board in circles for three seconds, and reports on the page's thread. */
export async function whileDragging(page) {
  await page.evaluate(() => {
    const log = (window.log = { longest: 0, frames: 0, start: performance.now() });
    new PerformanceObserver((list) => {
      log.longest = Math.max(log.longest, ...list.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
    const put = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (...args) {
      log.frames += 1;
      put.apply(this, args);
    };
  });
  await page.mouse.move(740, 350);
  await page.mouse.down();
  for (let turn = 0, end = Date.now() + 3000; Date.now() < end; turn += 0.1) {
    await page.mouse.move(640 + 100 * Math.cos(turn), 350 + 100 * Math.sin(turn));
  }
  await page.mouse.up();
  const { longest, frames, seconds } = await page.evaluate(() => ({ ...window.log, seconds: (performance.now() - window.log.start) / 1000 }));
  return [(frames / seconds).toFixed(0), longest ? `${longest} ms` : "none"];
}

/** From the click until the worker has answered a later question, so has certainly stopped. */
export async function timeToStop(button) {
  const milliseconds = await button.evaluate(async (element) => {
    const start = performance.now();
    element.click();
    await lifeboard.advance(0);
    return performance.now() - start;
  });
  return `${milliseconds.toFixed(0)} ms`;
}

/** The longest that a Cancel would have waited, at any moment of eight seconds. */
async function longestSilence() {
  let longest = 0;
  for (const end = performance.now() + 8000; performance.now() < end; await new Promise((go) => setTimeout(go, 10))) {
    const start = performance.now();
    await lifeboard.export("nothing").catch(() => {});
    longest = Math.max(longest, performance.now() - start);
  }
  return longest;
}

/** A busy soup fills the window, so every pixel has a birth, an age or a trail to show. */
export async function costOfThemes(stage) {
  const rows = [];
  for (const [zoom, size] of [[4, 400], [1, 1400], [0.25, 4096]]) {
    const rates = [];
    for (const theme of ["Plain", "Aurora"]) {
      const rate = await withPage(stage, `?random=${size}x${size}&zoom=${zoom}`, async (page) => {
        await page.getByRole("button", { name: "Colours" }).click();
        await page.getByLabel(theme, { exact: true }).check();
        await page.keyboard.press("Escape");
        await playAtMax(page);
        return (await whileDragging(page))[0];
      });
      rates.push(rate);
    }
    rows.push([`${size}² soup at max`, zoom, ...rates]);
  }
  table("Frames drawn a second while dragging, by theme", ["Board", "Pixels a cell", "Plain", "Aurora"], rows);
}

export async function responsiveness(stage) {
  const soup = await withPage(stage, "?random=4096x4096", async (page) => {
    await playAtMax(page);
    return [...(await whileDragging(page)), await timeToStop(page.getByRole("button", { name: "Pause" }))];
  });
  const jumps = [];
  for (const [query, engine] of [["?random=4096x4096", "auto"], ["?random=1024x1024", "hashlife"]]) {
    const row = await withPage(stage, query, async (page) => {
      // Until the second part has come, a jump waits for it.
      await page.waitForTimeout(1500);
      await page.evaluate((engine) => void lifeboard.advance(2 ** 50, { engine }).catch(() => {}), engine);
      const longestWait = page.evaluate(longestSilence);
      return [...(await whileDragging(page)), `${(await longestWait).toFixed(0)} ms at worst`];
    });
    jumps.push([`${query.match(/\d+/)}² soup, jump on ${engine}`, ...row]);
  }
  const headings = ["While dragging", "Frames drawn a second", "Tasks over 50 ms", "Time to stop"];
  table("Responsiveness", headings, [["4096² soup at max", ...soup], ...jumps]);
}
