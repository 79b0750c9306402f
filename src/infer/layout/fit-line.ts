// Explains the tokens of one line of a skeleton, from all the lines of the tests that it took.
import type { Budget } from '../budget.ts';
import { apply, type Expression, fieldOf, isOperation, withoutOffset } from '../expression.ts';
import {
  type Column,
  evaluator,
  type InferredLine,
  type InferredList,
  Table,
  type Variants,
} from './columns.ts';
import { matchingSize, readColumn, varies } from './read-column.ts';
import { MAX_SINGLE_VALUES } from './search.ts';
import type { SampleTokens } from './tokens.ts';

const MAX_VARIANTS = 8;
const MAX_PARTS = 10;

/** What is left of the line in each row: its next token, and how many more it has. */
interface Rest {
  readonly next: Int32Array;
  readonly widths: Int32Array;
}

type Parts = (Column | InferredList)[];

export class LineFitter {
  readonly #tokens: SampleTokens;
  readonly #table: Table;
  readonly #earlier: readonly Column[];
  readonly #budget: Budget;
  /** The fields that count the rows of earlier blocks. */
  readonly #spent: ReadonlySet<Column>;

  constructor(
    tokens: SampleTokens,
    table: Table,
    earlier: readonly Column[],
    budget: Budget,
    spent: ReadonlySet<Column> = new Set(),
  ) {
    this.#spent = spent;
    this.#tokens = tokens;
    this.#table = table;
    this.#earlier = earlier;
    this.#budget = budget;
  }

