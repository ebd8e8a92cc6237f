// Starts a worker. The head does so before the page is even parsed.

import type { EarlyWorker } from "../head/context.ts";
import { type Compiled, type FromWorker, type ToWorker, WITHOUT_GC } from "../protocol.ts";
import { whyNotLoaded } from "./diagnosis.ts";
import { OLDEST_BROWSERS } from "./network.ts";

/** Why Python can't run here, if it can't. */
export function obstacle(): string | undefined {
  if (location.protocol === "file:") {
    return "Cells can't run in a page opened from a file. Serve its folder over HTTP, for example with python3 -m http.server.";
  }
  if (typeof WebAssembly !== "object" || typeof Worker !== "function") {
    return "Cells can't run here: this browser has no WebAssembly, or has it switched off.";
  }
  if (typeof DecompressionStream !== "function" || !("Tag" in WebAssembly)) {
    return `Cells can't run here: this browser is too old. They need ${OLDEST_BROWSERS}, or later.`;
  }
  return undefined;
}

/** Whether Python may be downloaded before the reader asks for it. */
export const mayLoadUnasked = (): boolean => !obstacle() && !navigator.connection?.saveData;

/** An iPad calls itself a Mac, and only the page can tell that it has a touch screen. */
const isAppleMobile = ({ userAgent, platform, maxTouchPoints } = navigator): boolean =>
  /iPhone|iPad|iPod/.test(userAgent + platform) ||
  (/Mac/.test(userAgent + platform) && maxTouchPoints > 0);

/** On a first visit, Python's downloads wait until `after` has settled. */
export function launch(wasm?: Compiled, after?: () => Promise<unknown>): EarlyWorker {
  const { settings, root } = window.livecells;
  const url = new URL(settings.worker, root);
  const worker = new Worker(url, { type: "module", name: isAppleMobile() ? WITHOUT_GC : "" });
  const inbox: FromWorker[] = [];
  worker.onmessage = (event) => inbox.push(event.data);
  worker.onerror = async () => {
    const data: FromWorker = { type: "unreachable", reason: await whyNotLoaded(url) };
    worker.dispatchEvent(new MessageEvent("message", { data }));
  };
  const kept = Boolean(navigator.serviceWorker?.controller);
  // It arrives once the page's thread has a moment, so Python doesn't hold up the first paint.
  const start = () => worker.postMessage({ type: "start", wasm, kept } satisfies ToWorker);
  if (after && !kept) after().then(start, start);
  else start();
  return { worker, inbox };
}
