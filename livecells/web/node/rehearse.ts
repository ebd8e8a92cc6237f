// Usage: rehearse FOLDER SCRIPT LIBRARY [plot]. Records a snapshot, resumes it as a browser would,
// runs the script's steps, and reports which of them first opens each file.

import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import type { PyodideAPI } from "pyodide";
import { type KernelHost, type Parts, resumePython, startKernel } from "../worker/boot.ts";
import { recordSnapshot } from "./record.ts";
import { zstandard } from "./zstandard.ts";

// Node would print the whole of the minified line that threw.
process.on("uncaughtException", (error) => {
  console.error(error.stack ?? error);
  process.exit(1);
});

const [folder = "", script = "", libraryPath = "", plot] = process.argv.slice(2);
const everything = new Uint8Array(gunzipSync(readFileSync(join(folder, "all.pack"))));
const tree = JSON.parse(readFileSync(join(folder, "tree.json"), "utf8"));
writeFileSync(join(folder, "empty.zip"), "");

const firstNeeded: Record<string, string> = {};
const opened: string[] = [];
function endStep(step: string): void {
  for (const path of opened.splice(0)) firstNeeded[path.slice(1)] ??= step;
}

const indexURL = resolve("node_modules/pyodide");
const parts: Parts = {
  glue: (await import(pathToFileURL(join(folder, "glue.mjs")).href)).default,
  library: WebAssembly.compile(readFileSync(join(folder, "library.wasm"))),
  libraryPath,
  tree: Promise.resolve(tree),
  read(_pack, path) {
    opened.push(path);
    return everything;
  },
  config: { indexURL, stdLibURL: join(folder, "empty.zip") },
};

/** Gives a function of the script. */
function scripted(python: PyodideAPI, name: string) {
  const names = python.toPy({});
  python.pyimport("builtins").exec(readFileSync(script, "utf8"), names);
  return names.get(name);
}

const [snapshotIndex, memory] = await recordSnapshot(parts, (python) =>
  scripted(python, "prepare_snapshot")(),
);
const inSnapshot = opened.splice(0);
const snapshot = await zstandard(memory);
writeFileSync(join(folder, "snapshot"), snapshot);

const pyodide = await resumePython(parts, snapshotIndex, Promise.resolve(snapshot));
const host: KernelHost = {
  show: (_start, blocks) => console.log(blocks.slice(-2000)), // seen only if a step fails
  remind() {},
  ask: async () => "",
  fetchNow: () => undefined,
};
const kernel = startKernel(pyodide, host, { packages: ["numpy"], remoteWheels: [] });
for (const step of scripted(pyodide, "steps")(kernel, Boolean(plot))) endStep(step);
opened.push(...inSnapshot);
endStep("snapshot");

const modules = scripted(pyodide, "importable_modules")().toJs();
writeFileSync(join(folder, "report.json"), JSON.stringify({ snapshotIndex, firstNeeded, modules }));
