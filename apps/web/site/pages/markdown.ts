// Markdown to HTML. docs/web.md has the conventions by which figures and exercises are found.
import katexPlugin from "@vscode/markdown-it-katex";
import MarkdownIt, { type Token } from "markdown-it";
import { writeAddress } from "../playground/address.ts";
import { escape } from "./layout.ts";
import { highlight } from "./source.ts";

/** Gives a link's address in the site, or null if it has none. `name` is a function to find in the file. */
export type Linker = (href: string, name?: string) => string | null;

// The plugin is CommonJS with a default export, which Node hands over inside another.
const maths = (katexPlugin as unknown as { default: typeof katexPlugin }).default;

function makeParser(): InstanceType<typeof MarkdownIt> {
  const parser = new MarkdownIt({ html: true, typographer: true, highlight }).disable("replacements");
  parser.renderer.rules["table_open"] = () => '<div class="table"><table>';
  parser.renderer.rules["table_close"] = () => "</table></div>";
  return parser;
}

const manualParser = makeParser();
const courseParser = makeParser().use(maths as never, { throwOnError: true });

const attribute = (token: Token, name: string): string => String(token.attrGet(name) ?? "");
const plainText = (inline: Token): string => (inline.children ?? []).map((child) => child.content).join("");

function becomeHtml(token: Token, html: string): void {
  Object.assign(token, { type: "html_inline", content: html, children: null });
}

/** As GitHub names a heading, so that one link works in both places. */
function slug(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

/** The HTML for a paragraph that holds only a diagram, or only a still that is linked to its lesson. */
function figureOf(parts: Token[], link: Linker): string | null {
  const image = parts.find((part) => part.type === "image");
  const lesson = parts.length === 3 ? /^lessons\/\d+-(.+)\.toml$/.exec(attribute(parts[0], "href")) : null;
  if (!image || (parts.length > 1 && !lesson)) return null;
  const source = escape(link(attribute(image, "src")) ?? "");
  const caption = escape(image.content);
  if (!lesson) {
    return `<figure class="diagram"><img src="${source}" alt="${caption}"><figcaption aria-hidden="true">${caption}.</figcaption></figure>`;
  }
  const hint = escape(attribute(parts[0], "title"));
  return `<figure class="lesson" data-lesson="${escape(lesson[1])}" data-still="${source}" data-hint="${hint}" aria-label="${caption}">
<noscript><img src="${source}" alt="${caption}"></noscript></figure>`;
}

function rewriteLinks(parts: Token[], link: Linker): void {
  parts.forEach((part, i) => {
    if (part.type === "image") part.attrSet("src", link(attribute(part, "src")) ?? "");
    if (part.type !== "link_open") return;
    const address = link(attribute(part, "href"), parts[i + 1].type === "code_inline" ? parts[i + 1].content : "");
    part.attrs = address === null ? [] : [["href", address]];
  });
}

/** Takes a mark that follows a formula into it, or else a line could start with the mark. */
function keepMarksWithMaths(parts: Token[]): void {
  parts.forEach((part, i) => {
    const mark = parts[i - 1]?.type === "math_inline" && part.type === "text" ? /^[,.:;?]/.exec(part.content) : null;
    if (!mark) return;
    parts[i - 1].content += `\\text{${mark[0]}}`;
    part.content = part.content.slice(1);
  });
}

/** Links to the playground for the commands that render a built-in scene, since a reader may have no command line. */
function playgroundLinks(script: string): string {
  const commands = [...script.replaceAll("\\\n", " ").matchAll(/^tessera render (builtin:\S+)(.*)/gm)];
  const links = commands.map(([, scene, rest], i) => {
    const flags = [...rest.matchAll(/--([\w-]+) (?!--)(\S+)/g)].map(([, name, value]) => [name, value] as const);
    const words = commands.length === 1 ? "Draw this in the playground" : `Draw line ${i + 1} in the playground`;
    return `<a href="playground.html${escape(writeAddress({ scene, flags }))}">${words}</a>`;
  });
  return links.length > 0 ? `<p class="command-links">${links.join(" ")}</p>` : "";
}

/** Turns the course's figures and exercises into places for the page's script to fill. */
function markCourseParagraph(open: Token, inline: Token, close: Token, link: Linker): void {
  const parts = inline.children ?? [];
  keepMarksWithMaths(parts);
  const figure = figureOf(parts, link);
  const exercise = /^exercises\/\d+-(.+)\.toml$/.exec(attribute(parts[0], "href"));
  // The page's own footer leads on.
  const isFooter = /^(Next: |Back to )\[/.test(inline.content);
  if (figure !== null || isFooter) {
    open.hidden = close.hidden = true;
    becomeHtml(inline, figure ?? "");
  } else if (exercise) {
    becomeHtml(parts[0], '<strong class="exercise-name">');
    becomeHtml(parts[2], "</strong>");
    becomeHtml(close, `${close.hidden ? "" : "</p>"}<div data-exercise="${escape(exercise[1])}"></div>`);
  }
}

export function renderMarkdown(text: string, link: Linker, isCourse: boolean): { title: string; body: string } {
  const parser = isCourse ? courseParser : manualParser;
  const tokens = parser.parse(text, {});
  let title = "";
  tokens.forEach((token, i) => {
    if (isCourse && token.type === "fence" && token.info === "sh") {
      becomeHtml(token, parser.renderer.render([token], parser.options, {}) + playgroundLinks(token.content));
    }
    if (token.type !== "inline") return;
    const open = tokens[i - 1];
    if (isCourse && open.type === "paragraph_open") markCourseParagraph(open, token, tokens[i + 1], link);
    rewriteLinks(token.children ?? [], link);
    if (open.type !== "heading_open") return;
    open.attrSet("id", slug(plainText(token)));
    title ||= plainText(token);
    const chapter = isCourse && open.tag === "h1" ? /^(\d+)\. (.*)/.exec(title) : null;
    if (chapter) becomeHtml(token, `<small>Chapter ${chapter[1]}</small> ${escape(chapter[2])}`);
  });
  return { title, body: parser.renderer.render(tokens, parser.options, {}) };
}
