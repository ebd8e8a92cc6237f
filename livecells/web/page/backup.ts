// A browser may clear a site's storage unasked, as Safari does after seven days away. So this asks
// it not to, and where it won't promise, asks the reader to export their work.

import type { Work } from "../storage/format.ts";
import { allWork, load, onWorkChange } from "../storage/storage.ts";
import { exportText } from "../storage/transfer.ts";
import { element, find, saveFile } from "./dom.ts";

const WARNING =
  "This browser may clear your work if you stay away, in Safari after only seven days. Export it to keep a copy.";

const reminder = element("div", { className: "lc-notice", hidden: true });
let promised: Promise<boolean> | undefined;

const isReal = ({ code, done }: Work) => code !== undefined || done;
const exportedKey = () => `lc-exported ${window.livecells.root.pathname}`;

/** Whether the last export holds all the work. Without storage, another note has the say. */
function isExported(now?: boolean): boolean {
  try {
    if (now !== undefined) localStorage[now ? "setItem" : "removeItem"](exportedKey(), "");
    return localStorage.getItem(exportedKey()) !== null;
  } catch {
    return true;
  }
}

async function review(): Promise<void> {
  const hasWork = Object.values(allWork()).some(isReal);
  if (hasWork) promised ??= navigator.storage?.persist?.().catch(() => false);
  reminder.hidden = !hasWork || (await promised) || isExported();
}

export function exportWork(site: string): void {
  saveFile("my-work.json", exportText(site));
  isExported(true);
  reminder.hidden = true;
}

export function remindToExport(tools: HTMLElement, site: string): void {
  const button = element(
    "button",
    { type: "button", onclick: () => exportWork(site) },
    "Save a copy",
  );
  reminder.replaceChildren(element("span", {}, WARNING), button);
  find(tools, ".lc-toolbar").before(reminder);
  review();
}

onWorkChange(({ place, by }) => {
  const real = place !== undefined && isReal(load(place).work);
  if (real && by) isExported(false);
  // Every key press comes this way, so all the work is read only if that could change something.
  if (!by || (real && reminder.hidden)) review();
});