  /** `lines` has one for each row of the table. A line that nothing else explains is free text. */
  fit(lines: Int32Array): InferredLine | Variants {
    const rest = {
      next: lines.map((line) => this.#tokens.first(line)),
      widths: lines.map((line) => this.#tokens.width(line)),
    };
    const parts = this.#isSentence(rest) && this.#earlier.length === 0 ? undefined : this.#parts(rest, []);
    const isMixed = parts?.some((part) => part.kind === 'word' && isPartlyNumbers(this.#tokens, part));
    const variants = !parts || isMixed ? this.#variants(rest) : undefined;
    return variants ?? { kind: 'line', parts: parts ?? [this.#text(rest)] };
  }

  #parts(rest: Rest, before: Parts): Parts | undefined {
    const { widths } = rest;
    this.#budget.steps += 20 + (widths.length >> 2);
    const known = [...this.#earlier, ...before.filter((part) => part.kind !== 'list')];
    const width = widths[0] ?? 0;
    if (!varies(widths)) {
      if (width === 0) return before;
      const count = width > 1 ? this.#countOfConstant(widths, known) : undefined;
      if (count !== undefined && before.length < 2) return [...before, this.#list(rest, count, 1, known)];
      if (width > MAX_SINGLE_VALUES) return [...before, this.#list(rest, width, 1, known)];
      return this.#singles(rest, before, width);
    }
    const count = matchingSize(widths, this.#table, known, 3);
    const extra = count === undefined ? 0 : withoutOffset(count)[1];
    if (count !== undefined && (extra <= 0 || (extra === 1 && this.#startsAlike(rest)))) {
      const [factor, counted] = isOperation(count) && count.op === '*' ? count.of : [];
      const isTuples = typeof factor === 'number' && counted !== undefined && !this.#ascends(rest);
      return [
        ...before,
        isTuples ? this.#list(rest, counted, factor, known) : this.#list(rest, count, 1, known),
      ];
    }
    if (before.length >= MAX_PARTS) return undefined;
    const last = before.at(-1);
    for (const size of last?.kind === 'int' ? [1, 2, 3] : []) {
      const counted = { field: last as Column };
      const after = skipped(rest, evaluator(apply('*', size, counted), this.#table));
      const parts = after && this.#parts(after, [...before, this.#list(rest, counted, size, known)]);
      if (parts) return parts;
    }
    const after = skipped(rest, () => 1);
    return after && this.#parts(after, [...before, readColumn(this.#tokens, this.#table, rest.next, known)]);
  }

  /**
   * What counts the values of lines that all have as many, if that is likelier than that they are so many.
   */
  #countOfConstant(widths: Int32Array, known: readonly Column[]): Expression<Column> | undefined {
    const [width = 0, table] = [widths[0], this.#table];
    const isRow = table.depth > 1;
    // With many rows, a count that never changes says nothing.
    const isSeenRarely = widths.length < 12 && (width > 2 || (!isRow && widths.length > 1));
    // Rows of two are far more often pairs than the rows of a table that is two wide.
    const isSeenOnce = table.parent?.size === 1 && (width > 2 || !isRow);
    if (!(width > MAX_SINGLE_VALUES || isSeenRarely || isSeenOnce)) return undefined;
    // Rows of three values are common, and so is a 3 that has already counted something else.
    const free = known.filter((column) => !(isRow && width <= 4 && this.#spent.has(column)));
    return matchingSize(widths, table, free, 0);
  }

  /** One sample of a sentence has some number of words, but the next would have another. */
  #isSentence({ next, widths }: Rest): boolean {
    const [first = 0, width = 0] = [next[0], widths[0]];
    const words =
      next.length === 1 ? Array.from({ length: width }, (_, at) => this.#tokens.text(first + at)) : [];
    return (
      words.length > 2 &&
      words.every((word) => /^[A-Za-z]/.test(word)) &&
      words.some((word) => word.length > 1)
    );
  }

  #singles({ next }: Rest, before: Parts, count: number): Parts {
    const parts = [...before];
    for (let place = 0; place < count; place++) {
      const known = [...this.#earlier, ...parts.filter((part) => part.kind !== 'list')];
      const tokens = next.map((token) => token + place);
      parts.push(readColumn(this.#tokens, this.#table, tokens, known));
    }
    this.#budget.steps += (count * next.length) >> 2;
    return parts;
  }

  #list({ next }: Rest, count: Expression<Column>, size: number, known: readonly Column[]): InferredList {
    const counts = evaluator(count, this.#table);
    const table = Table.below(
      this.#table,
      next.map((_, row) => counts(row)),
    );
    const places = table.index.values;
    const columns = Array.from({ length: size }, (_, member) => {
      const tokens = table.parentRows.map(
        (row, item) => (next[row] as number) + ((places[item] as number) - 1) * size + member,
      );
      return readColumn(this.#tokens, table, tokens, known);
    });
    this.#budget.steps += (size * table.size) >> 2;
    return { kind: 'list', count, table, columns };
  }

  #ascends({ next, widths }: Rest): boolean {
    const { values } = this.#tokens;
    return next.every((first, row) =>
      values
        .subarray(first + 1, first + (widths[row] as number))
        .every((value, at) => value >= (values[first + at] as number)),
    );
  }

  /** Whether the first two tokens could be items of one list, and not a value and then a list. */
  #startsAlike({ next, widths }: Rest): boolean {
    const [first, second] = [0, 1].map((place) =>
      next.reduce((most, token, row) => {
        const value = place < (widths[row] as number) ? (this.#tokens.values[token + place] as number) : 0;
        return Math.max(most, Math.abs(value));
      }, 1),
    ) as [number, number];
    return Number.isNaN(first) ? Number.isNaN(second) : first <= 20 * second && second <= 20 * first;
  }

  #variants({ next, widths }: Rest): Variants | undefined {
    const rowsByKey = new Map<string, number[]>();
    for (let row = 0; row < next.length; row++) {
      const key = widths[row] ? this.#tokens.text(next[row] as number) : '';
      if (!rowsByKey.has(key)) rowsByKey.set(key, []);
      if (rowsByKey.size > MAX_VARIANTS || !/^[!-~]{1,40}$/.test(key)) return undefined;
      rowsByKey.get(key)?.push(row);
    }
    if (rowsByKey.size < 2 || next.length < 2 * rowsByKey.size) return undefined;
    const lines: Variants['lines'][number][] = [];
    for (const key of [...rowsByKey.keys()].sort()) {
      const rows = Int32Array.from(rowsByKey.get(key) as number[]);
      const fitter = new LineFitter(this.#tokens, new Table(this.#table, rows), this.#earlier, this.#budget);
      const rest = {
        next: rows.map((row) => (next[row] as number) + 1),
        widths: rows.map((row) => (widths[row] as number) - 1),
      };
      const parts = fitter.#parts(rest, []);
      if (!parts) return undefined;
      lines.push({ key, line: { kind: 'line', parts }, rows });
    }
    return { kind: 'variants', lines };
  }

  #text({ next, widths }: Rest): Column {
    const values = Float64Array.from(next, (token, row) =>
      widths[row] ? this.#tokens.end(token + (widths[row] as number) - 1) - this.#tokens.start(token) : 0,
    );
    const length = matchingSize(values, this.#table, this.#earlier, 0);
    return { name: '', kind: 'text', table: this.#table, values, tokens: next, length };
  }
}

/** Undefined if some row has fewer tokens. */
function skipped({ next, widths }: Rest, count: (row: number) => number): Rest | undefined {
  for (let row = 0; row < widths.length; row++)
    if (!(count(row) >= 0 && count(row) <= (widths[row] as number))) return undefined;
  return {
    next: next.map((token, row) => token + count(row)),
    widths: widths.map((width, row) => width - count(row)),
  };
}

export function isPartlyNumbers(source: SampleTokens, { tokens, length }: Column): boolean {
  if (length !== undefined && fieldOf(length)) return false;
  const isNumber = (token: number): boolean => !Number.isNaN(source.values[token]);
  return tokens.some(isNumber) && tokens.some((token) => /^\D/.test(source.text(token)) && !isNumber(token));
}
