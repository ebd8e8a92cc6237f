// A shared link: "#share=", its version, a dot, and then `Shared` as gzipped JSON in base64url.

import type { ControlValues } from "../protocol.ts";
import {
  areValues,
  isNewer,
  isText,
  listOf,
  shaped,
  Unreadable,
  withPlainLineEnds,
} from "./format.ts";

export const MARK = "#share=";
const MAX_LINK_CHARACTERS = 32_000;
const MAX_BYTES = 100_000;

export interface SharedCell {
  cell: string;
  /** Left out of an earlier cell that holds its author's code. */
  code?: string | undefined;
  values?: ControlValues | undefined;
}

export interface Shared extends SharedCell {
  code: string;
  /** The cells that it continues. Only a link with these needs version 2. */
  earlier?: SharedCell[] | undefined;
}

const CELL = { cell: isText, code: isText, values: areValues };
const isShared = shaped({ ...CELL, earlier: listOf(shaped(CELL)) });

const LIMIT = `A link holds at most ${MAX_BYTES / 1000} kB of code and controls, packed into ${MAX_LINK_CHARACTERS.toLocaleString("en")} characters.`;
const tooLargeToShare = () =>
  new Unreadable(`This cell is too large to share. ${LIMIT} Use “Export my work” instead.`);
const tooLarge = () => new Unreadable(`This shared link is too large to open. ${LIMIT}`);

export async function toFragment(shared: Shared): Promise<string> {
  const json = new Blob([JSON.stringify(shared)]);
  if (json.size > MAX_BYTES) throw tooLargeToShare();
  const zipped = await new Response(
    json.stream().pipeThrough(new CompressionStream("gzip")),
  ).arrayBuffer();
  const base64 = btoa(
    Array.from(new Uint8Array(zipped), (byte) => String.fromCharCode(byte)).join(""),
  );
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (text.length > MAX_LINK_CHARACTERS) throw tooLargeToShare();
  return `${MARK}${shared.earlier ? 2 : 1}.${text}`;
}

export async function fromFragment(fragment: string): Promise<Shared> {
  // A link pasted from a message often takes the sentence's full stop or bracket with it.
  const [, version, text = ""] = /^(\d+)\.([\w-]*)/.exec(fragment.slice(MARK.length)) ?? [];
  if (isNewer(Number(version))) {
    throw new Unreadable(
      "This link was made by a newer version of this site, and can't be opened here.",
    );
  }
  if (text.length > MAX_LINK_CHARACTERS) throw tooLarge();
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_BYTES) throw tooLarge();
      controller.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) =>
      c.charCodeAt(0),
    );
    const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const shared = await new Response(unzipped.pipeThrough(limit)).json();
    if (Number(version) >= 1 && isShared(shared) && shared.cell && isText(shared.code)) {
      for (const part of [shared, ...(shared.earlier ?? [])]) {
        part.code &&= withPlainLineEnds(part.code);
      }
      return shared;
    }
  } catch {
    if (size > MAX_BYTES) throw tooLarge();
  }
  throw new Unreadable("This shared link is damaged, perhaps cut short. Ask for it again.");
}
