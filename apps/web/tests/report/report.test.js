// Opens the report of a run of 500 tests in Chromium, from a file, as someone who downloaded it would.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, beforeEach, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const TESSERA = process.env.TESSERA ?? fileURLToPath(new URL("../../../../build/release/tessera", import.meta.url));
const SUITE = `version = 1
settings = { size = [96, 64], brdf = "unlit", tonemap = "none", dither = false, samples = 1, env = "none" }
views = { front = {}, side = { orbit = 40 } }
tolerance = { levels = 2 }
models = [{ files = "*.toml" }]
`;
const MARKUP = `<img src=x onerror="window.ran=1"> & 100% #é`;
/** The red of model N rises by N levels, up to model 200. */
const nameOf = (number) => (number === 200 ? MARKUP : `model-${number}`);

const folder = mkdtempSync(join(tmpdir(), "tessera-report-"));
const url = pathToFileURL(join(folder, "tessera-results/report.html")).href;
const faults = [];
let browser;
let page;

function runSuite(redOf, flags) {
  for (let number = 1; number <= 250; number++) {
    const model = `source = "builtin:cube"\nmaterial = { base-color = "#${redOf(number).toString(16)}5078" }`;
    writeFileSync(join(folder, `${nameOf(number)}.toml`), `version = 1\n[[model]]\n${model}\n`);
  }
  return spawnSync(TESSERA, ["test", ...flags], { cwd: folder, stdio: "ignore" }).status;
}

before(async () => {
  writeFileSync(join(folder, "tessera-test.toml"), SUITE);
  assert.equal(
    runSuite(() => 40, ["--update"]),
    0,
  );
  assert.equal(
    runSuite((number) => (number <= 200 ? 40 + number : 40), []),
    1,
  );
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(180_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(`asked for ${request.url()}`));
});

beforeEach(() => page.goto(url));

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
  assert.deepEqual(faults, []);
});

const listedNames = () => page.locator("#index > li:not([hidden]) .name").allTextContents();

async function expectOpen(name) {
  await page.waitForFunction(
    (wanted) => document.querySelector("#detail[aria-busy=false]:not([hidden]) #name")?.textContent === wanted,
    name,
  );
}

async function open(name) {
  await page.getByText(name, { exact: true }).click();
  await expectOpen(name);
}

/** The colour that the canvas shows, this many pixels to the right of its middle. */
const shownColor = (right) =>
  page.locator("#canvas").evaluate((canvas, offset) => {
    const { data } = canvas.getContext("2d").getImageData(canvas.width / 2 + offset, canvas.height / 2 + 5, 1, 1);
    return data.slice(0, 3).join();
  }, right);

test("the index shows all 500 with thumbnails, the worst first", async () => {
  assert.equal(await page.textContent("#summary"), "500 tests: 396 failed, 4 within the tolerance, 100 passed.");
  const names = await listedNames();
  assert.equal(names.length, 500);
  const rises = names
    .filter((name) => name.endsWith("/front"))
    .map((name) => (name.startsWith(MARKUP) ? 200 : Number(name.match(/\d+/)[0])));
  assert.deepEqual(
    rises.slice(0, 200),
    Array.from({ length: 200 }, (_, i) => 200 - i),
  );
  const widths = await page.locator("#index .thumbnail").evaluateAll((all) => all.map((image) => image.naturalWidth));
  assert.deepEqual(widths, Array(500).fill(96));
  assert.equal(await page.locator("#index .marks").count(), 400);
});

test("the filter takes names, causes and outcomes", async () => {
  await page.keyboard.press("/");
  await page.keyboard.type("MODEL-17. side");
  assert.deepEqual(await listedNames(), ["model-17.toml/side"]);
  await page.fill("#filter", "base-color went");
  assert.equal((await listedNames()).length, 396);
  await page.fill("#filter", "");
  await page.getByLabel("failed", { exact: true }).uncheck();
  assert.equal(await page.textContent("#count"), "104 of 500, worst first");
});

test("keys go through what the filter leaves, and back to the index", async () => {
  await page.fill("#filter", "model-15 front");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await expectOpen("model-159.toml/front");
  for (const key of "jjjk") await page.keyboard.press(key);
  await expectOpen("model-157.toml/front");
  await page.keyboard.press("Escape");
  await page.locator("#detail").waitFor({ state: "hidden" });
  assert.match(await page.locator(":focus").textContent(), /model-157/);
});

test("the slider, each side, the difference and blinking show the right pixels", async () => {
  const [golden, actual] = ["40,80,120", "140,80,120"];
  await open("model-100.toml/front");
  assert.deepEqual([await shownColor(-9), await shownColor(9)], [golden, actual]);
  await page.locator("#split").fill("90");
  assert.equal(await shownColor(9), golden);
  for (const [key, color] of Object.entries({ 1: golden, 2: actual, d: "255,255,0" })) {
    await page.keyboard.press(key);
    assert.deepEqual([await shownColor(-9), await shownColor(9)], [color, color], key);
  }
  await page.getByRole("button", { name: "Blink" }).click();
  for (const color of [golden, actual, golden]) {
    for (let tries = 0; (await shownColor(9)) !== color; tries++) assert.ok(tries < 5000, `never showed ${color}`);
  }
});

test("zooming reaches single pixels, with hard edges and their values", async () => {
  await open("model-100.toml/front");
  for (const key of "2w") await page.keyboard.press(key);
  assert.equal(await page.textContent("#zoom"), "3200%");
  // The worst pixel is the face's top left one, and now fills the 32 pixels in the middle.
  const [, x, y] = (await page.textContent("#text")).match(/worst pixel +(\d+),(\d+)/);
  assert.equal(await page.textContent("#probe"), `pixel   ${x},${y}\ngolden  40,80,120,255\nactual  140,80,120,255`);
  assert.equal(await shownColor(-14), "140,80,120");
  assert.notEqual(await shownColor(-19), "140,80,120");
  await page.hover("#canvas");
  const box = await page.locator("#canvas").boundingBox();
  await page.mouse.move(box.x + box.width / 2 + 64, box.y + box.height / 2 - 32);
  assert.match(await page.textContent("#probe"), new RegExp(`^pixel +${Number(x) + 2},${y - 1}\n`));
  await page.mouse.wheel(0, -200);
  await page.locator("#zoom", { hasText: "6400%" }).waitFor();
  await page.keyboard.press("0");
  assert.ok(parseInt(await page.textContent("#zoom")) < 1600);
});

test("a name stays text, and its address opens it again", async () => {
  await open(`${MARKUP}.toml/side`);
  await page.reload();
  await expectOpen(`${MARKUP}.toml/side`);
  assert.equal(await page.evaluate(() => window.ran), undefined);
});
