// A question whose answer is a typed number.

import { readNumber } from "../controls/numbers.ts";
import { find, findAll } from "../page/dom.ts";
import type { Kind } from "./question.ts";

const MAX_CHARACTERS = 200;
// A per cent sign that follows a number is data, and says nothing of the answer's unit.
const ASKS_FOR_PERCENT = /(?<!\d\s?)(%|per ?cent)/i;
// "h = ", or working such as "h = max(0, −2) = ", but not the first of "a = 1, b = 2".
const LEAD_IN = /^(?!.*=.*([,;]|\band)\s*[^\s=()]+\s*=).*(?<![<>!=])[=≈~]/;
// As NumPy prints one number. A comma in brackets would make it two.
const BRACKETED = /^(?:np\.)?(?:array|float\d*|int\d*)?(?:\[([^,]*)\]|\(([^,]*)\))$/;

function bare(answer: string): string {
  const text = answer.replace(LEAD_IN, "").trim();
  const [, square, round] = BRACKETED.exec(text) ?? [];
  const inner = square ?? round;
  return inner === undefined ? text.replace(/(?<=\.\d+)\.$/, "") : bare(inner);
}

export const number: Kind = (form, answer) => {
  const reading = readNumber(answer.length > MAX_CHARACTERS ? "" : bare(answer));
  const values = "value" in reading ? [reading.value] : (reading.either ?? []);
  // "74%" answers both "what is the chance?" and "how many per cent?".
  if (reading.percent && ASKS_FOR_PERCENT.test(find(form, ".lc-prompt").textContent ?? "")) {
    values.push(...values.map((value) => value * 100));
  }
  const fits = ({ dataset }: HTMLElement) =>
    values.some((value) => Number(dataset.low) <= value && value <= Number(dataset.high));
  const known = [find(form, ".lc-right"), ...findAll(form, "[data-low]")].find(fits);
  return known ?? ("problem" in reading ? reading.problem : find(form, "[data-otherwise]"));
};
