// A control with fields in which numbers are typed, or nudged by the arrow keys.

import { findAll } from "../page/dom.ts";
import { type Board, Control } from "./control.ts";
import { readNumber, tidyNumber } from "./numbers.ts";

export class NumberFields extends Control {
  constructor(root: HTMLElement, board: Board) {
    super(root, board);
    root.addEventListener("keydown", (event) => {
      const field = event.target as HTMLInputElement;
      const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!direction || !this.fields.includes(field)) return;
      event.preventDefault();
      const by = direction * this.step;
      field.value = `${tidyNumber((this.typed(field) ?? 0) + by)}`;
      this.set(this.read?.(field));
    });
  }

  override get step(): number {
    return Number(this.fields[0]?.dataset.step);
  }

  override snap(number: number, origin = 0): number {
    return tidyNumber(origin + Math.round((number - origin) / this.step) * this.step) + 0;
  }

  protected get fields(): HTMLInputElement[] {
    return findAll(this.root, "[role=spinbutton]");
  }

  /** A field's number. If it has none, the field says why. */
  protected typed(field: HTMLInputElement): number | undefined {
    const reading = readNumber(field.value);
    field.setCustomValidity("problem" in reading ? reading.problem : "");
    return "value" in reading ? reading.value : undefined;
  }

  protected showNumbers(numbers: number[], except?: Element): void {
    for (const [index, field] of this.fields.entries()) {
      field.setAttribute("aria-valuenow", `${numbers[index]}`);
      if (field === except) continue;
      field.value = `${Number(numbers[index]?.toPrecision(12))}`;
      field.setCustomValidity("");
    }
  }
}
