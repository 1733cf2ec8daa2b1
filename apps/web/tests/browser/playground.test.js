import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { openSite, ROOT, tessera } from "./site.js";

const site = await openSite();
const folder = mkdtempSync(join(tmpdir(), "tessera-web-"));
after(() => rmSync(folder, { recursive: true }));
after(() => site.close());

const TORUS = "scene=builtin:torus&size=320x240&roughness=0.3";
const MODEL = "mtllib paint.mtl\nusemtl <i>red</i>\no <img src=x>\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";
const PAINT = "newmtl <i>red</i>\nKd 0.8 0.1 0.1\n";

const nativeHash = (...args) => /[0-9a-f]{16,}/.exec(tessera(["render", ...args, "--hash"], { cwd: folder }))[0];
const TORUS_HASH = nativeHash("builtin:torus", "--size=320x240", "--roughness=0.3");

const shownHash = (page) => page.locator("#hash:not(:empty)").textContent();
const untilHash = (page, hash) => page.locator("#hash", { hasText: hash }).waitFor();
const untilMessage = (page, pattern) => page.locator("#message", { hasText: pattern }).waitFor();

async function drop(page, files) {
  await page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, Object.entries(files));
}

async function type(page, setting, value) {
  await page.locator("#search").fill(setting);
  const field = page.locator(`[data-setting="${setting}"] input[type="text"]`);
  await field.fill(value);
  await field.press("Enter");
}

test("a link's hash, PNG and command are the command line's", async () => {
  const page = await site.visit(`playground.html#${TORUS}`);
  assert.equal(await shownHash(page), TORUS_HASH);

  const [saved] = await Promise.all([page.waitForEvent("download"), page.locator("#save").click()]);
  await saved.saveAs(join(folder, "saved.png"));
  tessera(["render", "builtin:torus", "--size=320x240", "--roughness=0.3", "-o", "native.png"], { cwd: folder });
  // It throws unless the pixels are equal.
  tessera(["diff", "saved.png", "native.png"], { cwd: folder });

  await page.locator("#picture .screen").press("ArrowLeft");
  await page.locator("#picture .screen").press("Shift+ArrowUp");
  await page.locator("#picture .screen").press("+");
  await type(page, "base-color", "#ff8000");
  const hash = await shownHash(page);
  assert.notEqual(hash, TORUS_HASH);
  const command = await page.locator("#command").textContent();
  const words = execFileSync("sh", ["-c", `printf '%s\\n' ${command}`], { encoding: "utf8" })
    .trim()
    .split("\n");
  assert.equal(nativeHash(...words.slice(2)), hash);

  const link = page.url().slice(site.url.length);
  assert.equal(await shownHash(await site.visit(link)), hash);
});

test("it has every setting, and its light starts where the default rig has it", async () => {
  const page = await site.visit(`playground.html#${TORUS}`);
  await untilHash(page, TORUS_HASH);
  const documented = [...readFileSync(join(ROOT, "docs/settings.md"), "utf8").matchAll(/^\| `([a-z0-9-]+)`/gm)];
  const shown = await page.locator("[data-setting]").evaluateAll((knobs) => knobs.map((knob) => knob.dataset.setting));
  assert.deepEqual(shown.sort(), documented.map(([, name]) => name).sort());

  await page.locator(".ball").hover();
  const { x, y, width, height } = await page.locator(".ball").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 20, y + height / 2);
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.up();
  assert.equal(await shownHash(page), TORUS_HASH);
  assert.match(page.url(), /&sun=/);
});

test("a dropped model is drawn and sent nowhere, and its names stay text", async () => {
  const name = "<b>my & model.obj";
  writeFileSync(join(folder, name), MODEL);
  writeFileSync(join(folder, "paint.mtl"), PAINT);
  const hash = nativeHash(name, "--size=320x240", "--roughness=0.3");
  let page = await site.visit(`playground.html#${TORUS}`);
  await untilHash(page, TORUS_HASH);
  const asked = site.requests.length;
  await drop(page, { [name]: MODEL, "paint.mtl": PAINT });
  await untilHash(page, hash);
  assert.equal(await page.locator("#scene").inputValue(), name);

  await page.locator("#picture .screen").press("Enter");
  await page.getByText(", <img src=x>").click();
  await page.getByText("Its material is <i>red</i>.").waitFor();
  assert.equal(await page.locator("main :is(img, i)").count(), 0);
  // The browser asks for the icon again whenever the address changes.
  const later = site.requests.slice(asked).filter((request) => !/^GET .*\/icon\.svg$/.test(request));
  assert.deepEqual(later, []);

  // Its link waits for the file, which may also be chosen from a dialog.
  page = await site.visit(page.url().slice(site.url.length));
  await untilMessage(page, /<b>my & model\.obj.*A link holds no files/);
  await page.locator("#files").setInputFiles([join(folder, name), join(folder, "paint.mtl")]);
  await untilHash(page, hash);
});

test("a bad file, value or link gives a message, and the page goes on working", async () => {
  const page = await site.visit(`playground.html#${TORUS}&<u>x</u>=1&metallic=%E0%A4%A`);
  await untilMessage(page, /left out.*<u>x<\/u>.*metallic/);
  await untilHash(page, TORUS_HASH);

  const mishaps = [
    [() => drop(page, { "broken.glb": "glTF, but no more" }), /broken\.glb/],
    [() => drop(page, { "letter.docx": "Dear reader" }), /letter\.docx/],
    [() => type(page, "roughness", "7"), /roughness.*from 0 to 1/],
    [() => page.goto(`${site.url}playground.html#scene=builtin:teapot`), /teapot/],
    [() => page.goto(`${site.url}playground.html#scene=builtin:cube&size=16384x16384&view=depth`), /too little memory/],
  ];
  for (const [mishap, message] of mishaps) {
    await mishap();
    await untilMessage(page, message);
    await untilHash(page, TORUS_HASH);
  }
  await type(page, "roughness", "0.6");
  await untilHash(page, nativeHash("builtin:torus", "--size=320x240", "--roughness=0.6"));
  assert.equal(await page.locator("#message").textContent(), "");
});

test("a picture that would take minutes can be stopped", async () => {
  const page = await site.visit(`playground.html#${TORUS}`);
  await untilHash(page, TORUS_HASH);
  await page.goto(`${site.url}playground.html#scene=builtin:showcase&size=1920x1080&supersample=1024`);
  await page.getByRole("button", { name: "Stop" }).click();
  await untilHash(page, TORUS_HASH);
});
