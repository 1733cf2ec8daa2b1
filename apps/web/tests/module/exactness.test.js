// The frozen hashes of tests/exactness, on WebAssembly.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { filesIn, ROOT, tessera } from "./support.js";

const engine = await tessera.loadEngine();
const files = filesIn(join(ROOT, "tests"));

/** The lists name their files from their own folder, and the module names them from the one above. */
function fromTests(path) {
  return join("exactness", path) in files ? join("exactness", path) : path;
}

function readList(name) {
  const lines = readFileSync(join(ROOT, "tests/exactness", name), "utf8").split("\n");
  const [revision, ...goldens] = lines.filter((line) => line && !line.startsWith("#")).map((line) => line.split(" "));
  assert.equal(Number(revision[1]), engine.pixelRevision);
  assert.ok(goldens.length > 0);
  return goldens.map(([hash, scene, ...flags]) => ({
    hash,
    scene,
    settings: flags.map((flag) => flag.match(/^--(.+?)=(.*)$/)).map(([, name, value]) => [name, fromTests(value)]),
  }));
}

for (const [list, isa] of [
  ["goldens.txt", "wasm"],
  ["slow_goldens.txt", "wasm"],
  ["quick_goldens.txt", "wasm"],
  ["quick_goldens.txt", "scalar"],
]) {
  test(`${list} on ${isa}`, () => {
    const scenes = new Map();
    const moved = readList(list).filter(({ hash, scene, settings }) => {
      if (!scenes.has(scene)) scenes.set(scene, engine.open({ files, name: fromTests(scene) }));
      return engine.hash(scenes.get(scene).render([...settings, ["isa", isa]])) !== hash;
    });
    for (const scene of scenes.values()) scene.close();
    assert.deepEqual(moved, []);
  });
}
