import { find } from "../page/dom.ts";
import { Slider } from "./slider.ts";

export class Stepper extends Slider {
  private timer: ReturnType<typeof setInterval> | undefined;

  override read(input: HTMLInputElement): number | undefined {
    this.pause();
    return super.read(input);
  }

  override show(value: number, except?: Element): void {
    super.show(value, except);
    this.showPlaying();
  }

  override press(action: string, button: HTMLElement): void {
    const wasPlaying = this.timer;
    this.board.pause();
    if (action !== "play") this.step(action === "back" ? -1 : 1);
    else if (!wasPlaying) this.play(Number(button.dataset.seconds));
  }

  override pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.showPlaying();
  }

  private play(seconds: number): void {
    this.timer = setInterval(() => {
      if (!this.board.isBusy() && !this.step(1)) this.pause();
    }, seconds * 1000);
    if (!this.step(1)) this.step(-Infinity); // from the end, start again
  }

  private step(by: number): boolean {
    const now = this.track.valueAsNumber;
    const next = this.fit(now + by);
    if (next !== now) this.set(next);
    return next !== now;
  }

  private showPlaying(): void {
    const button = find(this.root, "[data-action=play]");
    button.setAttribute("aria-label", `${this.timer ? "Pause" : "Play"}: ${this.label}`);
    button.classList.toggle("lc-playing", Boolean(this.timer));
  }
}
