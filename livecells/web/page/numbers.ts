// Reads a number as people type it.

export type Reading = { value: number; percent: boolean } | { problem: string };

const DIGITS = String.raw`(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
const NUMBER = new RegExp(`^([+-]?${DIGITS})(?:/(${DIGITS}))?(%)?$`);

export function readNumber(typed: string): Reading {
  const text = typed
    .replace(/[²³¹⁰-⁹¼-¾]/g, "?") // NFKC would run these into the digits before them
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/[−–—‐‑]/g, "-")
    .replace(/(?<=\d)[ '’_](?=\d{3}(?!\d))/g, "")
    .replace(/(?<![\d.,])\s+|\s+(?![\d.,])/g, "");
  if (/^[+-]?[1-9]\d{0,2},\d{3}%?$/.test(text)) {
    const [whole, decimal] = [text.replace(",", ""), text.replace(",", ".")];
    return { problem: `“${typed.trim()}” could mean ${whole} or ${decimal}. Type one of those.` };
  }
  let plain = text.replace(",", ".");
  if (/^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text)) plain = text.replaceAll(",", "");
  else if (/^[+-]?[1-9]\d{0,2}(\.\d{3})+,\d+$/.test(text))
    plain = text.replaceAll(".", "").replace(",", ".");
  const [, top, bottom = 1, percent] = NUMBER.exec(plain) ?? [];
  const value = Number(top) / Number(bottom);
  if (Number.isFinite(value))
    return { value: percent ? value / 100 : value, percent: Boolean(percent) };
  return { problem: "Type one number, such as 0.5 or −2." };
}

/** Without the noise that adding steps such as 0.1 leaves. */
export const tidyNumber = (value: number): number => Number(value.toFixed(12));
