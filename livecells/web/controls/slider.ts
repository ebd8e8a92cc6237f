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

  override snap(number: number): number {
    return this.fit(super.snap(number, Number(this.track.min))) ?? number;
  }

  override read(input: HTMLInputElement): number | undefined {
    return input === this.track ? input.valueAsNumber : this.typed(input);
  }

  override show(value: number, except?: Element): void {
    if (this.track !== except) this.track.value = `${value}`;
    // The track is filled from zero, or from the end that is nearest to it.
    const [low, high] = [Number(this.track.min), Number(this.track.max)];
    const ends = [0, value].map((n) => ((this.fit(n) ?? low) - low) / (high - low || 1));
    this.track.style.cssText = `--from:${Math.min(...ends)};--to:${Math.max(...ends)}`;
    // Edited code may have a wider range than the author's, and has not yet said so.
    const saved = this.board.unconfirmed(this);
    this.showNumbers([typeof saved === "number" ? saved : value], except);
  }
}
