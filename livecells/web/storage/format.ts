// The shape of what readers store. Any later release must still open version 1.

import type { ControlValues } from "../protocol.ts";

export const VERSION = 1;

export interface Draft {
  code: string;
  values: ControlValues;
}

/** Code that is shown in front of the reader's own, so that neither overwrites the other. */
export interface Guest extends Draft {
  from: "link" | "file" | "undo";
}

/** What a reader has done in one cell or question. */
export interface Work {
  code?: string | undefined;
  /** The author's code when the edit began. */
  original?: string | undefined;
  values?: ControlValues | undefined;
  /** The code came from a file or a link, and has not been run here yet. */
  unverified?: boolean | undefined;
  /** The last one is in front. */
  guests?: Guest[] | undefined;
  /** The last answer that was checked, or the right one once it has been found. */
  answer?: string | undefined;
  /** What the reader has chosen or typed since. */
  unchecked?: string | undefined;
  /** Solved at some time. Trying something else afterwards doesn't take that away. */
  done?: boolean | undefined;
}

/** A fault in something that the reader opened. Its message is for them. */
export class Unreadable extends Error {}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const isText = (value: unknown) => typeof value === "string";
const isFlag = (value: unknown) => typeof value === "boolean";
// No control's value is deeper than a pad's strokes, and a very deep one can't be written back.
const isShallow = (value: unknown, depth = 5): boolean =>
  typeof value !== "object" ||
  (depth > 0 && Object.values(value ?? {}).every((part) => isShallow(part, depth - 1)));
const areValues = (value: unknown) => isObject(value) && isShallow(value);

export const isDraft = (value: unknown): value is Draft =>
  isObject(value) && isText(value.code) && areValues(value.values);

const isGuest = (value: unknown) =>
  isDraft(value) && ["link", "file", "undo"].includes((value as Guest).from) && isShallow(value, 6);

const FIELDS: Record<string, (value: unknown) => boolean> = {
  code: isText,
  original: isText,
  values: areValues,
  unverified: isFlag,
  guests: (value: unknown) => Array.isArray(value) && value.every(isGuest),
  answer: isText,
  unchecked: isText,
  done: isFlag,
} satisfies Record<keyof Work, unknown>;

export const isWork = (value: unknown): value is Work =>
  isObject(value) &&
  Object.entries(value).every(
    ([name, field]) => Object.hasOwn(FIELDS, name) && FIELDS[name]?.(field),
  );

export const isNewer = (version: unknown): boolean =>
  typeof version === "number" && version > VERSION;

/** The editor knows only one kind of line end. */
export const withPlainLineEnds = (code: string): string => code.replace(/\r\n?/g, "\n");
