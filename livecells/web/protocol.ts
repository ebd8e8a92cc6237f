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
  /** Whether any of the code is someone else's. It never shares a Python with the reader's files. */
  foreign?: boolean;
}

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
  | { type: "prepare"; request: Request }
  | { type: "run"; request: Request }
  | { type: "answer"; text: string }
  | ({ type: "assist"; id: number } & Assist);

export type FromWorker =
  | { type: "progress"; what: string; fraction: number | null }
  | { type: "ready"; wasm: Compiled; timings: Record<string, number> }
  | { type: "unreachable"; reason: string }
  | { type: "started" }
  | { type: "output"; start: number; blocks: string[] }
  | { type: "ask"; prompt: string }
  | { type: "result"; result: Result; missedDownload: boolean }
  | { type: "crashed"; reason: string }
  | { type: "assisted"; id: number; suggestions: Suggestion[] };
