// The reader's tools at the foot of a page: restart, export, import and reset.

import type { Work } from "../work/format.ts";
import { allWork, load, save } from "../work/storage.ts";
import { exportText, readExport } from "../work/transfer.ts";
import { element, find, pressed, saveFile } from "./dom.ts";
import { messageOf, Notices, warnIfUnsaved } from "./notices.ts";

export function wireTools(root: HTMLElement, page: string, restart: () => void): void {
  const notices = new Notices(find(root, ".lc-notices"));
  const tell = (text: string) => notices.show("tools", text);

  function saveAll(records: Record<string, Work>): void {
    for (const [place, work] of Object.entries(records)) warnIfUnsaved(save(place, work));
  }

  function replace(records: Record<string, Work>, verb: string): void {
    const places = Object.keys(records);
    const before = Object.fromEntries(places.map((place) => [place, load(place).work]));
    saveAll(records);
    const Undo = () => {
      saveAll(before);
      tell("Your work is as it was.");
    };
    const count = `${places.length} ${places.length === 1 ? "cell or question" : "cells and questions"}`;
    notices.show("tools", `${verb} the work in ${count}.`, places.length ? { Undo } : {});
  }

  function reset(prefix: string): void {
    const places = Object.keys(allWork()).filter((place) => place.startsWith(prefix));
    if (places.length) replace(Object.fromEntries(places.map((place) => [place, {}])), "Cleared");
    else notices.show("empty", "There is no saved work to clear.");
  }

  const chooser = element("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
  });
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    try {
      if (file) replace(await readExport(file, await window.livecells.pages), "Imported");
    } catch (error) {
      tell(messageOf(error));
    }
    chooser.value = "";
  };
  root.append(chooser);

  const actions: Record<string, () => void> = {
    restart() {
      restart();
      tell("Python was restarted. Your code is as you left it.");
    },
    export: () => saveFile("my-work.json", exportText()),
    import: () => chooser.click(),
    "reset-page": () => reset(`${page}#`),
    "reset-all": () => confirm("Clear your edits and answers on every page?") && reset(""),
  };
  root.addEventListener("click", (event) => {
    notices.hide("empty");
    actions[pressed(event)?.dataset.action ?? ""]?.();
  });
}
