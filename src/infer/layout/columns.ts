// The tests' values, arranged by a layout: a table for the files, the cases, and each kind of row or item.
import { DOUBLES, evaluatorOf } from '../evaluate.ts';
import { type Expression, fieldsOf } from '../expression.ts';

/** No list is generated longer, so a size that is said to be larger has been mistaken for another field. */
export const MAX_SIZE = 20_000_000;

export type ColumnKind = 'int' | 'decimal' | 'word' | 'text' | 'choice';

export interface WordPattern {
  /** The letters that each place may take, over and over. */
  readonly places: string[];
  /** False if it only covers the longest word. */
  readonly repeats: boolean;
  /** A regular expression that the words match too, and how the report puts it. */
  readonly rule?: { readonly pattern: string; readonly says: string };
}

/** One field's value in each row of its table. For a word or a text that is its length. */
export interface Column {
  name: string;
  readonly kind: ColumnKind;
  readonly table: Table;
  readonly values: Float64Array;
  /** The token of each row; for a text, its first. Empty for a table's index. */
  readonly tokens: Int32Array;
  readonly places?: number;
  readonly options?: readonly string[];
  /** Set for words in which digits, letters and signs come in one order. */
  readonly example?: string;
  /** The letters that each place of a word takes, where that order is so fixed. */
  pattern?: WordPattern;
  /** The length of a word, if earlier fields fix it. */
  length?: Expression<Column>;
  /** The statement's format shows a word letter by letter. */
  readonly isSpeltOut?: boolean;
  /** The statement lists its options, or its `letters`. */
  readonly isListed?: boolean;
  readonly letters?: string;
  /**
   * Letters that the statement names together, though not as this word's, and among which are all of its own.
   */
  likelyLetters?: string;
  /** The statement says that no letter occurs twice. */
  readonly isOnce?: boolean;
  /** The statement counts some letters in each of these words, and not in all of them together. */
  isCountedByRow?: boolean;
}

export function isNumeric({ kind }: Column): boolean {
  return kind === 'int' || kind === 'decimal';
}

/** Rows are in the order of the files, so those that belong to one row of the parent are neighbours. */
export class Table {
  readonly parent: Table | undefined;
  readonly parentRows: Int32Array;
  /** The subscript that the statement gives the first of some neighbours. */
  readonly firstIndex: number | undefined;
  #index: Column | undefined;

  constructor(parent: Table | undefined, parentRows: Int32Array, firstIndex?: number) {
    this.firstIndex = firstIndex;
    this.parent = parent;
    this.parentRows = parentRows;
  }

  /** With `counts[row]` rows for each row of the parent. */
  static below(parent: Table, counts: ArrayLike<number>, firstIndex?: number): Table {
    let size = 0;
    for (let row = 0; row < counts.length; row++) size += counts[row] as number;
    const parentRows = new Int32Array(size);
    for (let row = 0, at = 0; row < counts.length; row++)
      for (let left = counts[row] as number; left > 0; left--) parentRows[at++] = row;
    return new Table(parent, parentRows, firstIndex);
  }

  get size(): number {
    return this.parentRows.length;
  }

