// Titles, notes, labels and LifeViewer's scripts.
import { expect, GLIDER, PHONE, test } from "./fixtures.js";
import { visit } from "../support/site.js";

const HOSTILE = '<img src=x onerror="document.title=1"> ]] [[ PASTE';
const scripted = (script) => `#C [[ ${script} ]]\nx = 3, y = 3\n${GLIDER}`;

test("a teacher's words reach a pupil's phone as text, on the same cells", async ({ app, page, browser }) => {
  await app.start(GLIDER);
  await app.menu("Title and notes");
  await app.label("Title").pressSequentially("Lesson one ");
  await app.label("Notes").pressSequentially("Watch the corner.\n\nMore.");
  await expect(app.label("Notes")).toHaveValue("Watch the corner.\n\nMore.");
  await app.button("Add or change a label").click();
  await page.mouse.click(...app.at(4, -3));
  await app.label("Label").fill(HOSTILE);
  await app.press("Enter");
  await app.expectStats({ population: 5n });
  await app.button("Share").click();
  await expect(app.label("Share link")).toHaveValue(/#v/);

  const pupil = await (await browser.newContext({ ...PHONE, serviceWorkers: "block" })).newPage();
  await visit(pupil, await app.label("Share link").inputValue());
  await expect(pupil.locator(".telling")).toHaveText("Lesson one Watch the corner. Read on");
  const { x, y, width, height } = await pupil.getByText(HOSTILE).boundingBox();
  const { zoom } = await pupil.evaluate(() => lifeboard.view());
  expect([(x + width / 2 - 195) / zoom, (y + height / 2 - 422) / zoom].map(Math.floor)).toEqual([4, -3]);
  await expect(pupil.locator("img")).toHaveCount(0);

  const generation = () => pupil.evaluate(async () => Number((await lifeboard.stats()).generation));
  await pupil.getByRole("button", { name: "Step", exact: true }).tap();
  await expect.poll(generation).toBe(1);
  await pupil.getByRole("button", { name: "Start again" }).tap();
  await expect.poll(generation).toBe(0);
  await pupil.context().close();
});

test("a dropped file plays its tour, and says what it did not obey", async ({ app, page }) => {
  await app.start();
  const tour = 'AUTOSTART ZOOM 12 GPS 20 PAUSE 1 "<b>First</b>" T 30 ZOOM 4 X 9 Y 0 "Second" STOP 30 PASTE 2o! 9 9';
  // The first caption is up for under two seconds, which polling could miss.
  await page.evaluate(() => {
    const note = () => (window.hasShownFirst ||= document.body.innerText.includes("<b>First</b>"));
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  await app.transfer("drop", scripted(tour), "tour.rle");
  await expect(page.getByText("were not obeyed: PASTE")).toBeVisible();
  await expect(page.getByText("Second")).toBeVisible();
  expect(await page.evaluate(() => window.hasShownFirst)).toBe(true);
  await expect(app.button("Play")).toBeVisible();
  await app.expectStats({ generation: 30n, population: 5n });
  await expect.poll(app.view).toEqual({ x: 10, y: 1, zoom: 4 });
});

test("a spaceship from the library stays on the screen until the user pans", async ({ app }) => {
  await app.visit("?pattern=lightweight-spaceship&play=1");
  const distance = async () => {
    const [{ left }, { x, zoom }] = await Promise.all([app.stats(), app.view()]);
    return Math.abs(Number(left) - x) * zoom;
  };
  await expect.poll(async () => Number((await app.stats()).left)).toBeLessThan(-45);
  expect(await distance()).toBeLessThan(640);
  await app.drag([300, 300], [320, 300]);
  await expect.poll(distance).toBeGreaterThan(700);
});
