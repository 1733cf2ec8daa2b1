import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { ROOT, SITE } from "./site.js";

const read = (path) => readFileSync(path, "utf8");
const chapters = readdirSync(join(ROOT, "course")).filter((name) => /^\d\d-.*\.md$/.test(name));
const pageOf = (chapter) => read(join(SITE, chapter.replace(/md$/, "html")));
const count = (text, pattern) => text.match(pattern)?.length ?? 0;

test("every link and image leads to a file of the site", () => {
  const pages = readdirSync(SITE, { recursive: true }).filter((name) => name.endsWith(".html"));
  assert.ok(pages.length > chapters.length);
  for (const page of pages) {
    for (const [, tag, address] of read(join(SITE, page)).matchAll(
      /<(a|img|link|script) [^>]*?(?:href|src)="([^"#]+)/g,
    )) {
      if (tag === "a" && address.startsWith("https://")) continue;
      assert.ok(existsSync(join(SITE, dirname(page), decodeURIComponent(address))), `${page} names ${address}`);
    }
  }
});

test("each chapter has all its figures and exercises, and no raw maths", () => {
  assert.ok(chapters.length > 0);
  for (const chapter of chapters) {
    const [source, page] = [read(join(ROOT, "course", chapter)), pageOf(chapter)];
    assert.equal(count(page, /data-lesson=/g), count(source, /\]\(lessons\/\d/g), chapter);
    assert.equal(count(page, /data-exercise=/g), count(source, /\]\(exercises\/\d/g), chapter);
    assert.doesNotMatch(page, /\$|katex-error/, chapter);
  }
});

test("a link to a function leads to the line that defines it", () => {
  const links = chapters.flatMap((chapter) => [
    ...pageOf(chapter).matchAll(/href="source\/([^"]+pp)\.html(?:#L(\d+))?"><code>(\w+)</g),
  ]);
  assert.ok(links.length > chapters.length);
  for (const [, file, line, name] of links) {
    assert.match(
      read(join(ROOT, file)).split("\n")[line - 1] ?? "",
      new RegExp(`[ :]${name}\\(`),
      `${name} in ${file}`,
    );
  }
});
