// Joins a cell's pictures to its controls: their handles, and the width that they are drawn for.

import { DRAWING, DRAWN, laidOutFor } from "../cell/output.ts";
import { findAll } from "../page/dom.ts";
import type { Board } from "./control.ts";
import { HandleFocus } from "./handle-focus.ts";
import { Handles } from "./handles.ts";

/** More than a scroll bar, whose coming and going must not set off runs. */
const MISFIT_PIXELS = 24;
const SETTLE_MILLISECONDS = 150;
const MAX_BECKONING = 40;

const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Gives a function to call when the controls have changed under the pictures. */
export function wirePictures(area: HTMLElement, board: Board, refit: () => void): () => void {
  const handles = new Handles(area, board);
  const focus = new HandleFocus(area);
  const prepare = (part: Element) => {
    handles.dress(part);
    focus.setStops(part);
  };
  const settle = () => {
    focus.recover();
    if (prefersStillness()) for (const svg of area.querySelectorAll("svg")) svg.pauseAnimations();
  };
  area.addEventListener(DRAWING, (event) => prepare((event as CustomEvent<Element>).detail));
  area.addEventListener(DRAWN, settle);
  watchWidth(area, board, refit);
  beckonOnce(area);
  return () => {
    prepare(area);
    settle();
  };
}

/** Until a run redraws it, and where none may, the style sheet scales a picture to fit. */
function watchWidth(area: HTMLElement, board: Board, refit: () => void): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const checkSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const width = area.clientWidth;
      if (!width || Math.abs(width - (laidOutFor(area) ?? width)) <= MISFIT_PIXELS) return;
      if (board.isBusy()) checkSoon();
      else if (board.standing() === "current") refit();
    }, SETTLE_MILLISECONDS);
  };
  new ResizeObserver(checkSoon).observe(area);
}

/** The handles glow twice when they first come into view. */
function beckonOnce(area: HTMLElement): void {
  if (prefersStillness() || !area.querySelector("[data-handle]")) return;
  const stroke = getComputedStyle(area).getPropertyValue("--lc-accent");
  const glow = [0, 0.45, 0].map((strokeOpacity) => ({ stroke, strokeOpacity, strokeWidth: 6 }));
  const watcher = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      const shown = findAll(area, "[data-handle]").filter((h) => h.getBoundingClientRect().width);
      for (const handle of shown.slice(0, MAX_BECKONING))
        handle.animate(glow, { duration: 1100, iterations: 2, delay: 300 });
    },
    { rootMargin: "-35% 0px" },
  );
  watcher.observe(area);
}
