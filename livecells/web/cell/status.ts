// What a cell is doing, in words: in its toolbar and, while a demo waits, on the picture itself.

import { element, find } from "../page/dom.ts";

// A redraw quicker than this leaves the status alone, which would otherwise flicker.
const QUICK_REDRAW_MILLISECONDS = 200;

export class Status {
  private readonly line: HTMLElement;
  private readonly picture: HTMLElement;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private waitingFor = "";

  constructor(private readonly root: HTMLElement) {
    this.line = find(root, ".lc-status");
    this.picture = find(root, "[data-output]");
  }

  /** Whether the output is one that the build stored for the controls as they now stand. */
  get isPreview(): boolean {
    return this.root.hasAttribute("data-preview");
  }

  set isPreview(is: boolean) {
    this.root.toggleAttribute("data-preview", is);
    this.caption();
  }

  /** A null fraction is progress of unknown extent. */
  say(text: string, fraction?: number | null): void {
    clearTimeout(this.timer);
    const percent = fraction && fraction < 1 ? ` ${Math.round(fraction * 100)}%` : "";
    this.waitingFor = this.root.dataset.state === "waiting" ? text + percent : "";
    this.caption();
    if (fraction === undefined) return this.line.replaceChildren(text);
    const bar = element("progress", {
      ariaLabel: text,
      ...(fraction === null ? {} : { value: fraction }),
    });
    this.line.replaceChildren(text, bar);
  }

  sayIfSlow(text: string): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.say(text), QUICK_REDRAW_MILLISECONDS);
  }

  private caption(): void {
    const parts = [this.isPreview && "Stored picture", this.waitingFor].filter(Boolean);
    if (parts.length) this.picture.dataset.caption = parts.join(" · ");
    else delete this.picture.dataset.caption;
  }
}
