// Reads a number as people type it.

/** `either` holds the two meanings of a number such as "2,410". */
export type Reading = { percent: boolean } & (
  | { value: number }
  | { problem: string; either?: number[] }
);

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;
const COMMA_GROUPS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const POINT_GROUPS = /^[+-]?[1-9]\d{0,2}((\.\d{3})+,\d+|(\.\d{3}){2,})$/;
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

export function readNumber(typed: string): Reading {
  const text = typed
    .replace(/[²³¹⁰-⁹¼-¾⅐-⅞]/g, "?") // NFKC would run these into the digits before them
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/per ?cent$/, "%")
    .replace(/[−–—‐‑]/g, "-")
    .replace(/(?<=\d)[ '’_](?=\d{3}(?!\d))/g, "")
    .replace(/(?<![\d.,])\s+|\s+(?![\d.,])/g, "");
  const percent = text.endsWith("%");
  const parts = (percent ? text.slice(0, -1) : text).split("/");
  const worth = (pieces: string[]) => {
    const [top = Number.NaN, bottom = 1, surplus] = pieces.map(readPart);
    return surplus === undefined ? top / bottom / (percent ? 100 : 1) : Number.NaN;
  };
  const unclear = parts.find((part) => AMBIGUOUS.test(part));
  if (unclear) {
    const [whole, decimal] = [unclear.replace(",", ""), unclear.replace(",", ".")];
    const problem = `“${unclear}” could mean ${whole} or ${decimal}. Type one of those.`;
    const either = [parts, parts.map((part) => part.replace(",", "."))].map(worth);
    return { problem, either, percent };
  }
  const value = worth(parts);
  if (Number.isFinite(value)) return { value, percent };
  return { problem: "Type one number, such as 0.5 or −2.", percent };
}

function readPart(text: string): number {
  let plain = text.replace(",", ".");
  if (COMMA_GROUPS.test(text)) plain = text.replaceAll(",", "");
  else if (POINT_GROUPS.test(text)) plain = text.replaceAll(".", "").replace(",", ".");
  return PLAIN.test(plain) ? Number(plain) : Number.NaN;
}

/** Without the noise that adding steps such as 0.1 leaves. */
export const tidyNumber = (value: number): number => Number(value.toFixed(12));
