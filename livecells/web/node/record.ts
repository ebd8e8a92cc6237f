// Records a snapshot that any browser can resume: see `worker/snapshot.ts`.

import type { PyodideAPI } from "pyodide";
import { type Parts, startPython } from "../worker/boot.ts";
import { type Emscripten, type Glue, type Imports, insides } from "../worker/emscripten.ts";
import { linkedFunctions, type SnapshotIndex, type Stretch } from "../worker/snapshot.ts";

const BLOCK = 1024;
// CPython's `PyMemAllocatorEx`, whose second field is `malloc`, and its `PYMEM_DOMAIN_OBJ`.
const ALLOCATOR_BYTES = 20;
const OBJECTS = 2;

/** `prepare` runs first. It may load no shared library but NumPy's core. */
export async function recordSnapshot(
  parts: Parts,
  prepare: (pyodide: PyodideAPI) => void,
): Promise<[SnapshotIndex, Uint8Array]> {
  // So that every machine records the same bytes.
  process.env.TZ = "UTC";
  const { now } = Date;
  Date.now = () => 0;

  let unstarted = new Uint8Array();
  let knownFunctions = {};
  let functionCount = 0;
  let allocatePlainly = () => {};
  const timeZone: number[] = [];
  const glue: Glue = (module) => {
    const { instantiateWasm } = module;
    module.instantiateWasm = (imports, done) =>
      instantiateWasm(asInBrowser(module, imports, timeZone), (instance, compiled) => {
        const firstNewPlace = (instance.exports.__indirect_function_table as WebAssembly.Table)
          .length;
        done(instance, compiled);
        knownFunctions = alreadyPlaced(module, instance, firstNewPlace);
      });
    module.onRuntimeInitialized = () => {
      unstarted = module.HEAPU8.slice();
      functionCount = linkedFunctions(module);
      allocatePlainly = allocateZeros(module);
    };
    return parts.glue(module);
  };
  const pyodide = await startPython({ ...parts, glue });
  prepare(pyodide);
  allocatePlainly();
  Date.now = now;

  const module = insides(pyodide);
  const [libraryHandle, ...others] = Object.keys(module.LDSO.loadedLibsByHandle)
    .map(Number)
    .filter(Boolean);
  if (!libraryHandle || others.length) throw new Error("a snapshot must hold just one library");
  zeroFreedMemory(module);
  // The stack lies between the static data and the heap, and is empty now.
  const statics = module.HEAPU8.subarray(0, module._emscripten_stack_get_end());
  const heapStart = module._emscripten_stack_get_base();
  const heap: Stretch = [heapStart, module._sbrk(0) - heapStart];
  const patches = differences(statics, unstarted);
  const bytes = Buffer.concat(
    [heap, ...patches].map(([start, length]) => module.HEAPU8.subarray(start, start + length)),
  );
  const objects = module.API.serializeHiwireState();
  return [
    { heap, patches, functionCount, knownFunctions, objects, libraryHandle, timeZone },
    bytes,
  ];
}

/** Python asks a few things of its surroundings as it starts, and keeps the answers. */
function asInBrowser(module: Emscripten, imports: Imports, timeZone: number[]): Imports {
  const { env } = imports;
  const { _tzset_js, emscripten_asm_const_int } = env;
  env._tzset_js = Object.assign((...addresses: number[]) => {
    timeZone.push(...addresses);
    return _tzset_js(...addresses);
  }, _tzset_js);
  // This way it asks whether it can be suspended. If not, `run_sync` would be left out for good.
  env.emscripten_asm_const_int = Object.assign(
    (...numbers: number[]) => emscripten_asm_const_int(...numbers) || 1,
    emscripten_asm_const_int,
  );
  env._Py_emscripten_runtime = () => module.stringToNewUTF8("a browser");
  return imports;
}

/** Emscripten gives every other exported function the next new place, in order. */
function alreadyPlaced(module: Emscripten, { exports }: WebAssembly.Instance, next: number) {
  const known: SnapshotIndex["knownFunctions"] = {};
  for (const [name, exported] of Object.entries(exports)) {
    const place = typeof exported === "function" && module.GOT[name]?.value;
    if (place === next) next++;
    else if (place) known[name] = place;
  }
  return known;
}

/** What was freed would otherwise be downloaded too. */
function zeroFreedMemory(module: Emscripten): void {
  const taken: number[] = [];
  for (let size = 2 ** 16; size >= 8; size /= 2) {
    const top = module._sbrk(0);
    while (module._sbrk(0) === top) taken.push(module._calloc(size, 1));
  }
  for (const address of taken) module._free(address);
}

function differences(memory: Uint8Array, before: Uint8Array): Stretch[] {
  const stretches: Stretch[] = [];
  for (let start = 0; start < memory.length; start += BLOCK) {
    const block = memory.subarray(start, start + BLOCK);
    if (block.every((byte, offset) => byte === before[start + offset])) continue;
    const last = stretches.at(-1);
    if (last && last[0] + last[1] === start) last[1] += block.length;
    else stretches.push([start, block.length]);
  }
  return stretches;
}

/** Until the function that this gives is called, Python's memory starts as zeros, which pack well. */
function allocateZeros(module: Emscripten): () => void {
  const [plain, zeroing] = [module._calloc(ALLOCATOR_BYTES, 1), module._calloc(ALLOCATOR_BYTES, 1)];
  for (const allocator of [plain, zeroing]) module._PyMem_GetAllocator(OBJECTS, allocator);
  const malloc = (_context: number, size: number) => {
    const address = module._calloc(size || 1, 1);
    module.HEAPU8.fill(0, address, address + module._malloc_usable_size(address));
    return address;
  };
  module.HEAPU32[zeroing / 4 + 1] = module.addFunction(malloc, "iii");
  module._PyMem_SetAllocator(OBJECTS, zeroing);
  return () => module._PyMem_SetAllocator(OBJECTS, plain);
}
