import { extname } from "node:path";
import highlighter from "highlight.js/lib/common";
import { escape } from "./layout.ts";

/** As HTML. A language that is not known gives plain text. */
export function highlight(code: string, language: string): string {
  return highlighter.getLanguage(language) ? highlighter.highlight(code, { language }).value : escape(code);
}

/** The line, counted from 1, on which C++ defines a function: the first where a type comes before its name. */
export function lineOfDefinition(source: string, name: string): number | null {
  if (!/^\w+$/.test(name)) return null;
  const definition = new RegExp(`^ *(?!return|else)(?=[\\w[])[^=(/]*[\\w>&*] (\\w+::)?${name}\\(`);
  return source.split("\n").findIndex((line) => definition.test(line)) + 1 || null;
}

/** A file with numbered lines, each of which a link can name as #L12. */
export function renderSource(path: string, source: string): string {
  const code = source.trimEnd();
  const numbers = code.split("\n").map((_, i) => `<a id="L${i + 1}" href="#L${i + 1}" tabindex="-1">${i + 1}</a>`);
  return `<h1>${escape(path)}</h1>
<div class="listing" tabindex="0"><pre aria-hidden="true">${numbers.join("")}</pre>
<pre><code>${highlight(code, extname(path).slice(1))}</code></pre></div>`;
}
