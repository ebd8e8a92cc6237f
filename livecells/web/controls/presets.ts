import { findAll } from "../page/dom.ts";
import type { ControlValues } from "../protocol.ts";
import { Control } from "./control.ts";

export class Presets extends Control {
  override press(_action: string, button: HTMLElement): void {
    this.board.set(this.valuesOf(button));
  }

  override show(): void {
    for (const button of findAll(this.root, "button")) {
      const holds = Object.entries(this.valuesOf(button)).every(([label, value]) => {
        const control = this.board.named(label);
        return control && JSON.stringify(this.board.valueIn(control)) === JSON.stringify(value);
      });
      button.setAttribute("aria-pressed", `${holds}`);
    }
  }

  /** Each value comes as itself and by its name, and its control takes the form that it can. */
  private valuesOf(button: HTMLElement): ControlValues {
    const forms: Record<string, unknown[]> = JSON.parse(button.dataset.values ?? "{}");
    const entries = Object.entries(forms).map(([label, both]) => [
      label,
      both.map((form) => this.board.named(label)?.fit(form)).find((value) => value !== undefined),
    ]);
    return Object.fromEntries(entries);
  }
}
