// All of a reader's work as one file, to keep or to take to another browser.

import {
  isBlank,
  isNewer,
  isObject,
  readWork,
  Unreadable,
  VERSION,
  type Version,
  type Work,
  withPlainLineEnds,
} from "./format.ts";
import { destination } from "./moves.ts";
import { allWork } from "./storage.ts";

const FORMAT = "livecells-work";
const MAX_BYTES = 20_000_000;

export interface Export {
  /** The site's name, since its address may differ from one host to another. */
  site: string;
  /** By the place where each belongs today. */
  work: [place: string, work: Work][];
}

export const exportText = (site: string): string =>
  JSON.stringify({ format: FORMAT, version: VERSION, site, work: allWork() }, null, 1);

export async function readExport(file: File): Promise<Export> {
  const refuse = (reason: string) =>
    new Unreadable(`“${file.name}” ${reason} Nothing was changed.`);
  if (file.size > MAX_BYTES) throw refuse(`is over the limit of ${MAX_BYTES / 1e6} MB.`);
  const content = await file
    .arrayBuffer()
    .then((bytes) => JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes)))
    .catch(() => {
      throw refuse("is damaged, or is not a file of exported work: it is not JSON in UTF-8.");
    });
  if (content?.format !== FORMAT) throw refuse("is not a file of exported work.");
  const { version, site, work } = content;
  if (isNewer(version)) throw refuse("was exported by a newer version of this site.");
  if (!readWork(version, {}) || typeof site !== "string" || !isObject(work)) {
    throw refuse("is damaged: its version, site or work is missing or wrong.");
  }
  const entries = Object.entries(work).map(([place, record]): [string, Work] => {
    const found = readWork(version, record);
    if (!/^[^\s#]*#[^\s#]+$/.test(place) || !found) {
      throw refuse(`is damaged at “${place.slice(0, 80)}”.`);
    }
    return [destination(place), { ...distrust(found), kept: found.kept?.map(distrust) }];
  });
  return { site, work: entries };
}

/** Anyone may have written the file, whatever it says of itself. */
function distrust<Found extends Version>(version: Found): Found {
  const { code } = version;
  const hasCode = code !== undefined || undefined;
  return {
    ...version,
    code: code && withPlainLineEnds(code),
    from: isBlank(version) ? undefined : "file",
    foreign: hasCode,
    unread: hasCode,
  };
}
