// The worker: passes messages between the page and the kernel.

import "./without-gc.ts";
import { codeOf, type FromWorker, type Run, type Start, type ToWorker } from "../protocol.ts";
import { OLDEST_BROWSERS, Undelivered, waitedFor } from "../python/network.ts";
import type { KernelHost } from "./boot.ts";
import { Meter, type Report } from "./downloads.ts";
import { insides } from "./emscripten.ts";
import { type FileSystem, mountFiles } from "./files.ts";
import { type Interpreter, type Runtime, startInterpreter } from "./interpreter.ts";
import { due, Packs } from "./packs.ts";

declare const RUNTIME: Runtime;

const SOON_MILLISECONDS = 1000;
const IMPORTS_MATPLOTLIB = /^\s*(import|from)\s[^#\n]*\b(matplotlib|mpl_toolkits|pylab)\b/m;

const send = (message: FromWorker) => postMessage(message);
const report: Report = (what, fraction) => send({ type: "progress", what, fraction });
const packs = new Packs(RUNTIME.packs, report);

let python: Interpreter;
let passFirstResult = () => {};
const firstResultIsPast = new Promise<void>((resolve) => {
  passFirstResult = resolve;
});
let answer: ((text: string) => void) | undefined;
let reminder: ReturnType<typeof setTimeout> | undefined;

const host: KernelHost = {
  show(start, blocks) {
    // A run that lacked a large file will be made again, and what it says meanwhile is untrue.
    if (!packs.needed) send({ type: "output", start, blocks: JSON.parse(blocks) });
  },

  ask(prompt) {
    send({ type: "ask", prompt });
    return new Promise((resolve) => {
      answer = resolve;
    });
  },

  fetchNow: (url) => packs.fetchNow("Matplotlib", url),

  remind(seconds, signal) {
    // No timer fires while Python computes, but Python does poll its interrupt buffer.
    const time = performance.now() + seconds * 1000;
    let rung = false;
    const alarm = {
      get 0() {
        rung = performance.now() >= time;
        return rung ? signal : 0;
      },
      // Python clears the buffer after each read, and loses the signal if it has gone by then.
      set 0(_cleared) {
        if (rung) cancelReminder();
      },
    };
    cancelReminder();
    python.pyodide.setInterruptBuffer(alarm as never);
    reminder = setTimeout(() => {
      cancelReminder();
      python.kernel.flush();
    }, seconds * 1000);
  },
};

function cancelReminder(): void {
  clearTimeout(reminder);
  python.pyodide.setInterruptBuffer(undefined as never);
}

/** Passes what a cell writes to a file descriptor back to the kernel, in order with its prints. */
function descriptor(stream: "stdout" | "stderr") {
  const decoder = new TextDecoder();
  const lock = insides(python.pyodide);
  return {
    write(bytes: Uint8Array): number {
      // Python lets go of its lock to write, except for the dump of its frames as it dies.
      if (lock._PyGILState_Check()) return bytes.length;
      const state = lock._PyGILState_Ensure();
      try {
        python.kernel.write(stream, decoder.decode(bytes, { stream: true }));
      } finally {
        lock._PyGILState_Release(state);
      }
      return bytes.length;
    },
  };
}

/** Fetches the author's subpackages that the code names. If that fails, the import tries again. */
const expect = (code: string) =>
  packs.fetch(({ module }) => Boolean(module && code.includes(module))).catch(() => {});

/** Fetches Matplotlib too: side by side and with progress, which an import on its own could not. */
async function prepare(code: string): Promise<void> {
  const plotting = due("plot", "common");
  const meter = new Meter("Matplotlib", packs.size(plotting), report);
  const plots =
    IMPORTS_MATPLOTLIB.test(code) && waitedFor(packs.fetch(plotting, meter)).catch(() => {});
  await Promise.all([expect(code), plots]);
}

async function run({ request, files, large }: Run): Promise<void> {
  await prepare(codeOf(request));
  send({ type: "started" });
  packs.beginRun(large);
  mountFiles(python.pyodide.FS as unknown as FileSystem, files);
  // Entered this way, Python can be suspended while input() waits for the reader.
  const entry = python.kernel.run as Interpreter["kernel"]["run"] & {
    callPromising(request: string): Promise<string>;
  };
  const text = JSON.stringify(request);
  const result = await ("Suspending" in WebAssembly ? entry.callPromising(text) : entry(text));
  cancelReminder();
  if (packs.missed) forgetUnloadedLibraries();
  if (packs.needed) return send({ type: "needs", file: packs.needed });
  const heapBytes = insides(python.pyodide).HEAPU8.length;
  send({ type: "result", result: JSON.parse(result), missed: packs.missed, heapBytes });
}

/** Emscripten goes on taking a library for loaded when its file could not be fetched. */
function forgetUnloadedLibraries(): void {
  const { loadedLibsByName } = insides(python.pyodide).LDSO;
  for (const name of Object.keys(loadedLibsByName)) {
    if (loadedLibsByName[name]?.exports === "loading") delete loadedLibsByName[name];
  }
}

function whyNotStarted(error: unknown): string {
  if (error instanceof Undelivered) return error.message;
  if (packs.missed) return packs.missed;
  if (/memory|allocat/i.test(String(error))) return "There is too little memory. Close some tabs.";
  return `This browser could not start it (${lastLine(error)}). Cells need ${OLDEST_BROWSERS}, or later.`;
}

const lastLine = (error: unknown) => String(error).trim().split("\n").at(-1)?.slice(0, 200);

async function start(message: Start): Promise<void> {
  try {
    python = await startInterpreter(RUNTIME, packs, host, report, message);
  } catch (error) {
    return send({ type: "unreachable", reason: whyNotStarted(error) });
  }
  python.pyodide.setStdout(descriptor("stdout"));
  python.pyodide.setStderr(descriptor("stderr"));
  // What only an error, Check or another cell needs. If it fails, opening its files tries again.
  setTimeout(passFirstResult, SOON_MILLISECONDS);
  firstResultIsPast.then(() => packs.fetch(due("soon"))).catch(() => {});
  send({ type: "ready", wasm: python.wasm, timings: python.timings });
}

async function handle(message: ToWorker): Promise<void> {
  switch (message.type) {
    case "start":
      return start(message);
    case "warm":
      for (const module of RUNTIME.preload) python.kernel.preload(module);
      return;
    case "prepare":
      return prepare(message.code);
    case "expect":
      await firstResultIsPast;
      return expect(message.code);
    case "run":
      return run(message);
    case "answer":
      return answer?.(message.text);
    case "assist": {
      const found = python.kernel.assist(message.kind, message.code, message.position);
      return send({ type: "assisted", id: message.id, suggestions: JSON.parse(found) });
    }
  }
}

function crash(error: unknown): void {
  const { name, status } = Object(error);
  const reason =
    name === "Exit" || name === "ExitStatus"
      ? `The cell ended Python itself, with exit status ${status}.`
      : /stack|recursion/i.test(String(error))
        ? "RecursionError: calls were nested so deeply that Python could not go on."
        : /memory|allocat/i.test(String(error))
          ? "MemoryError: Python ran out of memory."
          : `Python could not go on (${lastLine(error)}).`;
  send({ type: "crashed", reason });
}

addEventListener("message", (event: MessageEvent<ToWorker>) => handle(event.data).catch(crash));
// A fatal error inside Python's event loop reaches no caller.
for (const type of ["error", "unhandledrejection"]) {
  addEventListener(type, (event) => {
    const error = (event as ErrorEvent).error ?? (event as PromiseRejectionEvent).reason;
    event.preventDefault();
    if (python && (error?.pyodide_fatal_error || /^Exit/.test(error?.name))) crash(error);
  });
}
