// Brings up Python in the browser, overlapping each download with the work that can go on without it.

import type { PyodideAPI } from "pyodide";
import type { Compiled } from "../protocol.ts";
import {
  importNumpy,
  type Kernel,
  type KernelHost,
  type Parts,
  resumePython,
  startKernel,
  startPython,
} from "./boot.ts";
import { address, fetchFile, Meter, type PackInfo, type Packs, type Report } from "./downloads.ts";
import { findSnapshot, keepSnapshot, readSnapshot } from "./snapshot-store.ts";
import { compile, reuseTinyModules, supply, WASM_ZIPPED } from "./wasm.ts";

interface Hosted {
  name: string;
  size: number;
}

/** Written into the worker's script by `runtime/hosting.py`. */
export interface Runtime {
  wasm: Hosted;
  library: Hosted;
  libraryPath: string;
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

// After a run that is waiting, and before the spare worker looks for it.
const SAVE_AFTER_MILLISECONDS = 150;
// NumPy's packs wait until this share of the rest has come, then download while Python starts.
const NEARLY = 0.85;
const NOTHING_TO_FETCH = { indexURL: "data:,/", stdLibURL: "data:," };

export async function startInterpreter(
  runtime: Runtime,
  packs: Packs,
  host: KernelHost,
  report: Report,
  compiled?: Compiled,
): Promise<Interpreter> {
  const timings: Record<string, number> = {};
  const mark = (step: string) => {
    timings[step] = performance.timeOrigin + performance.now();
  };
  mark("worker");
  // Every missing file makes an error, and giving it a stack makes the browser parse Pyodide again.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  reuseTinyModules();

  const urgentSize = (runtime.wasm.size + runtime.library.size) * WASM_ZIPPED + packs.size("boot");
  const meter = new Meter("Python", urgentSize + packs.size("numpy", "start"), report);
  const found = findSnapshot();
  const wasmMeter = found.then((snapshot) => (snapshot ? undefined : meter));
  const glue = import(address(runtime.glue));
  const wasm = Promise.resolve(compiled?.[0] ?? compile(runtime.wasm.name, wasmMeter));
  const library = Promise.resolve(compiled?.[1] ?? compile(runtime.library.name, wasmMeter));
  const tree = fetchFile(runtime.tree).then((response) => response.json());
  const arrived = Promise.all([wasm, library, glue, tree]).then(() => mark("compiled"));

  async function launch(start: (parts: Parts) => Promise<PyodideAPI>, files = Promise.resolve()) {
    const parts = {
      library,
      libraryPath: runtime.libraryPath,
      tree: Promise.all([tree, files]).then(() => tree),
      read: packs.read,
      config: NOTHING_TO_FETCH,
    };
    const python = glue.then((script) => start({ ...parts, glue: script.default }));
    // Pyodide hangs if the others fail, so they are awaited beside it.
    const [pyodide] = await Promise.all([python, supply(wasm), parts.tree]);
    mark("interpreter");
    return pyodide;
  }

  async function startAfresh(): Promise<PyodideAPI> {
    const laterPacks = Promise.race([meter.passed(urgentSize * NEARLY), arrived])
      .then(() => packs.fetch(["numpy", "start"], meter))
      .then(() => mark("packs downloaded"));
    const python = launch(startPython, packs.fetch(["boot"], meter));
    const [pyodide] = await Promise.all([python, laterPacks]);
    const snapshot = importNumpy(pyodide);
    setTimeout(() => keepSnapshot(snapshot), SAVE_AFTER_MILLISECONDS);
    return pyodide;
  }

  async function resume(stored: Response): Promise<PyodideAPI> {
    const python = launch((parts) => resumePython(parts, readSnapshot(stored)));
    const [pyodide] = await Promise.all([python.catch(() => {}), packs.fetch(["start"])]);
    return pyodide ?? startAfresh();
  }

  const python = found.then((stored) => (stored ? resume(stored) : startAfresh()));
  const [pyodide] = await Promise.all([python, arrived]);
  const kernel = startKernel(pyodide, host, runtime);
  Error.stackTraceLimit = stackTraceLimit;
  mark("numpy");
  packs.fetch(["soon"]).catch(() => {}); // if it fails, opening one of its files tries again
  return { pyodide, kernel, wasm: [await wasm, await library], timings };
}
