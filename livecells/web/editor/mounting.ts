// Which cells have a live editor. Each one does some work for every scroll and key on the page,
// so on a long page they come and go with the screen.

import { breathe } from "../page/dom.ts";

interface Mountable {
  readonly root: HTMLElement;
  readonly title: string;
  mountEditor(): { focus(): void };
  unmountEditor(): void;
}

const SHORT_PAGE_CELLS = 40;
const REST_MILLISECONDS = 120; // a cell that only flies past needs no editor

export async function mountEditors(cells: Mountable[], pageEnded: AbortSignal): Promise<void> {
  if (cells.length > SHORT_PAGE_CELLS) return followScreen(cells, pageEnded);
  for (const cell of cells) {
    await breathe();
    if (pageEnded.aborted) return;
    cell.mountEditor();
  }
}

function followScreen(cells: Mountable[], pageEnded: AbortSignal): void {
  const byRoot = new Map<Element, Mountable>(cells.map((cell) => [cell.root, cell]));
  const isNear = new Map<Element, boolean>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const settle = () => {
    if (pageEnded.aborted) return;
    for (const [root, near] of isNear) byRoot.get(root)?.[near ? "mountEditor" : "unmountEditor"]();
    isNear.clear();
  };
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) isNear.set(target, isIntersecting);
      clearTimeout(timer);
      timer = setTimeout(settle, REST_MILLISECONDS);
    },
    { rootMargin: "100%" },
  );
  pageEnded.addEventListener("abort", () => watcher.disconnect());
  for (const cell of cells) {
    watcher.observe(cell.root);
    // The listing stands in for its editor, for a screen reader or a tool that jumps straight to it.
    const listing = cell.root.querySelector<HTMLElement>(".lc-editor .lc-listing");
    if (!listing) continue;
    Object.assign(listing, { role: "textbox", ariaLabel: `Python code: ${cell.title}` });
    listing.onfocus = () => cell.mountEditor().focus();
  }
}
