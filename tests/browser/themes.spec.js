// The themes on the canvas, and the one control for speed.
import { storedBytes } from "../support/storage.js";
import { GLIDER, expect, test } from "./fixtures.js";

const BLINKER_AND_BLOCK = "#CXRLE Pos=0,0\nx = 8, y = 2\n3o3b2o$6b2o!";

function colourOf(app, x, y) {
  return app.board.evaluate((canvas, at) => canvas.getContext("2d").getImageData(...at, 1, 1).data.join(), app.at(x, y));
}

test("births, old cells and trails differ, until Plain is chosen, which is kept", async ({ app, page }) => {
  await app.start(BLINKER_AND_BLOCK);
  await app.button("Step").click();
  const kinds = async () => {
    const [born, old, trail, empty] = await Promise.all([[1, 1], [6, 0], [0, 0], [4, 4]].map((cell) => colourOf(app, ...cell)));
    return { colours: new Set([born, old, trail, empty]).size, hasTrail: trail !== empty };
  };
  await expect.poll(kinds).toEqual({ colours: 4, hasTrail: true });
  await app.button("Colours").click();
  const settings = () => storedBytes(page, "settings", "settings");
  const before = await settings();
  await app.label("Plain").check();
  await expect.poll(kinds).toEqual({ colours: 2, hasTrail: false });

  const light = await colourOf(app, 4, 4);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => colourOf(app, 4, 4)).not.toBe(light);
  await expect.poll(settings).not.toEqual(before);
  await app.visit();
  await app.button("Colours").click();
  await expect(app.label("Plain")).toBeChecked();
});

test("Speed sets the finer controls, and follows them", async ({ app }) => {
  await app.start(GLIDER);
  const speed = app.label("Speed");
  await speed.press("End");
  await expect(speed).toHaveAttribute("aria-valuetext", "As fast as possible");
  await expect(app.label("Target framerate")).toHaveAttribute("aria-valuetext", "max");
  await speed.press("Home");
  await expect(app.label("Target framerate")).toHaveValue("1");
  await expect(app.label("Generations per frame")).toHaveValue("1");
  await app.label("Target framerate").fill("30");
  await expect(speed).toHaveAttribute("aria-valuetext", "Normal");
});
