// The shape of what readers store. Any later release must still open versions 1 and 2.

import type { ControlValues } from "../protocol.ts";

export const VERSION = 2;

/** One state of a cell. With no fields, it is the cell as its author wrote it. */
export interface Version {
  code?: string | undefined;
  /** The author's code when the edit began. */
  original?: string | undefined;
  values?: ControlValues | undefined;
  /** How it came, until the reader types in it or keeps it as theirs. */
  from?: "link" | "file" | undefined;
  /** The code began in a link or a file. Neither running nor editing it clears this. */
  foreign?: boolean | undefined;
  /** It waits for Run. */
  unread?: boolean | undefined;
}

export interface Kept extends Version {
  /** When it was put away, in milliseconds since 1970. */
  at?: number | undefined;
  /** The reader put it away with Reset, and so isn't waiting to go back to it. */
  reset?: boolean | undefined;
}

/** What a reader has done in one cell or question. A cell shows the version at the top level. */
export interface Work extends Version {
  /** Newest first. */
  kept?: Kept[] | undefined;
  /** The last answer that was checked, or the right one once it has been found. */
  answer?: string | undefined;
  /** What the reader has chosen or typed since. */
  unchecked?: string | undefined;
  /** Solved at some time. Trying something else afterwards doesn't take that away. */
  done?: boolean | undefined;
}

/** Version 1 showed its last guest in front of the reader's own code. */
interface FirstWork extends Work {
  unverified?: boolean;
  guests?: { code?: string; values?: ControlValues; from?: string }[];
}

/** A fault in something that the reader opened. Its message is for them. */
export class Unreadable extends Error {}

type Test = (value: unknown) => boolean;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isText: Test = (value) => typeof value === "string";
const isFlag: Test = (value) => typeof value === "boolean";
// No control's value is much deeper than a pad's strokes, and a very deep one can't be written back.
const isShallow = (value: unknown, depth = 32): boolean =>
  typeof value !== "object" ||
  (depth > 0 && Object.values(value ?? {}).every((part) => isShallow(part, depth - 1)));
export const areValues: Test = (value) => isObject(value) && isShallow(value);

/** Tests for an object with no fields but these. */
export const shaped =
  (fields: Record<string, Test>): Test =>
  (value) =>
    isObject(value) &&
    Object.entries(value).every(
      ([name, part]) => Object.hasOwn(fields, name) && fields[name]?.(part),
    );

export const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);

const CONTENT = { code: isText, original: isText, values: areValues };
const ANSWERS = { answer: isText, unchecked: isText, done: isFlag };
const VERSION_FIELDS = {
  ...CONTENT,
  from: (value) => value === "link" || value === "file",
  foreign: isFlag,
  unread: isFlag,
} satisfies Record<keyof Version, Test>;

const isKept = shaped({ ...VERSION_FIELDS, at: Number.isFinite, reset: isFlag });
const isWork = shaped({ ...VERSION_FIELDS, ...ANSWERS, kept: listOf(isKept) });
const isGuest = shaped({ ...CONTENT, from: isText });
const isFirstWork = shaped({ ...CONTENT, ...ANSWERS, unverified: isFlag, guests: listOf(isGuest) });

/** A record of any known version as today's, or undefined if it is not one. */
export function readWork(version: unknown, record: unknown): Work | undefined {
  if (version === VERSION && isWork(record)) return record as Work;
  if (version !== 1 || !isFirstWork(record)) return undefined;
  const { code, original, values, unverified, guests = [], ...answers } = record as FirstWork;
  const own = { code, original, values, foreign: unverified, unread: unverified };
  // A link's code was stored only once the reader had typed in it.
  const versions = guests.map(({ from, ...guest }): Version => {
    return { ...guest, from: from === "file" ? from : undefined, foreign: true, unread: true };
  });
  const [shown, ...kept] = [...(isBlank(own) ? [] : [own]), ...versions].reverse();
  return { ...shown, kept: kept.length ? kept : undefined, ...answers };
}

export const isBlank = ({ code, values }: Version): boolean =>
  code === undefined && !Object.keys(values ?? {}).length;

export const isNewer = (version: unknown): boolean =>
  typeof version === "number" && version > VERSION;

/** The editor knows only one kind of line end. */
export const withPlainLineEnds = (code: string): string => code.replace(/\r\n?/g, "\n");
