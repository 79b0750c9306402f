import { excerpt } from '../../base/printable.ts';
import { readRange, type TextSource } from '../../files/text-source.ts';
import { countField } from '../../shape/declare/draft.ts';
import {
  CASE_COUNT,
  type CaseShape,
  type FileFormat,
  fixedLineCount,
  type Scope,
} from '../../shape/types.ts';
import { isSpace, tokenEnd, trimmed } from '../ascii.ts';
import type { CompiledSkipper } from '../codegen/skipper.ts';
import { preambleLayout, sharedFields } from '../file-header.ts';
import { compiledSkipperOf, type Skip, skipperOf } from './case-skipper.ts';
import { inputError } from './input-error.ts';
import { LineCursor, type LineSpace } from './line-cursor.ts';
import { integerAt } from './parse-scalar.ts';
import { Malformed } from './read-cases.ts';
import { MAX_CASE_BYTES, tooLong } from './window.ts';
import { withEmptyLines } from './with-empty-lines.ts';

/** It bounds the memory that a shard's output takes. */
export const MAX_SHARD_CASES = 1 << 20;

export interface CaseRange {
  readonly firstCase: number;
  readonly cases: number;
  /** The text of the lines that the cases share, in a format that has some. */
  readonly preamble?: string;
}

/** Whole cases of a file. It is plain data, so it can go to any thread. */
export interface FileShard extends CaseRange {
  readonly start: number;
  readonly end: number;
}

/** The source without its last line, which must be the marker. */
function beforeMarker(source: TextSource, marker: string): TextSource {
  const tailStart = Math.max(source.start, source.end - 4096);
  const tail = readRange(source, tailStart, source.end).toString('latin1').trimEnd();
  const lineStart = tail.lastIndexOf('\n') + 1;
  const wordsOf = (line: string): string => line.trim().split(/\s+/).join(' ');
  if (wordsOf(tail.slice(lineStart)) === wordsOf(marker)) return { ...source, end: tailStart + lineStart };
  throw inputError(source, tailStart + lineStart, `the last line must be "${marker}", which ends the cases`);
}

/**
 * Finds where cases begin, far faster than they can be read: it counts lines, and parses only the values
 * on which a number of lines may depend. It leaves faults to whoever reads the shard, who words them.
 */
export class CaseScanner {
  readonly range: CaseRange;
  readonly #source: TextSource;
  readonly #skipCase: Skip;
  readonly #skipCases: CompiledSkipper | undefined;
  readonly #format: FileFormat;
  readonly #linesPerCase: number | undefined;
  readonly #cursor: LineCursor;
  readonly #scope: Scope = {};
  #scanned = 0;
  #stuck = false;

