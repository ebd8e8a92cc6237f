// The offer to take back a change that dropped a cell's work.

import { pressed } from "../page/dom.ts";
import type { Notices } from "../page/notices.ts";

export class CellUndo {
  /** Oldest first, so that a double click on Reset loses nothing. */
  private steps: { text: string; putBack(): void }[] = [];

  constructor(
    root: HTMLElement,
    private readonly notices: Notices,
    private readonly undone: () => void,
  ) {
    // After a press on Reset the focus is on that button, out of reach of the editor's own undo.
    root.addEventListener("keydown", (event) => {
      if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || !pressed(event)) return;
      event.preventDefault(); // or the browser also undoes in the editor that was last used
      this.undo();
    });
  }

  offer(text: string, putBack: () => void): void {
    this.steps.push({ text, putBack });
    this.show();
  }

  /** Once there is newer work, putting the old back would overwrite it. */
  withdraw(): void {
    this.steps = [];
    this.show();
  }

  private undo(): void {
    const step = this.steps.pop();
    if (!step) return;
    step.putBack();
    this.show();
    this.undone();
  }

  private show(): void {
    const step = this.steps.at(-1);
    if (step) this.notices.show("undo", step.text, { Undo: () => this.undo() });
    else this.notices.hide("undo");
  }
}
