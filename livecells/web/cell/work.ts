// Whose code a cell holds, and the saving of it: the author's, the reader's, or a guest's.

import { warnIfUnsaved } from "../page/notices.ts";
import type { ControlValues } from "../protocol.ts";
import type { Draft, Guest, Work } from "../storage/format.ts";
import { type Loaded, load, save } from "../storage/storage.ts";

export class CellWork {
  problem: Loaded["problem"];
  private work: Work = {};
  /** From a link, and saved only once the reader types in it. */
  private linked: Guest | undefined;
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

  get guest(): Guest | undefined {
    return this.linked ?? this.work.guests?.at(-1);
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

  get isDone(): boolean {
    return Boolean(this.work.done);
  }

  get hasOwnEdit(): boolean {
    return this.work.code !== undefined;
  }

  /** The guests that the one in front hides. */
  get guestsBehind(): Guest[] | undefined {
    const behind = this.linked ? this.work.guests : this.work.guests?.slice(0, -1);
    return behind?.length ? behind : undefined;
  }

  get originalChanged(): boolean {
    return !this.guest && this.isEdited && (this.work.original ?? this.original) !== this.original;
  }

  /** Whether the code in front came from anywhere but the author or this reader's keyboard. */
  get isForeign(): boolean {
    return Boolean(this.guest || this.work.unverified);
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
    if (!this.guest) return this.change(this.asEdit(code, this.work.original));
    if (this.isTrusted) this.approved = code;
    this.changeGuest({ ...this.guest, code });
  }

  setValues(values: ControlValues): void {
    if (this.linked) this.linked = { ...this.linked, values };
    else if (this.guest) this.changeGuest({ ...this.guest, values });
    else this.change({ values: Object.keys(values).length ? values : undefined });
  }

  /** A guest's code that passes is no credit to the reader. */
  setDone(): void {
    if (!this.guest) this.change({ done: true });
  }

  acceptOriginal(): void {
    this.change({ original: this.original });
  }

  host({ code, values }: Draft): void {
    this.linked = { code, values, from: "link" };
    this.approved = undefined;
  }

  adoptGuest(): void {
    const { code, values, guestsBehind: guests } = this;
    const unverified = !this.isTrusted || undefined;
    this.linked = undefined;
    this.change({ ...this.asEdit(code), values, unverified, guests });
  }

  /** Drop the guest's code if it is showing, and otherwise the reader's own work. */
  discard(): void {
    if (this.linked) this.linked = undefined;
    else this.store(this.guest ? { ...this.work, guests: this.guestsBehind } : {});
  }

  /** Gives a function that puts back all that is here now, or nothing if nothing is. */
  checkpoint(): (() => void) | undefined {
    const { work, linked } = this;
    if (!linked && JSON.stringify(work) === "{}") return undefined;
    return () => {
      this.linked = linked;
      this.store(work);
    };
  }

  private asEdit(code: string, original = this.original): Work {
    return code === this.original ? { code: undefined, original: undefined } : { code, original };
  }

  private changeGuest(guest: Guest): void {
    const guests = [...(this.guestsBehind ?? []), guest];
    this.linked = undefined;
    this.change({ guests });
  }

  private change(fields: Work): void {
    this.store({ ...this.work, ...fields });
  }

  private store(work: Work): void {
    this.work = work;
    warnIfUnsaved(save(this.place, work, this.owner));
  }
}
