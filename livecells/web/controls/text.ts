import { find } from "../page/dom.ts";
import { Control } from "./control.ts";

export class Text extends Control {
  override fit(value: unknown): string | undefined {
    return typeof value === "string" ? value : undefined;
  }

  override read(input: HTMLInputElement): string {
    return input.value;
  }

  override show(value: string, except?: Element): void {
    const field = find<HTMLTextAreaElement>(this.root, "textarea");
    if (field !== except && field.value !== value) {
      field.value = value;
      field.scrollTop = field.scrollHeight;
    }
    const limit = Number(field.dataset.limit);
    const isCut = [...value].length > limit; // as Python counts
    this.remark(isCut ? `Only the first ${limit.toLocaleString("en")} characters are used.` : "");
  }
}
