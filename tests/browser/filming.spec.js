// Animations and pictures, decoded by the browser and compared with the board.
import { readFileSync } from "node:fs";
import axe from "axe-core";
import { GLIDER, PHONE, expect, test } from "./fixtures.js";

const R_PENTOMINO = "#N R\n#CXRLE Pos=0,0\nx = 3, y = 3\nb2o$2o$bo!";

async function openForm(app, format, fields = {}) {
  await app.menu("Export");
  await app.page.getByRole("button", { name: "Animation or picture" }).click();
  await app.page.getByRole("radio", { name: format }).check();
  if (Object.keys(fields).length > 0) await app.page.locator("summary").click();
  for (const [name, value] of Object.entries(fields)) await app.label(name).fill(String(value));
}

async function save(app) {
  const saved = app.page.waitForEvent("download", { timeout: 45_000 });
  await app.page.getByRole("button", { name: /^Save / }).click();
  const download = await saved;
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** The live cells of each frame, as rows of `.` and `O` without the margin. They are far darker than any trail. */
async function framesOf(app, type, bytes, zoom, times) {
  // The site's policy allows no pictures from elsewhere, so they are played in a page that has none.
  const page = await app.page.context().newPage();
  await page.route("**/player", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(`${app.site.url}player`);
  const result = await page.evaluate(async ([type, base64, zoom, times]) => {
    const blob = await (await fetch(`data:${type};base64,${base64}`)).blob();
    const cellsOf = (source, width, height) => {
      const canvas = new OffscreenCanvas(width, height).getContext("2d");
      canvas.drawImage(source, 0, 0);
      const { data } = canvas.getImageData(0, 0, width, height);
      const middles = (pixels) => Array.from({ length: Math.floor(pixels / zoom) }, (_, n) => n * zoom + (zoom >> 1));
      const rows = middles(height).map((y) => middles(width).map((x) => (data[4 * (y * width + x) + 1] < 128 ? "O" : ".")).join(""));
      const left = Math.min(...rows.map((row) => row.indexOf("O")).filter((x) => x >= 0));
      return rows.map((row) => row.slice(left).replace(/\.+$/, "")).join("\n").trim();
    };
    const event = (target, name) => new Promise((resolve, reject) => Object.assign(target, { [`on${name}`]: resolve, onerror: reject }));
    const frames = [];
    if (type === "image/gif") {
      const decoder = new ImageDecoder({ type, data: await blob.arrayBuffer() });
      await decoder.tracks.ready;
      for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        frames.push(cellsOf(image, image.displayWidth, image.displayHeight));
        image.close();
      }
    } else if (type === "video/mp4") {
      const video = Object.assign(document.createElement("video"), { src: URL.createObjectURL(blob) });
      await event(video, "loadeddata");
      for (const time of times) {
        const shown = new Promise((resolve) => video.requestVideoFrameCallback(resolve));
        video.currentTime = time;
        await Promise.all([event(video, "seeked"), shown]);
        frames.push(cellsOf(video, video.videoWidth, video.videoHeight));
      }
      return { frames, seconds: video.duration };
    } else {
      const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
      await image.decode();
      frames.push(cellsOf(image, image.width, image.height));
    }
    return { frames };
  }, [type, bytes.toString("base64"), zoom, times]);
  await page.close();
  return result;
}

/** The board's next generations, written as `framesOf` writes them. */
async function generationsOf(app, count, every = 1) {
  const generations = [];
  for (let n = 0; n < count; n++) {
    const rows = (await app.call("export", "cells")).split("\n").filter((row) => !row.startsWith("!"));
    generations.push(rows.map((row) => row.replace(/\.+$/, "")).join("\n").trim());
    await app.call("advance", every);
  }
  return generations;
}

test("a GIF of the view has the engine's generations", async ({ app }) => {
  await app.start(R_PENTOMINO);
  await openForm(app, "GIF", { "Length in generations": 40, "Generations a frame": 2, "Pixels a cell": 6 });
  const { name, bytes } = await save(app);
  expect(name).toBe("R.gif");
  expect((await framesOf(app, "image/gif", bytes, 6)).frames).toEqual(await generationsOf(app, 20, 2));
});

test("a video plays, with the engine's generations at the right times", async ({ app }) => {
  await app.start(R_PENTOMINO);
  await openForm(app, "Video", { "Length in generations": 30, "Frames a second": 5, "Pixels a cell": 9 });
  const { name, bytes } = await save(app);
  expect(name).toBe("R.mp4");
  const times = Array.from({ length: 30 }, (_, frame) => (frame + 0.5) / 5);
  expect(await framesOf(app, "video/mp4", bytes, 9, times)).toEqual({ frames: await generationsOf(app, 30), seconds: 6 });
});

test("a video of a loop goes round it until it is long enough to watch", async ({ app }) => {
  await app.start(GLIDER);
  await openForm(app, "Video");
  await app.page.getByRole("radio", { name: "Everything" }).check();
  const times = [0, 1, 2, 3, 32, 33, 34, 35].map((frame) => (frame + 0.5) / 6);
  const video = await framesOf(app, "video/mp4", (await save(app)).bytes, 24, times);
  expect(video).toEqual({ frames: await generationsOf(app, 8), seconds: expect.closeTo(6) });
});

test("video is offered only where it can be encoded", async ({ app, page }) => {
  await page.addInitScript(() => delete window.VideoEncoder);
  await app.start(GLIDER);
  await openForm(app, "SVG");
  await expect(page.getByRole("group", { name: "Format" }).getByRole("radio")).toHaveCount(3);
});

test("stills have the board's cells, and its title as text", async ({ app, page }) => {
  await app.start(R_PENTOMINO.replace("#N R", "#N <script>R</script> & co"));
  await app.call("advance", 30);
  const [cells] = await generationsOf(app, 1, 0);
  for (const [format, type] of [["PNG", "image/png"], ["SVG", "image/svg+xml"]]) {
    await openForm(app, format, { "Pixels a cell": 8 });
    const { name, bytes } = await save(app);
    expect(name).toBe(`script-R-script-co.${format.toLowerCase()}`);
    expect((await framesOf(app, type, bytes, 8)).frames).toEqual([cells]);
    if (format === "SVG") {
      const title = await page.evaluate((svg) => new DOMParser().parseFromString(svg, "image/svg+xml").title, bytes.toString());
      expect(title).toBe("<script>R</script> & co");
    }
  }
});

test("the board stays usable during a long export, which can be cancelled", async ({ app, page }) => {
  const downloads = [];
  page.on("download", (download) => downloads.push(download.suggestedFilename()));
  await app.start(R_PENTOMINO);
  const progress = app.label("Progress of the export");
  for (const format of ["GIF", "Video"]) {
    await openForm(app, format, { "Length in generations": 9000 });
    await page.getByRole("button", { name: /^Save / }).dblclick();
    await expect.poll(() => progress.evaluate((bar) => bar.value)).toBeGreaterThan(0);
    await app.button("Close").click();
    await app.button("Step").click();
    await app.expectStats({ generation: format === "GIF" ? 1n : 2n });
    await app.button("Cancel").click();
    await expect(progress).toBeHidden();
  }
  await openForm(app, "PNG");
  await save(app);
  expect(downloads).toEqual(["R.png"]);
});

test("axe finds nothing serious in the form or its progress", async ({ app, page }) => {
  await app.start(R_PENTOMINO);
  await openForm(app, "GIF", { "Length in generations": 9000 });
  await page.evaluate(axe.source);
  // The worker never hears of it, so the progress stays up for as long as axe takes.
  await page.evaluate(() => void (Worker.prototype.postMessage = () => {}));
  await app.button("Save GIF").click();
  await page.locator(".filming").evaluate((message) => Promise.all(message.getAnimations().map(({ finished }) => finished)));
  const { violations } = await page.evaluate(() => window.axe.run(".panel, .filming"));
  expect(violations.filter(({ impact }) => ["serious", "critical"].includes(impact))).toEqual([]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("one button makes a loop of the selected spaceship", async ({ app, page }) => {
    await app.start(GLIDER);
    await app.board.focus();
    await app.press("Control+a");
    await expect(app.button("Deselect")).toBeVisible();
    await openForm(app, "GIF");
    await expect(page.getByRole("radio", { name: "The selection" })).toBeChecked();
    const { bytes } = await save(app);
    await expect(page.getByRole("status")).toContainText("follows the spaceship");
    expect((await framesOf(app, "image/gif", bytes, 24)).frames).toEqual(await generationsOf(app, 4));
  });
});
