// Lists, lines, grids, rows and tuples, and the structure that their options ask for.

import { checkOptions, demand } from '../bounds.ts';
import type { Draft, DraftRow } from '../declare/draft.ts';
import { type Bound, type Collection, resolve, type Scalar, type Scope } from '../types.ts';
import { type Counts, countedGrid } from './counted-letters.ts';
import { orderedRows, orderedValues } from './ordered.ts';
import { summing } from './sum.ts';
import { word } from './word.ts';

export interface ItemOptions<Earlier = Scope, Index extends string = string> {
  readonly distinct?: boolean;
  /** No item is above the next. */
  readonly sorted?: boolean;
  /** What the items add up to. */
  readonly sum?: Bound<number, Earlier>;
  readonly maxSum?: Bound<number, Earlier>;
  /** The name under which an item's bounds find its position, from 1. */
  readonly index?: Index;
}

export interface RowOptions<Index extends string = string> {
  /** No two rows are the same, or agree in all of these fields. */
  readonly distinct?: boolean | readonly string[];
  /** This field never falls from one row to the next. */
  readonly sorted?: string;
  /** The name under which a row's bounds find its position, from 1. */
  readonly index?: Index;
}

function withItemOptions(
  method: string,
  start: Draft,
  length: Bound<number>,
  item: Scalar,
  options: ItemOptions,
): [Draft, Collection] {
  checkOptions(method, options, ['distinct', 'sorted', 'sum', 'maxSum', 'index']);
  const { distinct, sorted, index, sum: exact, maxSum } = options;
  const sum = exact ?? maxSum;
  demand(
    index === undefined || !(distinct || sorted || sum !== undefined),
    'items that have an index cannot also be distinct or sorted, or have a sum',
  );
  if (sum === undefined) return [start, { index, structure: orderedValues(item, distinct, sorted) }];
  demand(
    !distinct && (exact === undefined || maxSum === undefined),
    'give only one of distinct, sum and maxSum',
  );
  demand(
    typeof sum === 'function' || Number.isFinite(sum),
    `the sum ${String(sum)} is neither a number nor a function`,
  );
  start.samples.check(sum);
  const times = (bound: unknown) => (scope: Scope) =>
    resolve(length, scope) * resolve(bound as Bound<number>, scope);
  const draft = start.narrowing(
    sum,
    times(item.min),
    exact === undefined ? () => Number.POSITIVE_INFINITY : times(item.max),
  );
  return [draft, { structure: summing(item, sum, start.samples.fieldOf(sum), exact !== undefined, sorted) }];
}

export function addList(
  start: Draft,
  name: string,
  length: Bound<number>,
  item: Scalar,
  options: ItemOptions,
): Draft {
  const [draft, extras] = withItemOptions('list', start.sizedBy(length), length, item, options);
  return draft.list(name, length, item, extras);
}

export function addLines(
  start: Draft,
  name: string,
  count: Bound<number>,
  item: Scalar,
  options: ItemOptions,
): Draft {
  const [draft, extras] = withItemOptions('lines', start.sizedBy(count), count, item, options);
  return draft.repeat(name, count, draft.row(count, options.index).value(name, item), {
    ...extras,
    only: name,
  });
}

export function addLetterGrid(
  draft: Draft,
  name: string,
  rows: Bound<number>,
  columns: Bound<number>,
  letters: string,
  options: ItemOptions & { readonly counts?: Counts },
): Draft {
  checkOptions('grid', options, ['counts', 'distinct', 'sorted', 'index']);
  const { counts, ...others } = options;
  if (counts === undefined) return addLines(draft, name, rows, word(columns, columns, letters), others);
  demand(!Object.values(others).some(Boolean), 'a grid with counts takes no other option');
  const [row, structure] = countedGrid(columns, letters, counts);
  return draft.repeat(name, rows, draft.row(rows).value(name, row), { structure, only: name });
}

export function addValueGrid(
  draft: Draft,
  name: string,
  rows: Bound<number>,
  columns: Bound<number>,
  cell: Scalar,
  options: Pick<ItemOptions, 'index'>,
): Draft {
  checkOptions('grid', options, ['index']);
  const { index } = options;
  return draft.repeat(name, rows, draft.row(rows, index).list(name, columns, cell), { index, only: name });
}

function withRowOptions(
  method: string,
  draft: Draft,
  count: Bound<number>,
  make: DraftRow,
  options: RowOptions,
): [Draft, Collection] {
  checkOptions(method, options, ['distinct', 'sorted', 'index']);
  const { distinct, sorted, index } = options;
  demand(index === undefined || sorted === undefined, 'rows that have an index cannot also be sorted');
  const row = make(draft.row(count, index));
  for (const key of [typeof distinct === 'boolean' ? [] : (distinct ?? []), sorted ?? []].flat())
    demand(
      row.fields.some(({ name, isSingle }) => name === key && isSingle),
      `the rows have no single value named "${key}"`,
    );
  demand(typeof distinct !== 'string', "distinct takes true or an array of names, such as ['x', 'y']");
  return [
    row,
    { index, structure: orderedRows(distinct, sorted, index === undefined ? row.fields[0] : undefined) },
  ];
}

export function addRows(
  draft: Draft,
  name: string,
  count: Bound<number>,
  row: DraftRow,
  options: RowOptions,
): Draft {
  return draft.repeat(name, count, ...withRowOptions('rows', draft, count, row, options));
}

export function addTuples(
  draft: Draft,
  name: string,
  count: Bound<number>,
  row: DraftRow,
  options: RowOptions,
): Draft {
  return draft.tuples(name, count, ...withRowOptions('tuples', draft, count, row, options));
}
