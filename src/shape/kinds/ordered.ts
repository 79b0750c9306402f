// Items or rows that are all different, or in ascending order, or both.

import { EmptyRange } from '../bounds.ts';
import { distinctIntegers, narrowed } from '../draw/values.ts';
import {
  type Case,
  compareValues,
  type ItemSource,
  resolve,
  type Scalar,
  type ScalarValue,
  type Structure,
} from '../types.ts';

function drawIntegers(type: Scalar & { kind: 'int' }, source: ItemSource<unknown>): number[] {
  const { random, scope, length, style } = source;
  const [min, max] = narrowed(source, resolve(type.min, scope), resolve(type.max, scope), length);
  const low = style === 'max' || style === 'high' ? Math.max(min, max - length + 1) : min;
  const high = style === 'min' || style === 'low' ? Math.min(max, min + length - 1) : max;
  return distinctIntegers(random, length, low, high);
}

/** Draws each again until it is new. Filling a whole range takes about ln(length) draws an item. */
function drawUnseen<Item>(
  { length, style, item, widen }: ItemSource<Item>,
  keyOf: (item: Item) => unknown,
): Item[] {
  const chosen = new Map<unknown, Item>();
  for (let draws = 0, repeats = 0; chosen.size < length; draws++) {
    if (draws > 30 * length) throw new EmptyRange(`there are not ${length} different values for a list`);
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
  drawDistinct?: (source: ItemSource<Item>) => Item[],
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

/** No two rows agree in all the fields `distinct`, and the field `sorted` never falls. */
export function orderedRows(
  distinct: boolean | readonly string[] = false,
  sorted?: string,
): Structure<Case> | undefined {
  if (!distinct && sorted === undefined) return undefined;
  const keyOf = (row: Case): string => {
    const values = typeof distinct === 'boolean' ? Object.values(row) : distinct.map((name) => row[name]);
    return values.some((value) => typeof value === 'object') ? spelling(values) : values.join('\t');
  };
  const repeated = typeof distinct === 'boolean' ? 'a row' : `the same ${distinct.join(' and ')}`;
  const faults = {
    repeated: `must not hold ${repeated} twice`,
    unsorted: `must be in ascending order of ${sorted}`,
  };
  return ordering(
    distinct ? keyOf : undefined,
    sorted === undefined ? undefined : (row) => row[sorted] as ScalarValue,
    faults,
  );
}
