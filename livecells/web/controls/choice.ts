import { findAll } from "../page/dom.ts";
import { Control } from "./control.ts";

export class Choice extends Control {
  override fit(value: unknown): string | undefined {
    return this.option(value)?.value;
  }

  override read(input: HTMLInputElement): string {
    return input.value;
  }

  override show(value: string): void {
    const option = this.option(value);
    if (option instanceof HTMLInputElement) option.checked = true;
    else if (option) option.selected = true;
  }

  private option(value: unknown): HTMLInputElement | HTMLOptionElement | undefined {
    const options = findAll<HTMLInputElement | HTMLOptionElement>(this.root, "input, option");
    const name = typeof value === "number" ? `${value}` : value;
    return options.find((option) => option.value === name);
  }
}
