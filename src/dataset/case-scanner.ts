import { lineAt, readRange, type TextSource } from '../files/text-source.ts';
import { InputError } from '../model/errors.ts';
import { type CaseShape, fixedLineCount, type Layout, type Line, type Scope } from '../model/layout.ts';
import { excerpt } from '../model/printable.ts';
import { lengthOf } from '../shape/bounds.ts';
import { isSpace, skipSpace, tokenEnd, trimmed } from './ascii.ts';
import { LineCursor } from './line-cursor.ts';
import { integerAt, parseScalar } from './parse-scalar.ts';
import { MAX_CASE_BYTES, tooLong } from './window.ts';

export interface CaseRange {
  readonly firstCase: number;
  readonly cases: number;
}

/** Whole cases of a file. It is plain data, so it can go to any thread. */
export interface FileShard extends CaseRange {
  readonly start: number;
  readonly end: number;
}

/**
 * Finds where cases begin, far faster than they can be read: it counts lines, and parses only the values
 * on which a number of lines may depend. It leaves faults to whoever reads the shard, who words them.
 */
export class CaseScanner {
  readonly range: CaseRange;
  readonly #source: TextSource;
  readonly #layout: Layout;
  readonly #linesPerCase: number | undefined;
  readonly #cursor: LineCursor;
  readonly #scope: Scope = {};
  #scanned = 0;
  #stuck = false;

  /** The source begins with T, unless `range` says which cases it holds. */
  constructor(source: TextSource, { layout }: CaseShape, range?: CaseRange) {
    this.#source = source;
    this.#layout = layout;
    this.#linesPerCase = fixedLineCount(layout);
    this.#cursor = new LineCursor(source);
    this.range = range ?? { firstCase: 1, cases: this.#readTotal() };
  }

  get nextCase(): number {
    return this.range.firstCase + this.#scanned;
  }

  get remaining(): number {
    return this.#stuck ? 0 : this.range.cases - this.#scanned;
  }

  /** Up to `maxCases` cases, stopping soon after `maxBytes`. A case that is cut short or faulty is the last. */
  take(maxCases: number, maxBytes = Number.POSITIVE_INFINITY): FileShard {
    const cursor = this.#cursor;
    const start = cursor.offset;
    const wanted = Math.min(maxCases, this.remaining);
    let cases = 0;
    const hasRoom = (): boolean => cases < wanted && cursor.offset - start < maxBytes && !this.#stuck;
    while (hasRoom()) {
      if (this.#linesPerCase) cases += cursor.skipGroupsInWindow(this.#linesPerCase, wanted - cases);
      if (!hasRoom()) break;
      const caseStart = cursor.offset;
      if (cursor.atEnd() && cases > 0) break;
      if (cursor.atEnd() && this.#linesPerCase !== 0) this.#endsEarly();
      this.#stuck = !this.#skipLayout(this.#layout);
      cases++;
      if (cursor.offset - caseStart > MAX_CASE_BYTES)
        throw tooLong(`case ${this.nextCase + cases - 1}`, this.#source, caseStart);
    }
    const firstCase = this.nextCase;
    this.#scanned += cases;
    return { start, end: cursor.offset, firstCase, cases };
  }

  /** To be called once every shard has been read without fault. */
  checkEnd(): void {
    if (this.#stuck) throw new Error('a case that could not be scanned was read without fault');
    if (this.#cursor.atEnd()) return;
    this.#fail(
      `T is ${this.range.cases}, but the file goes on with case ${this.nextCase}`,
      this.#cursor.offset,
    );
  }

  #endsEarly(): never {
    const tailStart = Math.max(this.#source.start, this.#source.end - 4096);
    const lastText =
      tailStart +
      readRange(this.#source, tailStart, this.#source.end).findLastIndex((byte) => !isSpace(byte));
    this.#fail(
      `T is ${this.range.cases}, but the file ends before case ${this.nextCase}`,
      Math.max(lastText, tailStart),
    );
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

  #skipLayout(layout: Layout): boolean {
    return layout.every((block) => {
      if (block.kind === 'line')
        return this.#linesPerCase && block.fields.length > 0
          ? this.#cursor.skipLines(1)
          : this.#skipLine(block);
      const count = lengthOf(block.count, this.#scope, block.name);
      const each = fixedLineCount(block.layout);
      if (each !== undefined) return this.#cursor.skipLines(count * each);
      for (let row = 1; row <= count; row++) {
        if (block.index !== undefined) this.#scope[block.index] = row;
        if (!this.#skipLayout(block.layout)) return false;
      }
      return true;
    });
  }

  #skipLine({ fields }: Line): boolean {
    const scope = this.#scope;
    const lastScalar = fields.findLastIndex(({ type }) => type.kind !== 'list');
    if (lastScalar < 0) {
      const isBlank = fields.every(
        ({ name, type }) => type.kind === 'list' && lengthOf(type.length, scope, name) === 0,
      );
      return isBlank || this.#cursor.skipLines(1);
    }
    const line = this.#cursor.readLine();
    let at = 0;
    for (const { name, type, when } of fields.slice(0, lastScalar + 1)) {
      if (when && scope[when.name] !== when.is) continue;
      const width = type.kind === 'list' && type.item.kind === 'line' ? type.item.fields.length : 1;
      for (
        let left = type.kind === 'list' ? width * lengthOf(type.length, scope, name) : 1;
        left > 0;
        left--
      ) {
        if (at === line.length) return false;
        if (type.kind !== 'list') {
          const value = parseScalar(type, line, at);
          if (value === undefined || type.fault(value, scope)) return false;
          scope[name] = value;
        }
        at = skipSpace(line, tokenEnd(line, at, line.length), line.length);
      }
    }
    return true;
  }

  #fail(cause: string, offset: number): never {
    throw new InputError(cause, { file: this.#source.name, line: lineAt(this.#source, offset) });
  }
}
