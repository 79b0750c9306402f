import {
  compareValues,
  type ItemSource,
  resolve,
  type Scalar,
  type ScalarValue,
  type Structure,
} from '../../model/layout.ts';
import type { Random } from '../../model/problem.ts';
import { EmptyRange } from '../bounds.ts';

/** Floyd's method: one draw an item, however nearly the list fills the range. */
function distinctIntegers(random: Random, length: number, min: number, max: number): number[] {
  if (max - min + 1 < length)
    throw new EmptyRange(`there are not ${length} different values from ${min} to ${max}`);
  const chosen = new Set<number>();
  for (let top = max - length + 1; top <= max; top++) {
    const value = random.int(min, top);
    chosen.add(chosen.has(value) ? top : value);
  }
  return random.shuffled([...chosen]);
}

function drawDistinct(
  type: Scalar,
  { random, scope, length, style, item }: ItemSource<ScalarValue>,
): ScalarValue[] {
  if (type.kind === 'int') {
    const [min, max] = [resolve(type.min, scope), resolve(type.max, scope)];
    const low = style === 'max' || style === 'high' ? Math.max(min, max - length + 1) : min;
    const high = style === 'min' || style === 'low' ? Math.min(max, min + length - 1) : max;
    return distinctIntegers(random, length, low, high);
  }
  const chosen = new Set<ScalarValue>();
  for (let draws = 0; chosen.size < length; draws++) {
    if (draws > 30 * length) throw new EmptyRange(`there are not ${length} different values for a list`);
    chosen.add(item(draws < length ? style : 'even'));
  }
  return [...chosen];
}

/** Items that are all different, or of which none is above the next, or both. */
export function ordered(
  type: Scalar,
  { distinct, sorted }: { readonly distinct?: boolean; readonly sorted?: boolean },
): Structure<ScalarValue> | undefined {
  if (!distinct && !sorted) return undefined;
  const settle = (items: ScalarValue[]): ScalarValue[] => (sorted ? items.sort(compareValues) : items);
  return {
    anyOrder: !sorted,
    fault(items) {
      if (sorted && items.some((item, at) => at > 0 && item < (items[at - 1] as ScalarValue)))
        return 'must be in ascending order';
      return distinct && new Set(items).size < items.length ? 'must not hold a value twice' : undefined;
    },
    draw: (source) =>
      settle(
        distinct
          ? drawDistinct(type, source)
          : Array.from({ length: source.length }, () => source.item(source.style)),
      ),
    // Clamping would make equal items, so a shorter list drops those that no longer fit.
    resize: (items, length, scope) =>
      distinct && items.length > length ? items.filter((item) => !type.fault(item, scope)) : items,
    settle,
  };
}
