// The worker: passes messages between the page and the kernel.

import type { FromWorker, Request, Start, ToWorker } from "../protocol.ts";
import type { KernelHost } from "./boot.ts";
import { fetchNow, Meter, Packs, type Report } from "./downloads.ts";
import { insides } from "./emscripten.ts";
import { type Interpreter, type Runtime, startInterpreter } from "./interpreter.ts";

declare const RUNTIME: Runtime;

const IMPORTS_MATPLOTLIB = /^\s*(import|from)\s[^#\n]*\b(matplotlib|mpl_toolkits|pylab)\b/m;

const send = (message: FromWorker) => postMessage(message);
const report: Report = (what, fraction) => send({ type: "progress", what, fraction });
const packs = new Packs(RUNTIME.packs, report);

let python: Interpreter;
let answer: ((text: string) => void) | undefined;
let plotPacks: Promise<void> | undefined;
let reminder: ReturnType<typeof setTimeout> | undefined;

const host: KernelHost = {
  show: (start, blocks) => send({ type: "output", start, blocks: JSON.parse(blocks) }),

  ask(prompt) {
    send({ type: "ask", prompt });
    return new Promise((resolve) => {
      answer = resolve;
    });
  },

  fetchNow(url) {
    report("Matplotlib", null);
    const bytes = fetchNow(url);
    if (!bytes) packs.missed = true;
    report("", null);
    return bytes;
  },

  remind(seconds, signal) {
    // No timer fires while Python computes, but Python does poll its interrupt buffer.
    const due = performance.now() + seconds * 1000;
    let rung = false;
    const alarm = {
      get 0() {
        rung = performance.now() >= due;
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

/** Fetch Matplotlib side by side and with progress, which an import on its own could not. */
function prepare({ code, earlier }: Request): Promise<void> | undefined {
  if (![code, ...earlier.map((cell) => cell.code)].some((text) => IMPORTS_MATPLOTLIB.test(text))) {
    return undefined;
  }
  plotPacks ??= packs
    .fetch(["plot", "common"], new Meter("Matplotlib", packs.size("plot", "common"), report))
    .catch(() => {
      plotPacks = undefined; // the import tries again, and reports its own failure
    });
  return plotPacks;
}

async function run(request: Request): Promise<void> {
  await prepare(request);
  send({ type: "started" });
  packs.missed = false;
  // Entered this way, Python can be suspended while input() waits for the reader.
  const entry = python.kernel.run as Interpreter["kernel"]["run"] & {
    callPromising(request: string): Promise<string>;
  };
  const text = JSON.stringify(request);
  const result = await ("Suspending" in WebAssembly ? entry.callPromising(text) : entry(text));
  cancelReminder();
  if (packs.missed) forgetUnloadedLibraries();
  send({ type: "result", result: JSON.parse(result), missedDownload: packs.missed });
}

/** Emscripten goes on taking a library for loaded when its file could not be fetched. */
function forgetUnloadedLibraries(): void {
  const { loadedLibsByName } = insides(python.pyodide).LDSO;
  for (const name of Object.keys(loadedLibsByName)) {
    if (loadedLibsByName[name]?.exports === "loading") delete loadedLibsByName[name];
  }
}

async function start(message: Start): Promise<void> {
  try {
    python = await startInterpreter(RUNTIME, packs, host, report, message);
  } catch (error) {
    return send({ type: "unreachable", reason: String(error) });
  }
  python.pyodide.setStdout(descriptor("stdout"));
  python.pyodide.setStderr(descriptor("stderr"));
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
      return prepare(message.request);
    case "run":
      return run(message.request);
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
          : `Python could not go on (${String(error).trim().split("\n").at(-1)?.slice(0, 200)}).`;
  send({ type: "crashed", reason });
}

addEventListener("message", (event: MessageEvent<ToWorker>) => handle(event.data).catch(crash));
// A fatal error inside Python's event loop reaches no caller.
for (const type of ["error", "unhandledrejection"]) {
  addEventListener(type, (event) => {
    const error = (event as ErrorEvent).error ?? (event as PromiseRejectionEvent).reason;
    event.preventDefault();
    if (error?.pyodide_fatal_error || /^Exit/.test(error?.name)) crash(error);
  });
}
