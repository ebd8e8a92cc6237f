// Brings each page's cells and questions to life, and clears away the last page's.

import { Cell } from "../cell/cell.ts";
import { mountEditors } from "../editor/mounting.ts";
import { isOtherDeployment, onEachPage } from "../head/context.ts";
import { keepForOffline } from "../offline/keep.ts";
import { mayLoadUnasked, obstacle } from "../python/launch.ts";
import { Python } from "../python/python.ts";
import { Question } from "../questions/question.ts";
import { onWorkChange } from "../storage/storage.ts";
import { findAll } from "./dom.ts";
import { openLink } from "./links.ts";
import { fallSilent, hideBanners, showBanner } from "./notices.ts";
import { wireTools } from "./tools.ts";

const python = new Python(keepForOffline);
let tools: HTMLElement | null = null;
let cells = new Map<string, Cell>();
let questions: Question[] = [];
let shown = new AbortController();

async function showPage(): Promise<void> {
  if (tools?.isConnected) return;
  for (const cell of cells.values()) cell.destroy();
  shown.abort();
  shown = new AbortController();
  const { signal } = shown;
  const ours = new Map<string, Cell>();
  cells = ours;
  questions = [];
  tools = document.querySelector("[data-livecells-page]");
  hideBanners("link", "obstacle");
  fallSilent();
  if (isOtherDeployment()) return;
  if (!tools) {
    hideBanners("storage");
    return openLink(ours); // its cell may have moved from here
  }

  const page = tools.dataset.livecellsPage ?? "";
  const roots = findAll(document, "[data-cell]");
  if (roots.length && mayLoadUnasked()) python.start();
  for (const root of roots) ours.set(root.dataset.cell ?? "", new Cell(root, page, python, ours));
  questions = findAll<HTMLFormElement>(document, "[data-question]").map(
    (form) => new Question(form, page),
  );
  wireTools(tools, () => obstacle() ?? void python.restart());
  for (const root of findAll(document, ".lc-cell, .lc-question, .lc-tools")) {
    // Material turns the page on n and p, and opens its search on s, f and /.
    root.addEventListener("keydown", (event) => event.stopPropagation());
  }
  const reason = roots.length && obstacle();
  if (reason) showBanner("obstacle", reason);

  await openLink(ours);
  for (const button of window.livecells.presses.splice(0)) {
    if (!button.isConnected) continue;
    const cell = ours.get(button.closest<HTMLElement>("[data-cell]")?.dataset.cell ?? "");
    if (!cell || cell.takesEarlyPress()) {
      button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
    }
  }
  for (const cell of ours.values()) cell.redraw();
  await mountEditors([...ours.values()], signal);
}

onEachPage(showPage);
addEventListener("hashchange", () => openLink(cells));
onWorkChange(({ place, by }) => {
  for (const item of [...cells.values(), ...questions]) {
    if (item !== by && (place === undefined || place === item.place)) item.restore();
  }
});
