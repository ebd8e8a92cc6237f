import { find } from "../page/dom.ts";
import { Control } from "./control.ts";

export class Toggle extends Control {
  override fit(value: unknown): boolean | undefined {
    return typeof value === "boolean" ? value : undefined;
  }

  override read(input: HTMLInputElement): boolean {
    return input.checked;
  }

  override show(value: boolean): void {
    find<HTMLInputElement>(this.root, "input").checked = value;
  }
}
