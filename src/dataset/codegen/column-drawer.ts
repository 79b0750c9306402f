// Cases that are nothing but integers, short decimals and short words, all with fixed bounds, are drawn by
// the kernel a field at a time. They stay in the columns from which the reference is given them, and only a
// case that goes to an aim becomes an object.
import { SeededRandom } from '../../shape/draw/random.ts';
import { evenLetters, LETTER_STYLES } from '../../shape/kinds/word.ts';
import type { TestSet } from '../../shape/problem.ts';
import type { CaseShape, Scalar } from '../../shape/types.ts';
import { BATCH_WINDOW_BYTES, type Batch } from '../read/case-batches.ts';
import { MAX_COLUMNS, MAX_SLICED_LENGTH, needsObjects, type ValueColumn } from '../read/columns.ts';
import { type TokenSpace, tokenSpace } from '../read/token-space.ts';
import type { ByteWriter } from '../write/byte-writer.ts';
import {
  BATCH_VALUES,
  lineEndsOf,
  MAX_DECIMAL_DIGITS,
  MAX_WORD_LENGTH,
  rowWriter,
} from '../write/row-writer.ts';
import { Code, LOAD_CONSTANTS, type Member, membersOf, quote } from './code.ts';
import { coldSteps } from './cold-steps.ts';
import { hasFixedBounds } from './draw-scalar.ts';
import type { CaseChecks } from './drawer.ts';
import { valueAt } from './solve-loop.ts';
import { MAX_LETTERS } from './spelling.ts';

/** As simd/spell.ts lays out a table of letters. */
const [LETTERS_AT, TABLE_BYTES] = [16, 256];
/** A string of over 128 KB gets fresh pages of its own from the system, which cost more than its letters. */
const BATCH_LETTERS = 96 * 1024;
/** The kernel divides by a span in 64 bits with a sign, where it needs room for twice that span. */
const BIGINT_LIMIT = 2n ** 62n;
const LONGEST_WORD = Math.min(MAX_WORD_LENGTH, MAX_SLICED_LENGTH);

/**
 * Writes cases of a shard from the place `from`, and none from `to` on. It gives nothing if an aim has made
 * one that is not plainly valid.
 */
export type ColumnDrawer = (
  firstCase: number,
  from: number,
  to: number,
  progress: Int32Array,
) => Batch | undefined;

interface Column extends ValueColumn {
  /** For a word, the letters of each of its styles. */
  readonly tables?: Buffer;
  /** For a 64-bit field. */
  readonly exactBounds?: readonly [bigint, bigint];
}

function tablesOf(letters: string): Buffer {
  const tables = Buffer.alloc(LETTER_STYLES.length * TABLE_BYTES);
  for (const [place, style] of LETTER_STYLES.entries()) {
    const at = place * TABLE_BYTES;
    tables.writeInt32LE(tables.write(evenLetters(letters, style) as string, at + LETTERS_AT), at);
  }
  return tables;
}

function bigintColumn(name: string, type: Scalar): Column | undefined {
  if (!hasFixedBounds(type)) return undefined;
  const exactBounds = type.range({});
  const [min, max] = exactBounds;
  const fits = [-min, max, max - min + 1n].every((size) => size < BIGINT_LIMIT);
  return fits ? { name, min: Number(min), max: Number(max), isBigint: true, exactBounds } : undefined;
}

function columnOf({ name, type, when }: Member): Column | undefined {
  if (!when && type.kind === 'bigint') return bigintColumn(name, type);
  if (when || (type.kind !== 'int' && type.kind !== 'word' && type.kind !== 'decimal')) return undefined;
  const { min, max } = type;
  if (typeof min !== 'number' || typeof max !== 'number') return undefined;
  if (type.kind === 'word')
    return max <= LONGEST_WORD && type.letters.length <= MAX_LETTERS
      ? { name, min, max, letters: type.letters, tables: tablesOf(type.letters) }
      : undefined;
  if (type.kind === 'decimal') {
    const [least, most] = type.range({}).map(Number) as [number, number];
    const fits = type.places < MAX_DECIMAL_DIGITS && Math.max(-least, most) < 10 ** MAX_DECIMAL_DIGITS;
    return fits && least <= most ? { name, min: least, max: most, places: type.places } : undefined;
  }
  // The kernel's lanes must hold one step past either bound, and the number of values between them.
  return min > -(2 ** 31) && max < 2 ** 31 - 1 && max - min < 2 ** 31 - 1 ? { name, min, max } : undefined;
}

const known = new WeakMap<CaseShape, Column[] | undefined>();

/** The same array whatever the seed, since a solver compiles and keeps a loop for each that it meets. */
function columnsOf(shape: CaseShape): Column[] | undefined {
  if (!known.has(shape)) known.set(shape, findColumns(shape));
  return known.get(shape);
}

function findColumns(shape: CaseShape): Column[] | undefined {
  const columns = membersOf(shape).map(columnOf);
  const isPlain = !shape.construct && !needsObjects(shape) && columns.length <= MAX_COLUMNS;
  return isPlain && columns.every((each) => each !== undefined) ? columns : undefined;
}

/**
 * The stream of each case of a batch, room for two numbers that are drawn from it, and for a list of cases.
 */
