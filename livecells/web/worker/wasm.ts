// Changes how Pyodide comes by its WebAssembly modules.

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
