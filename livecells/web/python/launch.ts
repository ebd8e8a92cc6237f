// Starts a worker. The head does so before the page is even parsed.

import type { EarlyWorker } from "../head/context.ts";
import type { Compiled, FromWorker, ToWorker } from "../protocol.ts";

/** Why Python can't run here, if it can't. */
export function obstacle(): string | undefined {
  if (location.protocol === "file:") {
    return "Cells can't run in a page opened from a file. Serve its folder over HTTP, for example with python3 -m http.server.";
  }
  if (typeof WebAssembly !== "object" || typeof Worker !== "function") {
    return "Cells can't run here: this browser has no WebAssembly, or has it switched off.";
  }
  return undefined;
}

/** Whether Python may be downloaded before the reader asks for it. */
export const mayLoadUnasked = (): boolean => !obstacle() && !navigator.connection?.saveData;

export function launch(wasm?: Compiled): EarlyWorker {
  const { settings, root } = window.livecells;
  const worker = new Worker(new URL(settings.worker, root), { type: "module" });
  const inbox: FromWorker[] = [];
  worker.onmessage = (event) => inbox.push(event.data);
  worker.onerror = () => {
    const data: FromWorker = { type: "unreachable", reason: "its script did not load" };
    worker.dispatchEvent(new MessageEvent("message", { data }));
  };
  const kept = Boolean(navigator.serviceWorker?.controller);
  // It arrives once the page's thread has a moment, so Python doesn't hold up the first paint.
  worker.postMessage({ type: "start", wasm, kept } satisfies ToWorker);
  return { worker, inbox };
}
