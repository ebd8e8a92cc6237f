// A cell: joins its editor, controls, saved work and runs.

import { Controls } from "../controls/panel.ts";
import { Editor } from "../editor/editor.ts";
import { find, pressed } from "../page/dom.ts";
import { Notices, showUnreadable } from "../page/notices.ts";
import type { Result } from "../protocol.ts";
import { mayLoadUnasked } from "../python/launch.ts";
import type { Python } from "../python/python.ts";
import type { Draft } from "../storage/format.ts";
import { showOrigin } from "./origin.ts";
import { type Ask, CellRun } from "./run.ts";
import { copyCode, forgetLink, share } from "./sharing.ts";
import { CellUndo } from "./undo.ts";
import { CellWork } from "./work.ts";

export class Cell {
  readonly id: string;
  readonly title: string;
  readonly place: string;
  private readonly work: CellWork;
  /** What to know before reading the code. */
  private readonly preface: Notices;
  /** Replies to the toolbar's buttons, right below them. */
  private readonly notices: Notices;
  private readonly undo: CellUndo;
  private readonly controls: Controls;
  private readonly runs: CellRun;
  /** The cells that this one continues, first to last. */
  private readonly earlier: Cell[];
  private editor: Editor | undefined;
  private showedForeign = false;
  private editedSinceRun = false;

  /** `cells` holds the page's cells, in order; the earlier ones are there already. */
  constructor(
    private readonly root: HTMLElement,
    page: string,
    private readonly python: Python,
    private readonly cells: Map<string, Cell>,
  ) {
    this.id = root.dataset.cell ?? "";
    this.title = root.getAttribute("aria-label") ?? "";
    this.place = `${page}#${this.id}`;
    const parent = cells.get(root.dataset.continues ?? "");
    this.earlier = parent ? [...parent.earlier, parent] : [];
    this.work = new CellWork(this.place, find(root, ".lc-editor code").textContent ?? "", this);
    this.preface = new Notices(find(root, ".lc-notices"));
    this.notices = Notices.after(find(root, ".lc-toolbar"));
    this.undo = new CellUndo(root, this.notices, () => this.startOver());
    this.controls = new Controls(find(root, ".lc-controls"), {
      moved: () => this.moved(),
      isBusy: () => this.runs.isBusy,
    });
    const stored = this.chain((cell) => cell.work.original);
    this.runs = new CellRun(root, python, this.notices, this, stored);

    root.addEventListener("click", (event) => {
      const button = pressed(event);
      if (!button) return;
      event.stopPropagation();
      this.press(button.dataset.action ?? "");
    });

    const movedEarly = this.controls.values;
    if (Object.keys(movedEarly).length) this.work.setValues({ ...this.work.values, ...movedEarly });
    this.showWork();
  }

  mountEditor(): void {
    this.editor ??= new Editor(find(this.root, ".lc-editor .lc-listing"), this.work.code, {
      title: this.title,
      edited: (code) => this.edited(code),
      run: () => this.press("run"),
      isFree: () => this.python.isFree,
      assist: (assist) => this.python.assist(assist),
      earlierCode: () => this.earlier.map((cell) => cell.work.trustedCode).join("\n"),
    });
  }

  /** An unedited demo redraws for its saved controls. Edited code never runs unasked. */
  redraw(): void {
    if (!Object.keys(this.work.values).length || this.runs.isBusy) return;
    const pristine = [...this.earlier, this].every(({ work }) => !work.isEdited && !work.guest);
    if (pristine && mayLoadUnasked()) this.ask("control");
    else this.runs.review(true);
  }

  /** Its saved work was changed elsewhere: in another tab, or by the page's tools. */
  restore(): void {
    const before = JSON.stringify([this.work.code, this.work.values]);
    this.work.reload();
    this.undo.withdraw();
    if (before === JSON.stringify([this.work.code, this.work.values])) this.showWork();
    else this.startOver();
  }

  /** Show someone else's code, in front of the reader's own. */
  host(draft: Draft): void {
    this.work.host(draft);
    this.undo.withdraw();
    this.startOver();
    this.root.scrollIntoView();
  }

  /** A press made before this script arrived was meant for the code that the page then showed. */
  pressLate(button: HTMLElement): void {
    if (this.work.isTrusted) button.click();
    else this.runs.restore();
  }

  source(): string {
    return this.chain((cell) => (cell === this ? cell.work.code : cell.work.trustedCode));
  }

