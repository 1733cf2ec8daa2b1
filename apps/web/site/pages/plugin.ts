import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { type Plugin, type Rolldown, runnerImport } from "vite";
import type * as Tessera from "../../module/index.js";
import { type Assets, wrapPage } from "./layout.ts";
import { collectPages } from "./pages.ts";

const CATALOGUE = "virtual:catalogue";

async function catalogueSource(): Promise<string> {
  const path = fileURLToPath(new URL("../../module/index.ts", import.meta.url));
  // A module that Vite's runner has imported can import nothing later, so it cannot read its own file.
  const compiled = await WebAssembly.compile(
    await readFile(new URL("../../module/compiled/tessera.wasm", import.meta.url)),
  );
  const engine = await (await runnerImport<typeof Tessera>(path)).module.loadEngine({ compiled });
  const { settings, views, builtinScenes } = engine;
  return Object.entries({ lessons: engine.lessons(), settings, views, builtinScenes })
    .map(([name, table]) => `export const ${name} = ${JSON.stringify(table)};`)
    .join("\n");
}

/** The files of an entry: its script, those that it imports, and their style sheets. */
function assetsOf(bundle: Rolldown.OutputBundle, entry: string): Assets {
  const files = Object.values(bundle);
  const chunks = new Set(files.filter((file) => file.type === "chunk" && file.isEntry && file.name === entry));
  const styles = files.filter((file) => file.type === "asset" && file.names.includes(`${entry}.css`));
  const assets: Assets = { scripts: [], styles: [] };
  for (const chunk of chunks) {
    if (chunk.type !== "chunk") continue;
    assets.scripts.push(chunk.fileName);
    assets.styles.unshift(...(chunk.viteMetadata?.importedCss ?? []));
    for (const name of chunk.imports) chunks.add(bundle[name]);
  }
  return chunks.size > 0 ? assets : { scripts: [], styles: styles.map((file) => file.fileName) };
}

/** Writes the site's HTML beside the bundled scripts. */
export function sitePages(): Plugin {
  return {
    name: "tessera-pages",
    enforce: "post",
    resolveId: (id) => (id === CATALOGUE ? `\0${id}` : null),
    load: (id) => (id === `\0${CATALOGUE}` ? catalogueSource() : null),
    generateBundle(_, bundle) {
      const { pages, images, chapters } = collectPages();
      const common = assetsOf(bundle, "plain");
      for (const page of pages) {
        const own = page.script ? assetsOf(bundle, page.script) : { scripts: [], styles: [] };
        const assets = { scripts: own.scripts, styles: [...common.styles, ...own.styles] };
        this.emitFile({ type: "asset", fileName: page.address, source: wrapPage(page, chapters, assets) });
      }
      for (const [fileName, source] of images) this.emitFile({ type: "asset", fileName, source });
    },
  };
}
