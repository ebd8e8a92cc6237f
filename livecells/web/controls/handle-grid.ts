// One handle that stands for many squares, and sets a control to a square's index, row by row.

import type { ControlValues } from "../protocol.ts";

const within = (number: number, count: number) => Math.min(Math.max(number, 0), count - 1);

export class Grid {
  /** From what `data-grid` holds: a label, with the columns, the rows and the squares in use. */
  static from(marks: ControlValues): Grid | undefined {
    const [label = "", sizes] = Object.entries(marks)[0] ?? [];
    if (!Array.isArray(sizes) || !sizes.every((n) => Number.isInteger(n) && n > 0))
      return undefined;
    const [columns = 1, rows = 1, count = columns * rows] = sizes;
    return new Grid(label, columns, rows, count);
  }

  private constructor(
    readonly label: string,
    private readonly columns: number,
    private readonly rows: number,
    readonly count: number,
  ) {}

  under({ clientX, clientY }: PointerEvent, box: DOMRect): ControlValues {
    const { label, columns, rows, count } = this;
    const column = within(Math.floor(((clientX - box.left) / box.width) * columns), columns);
    const row = within(Math.floor(((clientY - box.top) / box.height) * rows), rows);
    const index = row * columns + column;
    return index < count ? { [label]: index } : {};
  }

  beside(index: unknown, [right, down]: [number, number]): ControlValues {
    const next = typeof index === "number" ? index + right + down * this.columns : 0;
    return next === within(next, this.count) ? { [this.label]: next } : {};
  }
}
