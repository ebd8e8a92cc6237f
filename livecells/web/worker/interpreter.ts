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
import {
  address,
  fetchCompiled,
  fetchFile,
  Meter,
  type PackInfo,
  type Packs,
  type Report,
  WASM_ZIPPED,
} from "./downloads.ts";
import { keepSnapshot, loadSnapshot } from "./snapshot-store.ts";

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

const SAVE_AFTER_MILLISECONDS = 200;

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
  const wasmSize = (runtime.wasm.size + runtime.library.size) * WASM_ZIPPED;
  const meter = new Meter("Python", wasmSize + packs.size("boot", "numpy", "start"), report);

  const glue = import(address(runtime.glue));
  const wasm = Promise.resolve(compiled?.[0] ?? fetchCompiled(runtime.wasm.name, meter));
  const library = Promise.resolve(compiled?.[1] ?? fetchCompiled(runtime.library.name, meter));
  const tree = fetchFile(runtime.tree).then((response) => response.json());
  const stored = loadSnapshot();

  /** Pyodide hangs if one of these fails, so they are awaited beside it. */
  async function launch(start: (parts: Parts) => Promise<PyodideAPI>, first?: Promise<void>) {
    const instantiated = supplyModule(wasm.finally(() => mark("compiled")));
    const parts = {
      library,
      libraryPath: runtime.libraryPath,
      tree: Promise.all([tree, first]).then(([files]) => files),
      read: packs.read,
    };
    const config = { indexURL: "data:,/", stdLibURL: "data:," }; // nothing is left for it to fetch
    const python = glue.then((script) => start({ ...parts, config, glue: script.default }));
    return (await Promise.all([python, instantiated, parts.tree, library]))[0];
  }

  async function startAfresh(): Promise<PyodideAPI> {
    // NumPy waits its turn, and then downloads while the interpreter starts.
    const startPacks = wasm
      .then(() => packs.fetch(["numpy"], meter))
      .then(() => mark("packs downloaded"));
    const python = launch(startPython, packs.fetch(["boot"], meter)).finally(() =>
      mark("interpreter"),
    );
    const [pyodide] = await Promise.all([python, startPacks]);
    const snapshot = importNumpy(pyodide);
    setTimeout(() => keepSnapshot(snapshot), SAVE_AFTER_MILLISECONDS);
    return pyodide;
  }

  const python = stored.then((snapshot) =>
    snapshot ? launch((parts) => resumePython(parts, snapshot)).catch(startAfresh) : startAfresh(),
  );
  const [pyodide] = await Promise.all([
    python,
    glue,
    wasm,
    library,
    tree,
    wasm.then(() => packs.fetch(["start"], meter)),
  ]);
  const kernel = startKernel(pyodide, host, runtime);
  Error.stackTraceLimit = stackTraceLimit;
  mark("numpy");
  packs.fetch(["soon"]).catch(() => {}); // if it fails, opening one of its files tries again
  return { pyodide, kernel, wasm: [await wasm, await library], timings };
}

/** Pyodide can't be handed a compiled module, so its next request for one is answered with this. */
function supplyModule(wasm: Promise<WebAssembly.Module>): Promise<unknown> {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve) => {
    WebAssembly.instantiateStreaming = (_source, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const made = wasm.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports),
      }));
      resolve(made);
      return made;
    };
  });
}
