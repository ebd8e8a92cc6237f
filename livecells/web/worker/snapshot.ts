// A snapshot is Python's memory once NumPy and the kernel are imported, before any cell has run.
// Copying it back in is far quicker than doing those imports again.

import type { Emscripten } from "./emscripten.ts";

export interface SnapshotIndex {
  /** Where each stretch of the snapshot's bytes belongs. */
  stretches: [start: number, end: number][];
  /** Memory points into the table of functions, which must be laid out as it was. */
  tableLength: number;
  /** What Python holds of JavaScript: Pyodide's record of objects, and NumPy's core. */
  objects: unknown;
  libraryHandles: number[];
}

export interface Snapshot {
  index: SnapshotIndex;
  bytes: Uint8Array<ArrayBuffer>;
}

export function takeSnapshot(module: Emscripten): Snapshot {
  // Between these lies the stack, which is large and is empty now.
  const statics = module.HEAPU8.subarray(0, module._emscripten_stack_get_end());
  const heap = module.HEAPU8.subarray(module._emscripten_stack_get_base(), module._sbrk(0));
  const bytes = new Uint8Array(statics.length + heap.length);
  bytes.set(statics);
  bytes.set(heap, statics.length);
  const index: SnapshotIndex = {
    stretches: [statics, heap].map(({ byteOffset, length }) => [byteOffset, byteOffset + length]),
    tableLength: module.wasmTable.length,
    objects: module.API.serializeHiwireState(),
    libraryHandles: Object.keys(module.LDSO.loadedLibsByHandle).map(Number).filter(Boolean),
  };
  return { index, bytes };
}

/** `module` must be linked, but not started. */
export function restoreSnapshot(module: Emscripten, { index, bytes }: Snapshot): void {
  const length = index.stretches.reduce((sum, [start, end]) => sum + end - start, 0);
  if (length !== bytes.length || index.tableLength !== module.wasmTable.length) {
    throw new Error("the snapshot does not fit this Python");
  }
  let read = 0;
  for (const [start, end] of index.stretches) {
    if (end > module.HEAPU8.length) module.growMemory(end);
    module.HEAPU8.set(bytes.subarray(read, read + end - start), start);
    read += end - start;
  }
  for (const handle of index.libraryHandles) module.__dlopen_js(handle);
  // Pyodide's own way would hold a second copy of all memory, the stack too.
  module.API.restoreSnapshot = () => index.objects;
}
