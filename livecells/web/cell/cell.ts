// A cell: joins its editor, controls, saved work and runs.

import { Controls } from "../controls/panel.ts";
import { Editor } from "../editor/editor.ts";
import { find, pressed, unfold } from "../page/dom.ts";
import { Notices, showUnreadable } from "../page/notices.ts";
import type { Result } from "../protocol.ts";
import { mayLoadUnasked } from "../python/launch.ts";
import type { Python } from "../python/python.ts";
import type { Shared, SharedCell } from "../storage/share.ts";
import { History } from "./history.ts";
import { showOrigin } from "./origin.ts";
import { type Preview, Previews } from "./previews.ts";
import { type Ask, CellRun } from "./run.ts";
import { copyCode, forgetLink, share } from "./sharing.ts";
import { CellWork } from "./work.ts";

export class Cell {
  readonly id: string;
  readonly title: string;
  readonly place: string;
  readonly work: CellWork;
  /** What to know before reading the code. */
  private readonly preface: Notices;
  /** Replies to the toolbar's buttons, right below them. */
  private readonly notices: Notices;
  private readonly history: History;
  private readonly controls: Controls;
  private readonly runs: CellRun;
  private readonly previews: Previews | undefined;
  /** The cells that this one continues, first to last. */
  private readonly earlier: Cell[];
  private editor: Editor | undefined;
  private showedMarked = false;

