// What the panel knows of a control. Each kind's markup is written by its file in `controls/`.

import { find } from "../page/dom.ts";
import type { ControlValues } from "../protocol.ts";

/** What a control may ask of its panel. */
export interface Board {
  named(label: string): Control | undefined;
  /** What the reader has set, or else the default. */
  valueIn(control: Control): unknown;
  /** What the reader has set, if no run has yet declared the control that it was set in. */
  unconfirmed(control: Control): unknown;
  /** `source` is the input that the reader is using, which is then left as it is. */
  set(values: ControlValues, source?: Element): void;
  /** Something that a run depends on has changed. */
  changed(): void;
  show(): void;
  isBusy(): boolean;
  /** Whether the picture is that of the latest move, live or stored. */
  isCaughtUp(): boolean;
  /** Whether the cell shows what its present code and controls give, or soon will. */
  standing(): "current" | "coming" | "outdated";
  pause(): void;
}

export class Control {
  readonly label: string;

  /** The root lasts as long as the control, but what it holds may change: listen on the root. */
  constructor(
    readonly root: HTMLElement,
    protected readonly board: Board,
  ) {
    this.label = root.dataset.label ?? "";
  }

  get default(): unknown {
    return JSON.parse(this.root.dataset.default ?? "null");
  }

  /** What runs get in place of a value, and what is never saved or shared. */
  get unsaved(): unknown {
    return undefined;
  }

  /** The least change to one of its numbers. */
  get step(): number | undefined {
    return undefined;
  }

  /** Where one of its numbers ends up when it is dragged to this. */
  snap(number: number): number {
    return Number(number.toPrecision(6));
  }

  /** A value from anywhere, such as a link, as this control holds it. Undefined if it can't. */
  fit(_value: unknown): unknown {
    return undefined;
  }

  /** The value after a change to one of its inputs. Undefined if what is there can't be used. */
  read?(input: HTMLInputElement): unknown;
  show?(value: unknown, except?: Element): void;
  press?(action: string, button: HTMLElement): void;
  /** Stop whatever goes on by itself. */
  pause?(): void;
  /** A run has ended. */
  ran?(): void;
  /** The cell is going back to its stored output. */
  reset?(): void;

  protected remark(text: string): void {
    const remark = find(this.root, ".lc-remark");
    if (remark.textContent !== text) remark.textContent = text;
  }

  protected set(value: unknown): void {
    this.board.set({ [this.label]: value });
  }
}
