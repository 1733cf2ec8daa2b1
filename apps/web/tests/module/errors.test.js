import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bytesOf, filesIn, refusal, ROOT, tessera } from "./support.js";

const engine = await tessera.loadEngine();
const TINY = { size: [16, 16], sun: [1, 1, 1], shadows: false };

function open(name, text) {
  return engine.open({ files: { [name]: bytesOf(text) } });
}

test("each error has its kind, and names its cause", () => {
  const scene = engine.open("builtin:cube");
  assert.throws(() => scene.render({ rougness: 1 }), refusal("setting", /nearest is 'roughness'/));
  assert.throws(() => scene.render({ roughness: "\ud800" }), refusal("setting", /from 0 to 1/));
  assert.throws(() => scene.render(TINY, { region: [8, 8, 9, 1] }), refusal("setting", /outside/));
  assert.throws(() => scene.explain(TINY, 16, 1e20), refusal("setting"));
  assert.throws(() => scene.render({ ...TINY, env: "missing.hdr" }), refusal("file", /missing\.hdr/));
  assert.throws(() => engine.hash({ ...scene.render(TINY), width: 17 }), refusal("usage", /17x16/));
  assert.throws(() => open("a.glb", ""), refusal("data", /a\.glb/));
  assert.throws(() => open("a.txt", ""), refusal("file", /none of the files is a scene/));
  assert.throws(() => open("../a.obj", ""), refusal("file"));
  const empty = new Uint8Array();
  assert.throws(() => engine.open({ files: { "a.obj": empty, "b.stl": empty } }), refusal("file", /a\.obj, b\.stl/));
  assert.throws(() => engine.open({ files: { a: empty, "a/b.obj": empty } }), refusal("file", /a\/b\.obj/));
  assert.throws(() => engine.lesson("nothing-like-it"), refusal("usage", /unknown lesson/));
  assert.throws(() => engine.measure("edges", 99), refusal("usage", /panels/));
  assert.equal(scene.render({ ...TINY, threads: 4 }).rgba.length, 4 * 16 * 16);
  scene.close();
  assert.throws(() => scene.render(TINY), refusal("usage", /closed/));
});

test("the deepest nesting that is allowed fits the stack", () => {
  const nested = (depth) => `{"asset": {"version": "2.0"}, "extras": ${"[".repeat(depth)}${"]".repeat(depth)}}`;
  const nodes = Array.from({ length: 1000 }, (_, i) => (i < 999 ? { children: [i + 1] } : {}));
  const chain = JSON.stringify({ asset: { version: "2.0" }, scenes: [{ nodes: [0] }], nodes });
  for (const text of [nested(1000), chain]) assert.equal(open("a.gltf", text).render(TINY).width, 16);
  assert.throws(() => open("a.gltf", nested(100000)), refusal("limit"));
  assert.throws(() => open("a.toml", `${"a.".repeat(1000)}a = 1`), refusal("limit"));
  assert.throws(() => open("a.toml", `a = ${"[".repeat(100000)}`), { name: "TesseraError", kind: /data|limit/ });
});

test("sizes and offsets past 32 bits do not wrap around", () => {
  const sound = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, byteOffset: 0, componentType: 5126, type: "VEC3", count: 3 }],
    bufferViews: [{ buffer: 0, byteOffset: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${"A".repeat(48)}` }],
  };
  open("a.gltf", JSON.stringify(sound)).close();
  for (const [list, key, more] of [
    ["accessors", "count", 2 ** 30],
    ["accessors", "count", 2 ** 32],
    ["accessors", "byteOffset", 2 ** 32],
    ["bufferViews", "byteOffset", 2 ** 32],
    ["bufferViews", "byteLength", 2 ** 32],
  ]) {
    const model = structuredClone(sound);
    model[list][0][key] += more;
    assert.throws(() => open("a.gltf", JSON.stringify(model)), { kind: /data|limit/ }, `${list}.${key}`);
  }
  const scene = engine.open("builtin:cube");
  assert.throws(() => scene.render({ ...TINY, size: [16384, 16384] }), refusal("memory"));
  assert.equal(scene.render(TINY).width, 16);
});

test("a damaged file is refused or drawn, and never stops the engine", () => {
  let refused = 0;
  for (const [name, sound] of Object.entries(filesIn(join(ROOT, "tests/fuzz/seeds")))) {
    if (!/\.(glb|gltf|ply|stl)$/.test(name)) continue;
    for (let eighth = 1; eighth < 8; eighth++) {
      const at = Math.floor((sound.length * eighth) / 8);
      for (const bytes of [sound.subarray(0, at), Uint8Array.from(sound).fill(255, at, at + 4)]) {
        try {
          const scene = engine.open({ files: { [name]: bytes } });
          scene.render(TINY);
          scene.close();
        } catch (error) {
          assert.match(error.kind, /^(data|limit|file|memory)$/, `${name}: ${error.message}`);
          refused++;
        }
      }
    }
  }
  assert.ok(refused > 100);
});

test("after running out of memory, the engine draws the same pixels as before", async () => {
  const small = await tessera.loadEngine({ memoryLimit: 48 });
  const scene = small.open("builtin:torus");
  const before = small.hash(scene.render(TINY));
  assert.throws(() => scene.render({ ...TINY, size: [4000, 4000] }), refusal("memory"));
  assert.throws(() => scene.render({ ...TINY, shadows: true, "shadow-size": 8192 }), refusal("memory"));
  assert.throws(() => small.open("builtin:sphere:segments=2000:rings=1000"), refusal("memory"));
  assert.throws(() => small.open({ files: { "a.stl": new Uint8Array(64 << 20) } }), refusal("memory"));
  assert.equal(small.hash(scene.render(TINY)), before);
});

test("closing a scene gives its memory back", async () => {
  const small = await tessera.loadEngine({ memoryLimit: 48 });
  const files = { "a.glb": readFileSync(join(ROOT, "tests/fuzz/seeds/gltf/draco.glb")) };
  for (let i = 0; i < 20; i++) {
    const scene = small.open({ files });
    assert.equal(scene.render({ ...TINY, shadows: true, "shadow-size": 1024 }).width, 16);
    scene.close();
  }
});

test("a file that is not the engine gives an error", async () => {
  const compiled = await WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
  await assert.rejects(tessera.loadEngine({ compiled }), refusal("engine"));
});
