// A cell's controls: keeps them in step with the code, and gathers what the reader sets.

import morphdom from "morphdom";
import { cleanControl } from "../cell/sanitise.ts";
import { find, findAll, pressed } from "../page/dom.ts";
import type { ControlValues, Result } from "../protocol.ts";
import { type Board, Control } from "./control.ts";
import { Defaults } from "./defaults.ts";
import { wireFullScreen } from "./full-screen.ts";
import * as kinds from "./kinds.ts";
import { wirePictures } from "./pictures.ts";

const KINDS = new Map<string, typeof Control>(Object.entries(kinds));

export class Controls implements Board {
  /** Only what the reader has set, by label. */
  private moved = new Map<string, unknown>();
  private controls: Control[];
  private readonly stored: Result["controls"];
  private readonly defaults: Defaults;
  private readonly root: HTMLElement;
  private readonly dressPictures: () => void;
  /** Whether the controls are still the stored ones. */
  private isStored = true;
  /** Whether they have changed since the output was made. */
  private isAhead = false;

  constructor(
    private readonly form: HTMLElement,
    private readonly cell: Pick<Board, "isBusy" | "isCaughtUp"> & {
      moved(): void;
      resized(): void;
    },
  ) {
    const roots = [...form.children] as HTMLElement[];
    this.stored = roots.map((root) => [root.dataset.fingerprint ?? "", root.outerHTML]);
    this.controls = roots.map((root) => this.create(root));
    this.defaults = new Defaults(this.controls);
    this.root = form.closest("[data-cell]") ?? form;
    const area = find(this.root, "[data-output]");
    this.dressPictures = wirePictures(area, this, () => cell.resized());
    this.dressPictures();
    wireFullScreen(this.root);
    // The reader may have moved one before this script arrived.
    for (const input of findAll<HTMLInputElement>(form, "input, select, textarea")) {
      if (isTouched(input)) this.take(this.reading(input));
    }
    form.addEventListener("input", ({ target }) => {
      this.set(this.reading(target as HTMLInputElement), target as Element);
    });
    form.addEventListener("change", ({ target }) => {
      if ((target as HTMLInputElement).reportValidity()) this.show();
    });
    form.addEventListener("click", (event) => {
      const button = pressed(event);
      if (button) this.holding(button)?.press?.(button.dataset.action ?? "", button);
    });
  }

  /** What to save and share. */
  get values(): ControlValues {
    return this.defaults.addTo(this.moved);
  }

  set values(values: ControlValues) {
    const before = JSON.stringify([...this.moved]);
    this.moved = this.defaults.takeFrom(values);
    this.isAhead ||= before !== JSON.stringify([...this.moved]);
    this.show();
    this.dressPictures();
  }

  /** What a run gets: the values, and the reader's files. */
  get inputs(): ControlValues {
    const unsaved = this.controls.filter((control) => control.unsaved !== undefined);
    return Object.fromEntries([...this.moved, ...unsaved.map((c) => [c.label, c.unsaved])]);
  }

  get isMoved(): boolean {
    return Object.keys(this.inputs).length > 0;
  }

  /** The code has been edited. If that changes a default, the reader expects to see it. */
  edited(): void {
    this.pause(); // or a playing stepper would run code that is half typed
    this.defaults.doubt(this.moved.keys());
  }

  /**
   * Show the controls that a run declared. After an error, those that it never reached stay.
   * `isCurrent` says whether the code that ran is still the cell's.
   */
  update({ controls, state }: Result, isCurrent: boolean): void {
    const { isStored } = this;
    this.isStored = false;
    this.isAhead = this.isBusy();
    if (this.arrange(controls, state === "error")) this.dressPictures();
    else if (isStored) this.show(document.activeElement ?? undefined);
    const superseded = isCurrent ? this.defaults.review(this.controls, state === "done") : [];
    for (const label of superseded) this.moved.delete(label);
    if (superseded.length) this.changed();
    for (const control of this.controls) control.ran?.();
  }

  restore(): void {
    this.pause();
    for (const control of this.controls) control.reset?.();
    this.moved.clear();
    this.isStored = true;
    this.isAhead = false;
    this.arrange(this.stored);
  }

