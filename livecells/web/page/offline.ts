// Asks the service worker to keep the site, once that can no longer slow the first result.

const DELAY_MILLISECONDS = 1500;
let asked = false;

export function keepForOffline(): void {
  const { settings, root } = window.livecells;
  if (
    asked ||
    !settings.serviceWorker ||
    !navigator.serviceWorker ||
    navigator.connection?.saveData
  )
    return;
  asked = true;
  const script = new URL(settings.serviceWorker, root);
  setTimeout(() => {
    navigator.serviceWorker.register(script).catch(() => {
      asked = false; // cells work without it, and the next result tries again
    });
  }, DELAY_MILLISECONDS);
}
