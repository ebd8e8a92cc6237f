// All of a reader's work as one file, to keep or to take to another browser.

import type { PageList } from "../head/context.ts";
import { isNewer, isObject, isWork, Unreadable, VERSION, type Work } from "./format.ts";
import { allWork, load } from "./storage.ts";

const FORMAT = "livecells-work";
const MAX_BYTES = 20_000_000;

export const exportText = (): string =>
  JSON.stringify({ format: FORMAT, version: VERSION, work: allWork() }, null, 1);

/** The file's work, by place, merged with what is here. Nothing is saved yet. */
export async function readExport(file: File, pages: PageList): Promise<Record<string, Work>> {
  const refuse = (reason: string) =>
    new Unreadable(`“${file.name}” ${reason} Nothing was changed.`);
  if (file.size > MAX_BYTES) throw refuse(`is over the limit of ${MAX_BYTES / 1e6} MB.`);
  const content = await new Response(file).json().catch(() => {
    throw refuse("is damaged, or is not a file of exported work: it is not JSON in UTF-8.");
  });
  if (content?.format !== FORMAT) throw refuse("is not a file of exported work.");
  if (isNewer(content.version)) throw refuse("was exported by a newer version of this site.");
  if (content.version !== VERSION || !isObject(content.work)) throw refuse("is damaged.");
  const entries = Object.entries(content.work).map(([place, work]) => {
    if (!/^[^#]*#[^\s#]+$/.test(place) || !isWork(work)) throw refuse(`is damaged at “${place}”.`);
    return [place, merge(load(place).work, work)] as const;
  });
  if (
    entries.length &&
    !entries.some(([place]) => Object.hasOwn(pages, place.split("#")[0] ?? ""))
  ) {
    throw refuse("holds work from another site: none of its pages is here.");
  }
  return Object.fromEntries(entries);
}

/** An edit made here is never overwritten: a different one from the file goes in front of it. */
function merge(here: Work, { code, original, values, guest, answer, done }: Work): Work {
  if (answer !== undefined) return here.done && !done ? here : { answer, done };
  if (code === undefined || code === here.code) {
    return {
      ...here,
      values: values ?? here.values,
      guest: guest ?? here.guest,
      done: here.done || (code === here.code && done) || undefined,
    };
  }
  if (here.code !== undefined) return { ...here, guest: { code, values: values ?? {} } };
  return { code, original, values, guest: guest ?? here.guest, done, unverified: true };
}
