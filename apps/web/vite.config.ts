import { defineConfig } from "vite";
import { sitePages } from "./site/pages/plugin.ts";

export default defineConfig({
  root: "site",
  // Relative addresses let the folder be hosted under any path.
  base: "./",
  logLevel: "warn",
  plugins: [sitePages()],
  worker: { format: "es" },
  build: {
    outDir: "../../../build/web",
    emptyOutDir: true,
    target: "es2022",
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    rolldownOptions: {
      input: { course: "site/course.ts", playground: "site/playground/main.ts", plain: "site/styles/page.css" },
    },
  },
});
