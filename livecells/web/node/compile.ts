// Usage: compile ARCHIVE WHEEL... Replaces a zip of Python files with their bytecode.

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

const [archive = "", ...wheels] = process.argv.slice(2);
const pyodide = await loadPyodide({ indexURL: resolve("node_modules/pyodide") });
for (const wheel of wheels) pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "wheel");
pyodide.FS.writeFile("/code.zip", readFileSync(archive));
const { main } = pyodide.pyimport("pyodide_build.cli.py_compile");
const options = pyodide.toPy(["/code.zip", "--silent", "--compression-level=0"]);
main.callKwargs(options, { standalone_mode: false });
writeFileSync(archive, pyodide.FS.readFile("/code.zip"));