  /** The source is a whole file, unless `range` says which bare cases it holds. */
  constructor(source: TextSource, { layout, format }: CaseShape, range?: CaseRange, space?: LineSpace) {
    this.#source = range || !format.end ? source : beforeMarker(source, format.end);
    this.#skipCase = skipperOf(layout);
    this.#format = format;
    this.#cursor = new LineCursor(this.#source, space);
    const { firstCase, cases, preamble } = range ?? this.#readHeader();
    this.range = preamble === undefined ? { firstCase, cases } : { firstCase, cases, preamble };
    this.#linesPerCase = fixedLineCount(layout);
    if (this.#linesPerCase === undefined && cases > 1) this.#skipCases = compiledSkipperOf(layout);
    Object.assign(this.#scope, sharedFields(format, preamble));
  }

  /** Where the next case begins. */
  get offset(): number {
    return this.#cursor.offset;
  }

  get nextCase(): number {
    return this.range.firstCase + this.#scanned;
  }

  get remaining(): number {
    return this.#stuck ? 0 : this.range.cases - this.#scanned;
  }

  /** Goes to a case whose place is known, from another scanner of the same source. */
  moveTo({ firstCase, start }: Pick<FileShard, 'firstCase' | 'start'>): void {
    this.#cursor.moveTo(start);
    this.#scanned = firstCase - this.range.firstCase;
    this.#stuck = false;
  }

  /** The text of the shard that was just taken, if the scanner still has all of it. */
  heldText({ start, end }: FileShard): Buffer | undefined {
    return this.#cursor.heldText(start, end);
  }

  /**
   * Up to `maxCases` cases, stopping soon after `maxBytes`. A case that is cut short or faulty is the last.
   */
  take(maxCases: number, maxBytes = Number.POSITIVE_INFINITY): FileShard {
    const cursor = this.#cursor;
    const start = cursor.offset;
    const wanted = Math.min(maxCases, this.remaining);
    let cases = 0;
    const hasRoom = (): boolean => cases < wanted && cursor.offset - start < maxBytes && !this.#stuck;
    while (hasRoom()) {
      if (this.#linesPerCase) cases += cursor.skipGroupsInWindow(this.#linesPerCase, wanted - cases);
      if (this.#skipCases) {
        const bytesLeft = maxBytes - (cursor.offset - start);
        cases += cursor.skipCasesInWindow(this.#skipCases, this.#scope, wanted - cases, bytesLeft);
      }
      if (!hasRoom()) break;
      const caseStart = cursor.offset;
      if (cursor.atEnd() && cases > 0) break;
      if (cursor.atEnd() && this.#linesPerCase !== 0) this.#endsEarly();
      this.#stuck = !this.#skipCase(cursor, this.#scope);
      cases++;
      if (cursor.offset - caseStart > MAX_CASE_BYTES)
        throw tooLong(`case ${this.nextCase + cases - 1}`, this.#source, caseStart);
    }
    const firstCase = this.nextCase;
    this.#scanned += cases;
    return { ...this.range, start, end: cursor.offset, firstCase, cases };
  }

  /** To be called once every shard has been read without fault. */
  checkEnd(): void {
    if (this.#stuck) throw new Error('a case that could not be scanned was read without fault');
    if (this.#cursor.atEnd()) return;
    this.#fail(
      this.#format.count
        ? `T is ${this.range.cases}, but the file goes on with case ${this.nextCase}`
        : 'with no T a file is one case, but this one goes on after it',
      this.#cursor.offset,
    );
  }

  #endsEarly(): never {
    const tailStart = Math.max(this.#source.start, this.#source.end - 4096);
    const lastText =
      tailStart +
      readRange(this.#source, tailStart, this.#source.end).findLastIndex((byte) => !isSpace(byte));
    this.#fail(
      this.#format.count
        ? `T is ${this.range.cases}, but the file ends before case ${this.nextCase}`
        : 'the file holds no case',
      Math.max(lastText, tailStart),
    );
  }

  #readHeader(): CaseRange {
    const format = this.#format;
    if (format.end !== undefined) return { firstCase: 1, cases: this.#countCases() };
    const isCountedLater = countField(format) !== undefined;
    const cases = format.count && !isCountedLater ? this.#readTotal() : 1;
    if (!format.preamble) return { firstCase: 1, cases };
    this.#cursor.atEnd();
    const start = this.#cursor.offset;
    const layout = preambleLayout(format);
    skipperOf(layout)(this.#cursor, {});
    const lines = withEmptyLines(this.#source, start, this.#cursor.offset, layout);
    const preamble = Buffer.concat(lines).toString('latin1');
    try {
      const shared = sharedFields(format, preamble);
      return { firstCase: 1, cases: isCountedLater ? (shared?.[CASE_COUNT] as number) : cases, preamble };
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      this.#fail(`before the first case: ${error.message}`, start + error.offset);
    }
  }

  /** A case that is faulty or cut short counts, and is the last. */
  #countCases(): number {
    const cursor = new LineCursor(this.#source);
    if (cursor.atEnd()) this.#fail('the file holds no case', this.#source.start);
    let cases = 1;
    for (
      let start = cursor.offset;
      this.#skipCase(cursor, {}) && !cursor.atEnd() && cursor.offset > start;
      cases++
    )
      start = cursor.offset;
    return cases;
  }

  #readTotal(): number {
    if (this.#cursor.atEnd()) this.#fail('the file is empty; it must start with the number of cases', 0);
    const { offset } = this.#cursor;
    const line = trimmed(this.#cursor.readLine());
    const total = tokenEnd(line, 0, line.length) === line.length ? integerAt(line, 0) : Number.NaN;
    if (Number.isSafeInteger(total) && total >= 1) return total;
    this.#fail(
      `the first line is "${excerpt(line, 40)}" but must be T, the number of cases, at least 1`,
      offset,
    );
  }

  #fail(cause: string, offset: number): never {
    throw inputError(this.#source, offset, cause);
  }
}
