// Reads cases into the kernel's columns, with no object for any of them. It takes a window only if every case
// in it is plainly valid, and leaves any other to the readers after it.
import { wholeLinesEnd } from '../ascii.ts';
import { columnTable, type KernelColumn } from './columns.ts';
import { alphabetBits, type TokenSpace, tokenise } from './token-space.ts';

/** So many cases, which take so many bytes. `texts` is as in a `Batch`. */
interface ColumnsRead {
  readonly count: number;
  readonly bytes: number;
  readonly texts?: readonly string[];
}

/** Reads up to `most` cases from the start of a window that lies in the space's input. */
export type ColumnReader = (window: Buffer, most: number) => ColumnsRead | undefined;

/** Digits and single separators need no tokens, so the kernel does everything in one call. */
function integerReader(
  columns: readonly KernelColumn[],
  { kernel, table, ends, values }: TokenSpace,
): ColumnReader {
  const entries = columnTable(columns);
  return ({ byteOffset: start, length }, most) => {
    table.set(entries);
    const count = kernel.readColumns(
      start,
      start + length,
      most,
      table.byteOffset,
      columns.length,
      ends.byteOffset,
      values.byteOffset,
    );
    return count > 0 ? { count, bytes: (kernel.results[0] as number) - start } : undefined;
  };
}

function wordReader(columns: readonly KernelColumn[], space: TokenSpace): ColumnReader {
  const { kernel, input, marks, ends, values, spare } = space;
  const width = columns.length;
  const needs = { integers: false, values: columns.some(({ letters }) => !letters) };
  /** Each gives its column's words, which for integers are none, or undefined if one is faulty. */
  const takers = columns.map(({ min, max, letters, startsLine }, place) => {
    const [marksAt, endsAt, valuesAt] = [
      marks.byteOffset + 4 * place,
      ends.byteOffset + 4 * place,
      values.byteOffset + 8 * place,
    ];
    const [words, alphabet] = [spare.byteOffset, alphabetBits(letters ?? '')];
    return (count: number): string | undefined => {
      const end = letters
        ? kernel.gatherWords(input.byteOffset, count, width, marksAt, endsAt, valuesAt, words)
        : words;
      const isValid =
        kernel.checkColumn(count, width, marksAt, valuesAt, Number(startsLine), min, max) === 1 &&
        kernel.skipLetters(words, end, ...alphabet) >= end;
      return isValid ? spare.toString('latin1', 0, end - words) : undefined;
    };
  });
  return (window, most) => {
    const tokens = tokenise(space, window.subarray(0, wholeLinesEnd(window)), needs);
    const count = Math.min(most, Math.floor(tokens / width));
    const next = marks[count * width] as number;
    if (count === 0 || (next & 1) === 0) return undefined;
    const texts = takers.map((take) => take(count));
    const bytes = (next >>> 1) - (window.byteOffset - input.byteOffset);
    return texts.every((text) => text !== undefined) ? { count, bytes, texts } : undefined;
  };
}

export function columnReader(columns: readonly KernelColumn[], space: TokenSpace): ColumnReader {
  return columns.some(({ letters }) => letters) ? wordReader(columns, space) : integerReader(columns, space);
}
