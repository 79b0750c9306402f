import { readRange, type TextSource } from '../../files/text-source.ts';
import type { Case, CaseShape } from '../../shape/types.ts';
import { skipSpace } from '../ascii.ts';
import { sharedFields } from '../file-header.ts';
import { BATCH_CASES } from '../write/answer-writer.ts';
import type { FileShard } from './case-scanner.ts';
import { type ColumnReader, columnReader } from './column-reader.ts';
import { type KernelColumn, kernelColumns, type ValueColumn } from './columns.ts';
import { Malformed, readCases } from './read-cases.ts';
import { bytesInSpace, type TokenSpace, tokenSpace } from './token-space.ts';
import { TokenWindow } from './token-window.ts';
import { tokenisePlainly } from './tokens.ts';

/** Valid cases, until the function that is given them returns. */
export interface Batch {
  readonly count: number;
  /** Absent where they are rows of `columns` in the values of `tokenSpace(BATCH_WINDOW_BYTES)`. */
  readonly cases?: readonly Case[];
  /** The same array for every batch from one source. */
  readonly columns?: readonly ValueColumn[];
  /** At the place of each column of words, those words end to end. */
  readonly texts?: readonly string[];
}

/** Gives false to be given no more. */
export type TakeBatch = (batch: Batch) => boolean;

/** With the columns that are made of it, this much input stays in a core's cache. */
export const BATCH_WINDOW_BYTES = 96 * 1024;
/** The collector has to copy the cases of the batch that is under way, so those made as objects are fewer. */
export const BATCH_OBJECTS = 1024;
/** The case that a window cuts through is read twice, so it must be one of many. */
const CASES_PER_WINDOW = 16;

/** What is left of a shard. */
interface Rest {
  start: number;
  cases: number;
}

/** Gives out the whole cases of a window. False if no more is wanted. */
function takeAll(window: TokenWindow, rest: Rest, shared: Case | undefined, take: TakeBatch): boolean {
  while (rest.cases > 0 && window.hasTokens) {
    const cases = window.take(Math.min(rest.cases, BATCH_OBJECTS), shared);
    if (cases.length === 0) break;
    rest.cases -= cases.length;
    if (!take({ count: cases.length, cases })) return false;
    // V8 may keep the batch while the next is made, and the collector would then copy it for nothing.
    cases.length = 0;
  }
  return true;
}

/**
 * Reads a shard a little at a time, so that its cases die young, each in the fastest way that applies: as the
 * kernel's columns, by code generated for the shape, or plainly. Only the plain reader ever words a fault.
 */
class CaseBatches {
  readonly #columns: readonly KernelColumn[] | undefined;
  readonly #shape: CaseShape;
  #columnReader: ColumnReader | undefined;
  readonly #windows = new Map<TokenSpace, TokenWindow>();

  constructor(shape: CaseShape) {
    this.#shape = shape;
    this.#columns = kernelColumns(shape);
  }

  /**
   * Throws `Malformed` unless the shard is exactly its number of valid cases. It is no generator, since V8
   * would then spend longer on optimising it than it takes to run.
   */
  read(source: TextSource, shard: FileShard, take: TakeBatch, path: 'tuned' | 'plain' = 'tuned'): void {
    const text = { ...source, end: shard.end };
    const shared = sharedFields(this.#shape.format, shard.preamble);
    const rest: Rest = { start: shard.start, cases: shard.cases };
    if (
      path === 'tuned' &&
      !(this.#readColumns(text, rest, take) && this.#readCompiled(text, rest, shared, take))
    )
      return;
    const bytes = readRange(text, rest.start, text.end);
    if (rest.cases === 0 && skipSpace(bytes, 0, bytes.length) === bytes.length) return;
    let cases: Case[];
    try {
      cases = readCases(this.#shape, tokenisePlainly(bytes), rest.cases, shared);
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      throw new Malformed(
        error.message,
        shard.cases - rest.cases + error.index,
        rest.start - shard.start + error.offset,
      );
    }
    for (let first = 0; first < cases.length; first += BATCH_CASES) {
      const batch = cases.slice(first, first + BATCH_CASES);
      if (!take({ count: batch.length, cases: batch })) return;
    }
  }

  /** This and the next read as far as they can, and give false if no more is wanted. */
  #readColumns(text: TextSource, rest: Rest, take: TakeBatch): boolean {
    const columns = this.#columns;
    const space = columns && tokenSpace(BATCH_WINDOW_BYTES);
    if (!columns || !space) return true;
    this.#columnReader ??= columnReader(columns, space);
    while (rest.cases > 0) {
      const window = bytesInSpace(space, text, rest.start, BATCH_WINDOW_BYTES);
      const read = this.#columnReader(window, Math.min(rest.cases, BATCH_CASES));
      if (!read) break;
      rest.start += read.bytes;
      rest.cases -= read.count;
      if (!take({ count: read.count, columns, texts: read.texts })) return false;
    }
    return true;
  }

  #readCompiled(text: TextSource, rest: Rest, shared: Case | undefined, take: TakeBatch): boolean {
    let size = Math.max(
      BATCH_WINDOW_BYTES,
      Math.ceil((CASES_PER_WINDOW * (text.end - rest.start)) / rest.cases),
    );
    while (rest.cases > 0) {
      const bytesLeft = text.end - rest.start;
      const window = this.#windowFor(Math.min(size, bytesLeft));
      if (!window) break;
      window.moveTo(text, rest.start, size);
      const casesBefore = rest.cases;
      if (!takeAll(window, rest, shared, take)) return false;
      rest.start += window.bytesTaken;
      if (size >= bytesLeft) break;
      // Either one case is longer than the window, or it is faulty.
      if (rest.cases === casesBefore) size *= 4;
    }
    return true;
  }

  #windowFor(bytes: number): TokenWindow | undefined {
    const space = tokenSpace(bytes);
    if (space && !this.#windows.has(space)) this.#windows.set(space, new TokenWindow(this.#shape, space));
    return space && this.#windows.get(space);
  }
}

export type { CaseBatches };

const known = new WeakMap<CaseShape, CaseBatches>();

/** One for each shape, since its generated code is worth keeping. */
export function batchesOf(shape: CaseShape): CaseBatches {
  const batches = known.get(shape) ?? new CaseBatches(shape);
  known.set(shape, batches);
  return batches;
}
