// The default that each control had when the reader moved it, to tell when an edit changes it.

import type { ControlValues } from "../protocol.ts";
import { isObject } from "../storage/format.ts";
import type { Control } from "./control.ts";

/** Saved among the values, where the defaults are not the author's. No label starts with a space. */
const KEY = " defaults";

const written = ({ root }: Control) => root.dataset.default;

export class Defaults {
  private readonly authors: Map<string, unknown>;
  private known = new Map<string, unknown>();
  /** Controls that were moved before the latest edit, and not since. */
  private doubted = new Set<string>();

  constructor(stored: Control[]) {
    this.authors = new Map(stored.map((control) => [control.label, written(control)]));
  }

  addTo(moved: Map<string, unknown>): ControlValues {
    const own = [...this.known].filter(([l, text]) => moved.has(l) && text !== this.authors.get(l));
    return Object.fromEntries(own.length ? [...moved, [KEY, Object.fromEntries(own)]] : moved);
  }

  takeFrom({ [KEY]: own, ...moved }: ControlValues): Map<string, unknown> {
    this.known = new Map([...this.authors, ...Object.entries(isObject(own) ? own : {})]);
    return new Map(Object.entries(moved));
  }

  movedFrom(control: Control): void {
    this.known.set(control.label, written(control));
    this.doubted.delete(control.label);
  }

  doubt(labels: Iterable<string>): void {
    this.doubted = new Set(labels);
  }

  /** After a run: the labels of the moves that an edited default replaces. */
  review(declared: Control[], isWhole: boolean): string[] {
    const superseded = declared
      .filter(
        (c) => this.doubted.has(c.label) && written(c) !== (this.known.get(c.label) ?? written(c)),
      )
      .map(({ label }) => label);
    for (const label of isWhole ? this.doubted : superseded) this.doubted.delete(label);
    return superseded;
  }
}
