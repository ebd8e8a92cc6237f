// Keeps one deployment of the site for offline use. Online, a page always comes from the network,
// and names the files of its own deployment by their hashes, so old and new never mix.

import { registerRoute } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";

declare const self: ServiceWorkerGlobalScope;
/** Written by `build/offline.py`. */
declare const DEPLOYMENT: { version: string; hashed: string[]; ahead: string[] };

const PATIENCE_MILLISECONDS = 4000;
const { scope } = self.registration;
const FAMILY = `livecells ${new URL(scope).pathname} `;
const CACHE = FAMILY + DEPLOYMENT.version;

const address = (name: string) =>
  new URL(name.split("/").map(encodeURIComponent).join("/"), scope).href;
const hashed = new Set(DEPLOYMENT.hashed.map(address));
const ahead = new Set(DEPLOYMENT.ahead.map(address));

function keyOf(url: URL): string {
  const key = url.origin + url.pathname;
  return key.endsWith("/") ? `${key}index.html` : key;
}

async function keepDeployment(): Promise<void> {
  const cache = await caches.open(CACHE);
  const waiting = [...new Set([...ahead, ...hashed])];
  async function work(): Promise<void> {
    for (let url = waiting.pop(); url; url = waiting.pop()) {
      const unchanged = hashed.has(url) ? await caches.match(url) : undefined;
      if (!unchanged && !ahead.has(url)) continue;
      const response =
        unchanged ?? (await fetch(url, { cache: hashed.has(url) ? "force-cache" : "no-cache" }));
      if (!response.ok) throw new Error(`${url}: ${response.status}`);
      // Some hosts redirect index.html, and a browser won't show a page from a redirected response.
      await cache.put(url, response.redirected ? new Response(response.body, response) : response);
    }
  }
  await Promise.all([work(), work(), work()]);
  // What the page fetched before this worker existed, Matplotlib perhaps, is in the browser's cache.
  for (const url of hashed) {
    if (await cache.match(url)) continue;
    const used = await fetch(url, { cache: "only-if-cached", mode: "same-origin" }).catch(
      () => undefined,
    );
    if (used?.ok) await cache.put(url, used);
  }
  await self.skipWaiting();
}

async function dropOlder(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
  await self.clients.claim();
}

async function freshOrKept({ request, url }: { request: Request; url: URL }): Promise<Response> {
  const kept = () => caches.match(keyOf(url), { cacheName: CACHE });
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise<void>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  return response && response.status < 500 ? response : ((await kept()) ?? fresh);
}

self.addEventListener("install", (event) => event.waitUntil(keepDeployment()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
registerRoute(
  ({ url }) => hashed.has(url.href),
  new CacheFirst({ cacheName: CACHE, matchOptions: { ignoreVary: true } }),
);
registerRoute(({ url }) => ahead.has(keyOf(url)), freshOrKept);
