/** Builds the workbench into dist/, from which any static host can serve it under any path. */

import { defineConfig } from "vite";

/** A lower target would rewrite `light-dark()` in a way that the theme button cannot switch. */
export const BROWSERS = ["chrome123", "firefox120", "safari17.5"];

export default defineConfig({
  root: "site",
  base: "./",
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    target: BROWSERS,
    chunkSizeWarningLimit: 700,
    license: { fileName: "licences.md" },
  },
});
