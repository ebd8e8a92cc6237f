// A cell's work: the version that it shows, whose that is, and the saving of it.

import { warnIfUnsaved } from "../page/notices.ts";
import type { ControlValues } from "../protocol.ts";
import type { Kept, Version, Work } from "../storage/format.ts";
import type { SharedCell } from "../storage/share.ts";
import { type Loaded, load, save } from "../storage/storage.ts";
import { afterReset, contentOf, displaced, showing, without } from "../storage/versions.ts";

const orNone = (values: ControlValues = {}) => (Object.keys(values).length ? values : undefined);

export class CellWork {
  problem: Loaded["problem"];
  private work: Work = {};
  /** While a link is only being looked at, nothing is saved, and this is what storage holds. */
  private saved: Work | undefined;

  constructor(
    readonly place: string,
    readonly original: string,
    private readonly owner: unknown,
    private readonly tookLink: () => void,
  ) {
    this.reload(true);
  }

  reload(leaveLink: boolean): void {
    const { work, problem } = load(this.place);
    this.problem = problem;
    if (!leaveLink && JSON.stringify(work) === JSON.stringify(this.saved)) return;
    this.work = work;
    this.saved = undefined;
  }

  get code(): string {
    return this.work.code ?? this.original;
  }

  get values(): ControlValues {
    return this.work.values ?? {};
  }

  get kept(): Kept[] {
    return this.work.kept ?? [];
  }

  get from(): Version["from"] {
    return this.work.from;
  }

  get displaced(): Kept | undefined {
    return displaced(this.work);
  }

  get isEdited(): boolean {
    return this.code !== this.original;
  }

  get isDone(): boolean {
    return Boolean(this.work.done);
  }

  get isVisiting(): boolean {
    return Boolean(this.saved);
  }

  /** The mark outlasts a return to the original by typing, which the editor can undo. */
  get isMarked(): boolean {
    return Boolean(this.work.foreign);
  }

  /** Someone else's code runs only after Run is pressed. */
  get isTrusted(): boolean {
    return !this.work.unread;
  }

  get originalChanged(): boolean {
    return this.isEdited && (this.work.original ?? this.original) !== this.original;
  }

  /** What a cell that continues this one may run. */
  get runnable(): { code: string; foreign: boolean } {
    const version = [this.work, this.displaced].find((found) => found && !found.unread);
    const code = version?.code ?? this.original;
    return { code, foreign: Boolean(version?.foreign) && code !== this.original };
  }

  holds({ code, values }: SharedCell): boolean {
    return contentOf({ ...this.asEdit(code), values }) === contentOf(this.work);
  }

  visit({ code, values }: SharedCell): void {
    const edit = this.asEdit(code);
    const foreign = edit.code !== undefined || undefined;
    this.saved ??= this.work;
    const version = { ...edit, values: orNone(values), foreign, unread: true };
    this.work = showing(this.saved, { ...version, from: "link" });
  }

  /** Save a link's version, if one is showing. */
  settle(): void {
    if (!this.saved) return;
    this.saved = undefined;
    this.store(this.work);
  }

  trust(): void {
    if (this.saved) this.work = { ...this.work, unread: undefined };
    else if (this.work.unread) this.change({ unread: undefined });
  }

  trustWithFiles(): void {
    this.change({ foreign: undefined });
  }

  adopt(): void {
    this.change({ from: undefined });
  }

  acceptOriginal(): void {
    this.change({ original: this.original });
  }

  setCode(code: string): void {
    this.change({ ...this.asEdit(code, this.work.original), from: undefined });
  }

  setValues(values: ControlValues): void {
    this.change({ values: orNone(values) });
  }

  /** A link's code that passes as it came is no credit to the reader. */
  setDone(): void {
    if (this.from !== "link") this.change({ done: true });
  }

  reset(): void {
    this.store(afterReset(this.work));
  }

  restore(version: Kept): void {
    this.store(showing(this.work, version));
  }

  delete(version: Kept): void {
    this.store(without(this.work, version));
  }

  private asEdit(code = this.original, original = this.original): Version {
    return code === this.original ? { code: undefined, original: undefined } : { code, original };
  }

  private change(fields: Work): void {
    this.store({ ...this.work, ...fields });
  }

  private store(work: Work): void {
    this.work = work;
    if (this.saved) this.tookLink();
    else warnIfUnsaved(save(this.place, work, this.owner));
  }
}
