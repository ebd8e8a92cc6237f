// Starts Pyodide on our file system, and the kernel in it. Packing runs this too, under Node.

import { type Lockfile, loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import type { Emscripten, Glue } from "./emscripten.ts";
import { type FileSystem, mountTree, type PackReader, type Tree } from "./files.ts";
import { placeKnownFunctions, restoreSnapshot, type SnapshotIndex } from "./snapshot.ts";

export interface Kernel {
  preload(module: string): void;
  run(request: string): string | PromiseLike<string>;
  assist(kind: string, code: string, position: number): string;
  write(stream: "stdout" | "stderr", text: string): void;
  flush(): void;
}

/** What `kernel/browser/entry.py` calls. */
export interface KernelHost {
  show(start: number, blocks: string): void;
  remind(seconds: number, signal: number): void;
  ask(prompt: string): Promise<string>;
  fetchNow(url: string): Uint8Array | undefined;
}

export interface Parts {
  glue: Glue;
  /** NumPy's compiled core, and the path by which Python knows it. */
  library: Promise<WebAssembly.Module>;
  libraryPath: string;
  tree: Promise<Tree>;
  read: PackReader;
  config: PyodideConfig;
}

export function resumePython(
  parts: Parts,
  index: SnapshotIndex,
  snapshot: Promise<Uint8Array>,
): Promise<PyodideAPI> {
  const glue: Glue = async (settings) => {
    const { instantiateWasm } = settings;
    settings.instantiateWasm = (imports, done) => {
      placeKnownFunctions(settings, index);
      return instantiateWasm(imports, done);
    };
    const [module, packed] = await Promise.all([parts.glue(settings), snapshot]);
    restoreSnapshot(module, index, packed);
    return module;
  };
  // Any snapshot keeps Pyodide from starting Python itself.
  const config = { ...parts.config, _loadSnapshot: new Uint8Array() };
  return startPython({ ...parts, glue, config });
}

/** Unless `config` has a snapshot, this starts from nothing. */
export function startPython(parts: Parts): Promise<PyodideAPI> {
  return loadPyodide({
    lockFileContents: { info, packages: {} } as Lockfile,
    // Every packing must give the same snapshot, so that readers needn't download it again.
    _sysExecutable: "./this.program",
    env: {
      LANG: "C.UTF-8",
      PYTHONHASHSEED: "0",
      MPLBACKEND: "module://livecells.kernel.output.figures",
      // The standard library is a folder in our tree, where Pyodide expects a zip.
      PYTHONPATH: `/lib/python${info.python.split(".", 2).join(".")}`,
    },
    fsInit: async (fs) => mountTree(fs as unknown as FileSystem, await parts.tree, parts.read),
    createPyodideModule: ((module: Emscripten) => createModule(module, parts)) as never,
    ...parts.config,
  });
}

/** Links NumPy's core before anything runs, which puts it at the same addresses every time. */
async function createModule(module: Emscripten, parts: Parts): Promise<Emscripten> {
  const path = parts.libraryPath;
  const { instantiateWasm } = module;
  const instantiated = new Promise<void>((resolve) => {
    module.instantiateWasm = (imports, done) => {
      module.addRunDependency(path);
      return instantiateWasm(imports, (...made) => resolve(done(...made)));
    };
  });
  const linked = Promise.all([parts.library, instantiated]).then(([library]) => {
    module.preloadedWasm[path] = module.loadWebAssemblyModule(library, {}, path);
    module.removeRunDependency(path);
  });
  await Promise.all([parts.glue(module), linked]);
  // A snapshot's first JavaScript objects are fixed. Pyodide's list goes on to its event loop's.
  const { getExpectedKeys } = module.API;
  module.API.getExpectedKeys = () => getExpectedKeys().slice(0, 3);
  return module;
}

export function startKernel(pyodide: PyodideAPI, host: KernelHost, settings: object): Kernel {
  const { BrowserKernel } = pyodide.pyimport("livecells.kernel.browser.entry");
  return BrowserKernel(host, JSON.stringify(settings));
}
