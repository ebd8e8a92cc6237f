// Whose code a cell holds, and the saving of it: the author's, the reader's, or a guest's from a link.

import type { ControlValues } from "../protocol.ts";
import type { Draft, Work } from "../work/format.ts";
import { type Loaded, load, save } from "../work/storage.ts";
import { warnIfUnsaved } from "./notices.ts";

export class CellWork {
  problem: Loaded["problem"];
  private work: Work = {};
  /** From a link, and saved only once the reader types in it. */
  private linked: Draft | undefined;
  /** The guest's code as it was when the reader last pressed Run, or typed after that. */
  private approved: string | undefined;

  constructor(
    readonly place: string,
    readonly original: string,
    private readonly owner: unknown,
  ) {
    this.reload();
  }

  reload(): void {
    ({ work: this.work, problem: this.problem } = load(this.place));
  }

  get guest(): Draft | undefined {
    return this.linked ?? this.work.guest;
  }

  get code(): string {
    return this.guest?.code ?? this.work.code ?? this.original;
  }

  get values(): ControlValues {
    return this.guest?.values ?? this.work.values ?? {};
  }

  get isEdited(): boolean {
    return this.code !== this.original;
  }

  get hasOwnEdit(): boolean {
    return this.work.code !== undefined;
  }

  get originalChanged(): boolean {
    return !this.guest && this.isEdited && (this.work.original ?? this.original) !== this.original;
  }

  /** Someone else's code runs only after Run is pressed in its own cell. */
  get isTrusted(): boolean {
    return this.guest ? this.guest.code === this.approved : !this.work.unverified;
  }

  /** What a cell that continues this one may run. */
  get trustedCode(): string {
    if (this.isTrusted) return this.code;
    return this.work.unverified ? this.original : (this.work.code ?? this.original);
  }

  trust(): void {
    this.approved = this.guest?.code;
    if (!this.guest && this.work.unverified) this.change({ unverified: undefined });
  }

  setCode(code: string): void {
    if (this.guest) {
      const guest = { code, values: this.values };
      if (this.isTrusted) this.approved = code;
      this.linked = undefined;
      return this.change({ guest });
    }
    if (code === this.original) {
      return this.change({
        code: undefined,
        original: undefined,
        unverified: undefined,
        done: undefined,
      });
    }
    this.change({ code, original: this.work.original ?? this.original, done: undefined });
  }

  setValues(values: ControlValues): void {
    if (this.linked) this.linked = { ...this.linked, values };
    else if (this.guest) this.change({ guest: { ...this.guest, values } });
    else this.change({ values: Object.keys(values).length ? values : undefined });
  }

  setDone(done: boolean): void {
    if (!this.guest) this.change({ done: done || undefined });
  }

  acceptOriginal(): void {
    this.change({ original: this.original });
  }

  host({ code, values }: Draft): void {
    this.linked = { code: code.replace(/\r\n?/g, "\n"), values };
    this.approved = undefined;
  }

  adoptGuest(): void {
    const { code, values, original } = this;
    const unverified = !this.isTrusted || undefined;
    this.linked = undefined;
    this.change({ code, values, original, unverified, guest: undefined, done: undefined });
  }

  /** Drop the guest's code if it is showing, and otherwise the reader's own work. */
  discard(): void {
    if (this.linked) this.linked = undefined;
    else this.store(this.guest ? { ...this.work, guest: undefined } : {});
  }

  /** Gives a function that puts back all that is here now. */
  checkpoint(): () => void {
    const { work, linked } = this;
    return () => {
      this.linked = linked;
      this.store(work);
    };
  }

  private change(fields: Work): void {
    this.store({ ...this.work, ...fields });
  }

  private store(work: Work): void {
    this.work = work;
    warnIfUnsaved(save(this.place, work, this.owner));
  }
}
