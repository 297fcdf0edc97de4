// The soup search, in workers of its own.
import { storedBytes } from "../support/storage.js";
import { expect, GLIDER, PHONE, test } from "./fixtures.js";

const soups = async (page) => Number((await page.locator(".tally b").textContent()).replace(/\D/g, ""));
const finds = (page) => page.locator(".finds button");

test("finds come while the board is used, survive a reload, and open as their soups", async ({ app, page }) => {
  await app.start(GLIDER);
  await app.button("Search").click();
  await app.button("Start searching").dblclick();
  await expect(finds(page).last()).toContainText("Block");
  await expect(app.label("Seed, if any")).toBeHidden();
  // The rows keep their order under the mouse, while their figures go on.
  await finds(page).first().hover();
  const order = () => page.locator(".finds > div").evaluateAll((rows) => rows.map((row) => row.title));
  const [rows, words] = [await order(), await finds(page).allTextContents()];
  await expect.poll(() => finds(page).allTextContents()).not.toEqual(words);
  expect(await order()).toEqual(rows);
  const cores = await page.evaluate(() => navigator.hardwareConcurrency);
  await expect.poll(() => page.workers().length).toBe(1 + Math.max(1, cores - 1));
  await app.button("Step").click();
  await app.expectStats({ generation: 1n });

  await expect.poll(() => soups(page)).toBeGreaterThan(2000);
  const before = await soups(page);
  // A count is shown as its write begins.
  const stored = () => storedBytes(page, "settings", "search");
  await expect.poll(stored).not.toEqual(await stored());
  await page.reload();
  await app.button("Show finds").click();
  expect(await soups(page)).toBeGreaterThanOrEqual(before);
  await expect.poll(() => soups(page)).toBeGreaterThan(before + 2000);
  await app.button("Stop searching").click();
  await expect.poll(() => page.workers().length).toBe(1);

  await finds(page).filter({ hasText: "Still life" }).first().click();
  await expect(page.getByRole("button", { name: /^About Soup \d+ of k_/ })).toBeVisible();
  await expect(page.locator(".labels p")).toHaveText(/The find/);
  await expect.poll(async () => (await app.stats()).generation).toBeGreaterThan(10n);
  await app.button("Undo").click();
  await app.expectStats({ generation: 0n });
  await app.button("Undo").click();
  await app.expectStats({ population: 5n, generation: 1n });
});

test("a new search takes the board's rule, and a double click starts only one", async ({ app, page }) => {
  await app.start();
  await app.menu("Search soups");
  await app.button("Start searching").click();
  await expect(finds(page).last()).toContainText("Block");
  await page.getByText("Other soups and rules").click();
  await page.evaluate(() => lifeboard.open("x = 3, y = 1, rule = B36/S23\n3o!"));
  await expect(app.label("Rule to search")).toHaveValue("B36/S23");
  await app.button("Start a new search").dblclick({ delay: 100 });
  await expect(page.getByText("This search: rule B36/S23")).toBeVisible();
  await app.button("Back to the search before").click();
  await expect(page.getByText("This search: rule B3/S23")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a chosen seed finds what apgsearch does, and a rule that explodes is refused", async ({ app, page }) => {
    test.slow();
    await app.start();
    await app.menu("Search soups");
    await page.getByText("Other soups and rules").tap();
    await app.label("Seed, if any").fill("k_board");
    await app.button("Start a new search").tap();
    await page.locator('[title="xs20_3lkkl3z32w23"]').waitFor({ timeout: 40_000 });

    await app.label("Rule to search").fill("B2/S");
    await app.button("Start a new search").tap();
    await expect(app.alert).toContainText("explode");
    await page.locator('[title="xs20_3lkkl3z32w23"] button').tap();
    await expect(page.getByRole("button", { name: "About Soup 5753 of k_board" })).toBeVisible();
    await expect(page.locator(".finds")).toBeHidden();
  });
});
