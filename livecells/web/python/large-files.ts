// Large files are downloaded by the page, so that they outlive Stop, and only once the reader agrees.

import { type LargeFile, largeKey } from "../protocol.ts";
import { download, Undelivered, unzip, waitedFor } from "./network.ts";

const AT_ONCE = 3;

export class LargeDownload {
  state: "unasked" | "loading" | "failed" | "here" = "unasked";
  /** Why it failed. */
  reason = "";
  blob = new Blob();
  private agreed = false;
  private readonly pieces = new Map<string, Blob>();
  private readonly received = new Map<string, number>();
  private readonly listeners = new Set<() => void>();
  private attempt = new AbortController();

  constructor(readonly file: LargeFile) {}

  get fraction(): number {
    const { pieces, size } = this.file;
    return pieces.reduce((sum, [url]) => sum + (this.received.get(url) ?? 0), 0) / size;
  }

  /** It goes on only while something watches it. Gives the way to stop watching. */
  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    this.isAgreed().then((agreed) => {
      if (!this.listeners.has(listener)) return;
      if (agreed && this.state !== "here") this.start();
      else listener();
    });
    return () => {
      this.listeners.delete(listener);
      if (this.listeners.size || this.state === "here") return;
      this.attempt.abort();
      this.state = "unasked";
    };
  }

  async start(): Promise<void> {
    if (this.state === "loading") return this.enter("loading");
    this.agree();
    this.attempt = new AbortController();
    const { signal } = this.attempt;
    const urls = new Set(this.file.pieces.map(([url]) => url));
    const lacking = [...urls].filter((url) => !this.pieces.has(url));
    const work = async () => {
      for (let url = lacking.shift(); url; url = lacking.shift()) await this.fetch(url, signal);
    };
    this.enter("loading");
    const ends = await waitedFor(Promise.allSettled(Array.from({ length: AT_ONCE }, work)));
    if (signal.aborted) return;
    const failure = ends.find((end) => end.status === "rejected")?.reason;
    this.reason = failure instanceof Undelivered ? failure.message : `${failure}`;
    if (!failure) this.blob = new Blob(this.file.pieces.map(([url]) => this.pieces.get(url) ?? ""));
    this.enter(failure ? "failed" : "here");
  }

  private async fetch(url: string, signal: AbortSignal): Promise<void> {
    let received = 0;
    const count = (bytes: number) => {
      received += bytes;
      this.received.set(url, received);
      if (!signal.aborted) this.enter("loading");
    };
    this.pieces.set(url, new Blob([await unzip(url, await download(url, count, signal))]));
  }

  private enter(state: LargeDownload["state"]): void {
    this.state = state;
    for (const listener of [...this.listeners]) listener();
  }

  private get record(): string {
    const hashes = this.file.pieces.map(([url]) => url.split(".").at(-2));
    return `livecells-agreed ${hashes[0]} ${hashes.at(-1)} ${this.file.size}`;
  }

  private agree(): void {
    this.agreed = true;
    try {
      localStorage.setItem(this.record, "yes");
    } catch {
      // The next visit asks again.
    }
  }

  /** A file that was saved for offline costs no download, so nobody is asked. */
  private async isAgreed(): Promise<boolean> {
    try {
      if (this.agreed || localStorage.getItem(this.record)) return true;
      const kept = this.file.pieces.map(([url]) => caches.match(url, { ignoreVary: true }));
      return (await Promise.all(kept)).every(Boolean);
    } catch {
      return false;
    }
  }
}

const downloads = new Map<string, LargeDownload>();

export function downloadOf(file: LargeFile): LargeDownload {
  const known = downloads.get(largeKey(file)) ?? new LargeDownload(file);
  downloads.set(largeKey(file), known);
  return known;
}

/** Those that are here, for the worker. A blob crosses to it without being copied. */
export function largeFiles(): Record<string, Blob> {
  const here = [...downloads].filter(([, { state }]) => state === "here");
  return Object.fromEntries(here.map(([key, { blob }]) => [key, blob]));
}
