// Save for offline: its button, its progress, and how much of the site this browser holds.

import { element, find } from "../page/dom.ts";
import { announce } from "../page/notices.ts";
import { Copy, type Listed } from "./copy.ts";
import { copyEvents, startServiceWorker } from "./keep.ts";

const LABEL = "Save for offline";
// The list of files is fetched when the button comes into view, or else after Python has been.
const LIST_DELAY_MILLISECONDS = 4000;

// One row for every page, so that saving goes on in sight after a page change.
const button = element("button", { type: "button", onclick: save }, LABEL);
const state = element("span");
const bar = element("progress", { ariaLabel: "Saving", hidden: true });
const row = element("div", { className: "lc-offline" }, button, state, bar);
const watcher = new IntersectionObserver(([entry]) => entry?.isIntersecting && showState());
let known: Promise<Copy> | undefined;

const total = (files: Iterable<Listed>) => [...files].reduce((sum, { size }) => sum + size, 0);
const megabytes = (bytes: number) => `${Math.max(1, Math.ceil(bytes / 1e6))} MB`;
const isPossible = () => Boolean(navigator.serviceWorker && window.caches);
const isSaving = () => !bar.hidden;

export function offerOfflineCopy(tools: HTMLElement): void {
  if (!window.livecells.settings.serviceWorker || location.protocol === "file:") return;
  find(tools, ".lc-notices").after(row);
  watcher.observe(row);
  setTimeout(showState, LIST_DELAY_MILLISECONDS);
}

async function fetchList(): Promise<Copy> {
  const { settings, root } = window.livecells;
  const response = await fetch(new URL(`${settings.serviceWorker}on`, root), { cache: "no-cache" });
  if (!response.ok) throw new Error(`the server answered ${response.status} for the list of files`);
  return new Copy(await response.json(), root);
}

/** A failure stays on show until the next try. */
async function showState(): Promise<void> {
  if (!isPossible()) {
    button.hidden = true;
    state.textContent = "No offline copy can be kept here. It needs HTTPS, and service workers.";
    return;
  }
  try {
    known ??= fetchList();
    const copy = await known;
    const lacking = await copy.lacking();
    const served = (await navigator.serviceWorker.getRegistration())?.active;
    if (isSaving()) return;
    button.textContent = lacking.length ? `${LABEL} (${megabytes(total(lacking))})` : LABEL;
    if (state.matches(".lc-failed")) return;
    if (!served) state.textContent = "This browser has no offline copy.";
    else if (lacking.some(({ ahead }) => ahead)) {
      state.textContent = "The offline copy is incomplete, or out of date.";
    } else if (lacking.length) {
      state.textContent = "Pages and NumPy work offline. The larger parts may not.";
    } else state.textContent = `Saved for offline: ${megabytes(total(copy.files.values()))}.`;
  } catch {
    known = undefined; // pressing the button says what is wrong
  }
}

async function save(): Promise<void> {
  if (isSaving()) return;
  navigator.storage?.persist?.().catch(() => {});
  bar.hidden = false;
  bar.value = 0;
  state.className = "";
  state.textContent = "Saving…";
  try {
    known = fetchList();
    const copy = await known;
    const lacking = new Set(await copy.lacking());
    const size = total(lacking);
    let done = 0;
    const count = (file: Listed) => {
      if (!lacking.has(file)) return;
      done += file.size;
      bar.value = done / (size || 1);
      state.textContent = `Saving… ${(done / 1e6).toFixed(1)} of ${megabytes(size)}`;
    };
    await copy.fill(() => true, count);
    await startServiceWorker(true);
  } catch (error) {
    state.className = "lc-failed";
    state.textContent = `Saving stopped: ${cause(error as Error)}. Press again to go on.`;
  }
  bar.hidden = true;
  await showState();
  announce(state.textContent ?? "", "notice");
}

function cause({ name, message }: Error): string {
  if (name === "QuotaExceededError") return "this browser has no room for it";
  return name === "TypeError" ? "a file could not be downloaded" : message.replace(/\.$/, "");
}

copyEvents.addEventListener("change", showState);
