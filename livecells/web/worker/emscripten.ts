// The insides of Pyodide's Emscripten module that are used here. None is a stable interface.

import type { PyodideAPI } from "pyodide";

type Instantiated = (instance: WebAssembly.Instance, module: WebAssembly.Module) => void;
type CFunction = (...numbers: number[]) => number;

/** Pyodide's settings object. Emscripten adds the rest to it while it starts. */
export interface Emscripten {
  instantiateWasm(imports: WebAssembly.Imports, done: Instantiated): object;
  addRunDependency(name: string): void;
  removeRunDependency(name: string): void;

  HEAPU8: Uint8Array;
  growMemory(size: number): void;
  _sbrk: CFunction;
  _emscripten_stack_get_base: CFunction;
  _emscripten_stack_get_end: CFunction;

  wasmTable: WebAssembly.Table;
  LDSO: { loadedLibsByName: Record<string, { exports: unknown }>; loadedLibsByHandle: object };
  preloadedWasm: Record<string, unknown>;
  loadWebAssemblyModule(library: WebAssembly.Module, flags: object, name: string): unknown;
  __dlopen_js: CFunction;

  API: {
    getExpectedKeys(): unknown[];
    serializeHiwireState(): unknown;
    restoreSnapshot(): unknown;
  };
  _PyGILState_Check: CFunction;
  _PyGILState_Ensure: CFunction;
  _PyGILState_Release: CFunction;
}

export type Glue = (settings: Emscripten) => Promise<Emscripten>;

export const insides = (pyodide: PyodideAPI): Emscripten => Reflect.get(pyodide, "_module");
