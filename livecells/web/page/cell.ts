// A cell: joins its editor, controls, saved work and runs.

import { mayLoadUnasked } from "../head/launch.ts";
import type { Result } from "../protocol.ts";
import type { Draft } from "../work/format.ts";
import { type Ask, CellRun } from "./cell-run.ts";
import { copyCode, forgetLink, share } from "./cell-sharing.ts";
import { CellWork } from "./cell-work.ts";
import { Controls } from "./controls.ts";
import { element, find, pressed } from "./dom.ts";
import { Editor } from "./editor.ts";
import { Notices } from "./notices.ts";
import type { Python } from "./python.ts";

export class Cell {
  readonly id: string;
  readonly title: string;
  readonly place: string;
  private readonly work: CellWork;
  private readonly notices: Notices;
  private readonly controls: Controls;
  private readonly runs: CellRun;
  /** The cells that this one continues, first to last. */
  private readonly earlier: Cell[];
  private editor: Editor | undefined;
  private undoDiscard: (() => void) | undefined;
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
    this.notices = new Notices(find(root, ".lc-notices"));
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
    root.addEventListener("keydown", (event) => {
      const undoing = event.key === "z" && (event.ctrlKey || event.metaKey) && pressed(event);
      if (undoing) this.undoDiscard?.();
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
    if (before === JSON.stringify([this.work.code, this.work.values])) this.showWork();
    else this.startOver();
  }

  /** Show someone else's code, in front of the reader's own. */
  host(draft: Draft): void {
    this.work.host(draft);
    this.startOver();
    this.root.querySelector(".lc-fold")?.setAttribute("open", "");
    this.root.scrollIntoView();
  }

  source(): string {
    return this.chain((cell) => (cell === this ? cell.work.code : cell.work.trustedCode));
  }

  finished(ask: Ask, result: Result | undefined): void {
    const current = ask.source === this.source();
    this.editor?.markError(current ? (result?.line ?? null) : null);
    if (result?.state !== "done") this.controls.pause();
    if (!result) return;
    if (ask.cause === "check") return this.work.setDone(current && result.passed === true);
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
      this.replaceWork(() => this.work.discard());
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
        `This ran without the shared code in “${held.title}”. To use it, press Run there first.`,
      );
    } else {
      this.notices.hide("held");
    }
    const others =
      cause === "control" ? [] : [...this.cells.values()].filter((cell) => cell !== this);
    const fixed = {
      code: this.work.code,
      earlier: this.earlier.map((cell): [string, string] => [cell.id, cell.work.trustedCode]),
      neighbours: others.map((cell): [string, string] => [cell.title, cell.work.code]),
      hold: cause === "control" || this.root.dataset.kind === "demo",
      ...(cause === "check" ? { check: JSON.parse(this.root.dataset.check ?? "") } : {}),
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
    this.undoDiscard = undefined;
    this.notices.hide("undo");
    if (mayLoadUnasked()) this.python.start();
    this.reviewOutputs();
  }

  private reviewOutputs(): void {
    this.runs.review();
    for (const cell of this.cells.values()) if (cell.earlier.includes(this)) cell.runs.review();
  }

  /** Make a change that drops work, and offer to undo it. */
  private replaceWork(change: () => void): void {
    const { isEdited, guest, values } = this.work;
    const putBack = this.work.checkpoint();
    if (guest) forgetLink();
    change();
    this.startOver();
    if (!isEdited && !guest && !Object.keys(values).length) return;
    this.undoDiscard = () => {
      putBack();
      this.startOver();
    };
    this.notices.show("undo", "The cell's code and controls were replaced.", {
      Undo: this.undoDiscard,
    });
  }

  private startOver(): void {
    this.undoDiscard = undefined;
    this.notices.hide("undo", "held", "python");
    this.controls.restore();
    this.editor?.markError(null);
    this.runs.restore();
    this.showWork();
    this.redraw();
  }

  private showWork(): void {
    const { work, notices } = this;
    this.editor?.replace(work.code);
    this.controls.values = work.values;
    this.reviewOutputs();
    notices.hide("whose");
    const unread = work.isTrusted ? "" : " Read it first: it runs only when you press Run.";
    if (work.guest) {
      notices.show("whose", `This is someone else's code, from a shared link or file.${unread}`, {
        "Keep it as mine": () => this.replaceWork(() => work.adoptGuest()),
        [work.hasOwnEdit ? "Back to my edit" : "Back to the original"]: () => this.press("reset"),
      });
    } else if (unread) {
      notices.show("whose", `This code came from a file or a link.${unread}`);
    } else if (work.originalChanged) {
      const fresh = element(
        "details",
        {},
        element("summary", {}, "The new original"),
        element("pre", {}, work.original),
      );
      const keep = () => {
        work.acceptOriginal();
        this.showWork();
      };
      const actions = { "Keep my edit": keep, "Use the new original": () => this.press("reset") };
      notices.show(
        "whose",
        "The original of this cell has changed since you edited it.",
        actions,
        fresh,
      );
    }
    if (work.problem) {
      const why =
        work.problem === "newer" ? "was saved by a newer version of this site" : "is damaged";
      notices.show(
        "record",
        `Earlier work on this cell ${why}, so it can't be shown. It has been left untouched.`,
      );
    }
  }
}
