import { find } from "../page/dom.ts";
import { Slider } from "./slider.ts";

export class Stepper extends Slider {
  private timer: ReturnType<typeof setInterval> | undefined;
  private isDue = false;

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
    if (action !== "play") this.advance(action === "back" ? -1 : 1);
    else if (!wasPlaying) this.play(Number(button.dataset.seconds));
  }

  /** A step that fell due during a run is taken at its end, not a whole beat later. */
  override ran(): void {
    if (!this.isDue || !this.board.isCaughtUp()) return;
    this.isDue = false;
    if (!this.advance(1)) this.pause();
  }

  override pause(): void {
    this.isDue = false;
    clearInterval(this.timer);
    this.timer = undefined;
    this.showPlaying();
  }

  private play(seconds: number): void {
    this.timer = setInterval(() => {
      this.isDue = true;
      this.ran();
    }, seconds * 1000);
    if (!this.advance(1)) this.advance(-Infinity); // from the end, start again
  }

  private advance(by: number): boolean {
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
