import assert from "node:assert/strict";
import { test } from "node:test";
import { SOLUTIONS } from "./solutions.js";
import { refusal, tessera } from "./support.js";

const engine = await tessera.loadEngine();

/** Grades the starter with `body` in the place of its own. */
function grade(name, body) {
  const starter = tessera.starterCode(engine.exercise(name));
  return engine.grade(name, starter.replace(/\/\/ Your code goes here.\n.*/, body));
}

for (const exercise of engine.exercises()) {
  test(`${exercise.name} fails as it starts, and can be solved`, () => {
    assert.match(engine.grade(exercise.name, tessera.starterCode(exercise)).diagnosis, /as the starter does/);
    const { passed, diagnosis, firstDifference } = grade(exercise.name, SOLUTIONS[exercise.name]);
    assert.deepEqual({ passed, diagnosis, firstDifference }, { passed: true, diagnosis: null, firstDifference: null });
  });
}

test("a classic mistake is named, with its first call and its picture", () => {
  const { passed, diagnosis, firstDifference, yours, expected } = grade("lambert", "return max(dot(N, L), 0);");
  assert.equal(passed, false);
  assert.match(diagnosis, /^A pi is lost/);
  const [N, L] = firstDifference.inputs;
  const cosine = N[0] * L[0] + N[1] * L[1] + N[2] * L[2];
  assert.ok(Math.abs(firstDifference.yours[0] - cosine) < 1e-6);
  assert.ok(Math.abs(firstDifference.expected[0] - cosine / Math.PI) < 1e-6);
  const at = 4 * (firstDifference.pixel[1] * yours.width + firstDifference.pixel[0]);
  assert.ok(yours.rgba[at] > expected.rgba[at]);

  assert.match(grade("z-buffer", "return depth > stored;").diagnosis ?? "", /./);
  assert.match(grade("distribution", SOLUTIONS.distribution.replace("** 4", "** 2")).diagnosis, /used as alpha/);
});

test("the faults of JavaScript itself are put into words", () => {
  for (const [body, diagnosis] of [
    ["return (;", /^The code cannot be read/],
    ["\nreturn cosine;", /^It stops in line 6: cosine is not defined/],
    ["return N * L;", /line 5: .*add, sub, mul and div/],
    ["return dot(N, 2);", /line 5: dot cannot take a vec3 and a number/],
    ["dot(N, L);", /returns undefined, but must return a number. Is a return missing/],
    ["return N;", /returns a vec3, but must return a number/],
    ["return lambert(N, L);", /call stack/],
    ["throw null;", /not an Error/],
    ["return 0 / 0;", /is NaN/],
  ]) {
    assert.match(grade("lambert", body).diagnosis, diagnosis);
  }
  assert.match(engine.grade("lambert", "").diagnosis, /must define a function called lambert/);
  assert.match(grade("fresnel", "return [1, 2, f0.w];").diagnosis, /does not hold 3 numbers/);
  assert.deepEqual(grade("lambert", "return 0 / 0;").firstDifference.yours, [NaN]);
  assert.equal(grade("lambert", SOLUTIONS.lambert).passed, true);
});

test("code may reuse a helper's name, and prints in the first wrong call alone", () => {
  const code = "const PI = 3; function lambert(N, L) { console.log('z is', N.z, vec2(1)); return dot(N, L) / PI; }";
  const { printed, firstDifference } = engine.grade("lambert", code);
  assert.deepEqual(printed, [`z is ${firstDifference.inputs[0][2]} (1, 1)`]);
});

test("an unknown exercise is refused with the nearest name", () => {
  assert.throws(() => engine.grade("lambet", ""), refusal("usage", /'lambert'/));
});
