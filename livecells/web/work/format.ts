// The shape of what readers store. Any later release must still open version 1.

import type { ControlValues } from "../protocol.ts";

export const VERSION = 1;

export interface Draft {
  code: string;
  values: ControlValues;
}

/** What a reader has done in one cell or question. */
export interface Work {
  code?: string | undefined;
  /** The author's code when the edit began. */
  original?: string | undefined;
  values?: ControlValues | undefined;
  /** The code came from a file, and has not been run here yet. */
  unverified?: boolean | undefined;
  /** Someone else's code, shown in front of the reader's own. */
  guest?: Draft | undefined;
  answer?: string | undefined;
  done?: boolean | undefined;
}

/** A fault in something that the reader opened. Its message is for them. */
export class Unreadable extends Error {}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isDraft = (value: unknown): value is Draft =>
  isObject(value) && typeof value.code === "string" && isObject(value.values);

export function isWork(value: unknown): value is Work {
  if (!isObject(value)) return false;
  const optional = (names: string[], holds: (field: unknown) => boolean) =>
    names.every((name) => value[name] === undefined || holds(value[name]));
  return (
    optional(["code", "original", "answer"], (field) => typeof field === "string") &&
    optional(["unverified", "done"], (field) => typeof field === "boolean") &&
    optional(["values"], isObject) &&
    optional(["guest"], isDraft)
  );
}

export const isNewer = (version: unknown): boolean =>
  typeof version === "number" && version > VERSION;
