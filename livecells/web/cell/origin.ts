// Tells the reader when a cell's code is not simply theirs, and what they can do about it.

import { element } from "../page/dom.ts";
import type { Notices } from "../page/notices.ts";
import type { CellWork } from "./work.ts";

export interface OriginActions {
  adopt(): void;
  discard(): void;
}

const GUESTS = {
  link: "This is someone else's code, from a shared link.",
  file: "This code came from an imported file.",
  undo: "This is the edit that Undo brought back.",
};

export function showOrigin(work: CellWork, notices: Notices, actions: OriginActions): void {
  const unread = work.isTrusted ? "" : " Read it first: it runs only when you press Run.";
  if (work.guest) {
    const kept = work.hasOwnEdit ? " Your own edit is kept behind it." : "";
    const behind = work.hasOwnEdit ? "my edit" : "the original";
    notices.show("origin", GUESTS[work.guest.from] + unread + kept, {
      [work.hasOwnEdit ? "Replace my edit with it" : "Keep it as mine"]: actions.adopt,
      [`Back to ${work.guestsBehind ? "the version before" : behind}`]: actions.discard,
    });
  } else if (unread) {
    notices.show("origin", `This code came from a file or a link.${unread}`);
  } else if (work.originalChanged) {
    const keep = () => {
      work.acceptOriginal();
      notices.hide("origin");
    };
    const summary = element("summary", {}, "See the new original");
    notices.show(
      "origin",
      "The original of this cell has changed since you edited it.",
      { "Keep my edit": keep, "Use the new original": actions.discard },
      element("details", {}, summary, element("pre", { translate: false }, work.original)),
    );
  } else {
    notices.hide("origin");
  }
}
