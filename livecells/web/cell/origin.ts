// Tells the reader when a cell's code is not simply theirs, and what they can do about it.

import { element } from "../page/dom.ts";
import type { Actions, Notices } from "../page/notices.ts";
import { type History, listing } from "./history.ts";
import type { CellWork } from "./work.ts";

interface Setting {
  /** Earlier cells whose shared code Run would run too. */
  companions: { title: string; work: CellWork }[];
  history: History;
  changed(): void;
}

const CODE = {
  link: "This is someone else's code, from a shared link.",
  file: "This code came from an imported file.",
};
const SETTINGS = {
  link: "These are someone else's settings, from a shared link. The code here is the original.",
  file: "These settings came from an imported file.",
};
const TRUST =
  "Code can send your files to anyone. Trust this code only if you wrote it, or have read all of it.";

const folded = (summary: string, content: HTMLElement, open = false) =>
  element("details", { open }, element("summary", {}, summary), content);

export function showOrigin(work: CellWork, notices: Notices, setting: Setting): void {
  const { companions, history } = setting;
  const { from, displaced, isTrusted } = work;
  const doing = (change: () => void) => () => {
    change();
    setting.changed();
  };

  if (!isTrusted || from === "link" || (from && displaced)) {
    const sentences = [
      from ? (work.isEdited ? CODE : SETTINGS)[from] : "This began in a shared link or a file.",
      isTrusted ? "" : "Read it first: it runs only when you press Run.",
      companions.length ? "Run also runs the shared code below, which this cell continues." : "",
      displaced ? "Your own edit is kept." : "",
    ];
    const actions: Actions = from ? { "Keep it as mine": doing(() => work.adopt()) } : {};
    actions[`Back to ${displaced ? "my edit" : "the original"}`] = () =>
      history.restore(displaced ?? {});
    const others = companions.map(({ title, work: { code, original } }) =>
      folded(`From “${title}”`, listing(code, original), true),
    );
    notices.show("origin", sentences.filter(Boolean).join(" "), actions, ...others);
  } else if (work.originalChanged) {
    notices.show(
      "origin",
      "The original of this cell has changed since you edited it.",
      {
        "Keep my edit": doing(() => work.acceptOriginal()),
        "Use the new original": () => history.reset(),
      },
      folded("See the new original", listing(work.original, work.original)),
    );
  } else {
    notices.hide("origin");
  }

  const opensFiles = document.querySelector("[data-control=file]");
  if (!(opensFiles && isTrusted && work.runnable.foreign)) return notices.hide("files");
  notices.show("files", "This code began in a link or an import, so it can't read your files.", {
    "Trust it with my files": doing(() => confirm(TRUST) && work.trustWithFiles()),
  });
}
