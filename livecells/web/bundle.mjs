// Usage: node bundle.mjs FOLDER. Bundles the scripts and styles into it.

import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const shared = {
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  outdir: process.argv[2],
  bundle: true,
  minify: true,
  target: "es2022",
  external: ["node:*", "ws"], // Pyodide imports these under Node alone
  define: { "process.env.NODE_ENV": '"production"' },
};

await Promise.all([
  build({ ...shared, format: "esm", entryPoints: { worker: "worker/main.ts" } }),
  build({
    ...shared,
    format: "iife",
    entryPoints: {
      cells: "page/main.ts",
      site: "head/site.ts",
      "service-worker": "offline/service-worker.ts",
    },
  }),
  build({ ...shared, entryPoints: { cells: "styles/index.css", site: "styles/progress.css" } }),
  build({
    ...shared,
    format: "esm",
    platform: "node",
    outExtension: { ".js": ".mjs" },
    entryPoints: { "node/compile": "node/compile.ts", "node/rehearse": "node/rehearse.ts" },
  }),
]);
