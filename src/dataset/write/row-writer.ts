// Has the kernel write the rows that it has drawn into the `values` of a token space.
import type { Layout } from '../../shape/types.ts';
import type { TokenSpace } from '../read/token-space.ts';
import type { ByteWriter } from './byte-writer.ts';

/** So many values, with their streams and their text, stay in a core's cache. */
export const BATCH_VALUES = 1 << 14;
/** The kernel copies a word as two vectors. */
export const MAX_WORD_LENGTH = 32;
/** A decimal has at most so many digits, of which at least one is before its point. */
export const MAX_DECIMAL_DIGITS = 8;

/** How simd/rows.ts marks a column of 64-bit integers. */
const BIGINTS = 8;

export interface WrittenColumn {
  readonly endsLine: boolean;
  /** For words, the address from which they lie end to end. Their values are their lengths. */
  readonly wordsAt?: number;
  /** For decimals, whose values are counted in units of the last place. */
  readonly places?: number;
  readonly isBigint?: boolean;
}

/** Whether each field is the last of its line. Undefined unless the layout is lines, none of them blank. */
export function lineEndsOf(layout: Layout): boolean[] | undefined {
  const lines = layout.map((block) => (block.kind === 'line' ? block.fields : []));
  if (lines.some(({ length }) => length === 0)) return undefined;
  return lines.flatMap((fields) => fields.map((_, place) => place === fields.length - 1));
}

/** The function writes so many rows. It spoils the space's `input` and `marks`. */
export function rowWriter(
  { kernel, values, marks, input }: TokenSpace,
  columns: readonly WrittenColumn[],
  writer: ByteWriter,
): (count: number) => void {
  const table = Uint32Array.from(
    columns.flatMap(({ endsLine, wordsAt, places = 0, isBigint }) => [
      endsLine ? 10 : 32,
      wordsAt ?? (isBigint ? BIGINTS : places),
    ]),
  );
  const { buffer, byteOffset } = input;
  return (count) => {
    marks.set(table);
    const end = kernel.writeRows(count, columns.length, values.byteOffset, marks.byteOffset, byteOffset);
    writer.append(new Uint8Array(buffer, byteOffset, end - byteOffset));
  };
}
