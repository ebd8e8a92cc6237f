// How each kind of control reads and shows its value. `controls/widgets.py` writes their markup.

import { find, findAll } from "../page/dom.ts";
import { readNumber } from "./numbers.ts";
import { areStrokes, drawStrokes } from "./pad.ts";

interface Kind {
  /** The value after an event on `input`, or undefined if what is there can't be used. */
  read?(control: HTMLElement, input: HTMLInputElement): unknown;
  /** Any value may come from storage or a link; one that doesn't fit is refused. */
  show(control: HTMLElement, value: unknown, except?: Element): boolean;
}

export const track = (control: HTMLElement) => find<HTMLInputElement>(control, "[type=range]");
const fields = (control: HTMLElement) => findAll<HTMLInputElement>(control, "[role=spinbutton]");

/** A field's number. If it has none, the field says why. */
export function typedNumber(field: HTMLInputElement): number | undefined {
  const reading = readNumber(field.value);
  const problem = "problem" in reading ? reading.problem : "";
  field.setCustomValidity(problem);
  return "value" in reading ? reading.value : undefined;
}

function showNumber(field: HTMLInputElement, value: number, except?: Element): void {
  field.setAttribute("aria-valuenow", `${value}`);
  if (field === except) return;
  field.value = `${Number(value.toPrecision(12))}`;
  field.setCustomValidity("");
}

function fitted(control: HTMLElement, value: number): number {
  const { min, max, step } = track(control);
  const whole = [min, max, step].every((text) => /^-?\d+$/.test(text)); // Python wrote ints
  return Math.min(Math.max(whole ? Math.round(value) : value, Number(min)), Number(max));
}

const slider: Kind = {
  read(control, input) {
    const value = input.type === "range" ? input.valueAsNumber : typedNumber(input);
    return value === undefined ? undefined : fitted(control, value);
  },
  show(control, value, except) {
    if (typeof value !== "number") return false;
    if (track(control) !== except) track(control).value = `${value}`;
    for (const field of fields(control)) showNumber(field, fitted(control, value), except);
    return true;
  },
};

export const KINDS: Record<string, Kind | undefined> = {
  slider,
  stepper: slider,
  choice: {
    read: (_control, input) => input.value,
    show(control, value) {
      const options = findAll<HTMLInputElement | HTMLOptionElement>(control, "input, option");
      const option = options.find((candidate) => candidate.value === `${value}`);
      if (option instanceof HTMLInputElement) option.checked = true;
      else if (option) option.selected = true;
      return Boolean(option);
    },
  },
  toggle: {
    read: (_control, input) => input.checked,
    show(control, value) {
      if (typeof value === "boolean") find<HTMLInputElement>(control, "input").checked = value;
      return typeof value === "boolean";
    },
  },
  matrix: {
    read(control, input) {
      const typed = typedNumber(input);
      if (typed === undefined) return undefined;
      showNumber(input, typed, input);
      return fields(control).map((field) => Number(field.ariaValueNow));
    },
    show(control, value, except) {
      const all = fields(control);
      if (!Array.isArray(value) || value.length !== all.length || !value.every(Number.isFinite))
        return false;
      for (const [index, field] of all.entries()) showNumber(field, value[index], except);
      return true;
    },
  },
  pad: {
    show(control, value) {
      if (areStrokes(value)) drawStrokes(control, value);
      return areStrokes(value);
    },
  },
};
