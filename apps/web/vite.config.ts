import { defineConfig } from "vite";

export default defineConfig({
  root: "site",
  // Relative addresses let the folder be hosted under any path.
  base: "./",
  worker: { format: "es" },
  build: { outDir: "../../../build/web", emptyOutDir: true, target: "es2022" },
});
