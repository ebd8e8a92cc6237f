// A quiz question: marks the answer, shows its explanation, and remembers it.

import { element, find, findAll } from "../page/dom.ts";
import { announce, Notices, showUnreadable, warnIfUnsaved } from "../page/notices.ts";
import type { Work } from "../storage/format.ts";
import { load, save } from "../storage/storage.ts";
import { choice } from "./choice.ts";
import { number } from "./number.ts";

/** Gives the form's reply to an answer, or says why the answer can't be read. */
export type Kind = (form: HTMLFormElement, answer: string) => HTMLElement | string;

const KINDS: Record<string, Kind> = { choice, number };

export class Question {
  readonly place: string;
  private readonly field: RadioNodeList | HTMLInputElement;
  private readonly replies: HTMLElement[];
  private readonly right: HTMLElement;
  private readonly notices: Notices;
  private readonly problem = element("p", { className: "lc-notice", hidden: true });

  constructor(
    private readonly form: HTMLFormElement,
    page: string,
  ) {
    this.place = `${page}#${form.dataset.question}`;
    this.field = form.elements.namedItem("answer") as RadioNodeList | HTMLInputElement;
    this.replies = findAll(form, ".lc-verdict");
    this.right = find(form, ".lc-right");
    this.notices = new Notices(find(form, ".lc-notices"));
    const submit = find(form, ".lc-submit");
    submit.after(this.problem);
    submit.addEventListener("click", (event) => event.stopPropagation());
    form.addEventListener("input", () => this.changed());
    form.addEventListener("submit", () => this.check());
    // The reader may have answered before this script arrived.
    if (this.field.value) this.changed();
    this.restore();
    // A solved question that is now marked wrong has had its answer changed by the author.
    if (form.matches("[data-done].lc-missed")) this.keep({ done: undefined });
  }

  restore(): void {
    const { work, problem } = load(this.place);
    showUnreadable(this.notices, this.place, problem);
    this.form.reset();
    this.form.toggleAttribute("data-done", Boolean(work.done));
    this.show(undefined);
    const saved = work.unchecked ?? work.answer;
    if (saved !== undefined) this.field.value = saved;
    if (work.unchecked !== undefined || saved === undefined) return;
    // A choice is known by its words. If the author has changed those, right is still right.
    if (!this.field.value && work.done) this.field.value = this.right.dataset.choice ?? "";
    if (this.field.value) this.mark();
  }

  private changed(): void {
    this.show(undefined);
    this.keep({ unchecked: this.field.value || undefined });
  }

  private check(): void {
    const reply = this.mark();
    announce(reply.textContent ?? "");
    const done = reply === this.right || undefined;
    if (reply === this.problem || (!done && load(this.place).work.done)) return;
    this.keep({ answer: this.field.value, unchecked: undefined, done });
  }

  private keep(fields: Work): void {
    const work = { ...load(this.place).work, ...fields };
    this.form.toggleAttribute("data-done", Boolean(work.done));
    warnIfUnsaved(save(this.place, work, this));
  }

  private mark(): HTMLElement {
    const reply = KINDS[this.form.dataset.asks ?? ""]?.(this.form, this.field.value) ?? "";
    if (typeof reply === "string") this.problem.textContent = reply;
    const shown = typeof reply === "string" ? this.problem : reply;
    this.show(shown);
    return shown;
  }

  private show(shown: HTMLElement | undefined): void {
    for (const reply of [...this.replies, this.problem]) reply.hidden = reply !== shown;
    this.form.classList.toggle("lc-missed", Boolean(shown?.classList.contains("lc-wrong")));
  }
}
