// Serves one deployment of the site offline. Online, a page always comes from the network, and
// names the files of its own deployment by their hashes, so old and new never mix.

import { Copy, type Deployment, type Listed } from "./copy.ts";

declare const self: ServiceWorkerGlobalScope;
/** A cell can't change this script, so its list is the one to trust. */
declare const DEPLOYMENT: Deployment;

const DOWNLOADING = "livecells-downloading";
const PATIENCE_MILLISECONDS = 4000;
const LIST = self.location.href.replace(/\.js$/, ".json");
const copy = new Copy(DEPLOYMENT, new URL(self.registration.scope));

async function install(): Promise<void> {
  // Each file gives way to any download that the reader is waiting for.
  await copy.fill(({ ahead }) => ahead && navigator.locks.request(DOWNLOADING, () => true));
  await keepUsed();
  await self.skipWaiting();
}

/** What a page began to fetch before this worker took over is in the browser's own cache. */
async function keepUsed(): Promise<void> {
  for (const file of await copy.lacking()) {
    if (!file.fixed) continue;
    const options = { cache: "only-if-cached", mode: "same-origin" } as const;
    const used = await fetch(file.url, options).catch(() => {});
    if (used?.ok) await copy.write(file, used);
  }
}

async function keptOrFetched(event: FetchEvent, file: Listed): Promise<Response> {
  const kept = await copy.read(file);
  if (kept) return kept;
  const fresh = await fetch(event.request);
  if (fresh.ok) event.waitUntil(copy.write(file, fresh.clone()).catch(() => {}));
  return fresh;
}

async function freshOr(
  request: Request,
  kept: () => Promise<Response | undefined> | Response,
): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise<void>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  return response && response.status < 500 ? response : ((await kept()) ?? fresh);
}

function answer(event: FetchEvent): Promise<Response> | undefined {
  const { request } = event;
  if (request.url === LIST) return freshOr(request, () => new Response(JSON.stringify(DEPLOYMENT)));
  const file = copy.find(request.url);
  if (file?.fixed) return keptOrFetched(event, file);
  if (file) return freshOr(request, () => copy.read(file));
  // A host adds the slash to a folder's address, and the page's own links count on it.
  const folder = new URL(request.url);
  folder.pathname += "/";
  return copy.find(folder.href) && freshOr(request, () => Response.redirect(folder));
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) =>
  event.waitUntil(copy.dropOlder().then(() => self.clients.claim())),
);
self.addEventListener("message", (event) => event.waitUntil(keepUsed()));
self.addEventListener("fetch", (event) => {
  const response = event.request.method === "GET" && answer(event);
  if (response) event.respondWith(response);
});
