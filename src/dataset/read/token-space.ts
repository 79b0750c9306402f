import { readInto, type TextSource } from '../../files/text-source.ts';
import { allocate, type Kernel } from '../kernel.ts';
import { TABLE_BYTES } from './columns.ts';

export const NO_INTEGER = -(2 ** 31);

/** The kernel's memory for a stretch of input, and the columns that it makes of it, an entry a token. */
export interface TokenSpace {
  readonly kernel: Kernel;
  readonly input: Buffer;
  /** As in `Tokens`. The entry after the last token starts a line. */
  readonly marks: Uint32Array;
  readonly ends: Uint32Array;
  /** The token's value if it is an integer of up to 15 digits, else NaN. */
  readonly values: Float64Array;
  /** The same memory, for the columns that are drawn as 64-bit integers. */
  readonly bigValues: BigInt64Array;
  /** The same value if it fits 32 bits, else `NO_INTEGER`. */
  readonly integers: Int32Array;
  readonly bigint: BigInt64Array;
  readonly table: Buffer;
  /** Room in which to check a tree, sort rows or gather words. */
  readonly spare: Buffer;
}

/**
 * A shard of this size is still in the processor's cache when it is solved, or written. Smaller ones are so
 * many that V8 spends longer on optimising the code around them than that code takes.
 */
export const SHARD_WINDOW_BYTES = 1 << 20;
/**
 * Room that is never touched still makes V8 collect garbage, so a thread takes a larger space only for large
 * cases.
 */
const SIZES = [SHARD_WINDOW_BYTES, 8 << 20, 64 << 20];

const spaces = new Map<number, TokenSpace | undefined>();

function makeSpace(bytes: number): TokenSpace | undefined {
  const tokens = bytes / 2 + 1;
  const columns = { marks: tokens * 4, ends: tokens * 4, values: tokens * 8, integers: tokens * 4 };
  const { kernel, regions } = allocate({
    input: bytes,
    ...columns,
    bigint: 8,
    table: TABLE_BYTES,
    spare: bytes,
  });
  const { input, marks, ends, values, integers, bigint, table, spare } = regions;
  const { buffer } = input;
  return (
    kernel && {
      kernel,
      input,
      marks: new Uint32Array(buffer, marks.byteOffset, tokens),
      ends: new Uint32Array(buffer, ends.byteOffset, tokens),
      values: new Float64Array(buffer, values.byteOffset, tokens),
      bigValues: new BigInt64Array(buffer, values.byteOffset, tokens),
      integers: new Int32Array(buffer, integers.byteOffset, tokens),
      bigint: new BigInt64Array(buffer, bigint.byteOffset, 1),
      table,
      spare,
    }
  );
}

/** This thread's space for so many bytes. Undefined for too many, and where there is no kernel. */
export function tokenSpace(bytes: number): TokenSpace | undefined {
  const size = SIZES.find((each) => each >= bytes);
  if (size === undefined) return undefined;
  if (!spaces.has(size)) spaces.set(size, makeSpace(size));
  return spaces.get(size);
}

/** Up to `size` bytes of a source, in the space's input. A shard that was cut there is read where it lies. */
export function bytesInSpace(space: TokenSpace, source: TextSource, start: number, size: number): Buffer {
  return 'bytes' in source && space.kernel.holds(source.bytes)
    ? source.bytes.subarray(start, Math.min(start + size, source.end))
    : readInto(source, space.input.subarray(0, size), start);
}

/** As `skipLetters` of the kernel takes it. */
export function alphabetBits(letters: string): [low: bigint, high: bigint] {
  const table = Buffer.alloc(16);
  for (const code of Buffer.from(letters))
    table[code & 15] = (table[code & 15] as number) | (1 << (code >> 4));
  return [table.readBigInt64LE(0), table.readBigInt64LE(8)];
}

/** Which columns of a space a reader uses, beyond the places of the tokens. */
export interface ColumnNeeds {
  readonly integers: boolean;
  readonly values: boolean;
}

/** Fills the columns from a part of the space's input, and returns the number of tokens. */
export function tokenise(space: TokenSpace, lines: Buffer, needs: ColumnNeeds): number {
  const { kernel, marks, ends } = space;
  const origin = space.input.byteOffset;
  const end = lines.byteOffset + lines.length;
  const count = kernel.findTokens(origin, lines.byteOffset, end, marks.byteOffset, ends.byteOffset);
  if (needs.integers || needs.values) parseIntegers(space, count, lines.includes(45), needs.values);
  marks[count] = 2 * (end - origin) + 1;
  return count;
}

function parseIntegers(space: TokenSpace, count: number, hasMinus: boolean, withValues: boolean): void {
  space.kernel.parseIntegers(
    space.input.byteOffset,
    count,
    space.marks.byteOffset,
    space.ends.byteOffset,
    space.values.byteOffset,
    space.integers.byteOffset,
    Number(hasMinus),
    Number(withValues),
  );
}
