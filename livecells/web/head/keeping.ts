// What every page does for readers' work, whether or not it has cells.

import { element, saveFile } from "../page/dom.ts";
import { carryWork, followAnchor } from "../storage/moves.ts";
import { onWorkChange } from "../storage/storage.ts";
import { onEachPage } from "./context.ts";
import { showProgress } from "./progress.ts";

export function startKeeping(loadScript: () => void): void {
  const followAddress = () => {
    followAnchor();
    if (location.hash.startsWith("#share=")) loadScript();
  };
  carryWork();
  onEachPage(() => {
    followAddress();
    showProgress();
  });
  addEventListener("hashchange", followAddress);
  onWorkChange(({ progress }) => progress && showProgress());
  addEventListener("click", downloadFromCopy);
}

/** Chrome sends a download link's request past the service worker, so it would fail offline. */
async function downloadFromCopy(event: MouseEvent): Promise<void> {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[download]");
  if (!navigator.serviceWorker?.controller || event.defaultPrevented) return;
  if (!link?.href.startsWith(window.livecells.root.href)) return;
  event.preventDefault();
  const { href, download, pathname } = link;
  const content = await fetch(href)
    .then((response) => (response.ok ? response.blob() : undefined))
    .catch(() => {});
  if (content) saveFile(download || decodeURIComponent(pathname.split("/").pop() ?? ""), content);
  else element("a", { href, download }).click(); // the browser says what went wrong
}
