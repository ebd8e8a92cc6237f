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
    if (form.matches("[data-solved].lc-missed")) {
      this.keep({ done: undefined });
      this.restore();
    }
  }

  restore(): void {
    const { work, problem } = load(this.place);
    showUnreadable(this.notices, this.place, problem);
    this.form.reset();
    this.field.value = work.unchecked ?? work.answer ?? "";
    const checked = work.unchecked === undefined && work.answer !== undefined;
    // A choice is known by its words. If the author has changed those, right is still right.
    if (checked && work.done) this.field.value ||= this.right.dataset.choice ?? "";
    this.show(checked && this.field.value ? this.reply() : undefined);
  }

  private changed(): void {
    this.show(undefined);
    this.keep({ unchecked: this.field.value || undefined });
  }

  private check(): void {
    const reply = this.reply();
    const answer = this.field.value;
    if (reply === this.right) this.keep({ answer, unchecked: undefined, done: true });
    else if (reply !== this.problem) {
      // A solved question comes back with its right answer, whatever was tried afterwards.
      this.keep({ ...(load(this.place).work.done ? {} : { answer }), unchecked: undefined });
    }
    this.show(reply);
    announce(reply.textContent ?? "");
  }

  private keep(fields: Work): void {
    warnIfUnsaved(save(this.place, { ...load(this.place).work, ...fields }, this));
  }

  private reply(): HTMLElement {
    const reply = KINDS[this.form.dataset.asks ?? ""]?.(this.form, this.field.value) ?? "";
    if (typeof reply !== "string") return reply;
    this.problem.textContent = reply;
    return this.problem;
  }

  private show(shown: HTMLElement | undefined): void {
    for (const reply of [...this.replies, this.problem]) reply.hidden = reply !== shown;
    this.form.classList.toggle("lc-missed", Boolean(shown?.classList.contains("lc-wrong")));
    // The tick stands only over the right answer.
    const solved = Boolean(load(this.place).work.done);
    this.form.toggleAttribute("data-solved", solved);
    this.form.toggleAttribute("data-done", solved && shown === this.right);
  }
}
