import { readInto, readRange, type Source } from '../files/source.ts';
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

/** Only a single huge case makes a longer shard. */
const TUNED_BYTES = 16 * 2 ** 20;
const TUNED_TOKENS = TUNED_BYTES / 2;

/** Reads byte ranges into buffers that it reuses, so each result is valid until the next. */
export class Tokeniser {
  readonly #space: Regions<'input' | 'values' | 'marks' | 'ends'> = allocate({
    input: TUNED_BYTES,
    values: TUNED_TOKENS * 8,
    marks: TUNED_TOKENS * 4,
    ends: TUNED_TOKENS * 4,
  });

  read(source: Source, start: number, end: number): Tokens {
    const { kernel, regions } = this.#space;
    if (!kernel || end - start > TUNED_BYTES) return tokenisePlainly(readRange(source, start, end));
    const { input, values, marks, ends } = regions;
    const bytes = readInto(source, input.subarray(0, end - start), start);
    const base = input.byteOffset;
    const count = kernel.findTokens(base, base + bytes.length, marks.byteOffset, ends.byteOffset);
    kernel.parseIntegers(
      base,
      count,
      marks.byteOffset,
      ends.byteOffset,
      values.byteOffset,
      Number(bytes.includes(45)),
    );
    return {
      bytes,
      count,
      marks: new Uint32Array(marks.buffer, marks.byteOffset, count),
      values: new Float64Array(values.buffer, values.byteOffset, count),
    };
  }
}
