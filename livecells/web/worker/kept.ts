// Reads the runtime's three largest files from the browser's caches, where a return visit finds them.

import { ZSTDDecoder } from "zstddec";
import { bytesOf, damage, Undelivered } from "../python/network.ts";
import { address, type Hosted } from "./downloads.ts";

type Bytes = Uint8Array<ArrayBuffer>;

const UNPACKED = `unpacked by livecells ${address(".")}`;

/** Asking the service worker takes three times as long. Any cell can write to a cache, so check. */
export async function readKept(name: string, sha256: string): Promise<Bytes | undefined> {
  try {
    const response = await caches.match(address(name), { ignoreVary: true });
    if (!response) return undefined;
    // A blob's size is known, so it is read with fewer copies.
    const bytes = await bytesOf(await response.blob());
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    const hex = Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return hex === sha256 ? bytes : undefined;
  } catch {
    return undefined;
  }
}

const unpackedName = (file: Hosted) => `${file.name}?unpacked`;

/** Unpacking would be a fifth of a return visit, so its result is kept. */
export const readUnpacked = (file: Hosted) => readKept(unpackedName(file), file.sha256);

export async function unpack(file: Hosted, packed: Bytes, all: Hosted[]): Promise<Bytes> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  const bytes = decoder.decode(packed, file.unpackedSize) as Bytes;
  if (bytes.length !== file.unpackedSize) throw new Undelivered(damage(file.name));
  keep(file, bytes, all).catch(() => {}); // the next visit unpacks it again
  return bytes;
}

async function keep(file: Hosted, bytes: Bytes, all: Hosted[]): Promise<void> {
  const cache = await caches.open(UNPACKED);
  const current = all.map((each) => address(unpackedName(each)));
  for (const old of await cache.keys()) if (!current.includes(old.url)) await cache.delete(old);
  await cache.put(address(unpackedName(file)), new Response(bytes));
}
