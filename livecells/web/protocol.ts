// The messages between the page and the worker. `kernel/messages.py` is Python's side.

export type ControlValues = Record<string, unknown>;

export interface Request {
  code: string;
  earlier: { id: string; code: string; values: ControlValues }[];
  neighbours: [title: string, code: string][];
  values: ControlValues;
  width: number;
  hold: boolean;
  check?: unknown;
  example?: unknown;
  /** Whether any of the code is someone else's. It never shares a Python with the reader's files. */
  foreign?: boolean;
}

export const codeOf = ({ code, earlier }: Request): string =>
  [...earlier.map((cell) => cell.code), code].join("\n");

export interface Result {
  state: "done" | "error";
  controls: [fingerprint: string, html: string][];
  line?: number | null;
  passed?: boolean;
}

export interface Suggestion {
  name: string;
  signature: string;
  summary: string;
}

export interface Assist {
  kind: "suggest" | "signature";
  code: string;
  position: number;
}

/** One download, in pieces: each has an address, and a size as it is sent. */
export interface LargeFile {
  name: string;
  size: number;
  pieces: [url: string, size: number][];
}

/** A cell can forge any message, so a download is known by where its bytes come from. */
export const largeKey = (file: LargeFile): string => file.pieces.join();

export interface Run {
  request: Request;
  /** The reader's files, by path. */
  files: Record<string, Blob>;
  /** The large files that have been downloaded, by `largeKey`. */
  large: Record<string, Blob>;
}

/** The name of a worker that must not use WebAssembly's garbage collection. */
export const WITHOUT_GC = "without GC";

export type Compiled = [pyodide: WebAssembly.Module, numpy: WebAssembly.Module];

export interface Start {
  /** What an earlier worker compiled. */
  wasm: Compiled | undefined;
  /** Whether the site has an offline copy in this browser. */
  kept: boolean;
}

export type ToWorker =
  | ({ type: "start" } & Start)
  | { type: "warm" }
  | { type: "expect"; code: string }
  | { type: "prepare"; code: string }
  | ({ type: "run" } & Run)
  | { type: "answer"; text: string }
  | ({ type: "assist"; id: number } & Assist);

export type FromWorker =
  | { type: "progress"; what: string; fraction: number | null }
  | { type: "ready"; wasm: Compiled; timings: Record<string, number> }
  | { type: "unreachable"; reason: string }
  | { type: "started" }
  | { type: "output"; start: number; blocks: string[] }
  | { type: "ask"; prompt: string }
  | { type: "needs"; file: LargeFile }
  | { type: "result"; result: Result; missed: string | undefined; heapBytes: number }
  | { type: "crashed"; reason: string }
  | { type: "assisted"; id: number; suggestions: Suggestion[] };
