import { find } from "../page/dom.ts";
import { NumberFields } from "./fields.ts";

export class Slider extends NumberFields {
  protected get track(): HTMLInputElement {
    return find(this.root, "[type=range]");
  }

  override fit(value: unknown): number | undefined {
    if (typeof value !== "number") return undefined;
    const { min, max, step } = this.track;
    const whole = [min, max, step].every((text) => /^-?\d+$/.test(text)); // Python wrote ints
    return Math.min(Math.max(whole ? Math.round(value) : value, Number(min)), Number(max));
  }

  override read(input: HTMLInputElement): number | undefined {
    return input === this.track ? input.valueAsNumber : this.typed(input);
  }

  override show(value: number, except?: Element): void {
    if (this.track !== except) this.track.value = `${value}`;
    this.showNumbers([value], except);
  }
}
