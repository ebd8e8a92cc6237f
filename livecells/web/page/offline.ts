// Asks the service worker to keep the site, once that can no longer slow the first result.

const DELAY_MILLISECONDS = 1500;
let planned = false;

/** Called after each result: an earlier try may have failed, or the run fetched Matplotlib. */
export function keepForOffline(): void {
  const { settings, root } = window.livecells;
  const { serviceWorker, connection } = navigator;
  if (planned || !settings.serviceWorker || !serviceWorker || connection?.saveData) return;
  planned = true;
  const script = new URL(settings.serviceWorker, root);
  setTimeout(async () => {
    planned = false;
    // Cells work without it.
    const registration = await serviceWorker.register(script).catch(() => undefined);
    for (const worker of [registration?.active, registration?.installing]) {
      worker?.postMessage("keep what was used");
    }
  }, DELAY_MILLISECONDS);
}
