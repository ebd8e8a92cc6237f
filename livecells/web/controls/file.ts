// The reader's own file. It is no part of the saved values, so it reaches no link and no export.
// Its bytes stay in this page's memory, and its name in session storage: a worker has neither.

import { find } from "../page/dom.ts";
import { type Board, Control } from "./control.ts";

export class OwnFile extends Control {
  private readonly invitation = find(this.root, ".lc-file-name").textContent;
  private file: File | undefined;
  private reading: File | undefined;
  private problem = "";

  constructor(root: HTMLElement, board: Board) {
    super(root, board);
    root.addEventListener("change", () => this.open(this.chooser.files));
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      root.addEventListener(type, (event) => {
        event.preventDefault();
        root.classList.toggle("lc-dropping", type === "dragover");
        if (type === "drop") this.open(event.dataTransfer?.files);
      });
    }
    queueMicrotask(() => this.open(this.chooser.files)); // chosen before this script arrived
  }

  override get unsaved(): File | null {
    return this.file ?? null;
  }

  override press(): void {
    this.chooser.focus();
    this.hold(undefined);
  }

  /** The output is the stored one again, which knows nothing of the file. */
  override reset(): void {
    this.file = this.reading = undefined;
    this.problem = "";
  }

  override show(): void {
    const { file, root } = this;
    const wanted = !file && this.names((names, key) => names.getItem(key));
    const again = wanted && `Choose “${wanted}” again: a page doesn't keep your files.`;
    find(root, ".lc-file-name").textContent = file?.name ?? (again || this.invitation);
    find(root, "button").hidden = !file && !wanted;
    this.remark(this.problem || (file ? "It stays in this browser." : ""));
  }

  private get chooser(): HTMLInputElement {
    return find(this.root, "input");
  }

  private async open(files: FileList | null | undefined): Promise<void> {
    const [file, surplus] = files ?? [];
    if (!file) return;
    this.chooser.value = ""; // or choosing it again, after mending it, would do nothing
    const limit = Number(this.chooser.dataset.megabytes);
    if (surplus) return this.refuse("Drop one file at a time.");
    if (file.size > limit * 1e6) {
      const size = Math.ceil(file.size / 1e6).toLocaleString("en");
      return this.refuse(`“${file.name}” is ${size} MB, and the limit is ${limit} MB.`);
    }
    this.reading = file;
    // A copy, since a file that changes on disk can no longer be read.
    const bytes = await file.arrayBuffer().catch(() => undefined);
    if (this.reading !== file) return;
    if (bytes) this.hold(new File([bytes], file.name));
    else this.refuse(`“${file.name}” could not be read. If it is a folder, choose a file in it.`);
  }

  private refuse(problem: string): void {
    this.problem = problem;
    this.show();
  }

  private hold(file: File | undefined): void {
    this.reset();
    this.file = file;
    this.names((names, key) => (file ? names.setItem(key, file.name) : names.removeItem(key)));
    if (this.root.isConnected) this.board.changed();
  }

  private names<Result>(use: (names: Storage, key: string) => Result): Result | undefined {
    const cell = this.root.closest("[data-cell]")?.id;
    try {
      return use(sessionStorage, JSON.stringify(["file", location.pathname, cell, this.label]));
    } catch {
      return undefined; // storage is blocked, and only the reminder is lost
    }
  }
}
