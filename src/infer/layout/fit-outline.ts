// Reads the tests by the layout that their statement gives. It counts only if it takes every line and value.
import { DOUBLES, evaluatorOf } from '../evaluate.ts';
import { type Expression, fieldOf, fieldsOf, mapFields } from '../expression.ts';
import { asMeant } from '../statement/aliases.ts';
import type { Outline, OutlineLine, OutlineList, OutlineVariants } from '../statement/outline.ts';
import {
  type Block,
  type Column,
  columnsOf,
  type InferredLine,
  type InferredList,
  type Rows,
  Table,
} from './columns.ts';
import type { FittedLayout } from './fit.ts';
import { LineFitter } from './fit-line.ts';
import { matchingSize, readColumn, wordColumn } from './read-column.ts';
import type { LineRange, SampleTokens } from './tokens.ts';

/** Ends the reading, from any depth. */
class Misfit extends Error {}

function demand<Value>(value: Value | false | undefined): Value {
  if (value === false || value === undefined) throw new Misfit();
  return value;
}

/** Goes through the files, and notes for each part of the outline what it took each time. */
class OutlineWalker {
  /** The token of a value, the first token of a list, the kind of a line that has several, or the line. */
  readonly starts = new Map<object, number[]>();
  readonly counts = new Map<object, number[]>();
  /** Whether a list's items are the letters of one word. It is not known while each list has one item. */
  readonly isWord = new Map<OutlineList, boolean>();
  readonly #tokens: SampleTokens;
  readonly #values = new Map<string, number>();
  readonly #sizes = new Map<Expression, (row: 0) => number>();
  #line = 0;
  #end = 0;

  constructor(tokens: SampleTokens) {
    this.#tokens = tokens;
  }

  file(outline: Outline, { start, end }: LineRange): void {
    [this.#line, this.#end] = [start, end];
    this.#all(outline);
    demand(this.#line === end);
  }

  #note(notes: Map<object, number[]>, part: object, value: number): void {
    if (!notes.get(part)?.push(value)) notes.set(part, [value]);
  }

  #size(count: Expression): number {
    let size = this.#sizes.get(count);
    if (!size) {
      size = evaluatorOf<string, 0, number>(asMeant(count, this.#values), {
        arithmetic: DOUBLES,
        constant: Number,
        field: (variable) => () => this.#values.get(variable) ?? Number.NaN,
        sum: () => () => Number.NaN,
      });
      this.#sizes.set(count, size);
    }
    const value = size(0);
    return demand(Number.isInteger(value) && value >= 0 && value <= this.#tokens.bytes.length && value);
  }

  #all(outline: Outline): void {
    for (const item of outline) {
      if (item.kind === 'line') this.#parts(item, 0);
      else if (item.kind === 'variants') this.#variant(item);
      else if (item.kind === 'any')
        this.#note(this.starts, item, demand(this.#line < this.#end && this.#line++));
      else {
        const count = this.#size(item.count);
        this.#note(this.counts, item, demand(count <= this.#end - this.#line && count));
        for (let row = 0; row < count; row++) this.#all(item.body);
      }
    }
  }

  #variant(variants: OutlineVariants): void {
    const key = this.#line < this.#end && this.#tokens.text(this.#tokens.first(this.#line));
    const kind = variants.lines.findIndex((each) => each.key === key);
    this.#note(this.starts, variants, kind);
    this.#parts(demand(variants.lines[kind]).line, 1);
  }

  #parts({ parts }: OutlineLine, skipped: number): void {
    const tokens = this.#tokens;
    const first = tokens.first(this.#line);
    const end = this.#line < this.#end ? tokens.first(this.#line + 1) : first;
    let at = first + skipped;
    for (const part of parts) {
      this.#note(this.starts, part, at);
      if (part.kind === 'list') at += this.#list(part, at, end);
      else this.#values.set(part.variable, tokens.values[at++] as number);
    }
    // The line of an empty list is blank, and blank lines have been left out.
    if (at === first) return;
    demand(at === end);
    this.#line++;
  }

  /** Returns the number of tokens that it takes. */
  #list(list: OutlineList, at: number, end: number): number {
    const size = list.variables.length;
    const count = list.count === undefined ? Math.floor((end - at) / size) : this.#size(list.count);
    this.#note(this.counts, list, demand(count >= 0 && count));
    if (count < 2) return count * size;
    const isWord = size === 1 && end - at === 1 && this.#tokens.text(at).length === count;
    demand(this.isWord.get(list) !== !isWord);
    this.isWord.set(list, isWord);
    return isWord ? 1 : count * size;
  }
}

/** Arranges what a walk has noted in tables. */
class OutlineBuilder {
  readonly matches = new Map<string, Column[]>();
  readonly #tokens: SampleTokens;
  readonly #walk: OutlineWalker;

  constructor(tokens: SampleTokens, walk: OutlineWalker) {
    this.#tokens = tokens;
    this.#walk = walk;
  }

