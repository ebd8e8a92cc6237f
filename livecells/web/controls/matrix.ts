import { NumberFields } from "./fields.ts";

/** Its value is one flat list, row by row. */
export class Matrix extends NumberFields {
  override fit(value: unknown): unknown {
    const numbers = [value].flat(2);
    const fits = numbers.length === this.fields.length && numbers.every(Number.isFinite);
    return fits ? numbers : undefined;
  }

  override read(input: HTMLInputElement): unknown {
    const numbers = this.board.valueIn(this) as number[];
    return this.fields.map((field, index) =>
      field === input ? this.typed(input) : numbers[index],
    );
  }

  override show(numbers: number[], except?: Element): void {
    this.showNumbers(numbers, except);
  }
}
