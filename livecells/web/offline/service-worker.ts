// Keeps one deployment of the site for offline use. Online, a page always comes from the network,
// and names the files of its own deployment by their hashes, so old and new never mix.

import { registerRoute } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";

declare const self: ServiceWorkerGlobalScope;
/** Written by `publishing/offline.py`. */
declare const DEPLOYMENT: { version: string; hashed: string[]; ahead: string[] };

const PATIENCE_MILLISECONDS = 4000;
const { scope } = self.registration;
const FAMILY = `livecells ${new URL(scope).pathname} `;
const CACHE = FAMILY + DEPLOYMENT.version;

const address = (name: string) =>
  new URL(name.split("/").map(encodeURIComponent).join("/"), scope).href;
const hashed = new Set(DEPLOYMENT.hashed.map(address));
const ahead = new Set(DEPLOYMENT.ahead.map(address));

/** One spelling of an address, however a link wrote it. */
function keyOf({ origin, pathname }: URL): string {
  const name = (origin + pathname).slice(scope.length).replace(/(^|\/)$/, "$1index.html");
  try {
    return (origin + pathname).startsWith(scope) ? address(decodeURIComponent(name)) : "";
  } catch {
    return "";
  }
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
  // If the site changed meanwhile, some of these pages may name files that were not kept.
  const latest = await fetch(self.location.href, { cache: "no-cache" });
  if (!(await latest.text()).includes(DEPLOYMENT.version)) throw new Error("the site has changed");
  await keepUsed();
  await self.skipWaiting();
}

/** What a page began to fetch before this worker took over is in the browser's own cache. */
async function keepUsed(): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const url of hashed) {
    if (ahead.has(url) || (await cache.match(url))) continue;
    const used = await fetch(url, { cache: "only-if-cached", mode: "same-origin" }).catch(() => {});
    if (used?.ok) await cache.put(url, used);
  }
}

async function dropOlder(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
  await self.clients.claim();
}

async function freshOrKept({ request, url }: { request: Request; url: URL }): Promise<Response> {
  const kept = () => caches.match(keyOf(url), { cacheName: CACHE, ignoreVary: true });
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise<void>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  return response && response.status < 500 ? response : ((await kept()) ?? fresh);
}

self.addEventListener("install", (event) => event.waitUntil(keepDeployment()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
self.addEventListener("message", (event) => event.waitUntil(keepUsed()));
registerRoute(
  ({ url }) => hashed.has(url.href),
  new CacheFirst({ cacheName: CACHE, matchOptions: { ignoreVary: true } }),
);
registerRoute(({ url }) => ahead.has(keyOf(url)), freshOrKept);
