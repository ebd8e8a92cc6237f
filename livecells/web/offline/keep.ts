// Asks the service worker to keep the site, once that can no longer slow the first result.

const DELAY_MILLISECONDS = 1500;
let planned = false;
let updated = false;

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
    if (!registration) return;
    // The browser's own check for a new deployment comes when it pleases.
    if (!updated && registration.active) await registration.update().catch(() => {});
    updated = true;
    // Only the newest: work for an old one would hold up its replacement.
    const { installing, waiting, active } = registration;
    (installing ?? waiting ?? active)?.postMessage("keep what was used");
  }, DELAY_MILLISECONDS);
}
