// Keeps one snapshot for each site. Python starts without it wherever storage fails or is missing.

import type { Snapshot } from "./snapshot.ts";

const CACHE = `livecells-snapshot ${new URL(".", import.meta.url).pathname}`;
const INDEX = "X-Snapshot-Index";

/** Everything that Python's memory depends on. This script's name stands for the whole runtime. */
function key(): string {
  const year = new Date().getFullYear();
  const timeZone = [0, 6].map((month) => new Date(year, month).getTimezoneOffset());
  const browser = [navigator.userAgent, navigator.language, "Suspending" in WebAssembly];
  return `${import.meta.url}?${encodeURIComponent([...timeZone, ...browser].join())}`;
}

export async function findSnapshot(): Promise<Response | undefined> {
  try {
    return await caches.match(key(), { cacheName: CACHE });
  } catch {
    return undefined;
  }
}

export async function readSnapshot(found: Response): Promise<Snapshot> {
  const index = JSON.parse(found.headers.get(INDEX) ?? "");
  return { index, bytes: new Uint8Array(await found.arrayBuffer()) };
}

export async function keepSnapshot({ index, bytes }: Snapshot): Promise<void> {
  try {
    await caches.delete(CACHE);
    const cache = await caches.open(CACHE);
    await cache.put(key(), new Response(bytes, { headers: { [INDEX]: JSON.stringify(index) } }));
  } catch {}
}
