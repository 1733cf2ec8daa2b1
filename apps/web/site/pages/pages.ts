// The site is the course, and every file of the repository that its links lead to.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { escape, type Page } from "./layout.ts";
import { type Linker, renderMarkdown } from "./markdown.ts";
import { lineOfDefinition, renderSource } from "./source.ts";

const ROOT = fileURLToPath(new URL("../../../../", import.meta.url));
const CONTENTS = "course/README.md";
const CHAPTER = /^course\/\d\d-[^/]*\.md$/;
const IMAGE = /\.(png|jpg|svg|gif|webp)$/;

export interface Site {
  pages: Page[];
  chapters: Page[];
  /** By their addresses. */
  images: Map<string, Uint8Array>;
}

const read = (path: string): string => readFileSync(ROOT + path, "utf8");
const isFolder = (path: string): boolean => statSync(ROOT + path).isDirectory();

/** Where a file of the repository is in the site. */
function addressOf(path: string): string {
  if (path === CONTENTS) return "index.html";
  // Some hosts hide the names that start with a dot.
  const shown = path.replace(/^course\//, "").replace(/(^|\/)\./g, "$1dot-");
  if (IMAGE.test(path)) return shown;
  return path.endsWith(".md") ? shown.replace(/md$/, "html") : `source/${shown}.html`;
}

function linkerFor(from: string, reached: Set<string>): Linker {
  return (href, name) => {
    if (/^([a-z]+:|#)/.test(href)) return href;
    const [target, fragment] = href.split("#");
    const path = posix.join(posix.dirname(from), decodeURIComponent(target)).replace(/\/$/, "");
    if (path.startsWith("..") || !existsSync(ROOT + path)) return null;
    reached.add(path);
    const line = name && /\.[ch]pp$/.test(path) ? lineOfDefinition(read(path), name) : null;
    const anchor = fragment ? `#${fragment}` : line ? `#L${line}` : "";
    return posix.relative(posix.dirname(addressOf(from)), addressOf(path)) + anchor;
  };
}

function folderListing(path: string, link: Linker): string {
  const items = readdirSync(ROOT + path, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.([ch]pp|md|py|toml|ts|txt|sh)$/.test(entry.name))
    .map(({ name }) => `<li><a href="${escape(link(`${posix.basename(path)}/${name}`) ?? "")}">${escape(name)}</a>`);
  return `<h1>${escape(path)}/</h1><ul>${items.join("")}</ul>`;
}

function makePage(path: string, link: Linker): Page {
  const address = addressOf(path);
  if (isFolder(path)) return { address, kind: "manual", title: path, body: folderListing(path, link) };
  if (!path.endsWith(".md")) return { address, kind: "source", title: path, body: renderSource(path, read(path)) };
  const kind = path === CONTENTS ? "contents" : CHAPTER.test(path) ? "chapter" : "manual";
  const isCourse = kind !== "manual";
  return { address, kind, script: isCourse ? "course" : undefined, ...renderMarkdown(read(path), link, isCourse) };
}

export function collectPages(): Site {
  const body = read("apps/web/site/playground/playground.html");
  const pages: Page[] = [
    { address: "playground.html", kind: "playground", script: "playground", title: "Playground", body },
  ];
  const images = new Map([["icon.svg", readFileSync(`${ROOT}apps/web/site/icon.svg`)]]);
  // A set's loop also visits what is added during it.
  const reached = new Set([CONTENTS, "README.md"]);
  for (const path of reached) {
    if (IMAGE.test(path)) images.set(addressOf(path), readFileSync(ROOT + path));
    else pages.push(makePage(path, linkerFor(path, reached)));
  }
  const chapters = pages.filter((page) => page.kind === "chapter").sort((a, b) => a.address.localeCompare(b.address));
  return { pages, chapters, images };
}
