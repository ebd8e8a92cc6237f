// Usage: rehearse FOLDER SCRIPT [plot]. Starts Python as a browser would, runs the script's steps,
// and reports which of them first opens each file.

import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { type KernelHost, startKernel, startPython } from "../worker/boot.ts";

// Node would print the whole of the minified line that threw.
process.on("uncaughtException", (error) => {
  console.error(error.stack ?? error);
  process.exit(1);
});

const [folder = "", script = "", plot] = process.argv.slice(2);
const everything = new Uint8Array(gunzipSync(readFileSync(join(folder, "all.pack"))));
const tree = JSON.parse(readFileSync(join(folder, "tree.json"), "utf8"));
writeFileSync(join(folder, "empty.zip"), "");

const firstNeeded: Record<string, string> = {};
const opened: string[] = [];
function endStep(step: string): void {
  for (const path of opened.splice(0)) firstNeeded[path.slice(1)] = step;
}

const pyodide = await startPython(
  Promise.resolve(tree),
  (_pack, path) => {
    opened.push(path);
    return everything;
  },
  { indexURL: resolve("node_modules/pyodide"), stdLibURL: join(folder, "empty.zip") },
);
const host: KernelHost = {
  show: (_start, blocks) => console.log(blocks.slice(-2000)), // seen only if a step fails
  remind() {},
  ask: async () => "",
  fetchNow: () => undefined,
};
const kernel = startKernel(pyodide, host, { packages: ["numpy"], remoteWheels: [] });
endStep("boot");
kernel.start();
pyodide.runPython(readFileSync(script, "utf8"));
for (const step of pyodide.globals.get("steps")(kernel, Boolean(plot))) endStep(step);

const modules = pyodide.globals.get("importable_modules")().toJs();
writeFileSync(join(folder, "report.json"), JSON.stringify({ firstNeeded, modules }));
