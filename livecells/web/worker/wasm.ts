// Compiles WebAssembly as it arrives, and gets Pyodide to use the result.

import { fetchFile, type Meter } from "./downloads.ts";

/** WebAssembly is counted as it unzips; this is about its share on the wire. */
export const WASM_ZIPPED = 0.31;

export async function compile(
  name: string,
  meter: Meter,
  downloaded = () => {},
): Promise<WebAssembly.Module> {
  const response = await fetchFile(name);
  const write = (chunk: Uint8Array) => meter.add(chunk.length * WASM_ZIPPED);
  const counted = response.clone().body?.pipeTo(new WritableStream({ write, close: downloaded }));
  // Only the response as it came lets the browser cache the compiled code.
  const headers = { "Content-Type": "application/wasm" };
  const wellTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  const source = wellTyped ? response : new Response(response.body, { headers });
  return (await Promise.all([WebAssembly.compileStreaming(source), counted]))[0];
}

/** Pyodide can't be handed a compiled module, so its next request for one is answered with this. */
export function supply(wasm: Promise<WebAssembly.Module>): Promise<unknown> {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve) => {
    WebAssembly.instantiateStreaming = (_source, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const made = wasm.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports),
      }));
      resolve(made);
      return made;
    };
  });
}

const TINY_BYTES = 64;

/** Emscripten compiles a tiny module for each of hundreds of functions, and most are the same. */
export function reuseTinyModules(): void {
  const made = new Map<string, WebAssembly.Module>();
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      if (!(bytes instanceof Uint8Array) || bytes.length > TINY_BYTES) return new Module(bytes);
      const module = made.get(bytes.join()) ?? new Module(bytes as BufferSource);
      made.set(bytes.join(), module);
      return module;
    },
  });
}
