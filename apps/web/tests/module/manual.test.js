import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, shell } from "./support.js";

test("the manual's sample prints a hash, and a command that gives the same", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "tessera-manual-"));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const name of ["build", "tests"]) symlinkSync(join(ROOT, name), join(folder, name));
  const [, sample] = readFileSync(join(ROOT, "docs/javascript.md"), "utf8").match(/```js\n(.*?)```/s);
  writeFileSync(join(folder, "sample.mjs"), sample);

  const [, hash, command] = shell(`"${process.execPath}" sample.mjs`, folder).match(/^(\w+) (.*)/);
  assert.equal(shell(`${command} --hash`, folder), hash);
});
