// Reads a number as people type it.

export type Reading = { value: number; percent: boolean } | { problem: string };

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
  const unclear = parts.find((part) => AMBIGUOUS.test(part));
  if (unclear) {
    const [whole, decimal] = [unclear.replace(",", ""), unclear.replace(",", ".")];
    return { problem: `“${unclear}” could mean ${whole} or ${decimal}. Type one of those.` };
  }
  const [top = Number.NaN, bottom = 1, surplus] = parts.map(readPart);
  const value = top / bottom / (percent ? 100 : 1);
  if (Number.isFinite(value) && surplus === undefined) return { value, percent };
  return { problem: "Type one number, such as 0.5 or −2." };
}

function readPart(text: string): number {
  let plain = text.replace(",", ".");
  if (COMMA_GROUPS.test(text)) plain = text.replaceAll(",", "");
  else if (POINT_GROUPS.test(text)) plain = text.replaceAll(".", "").replace(",", ".");
  return PLAIN.test(plain) ? Number(plain) : Number.NaN;
}

/** Without the noise that adding steps such as 0.1 leaves. */
export const tidyNumber = (value: number): number => Number(value.toFixed(12));
