// Node 20 has no Zstandard, but Pyodide's Python has.

import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

export async function zstandard(bytes: Uint8Array): Promise<Uint8Array> {
  const pyodide = await loadPyodide({ indexURL: resolve("node_modules/pyodide") });
  const { compress } = pyodide.pyimport("compression.zstd");
  return compress(pyodide.toPy(new Uint8Array(bytes)), 19).toJs();
}
