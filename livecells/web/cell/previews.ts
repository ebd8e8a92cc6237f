// The pictures that the build stored for a demo's first taps, shown until Python can answer.

import { find } from "../page/dom.ts";
import type { ControlValues, Result } from "../protocol.ts";
import { download, unzip } from "../python/network.ts";

/** Written by `execution/previews.py`. */
export interface Preview {
  defaults: ControlValues;
  values: ControlValues;
  controls: Result["controls"];
  blocks: string[];
}

export class Previews {
  private packed: Promise<BodyInit> | undefined;
  private all: Promise<Preview[]> | undefined;

  private constructor(private readonly url: string) {}

  /** They are fetched as the demo comes into view, if they are still worth it by then. */
  static of(cell: HTMLElement, areWorthFetching: () => boolean): Previews | undefined {
    const listed = JSON.parse(find(document, "[data-previews]").dataset.previews ?? "{}");
    const id = cell.dataset.cell ?? "";
    if (!Object.hasOwn(listed, id)) return undefined;
    const previews = new Previews(new URL(listed[id], window.livecells.root).href);
    const watcher = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      if (areWorthFetching()) previews.fetch().catch(() => {});
    });
    watcher.observe(cell);
    return previews;
  }

  async matching(inputs: ControlValues): Promise<Preview | undefined> {
    this.all ??= this.read();
    return (await this.all).find(({ defaults, values }) => {
      const [wanted, stored] = [inputs, values].map((set) =>
        JSON.stringify(Object.keys(defaults).map((label) => ({ ...defaults, ...set })[label])),
      );
      return wanted === stored;
    });
  }

  private fetch(): Promise<BodyInit> {
    this.packed ??= download(this.url);
    return this.packed;
  }

  private async read(): Promise<Preview[]> {
    try {
      const lines = new TextDecoder().decode(await unzip(this.url, await this.fetch()));
      return JSON.parse(`[${lines.trim().replaceAll("\n", ",")}]`);
    } catch {
      this.all = this.packed = undefined; // the next tap tries again
      return [];
    }
  }
}
