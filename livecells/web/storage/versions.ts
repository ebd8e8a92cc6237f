// A cell shows one version, and whatever takes its place keeps it. So nothing here loses work.

import { isBlank, type Kept, type Version, type Work } from "./format.ts";

export function versionOf({ code, original, values, from, foreign, unread }: Version): Version {
  return { code, original, values, from, foreign, unread };
}

export const contentOf = ({ code, values }: Version): string =>
  JSON.stringify([code, Object.entries(values ?? {}).sort(([a], [b]) => (a < b ? -1 : 1))]);

const everyVersion = (work: Work): Kept[] => [versionOf(work), ...(work.kept ?? [])];

/** Those that differ from all of the work's own. */
function newTo(work: Work, versions: Kept[]): Kept[] {
  const known = new Set(everyVersion(work).map(contentOf));
  return versions.filter((version) => !known.has(contentOf(version)));
}

function withKept(work: Work, added: Kept[]): Work {
  const kept = new Map<string, Kept>();
  for (const version of [...added, ...(work.kept ?? [])]) {
    const key = `${version.from} ${contentOf(version)}`;
    if (isBlank(version) || kept.has(key)) continue;
    kept.set(key, { ...version, at: version.at ?? Date.now() });
  }
  return { ...work, kept: kept.size ? [...kept.values()] : undefined };
}

export function without(work: Work, version: Kept): Work {
  return withKept({ ...work, kept: work.kept?.filter((other) => other !== version) }, []);
}

export function showing(work: Work, version: Version): Work {
  // The very code that is here already is no more foreign for having come again.
  const { foreign } = version.code === work.code ? work : version;
  return withKept({ ...without(work, version), ...versionOf(version), foreign }, [versionOf(work)]);
}

export const afterReset = (work: Work): Work =>
  withKept({ ...work, ...versionOf({}) }, [{ ...versionOf(work), reset: true }]);

/** The reader's own version that a link or a file has pushed aside, if there is one. */
export function displaced({ kept }: Work): Kept | undefined {
  const own = kept?.find(({ from }) => !from);
  return own?.reset ? undefined : own;
}

/** Shows the other's version, unless it would hide code behind mere settings. */
export function merge(here: Work, other: Work): Work {
  const stays =
    isBlank(other) ||
    contentOf(other) === contentOf(here) ||
    (other.code === undefined && here.code !== undefined);
  const { unread } = other.code === here.code ? here : other;
  const joined = stays ? here : showing(here, { ...versionOf(other), unread });
  const untried = here.answer === undefined && here.unchecked === undefined;
  const { answer, unchecked } = untried || (other.done && !here.done) ? other : here;
  return {
    ...withKept(joined, newTo(joined, everyVersion(other))),
    answer,
    unchecked,
    done: here.done || other.done || undefined,
  };
}

/** Takes back the change from `before` to `after`, keeping what the reader has done since. */
export function undone(before: Work, after: Work, now: Work): Work {
  const fresh = newTo(after, everyVersion(now));
  const typed = everyVersion(after).every(({ code }) => code !== now.code);
  const answered = now.answer !== after.answer || now.unchecked !== after.unchecked;
  const since: Work = {
    ...(typed ? versionOf(now) : {}),
    ...(answered ? { answer: now.answer, unchecked: now.unchecked } : {}),
    done: (typed || answered) && !after.done ? now.done : undefined,
  };
  const back = merge({ ...since, kept: before.kept }, before);
  return withKept(back, newTo(back, fresh));
}
