// Above a cell's output: asks whether to download a large file, and shows how far it has come.

import { element } from "../page/dom.ts";
import { Notices } from "../page/notices.ts";
import type { LargeFile } from "../protocol.ts";
import { downloadOf } from "./large-files.ts";

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

/** Calls `arrived` once the file is here. Gives the way to stop waiting for it. */
export function awaitLargeFile(file: LargeFile, output: Element, arrived: () => void): () => void {
  const area = element("div", { className: "lc-notices" });
  output.before(area);
  const notices = new Notices(area);
  const download = downloadOf(file);
  const size = `${megabytes(Math.max(file.size, 1e5))} MB`;
  const bar = element("progress", { ariaLabel: `Downloading ${file.name}` });
  bar.style.cssText = "flex: 1 0 6rem; accent-color: var(--lc-accent)";
  const amount = element("output", { ariaLive: "off" });
  const start = () => void download.start();
  let shown = "";

  const unwatch = download.watch(() => {
    const { state, fraction, reason } = download;
    bar.value = fraction;
    amount.value = `${megabytes(fraction * file.size)} of ${size}`;
    if (state === shown) return;
    shown = state;
    if (state === "here") {
      end();
      arrived();
    } else if (state === "loading") {
      notices.show("large", `Downloading ${file.name}…`, {}, bar, amount);
    } else if (state === "failed") {
      const text = `The download of ${file.name} stopped. ${reason} What has come is kept.`;
      notices.show("large", text, { Retry: start });
    } else {
      const text = `This cell needs ${file.name}, which is a download of ${size}.`;
      notices.show("large", text, { [`Download ${size}`]: start });
    }
  });

  function end(): void {
    unwatch();
    const focused = area.contains(document.activeElement);
    const run = area.closest("[data-cell]")?.querySelector<HTMLElement>("[data-action=run]");
    area.remove();
    if (focused) run?.focus({ preventScroll: true });
  }
  return end;
}
