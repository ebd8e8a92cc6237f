// The drawing pad: strokes by mouse, touch or keys, as points from 0 to 1.

import { find } from "../page/dom.ts";
import { type Board, Control } from "./control.ts";

type Point = [x: number, y: number];
type Stroke = Point[];

const KEY_STEP = 0.08;
const MIN_GAP = 0.012;
const MAX_POINTS = 2000;
export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const onPad = (n: number) => Math.round(Math.min(Math.max(n, 0), 1) * 1000) / 1000;
const isPoint = (point: unknown) =>
  Array.isArray(point) && point.length === 2 && point.every(Number.isFinite);
const isStroke = (stroke: unknown) => Array.isArray(stroke) && stroke.every(isPoint);

export class Pad extends Control {
  private readonly surface = find(this.root, ".lc-pad");
  private pen: Point = [0.5, 0.18];
  private down = false;

  constructor(root: HTMLElement, board: Board) {
    super(root, board);
    const { surface } = this;
    surface.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      surface.setPointerCapture(event.pointerId);
      this.down = true;
      this.follow(event, true);
    });
    surface.addEventListener("pointermove", (event) => {
      if (surface.hasPointerCapture(event.pointerId) && event.isPrimary) this.follow(event);
    });
    for (const type of ["lostpointercapture", "blur"]) {
      surface.addEventListener(type, () => {
        this.down = false;
        this.moveTo(...this.pen);
      });
    }
    surface.addEventListener("keydown", (event) => this.key(event));
    this.moveTo(...this.pen);
  }

  override fit(value: unknown): unknown {
    return Array.isArray(value) && value.every(isStroke) ? value : undefined;
  }

  override show(strokes: Stroke[]): void {
    const path = strokes.filter(({ length }) => length).map((stroke) => `M${stroke.join(" ")}h0`);
    find(this.root, "path").setAttribute("d", path.join(""));
  }

  override press(): void {
    this.set([]);
  }

  private key(event: KeyboardEvent): void {
    const [x, y] = this.pen;
    const arrow = ARROWS[event.key];
    if (arrow) this.moveTo(x + arrow[0] * KEY_STEP, y + arrow[1] * KEY_STEP);
    else if (event.key === "Delete" || event.key === "Backspace") this.set([]);
    else if (event.key === " " || event.key === "Enter") {
      this.down = !this.down;
      this.moveTo(x, y, true);
    } else return;
    event.preventDefault();
  }

  private follow({ clientX, clientY }: PointerEvent, newStroke = false): void {
    const box = this.surface.getBoundingClientRect();
    this.moveTo((clientX - box.left) / box.width, (clientY - box.top) / box.height, newStroke);
  }

  private moveTo(x: number, y: number, newStroke = false): void {
    const pen: Point = [onPad(x), onPad(y)];
    this.pen = pen;
    find(this.surface, "circle").setAttribute("cx", `${pen[0]}`);
    find(this.surface, "circle").setAttribute("cy", `${pen[1]}`);
    this.surface.classList.toggle("lc-pen-down", this.down);
    if (!this.down) return;
    const strokes = [...(this.board.valueIn(this) as Stroke[])];
    if (strokes.flat().length >= MAX_POINTS) return;
    const stroke = newStroke ? [] : (strokes.pop() ?? []);
    const last = stroke.at(-1);
    if (!last || Math.hypot(last[0] - pen[0], last[1] - pen[1]) >= MIN_GAP)
      this.set([...strokes, [...stroke, pen]]);
  }
}
