// The reader's tools at the foot of a page: restart, export, import and reset.

import type { Work } from "../storage/format.ts";
import { merge } from "../storage/merge.ts";
import { allWork, load, save } from "../storage/storage.ts";
import { type Export, exportText, readExport } from "../storage/transfer.ts";
import { element, find, pressed, saveFile } from "./dom.ts";
import { messageOf, Notices, warnIfUnsaved } from "./notices.ts";

const counted = (count: number) =>
  `${count} ${count === 1 ? "cell or question" : "cells and questions"}`;

/** Gives a function that takes the change back, keeping whatever has been done there since. */
function change(place: string, work: Work): () => void {
  const before = load(place).work;
  warnIfUnsaved(save(place, work));
  const after = JSON.stringify(load(place).work);
  return () => {
    const now = load(place).work;
    warnIfUnsaved(save(place, JSON.stringify(now) === after ? before : merge(now, before, "undo")));
  };
}

/** `restart` gives the reason why there is no Python to restart, if there is none. */
export function wireTools(root: HTMLElement, restart: () => string | undefined): void {
  const { livecellsPage: page = "", site = "" } = root.dataset;
  const notices = new Notices(find(root, ".lc-notices"));
  const tell = (text: string) => notices.show("reply", text);
  const steps: { text: string; undos: (() => void)[] }[] = [];

  function offerUndo(): void {
    const step = steps.at(-1);
    if (!step) return notices.hide("undo");
    const Undo = () => {
      for (const undo of steps.pop()?.undos ?? []) undo();
      offerUndo();
      tell("That was undone.");
    };
    notices.show("undo", step.text, { Undo });
  }

  function replace(records: [string, Work][], text: string): void {
    steps.push({ text, undos: records.map(([place, work]) => change(place, work)) });
    notices.hide("reply");
    offerUndo();
  }

  function reset(prefix: string): void {
    const places = Object.keys(allWork()).filter((place) => place.startsWith(prefix));
    if (!places.length) return tell("There is no saved work to clear.");
    replace(
      places.map((place) => [place, {}]),
      `Cleared the work in ${counted(places.length)}.`,
    );
  }

  async function take({ work }: Export): Promise<void> {
    const pages = Object.keys(await window.livecells.pages);
    const records = Object.entries(work).map(([place, theirs]): [string, Work] => [
      place,
      merge(load(place).work, theirs, "file"),
    ]);
    if (!records.length) return tell("That file holds no work.");
    const stray = records.find(([place]) => !pages.includes(place.split("#")[0] ?? ""));
    const note =
      stray && pages.length
        ? ` Some of it, such as “${stray[0]}”, is for pages that this site doesn't have.`
        : "";
    replace(records, `Imported the work in ${counted(records.length)}.${note}`);
  }

  async function open(file: File): Promise<void> {
    try {
      const content = await readExport(file);
      if (content.site === site) return await take(content);
      // It may be this site after all, under an earlier name.
      notices.show(
        "reply",
        `“${file.name}” holds work from another site, “${content.site.slice(0, 80)}”. Nothing was changed.`,
        { "Import it anyway": () => take(content) },
      );
    } catch (error) {
      tell(messageOf(error));
    }
  }

  const chooser = element("input", { type: "file", accept: ".json", hidden: true });
  chooser.onchange = () => {
    const [file] = chooser.files ?? [];
    notices.hide("reply");
    if (file) open(file);
    chooser.value = "";
  };
  root.append(chooser);

  const actions: Record<string, () => void> = {
    restart: () => tell(restart() ?? "Python was restarted. Your code is as you left it."),
    export: () => saveFile("my-work.json", exportText(site)),
    import: () => chooser.click(),
    "reset-page": () => reset(`${page}#`),
    "reset-all": () => confirm("Clear your edits and answers on every page?") && reset(""),
  };
  root.addEventListener("click", (event) => {
    const action = actions[pressed(event)?.dataset.action ?? ""];
    if (!action) return;
    event.stopPropagation();
    notices.hide("reply");
    action();
  });
}