function streamsIn({
  integers,
}: TokenSpace): Record<'counters' | 'keys' | 'picks' | 'aimOf' | 'places', Int32Array> {
  const part = (place: number): Int32Array =>
    integers.subarray(2 * place * BATCH_VALUES, 2 * (place + 1) * BATCH_VALUES);
  return { counters: part(0), keys: part(1), picks: part(2), aimOf: part(3), places: part(4) };
}

/**
 * Its function gives the cases that `picks` flags to their aims. False if one comes back not plainly valid.
 */
function compileAims(
  { aims }: TestSet,
  columns: readonly Column[],
  space: TokenSpace,
  random: SeededRandom,
  copy: CaseChecks['copy'],
): (count: number, before: number, progress: Int32Array) => boolean {
  const streams = streamsIn(space);
  const members = columns.map(({ name }, place) => `${quote(name)}: ${valueAt(place, columns)} | 0`);
  // Each aim has a function of its own, since V8 puts only so much into one. What an aim throws is left for
  // the plain way to meet, which goes through the cases in order.
  const loops = aims.map((aim) => {
    const code = new Code({ random, state: random.state, values: space.values, ...streams, copy, aim });
    const loop = code.compile<(from: number, to: number, before: number, progress: Int32Array) => boolean>(`
    function aimCases(from, to, before, progress) {
      ${LOAD_CONSTANTS}
      try {
        for (let at = from; at < to; at++) {
          const index = places[at], drawn = { ${members.join(', ')} };
          progress[0] = before + index + 1;
          state[0] = counters[index]; state[1] = keys[index];
          const aimed = copy(aim(drawn, random) || drawn);
          if (aimed === undefined) return false;
          ${columns.map(({ name }, place) => `${valueAt(place, columns)} = aimed[${quote(name)}];`).join(' ')}
        }
      } catch { return false; }
      return true;
    }`);
    return { loop, stepOf: coldSteps() };
  });
  const { picks, aimOf, places } = streams;
  return (count, before, progress) =>
    loops.every(({ loop, stepOf }, which) => {
      const listed = space.kernel.listAimed(
        count,
        picks.byteOffset,
        aimOf.byteOffset,
        which,
        places.byteOffset,
      );
      for (let from = 0, to = 0; from < listed; from = to) {
        to += stepOf(listed - from);
        if (!loop(from, to, before, progress)) return false;
      }
      return true;
    });
}

/** Undefined for any other shape, and where there is no kernel. */
export function compileColumnDrawer(
  set: TestSet,
  seed: number,
  writer: ByteWriter,
  copy: CaseChecks['copy'],
): ColumnDrawer | undefined {
  const { shape, aims } = set;
  const [columns, lineEnds] = [columnsOf(shape), lineEndsOf(shape.layout)];
  const suitsAims = aims.length === 0 || membersOf(shape).every(({ type }) => type.kind === 'int');
  const space = columns && lineEnds && suitsAims && tokenSpace(BATCH_WINDOW_BYTES);
  if (!columns || !lineEnds || !space) return undefined;
  const { kernel, values, ends, marks } = space;
  const memory = Buffer.from(values.buffer);
  const longest = Math.max(1, ...columns.map(({ tables, max }) => (tables ? max : 0)));
  const most = Math.ceil(Math.min(BATCH_VALUES / columns.length, BATCH_LETTERS / longest));
  const wordsAt = (place: number): number => ends.byteOffset + place * (most + 1) * MAX_WORD_LENGTH;
  const written = columns.map(({ tables, places, isBigint }, place) => ({
    endsLine: lineEnds[place] as boolean,
    wordsAt: tables && wordsAt(place),
    places,
    isBigint,
  }));
  const write = rowWriter(space, written, writer);
  const random = new SeededRandom(seed);
  const aimCases = aims.length > 0 ? compileAims(set, columns, space, random, copy) : undefined;
  const streams = streamsIn(space);
  const [counters, keys] = [streams.counters.byteOffset, streams.keys.byteOffset];
  const [picks, aimOf] = [streams.picks.byteOffset, streams.aimOf.byteOffset];
  const stride = 8 * columns.length;

  /** Each gives its column's words, if it has any. */
  const drawers = columns.map(({ min, max, tables, exactBounds }, place) => (count: number): string => {
    const column = values.byteOffset + 8 * place;
    if (exactBounds) kernel.drawBigints(count, counters, keys, ...exactBounds, column, stride);
    else kernel.drawMixed(count, counters, keys, min, max, column, stride, streams.places.byteOffset);
    if (!tables) return '';
    kernel.drawBelow(count, counters, keys, LETTER_STYLES.length, picks);
    memory.set(tables, marks.byteOffset);
    const words = wordsAt(place);
    const end = kernel.spellEach(count, counters, keys, column, stride, picks, marks.byteOffset, words);
    return memory.toString('latin1', words, end);
  });
  return (firstCase, from, to, progress) => {
    const count = Math.min(to - from, most);
    const first = firstCase + from;
    kernel.startStreams(
      count,
      counters,
      keys,
      first | 0,
      (first / 2 ** 32) | 0,
      random.seedLow,
      random.seedHigh,
    );
    const texts = drawers.map((draw) => draw(count));
    if (aimCases) {
      kernel.drawBelow(count, counters, keys, 2, picks);
      kernel.drawBelow(count, counters, keys, aims.length, aimOf);
      if (!aimCases(count, from, progress)) return undefined;
    }
    write(count);
    return { count, columns, texts };
  };
}
