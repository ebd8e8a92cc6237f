// The reader's tools at the foot of a page: restart, export, import, reset and the offline copy.

import { offerOfflineCopy } from "../offline/saving.ts";
import { isBlank, type Work } from "../storage/format.ts";
import { allWork, load, save } from "../storage/storage.ts";
import { type Export, readExport } from "../storage/transfer.ts";
import { afterReset, contentOf, merge, undone } from "../storage/versions.ts";
import { exportWork, remindToExport } from "./backup.ts";
import { element, find, pressed } from "./dom.ts";
import { messageOf, Notices, warnIfUnsaved } from "./notices.ts";

const MAX_NAMED = 5;

const counted = (count: number) =>
  `${count} ${count === 1 ? "cell or question" : "cells and questions"}`;

interface Changed {
  place: string;
  before: Work;
  after: Work;
}

/** Nothing, if the place's work stays as it was. */
function change(place: string, how: (work: Work) => Work): Changed[] {
  const before = load(place).work;
  const after = how(before);
  if (JSON.stringify(after) === JSON.stringify(before)) return [];
  warnIfUnsaved(save(place, after));
  return [{ place, before, after }];
}

/** `restart` gives the reason why there is no Python to restart, if there is none. */
export function wireTools(root: HTMLElement, restart: () => string | undefined): void {
  const { livecellsPage: page = "", site = "" } = root.dataset;
  const notices = new Notices(find(root, ".lc-notices"));
  const tell = (text: string) => notices.show("reply", text);
  const steps: { text: string; changes: Changed[] }[] = [];

  function offerUndo(): void {
    const step = steps.at(-1);
    if (!step) return notices.hide("undo");
    const Undo = () => {
      steps.pop();
      let since = false;
      for (const { place, before, after } of step.changes.reverse()) {
        change(place, (now) => {
          since ||= contentOf(now) !== contentOf(after);
          return undone(before, after, now);
        });
      }
      offerUndo();
      const rest = " What you had changed since is kept, in its cell or under Versions there.";
      tell(`That was undone.${since ? rest : ""}`);
    };
    notices.show("undo", step.text, { Undo });
  }

  function report(changes: Changed[], text: string): void {
    steps.push({ text, changes });
    notices.hide("reply");
    offerUndo();
  }

  function reset(prefix: string, how: (work: Work) => Work): void {
    const places = Object.keys(allWork()).filter((place) => place.startsWith(prefix));
    const changes = places.flatMap((place) => change(place, how));
    if (changes.length) report(changes, `Cleared the work in ${counted(changes.length)}.`);
    else tell("There is no saved work to clear.");
  }

  async function take({ work }: Export): Promise<void> {
    if (!work.length) return tell("That file holds no work.");
    const pages = Object.keys(await window.livecells.pages);
    const clashes = work.filter(([place, theirs]) => {
      const ours = load(place).work;
      return !isBlank(ours) && !isBlank(theirs) && contentOf(ours) !== contentOf(theirs);
    });
    const named = clashes.slice(0, MAX_NAMED).map(([place]) => `“${place.slice(0, 80)}”`);
    const [stray] = work.find(([place]) => !pages.includes(place.split("#")[0] ?? "")) ?? [];
    const sentences = [
      `Imported the work in ${counted(work.length)}.`,
      clashes.length &&
        `It differs from yours in ${named.join(", ")}${clashes.length > MAX_NAMED ? " and others" : ""}. Both are kept: see Versions in each such cell.`,
      stray &&
        pages.length &&
        `Some of it, such as “${stray.slice(0, 80)}”, is for pages that this site doesn't have.`,
    ];
    const changes = work.flatMap(([place, theirs]) => change(place, (ours) => merge(ours, theirs)));
    report(changes, sentences.filter(Boolean).join(" "));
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
  remindToExport(root, site);
  offerOfflineCopy(root);

  const actions: Record<string, () => void> = {
    restart: () => tell(restart() ?? "Python was restarted. Your code is as you left it."),
    export: () => exportWork(site),
    import: () => chooser.click(),
    "reset-page": () => reset(`${page}#`, (work) => ({ kept: afterReset(work).kept })),
    "reset-all": () =>
      confirm("Clear your edits, answers and kept versions on every page?") &&
      reset("", () => ({})),
  };
  root.addEventListener("click", (event) => {
    const action = actions[pressed(event)?.dataset.action ?? ""];
    if (!action) return;
    event.stopPropagation();
    notices.hide("reply");
    action();
  });
}
