// Inline before our other scripts, in JavaScript of 2015. It speaks if a browser can't run them.

import { OLDEST_BROWSERS } from "./network.ts";

function tell(cell: Element | null): void {
  const area = cell?.querySelector(".lc-notices");
  if (!cell || !area) return;
  cell.setAttribute("data-state", "stored");
  area.innerHTML = `<div class="lc-notice" role="alert"><span>Cells can't run here: this browser is too old for their script. They need ${OLDEST_BROWSERS}, or later. The stored outputs still show.</span></div>`;
}

function tellInstead(event: Event): void {
  const button = (event.target as Element).closest(".lc-cell button[data-action]");
  if (!button) return;
  event.stopPropagation();
  tell(button.closest(".lc-cell"));
}

function tellAtOnce(): void {
  tell(document.querySelector(".lc-cell"));
  const waiting = document.querySelectorAll(".lc-cell[data-state=waiting]");
  Array.prototype.forEach.call(waiting, tell);
}

addEventListener("error", () => {
  if (!document.currentScript?.matches('[data-livecells], [src*="/livecells/"]')) return;
  addEventListener("click", tellInstead, true);
  addEventListener("DOMContentLoaded", tellAtOnce);
  tellAtOnce();
});
