// The insides of Pyodide's Emscripten module that are used here. None is a stable interface.

import type { PyodideAPI } from "pyodide";

type Instantiated = (instance: WebAssembly.Instance, module: WebAssembly.Module) => void;
type CFunction = (...numbers: number[]) => number;
export type Imports = {
  env: Record<"_tzset_js" | "_Py_emscripten_runtime" | "emscripten_asm_const_int", CFunction>;
};

/** Pyodide's settings object. Emscripten adds the rest to it while it starts. */
export interface Emscripten {
  instantiateWasm(imports: Imports, done: Instantiated): object;
  onRuntimeInitialized?(): void;
  addRunDependency(name: string): void;
  removeRunDependency(name: string): void;

  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  _calloc: CFunction;
  _free: CFunction;
  _malloc_usable_size: CFunction;
  _sbrk: CFunction;
  _emscripten_stack_get_base: CFunction;
  _emscripten_stack_get_end: CFunction;

  stringToNewUTF8(text: string): number;
  wasmTable: WebAssembly.Table;
  addFunction(implementation: CFunction, signature: string): number;
  GOT: Record<string, WebAssembly.Global>;
  LDSO: { loadedLibsByName: Record<string, { exports: unknown }>; loadedLibsByHandle: object };
  preloadedWasm: Record<string, unknown>;
  loadWebAssemblyModule(library: WebAssembly.Module, flags: object, name: string): unknown;
  __dlopen_js: CFunction;
  __tzset_js: CFunction;
  _ZSTD_estimateDCtxSize: CFunction;
  _ZSTD_initStaticDCtx: CFunction;
  _ZSTD_decompressDCtx: CFunction;

  API: {
    getExpectedKeys(): unknown[];
    serializeHiwireState(): unknown;
    restoreSnapshot(): unknown;
  };
  __PyRuntime: number;
  __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: number;
  _PyMem_GetAllocator: CFunction;
  _PyMem_SetAllocator: CFunction;
  _PyGILState_Check: CFunction;
  _PyGILState_Ensure: CFunction;
  _PyGILState_Release: CFunction;
}

export type Glue = (settings: Emscripten) => Promise<Emscripten>;

export const insides = (pyodide: PyodideAPI): Emscripten => Reflect.get(pyodide, "_module");
