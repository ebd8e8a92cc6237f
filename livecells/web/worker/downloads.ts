// Fetches the runtime's files: ahead of need and with progress, or at once when Python opens one.

import { download, NO_CONNECTION, refusal, Undelivered } from "../python/network.ts";

/** `packing/distribution.py` says what each field means. */
export interface Hosted {
  name: string;
  size: number;
  sha256: string;
  unpackedSize: number;
}

export type Report = (what: string, fraction: number | null) => void;

export const address = (name: string): string => new URL(name, import.meta.url).href;

/** Blocks the worker until the file is here, which is how an import can wait for it. */
export function fetchNow(url: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    throw new Undelivered(NO_CONNECTION);
  }
  if (request.status === 200) return new Uint8Array(request.response);
  throw new Undelivered(request.status ? refusal(url, request.status) : NO_CONNECTION);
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

export const fetchCounted = (name: string, meter?: Meter) =>
  download(address(name), meter && ((bytes) => meter.add(bytes)));
