// The files that a reader has given to a cell's controls, on their way to Python.

import type { ControlValues, Request } from "../protocol.ts";

const numbers = new WeakMap<File, number>();
let count = 0;

/** One path for each choice of a file, so that code may cache what it read by its path. */
function pathOf(file: File): string {
  if (!numbers.has(file)) numbers.set(file, ++count);
  return `/files/${numbers.get(file)}/${file.name.replace(/\/|^\.*$/g, "_")}`;
}

export const hasFiles = ({ values, earlier }: Request): boolean =>
  [values, ...earlier.map((cell) => cell.values)]
    .flatMap(Object.values)
    .some((value) => value instanceof File);

/** The request with a path for each file, and the files by path. Someone else's code gets none. */
export function takeFiles(request: Request): { request: Request; files: Record<string, Blob> } {
  const files: Record<string, Blob> = {};
  const take = (value: unknown) => {
    if (!(value instanceof File)) return value;
    if (request.foreign) return null;
    files[pathOf(value)] = value;
    return pathOf(value);
  };
  const swap = (values: ControlValues) =>
    Object.fromEntries(Object.entries(values).map(([label, value]) => [label, take(value)]));
  const earlier = request.earlier.map((cell) => ({ ...cell, values: swap(cell.values) }));
  return { request: { ...request, earlier, values: swap(request.values) }, files };
}
