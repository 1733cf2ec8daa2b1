import MarkdownIt from "markdown-it";

export interface Page {
  /** From the site's root. */
  address: string;
  kind: "contents" | "chapter" | "manual" | "source" | "playground";
  /** The entry of vite.config.ts that brings it to life. */
  script?: string;
  title: string;
  /** As HTML. */
  body: string;
}

export interface Assets {
  /** The first imports the others. */
  scripts: string[];
  styles: string[];
}

export const escape: (text: string) => string = new MarkdownIt().utils.escapeHtml;

function header(page: Page, chapters: Page[], root: string): string {
  const link = (address: string, text: string): string =>
    `<a href="${root}${address}"${address === page.address ? ' aria-current="page"' : ""}>${escape(text)}</a>`;
  return `<header>
<a class="home" href="${root}index.html"><img src="${root}icon.svg" alt="" width="20" height="20">Tessera</a>
<nav aria-label="Site">
<button popovertarget="chapters">Chapters</button>
<div id="chapters" popover>${chapters.map(({ address, title }) => link(address, title)).join("")}</div>
${link("playground.html", "Playground")}
${link("README.html", "Manual")}
</nav>
</header>`;
}

function footer(page: Page, chapters: Page[]): string {
  if (page.kind !== "chapter" && page.kind !== "contents") return "";
  const link = (rel: string, note: string, { address, title }: Pick<Page, "address" | "title">): string =>
    `<a rel="${rel}" href="${address}"><small>${note}</small> ${escape(title)}</a>`;
  const place = chapters.indexOf(page);
  const before = chapters[place - 1] ?? { address: "index.html", title: "The contents" };
  const after = chapters[place + 1] ?? { address: "playground.html", title: "The playground" };
  const links = place < 0 ? link("next", "Begin", after) : link("prev", "Before", before) + link("next", "Next", after);
  return `<nav class="onward" aria-label="Onward">${links}</nav>`;
}

export function wrapPage(page: Page, chapters: Page[], { scripts, styles }: Assets): string {
  const root = "../".repeat(page.address.split("/").length - 1);
  const tags = [
    ...styles.map((file) => `<link rel="stylesheet" href="${root}${file}">`),
    ...scripts.slice(0, 1).map((file) => `<script type="module" src="${root}${file}"></script>`),
    ...scripts.slice(1).map((file) => `<link rel="modulepreload" href="${root}${file}">`),
  ];
  return `<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escape(page.title)} · Tessera</title>
<link rel="icon" href="${root}icon.svg">
${tags.join("\n")}
</head>
<body>
${header(page, chapters, root)}
<main class="${page.kind}">
${page.body}
${footer(page, chapters)}
</main>
</body>
</html>
`;
}
