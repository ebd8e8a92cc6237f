// Readers' work in localStorage: one record for each cell, so two tabs never overwrite each other.
// A place is "page#id".

import { isNewer, readWork, VERSION, type Work } from "./format.ts";
import { merge } from "./versions.ts";

export interface Change {
  /** Undefined when any place may have changed. */
  place?: string | undefined;
  /** Whoever made the change, and so needs no telling. */
  by?: unknown;
  progress: boolean;
}

export interface Loaded {
  work: Work;
  /** Why an earlier record here can't be opened. It is left as it is. */
  problem?: "damaged" | "newer" | undefined;
}

const CHANGED = "livecells:work";
// Where any release writes when a place's own key holds something that it can't read.
const BESIDE = " v1";

// Work that storage refused. It lasts until the page is reloaded.
const unsaved = new Map<string, string | null>();

// A path can't hold a space, so no site's keys begin with another's prefix.
const prefix = () => `livecells ${window.livecells.root.pathname} `;

function read(key: string): string | null {
  try {
    return unsaved.has(key) ? (unsaved.get(key) ?? null) : localStorage.getItem(prefix() + key);
  } catch {
    return null;
  }
}

function write(key: string, text: string | null): boolean {
  try {
    if (text === null) localStorage.removeItem(prefix() + key);
    else localStorage.setItem(prefix() + key, text);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return text === null;
  }
}

function parse(text: string | null): Loaded {
  try {
    const { version, ...record } = JSON.parse(text ?? `{"version":${VERSION}}`);
    const work = readWork(version, record);
    return work ? { work } : { work: {}, problem: isNewer(version) ? "newer" : "damaged" };
  } catch {
    return { work: {}, problem: "damaged" };
  }
}

export function load(place: string): Loaded {
  const { work, problem } = parse(read(place));
  const beside = read(place + BESIDE);
  return { work: beside ? merge(work, parse(beside).work) : work, problem };
}

/** Deletes a record that can't be opened. What was saved beside it takes its place. */
export function deleteUnreadable(place: string): void {
  const { work, problem } = load(place);
  if (!problem) return;
  write(place, null);
  save(place, work);
}

/** False if the browser would not keep it. */
export function save(place: string, work: Work, by?: unknown): boolean {
  const before = load(place);
  const text = JSON.stringify(work) === "{}" ? null : JSON.stringify({ version: VERSION, ...work });
  const kept = write(before.problem ? place + BESIDE : place, text);
  if (kept && !before.problem) write(place + BESIDE, null);
  const detail: Change = { place, by, progress: before.work.done !== work.done };
  dispatchEvent(new CustomEvent(CHANGED, { detail }));
  return kept;
}

export function places(): string[] {
  let keys: string[] = [];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
  } catch {
    // Storage is blocked, so all work is in `unsaved`.
  }
  const found = [...keys.map((key) => key.slice(prefix().length)), ...unsaved.keys()];
  return [...new Set(found.map(placeOf))].sort();
}

export function allWork(): Record<string, Work> {
  const entries = places().map((place) => [place, load(place).work] as const);
  return Object.fromEntries(entries.filter(([, work]) => JSON.stringify(work) !== "{}"));
}

const placeOf = (key: string) => (key.endsWith(BESIDE) ? key.slice(0, -BESIDE.length) : key);

/** Hears of changes in this tab and in others. */
export function onWorkChange(listener: (change: Change) => void): void {
  addEventListener(CHANGED, (event) => listener((event as CustomEvent<Change>).detail));
  window.addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(prefix())) {
      listener({ place: key ? placeOf(key.slice(prefix().length)) : undefined, progress: true });
    }
  });
  // A page that comes back from the browser's page cache has missed those events.
  window.addEventListener("pageshow", ({ persisted }) => persisted && listener({ progress: true }));
}
