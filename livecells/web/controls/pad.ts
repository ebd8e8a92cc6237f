// The drawing pad: strokes by mouse, touch or keys, as points from 0 to 1.

import { find } from "../page/dom.ts";

type Point = [x: number, y: number];
export type Stroke = Point[];

const KEY_STEP = 0.08;
const MIN_GAP = 0.012;
const MAX_POINTS = 2000;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const onPad = (n: number) => Math.round(Math.min(Math.max(n, 0), 1) * 1000) / 1000;
const isPoint = (point: unknown) =>
  Array.isArray(point) && point.length === 2 && point.every(Number.isFinite);

export const areStrokes = (value: unknown): value is Stroke[] =>
  Array.isArray(value) && value.every((stroke) => Array.isArray(stroke) && stroke.every(isPoint));

export function drawStrokes(control: HTMLElement, strokes: Stroke[]): void {
  const path = strokes.filter((stroke) => stroke.length).map((stroke) => `M${stroke.join(" ")}h0`);
  find(control, "path").setAttribute("d", path.join(""));
}

/** `drawn` gives the reader's strokes so far. The author's example goes at the first touch. */
export function wirePad(
  control: HTMLElement,
  drawn: () => unknown,
  set: (strokes: Stroke[]) => void,
): void {
  const surface = find(control, ".lc-pad");
  let pen: Point = [0.5, 0.18];
  let down = false;

  function moveTo(x: number, y: number, newStroke = false): void {
    pen = [onPad(x), onPad(y)];
    const cursor = find(surface, "circle");
    cursor.setAttribute("cx", `${pen[0]}`);
    cursor.setAttribute("cy", `${pen[1]}`);
    surface.classList.toggle("lc-pen-down", down);
    const saved = drawn();
    const strokes = areStrokes(saved) ? [...saved] : [];
    if (!down || strokes.flat().length >= MAX_POINTS) return;
    const stroke = newStroke ? [] : (strokes.pop() ?? []);
    const last = stroke.at(-1);
    if (!last || Math.hypot(last[0] - pen[0], last[1] - pen[1]) >= MIN_GAP)
      set([...strokes, [...stroke, pen]]);
  }

  function follow({ clientX, clientY }: PointerEvent, newStroke = false): void {
    const box = surface.getBoundingClientRect();
    moveTo((clientX - box.left) / box.width, (clientY - box.top) / box.height, newStroke);
  }

  surface.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    down = true;
    follow(event, true);
  });
  surface.addEventListener("pointermove", (event) => {
    if (surface.hasPointerCapture(event.pointerId) && event.isPrimary) follow(event);
  });
  for (const type of ["lostpointercapture", "blur"]) {
    surface.addEventListener(type, () => {
      down = false;
      moveTo(...pen);
    });
  }
  surface.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (arrow) {
      moveTo(pen[0] + arrow[0] * KEY_STEP, pen[1] + arrow[1] * KEY_STEP);
    } else if (event.key === " " || event.key === "Enter") {
      down = !down;
      moveTo(...pen, true);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      set([]);
    } else {
      return;
    }
    event.preventDefault();
  });
  moveTo(...pen);
}
