// iOS 18 crashes on WebAssembly's garbage collection. Pyodide uses it in two tiny modules, and does
// without them where they don't compile. This runs first, as it compiles one when it is imported.

import { WITHOUT_GC } from "../protocol.ts";

const TINY_BYTES = 1000;
const THEIR_EXPORTS = /trampoline_call|JsvError_Check/;

function refuseGC<Bytes extends AllowSharedBufferSource>(source: Bytes): Bytes {
  if (source.byteLength < TINY_BYTES && THEIR_EXPORTS.test(new TextDecoder().decode(source))) {
    throw new WebAssembly.CompileError("not on an iPhone or an iPad");
  }
  return source;
}

if (self.name === WITHOUT_GC) {
  const { compile } = WebAssembly;
  WebAssembly.compile = async (source) => compile(refuseGC(source));
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, [source]) => new Module(refuseGC(source)),
  });
}
