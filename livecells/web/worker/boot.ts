// Starts Pyodide on our file system, and the kernel in it. Packing runs this too, under Node.

import { type Lockfile, loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import { type FileSystem, mountTree, type PackReader, type Tree } from "./files.ts";

export interface Kernel {
  start(): void;
  preload(module: string): void;
  run(request: string): string | PromiseLike<string>;
  assist(kind: string, code: string, position: number): string;
  write(stream: "stdout" | "stderr", text: string): void;
  flush(): void;
}

/** What `kernel/browser.py` calls. */
export interface KernelHost {
  show(start: number, blocks: string): void;
  remind(seconds: number, signal: number): void;
  ask(prompt: string): Promise<string>;
  fetchNow(url: string): Uint8Array | undefined;
}

export function startPython(
  tree: Promise<Tree>,
  read: PackReader,
  config: PyodideConfig,
): Promise<PyodideAPI> {
  return loadPyodide({
    lockFileContents: { info, packages: {} } as Lockfile,
    env: {
      MPLBACKEND: "module://livecells.kernel.figures",
      // The standard library is a folder in our tree, where Pyodide expects a zip.
      PYTHONPATH: `/lib/python${info.python.split(".", 2).join(".")}`,
    },
    fsInit: async (fs) => mountTree(fs as unknown as FileSystem, await tree, read),
    ...config,
  });
}

export function startKernel(pyodide: PyodideAPI, host: KernelHost, settings: object): Kernel {
  const { BrowserKernel } = pyodide.pyimport("livecells.kernel.browser");
  return BrowserKernel(host, JSON.stringify(settings));
}
