// What the panel knows of a control. Each kind's markup is written by its file in `controls/`.

import type { ControlValues } from "../protocol.ts";

/** What a control may ask of its panel. */
export interface Board {
  named(label: string): Control | undefined;
  /** What the reader has set, or else the default. */
  valueIn(control: Control): unknown;
  /** `source` is the input that the reader is using, which is then left as it is. */
  set(values: ControlValues, source?: Element): void;
  isBusy(): boolean;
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

  protected set(value: unknown): void {
    this.board.set({ [this.label]: value });
  }
}
