// Fetches the runtime's files: ahead of need and with progress, or at once when Python opens one.

import { gunzipSync } from "fflate";

type When = PackInfo["when"];

export interface PackInfo {
  name: string;
  size: number;
  when: "start" | "soon" | "plot" | "common" | "offline" | "rare";
}

export type Report = (what: string, fraction: number | null) => void;

export const address = (name: string): string => new URL(name, import.meta.url).href;

export async function fetchFile(name: string): Promise<Response> {
  const response = await fetch(address(name));
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
  return response;
}

/** Blocks the worker until the file is here, which is how an import can wait for it. */
export function fetchNow(url: string): Uint8Array | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

/** Turns several downloads into one fraction, reported in whole percents. */
export class Meter {
  private loaded = 0;
  private percent = -1;
  private check = () => {};

  constructor(
    private readonly what: string,
    private readonly total: number,
    private readonly report: Report,
  ) {}

  add(bytes: number): void {
    this.loaded += bytes;
    const percent = Math.min(100, Math.floor((100 * this.loaded) / this.total));
    if (percent !== this.percent) this.report(this.what, percent / 100);
    this.percent = percent;
    this.check();
  }

  /** Resolves once this many bytes have come. */
  passed(bytes: number): Promise<void> {
    return new Promise((resolve) => {
      this.check = () => this.loaded >= bytes && resolve();
    });
  }
}

/** `weight` is what each byte of the file counts for. */
export async function fetchCounted(name: string, meter?: Meter, weight = 1): Promise<Response> {
  const response = await fetchFile(name);
  if (!meter) return response;
  const counter = new TransformStream({
    transform(chunk, controller) {
      meter.add(chunk.length * weight);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter));
}

export const bytesOf = async (source: Response | Blob): Promise<Uint8Array<ArrayBuffer>> =>
  new Uint8Array(await source.arrayBuffer());

/** From the offline copy, if it is there. Asking the service worker takes three times as long. */
export async function readKept(name: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const response = await caches.match(address(name), { ignoreVary: true }).catch(() => {});
  // A blob's size is known, so it is read with fewer copies.
  return response ? bytesOf(await response.blob()) : undefined;
}

export class Packs {
  private readonly contents = new Map<number, Uint8Array>();
  /** Whether Python has asked for a pack that could not be fetched. */
  missed = false;

  constructor(
    private readonly packs: PackInfo[],
    private readonly report: Report,
  ) {}

  size(...when: When[]): number {
    return this.lacking(when).reduce((sum, [, pack]) => sum + pack.size, 0);
  }

  async fetch(when: When[], meter?: Meter): Promise<void> {
    const downloads = this.lacking(when).map(async ([number, pack]) => {
      const { body } = await fetchCounted(pack.name, meter);
      const unzipped = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
      this.contents.set(number, await bytesOf(unzipped));
    });
    await Promise.all(downloads);
  }

  readonly read = (number: number): Uint8Array | undefined => {
    const pack = this.packs[number];
    if (pack && !this.contents.has(number)) {
      this.report("more of Python", null);
      const zipped = fetchNow(address(pack.name));
      if (zipped) this.contents.set(number, gunzipSync(zipped));
      else this.missed = true;
      this.report("", null);
    }
    return this.contents.get(number);
  };

  private lacking(when: When[]): [number, PackInfo][] {
    return [...this.packs.entries()].filter(
      ([number, pack]) => when.includes(pack.when) && !this.contents.has(number),
    );
  }
}
