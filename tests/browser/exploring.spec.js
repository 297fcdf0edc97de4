import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/site.js";
import { expect, PHONE, test } from "./fixtures.js";

const ENTRIES = readFileSync(join(ROOT, "static/gallery/index.txt"), "utf8").trim().split("\n").map((line) => {
  const [file, heading, name, credit] = line.split("\t");
  return { file, heading, name, credit };
});

const card = (page, name) => page.locator(".cards").getByRole("button").filter({ has: page.getByText(name, { exact: true }) });
const expectTitle = (page, name) => expect(page.locator(".title")).toContainText(name);
const thumbnailsLoaded = (page) => page.locator(".cards img").evaluateAll((images) => images.filter((image) => image.naturalWidth > 0).length);

async function explore(app) {
  await app.visit("?pattern=pulsar");
  await app.button("Explore").click();
  await expect.poll(() => thumbnailsLoaded(app.page)).toBe(ENTRIES.length);
}

for (const heading of new Set(ENTRIES.map((entry) => entry.heading))) {
  test(`every showpiece under ${heading} opens, plays and is in view`, async ({ app, page }) => {
    test.slow();
    await app.visit("?pattern=pulsar");
    for (const { name, credit } of ENTRIES.filter((entry) => entry.heading === heading)) {
      await test.step(name, async () => {
        await app.button("Explore").click();
        await expect(card(page, name)).toContainText(credit);
        await card(page, name).click();
        await expectTitle(page, name);
        await expect(app.button("Pause")).toBeVisible();
        await expect.poll(async () => (await app.stats()).generation).toBeGreaterThan(0n);
        await expect.poll(async () => (await app.colourCounts()).length).toBeGreaterThan(1);
        await expect(app.button("Go to the nearest cells")).toBeHidden();
        await expect(app.alert).toBeHidden();
      });
    }
  });
}

test("nothing of the gallery comes before the panel opens, and no pattern before it is chosen", async ({ app, page, site }) => {
  const fetched = () => site.requests.filter((name) => name.startsWith("gallery/") && !name.endsWith(".png"));
  await app.visit("?pattern=pulsar");
  expect(site.requests.filter((name) => name.startsWith("gallery/"))).toEqual([]);
  await explore(app);
  expect(fetched()).toEqual(["gallery/index.txt"]);
  await card(page, "Lobster").dblclick();
  await expectTitle(page, "Lobster");
  expect(fetched()).toEqual(["gallery/index.txt", "gallery/lobster.rle"]);
  await app.button("Explore").click();
  await expect(card(page, "Lobster")).toBeInViewport();
});

test("an address opens a showpiece", async ({ app, page }) => {
  await app.visit("?pattern=turing-machine");
  await expectTitle(page, "Turing machine");
  await app.visit("?embed=1&pattern=brians-brain");
  await app.expectStats({ rule: "/2/3:T480,320" });
});

test("one search finds showpieces and classics", async ({ app, page }) => {
  await explore(app);
  await app.label("Search patterns").fill("gosper");
  await expect(page.locator(".showpiece b")).toHaveText(["Breeder"]);
  await expect(app.button("Stamp Gosper glider gun")).toBeVisible();
  await app.label("Search patterns").fill("zebra crossing");
  await expect(page.getByRole("dialog")).toContainText("Nothing matches.");
  await app.button("Dancers").click();
  await expect(page.locator(".showpiece")).toHaveCount(ENTRIES.filter((entry) => entry.heading === "Dancers").length);
  await app.label("Search patterns").fill("robin");
  await app.press("Enter");
  await expectTitle(page, "Sir Robin");
});

test.describe("far east of Greenwich", () => {
  test.use({ timezoneId: "Pacific/Auckland" });

  test("the pattern of the day changes at local midnight", async ({ app, page }) => {
    await app.visit("?pattern=pulsar");
    const names = [];
    for (const time of ["2027-03-01T00:01", "2027-03-01T23:59", "2027-03-02T00:01"]) {
      await page.clock.setFixedTime(new Date(`${time}+13:00`));
      await app.button("Explore").click();
      names.push(await page.getByRole("button", { name: "Pattern of the day" }).locator("b").textContent());
      await app.button("Close").click();
      await expect(page.getByRole("dialog")).toBeHidden();
    }
    expect(names.map((name) => name === names[0])).toEqual([true, true, false]);
    await app.button("Explore").click();
    await page.getByRole("button", { name: "Pattern of the day" }).click();
    await expectTitle(page, names[2]);
  });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a failure of the network is told, and can be tried again", async ({ app, page }) => {
    let isDown = true;
    await page.route("**/gallery/*", (route) => (isDown ? route.abort() : route.continue()));
    await app.visit("?pattern=pulsar");
    await app.button("Explore").tap();
    await expect(page.getByRole("dialog")).toContainText("The gallery could not be loaded");
    await expect(app.button("Stamp Glider")).toBeVisible();
    isDown = false;
    await app.button("Try again").tap();
    await expect(card(page, "Lobster")).toBeVisible();
    isDown = true;
    await card(page, "Lobster").tap();
    await expect(card(page, "Lobster")).toContainText("Could not load");
    isDown = false;
    await card(page, "Lobster").tap();
    await expectTitle(page, "Lobster");
  });
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("what has been seen works offline", async ({ app, page, site }) => {
    await explore(app);
    await card(page, "Turing machine").click();
    await expectTitle(page, "Turing machine");
    const kept = () => page.evaluate(async (name) => (await (await caches.open(name)).keys()).length, `${site.url}gallery/`);
    await expect.poll(kept).toBe(ENTRIES.length + 2);
    site.close();
    await explore(app);
    await card(page, "Lobster").click();
    await expect(card(page, "Lobster")).toContainText("Could not load");
    await card(page, "Turing machine").click();
    await expectTitle(page, "Turing machine");
  });
});
