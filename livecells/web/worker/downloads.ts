// Fetches the runtime's files: ahead of need and with progress, or at once when Python opens one.

import { bytesOf, download, NO_CONNECTION, refusal, Undelivered } from "../python/network.ts";

export interface Hosted {
  name: string;
  size: number;
  sha256: string;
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

/** `weight` is what each byte of the file counts for. */
export const fetchCounted = (name: string, meter?: Meter, weight = 1) =>
  download(address(name), meter && ((bytes) => meter.add(bytes * weight)));

/**
 * From the offline copy, if it is there. Asking the service worker takes three times as long.
 * Any cell can write to that copy, so only the bytes that the build hosted are taken.
 */
export async function readKept(file: Hosted): Promise<Uint8Array<ArrayBuffer> | undefined> {
  try {
    const response = await caches.match(address(file.name), { ignoreVary: true });
    if (!response) return undefined;
    // A blob's size is known, so it is read with fewer copies.
    const bytes = await bytesOf(await response.blob());
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    const hex = Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return hex === file.sha256 ? bytes : undefined;
  } catch {
    return undefined;
  }
}
