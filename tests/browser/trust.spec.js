import puppeteer from "puppeteer-core";
import { PANELS, expect, saved, test } from "./fixtures.js";

test("the page keeps to its content security policy, and to its own host", async ({ app, page, site }) => {
  const [addresses, complaints] = [[], []];
  page.context().on("request", (request) => addresses.push(request.url()));
  page.on("console", (message) => message.text().includes("Content Security Policy") && complaints.push(message.text()));
  await app.visit("?play=1");
  for (const panel of PANELS) await app.menu(panel);
  expect([addresses.filter((address) => !address.startsWith(site.url)), complaints]).toEqual([[], []]);
  await expect(page.addScriptTag({ content: "window.injected = true" })).rejects.toThrow(/Content Security Policy/);
});

test("playing up to the memory limit stops, says so, and leaves a true generation", async ({ app, page }) => {
  const explosions = (count) => `x = 0, y = 0, rule = B2/S\n${"2obo$o2bo9000$".repeat(count)}`;
  await app.start(explosions(200));
  await app.menu("Settings");
  await app.label("Memory limit").selectOption("16 MiB");
  // HashLife would keep the copies as one.
  await app.label("Tiles").check();
  await app.label("Generations per frame").fill("1000");
  await app.button("Play").click();
  await expect(page.getByText(/Stopped at generation .*out of memory/)).toBeVisible({ timeout: 30_000 });
  await expect(app.button("Play")).toBeVisible();

  // The copies are too far apart to meet, so one of them tells what all must have become.
  const { generation, population } = await app.stats();
  await app.call("open", explosions(1));
  await app.call("advance", generation);
  expect(population).toBe(200n * (await app.stats()).population);
});

test("in Firefox a click, a run, a jump and a reload work", async ({ site }) => {
  test.slow();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  try {
    const page = await browser.newPage();
    const visit = async (query = "") => {
      await page.goto(site.url + query);
      await page.waitForFunction(() => window.lifeboard);
    };
    const population = () => page.evaluate(async () => Number((await lifeboard.stats()).population));
    // This rule's worker cannot wait for the page to bring the second part.
    await visit("?embed=1&pattern=blinker&rule=WireWorld");
    expect(await population()).toBe(3);
    await visit("?pattern=gosper-glider-gun");
    await page.mouse.click(100, 200);
    await expect.poll(population).toBe(37);
    await page.evaluate(() => lifeboard.advance(300, { engine: "tiles" }).then(() => lifeboard.advance(6e9 - 300)));
    await saved(page);
    await visit();
    expect(await population()).toBe(1e9 + 36);
  } finally {
    await browser.close();
  }
});
