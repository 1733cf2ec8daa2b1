// Serves build/web as a plain host would, from a sub-folder and with no special headers, and opens it in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../../../", import.meta.url));
export const SITE = join(ROOT, "build/web");
const FOLDER = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** Only a failure waits this long. */
const PATIENCE_MS = 180_000;

/** Runs the native program, and gives what it printed. */
export function tessera(args, options = {}) {
  const program = process.env.TESSERA ?? join(ROOT, "build/release/tessera");
  return execFileSync(program, args, { encoding: "utf8", ...options }).trim();
}

export async function openSite() {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(`${request.method} ${request.url}`);
    const path = new URL(request.url, "http://localhost").pathname;
    const content =
      path.startsWith(FOLDER) && (await readFile(join(SITE, path.slice(FOLDER.length))).catch(() => null));
    response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(content || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const faults = [];

  return {
    url,
    /** All that the server was asked. */
    requests,
    /** Opens a page for a new reader, in place of the last one. `prepare` sees the page before it loads. */
    async visit(path, { prepare, ...options } = {}) {
      await Promise.all(browser.contexts().map((context) => context.close()));
      const context = await browser.newContext({ viewport: { width: 1280, height: 1000 }, ...options });
      context.setDefaultTimeout(PATIENCE_MS);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("request", (request) => {
        if (/^(http|ws)/.test(request.url()) && !request.url().startsWith(url))
          faults.push(`asked for ${request.url()}`);
      });
      const page = await context.newPage();
      await prepare?.(page);
      await page.goto(url + path);
      return page;
    },
    /** Fails if any page threw, or loaded anything from outside the site's folder. */
    async close() {
      await browser.close();
      server.close();
      assert.deepEqual(faults, []);
    },
  };
}
