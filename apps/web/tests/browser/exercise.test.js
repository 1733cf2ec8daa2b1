import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openSite } from "./site.js";

const site = await openSite();
after(() => site.close());

async function openExercise(page) {
  const exercise = page.locator('[data-exercise="lambert"]');
  await exercise.scrollIntoViewIfNeeded();
  await exercise.getByRole("textbox").waitFor();
  return exercise;
}

/** Writes the function's body, checks it, and waits for these words. */
async function attempt(exercise, body, words) {
  await exercise.getByRole("textbox").press("ControlOrMeta+a");
  await exercise.page().keyboard.insertText(`function lambert(N, L) {\n  ${body}\n}`);
  await exercise.getByRole("button", { name: "Check" }).click();
  await exercise.getByRole("status").filter({ hasText: words }).waitFor();
}

const picturesOf = (exercise) => exercise.locator("canvas").evaluateAll((all) => all.map((one) => one.toDataURL()));

test("an exercise goes from wrong to right, past an endless loop and a reload", async () => {
  const page = await site.visit("09-light.html");
  const exercise = await openExercise(page);
  assert.match(await exercise.getByRole("textbox").innerText(), /function lambert\(N, L\)/);

  await attempt(exercise, "return max(dot(N, L), 0;", /cannot be read.*line 2/);
  await attempt(exercise, "throw new Error('<b>text</b>');", "in line 2: <b>text</b>");
  await attempt(exercise, "while (true) {}", "a loop that never ends");

  await attempt(exercise, "return max(dot(N, L), 0);", "A pi is lost");
  assert.match(await exercise.locator("table").innerText(), /at pixel \d+,\d+[^]*yours[^]*expected/);
  assert.notEqual(...(await picturesOf(exercise)));

  await page.reload();
  await openExercise(page);
  assert.match(await exercise.getByRole("textbox").innerText(), /return max\(dot\(N, L\), 0\);/);

  await attempt(exercise, "return max(dot(N, L), 0) / PI;", "It passes");
  assert.equal(await exercise.locator("table").count(), 0);
  await page.reload();
  await openExercise(page);
  await exercise.getByRole("status").filter({ hasText: "It passes" }).waitFor();
});
