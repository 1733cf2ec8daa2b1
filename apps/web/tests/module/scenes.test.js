// Whatever the module gives must be what the native command line gives.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { bytesOf, filesIn, ROOT, shell, tessera } from "./support.js";

const engine = await tessera.loadEngine();
const SEEDS = join(ROOT, "tests/fuzz/seeds");
const SMALL = { size: [48, 32], sun: [1, 1, 1], shadows: false };

const scratch = mkdtempSync(join(tmpdir(), "tessera-"));
after(() => rmSync(scratch, { recursive: true }));

function writeScratch(name, content) {
  mkdirSync(dirname(join(scratch, name)), { recursive: true });
  writeFileSync(join(scratch, name), content);
}

function assertSameHash(scene, settings, folder) {
  const command = `${scene.command(settings)} --hash`;
  assert.equal(engine.hash(scene.render(settings)), shell(command, folder), command);
}

test("regions join into the command line's picture", () => {
  const settings = { size: [200, 90], roughness: 0.3, bloom: 0.1, "shadow-size": 128 };
  const scene = engine.open("builtin:torus");
  const regions = tessera.splitRegions(settings.size, 3);
  assert.equal(regions.length, 3);
  const parts = regions.map((region) => scene.render(settings, { region }));
  const native = shell(
    "tessera render builtin:torus --size 200x90 --roughness 0.3 --bloom 0.1 --shadow-size 128 --hash",
  );
  assert.equal(engine.hash(tessera.joinPictures(parts.reverse())), native);
  assert.deepEqual(scene.render(settings, { linear: false }).rgba, tessera.joinPictures(parts).rgba);
  assert.throws(() => tessera.joinPictures([parts[0], parts[2]]), /do not fill/);
});

test("a view has the same legend", () => {
  assertSameHash(engine.open("builtin:sphere"), { ...SMALL, size: [320, 200], view: "depth" });
});

test("every kind of model opens, Draco and meshopt among them", () => {
  for (const kind of ["gltf", "ply", "stl"]) {
    const files = filesIn(join(SEEDS, kind));
    for (const name of Object.keys(files)) {
      const scene = engine.open({ files: { [name]: files[name] } });
      assertSameHash(scene, SMALL, join(SEEDS, kind));
      scene.close();
    }
  }
});

test("every kind of image opens, WebP among them", () => {
  const files = filesIn(SEEDS);
  const scene = engine.open({ files, name: "builtin:cube" });
  for (const name of Object.keys(files).filter((name) => name.startsWith("texture/"))) {
    assertSameHash(scene, { ...SMALL, "base-color-map": name }, SEEDS);
  }
  assertSameHash(scene, { ...SMALL, env: "float_image/runs.hdr" }, SEEDS);
  assert.throws(() => scene.render({ ...SMALL, env: "float_image/ball.exr" }), /EXR/);
});

test("a dropped folder opens by its only scene, whatever its names", () => {
  const tent = filesIn(join(ROOT, "tests/exactness"));
  const files = {
    "-é it's/$tent.OBJ": tent["tent.obj"],
    "-é it's/._$tent.OBJ": bytesOf("attributes"),
    "-é it's/tent.mtl": tent["tent.mtl"],
    "-é it's/pattern.png": tent["pattern.png"],
  };
  for (const [name, bytes] of Object.entries(files)) writeScratch(name, bytes);
  const scene = engine.open({ files });
  assert.deepEqual(scene.warnings, []);
  assertSameHash(scene, SMALL, scratch);

  delete files["-é it's/tent.mtl"];
  assert.match(engine.open({ files }).warnings.join(), /tent\.mtl/);
});

test("the PNG is the command line's file", () => {
  const scene = engine.open("builtin:torus");
  shell(`${scene.command(SMALL)} -o torus.png`, scratch);
  assert.deepEqual(Buffer.from(scene.png(scene.render(SMALL), SMALL)), readFileSync(join(scratch, "torus.png")));
});

test("a pixel has the command line's story, which ends in its bytes", () => {
  const scene = engine.open("builtin:sphere");
  const { samples, text, ...story } = scene.explain(SMALL, 24, 16);
  const command = `${scene.command(SMALL).replace("render", "explain")} --pixel 24,16`;
  assert.deepEqual(story, JSON.parse(shell(`${command} --json`)));
  assert.equal(text.trim(), shell(command));
  assert.equal(samples.length, 4);
  assert.deepEqual(story.rgba, [...scene.render(SMALL, { region: [24, 16, 1, 1] }).rgba]);
});

test("the resolved camera draws the same view", () => {
  const scene = engine.open("builtin:torus");
  const turned = { ...SMALL, orbit: [30, 20] };
  assert.deepEqual(scene.render({ ...SMALL, ...scene.camera(turned) }).rgba, scene.render(turned).rgba);
});

test("the table of settings holds each one's default", () => {
  const defaults = Object.fromEntries(engine.settings.map((setting) => [setting.name, setting.default]));
  assert.deepEqual(
    engine.open({ files: { "a.obj": bytesOf("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3") } }).resolveSettings(),
    defaults,
  );
  const { kind, min, max, optional } = engine.settings.find((setting) => setting.name === "roughness");
  assert.deepEqual({ kind, min, max, optional }, { kind: "number", min: 0, max: 1, optional: true });
  assert.ok(engine.views.some((view) => view.name === "depth"));
  assert.ok(engine.builtinScenes.includes("builtin:torus"));
});

test("a later layer of settings replaces all of a name's entries", () => {
  const suns = [
    ["sun", "1,0,0"],
    ["sun", "0,1,0"],
    ["samples", "1"],
  ];
  assert.deepEqual(tessera.mergeSettings(suns), suns);
  assert.deepEqual(tessera.mergeSettings(suns, { sun: [0, 0, 1] }), [
    ["samples", "1"],
    ["sun", "0,0,1"],
  ]);
});

test("the lessons are the command line's, with its pictures and numbers", () => {
  assert.equal(engine.lessons().length, shell("tessera lesson").split("\n").length);
  const lesson = engine.lesson("phong-blinn");
  assert.deepEqual(engine.lesson(String(lesson.number)), lesson);
  const printed = shell("tessera lesson phong-blinn", scratch);
  lesson.panels.forEach((panel, index) => {
    if (panel.plot) return assert.equal(engine.plot(lesson.name, index).curves.length, panel.curves.length);
    const scene = engine.open(panel.scene);
    const numbers = engine.measure(lesson.name, index).map(({ label, value }) => `${label}: ${value}`);
    assert.ok(printed.includes([panel.label, ...numbers, scene.command(panel.settings)].join("\n    ")));
    assertSameHash(scene, panel.settings, scratch);
  });
});

test("a knob changes a lesson's numbers and curves", () => {
  const filled = (changes) => Number(engine.measure("edges", 1, changes)[0].value);
  // The triangle's area is 98 pixels at a size of 17, and so 100 times that at 170.
  assert.ok(Math.abs(filled({ size: [170, 170], samples: 8 }) - 9800) < 20);
  assert.ok(Math.abs(filled({}) - 98) < 10);
  const [phong, blinn] = engine.plot("phong-blinn", 2, { brdf: "phong" }).curves;
  assert.deepEqual(phong.points, blinn.points);
});