  blocks(outline: Outline, table: Table): Block[] {
    return outline.map((item): Block => {
      if (item.kind === 'line') return this.#line(item, table);
      if (item.kind === 'any') return this.#anyLine(item, table);
      if (item.kind === 'rows') {
        const count = this.#count(item.count, table);
        const rows = Table.below(table, this.#walk.counts.get(item) ?? [], item.first);
        return { kind: 'rows', count, table: rows, blocks: this.blocks(item.body, rows) };
      }
      const kinds = this.#walk.starts.get(item) ?? [];
      const lines = item.lines.map(({ key, line }, kind) => {
        const rows = Int32Array.from(kinds.flatMap((each, row) => (each === kind ? row : [])));
        return { key, line: this.#line(line, new Table(table, rows)), rows };
      });
      return { kind: 'variants', lines };
    });
  }

  /** T is no part of a case, so nothing in one may depend on it. */
  #visible(table: Table): Column[] {
    return [...this.matches.values()]
      .flat()
      .filter((column) => column.table.depth > 0 && table.isWithin(column.table));
  }

  #count(count: Expression, table: Table): Expression<Column> {
    return mapFields(asMeant(count, this.matches), (variable) => ({
      field: demand(
        this.matches
          .get(variable)
          ?.findLast(
            (each) => each.kind === 'int' && (table.depth === 0 || this.#visible(table).includes(each)),
          ),
      ),
    }));
  }

  #anyLine(item: object, table: Table): Block {
    const lines = Int32Array.from(this.#walk.starts.get(item) ?? []);
    // In a few samples, the width of a query often equals some size by chance.
    const known = this.#visible(table);
    const block = new LineFitter(this.#tokens, table, known, { steps: 0 }, new Set(known)).fit(lines);
    return demand(lines.length > 0 && columnsOf([block]).every(({ kind }) => kind !== 'text') && block);
  }

  #named(variable: string, column: Column): Column {
    this.matches.set(variable, [...(this.matches.get(variable) ?? []), column]);
    return column;
  }

  #line({ parts }: OutlineLine, table: Table): InferredLine {
    const fitted = parts.map((part) => {
      const starts = Int32Array.from(this.#walk.starts.get(part) ?? []);
      if (part.kind === 'list') return this.#list(part, starts, table);
      const column = readColumn(this.#tokens, table, starts, this.#visible(table));
      return this.#named(
        part.variable,
        part.isString && column.kind === 'int' ? wordColumn(this.#tokens, column) : column,
      );
    });
    return { kind: 'line', parts: fitted };
  }

  #list(list: OutlineList, starts: Int32Array, outer: Table): Column | InferredList {
    const counts = this.#walk.counts.get(list) ?? [];
    const visible = this.#visible(outer);
    if (list.count === undefined && counts.every((count) => count === 1))
      return this.#named(list.variables[0] as string, readColumn(this.#tokens, outer, starts, visible));
    const count =
      list.count === undefined
        ? demand(matchingSize(counts, outer, visible, 3))
        : this.#count(list.count, outer);
    if (this.#walk.isWord.get(list)) {
      const word = wordColumn(this.#tokens, { table: outer, tokens: starts });
      demand(word.values.every((length, row) => length === counts[row]));
      return this.#named(list.variables[0] as string, { ...word, length: count, isSpeltOut: true });
    }
    const table = Table.below(outer, counts, list.first);
    const columns = list.variables.map((variable, member, { length }) => {
      const tokens = table.parentRows.map(
        (row, item) => (starts[row] as number) + ((table.index.values[item] as number) - 1) * length + member,
      );
      return this.#named(variable, readColumn(this.#tokens, table, tokens, visible));
    });
    return { kind: 'list', count, table, columns };
  }
}

/** Whether it is a count alone on a line, and then so many of something that does not depend on it. */
function countsCases([first, rows, more]: Outline): boolean {
  const [total, other] = first?.kind === 'line' ? first.parts : [];
  return (
    total?.kind === 'value' &&
    !other &&
    !more &&
    rows?.kind === 'rows' &&
    fieldsOf(rows.count).length === 1 &&
    fieldOf(rows.count) !== undefined
  );
}

/**
 * `tokens` have no blank lines. `matches` are the fields of each variable. Undefined if the tests do not fit.
 */
export function fitOutline(
  tokens: SampleTokens,
  outline: Outline,
  hasCases: boolean,
): (FittedLayout & { readonly matches: ReadonlyMap<string, readonly Column[]> }) | undefined {
  const whole: Outline =
    hasCases && countsCases(outline) ? outline : [{ kind: 'rows', count: 1, first: 1, body: outline }];
  try {
    const walk = new OutlineWalker(tokens);
    for (const file of tokens.files) walk.file(whole, file);
    const builder = new OutlineBuilder(tokens, walk);
    const files = new Table(undefined, new Int32Array(tokens.files.length));
    const blocks = builder.blocks(whole, files);
    const cases = blocks.at(-1) as Rows;
    builder.matches.delete('');
    return cases.blocks.length > 0
      ? { tokens, files, head: blocks.slice(0, -1), cases, matches: builder.matches }
      : undefined;
  } catch (error) {
    if (error instanceof Misfit) return undefined;
    throw error;
  }
}
