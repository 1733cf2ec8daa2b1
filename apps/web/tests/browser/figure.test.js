import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openSite, tessera } from "./site.js";

const site = await openSite();
after(() => site.close());

async function liveFigure(page, lesson) {
  const figure = page.locator(`[data-lesson="${lesson}"]`);
  await figure.scrollIntoViewIfNeeded();
  await page.waitForSelector(`[data-lesson="${lesson}"][data-live]`);
  return figure;
}

const pictureOf = (canvas) => canvas.evaluate((element) => element.toDataURL());

/** Waits until the canvas shows this picture, or with `is` false, any other. */
async function untilPicture(canvas, picture, is = true) {
  const check = ([element, url, wanted]) => (element.toDataURL() === url) === wanted;
  await canvas.page().waitForFunction(check, [await canvas.elementHandle(), picture, is], { polling: 50 });
}

async function drag(page, element, [right, down]) {
  await element.hover();
  const { x, y, width, height } = await element.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 4 });
  await page.mouse.up();
}

test("a figure draws only in view, and answers the camera, the light, a knob and a mistake", async () => {
  const page = await site.visit("08-normals.html");
  await liveFigure(page, "vertex-normals");
  assert.equal(await page.locator('[data-lesson="normal-length"] canvas[data-frames]').count(), 0);

  const figure = await liveFigure(page, "normal-length");
  const [right, wrong] = [0, 1].map((i) => figure.locator("canvas").nth(i));
  const [rightPicture, wrongPicture] = [await pictureOf(right), await pictureOf(wrong)];
  assert.notEqual(rightPicture, wrongPicture);
  // Chapter 8 quotes this number.
  await figure.locator(".cell").nth(1).getByText("0.24").waitFor();

  await figure.getByRole("radio", { name: "on" }).check();
  await untilPicture(wrong, rightPicture);
  await figure.getByRole("radio", { name: "off" }).check();
  await untilPicture(wrong, wrongPicture);

  const gestures = [
    () => drag(page, wrong, [50, 20]),
    () => drag(page, figure.locator(".ball"), [30, 0]),
    () => figure.getByRole("slider").press("End"),
    () => figure.locator(".screen").first().press("ArrowLeft"),
    () => figure.locator(".screen").first().press("Shift+ArrowUp"),
  ];
  for (const gesture of gestures) {
    await gesture();
    await untilPicture(right, rightPicture, false);
    await figure.getByRole("button", { name: "Reset" }).click();
    await untilPicture(right, rightPicture);
  }
});

test("a pixel's story has the command line's numbers, the magnifier and the directions", async () => {
  const page = await site.visit("08-normals.html");
  const figure = await liveFigure(page, "vertex-normals");
  await figure.locator("canvas").nth(1).click();
  const story = figure.locator(".story");
  await story.locator(".directions").waitFor();
  assert.equal(await story.locator(".magnifier .sample").count(), 4);
  assert.deepEqual(await story.locator(".directions text").allTextContents(), ["V", "L", "H", "N"]);

  const [x, y, ...colour] = (await story.locator("h3").textContent()).match(/\d+/g).map(Number);
  const link = await figure.getByRole("link", { name: "Open in the playground" }).getAttribute("href");
  const [[, scene], ...flags] = new URLSearchParams(link.split("#")[1]);
  const options = [...flags.map(([name, value]) => `--${name}=${value}`), `--pixel=${x},${y}`, "--json"];
  const native = JSON.parse(tessera(["explain", scene, ...options]));
  assert.deepEqual(colour, native.rgba.slice(0, 3));
  const cosine = native.stages.find(({ name }) => name === "light").values["n-dot-l"];
  assert.ok((await story.textContent()).includes(`N · L is ${Number(cosine.toPrecision(4))}.`));

  await page.keyboard.press("ArrowRight");
  await story.getByText(`Pixel ${x + 1}, ${y}`).waitFor();
  await page.keyboard.press("Escape");
  await story.waitFor({ state: "hidden" });
});

test("on a phone, the page fits, and a finger chooses, turns and picks", async () => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" };
  const page = await site.visit("01-pixels.html", phone);
  const figure = await liveFigure(page, "pixels");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  await figure.locator(".cell").nth(1).tap();
  const stage = figure.locator(".stage canvas");
  const picture = await pictureOf(figure.locator("canvas").nth(1));
  await untilPicture(stage, picture);

  // The pixel that chapter 1 works through.
  const { width } = await stage.boundingBox();
  await figure.locator(".stage .screen").tap({ position: { x: 0.45 * width, y: 0.65 * width } });
  await figure.getByText("Pixel 4, 6").waitFor();

  const { x, y } = await stage.boundingBox();
  const touchscreen = await page.context().newCDPSession(page);
  for (const [type, across] of [["touchStart", 50], ["touchMove", 100], ["touchMove", 170], ["touchEnd"]]) {
    await touchscreen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: across ? [{ x: x + across, y: y + 99 }] : [],
    });
  }
  await untilPicture(stage, picture, false);
});

test("without the engine, a figure is its still", async () => {
  const prepare = (page) => page.route("**/*.wasm", (route) => route.abort());
  const page = await site.visit("01-pixels.html", { prepare });
  const figure = page.locator("figure.lesson");
  await figure.scrollIntoViewIfNeeded();
  assert.match(await figure.getByRole("alert").textContent(), /still, because the engine could not be loaded/);
  assert.match(await figure.locator("img").getAttribute("src"), /pixels\.jpg$/);
});