  /** `cells` holds the page's cells, in order; the earlier ones are there already. */
  constructor(
    readonly root: HTMLElement,
    page: string,
    private readonly python: Python,
    private readonly cells: Map<string, Cell>,
  ) {
    this.id = root.dataset.cell ?? "";
    this.title = root.getAttribute("aria-label") ?? "";
    this.place = `${page}#${this.id}`;
    const parent = cells.get(root.dataset.continues ?? "");
    this.earlier = parent ? [...parent.earlier, parent] : [];
    const original = find(root, ".lc-editor code").textContent ?? "";
    // A link's cells are saved together, as soon as the reader changes one of them.
    this.work = new CellWork(this.place, original, this, () => {
      forgetLink();
      for (const cell of cells.values()) cell.work.settle();
    });
    this.preface = new Notices(find(root, ".lc-notices"));
    this.notices = Notices.after(find(root, ".lc-toolbar"));
    this.history = new History(root, this.work, this.notices, () => this.startOver());
    this.controls = new Controls(find(root, ".lc-controls"), {
      moved: () => this.moved(),
      isBusy: () => this.runs.isBusy,
      isCaughtUp: () => this.runs.isCaughtUp,
      resized: () => this.isPristine && this.ask("control"),
    });
    const stored = this.chain((cell) => cell.work.original);
    this.runs = new CellRun(root, python, this.notices, this, stored);
    this.previews = Previews.of(root, () => mayLoadUnasked() && !python.isNear);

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

  mountEditor(): Editor {
    this.editor ??= new Editor(find(this.root, ".lc-editor .lc-listing"), this.work.code, {
      title: this.title,
      edited: (code) => this.edited(code),
      run: () => this.press("run"),
      isFree: () => this.python.isFree,
      assist: (assist) => this.python.assist(assist),
      earlierCode: () => this.earlier.map((cell) => cell.work.runnable.code).join("\n"),
    });
    return this.editor;
  }

  unmountEditor(): void {
    if (!this.editor?.isUnused || this.work.isEdited) return;
    this.editor.backToListing();
    this.editor = undefined;
  }

  /** An unedited demo redraws for its saved controls. Edited code never runs unasked. */
  redraw(): void {
    if (!Object.keys(this.work.values).length || this.runs.isBusy) return;
    if (this.isPristine && mayLoadUnasked()) this.ask("control");
    else this.runs.review(true);
  }

  /** Its saved work was changed elsewhere: in another tab, or by the page's tools. */
  restore(leaveLink = false): void {
    const before = JSON.stringify([this.work.code, this.work.values]);
    this.work.reload(leaveLink);
    this.history.withdrawUndo();
    if (before === JSON.stringify([this.work.code, this.work.values])) this.showWork();
    else this.startOver();
  }

  /** Show a link's version of this cell, and of those that it continues. */
  open(shared: Shared): void {
    for (const cell of this.cells.values()) if (cell.work.isVisiting) cell.restore(true);
    for (const cell of this.earlier) {
      const part = shared.earlier?.find((other) => other.cell === cell.id);
      if (part && !cell.work.holds(part)) cell.visit(part);
    }
    this.visit(shared);
    this.root.scrollIntoView();
  }

  /** A press made before this script arrived was meant for the code that the page then showed. */
  takesEarlyPress(): boolean {
    if (!this.work.isTrusted) this.runs.restore();
    return this.work.isTrusted;
  }

  source(): string {
    return this.chain((cell) => (cell === this ? cell.work.code : cell.work.runnable.code));
  }

  previewed({ controls }: Preview): void {
    this.controls.update({ controls, state: "done" }, false);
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
    this.controls.update(result, current);
    if (ask.cause === "run") this.showOrigin(); // the run may have brought a file control
  }

  destroy(): void {
    this.controls.pause();
    this.runs.cancel();
    this.editor?.destroy();
  }

  /** Whether all that would run is the author's code. */
  private get isPristine(): boolean {
    return [...this.earlier, this].every(({ work }) => !work.isEdited && work.isTrusted);
  }

  /** The earlier cells whose code came in a link, and which Run here would run for the first time. */
  private get companions(): Cell[] {
    if (this.work.isTrusted) return [];
    return this.earlier.filter(({ work }) => !work.isTrusted && work.from === "link");
  }

  private visit(part: SharedCell): void {
    this.work.visit(part);
    this.history.withdrawUndo();
    this.startOver();
    unfold(this.root);
  }

  private chain(text: (cell: Cell) => string): string {
    return JSON.stringify([...this.earlier, this].map(text));
  }

  private press(action: string): void {
    if (action === "run" || action === "check") {
      for (const cell of [...this.companions, this]) {
        cell.work.trust();
        cell.showWork();
      }
      this.ask(action);
    } else if (action === "stop") {
      this.controls.pause();
      this.runs.stop();
    } else if (action === "reset") {
      this.history.reset();
    } else if (action === "copy") {
      copyCode(this.work.code, this.notices);
    } else if (action === "share") {
      const earlier = this.earlier.map(({ id, work, controls }) => {
        const { code } = work.runnable;
        return { cell: id, ...(code === work.original ? {} : { code }), values: controls.values };
      });
      const shared = { cell: this.id, code: this.work.code, values: this.controls.values };
      share(earlier.length ? { ...shared, earlier } : shared, this.notices);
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
        code: work.runnable.code,
        values: controls.inputs,
      })),
      neighbours: others.map((cell): [string, string] => [cell.title, cell.work.code]),
      hold: cause === "control" || this.root.dataset.kind === "demo",
      foreign: [...this.earlier, this].some(({ work }) => work.runnable.foreign),
      ...(check ? { [cause === "check" ? "check" : "example"]: JSON.parse(check) } : {}),
    };
    this.runs.ask({
      cause,
      source: this.source(),
      request: (width) => ({ ...fixed, values: this.controls.inputs, width }),
      preview: () =>
        this.isPristine && this.earlier.every(({ controls }) => !controls.isMoved)
          ? this.previews?.matching(this.controls.inputs)
          : undefined,
    });
  }

  private moved(): void {
    if (this.work.isTrusted) this.ask("control");
    else this.runs.review(true);
    this.work.setValues(this.controls.values);
  }

  private edited(code: string): void {
    const { from } = this.work;
    this.work.setCode(code);
    if (from) this.showOrigin();
    this.controls.edited();
    this.history.withdrawUndo();
    if (mayLoadUnasked()) this.python.start();
    this.reviewOutputs();
  }

  private reviewOutputs(): void {
    this.runs.review();
    for (const cell of this.cells.values()) if (cell.earlier.includes(this)) cell.runs.review();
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
    if (work.isMarked || work.isEdited) this.mountEditor(); // until then the page shows the author's code
    if (!work.isTrusted) root.querySelector(".lc-fold")?.setAttribute("open", "");
    // Otherwise Ctrl+Z could pass someone else's code off as the reader's, and over their edit.
    this.editor?.replace(work.code, { undoable: !work.isMarked && !this.showedMarked });
    this.showedMarked = work.isMarked;
    this.controls.values = work.values;
    root.toggleAttribute("data-done", work.isDone);
    this.reviewOutputs();
    this.history.show();
    this.showOrigin();
    showUnreadable(this.preface, this.place, work.problem);
  }

  private showOrigin(): void {
    showOrigin(this.work, this.preface, {
      companions: this.companions.filter(({ work }) => work.isEdited),
      history: this.history,
      changed: () => this.showWork(),
    });
  }
}
