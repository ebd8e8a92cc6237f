// The packs that this worker has, and what it lacked when Python asked.

import { gunzipSync } from "fflate";
import { type LargeFile, largeKey } from "../protocol.ts";
import { damage, Undelivered, unzip } from "../python/network.ts";
import { address, fetchCounted, fetchNow, type Meter, type Report } from "./downloads.ts";
import type { Source } from "./files.ts";

/** `packing/packs.py` says what each field means. */
export interface PackInfo {
  name: string;
  size: number;
  when: "start" | "soon" | "plot" | "common" | "offline" | "rare" | "large";
  module?: string;
  pieces?: LargeFile["pieces"];
}

type Choice = (pack: PackInfo) => boolean;

export const due =
  (...when: PackInfo["when"][]): Choice =>
  (pack) =>
    when.includes(pack.when);

export class Packs {
  private readonly contents = new Map<PackInfo, Uint8Array>();
  private readonly coming = new Map<PackInfo, Promise<unknown>>();
  private large: Record<string, Blob> = {};
  /** Why something that this run asked for could not be fetched. */
  missed: string | undefined;
  /** A large file that this run opened, and that the page has yet to download. */
  needed: LargeFile | undefined;

  constructor(
    private readonly packs: PackInfo[],
    private readonly report: Report,
  ) {}

  beginRun(large: Record<string, Blob>): void {
    this.large = large;
    this.missed = this.needed = undefined;
  }

  size(chosen: Choice): number {
    return this.lacking(chosen).reduce((sum, pack) => sum + pack.size, 0);
  }

  async fetch(chosen: Choice, meter?: Meter): Promise<void> {
    const downloads = this.lacking(chosen).map((pack) => {
      const coming =
        this.coming.get(pack) ??
        fetchCounted(pack.name, meter)
          .then(async (zipped) => this.contents.set(pack, await unzip(pack.name, zipped)))
          .finally(() => this.coming.delete(pack));
      this.coming.set(pack, coming);
      return coming;
    });
    await Promise.all(downloads);
  }

  readonly read = (number: number): Source | undefined => {
    const pack = this.packs[number] as PackInfo;
    if (pack.pieces) return this.readLarge(pack.name, pack.size, pack.pieces);
    if (!this.contents.has(pack)) {
      const bytes = this.fetchNow("more of Python", address(pack.name), gunzipSync);
      if (bytes) this.contents.set(pack, bytes);
    }
    return this.contents.get(pack);
  };

  fetchNow(what: string, url: string, unpack = (bytes: Uint8Array) => bytes) {
    this.report(what, null);
    try {
      return unpack(fetchNow(url));
    } catch (error) {
      this.missed = error instanceof Undelivered ? error.message : damage(url);
      return undefined;
    } finally {
      this.report("", null);
    }
  }

  private readLarge(name: string, size: number, pieces: LargeFile["pieces"]): Blob | undefined {
    const file: LargeFile = { name, size, pieces: pieces.map(([at, n]) => [address(at), n]) };
    const blob = this.large[largeKey(file)];
    if (!blob) this.needed ??= file;
    return blob;
  }

  private lacking(chosen: Choice): PackInfo[] {
    return this.packs.filter((pack) => chosen(pack) && !this.contents.has(pack));
  }
}
