// Parts of a picture that set controls when they are pressed or dragged.

import { findAll } from "../page/dom.ts";
import type { ControlValues } from "../protocol.ts";
import { isObject } from "../storage/format.ts";
import type { Board, Control } from "./control.ts";
import { Grid } from "./handle-grid.ts";
import { ARROWS } from "./pad.ts";

/** One number that a drag moves, and by how much for each unit rightwards and downwards. */
interface Target {
  name: string;
  control: Control;
  entry: number | undefined;
  rates: [number, number];
}

/** Pixels that a pointer may wander during a press. */
const SLACK = 3;
/** How far an arrow key drags a value that has no step, in the picture's units. */
const KEY_DISTANCE = 10;

export const handleOf = (part: EventTarget | null): SVGElement | null =>
  part instanceof Element ? part.closest("[data-handle]") : null;

/** A cell may write anything in an attribute. */
function parsed(json: string | undefined): ControlValues {
  try {
    const value: unknown = JSON.parse(json ?? "{}");
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

const gridOf = (handle: SVGElement) => Grid.from(parsed(handle.dataset.grid));

export class Handles {
  /** What the pointer went down on. A redraw may have replaced it since. */
  private grip: { press: ControlValues; ownsTouch: boolean; ended: AbortController } | undefined;

  constructor(
    private readonly area: HTMLElement,
    private readonly board: Board,
  ) {
    area.addEventListener("pointerdown", (event) => this.grab(event));
    area.addEventListener("keydown", (event) => this.key(event));
    // A screen reader may click with no pointer at all.
    area.addEventListener("click", ({ target, detail }) => {
      if (!detail) board.set(parsed(handleOf(target)?.dataset.press));
    });
    // Safari lets a touch be held back only if something was listening before it began.
    area.addEventListener("touchmove", this.holdPage, { passive: false });
  }

  /** `touch-action` can't be relied on inside an SVG. */
  private readonly holdPage = (event: Event) => this.grip?.ownsTouch && event.preventDefault();

  /** Give the handles in a part of the output their roles, and say what each one holds. */
  dress(part: Element): void {
    for (const handle of findAll<SVGElement>(part, "[data-handle]")) {
      const marks = this.asSlider(handle);
      handle.setAttribute("role", marks ? "slider" : "button");
      if (!marks) continue;
      marks["aria-current"] = handle.getAttribute("aria-pressed"); // a slider can't be pressed
      handle.removeAttribute("aria-pressed");
      for (const [name, value] of Object.entries(marks)) {
        if (value !== undefined && value !== null) handle.setAttribute(name, `${value}`);
      }
    }
  }

  private asSlider(handle: SVGElement): Record<string, unknown> | undefined {
    const grid = gridOf(handle);
    if (grid) {
      const index = this.indexIn(grid);
      return {
        "aria-valuenow": index ?? 0,
        "aria-valuemax": grid.count - 1,
        "aria-valuetext": index === undefined ? "none" : `${index + 1} of ${grid.count}`,
      };
    }
    const targets = this.targetsOf(handle);
    const [first] = targets;
    const ways = ["x", "y"].filter((_, axis) => targets.some(({ rates }) => rates[axis])).join("");
    return (
      first && {
        "data-ways": ways,
        "aria-orientation": ways === "y" ? "vertical" : undefined,
        "aria-valuenow": this.numberIn(first),
        "aria-valuemin": first.control.fit(-Infinity),
        "aria-valuemax": first.control.fit(Infinity),
        "aria-valuetext": targets.map((t) => `${t.name} ${this.numberIn(t)}`).join(", "),
      }
    );
  }

  private indexIn({ label }: Grid): number | undefined {
    const control = this.board.named(label);
    const index = control && this.board.valueIn(control);
    return typeof index === "number" ? index : undefined;
  }

  private targetsOf(handle: SVGElement): Target[] {
    return Object.entries(parsed(handle.dataset.drag)).flatMap(([name, rates]) => {
      const [, label = name, entry] =
        (!this.board.named(name) && /^(.*)\[(\d+)\]$/.exec(name)) || [];
      const control = this.board.named(label);
      const areRates = Array.isArray(rates) && rates.length === 2 && rates.every(Number.isFinite);
      if (!control || !areRates) return [];
      const target = { name, control, entry: entry ? Number(entry) : undefined, rates } as Target;
      return Number.isNaN(this.numberIn(target)) ? [] : [target];
    });
  }

  private numberIn({ control, entry }: Target): number {
    const value = this.board.valueIn(control);
    const number = entry === undefined ? value : Array.isArray(value) && value[entry];
    return typeof number === "number" ? number : Number.NaN;
  }

  /** Gives a function that puts the targets where a drag from here, by so far, leaves them. */
  private dragFromHere(targets: Target[]): (right: number, down: number) => void {
    const starts = targets.map((target) => this.numberIn(target));
    return (right, down) => {
      const values = new Map<string, unknown>();
      targets.forEach((target, index) => {
        const { control, entry, rates } = target;
        const start = starts[index] ?? 0;
        const change = rates[0] * right + rates[1] * down;
        const number = change ? control.snap(start + change) : start;
        if (number === this.numberIn(target)) return;
        const list = (values.get(control.label) ?? this.board.valueIn(control)) as number[];
        values.set(control.label, entry === undefined ? number : list.with(entry, number));
      });
      this.board.set(Object.fromEntries(values));
    };
  }

  private grab(down: PointerEvent): void {
    const handle = handleOf(down.target);
    if (!handle || !down.isPrimary || down.button !== 0) return;
    const targets = this.targetsOf(handle);
    // Measured once, so that a picture that changes under the pointer can't feed back.
    const toUnits = handle.closest("svg")?.getScreenCTM()?.inverse() ?? new DOMMatrix();
    const [grid, box] = [gridOf(handle), handle.getBoundingClientRect()];
    const grip = {
      press: { ...parsed(handle.dataset.press), ...grid?.under(down, box) },
      ownsTouch: targets.some(({ rates }) => rates[1]),
      ended: new AbortController(),
    };
    let drag: ReturnType<Handles["dragFromHere"]> | undefined;
    let hasWandered = false;

    const move = (event: PointerEvent) => {
      const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
      const isFinger = event.pointerType === "touch";
      if (grid && !isFinger) {
        Object.assign(grip.press, grid.under(event, box));
        if (grip.press[grid.label] !== this.indexIn(grid)) this.board.set(grip.press);
      }
      if (!drag) {
        hasWandered = Math.hypot(x, y) > SLACK * 5;
        const isScrolling = isFinger && !grip.ownsTouch && Math.abs(y) > Math.abs(x);
        if (!targets.length || isScrolling || Math.hypot(x, y) <= SLACK) return;
        grip.ownsTouch = true;
        this.area.setPointerCapture(down.pointerId);
        this.area.classList.add("lc-dragging");
        this.board.set(grip.press);
        drag = this.dragFromHere(targets);
      }
      drag(toUnits.a * x + toUnits.c * y, toUnits.b * x + toUnits.d * y);
    };
    const end = ({ type }: PointerEvent) => {
      grip.ended.abort();
      this.grip = undefined;
      this.area.classList.remove("lc-dragging");
      if (type === "pointerup" && !drag && !hasWandered) this.board.set(grip.press);
    };

    this.grip?.ended.abort();
    this.grip = grip;
    // A touch stays with its first element, even once a redraw has taken that off the page.
    down.target?.addEventListener("touchmove", this.holdPage, { passive: false });
    const listeners = { pointermove: move, pointerup: end, pointercancel: end };
    for (const [type, listener] of Object.entries(listeners)) {
      const ours = (event: Event) =>
        (event as PointerEvent).pointerId === down.pointerId && listener(event as PointerEvent);
      addEventListener(type, ours, { signal: grip.ended.signal });
    }
  }

  private key(event: KeyboardEvent): void {
    const handle = handleOf(event.target);
    if (!handle || event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const targets = this.targetsOf(handle);
    const [grid, press] = [gridOf(handle), parsed(handle.dataset.press)];
    if (event.key === "Enter" || event.key === " ") this.board.set(press);
    else if (arrow && grid) this.board.set({ ...press, ...grid.beside(this.indexIn(grid), arrow) });
    else if (arrow && targets.length) this.nudge(targets, arrow, event.shiftKey ? 10 : 1);
    else return;
    event.preventDefault();
  }

  /** Drag just far enough that one control takes so many steps. */
  private nudge(targets: Target[], [right, down]: [number, number], steps: number): void {
    const slope = ({ rates }: Target) => rates[0] * right + rates[1] * down;
    // A handle with one way to go takes all four arrows, as a slider does.
    if (!targets.some(slope)) [right, down] = [-down, -right];
    const reach = (target: Target) => (target.control.step ?? Infinity) / Math.abs(slope(target));
    const nearest = Math.min(...targets.map(reach));
    const distance = steps * (nearest < Infinity ? nearest : KEY_DISTANCE);
    this.dragFromHere(targets)(right * distance, down * distance);
  }
}
