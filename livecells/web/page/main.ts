// Brings each page's cells and questions to life, and clears away the last page's.

import { onEachPage } from "../head/context.ts";
import { mayLoadUnasked, obstacle } from "../head/launch.ts";
import { fromFragment, MARK } from "../work/share.ts";
import { onWorkChange } from "../work/storage.ts";
import { Cell } from "./cell.ts";
import { breathe, findAll } from "./dom.ts";
import { messageOf, showBanner } from "./notices.ts";
import { keepForOffline } from "./offline.ts";
import { Python } from "./python.ts";
import { Question } from "./question.ts";
import { wireTools } from "./tools.ts";

const python = new Python(keepForOffline);
let tools: HTMLElement | null = null;
let cells = new Map<string, Cell>();
let questions: Question[] = [];

async function showPage(): Promise<void> {
  if (tools?.isConnected) return;
  for (const cell of cells.values()) cell.destroy();
  const ours = new Map<string, Cell>();
  cells = ours;
  questions = [];
  tools = document.querySelector("[data-livecells-page]");
  if (!tools) return;
  const { settings, presses } = window.livecells;
  // A page from a newer deployment must not run on this one's Python.
  if (tools.dataset.version !== `${settings.script} ${settings.worker}`) return location.reload();

  const page = tools.dataset.livecellsPage ?? "";
  const roots = findAll(document, "[data-cell]");
  if (roots.length && mayLoadUnasked()) python.start();
  for (const root of roots) ours.set(root.dataset.cell ?? "", new Cell(root, page, python, ours));
  questions = findAll<HTMLFormElement>(document, "[data-question]").map(
    (form) => new Question(form, page),
  );
  wireTools(tools, page, () => obstacle() ?? python.restart());
  for (const root of findAll(document, ".lc-cell, .lc-question, .lc-tools")) {
    // Material turns the page on n and p, and opens its search on s, f and /.
    root.addEventListener("keydown", (event) => event.stopPropagation());
  }
  const reason = roots.length && obstacle();
  if (reason) showBanner("obstacle", reason);

  await openLink();
  for (const button of presses.splice(0)) if (button.isConnected) button.click();
  for (const cell of ours.values()) cell.redraw();
  for (const cell of ours.values()) {
    if (cells !== ours) return;
    cell.mountEditor();
    await breathe();
  }
}

async function openLink(): Promise<void> {
  if (!location.hash.startsWith(MARK)) return;
  try {
    const shared = await fromFragment(location.hash);
    // If the author has since removed that cell, its code still gets a place.
    const cell = cells.get(shared.cell) ?? [...cells.values()].at(-1);
    if (!cells.has(shared.cell))
      showBanner(
        "link",
        "This link's cell is no longer on the page, so its code is shown in another.",
      );
    cell?.host(shared);
  } catch (error) {
    showBanner("link", messageOf(error));
  }
}

onEachPage(showPage);
addEventListener("hashchange", openLink);
onWorkChange(({ place, by }) => {
  for (const item of [...cells.values(), ...questions]) {
    if (item !== by && (place === undefined || place === item.place)) item.restore();
  }
});
