// Small helpers for building and finding elements.

export function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  properties: Partial<HTMLElementTagNameMap[Name]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Name] {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/** An element that the build always writes. */
export function find<Found extends Element = HTMLElement>(
  root: ParentNode,
  selector: string,
): Found {
  const found = root.querySelector<Found>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export const findAll = <Found extends Element = HTMLElement>(
  root: ParentNode,
  selector: string,
): Found[] => [...root.querySelectorAll<Found>(selector)];

export const pressed = (event: Event): HTMLElement | null =>
  (event.target as Element).closest("button[data-action]");

/** Opens the folds and tabs that hide an element. */
export function unfold(hidden: Element): void {
  for (let part = hidden.parentElement; part; part = part.parentElement) {
    if (part instanceof HTMLDetailsElement) part.open = true;
    if (!part.matches(".tabbed-block")) continue;
    const number = [...(part.parentElement?.children ?? [])].indexOf(part);
    part.closest(".tabbed-set")?.querySelectorAll<HTMLElement>(":scope > input")[number]?.click();
  }
}

export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Lets the browser paint and answer the reader before the work goes on. */
export const breathe = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));
