// A cell's controls: keeps them in step with the code, and gathers what the reader sets.

import morphdom from "morphdom";
import { cleanControl } from "../cell/sanitise.ts";
import { findAll, pressed } from "../page/dom.ts";
import type { ControlValues, Result } from "../protocol.ts";
import { type Board, Control } from "./control.ts";
import * as kinds from "./kinds.ts";

export class Controls implements Board {
  /** Only what the reader has set, by label. */
  private moved = new Map<string, unknown>();
  private controls: Control[];
  private readonly stored: Result["controls"];

  constructor(
    private readonly form: HTMLElement,
    private readonly cell: { moved(): void; isBusy(): boolean },
  ) {
    const roots = [...form.children] as HTMLElement[];
    this.stored = roots.map((root) => [root.dataset.fingerprint ?? "", root.outerHTML]);
    this.controls = roots.map((root) => this.create(root));
    // The reader may have moved one before this script arrived.
    for (const input of findAll<HTMLInputElement>(form, "input, select")) {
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

  get values(): ControlValues {
    return Object.fromEntries(this.moved);
  }

  set values(values: ControlValues) {
    this.moved = new Map(Object.entries(values));
    this.show();
  }

  /**
   * Show the controls that a run declared. After an error, those that it never reached stay.
   * Gives the labels of the moved controls whose default the code has changed.
   */
  update({ controls, state }: Result): string[] {
    const before = new Map(this.controls.map(({ label, root }) => [label, root.dataset.default]));
    this.arrange(controls, state === "error");
    return [...this.moved.keys()].filter((label) => {
      const now = this.named(label)?.root.dataset.default;
      return now && now !== (before.get(label) ?? now);
    });
  }

  forget(labels: string[]): void {
    for (const label of labels) this.moved.delete(label);
    this.show();
  }

  restore(): void {
    this.pause();
    this.arrange(this.stored);
  }

  pause(): void {
    for (const control of this.controls) control.pause?.();
  }

  isBusy(): boolean {
    return this.cell.isBusy();
  }

  named(label: string): Control | undefined {
    return this.controls.find((control) => control.label === label);
  }

  valueIn(control: Control): unknown {
    const value = control.fit(this.moved.get(control.label));
    return value === undefined ? control.default : value;
  }

  set(values: ControlValues, source?: Element): void {
    if (!this.take(values)) return;
    this.cell.moved();
    this.show(source);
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
    const fitting = Object.entries(values)
      .map(([label, value]) => [label, this.named(label)?.fit(value)] as const)
      .filter(([, value]) => value !== undefined);
    for (const [label, value] of fitting) this.moved.set(label, value);
    return fitting.length > 0;
  }

  private show(except?: Element): void {
    for (const control of this.controls) control.show?.(this.valueIn(control), except);
  }

  private create(root: HTMLElement): Control {
    return new (kinds[root.dataset.control as keyof typeof kinds] ?? Control)(root, this);
  }

  /** A control whose settings change is patched in place, so a drag or a press on it goes on. */
  private revise(fresh: HTMLElement): Control {
    const old = this.named(fresh.dataset.label ?? "");
    if (!old || old.root.dataset.control !== fresh.dataset.control) return this.create(fresh);
    morphdom(old.root, fresh, {
      onBeforeElUpdated(from, to) {
        if (from.matches("input:focus"))
          (to as HTMLInputElement).value = (from as HTMLInputElement).value;
        return true;
      },
    });
    return old;
  }

  private arrange(declared: Result["controls"], keepOthers = false): void {
    const { controls: old, form } = this;
    const marks = old.map(({ root }) => root.dataset.fingerprint);
    if (`${marks}` === `${declared.map(([mark]) => mark)}`) return;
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
    if (focused === document.activeElement) return;
    const heir = focused.isConnected ? focused : form.querySelector<HTMLElement>("input, button");
    heir?.focus({ preventScroll: true });
  }
}

function isTouched(input: HTMLInputElement | HTMLSelectElement): boolean {
  if (input instanceof HTMLSelectElement) return !input.selectedOptions[0]?.defaultSelected;
  if (input.type === "checkbox") return input.checked !== input.defaultChecked;
  if (input.type === "radio") return input.checked && !input.defaultChecked;
  // A fresh copy rounds its default to the step, just as this one did.
  const fresh = input.cloneNode() as HTMLInputElement;
  fresh.value = input.defaultValue;
  return input.value !== fresh.value;
}
