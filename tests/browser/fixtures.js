// What every browser test starts from: the release build on a subpath, and words for using it.
import { test as base, expect } from "@playwright/test";
import { serveSite, visit } from "../support/site.js";
import { autosaveLabel } from "../support/storage.js";

export const GLIDER = "bo$2bo$3o!";
/** By their names in the menu. */
export const PANELS = ["My boards", "Export", "Change the rule", "Random fill", "Go to generation", "Census", "Search soups", "Population graph", "Colours and minimap", "Settings", "Help"];
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** Blocks, 2^38 of them, in a macrocell file of twenty lines. */
export const TRILLION = ["[M2]", "$.**$.**$", ...Array.from({ length: 19 }, (_, n) => `${n + 4}${` ${n + 1}`.repeat(4)}`)].join("\n");

/** Waits until the tab's autosave has the board's generation, population and view. The board must be at rest. */
export async function saved(page, options) {
  const { generation, population } = await page.evaluate(() => lifeboard.stats());
  await expect(async () => {
    const view = await page.evaluate(() => lifeboard.view());
    expect(await autosaveLabel(page)).toMatchObject({ generation, population, view });
  }).toPass({ intervals: [100], timeout: 10_000, ...options });
}

export class App {
  constructor(page, site) {
    Object.assign(this, { page, site, board: page.getByLabel("Board", { exact: true }), alert: page.getByRole("alert") });
  }

  visit = (query = "") => visit(this.page, this.site.url + query);
  call = (method, ...args) => this.page.evaluate(([method, args]) => lifeboard[method](...args), [method, args]);
  stats = () => this.call("stats");
  view = () => this.call("view");
  button = (name) => this.page.getByRole("button", { name, exact: true });
  label = (name) => this.page.getByLabel(name, { exact: true });
  press = (key) => this.page.keyboard.press(key);
  saved = (options) => saved(this.page, options);
  expectStats = (fields) => expect.poll(this.stats).toMatchObject(fields);

  /** Compares the board with its RLE in short: the corner, any generation, and the runs. */
  expectCells(cells) {
    const short = async () => (await this.call("export", "rle")).replace(/#CXRLE Pos=(.*)\n[^]*rule = .*\n/, "$1 ").trim();
    return expect.poll(short).toBe(cells);
  }

  /** Opens the page with `file` on the board and the origin in the middle, at 20 pixels a cell, and lets it finish loading. */
  async start(file = "x = 0, y = 0\n!") {
    await this.visit();
    await this.call("open", file);
    await this.call("setView", { x: 0, y: 0, zoom: 20 });
    await this.page.evaluate(async () => (await import(document.getElementById("glue").href)).secondPart.whenLoaded());
    await this.drawn();
  }

  /**
   * Waits until the layout is measured and the screen shows the board as it is. The worker answers in order, so each round
   * sees one frame answered and drawn: one that was under way, the next, and one for a layout that has changed meanwhile.
   */
  drawn() {
    return this.page.evaluate(async () => {
      for (let round = 0; round < 3; round += 1) {
        await lifeboard.stats();
        await new Promise(requestAnimationFrame);
      }
    });
  }

  /** Opens Explore and waits for the gallery, whose arrival pushes the classics down. */
  async explore() {
    await this.button("Explore").click();
    await expect(this.page.locator(".showpiece").first()).toBeAttached();
  }

  async menu(item) {
    await this.button("Menu").click();
    await this.page.getByRole("dialog").getByRole("button", { name: item }).click();
  }

  /** The middle of a cell on the screen, in the view that `start` sets. */
  at(x, y) {
    const { width, height } = this.page.viewportSize();
    return [width / 2 + x * 20 + 10, height / 2 + y * 20 + 10];
  }

  async drag(from, to, options = {}) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down({ button: options.button });
    await this.page.mouse.move(...to, { steps: options.steps ?? 4 });
    await this.page.mouse.up({ button: options.button });
  }

  /** Each argument lists where the fingers are at one moment, or is a function to wait for. They all lift at the end. */
  async touch(...moments) {
    const session = await this.page.context().newCDPSession(this.page);
    let down = 0;
    for (const fingers of moments) {
      if (typeof fingers === "function") {
        await fingers();
        continue;
      }
      const touchPoints = fingers.map(([x, y, radius = 1], id) => ({ x, y, id, radiusX: radius, radiusY: radius }));
      await session.send("Input.dispatchTouchEvent", { type: fingers.length > down ? "touchStart" : "touchMove", touchPoints });
      down = fingers.length;
    }
    // Lifting in mid-movement is a fling, after which the browser swallows the next tap.
    await this.page.waitForTimeout(150);
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** Sends a paste or drop event that carries `text`, as a file if it has a `name`. */
  transfer(type, text, name) {
    return this.page.evaluate(([type, text, name]) => {
      const data = new DataTransfer();
      if (name) data.items.add(new File([text], name));
      else data.setData("text/plain", text);
      const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      document.body.dispatchEvent(type === "drop" ? new DragEvent(type, options) : new ClipboardEvent(type, options));
    }, [type, text, name]);
  }

  /**
   * Waits until the service worker of `release` is in charge, and resolves to the releases that are kept. A request that
   * comes just as Chromium retires the old worker restarts it, and the new one waits until it is next stopped for being idle.
   */
  async releasesKeptUnder(release) {
    const session = await this.page.context().newCDPSession(this.page);
    const oldWorkers = new Set();
    session.on("ServiceWorker.workerVersionUpdated", ({ versions }) => {
      for (const { versionId, scriptURL } of versions) if (!scriptURL.endsWith(release)) oldWorkers.add(versionId);
    });
    await session.send("ServiceWorker.enable");
    await expect.poll(async () => {
      const { isWaiting, active } = await this.page.evaluate(async () => {
        const { waiting, active } = await navigator.serviceWorker.ready;
        return { isWaiting: Boolean(waiting), active: [active.state, new URL(active.scriptURL).search] };
      });
      if (isWaiting) for (const versionId of oldWorkers) await session.send("ServiceWorker.stopWorker", { versionId });
      return active;
    }).toEqual(["activated", `?${release}`]);
    return this.page.evaluate(async () => (await caches.keys()).flatMap((name) => name.match(/release-.*/) ?? []));
  }

  /** The part of the screen where nothing lies over the board, even something that lets a pointer through. */
  boardShare() {
    return this.board.evaluate((board) => {
      const veils = [...document.querySelectorAll(".forecast, .measures")].map((element) => element.getBoundingClientRect());
      const isVeiled = (x, y) => veils.some(({ left, top, right, bottom }) => x >= left && x < right && y >= top && y < bottom);
      let [free, all] = [0, 0];
      for (let y = 0.5; y < innerHeight; y += 1) {
        for (let x = 4; x < innerWidth; x += 8) {
          free += Number(document.elementFromPoint(x, y) === board && !isVeiled(x, y));
          all += 1;
        }
      }
      return free / all;
    });
  }

  /** How many device pixels have each colour on the canvas, most common first. */
  colourCounts() {
    return this.board.evaluate((canvas) => {
      const counts = new Map();
      for (const pixel of new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)) {
        counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
      }
      return [...counts.values()].sort((a, b) => b - a);
    });
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serveSite();
    await use(site);
    site.close();
  },
  app: async ({ page, site }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(new App(page, site));
    expect(errors).toEqual([]);
  },
});

export { expect };
