import { Control } from "./control.ts";

// Saved work may be no deeper than this, and JSON has no infinity.
const isStorable = (value: unknown, depth = 4): boolean =>
  typeof value === "object" && value
    ? depth > 0 && Object.values(value).every((part) => isStorable(part, depth - 1))
    : typeof value !== "number" || Number.isFinite(value);

export class Picked extends Control {
  override fit(value: unknown): unknown {
    return isStorable(value) ? value : undefined;
  }
}
