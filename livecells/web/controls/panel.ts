// A cell's controls: keeps them in step with the code, and gathers what the reader sets.

import { cleanControl } from "../cell/sanitise.ts";
import { findAll, pressed, saveFile } from "../page/dom.ts";
import type { ControlValues, Result } from "../protocol.ts";
import { KINDS, track, typedNumber } from "./kinds.ts";
import { tidyNumber } from "./numbers.ts";
import { wirePad } from "./pad.ts";

const labelOf = (control: HTMLElement) => control.dataset.label ?? "";
const defaultOf = (control: HTMLElement): unknown => JSON.parse(control.dataset.default ?? "null");
const focusables = (root: HTMLElement) => findAll(root, "input, select, button, [tabindex]");
const controlOf = (event: Event) =>
  (event.target as Element).closest("[data-control]") as HTMLElement;

export class Controls {
  /** Only what the reader has set, by label. */
  private moved = new Map<string, unknown>();
  private readonly stored: HTMLElement[];
  private playing: { label: string; timer: ReturnType<typeof setInterval> } | undefined;

  constructor(
    private readonly form: HTMLElement,
    private readonly cell: { moved(): void; isBusy(): boolean },
  ) {
    this.stored = this.all();
    for (const control of this.stored) {
      this.wire(control);
      // The reader may have moved it before this script arrived.
      for (const input of findAll<HTMLInputElement>(control, "input, select")) {
        if (isTouched(input)) this.take(control, input);
      }
    }
    form.addEventListener("input", (event) => {
      if (this.take(controlOf(event), event.target as HTMLInputElement))
        this.changed(event.target as Element);
    });
    form.addEventListener("change", ({ target }) => {
      if ((target as HTMLInputElement).reportValidity()) this.show();
    });
    form.addEventListener("keydown", (event) => this.nudge(event));
    form.addEventListener("click", (event) => {
      const button = pressed(event);
      if (button) this.press(button, controlOf(event));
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
    const old = this.all();
    const next = controls.map(([fingerprint, html]) => {
      return (
        old.find((c) => c.dataset.fingerprint === fingerprint) ?? this.wire(cleanControl(html))
      );
    });
    const twin = (control: HTMLElement, among: HTMLElement[]) =>
      among.find((c) => labelOf(c) === labelOf(control));
    if (state === "error") next.push(...old.filter((control) => !twin(control, next)));
    this.arrange(next);
    return next
      .filter(
        (c) =>
          this.moved.has(labelOf(c)) && (twin(c, old) ?? c).dataset.default !== c.dataset.default,
      )
      .map(labelOf);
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
    clearInterval(this.playing?.timer);
    this.playing = undefined;
    this.showPlaying();
  }

  private all(): HTMLElement[] {
    return [...this.form.children] as HTMLElement[];
  }

  private named(label: string): HTMLElement | undefined {
    return this.all().find((control) => labelOf(control) === label);
  }

  /** Controls that stay are never moved, which would end a drag and drop the focus. */
  private arrange(next: HTMLElement[]): void {
    const old = this.all();
    if (next.length === old.length && next.every((control, index) => control === old[index]))
      return;
    const focused = old.find((control) => control.contains(document.activeElement));
    const place = focused ? focusables(focused).indexOf(document.activeElement as HTMLElement) : 0;
    for (const control of old) if (!next.includes(control)) control.remove();
    next.forEach((control, index) => {
      const there = this.form.children[index] ?? null;
      if (there !== control) this.form.insertBefore(control, there);
    });
    const kept = this.form.contains(document.activeElement);
    this.show(kept ? (document.activeElement as Element) : undefined);
    if (focused && !kept) {
      const heirs = focusables(this.named(labelOf(focused)) ?? this.form);
      (heirs[place] ?? heirs[0])?.focus({ preventScroll: true });
    }
  }

  private wire(control: HTMLElement): HTMLElement {
    const label = labelOf(control);
    if (control.dataset.control === "pad") {
      wirePad(
        control,
        () => this.moved.get(label),
        (strokes) => this.set({ [label]: strokes }),
      );
    }
    return control;
  }

  private take(control: HTMLElement, input: HTMLInputElement): boolean {
    const value = KINDS[control.dataset.control ?? ""]?.read?.(control, input);
    if (value !== undefined) this.moved.set(labelOf(control), value);
    if (labelOf(control) === this.playing?.label) this.pause();
    return value !== undefined;
  }

  private set(values: ControlValues): void {
    for (const [label, value] of Object.entries(values)) this.moved.set(label, value);
    this.changed();
  }

  private changed(source?: Element): void {
    this.cell.moved();
    this.show(source);
  }

  private show(except?: Element): void {
    for (const control of this.all()) {
      const kind = KINDS[control.dataset.control ?? ""];
      const label = labelOf(control);
      if (!(this.moved.has(label) && kind?.show(control, this.moved.get(label), except))) {
        kind?.show(control, defaultOf(control), except);
      }
    }
    for (const button of findAll(this.form, "[data-action=preset]")) {
      const holds = Object.entries(this.presetOf(button)).every(([label, value]) => {
        const control = this.named(label);
        return control && `${this.moved.get(label) ?? defaultOf(control)}` === `${value}`;
      });
      button.setAttribute("aria-pressed", `${holds}`);
    }
    this.showPlaying();
  }

  private presetOf(button: HTMLElement): ControlValues {
    const settings: Record<string, [value: unknown, name: unknown]> = JSON.parse(
      button.dataset.values ?? "{}",
    );
    const entries = Object.entries(settings).map(([label, [value, name]]) => {
      const kind = this.named(label)?.dataset.control;
      return [label, kind === "matrix" ? [value].flat(2) : kind === "choice" ? name : value];
    });
    return Object.fromEntries(entries);
  }

  private nudge(event: KeyboardEvent): void {
    const field = event.target as HTMLInputElement;
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (field.role !== "spinbutton" || !direction) return;
    event.preventDefault();
    field.value = `${tidyNumber((typedNumber(field) ?? 0) + direction * Number(field.dataset.step))}`;
    if (this.take(controlOf(event), field)) this.changed();
  }

  private press(button: HTMLElement, control: HTMLElement): void {
    const { action, filename = "", text = '""', seconds } = button.dataset;
    const label = labelOf(control);
    if (action === "preset") this.set(this.presetOf(button));
    else if (action === "clear") this.set({ [label]: [] });
    else if (action === "download") saveFile(filename, JSON.parse(text));
    else {
      const wasPlaying = this.playing?.label === label;
      this.pause();
      if (action !== "play") this.step(label, action === "back" ? -1 : 1);
      else if (!wasPlaying) this.play(label, Number(seconds));
    }
  }

  private play(label: string, seconds: number): void {
    if (!this.step(label, 1)) this.step(label, -Infinity); // from the end, start again
    const timer = setInterval(() => {
      if (!this.cell.isBusy() && !this.step(label, 1)) this.pause();
    }, seconds * 1000);
    this.playing = { label, timer };
    this.showPlaying();
  }

  private step(label: string, by: number): boolean {
    const control = this.named(label);
    if (!control) return false;
    const { valueAsNumber, min, max } = track(control);
    const value = Math.min(Math.max(valueAsNumber + by, Number(min)), Number(max));
    if (value !== valueAsNumber) this.set({ [label]: value });
    return value !== valueAsNumber;
  }

  private showPlaying(): void {
    for (const control of this.all()) {
      const playing = labelOf(control) === this.playing?.label;
      const button = control.querySelector("[data-action=play]");
      button?.setAttribute("aria-label", `${playing ? "Pause" : "Play"}: ${labelOf(control)}`);
      button?.classList.toggle("lc-playing", playing);
    }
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
