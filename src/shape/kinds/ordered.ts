// Items or rows that are all different, or in ascending order, or both.

import { EmptyRange } from '../bounds.ts';
import { distinctIntegers, narrowed } from '../draw/values.ts';
import {
  type Case,
  compareValues,
  type FieldSummary,
  type ItemSource,
  resolve,
  type Scalar,
  type ScalarValue,
  type Structure,
} from '../types.ts';

type NamedScalar = Pick<FieldSummary, 'name' | 'type'>;

function drawIntegers(type: Scalar & { kind: 'int' }, source: ItemSource<unknown>): number[] {
  const { random, scope, length, style } = source;
  const [min, max] = narrowed(source, resolve(type.min, scope), resolve(type.max, scope), length);
  const low = style === 'max' || style === 'high' ? Math.max(min, max - length + 1) : min;
  const high = style === 'min' || style === 'low' ? Math.min(max, min + length - 1) : max;
  return distinctIntegers(random, length, low, high);
}

/** Filling a whole range takes about ln(length) draws an item, so this many mean that it is too small. */
const MOST_DRAWS_AN_ITEM = 30;
/** A plan's limits widen as items repeat, and after so many repeats they have long been out of the way. */
const REPEATS_TO_WIDEN = 1000;
/** With fewer rows, drawing again costs little, and keeps to a form's styles. */
const CROWDED_ROWS = 1000;

/** Draws each again until it is new. */
function drawUnseen<Item>(
  { length, style, isPlanned, item, widen }: ItemSource<Item>,
  keyOf: (item: Item) => unknown,
): Item[] {
  const chosen = new Map<unknown, Item>();
  for (let draws = 0, repeats = 0; chosen.size < length; draws++) {
    // A form may ask for a long list and leave it few values, which shows long before all the draws are used.
    const isHopeless = isPlanned && repeats > REPEATS_TO_WIDEN + MOST_DRAWS_AN_ITEM * chosen.size;
    if (draws > MOST_DRAWS_AN_ITEM * length || isHopeless)
      throw new EmptyRange(`there are not ${length} different values for a list`);
    const drawn = item(chosen.size, draws < length ? style : 'even');
    const key = keyOf(drawn);
    if (!chosen.has(key)) chosen.set(key, drawn);
    else if (draws >= length && ++repeats % 3 === 0) widen();
  }
  return [...chosen.values()];
}

function ordering<Item>(
  keyOf: ((item: Item) => unknown) | undefined,
  rankOf: ((item: Item) => ScalarValue) | undefined,
  faults: { readonly repeated: string; readonly unsorted: string },
  drawDistinct?: (source: ItemSource<Item>) => Item[] | undefined,
): Structure<Item> {
  const settle = (items: Item[]): Item[] =>
    rankOf ? items.sort((left, right) => compareValues(rankOf(left), rankOf(right))) : items;
  return {
    anyOrder: !rankOf,
    fault(items) {
      if (rankOf && items.some((item, at) => at > 0 && rankOf(item) < rankOf(items[at - 1] as Item)))
        return faults.unsorted;
      return keyOf && new Set(items.map(keyOf)).size < items.length ? faults.repeated : undefined;
    },
    draw(source) {
      if (keyOf) return settle(drawDistinct?.(source) ?? drawUnseen(source, keyOf));
      return settle(Array.from({ length: source.length }, (_, at) => source.item(at, source.style)));
    },
    settle,
  };
}

export function orderedValues(
  type: Scalar,
  distinct = false,
  sorted = false,
): Structure<ScalarValue> | undefined {
  if (!distinct && !sorted) return undefined;
  const itself = (item: ScalarValue): ScalarValue => item;
  const faults = { repeated: 'must not hold a value twice', unsorted: 'must be in ascending order' };
  return {
    ...ordering(
      distinct ? itself : undefined,
      sorted ? itself : undefined,
      faults,
      type.kind === 'int' ? (source) => drawIntegers(type, source) : undefined,
    ),
    // Clamping would make equal items, so a shorter list drops those that no longer fit.
    resize: (items, { length, scope }) =>
      distinct && items.length > length && !type.spelling
        ? items.filter((item) => !type.fault(item, scope))
        : items,
  };
}

function spelling(value: unknown): string {
  return typeof value === 'object'
    ? Object.values(value as object)
        .map(spelling)
        .join('\t')
        .concat('\n')
    : String(value);
}

/** Two integers of this size still make an exact number together. */
const PAIRED_BELOW = 2 ** 26;

function canPair(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) < PAIRED_BELOW;
}

/** The same for equal values, and only for those. A set finds a number several times as fast as a text. */
function keyOfValues(values: readonly unknown[]): unknown {
  const [first, second] = values;
  if (values.length === 1 && typeof first !== 'object') return first;
  if (values.length === 2 && canPair(first) && canPair(second)) return first * PAIRED_BELOW + second;
  return values.some((value) => typeof value === 'object') ? spelling(values) : values.join('\t');
}

/**
 * Undefined unless the rows take most of the values of their first field, which is then slow to do by chance.
 */
function drawCrowded({ name, type }: NamedScalar, source: ItemSource<Case>): Case[] | undefined {
  const { random, scope, length, style, isPlanned, item } = source;
  if (!isPlanned || type.kind !== 'int' || length < CROWDED_ROWS) return undefined;
  const [min, max] = [Math.ceil(resolve(type.min, scope)), Math.floor(resolve(type.max, scope))];
  if (max - min >= 2 * length) return undefined;
  return distinctIntegers(random, length, min, max).map((value, at) => item(at, style, { [name]: value }));
}

/**
 * No two rows agree in all the fields `distinct`, and the field `sorted` never falls. `first` is given if the
 * bounds of the first field are the same in every row.
 */
export function orderedRows(
  distinct: boolean | readonly string[] = false,
  sorted?: string,
  first?: NamedScalar,
): Structure<Case> | undefined {
  if (!distinct && sorted === undefined) return undefined;
  const keyOf = (row: Case): unknown =>
    keyOfValues(typeof distinct === 'boolean' ? Object.values(row) : distinct.map((name) => row[name]));
  const repeated = typeof distinct === 'boolean' ? 'a row' : `the same ${distinct.join(' and ')}`;
  const faults = {
    repeated: `must not hold ${repeated} twice`,
    unsorted: `must be in ascending order of ${sorted}`,
  };
  return ordering(
    distinct ? keyOf : undefined,
    sorted === undefined ? undefined : (row) => row[sorted] as ScalarValue,
    faults,
    first && Array.isArray(distinct) && distinct.join() === first.name
      ? (source) => drawCrowded(first, source)
      : undefined,
  );
}