  /** Each row's place among its neighbours, from 1. */
  get index(): Column {
    if (this.#index) return this.#index;
    const values = new Float64Array(this.size);
    for (let row = 0; row < values.length; row++)
      values[row] = this.parentRows[row] === this.parentRows[row - 1] ? (values[row - 1] as number) + 1 : 1;
    const name = this.depth < 3 ? 'i' : this.depth === 3 ? 'j' : `i${this.depth - 1}`;
    this.#index = { name, kind: 'int', table: this, values, tokens: new Int32Array() };
    return this.#index;
  }

  get depth(): number {
    return this.parent ? this.parent.depth + 1 : 0;
  }

  isWithin(outer: Table): boolean {
    return this === outer || (this.parent?.isWithin(outer) ?? false);
  }

  /** The row of an enclosing table that a row belongs to. */
  rowIn(outer: Table): (row: number) => number {
    if (this === outer) return (row) => row;
    const { parentRows, parent } = this;
    if (parent === outer) return (row) => parentRows[row] as number;
    const further = (parent as Table).rowIn(outer);
    return (row) => further(parentRows[row] as number);
  }
}

export function isIndex(column: Column): boolean {
  return column.tokens.length !== column.values.length;
}

/** The innermost table among those of some fields. Undefined if they never meet in one row. */
export function innermostTable(tables: readonly (Table | undefined)[]): Table | undefined {
  return tables.find((each) => tables.every((outer) => outer && each?.isWithin(outer)));
}

/**
 * Gives an expression's value in a row of `table`. Its fields lie in or around the table, or below it in a
 * sum.
 */
export function evaluator(expression: Expression<Column>, table: Table): (row: number) => number {
  return evaluatorOf<Column, number, number>(expression, {
    arithmetic: DOUBLES,
    constant: Number,
    field({ values, table: own }) {
      if (own === table) return (row) => values[row] as number;
      const ownRow = table.rowIn(own);
      return (row) => values[ownRow(row)] as number;
    },
    sum(term) {
      const items = innermostTable(fieldsOf(term).map((field) => field.table)) as Table;
      const [value, outerRow, totals] = [
        evaluator(term, items),
        items.rowIn(table),
        new Float64Array(table.size),
      ];
      for (let item = 0; item < items.size; item++) (totals[outerRow(item)] as number) += value(item);
      return (row) => totals[row] as number;
    },
  });
}

export interface InferredList {
  readonly kind: 'list';
  readonly count: Expression<Column>;
  readonly table: Table;
  /** More than one if the items are tuples. */
  readonly columns: readonly Column[];
}

/** A line with no parts is blank. */
export interface InferredLine {
  readonly kind: 'line';
  readonly parts: readonly (Column | InferredList)[];
}

/** A line whose first token says what follows. */
export interface Variants {
  readonly kind: 'variants';
  /** Each with the rows of the enclosing table that are of its kind. */
  readonly lines: readonly { readonly key: string; readonly line: InferredLine; readonly rows: Int32Array }[];
}

export interface Rows {
  readonly kind: 'rows';
  readonly count: Expression<Column>;
  readonly table: Table;
  readonly blocks: readonly Block[];
}

export type Block = InferredLine | Variants | Rows;
export type Node = Block | InferredList | Column;

/** Every node, each before those within it. */
export function nodesOf(nodes: readonly Node[]): Node[] {
  return nodes.flatMap((node) => [node, ...nodesOf(childrenOf(node))]);
}

function childrenOf(node: Node): readonly Node[] {
  if (node.kind === 'line') return node.parts;
  if (node.kind === 'list') return node.columns;
  if (node.kind === 'rows') return node.blocks;
  return node.kind === 'variants' ? node.lines.map(({ line }) => line) : [];
}

/** In the order of the input. */
export function columnsOf(nodes: readonly Node[]): Column[] {
  return nodesOf(nodes).filter((node) => 'values' in node);
}

/** The counts of lists and rows, and the lengths of words that earlier fields fix. */
export function sizesOf(nodes: readonly Node[]): Expression<Column>[] {
  return nodes.flatMap((node) =>
    'count' in node ? node.count : (('values' in node ? node.length : undefined) ?? []),
  );
}

export function sizeColumnsOf(nodes: readonly Node[]): Set<Column> {
  return new Set(sizesOf(nodes).flatMap((size) => fieldsOf(size)));
}

/** The single values of a list's item or of a row. */
export function memberColumns(node: InferredList | Rows): Column[] {
  if (node.kind === 'list') return [...node.columns];
  return node.blocks.flatMap((block) =>
    block.kind === 'line' ? block.parts.filter((part) => part.kind !== 'list') : [],
  );
}
