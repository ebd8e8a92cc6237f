// Where the keyboard is among a picture's handles, through every redraw.

import { findAll } from "../page/dom.ts";
import { handleOf } from "./handles.ts";

/** A picture with more buttons than this takes one press of Tab, and arrows move inside it. */
const MAX_TAB_STOPS = 12;
const MOVES: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** A picture's handles, as lists that each share a Tab stop. */
function groupsIn(picture: Element): SVGElement[][] {
  const isCrowded = findAll(picture, "[data-handle][role=button]").length > MAX_TAB_STOPS;
  const groups = new Map<unknown, SVGElement[]>();
  for (const handle of findAll<SVGElement>(picture, "[data-handle]")) {
    const isButton = handle.getAttribute("role") === "button";
    const key = (isButton && (handle.dataset.handleGroup ?? isCrowded)) || handle;
    groups.get(key)?.push(handle) ?? groups.set(key, [handle]);
  }
  return [...groups.values()];
}

export class HandleFocus {
  private last: { name: string | undefined; index: number } | undefined;

  constructor(private readonly area: HTMLElement) {
    area.addEventListener("keydown", (event) => this.key(event));
  }

  /** Call before a redraw, with each new part. */
  setStops(part: Element): void {
    const focused = handleOf(document.activeElement);
    if (focused && this.area.contains(focused)) {
      const name = focused.dataset.handle;
      this.last ??= { name, index: this.named(name).indexOf(focused) };
    }
    for (const group of findAll(part, "svg:not(svg svg)").flatMap(groupsIn)) {
      const stop =
        group.find(({ dataset }) => this.last && dataset.handle === this.last.name) ??
        group.find((handle) => handle.getAttribute("aria-pressed") === "true") ??
        group[0];
      for (const handle of group) handle.setAttribute("tabindex", handle === stop ? "0" : "-1");
    }
  }

  /** Call after a redraw, which may have replaced the handle or given its element to another. */
  recover(): void {
    const { last } = this;
    this.last = undefined;
    if (!last) return;
    const heir = this.named(last.name)[last.index] ?? handleOf(document.activeElement);
    if (heir !== document.activeElement) (heir ?? this.named()[0])?.focus({ preventScroll: true });
  }

  /** Those that show: a stored picture comes in two widths. */
  private named(name?: string): SVGElement[] {
    return findAll<SVGElement>(this.area, "[data-handle]")
      .filter((handle) => !name || handle.dataset.handle === name)
      .filter((handle) => handle.closest(".lc-narrow, .lc-wide")?.clientWidth !== 0);
  }

  private key(event: KeyboardEvent): void {
    const handle = handleOf(event.target);
    const by = MOVES[event.key];
    const picture = handle?.closest("svg:not(svg svg)");
    if (!handle || !picture || !by || event.altKey || event.metaKey) return;
    const group = groupsIn(picture).find((handles) => handles.includes(handle)) ?? [];
    if (group.length < 2) return;
    event.preventDefault();
    const next = group[Math.min(Math.max(group.indexOf(handle) + by, 0), group.length - 1)];
    for (const each of group) each.setAttribute("tabindex", each === next ? "0" : "-1");
    next?.focus();
  }
}
