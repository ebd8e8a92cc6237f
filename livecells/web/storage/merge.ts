// Joins two versions of the work in one place, losing no code from either.

import type { Guest, Work } from "./format.ts";

/** Where the two differ, `here` stays, and the other's code goes in front of it. */
export function merge(here: Work, other: Work, from: Guest["from"]): Work {
  const { code, original, unverified } = here.code === undefined ? other : here;
  const clash = other.code !== undefined && other.code !== code;
  const values = { ...(clash ? {} : other.values), ...here.values };

  const guests = [...(here.guests ?? [])];
  const displaced = clash ? [{ code: other.code ?? "", values: other.values ?? {}, from }] : [];
  for (const guest of [...displaced, ...(other.guests ?? [])]) {
    if (!guests.some((known) => known.code === guest.code)) guests.push(guest);
  }

  const untried = here.answer === undefined && here.unchecked === undefined;
  const { answer, unchecked } = untried || (other.done && !here.done) ? other : here;
  return {
    code,
    original,
    values: Object.keys(values).length ? values : undefined,
    unverified,
    guests: guests.length ? guests : undefined,
    answer,
    unchecked,
    done: here.done || other.done || undefined,
  };
}
