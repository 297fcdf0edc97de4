import axe from "axe-core";
import { iframe, serveHost } from "../support/host.js";
import { App, GLIDER, PHONE, test as base, expect } from "./fixtures.js";

const LONG_TEXT = '<div style="height: 4000px"></div>';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const host = await serveHost();
    await use(host);
    host.close();
  },
  /** Shows a host page, and gives its first embedded board once that has started. */
  embed: ({ app, host, page }, use) =>
    use(async (body) => {
      host.body = body;
      await page.goto(host.url);
      const frame = await (await page.locator("iframe").first().elementHandle()).contentFrame();
      await frame.waitForFunction(() => window.lifeboard);
      return new App(frame, app.site);
    }),
});
const generationOf = async (board) => (await board.stats()).generation;
const scrolled = (page) => page.evaluate(() => scrollY);

test("the code from Share plays, steps and resets on another site, and leads back", async ({ app, embed, page }) => {
  const title = `"><script>alert(1)</script> & co`;
  await app.start(`#N ${title}\nx = 3, y = 3\n${GLIDER}`);
  const cells = await app.call("export", "coords");
  await app.button("Share").click();
  const board = await embed(await app.label("Embed code").inputValue());
  await expect(page.locator("body > *")).toHaveAttribute("title", title);
  await expect(page.locator("iframe")).toHaveAttribute("loading", "lazy");
  await expect(board.page.getByRole("button")).toHaveCount(3);
  expect((await board.label("Controls").boundingBox()).width).toBe(640);

  await board.button("Step").click();
  await board.expectStats({ generation: 1n, population: 5n });
  await board.button("Play").click();
  await expect.poll(() => generationOf(board)).toBeGreaterThan(8n);
  await board.button("Pause").click();
  await board.button("Reset").click();
  await board.expectStats({ generation: 0n });
  await board.page.evaluate(axe.source);
  const { violations } = await board.page.evaluate(() => window.axe.run());
  expect(violations.filter(({ impact }) => ["serious", "critical"].includes(impact))).toEqual([]);

  const [opened] = await Promise.all([page.context().waitForEvent("page"), board.page.getByRole("link", { name: "Open in Lifeboard" }).click()]);
  const whole = new App(opened, app.site);
  await expect(whole.button("Menu")).toBeVisible();
  expect(await opened.waitForFunction(() => window.lifeboard).then(() => whole.call("export", "coords"))).toBe(cells);
});

test("an embed touches no storage, and downloads only the first part", async ({ embed, page, site }) => {
  await page.addInitScript(() => {
    window.touched = [];
    const note = (owner, name) => Object.defineProperty(owner, name, { get: () => void window.touched.push(name) });
    for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches", "BroadcastChannel"]) note(window, name);
    for (const name of ["serviceWorker", "storage"]) note(navigator, name);
  });
  const board = await embed(iframe(`${site.url}?embed=1&random=64x64&play=1`));
  await board.board.click();
  // By then the whole page would have saved.
  await expect.poll(() => generationOf(board)).toBeGreaterThan(75n);
  expect(await board.page.evaluate(() => window.touched)).toEqual([]);
  expect(site.requests.filter((name) => /second|service-worker/.test(name))).toEqual([]);
});

test("an embedded link shows its labels and captions with the first part alone", async ({ app, embed, page }) => {
  await app.start(`#C [[ COLOR ALIVE Red ZOOM 12.5 "Watch it go" LABEL 1 1 12 "A glider" ]]\nx = 3, y = 3\n${GLIDER}`);
  await app.button("Share").click();
  const code = await app.label("Embed code").inputValue();
  await page.context().route("**/*_second.wasm", (route) => route.abort());
  const board = await embed(code);
  await board.button("Step").click();
  await board.expectStats({ generation: 1n, population: 5n });
  for (const text of ["Watch it go", "A glider"]) await expect(board.page.getByText(text)).toBeVisible();
});

test("a sandboxed embed runs, even a rule from the second part", async ({ embed, site }) => {
  const board = await embed(iframe(`${site.url}?embed=1&pattern=blinker&rule=WireWorld`, 'sandbox="allow-scripts"'));
  await board.button("Step").click();
  await board.expectStats({ rule: "WireWorld", generation: 1n, population: 3n });
});

test("an embed says what is wrong with its address", async ({ embed, site }) => {
  const board = await embed(iframe(`${site.url}?embed=1&pattern=<b>nothing</b>`));
  await expect(board.alert).toContainText("<b>nothing</b>");
});

test("the wheel and the keys are the host's until a click, and again after leaving", async ({ embed, page, site }) => {
  const board = await embed(`<input autofocus>${iframe(`${site.url}?embed=1&pattern=pulsar`)}${LONG_TEXT}`);
  await expect(page.locator("input")).toBeFocused();
  const wheelScrollsHost = async () => {
    const [view, before] = [await board.view(), await scrolled(page)];
    await page.mouse.move(400, 150);
    await page.mouse.wheel(0, 20);
    await expect.poll(() => scrolled(page)).toBe(before + 20);
    expect(await board.view()).toEqual(view);
  };
  await wheelScrollsHost();

  const view = await board.view();
  await page.mouse.click(400, 160);
  await expect(board.board).toBeFocused();
  await expect.poll(() => page.mouse.wheel(0, 120).then(board.view)).not.toEqual(view);
  await page.keyboard.press("n");
  await board.expectStats({ generation: 1n, population: 56n });

  await board.button("Step").hover();
  await expect(board.board).not.toBeFocused();
  await page.keyboard.press("n");
  await wheelScrollsHost();
  await board.expectStats({ generation: 1n });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a swipe scrolls the host, and after a tap it pans the board", async ({ app, embed, page, site }) => {
    const board = await embed(iframe(`${site.url}?embed=1&pattern=pulsar`, 'width="360" height="600"') + LONG_TEXT);
    const swipe = () => app.touch([[180, 300]], [[180, 270]], [[180, 240]], [[180, 200]]);
    const view = await board.view();
    await swipe();
    await expect.poll(() => scrolled(page)).toBeGreaterThan(0);
    expect(await board.view()).toEqual(view);

    await page.touchscreen.tap(180, 200);
    await expect(board.board).toBeFocused();
    const before = await scrolled(page);
    await swipe();
    await expect.poll(board.view).not.toEqual(view);
    expect(await scrolled(page)).toBe(before);
  });
});

test("an embed starts only in sight, and sleeps out of it", async ({ embed, page, site }) => {
  const playing = iframe(`${site.url}?embed=1&pattern=pulsar&play=1`);
  const first = await embed(playing + LONG_TEXT + playing);
  const last = new App(page.frames().at(-1), site);
  await expect.poll(() => generationOf(first)).toBeGreaterThan(10n);
  expect(await last.page.evaluate(() => "lifeboard" in window)).toBe(false);

  await page.evaluate(() => scrollTo(0, 9000));
  await expect(first.button("Play")).toBeAttached();
  await last.page.waitForFunction(() => window.lifeboard);
  const [asleepAt, from] = [await generationOf(first), await generationOf(last)];
  await expect.poll(() => generationOf(last)).toBeGreaterThan(from + 15n);
  expect(await generationOf(first)).toBe(asleepAt);

  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(() => generationOf(first)).toBeGreaterThan(asleepAt);
  await first.button("Pause").click();
  const width = () => first.board.evaluate((canvas) => canvas.width);
  await page.evaluate(() => scrollTo(0, 9000));
  await expect.poll(width).toBe(0);
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(width).toBe(640);
  await expect.poll(async () => (await first.colourCounts()).length).toBeGreaterThan(1);
});
