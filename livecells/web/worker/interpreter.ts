// Brings up Python in the browser, overlapping each download with the work that can go on without it.

import type { PyodideAPI } from "pyodide";
import type { Compiled, Start } from "../protocol.ts";
import { whyNotLoaded } from "../python/diagnosis.ts";
import { damage, Undelivered } from "../python/network.ts";
import {
  type Kernel,
  type KernelHost,
  type Parts,
  resumePython,
  startKernel,
  startPython,
} from "./boot.ts";
import { address, fetchCounted, type Hosted, Meter, type Report } from "./downloads.ts";
import { readKept, readUnpacked, unpack } from "./kept.ts";
import { due, type PackInfo, type Packs } from "./packs.ts";
import type { SnapshotIndex } from "./snapshot.ts";
import { reuseTinyModules, supply } from "./wasm.ts";

/** Written into the worker's script by `publishing/runtime.py`. */
export interface Runtime {
  wasm: Hosted;
  library: Hosted;
  libraryPath: string;
  snapshot: Hosted;
  snapshotIndex: SnapshotIndex;
  glue: string;
  tree: string;
  packs: PackInfo[];
  preload: string[];
}

export interface Interpreter {
  pyodide: PyodideAPI;
  kernel: Kernel;
  wasm: Compiled;
  /** When each step ended, in milliseconds since 1970. */
  timings: Record<string, number>;
}

const NEARLY = 0.8;
const NOTHING_TO_FETCH = { indexURL: "data:,/", stdLibURL: "data:," };

export async function startInterpreter(
  runtime: Runtime,
  packs: Packs,
  host: KernelHost,
  report: Report,
  { wasm: compiled, kept }: Start,
): Promise<Interpreter> {
  const timings: Record<string, number> = {};
  const mark = (step: string) => {
    timings[step] = performance.timeOrigin + performance.now();
  };
  mark("worker");
  // Linking throws many errors, and giving each a stack makes the browser parse Pyodide again.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  reuseTinyModules();

  const wasmSize = runtime.wasm.size + runtime.library.size;
  const total = wasmSize + runtime.snapshot.size + packs.size(due("start"));
  // Counting costs a copy of every byte, which is wasted on files that are here already.
  const meter = kept ? undefined : new Meter("Python", total, report);
  const compile = async (file: Hosted) => {
    const bytes =
      (kept && (await readUnpacked(file))) ||
      (await unpack(file, await fetchCounted(file.name, meter), [runtime.wasm, runtime.library]));
    mark("wasm downloaded");
    return WebAssembly.compile(bytes);
  };

  const glue = import(address(runtime.glue)).catch(async () => {
    throw new Undelivered(await whyNotLoaded(address(runtime.glue)));
  });
  const wasm = Promise.resolve(compiled?.[0] ?? compile(runtime.wasm));
  const library = Promise.resolve(compiled?.[1] ?? compile(runtime.library));
  // The snapshot waits its turn on the link, and then downloads while those two are linked.
  const { name, sha256 } = runtime.snapshot;
  const snapshot = Promise.race([meter?.passed(wasmSize * NEARLY), wasm]).then(
    async () => (kept && (await readKept(name, sha256))) || fetchCounted(name, meter),
  );
  const tree = fetchCounted(runtime.tree).then((bytes) =>
    new Response(bytes).json().catch(() => Promise.reject(new Undelivered(damage(runtime.tree)))),
  );
  const everything = [glue, wasm, library, tree, snapshot, packs.fetch(due("start"), meter)];
  const downloaded = Promise.all(everything).then(() => mark("all downloaded"));
  downloaded.catch(() => {}); // awaited below
  wasm.then(() => mark("compiled")).catch(() => {});

  async function boot(start: (parts: Parts) => Promise<PyodideAPI>) {
    const parts = { library, libraryPath: runtime.libraryPath, tree, read: packs.read };
    const python = glue.then((script) =>
      start({ ...parts, glue: script.default, config: NOTHING_TO_FETCH }),
    );
    // Pyodide hangs if one of the others fails, so they are awaited beside it.
    const [pyodide] = await Promise.all([python, supply(wasm), downloaded]);
    return { pyodide, kernel: startKernel(pyodide, host, runtime) };
  }

  const { pyodide, kernel } = await boot((parts) =>
    resumePython(parts, runtime.snapshotIndex, snapshot),
  ).catch(async (error) => {
    await downloaded;
    console.warn("Python starts from nothing, as its snapshot doesn't fit this browser.", error);
    mark("from nothing");
    return boot(startPython);
  });
  Error.stackTraceLimit = stackTraceLimit;
  mark("interpreter");
  return { pyodide, kernel, wasm: [await wasm, await library], timings };
}
