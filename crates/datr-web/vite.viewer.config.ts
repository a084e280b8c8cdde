/** Builds the viewer alone, for `datr-render` to put into the page that `datr graph` writes. */

import { defineConfig } from "vite";

import { BROWSERS } from "./vite.config.ts";

export default defineConfig({
  build: {
    outDir: "../datr-render/src/report/built",
    emptyOutDir: true,
    target: BROWSERS,
    lib: {
      entry: "viewer/report.tsx",
      formats: ["iife"],
      name: "viewer",
      fileName: () => "viewer.js",
      cssFileName: "viewer",
    },
    rolldownOptions: {
      output: {
        postBanner:
          "/*! Built from crates/datr-web/viewer by `just viewer`. Includes Preact, © Jason Miller, under the MIT licence. */",
      },
    },
  },
});
