// Usage: node bundle.mjs FOLDER. Bundles the scripts and styles into it.

import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const shared = {
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  outdir: process.argv[2],
  bundle: true,
  minify: true,
  metafile: true,
  target: "es2022",
  external: ["node:*", "ws"], // Pyodide imports these under Node alone
  define: { "process.env.NODE_ENV": '"production"' },
};

const [worker, page, styles] = await Promise.all([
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
    format: "iife",
    target: "es2015",
    entryPoints: { "too-old": "python/too-old.ts" },
  }),
  build({
    ...shared,
    format: "esm",
    platform: "node",
    outExtension: { ".js": ".mjs" },
    entryPoints: ["node/compile.ts", "node/compress.ts", "node/rehearse.ts"],
    outbase: ".",
  }),
]);

// The npm packages whose code reaches a reader, so that the site can carry their licences.
const bundled = [worker, page, styles]
  .flatMap(({ metafile }) => Object.values(metafile.outputs))
  .flatMap(({ inputs }) => Object.entries(inputs))
  .filter(([, { bytesInOutput }]) => bytesInOutput)
  .flatMap(([path]) => path.match(/node_modules\/(.*node_modules\/)?(@[^/]+\/)?[^/]+/)?.[0] ?? []);
writeFileSync(`${shared.outdir}/bundled.json`, JSON.stringify([...new Set(bundled)].sort()));