  finished(ask: Ask, result: Result | undefined): void {
    const current = ask.source === this.source();
    this.editor?.markError(current ? (result?.line ?? null) : null);
    if (result?.state !== "done") this.controls.pause();
    if (!result) return;
    if (ask.cause === "check") {
      if (current && result.passed) this.work.setDone();
      this.root.toggleAttribute("data-done", this.work.isDone);
      return;
    }
    // A reader who edits a control's default, and presses Run, expects to see it.
    const changed = this.controls.update(result);
    if (changed.length && ask.cause === "run" && this.editedSinceRun && current) {
      this.controls.forget(changed);
      this.work.setValues(this.controls.values);
      this.ask("control");
    }
    this.editedSinceRun = false;
  }

  destroy(): void {
    this.controls.pause();
    this.runs.cancel();
    this.editor?.destroy();
  }

  private chain(text: (cell: Cell) => string): string {
    return JSON.stringify([...this.earlier, this].map(text));
  }

  private press(action: string): void {
    if (action === "run" || action === "check") {
      this.work.trust();
      this.showWork();
      this.ask(action);
    } else if (action === "stop") {
      this.controls.pause();
      this.runs.stop();
    } else if (action === "reset") {
      const text = this.work.guest ? "That code was put away." : "The cell was reset.";
      this.replaceWork(text, () => this.work.discard());
    } else if (action === "copy") {
      copyCode(this.work.code, this.notices);
    } else if (action === "share") {
      share({ cell: this.id, code: this.work.code, values: this.controls.values }, this.notices);
    }
  }

  private ask(cause: Ask["cause"]): void {
    const held = this.earlier.find((cell) => !cell.work.isTrusted);
    if (held) {
      this.notices.show(
        "held",
        `This ran without the code that was shared or imported into “${held.title}”. To use it, press Run there first.`,
      );
    } else {
      this.notices.hide("held");
    }
    const others =
      cause === "control" ? [] : [...this.cells.values()].filter((cell) => cell !== this);
    const { check } = this.root.dataset;
    const fixed = {
      code: this.work.code,
      earlier: this.earlier.map(({ id, work, controls }) => ({
        id,
        code: work.trustedCode,
        values: controls.values,
      })),
      width: find(this.root, "[data-output]").clientWidth,
      neighbours: others.map((cell): [string, string] => [cell.title, cell.work.code]),
      hold: cause === "control" || this.root.dataset.kind === "demo",
      foreign: [...this.earlier, this].some(({ work }) => work.isForeign),
      ...(check ? { [cause === "check" ? "check" : "example"]: JSON.parse(check) } : {}),
    };
    this.runs.ask({
      cause,
      source: this.source(),
      request: () => ({ ...fixed, values: this.controls.values }),
    });
  }

  private moved(): void {
    if (this.work.isTrusted) this.ask("control");
    else this.runs.review(true);
    this.work.setValues(this.controls.values);
  }

  private edited(code: string): void {
    if (this.work.guest) forgetLink();
    this.work.setCode(code);
    this.editedSinceRun = true;
    this.undo.withdraw();
    if (mayLoadUnasked()) this.python.start();
    this.reviewOutputs();
  }

  private reviewOutputs(): void {
    this.runs.review();
    for (const cell of this.cells.values()) if (cell.earlier.includes(this)) cell.runs.review();
  }

  /** Make a change that drops work, and offer to undo it. */
  private replaceWork(text: string, change: () => void): void {
    const putBack = this.work.checkpoint();
    if (this.work.guest) forgetLink();
    change();
    this.startOver();
    if (putBack) this.undo.offer(text, putBack);
  }

  private startOver(): void {
    this.notices.hide("held", "python", "share");
    this.controls.restore();
    this.editor?.markError(null);
    this.runs.restore();
    this.showWork();
    this.redraw();
  }

  private showWork(): void {
    const { work, root } = this;
    if (work.isForeign) this.mountEditor(); // until then the page shows the author's code
    if (!work.isTrusted && work.isEdited) root.querySelector(".lc-fold")?.setAttribute("open", "");
    // Otherwise Ctrl+Z could pass someone else's code off as the reader's, and over their edit.
    this.editor?.replace(work.code, { undoable: !work.isForeign && !this.showedForeign });
    this.showedForeign = work.isForeign;
    this.controls.values = work.values;
    root.toggleAttribute("data-done", work.isDone);
    this.reviewOutputs();
    showOrigin(work, this.preface, {
      adopt: () => this.replaceWork("That code is now your edit.", () => work.adoptGuest()),
      discard: () => this.press("reset"),
    });
    showUnreadable(this.preface, this.place, work.problem);
  }
}
