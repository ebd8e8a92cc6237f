// A demo that fills the window, and the screen too where the browser allows. An iPhone doesn't.

import { onEachPage } from "../head/context.ts";
import { findAll } from "../page/dom.ts";

let leave: (() => void) | undefined;

export function wireFullScreen(root: HTMLElement): void {
  const button = root.querySelector<HTMLElement>("[data-action=full-screen]");
  button?.addEventListener("click", () => (leave ? leave() : enter(root, button)));
  root.addEventListener("keydown", ({ key, target }) => {
    // In the editor, Esc is the way out of the editor.
    if (key === "Escape" && !(target as Element).closest(".lc-editor")) leave?.();
  });
}

function enter(root: HTMLElement, button: HTMLElement): void {
  const top = scrollY;
  const behind = surroundings(root);
  const show = (isFull: boolean) => {
    for (const part of behind) part.inert = isFull;
    root.classList.toggle("lc-full", isFull);
    document.documentElement.classList.toggle("lc-covered", isFull);
    button.setAttribute("aria-pressed", `${isFull}`);
  };
  show(true);
  button.focus({ preventScroll: true });
  // The whole page, so that its notices still show. If that is refused, the window will do.
  document.documentElement.requestFullscreen?.().catch(() => {});
  leave = () => {
    leave = undefined;
    show(false);
    if (document.fullscreenElement) document.exitFullscreen();
    if (root.isConnected) scrollTo({ top, behavior: "instant" });
  };
}

/** Everything but the cell, what holds it, and the page's notices. */
function surroundings(part: Element): HTMLElement[] {
  const parent = part.parentElement;
  if (!parent || part === document.body) return [];
  const siblings = findAll(parent, ":scope > :not(.lc-spoken, .lc-banner, [inert])");
  return [...siblings.filter((sibling) => sibling !== part), ...surroundings(parent)];
}

document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave?.());
document.addEventListener("keydown", ({ key }) => key === "Escape" && leave?.());
addEventListener("hashchange", () => leave?.());
onEachPage(() => leave?.());
