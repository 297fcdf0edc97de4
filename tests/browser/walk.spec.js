// A short seeded walk through the real page. The long one, with a fuller model, is in `src/page/tests`.
import { App, expect, test } from "./fixtures.js";

const STEPS = 40;

function seeded(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

function nextGeneration(cells) {
  const counts = new Map();
  for (const [x, y] of [...cells].map((cell) => cell.split(" ").map(Number))) {
    for (const n of [0, 1, 2, 3, 5, 6, 7, 8]) {
      const neighbour = `${x + (n % 3) - 1} ${y + Math.floor(n / 3) - 1}`;
      counts.set(neighbour, (counts.get(neighbour) ?? 0) + 1);
    }
  }
  return new Set([...counts].filter(([cell, count]) => count === 3 || (count === 2 && cells.has(cell))).map(([cell]) => cell));
}

const cellsOn = async (app) => new Set((await app.call("export", "lif")).split("\n").filter((line) => /^-?\d/.test(line)));

/** A tab, and the boards that it should show now and after each Undo. */
class Tab {
  constructor(app, cells) {
    Object.assign(this, { app, history: [cells] });
  }

  get cells() {
    return this.history.at(-1);
  }

  async freeCell(random) {
    await this.app.call("setView", { x: 0, y: 0, zoom: 20 });
    const [x, y] = [random(16) - 8, random(16) - 8];
    return this.cells.has(`${x} ${y}`) ? this.freeCell(random) : [x, y];
  }

  async toggle(random) {
    const cell = await this.freeCell(random);
    await this.app.page.mouse.click(...this.app.at(...cell));
    this.history.push(new Set([...this.cells, cell.join(" ")]));
  }

  async paste(random) {
    const cell = await this.freeCell(random);
    await this.app.transfer("paste", "o!");
    await this.app.page.mouse.click(...this.app.at(...cell));
    await this.app.page.waitForTimeout(550);
    this.history.push(new Set([...this.cells, cell.join(" ")]));
  }

  async step() {
    await this.app.button("Step").click();
    this.history.push(nextGeneration(this.cells));
  }

  async undo() {
    if (this.history.length === 1) return;
    await this.app.button("Undo").click();
    this.history.pop();
  }

  async open(random) {
    const length = 3 + random(8);
    await this.app.transfer("drop", `#CXRLE Pos=0,0\n${length}o!`, "line.rle");
    this.history.push(new Set(Array.from({ length }, (_, x) => `${x} 0`)));
  }

  async reload() {
    await this.app.visit();
    this.history = [this.cells];
  }
}

for (const seed of [1, 2]) {
  test(`walk ${seed}: the board follows a model, and every saved board opens`, async ({ app, page }) => {
    test.slow();
    const random = seeded(seed);
    const saved = new Map();
    await page.context().addInitScript(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...args) {
        if (window.isFull) throw new DOMException("", "QuotaExceededError");
        return put.apply(this, args);
      };
    });
    await app.start("#CXRLE Pos=0,0\n3o!");
    await app.saved();
    const other = new App(await page.context().newPage(), app.site);
    await other.visit();
    const tabs = [app, other].map((each) => new Tab(each, new Set(["0 0", "1 0", "2 0"])));

    const actions = [
      ...["toggle", "paste", "step", "undo", "open"].map((name) => (tab) => tab[name](random)),
      async (tab) => {
        await tab.app.saved();
        await tab.toggle(random);
        await tab.reload();
      },
      async (tab) => {
        const name = `Board ${saved.size}`;
        await tab.app.menu("My boards");
        await tab.app.label("Name").fill(name);
        await tab.app.button("Save").dblclick();
        await expect(tab.app.button(`Options for ${name}`)).toHaveCount(1);
        await tab.app.press("Escape");
        saved.set(name, tab.cells);
      },
      async (tab) => {
        await tab.app.page.evaluate(() => (window.isFull = true));
        await tab.toggle(random);
        await expect(tab.app.alert).toContainText("not being saved");
        await tab.app.page.evaluate(() => (window.isFull = false));
        await expect(tab.app.alert).toBeHidden();
        await tab.reload();
      },
    ];
    for (let step = 0; step < STEPS; step += 1) {
      const tab = tabs[random(2)];
      await tab.app.page.bringToFront();
      await actions[random(actions.length)](tab);
      await expect.poll(() => cellsOn(tab.app), `step ${step}`).toEqual(tab.cells);
    }

    expect(saved.size).toBeGreaterThan(0);
    await page.bringToFront();
    for (const [name, cells] of saved) {
      await app.menu("My boards");
      await page.getByRole("dialog").getByRole("button", { name: new RegExp(`^${name} `) }).first().click();
      await expect(page.getByRole("dialog")).toBeHidden();
      expect(await cellsOn(app)).toEqual(cells);
    }
  });
}
