// A snapshot is Python's memory once NumPy and the kernel are imported. Packing records one, and a
// browser copies it in, which is far quicker than doing those imports.

import type { Emscripten } from "./emscripten.ts";

/** Written by `node/record.ts`. The snapshot is the heap and then the patches, in Zstandard. */
export interface SnapshotIndex {
  heap: Stretch;
  /** The stretches of static data that starting Python changed. */
  patches: Stretch[];
  /** Memory refers to functions by their places in a table. */
  functionCount: number;
  /** The exported functions that have a place there already when Emscripten comes to them. */
  knownFunctions: Record<string, number>;
  /** What Python holds of JavaScript: Pyodide's record of objects, and NumPy's core. */
  objects: unknown;
  libraryHandle: number;
  /** Where the C library keeps the time zone. */
  timeZone: number[];
}

export type Stretch = [start: number, length: number];

/** Before linking. WebKit doesn't recognise these in the table, and would give each a second place. */
export function placeKnownFunctions(module: Emscripten, index: SnapshotIndex): void {
  for (const [name, place] of Object.entries(index.knownFunctions)) {
    module.GOT[name] = new WebAssembly.Global({ value: "i32", mutable: true }, place);
  }
}

/** `module` must be linked, but not started. */
export function restoreSnapshot(
  module: Emscripten,
  index: SnapshotIndex,
  packed: Uint8Array,
): void {
  if (linkedFunctions(module) !== index.functionCount) {
    throw new Error("this browser lays Python out differently from its snapshot");
  }
  const trampoline = trampolineOf(module);
  const [chosenByThisBrowser = 0] = trampoline;

  const [heapStart, heapLength] = index.heap;
  const total = index.patches.reduce((sum, [, length]) => sum + length, heapLength);
  decompress(module, packed, [heapStart, total]);
  let next = heapStart + heapLength;
  for (const [start, length] of index.patches) {
    module.HEAPU8.copyWithin(start, next, next + length);
    next += length;
  }
  module.HEAPU8.fill(0, heapStart + heapLength, next);

  trampoline[0] = chosenByThisBrowser;
  module.__tzset_js(...index.timeZone);
  module.__dlopen_js(index.libraryHandle);
  // Pyodide's own way would hold a second copy of all memory.
  module.API.restoreSnapshot = () => index.objects;
}

/** The word of memory naming CPython's helper for calling C, or 0 if this browser can't have one. */
function trampolineOf(module: Emscripten): Uint32Array {
  const offset = module.HEAPU32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4] ?? 0;
  return new Uint32Array(module.HEAPU32.buffer, module.__PyRuntime + offset, 1);
}

/** That helper comes last in the table, and is not counted. */
export const linkedFunctions = (module: Emscripten): number =>
  trampolineOf(module)[0] || module.wasmTable.length;

/** With the Zstandard inside Pyodide. It overwrites the heap, so it works at the stack's far end. */
function decompress(module: Emscripten, packed: Uint8Array, [start, length]: Stretch): void {
  const workspace = module._emscripten_stack_get_end();
  const workspaceSize = module._ZSTD_estimateDCtxSize();
  const source = workspace + workspaceSize;
  module.HEAPU8.set(packed, source);
  const context = module._ZSTD_initStaticDCtx(workspace, workspaceSize);
  if (module._ZSTD_decompressDCtx(context, start, length, source, packed.length) !== length) {
    throw new Error("its snapshot is damaged");
  }
}
