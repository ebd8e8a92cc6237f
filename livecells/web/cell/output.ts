// A cell's output area.

import morphdom from "morphdom";
import { element, findAll } from "../page/dom.ts";
import { cleanOutput } from "./sanitise.ts";

const LONG_LINES = 40;
const LONG_CHARACTERS = 6000;
/** More than this in a demo, and its buttons would be far below. */
const LONG_PICTURES = 6;

/** Events on the area: a part, in `detail`, is about to be shown; and all is now shown. */
export const DRAWING = "lc-drawing";
export const DRAWN = "lc-drawn";

/** The width for which a run laid out its pictures, if it did. */
export const laidOutFor = (area: Element): number | undefined =>
  Number(area.querySelector("[data-width]")?.getAttribute("data-width")) || undefined;

export class OutputView {
  private readonly stored: Element[];
  /** The markup of each child, so that an unchanged picture is left alone. */
  private blocks: string[] = [];
  /** As last laid out. Measuring afresh at each move of a control would force a layout. */
  private size: { width: number; height: string } | undefined;

  constructor(private readonly area: HTMLElement) {
    this.stored = [...area.children];
    let width: number | undefined;
    new ResizeObserver(() => {
      // In the next frame, since an observer must not resize what it watches.
      if (width && width !== area.clientWidth) requestAnimationFrame(() => this.release());
      this.size = undefined;
      width = this.measured.width;
      if (area.style.minHeight) this.holdHeight();
    }).observe(area);
  }

  get measured(): { width: number; height: string } {
    this.size ??= { width: this.area.clientWidth, height: getComputedStyle(this.area).height };
    return this.size;
  }

  show(start: number, blocks: string[]): void {
    const { area } = this;
    const scrolledBack =
      area.matches(".lc-long") && area.scrollTop + area.clientHeight < area.scrollHeight - 40;
    const width = laidOutFor(area);
    const old = [...area.children].slice(start);
    blocks.forEach((html, index) => {
      if (html === this.blocks[start + index]) return;
      const block = cleanOutput(html);
      area.dispatchEvent(new CustomEvent(DRAWING, { detail: block }));
      const shown = old[index];
      if (!shown) area.append(block);
      else if (this.stored.includes(shown)) shown.replaceWith(block);
      // A redraw changes little, and what stays as it is needs no new layout.
      else morphdom(shown, block, { onBeforeElUpdated: (from, to) => !from.isEqualNode(to) });
    });
    for (const surplus of old.slice(blocks.length)) surplus.remove();
    this.blocks.splice(start, Infinity, ...blocks);
    if (width !== laidOutFor(area)) this.release();
    area.dispatchEvent(new Event(DRAWN));
    this.fit();
    if (area.matches(".lc-long") && !scrolledBack) area.scrollTop = area.scrollHeight;
  }

  addError(text: string): void {
    this.area.append(element("pre", { className: "lc-text lc-error" }, text));
    this.area.scrollTop = this.area.scrollHeight;
  }

  restore(): void {
    this.show(0, []);
    this.release();
    this.area.append(...this.stored);
  }

  /** While a control moves, the area may grow but not shrink, so the page below stays still. */
  holdHeight(): void {
    this.area.style.minHeight = this.measured.height;
  }

  release(): void {
    this.area.style.minHeight = "";
    this.size = undefined;
  }

  /** The output in words, with each picture's text alternative. */
  spoken(): string {
    const words = [...this.area.children].map((block) => {
      const [picture] = findAll(block, "svg[aria-label], img");
      return (
        picture?.getAttribute("aria-label") ?? picture?.getAttribute("alt") ?? block.textContent
      );
    });
    return words.join(" ").trim();
  }

  private fit(): void {
    const text = this.blocks.filter((html) => html.startsWith("<pre")).join("");
    const pictures = this.blocks.filter((html) => !html.startsWith("<pre")).length;
    const long =
      text.length > LONG_CHARACTERS ||
      text.split("\n").length > LONG_LINES ||
      (pictures > LONG_PICTURES && this.area.matches("[data-kind=demo] *"));
    this.area.classList.toggle("lc-long", long);
    if (long) this.area.tabIndex = 0;
    else this.area.removeAttribute("tabindex");
  }
}
