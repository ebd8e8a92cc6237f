// Messages to the reader: beside a cell, over the page, and for screen readers.

import { Unreadable } from "../storage/format.ts";
import { deleteUnreadable, type Loaded } from "../storage/storage.ts";
import { element } from "./dom.ts";

export type Actions = Record<string, () => void>;

export class Notices {
  private readonly shown = new Map<string, HTMLElement>();

  constructor(private readonly area: HTMLElement) {
    area.replaceChildren(); // the head's script may have left word that this one didn't load
  }

  static after(neighbour: Element): Notices {
    const area = element("div", { className: "lc-notices" });
    neighbour.after(area);
    return new Notices(area);
  }

  /** A notice replaces the last one of its topic. */
  show(topic: string, text: string, actions: Actions = {}, ...extras: Node[]): void {
    const buttons = Object.entries(actions).map(([label, onclick]) =>
      element("button", { type: "button", onclick }, label),
    );
    const notice = element(
      "div",
      { className: "lc-notice" },
      element("span", {}, text),
      ...buttons,
      ...extras,
    );
    const old = this.shown.get(topic);
    if (old?.textContent !== notice.textContent) announce(text, "notice");
    else if (old?.contains(document.activeElement)) return;
    this.hide(topic);
    this.shown.set(topic, notice);
    this.area.append(notice);
  }

  hide(...topics: string[]): void {
    for (const topic of topics) {
      const notice = this.shown.get(topic);
      // Keep a keyboard user's place when the button that they pressed goes away.
      if (notice?.contains(document.activeElement)) {
        this.area.tabIndex = -1;
        this.area.focus({ preventScroll: true });
      }
      notice?.remove();
      this.shown.delete(topic);
    }
  }
}

let banner: Notices | undefined;

export function showBanner(topic: string, text: string, ...extras: Node[]): void {
  banner ??= new Notices(
    document.body.appendChild(element("div", { className: "lc-banner md-typeset" })),
  );
  banner.show(topic, text, { Dismiss: () => hideBanners(topic) }, ...extras);
}

export const hideBanners = (...topics: string[]): void => banner?.hide(...topics);

/** Says why a place's earlier work is missing, if it is. */
export function showUnreadable(notices: Notices, place: string, problem: Loaded["problem"]): void {
  if (!problem) return notices.hide("record");
  const why = problem === "newer" ? "was saved by a newer version of this site" : "is damaged";
  notices.show(
    "record",
    `Your earlier work here ${why}, so it can't be shown. It has been left untouched.`,
    { "Delete it": () => deleteUnreadable(place) },
  );
}

let warnedOfStorage = false;

export function warnIfUnsaved(kept: boolean): void {
  if (kept || warnedOfStorage) return;
  warnedOfStorage = true;
  document.body.classList.add("lc-unsaved");
  showBanner(
    "storage",
    "This browser's storage is blocked or full, so your edits won't be kept. “Export my work”, at the foot of the page, saves them to a file.",
  );
}

/** The reader's message in an error. Any other error is a fault of ours, and is thrown on. */
export function messageOf(error: unknown): string {
  if (error instanceof Unreadable) return error.message;
  throw error;
}

const MAX_SPOKEN = 300;
const QUIET_MILLISECONDS = 500;
const speaker = element("div", { className: "lc-spoken", role: "status" });
const unspoken = new Map<string, string | (() => string)>();
let pending: ReturnType<typeof setTimeout> | undefined;

/** Of a quick series, only the last of each kind is spoken, so dragging a slider floods nobody. */
export function announce(text: string | (() => string), kind = "result"): void {
  if (!speaker.isConnected) document.body.append(speaker);
  unspoken.set(kind, text);
  clearTimeout(pending);
  pending = setTimeout(() => {
    const parts = [...unspoken.values()].map((part) => (typeof part === "string" ? part : part()));
    unspoken.clear();
    speaker.replaceChildren(parts.map(brief).join(" "));
  }, QUIET_MILLISECONDS);
}

/** What was said of one page must not be read out, found or printed on the next. */
export function fallSilent(): void {
  unspoken.clear();
  speaker.replaceChildren();
}

const brief = (text: string) => (text.length > MAX_SPOKEN ? `${text.slice(0, MAX_SPOKEN)}…` : text);
