// Messages to the reader: beside a cell, over the page, and for screen readers.

import { Unreadable } from "../work/format.ts";
import { element } from "./dom.ts";

export type Actions = Record<string, () => void>;

export class Notices {
  private readonly shown = new Map<string, HTMLElement>();

  constructor(private readonly area: HTMLElement) {}

  /** A notice replaces the last one of its topic. */
  show(topic: string, text: string, actions: Actions = {}, ...extras: Node[]): void {
    const buttons = Object.entries(actions).map(([label, onclick]) =>
      element("button", { type: "button", onclick }, label),
    );
    const notice = element(
      "div",
      { className: "lc-notice" },
      element("span", {}, text),
      ...extras,
      ...buttons,
    );
    const old = this.shown.get(topic);
    if (old?.textContent !== notice.textContent) announce(text);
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

export function showBanner(topic: string, text: string): void {
  banner ??= new Notices(
    document.body.appendChild(element("div", { className: "lc-banner md-typeset" })),
  );
  banner.show(topic, text, { Dismiss: () => banner?.hide(topic) });
}

let warnedOfStorage = false;

export function warnIfUnsaved(kept: boolean): void {
  if (kept || warnedOfStorage) return;
  warnedOfStorage = true;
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
let pending: ReturnType<typeof setTimeout> | undefined;

/** Only the last of a quick series is spoken, so dragging a slider floods nobody. */
export function announce(text: string | (() => string)): void {
  if (!speaker.isConnected) document.body.append(speaker);
  clearTimeout(pending);
  pending = setTimeout(() => {
    const whole = typeof text === "string" ? text : text();
    speaker.replaceChildren(whole.length > MAX_SPOKEN ? `${whole.slice(0, MAX_SPOKEN)}…` : whole);
  }, QUIET_MILLISECONDS);
}
