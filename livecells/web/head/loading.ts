// Loads the cells' script, and keeps the presses that come before it.

import { whyNotLoaded } from "../python/diagnosis.ts";

const PATIENCE_MILLISECONDS = 3000;
let requested = false;

export function loadScript(): void {
  if (requested) return;
  requested = true;
  const { settings, root, presses } = window.livecells;
  const script = document.createElement("script");
  script.src = new URL(settings.script, root).href;
  script.onerror = async () => {
    const reason = await whyNotLoaded(script.src);
    requested = false; // the next press tries again
    for (const button of presses.splice(0)) offerRetry(button, reason);
  };
  document.head.append(script);
}

/** The script and the first demo's pictures answer the first taps, so Python waits for them. */
export function firstTapArrival(): Promise<unknown> {
  const { settings, root } = window.livecells;
  const href = new URL(settings.script, root).href;
  const script = new Promise((onload) => {
    const hint = { rel: "preload", as: "script", href, onload, onerror: onload };
    document.head.append(Object.assign(document.createElement("link"), hint));
  });
  // The script will find these in the browser's cache.
  const pictures =
    settings.firstPreviews && fetch(new URL(settings.firstPreviews, root)).then((r) => r.blob());
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  return Promise.race([Promise.allSettled([script, pictures]), patience]);
}

function offerRetry(button: HTMLElement, reason: string): void {
  button.closest("[data-cell]")?.setAttribute("data-state", "stored");
  const area = button.closest(".lc-cell, .lc-question, .lc-tools")?.querySelector(".lc-notices");
  if (!area) return;
  area.innerHTML = `<div class="lc-notice" role="alert"><span></span><button type="button">Retry</button></div>`;
  area.querySelector("span")?.append(`This page has not fully loaded. ${reason}`);
  const press = () =>
    button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  area.querySelector("button")?.addEventListener("click", press); // a handle has no click()
}

/** Whatever is ready stops its own clicks, so those that come as far as the window are early. */
export function keepEarlyPresses(): void {
  addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>(
      ":is(.lc-cell, .lc-tools) button[data-action], .lc-submit button, .lc-output [data-press]:not([role])",
    );
    if (!button) return;
    if (["run", "check"].includes(button.dataset.action ?? "")) {
      button.closest("[data-cell]")?.setAttribute("data-state", "waiting");
    }
    window.livecells.presses.push(button);
    loadScript();
  });
  addEventListener("submit", (event) => {
    if ((event.target as Element).matches(".lc-controls, .lc-question")) event.preventDefault();
  });
}
