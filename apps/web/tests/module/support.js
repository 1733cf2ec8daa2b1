import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../../", import.meta.url));

/** The module as it is shipped. */
export const tessera = await import(new URL("../../../../build/web/module/index.js", import.meta.url));

/** Every file in a folder and below it, as `open` takes them. */
export function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
}

export function bytesOf(text) {
  return new TextEncoder().encode(text);
}

/** Runs a line of the shell, in which `tessera` is the native command line. */
export function shell(line, cwd = ROOT) {
  const env = { ...process.env, PATH: `${join(ROOT, "build/release")}:${process.env.PATH}` };
  return execFileSync("sh", ["-c", line], { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
}

/** For `assert.throws`. */
export function refusal(kind, message = /./) {
  return { name: "TesseraError", kind, message };
}
