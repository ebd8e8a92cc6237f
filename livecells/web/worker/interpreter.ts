// Brings up Python in the browser, overlapping each download with the work that can go on without it.

import type { PyodideAPI } from "pyodide";
import { type Kernel, type KernelHost, startKernel, startPython } from "./boot.ts";
import { address, fetchFile, Meter, type PackInfo, type Packs, type Report } from "./downloads.ts";

/** Written into the worker's script by `runtime/hosting.py`. */
export interface Runtime {
  wasm: string;
  wasmSize: number;
  glue: string;
  tree: string;
  packs: PackInfo[];
  preload: string[];
}

export interface Interpreter {
  pyodide: PyodideAPI;
  kernel: Kernel;
  wasm: WebAssembly.Module;
  /** When each step ended, in milliseconds since 1970. */
  timings: Record<string, number>;
}

// The WebAssembly file is counted as it unzips; this is about its share on the wire.
const WASM_ZIPPED = 0.37;
const NEARLY = 0.85;

export async function startInterpreter(
  runtime: Runtime,
  packs: Packs,
  host: KernelHost,
  report: Report,
  compiled?: WebAssembly.Module,
): Promise<Interpreter> {
  const timings: Record<string, number> = {};
  const mark = (step: string) => {
    timings[step] = performance.timeOrigin + performance.now();
  };
  mark("worker");
  // Every missing file makes an error, and giving it a stack makes the browser parse Pyodide again.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  const total = runtime.wasmSize * WASM_ZIPPED + packs.size("boot", "start");
  const meter = new Meter("Python", total, report);

  let nearlyHere = () => {};
  const roomOnTheLink = new Promise<void>((resolve) => {
    nearlyHere = resolve;
  });
  let received = 0;
  const count = (bytes: number) => {
    meter.add(bytes * WASM_ZIPPED);
    received += bytes;
    if (received >= runtime.wasmSize * NEARLY) nearlyHere();
    if (received >= runtime.wasmSize) mark("wasm downloaded");
  };
  const wasm = compiled ? Promise.resolve(compiled) : compile(runtime.wasm, count);
  const glue = import(address(runtime.glue));
  const tree = fetchFile(runtime.tree).then((response) => response.json());
  const bootPacks = packs.fetch(["boot"], meter);
  // NumPy waits its turn, and then downloads while the interpreter starts.
  const startPacks = Promise.race([roomOnTheLink, wasm])
    .then(() => packs.fetch(["start"], meter))
    .then(() => mark("packs downloaded"));

  // Pyodide sets itself up while those arrive. It would hang on a failure, so it never sees one.
  const arrived = Promise.all([wasm, tree, bootPacks]);
  const whenArrived = arrived.catch(() => new Promise<never>(() => {}));
  // It can't be handed a compiled module either, and a spare worker should share the first one's.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (_source, imports) => {
    WebAssembly.instantiateStreaming = instantiateStreaming;
    const [module] = await whenArrived;
    mark("compiled");
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  const python = glue.then(async (script) => {
    const pyodide = await startPython(tree, packs.read, {
      indexURL: "data:,/",
      stdLibURL: "data:,",
      createPyodideModule: script.default,
    });
    const kernel = startKernel(pyodide, host, runtime);
    mark("interpreter");
    return { pyodide, kernel, wasm: await wasm };
  });

  const [interpreter] = await Promise.all([python, startPacks, arrived]);
  interpreter.kernel.start();
  Error.stackTraceLimit = stackTraceLimit;
  mark("numpy");
  packs.fetch(["soon"]).catch(() => {}); // if it fails, opening one of its files tries again
  return { ...interpreter, timings };
}

async function compile(name: string, count: (bytes: number) => void): Promise<WebAssembly.Module> {
  const response = await fetchFile(name);
  const counter = new WritableStream({ write: (chunk) => count(chunk.length) });
  const counted = response.clone().body?.pipeTo(counter);
  // Only the response as it came lets the browser cache the compiled code.
  const headers = { "Content-Type": "application/wasm" };
  const wellTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  const source = wellTyped ? response : new Response(response.body, { headers });
  return (await Promise.all([WebAssembly.compileStreaming(source), counted]))[0];
}
