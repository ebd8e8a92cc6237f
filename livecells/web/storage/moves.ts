// Follows the author's moves. `publishing/moves.py` has made sure that each leads somewhere.

import { load, places, save } from "./storage.ts";
import { merge } from "./versions.ts";

/** A signpost's word on which page the reader asked for. */
const ASKED_FOR = "moved-from";

const addressOf = (page: string) => new URL(page, window.livecells.root);
const plain = ({ pathname }: { pathname: string }) => pathname.replace(/\/index\.html$/, "/");

export function destination(place: string): string {
  const { moved } = window.livecells.settings;
  const [page = "", id] = place.split("#");
  if (Object.hasOwn(moved, place)) return destination(`${moved[place]}`);
  return Object.hasOwn(moved, page) ? destination(`${moved[page]}#${id}`) : place;
}

export function carryWork(): void {
  for (const old of places()) {
    const place = destination(old);
    if (place === old) continue;
    if (save(place, merge(load(old).work, load(place).work))) save(old, {});
  }
}

/** Where an id in the page's address has gone, if it has moved. */
export function whereNow(id: string): { address: URL; id: string; isHere: boolean } | undefined {
  const isHere = (page: string) => plain(addressOf(page)) === plain(location);
  const pages = Object.keys(window.livecells.settings.moved).map((old) => old.split("#")[0]);
  const asked = new URLSearchParams(location.search).get(ASKED_FOR);
  const from = pages.find((page = "") => (asked === null ? isHere(page) : page === asked));
  if (from === undefined || id.includes("#")) return undefined;
  const place = destination(`${from}#${id}`);
  if (place === `${from}#${id}`) return undefined;
  const [page = "", newId = ""] = place.split("#");
  return { address: addressOf(page), id: newId, isHere: isHere(page) };
}

export function followAnchor(): void {
  const [, kind = "", id] = /^#(cell-|question-)?([^=]+)$/.exec(location.hash) ?? [];
  const moved = id && whereNow(id);
  if (moved) location.replace(`${moved.address}#${kind}${moved.id}`);
}
