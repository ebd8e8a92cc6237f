// A quiz question: marks the answer, shows its explanation, and remembers it.

import { load, save } from "../work/storage.ts";
import { element, find, findAll } from "./dom.ts";
import { announce, warnIfUnsaved } from "./notices.ts";
import { readNumber } from "./numbers.ts";

export class Question {
  readonly place: string;
  private readonly field: RadioNodeList | HTMLInputElement;
  private readonly replies: HTMLElement[];
  private readonly problem = element("p", { className: "lc-notice", hidden: true });

  constructor(
    private readonly form: HTMLFormElement,
    page: string,
  ) {
    this.place = `${page}#${form.dataset.question}`;
    this.field = form.elements.namedItem("answer") as RadioNodeList | HTMLInputElement;
    this.replies = findAll(form, ".lc-verdict");
    find(form, ".lc-submit").after(this.problem);
    form.addEventListener("input", () => this.show(undefined));
    form.addEventListener("submit", () => {
      const reply = this.mark();
      announce(reply.textContent ?? "");
      if (reply === this.problem) return;
      const done = reply.classList.contains("lc-right") || undefined;
      warnIfUnsaved(save(this.place, { answer: this.field.value, done }, this));
    });
    if (!this.field.value) this.restore();
  }

  restore(): void {
    const { answer } = load(this.place).work;
    this.form.reset();
    this.show(undefined);
    if (answer !== undefined) this.field.value = answer;
    if (this.field.value) this.mark(); // still empty if the author has since changed the choices
  }

  private mark(): HTMLElement {
    const reply =
      this.field instanceof HTMLInputElement ? this.replyToNumber() : this.replyToChoice();
    if (typeof reply === "string") this.problem.textContent = reply;
    const shown = typeof reply === "string" ? this.problem : reply;
    this.show(shown);
    return shown;
  }

  private replyToChoice(): HTMLElement | string {
    return (
      this.replies.find((reply) => reply.dataset.choice === this.field.value) ??
      "Choose an answer first."
    );
  }

  private replyToNumber(): HTMLElement | string {
    const near = (value: number) =>
      this.replies.find(
        ({ dataset }) =>
          Math.abs(value - Number(dataset.number)) <= Number(dataset.tolerance) + 1e-9,
      );
    const reading = readNumber(this.field.value);
    if ("problem" in reading) return reading.problem;
    // "74%" answers both "what is the chance?" and "how many per cent?".
    const asWritten = reading.percent ? near(reading.value * 100) : undefined;
    const forPercent = /%|per ?cent/i.test(find(this.form, ".lc-prompt").textContent ?? "");
    return (
      near(reading.value) ??
      (forPercent ? asWritten : undefined) ??
      find(this.form, "[data-otherwise]")
    );
  }

  private show(shown: HTMLElement | undefined): void {
    for (const reply of [...this.replies, this.problem]) reply.hidden = reply !== shown;
    this.form.classList.toggle("lc-missed", Boolean(shown?.classList.contains("lc-wrong")));
  }
}
