import { readInto, readRange, type TextSource } from '../files/text-source.ts';
import { isBreak, isSpace } from './ascii.ts';
import { allocate, type Regions } from './kernel.ts';

/** A stretch of input as typed columns, an entry a token. */
export interface Tokens {
  readonly bytes: Buffer;
  readonly count: number;
  /** Twice the token's position in `bytes`, plus one if it is the first on its line. */
  readonly marks: Uint32Array;
  /** The token's value where the kernel found a short integer, else NaN. Absent on the plain path. */
  readonly values?: Float64Array;
  /** Whether these `values` are all in bounds, and on one line. */
  readonly fitsList?: (first: number, length: number, min: number, max: number) => boolean;
}

/** The input of a shard, not yet tokenised. */
export interface ShardText {
  readonly bytes: Buffer;
  tokens(): Tokens;
  /** A shortcut past `tokens`: the values, if they are plainly `count` that fit a table from `columnTable`. */
  validColumns?(table: Uint8Array, count: number): Float64Array | undefined;
}

/** The plain path: a byte at a time, leaving every number to be parsed later. */
export function tokenisePlainly(bytes: Buffer): Tokens {
  const marks = new Uint32Array((bytes.length + 1) >>> 1);
  let count = 0;
  let afterSpace = true;
  let afterBreak = 1;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (isSpace(byte)) {
      afterSpace = true;
      if (isBreak(byte)) afterBreak = 1;
    } else if (afterSpace) {
      marks[count++] = at * 2 + afterBreak;
      afterSpace = false;
      afterBreak = 0;
    }
  }
  return { bytes, count, marks };
}

export function plainText(bytes: Buffer): ShardText {
  return { bytes, tokens: () => tokenisePlainly(bytes) };
}

interface FixedColumn {
  readonly min: number;
  readonly max: number;
  readonly startsLine: boolean;
}

const TABLE_ENTRY_BYTES = 48;
const MAX_TABLE_COLUMNS = 256;

/** Fixed bounds of integer columns, laid out as simd/columns.ts reads them. Undefined for too many columns. */
export function columnTable(columns: readonly FixedColumn[]): Uint8Array | undefined {
  if (columns.length > MAX_TABLE_COLUMNS) return undefined;
  const table = Buffer.alloc(columns.length * TABLE_ENTRY_BYTES);
  const columnAt = (place: number): FixedColumn => columns[place % columns.length] as FixedColumn;
  for (const entry of columns.keys()) {
    for (const lane of [0, 1]) {
      const at = entry * TABLE_ENTRY_BYTES;
      const column = columnAt(entry + lane);
      table.writeDoubleLE(column.min, at + 8 * lane);
      table.writeDoubleLE(column.max, at + 16 + 8 * lane);
      table[at + 33 + lane] = columnAt(entry + lane + 1).startsLine ? 10 : 32;
    }
  }
  return table;
}

/** Only a single huge case makes a longer shard. */
const TUNED_BYTES = 16 * 2 ** 20;

/** Reads byte ranges into buffers that it reuses, so each result is valid until the next. */
export class Tokeniser {
  readonly #space: Regions<'input' | 'values' | 'marks' | 'ends' | 'limits'>;

  /** Longer ranges take the plain path. Room that is never touched still makes V8 collect garbage. */
  constructor(tunedBytes = TUNED_BYTES) {
    const tokens = tunedBytes / 2;
    this.#space = allocate({
      input: tunedBytes,
      values: tokens * 8,
      marks: tokens * 4,
      ends: tokens * 4,
      limits: MAX_TABLE_COLUMNS * TABLE_ENTRY_BYTES,
    });
  }

  load(source: TextSource, start: number, end: number): ShardText {
    const { kernel, regions } = this.#space;
    if (!kernel || end - start > regions.input.length) return plainText(readRange(source, start, end));
    const { input, values, marks, ends, limits } = regions;
    const bytes = readInto(source, input.subarray(0, end - start), start);
    const [from, to] = [input.byteOffset, input.byteOffset + bytes.length];
    const valuesOf = (count: number): Float64Array =>
      new Float64Array(values.buffer, values.byteOffset, count);
    return {
      bytes,
      tokens() {
        const count = kernel.findTokens(from, to, marks.byteOffset, ends.byteOffset);
        const hasMinus = Number(bytes.includes(45));
        kernel.parseIntegers(from, count, marks.byteOffset, ends.byteOffset, values.byteOffset, hasMinus);
        return {
          bytes,
          count,
          marks: new Uint32Array(marks.buffer, marks.byteOffset, count),
          values: valuesOf(count),
          fitsList: (first, length, min, max) =>
            kernel.fitsList(values.byteOffset + 8 * first, marks.byteOffset + 4 * first, length, min, max) !==
            0,
        };
      },
      validColumns(table, count) {
        limits.set(table);
        const width = table.length / TABLE_ENTRY_BYTES;
        const fits = kernel.readColumns(
          from,
          to,
          count,
          limits.byteOffset,
          width,
          ends.byteOffset,
          values.byteOffset,
        );
        return fits ? valuesOf(count) : undefined;
      },
    };
  }
}

export const SMALL_SHARD_BYTES = 512 * 1024;

let small: Tokeniser | undefined;

/** For work outside the pool. One serves the thread, so nothing may wait while it holds text. */
export function smallTokeniser(): Tokeniser {
  small ??= new Tokeniser(2 * SMALL_SHARD_BYTES);
  return small;
}
