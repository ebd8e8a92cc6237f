// Asks the service worker to keep the site, once that can no longer slow the first result.

const DELAY_MILLISECONDS = 1500;
let planned = false;
let updated = false;

/** Tells of each time that the copy may have grown. */
export const copyEvents = new EventTarget();

/** Resolves once the newest deployment's worker is in charge, and fails if it can't be. */
export async function startServiceWorker(update: boolean): Promise<ServiceWorker> {
  const { settings, root } = window.livecells;
  const script = new URL(settings.serviceWorker ?? "", root);
  const registration = await navigator.serviceWorker.register(script);
  // The browser's own check for a new deployment comes when it pleases.
  if (update && registration.active) await registration.update().catch(() => {});
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw new Error("its worker did not start");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker;
}

/** Called after each result: an earlier try may have failed, or the run fetched Matplotlib. */
export function keepForOffline(): void {
  const { serviceWorker, connection } = navigator;
  if (planned || !window.livecells.settings.serviceWorker) return;
  if (!serviceWorker || connection?.saveData) return;
  planned = true;
  setTimeout(async () => {
    planned = false;
    const worker = await startServiceWorker(!updated).catch(() => {}); // cells work without it
    updated ||= Boolean(worker);
    worker?.postMessage("keep what was used");
    copyEvents.dispatchEvent(new Event("change"));
  }, DELAY_MILLISECONDS);
}