  standing(): ReturnType<Board["standing"]> {
    if (this.isBusy()) return "coming";
    if (!this.root.matches(":is([data-state=stored], [data-state=done]):not([data-stale])"))
      return "outdated";
    return this.isAhead ? "coming" : "current";
  }

  unconfirmed({ label }: Control): unknown {
    return this.isStored ? this.moved.get(label) : undefined;
  }

  pause(): void {
    for (const control of this.controls) control.pause?.();
  }

  isBusy(): boolean {
    return this.cell.isBusy();
  }

  isCaughtUp(): boolean {
    return this.cell.isCaughtUp();
  }

  named(label: string): Control | undefined {
    return this.controls.find((control) => control.label === label);
  }

  valueIn(control: Control): unknown {
    const value = control.fit(this.moved.get(control.label));
    return value === undefined ? control.default : value;
  }

  set(values: ControlValues, source?: Element): void {
    const inUse = document.activeElement ?? undefined;
    const isSetToo = Object.hasOwn(values, this.holding(inUse ?? null)?.label ?? "");
    if (this.take(values)) this.changed(isSetToo ? source : inUse);
  }

  changed(except?: Element): void {
    this.isAhead = true;
    this.cell.moved();
    this.show(except);
  }

  private holding(part: Element | null): Control | undefined {
    return this.controls.find(({ root }) => root.contains(part));
  }

  private reading(input: HTMLInputElement): ControlValues {
    const control = this.holding(input);
    return control ? { [control.label]: control.read?.(input) } : {};
  }

  /** Keeps the values that fit their controls, and says whether any did. */
  private take(values: ControlValues): boolean {
    let tookAny = false;
    for (const control of this.controls) {
      const value = Object.hasOwn(values, control.label)
        ? control.fit(values[control.label])
        : undefined;
      if (value === undefined) continue;
      this.moved.set(control.label, value);
      this.defaults.movedFrom(control);
      tookAny = true;
    }
    return tookAny;
  }

  show(except?: Element): void {
    for (const control of this.controls) control.show?.(this.valueIn(control), except);
  }

  private create(root: HTMLElement): Control {
    return new (KINDS.get(root.dataset.control ?? "") ?? Control)(root, this);
  }

  /** A control whose settings change is patched in place, so a drag or a press on it goes on. */
  private revise(fresh: HTMLElement): Control {
    const old = this.named(fresh.dataset.label ?? "");
    if (!old || old.root.dataset.control !== fresh.dataset.control) return this.create(fresh);
    morphdom(old.root, fresh, {
      onBeforeElUpdated(from, to) {
        if (from.matches(":is(input:not([type=file]), textarea):focus"))
          (to as HTMLInputElement).value = (from as HTMLInputElement).value;
        return true;
      },
    });
    return old;
  }

  /** Says whether anything changed. */
  private arrange(declared: Result["controls"], keepOthers = false): boolean {
    const { controls: old, form } = this;
    const marks = old.map(({ root }) => root.dataset.fingerprint);
    if (`${marks}` === `${declared.map(([mark]) => mark)}`) return false;
    const focused = document.activeElement as HTMLElement;
    const next = declared.map(
      ([mark, html]) => old[marks.indexOf(mark)] ?? this.revise(cleanControl(html)),
    );
    if (keepOthers) next.push(...old.filter((c) => !next.some(({ label }) => label === c.label)));
    for (const gone of old.filter((control) => !next.includes(control))) {
      gone.pause?.();
      gone.root.remove();
    }
    this.controls = next;
    next.forEach(({ root }, index) => {
      if (form.children[index] !== root) form.insertBefore(root, form.children[index] ?? null);
    });
    this.show(focused);
    const heir = focused.isConnected ? focused : form.querySelector<HTMLElement>("input, button");
    if (focused !== document.activeElement) heir?.focus({ preventScroll: true });
    return true;
  }
}

function isTouched(input: HTMLInputElement | HTMLSelectElement): boolean {
  if (input instanceof HTMLSelectElement) return !input.selectedOptions[0]?.defaultSelected;
  if (input.type === "file") return false;
  if (input.type === "checkbox") return input.checked !== input.defaultChecked;
  if (input.type === "radio") return input.checked && !input.defaultChecked;
  // A fresh copy rounds its default to the step, just as this one did.
  const fresh = input.cloneNode() as HTMLInputElement;
  fresh.value = input.defaultValue;
  return input.value !== fresh.value;
}
