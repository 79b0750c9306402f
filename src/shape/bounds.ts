import {
  type Bound,
  type List,
  resolve,
  type Scalar,
  type ScalarValue,
  type Scope,
} from '../model/layout.ts';

/** The length of a list or the number of rows. */
export function lengthOf(length: Bound<number>, scope: Scope, name: string): number {
  const value = resolve(length, scope);
  if (Number.isSafeInteger(value) && value >= 0) return value;
  throw new TypeError(
    `the length of ${name} came out as ${value}; it may depend on earlier single values only`,
  );
}

/** Why `value` is outside its type's bounds, worded to follow the field's name; undefined if it is inside. */
export function boundFault(type: Scalar, value: ScalarValue, scope: Scope): string | undefined {
  if (type.kind === 'choice') {
    return type.options.includes(value as string) ? undefined : `must be one of ${type.options.join(', ')}`;
  }
  const min = resolve<number | bigint>(type.min, scope);
  const max = resolve<number | bigint>(type.max, scope);
  if (type.kind !== 'word') {
    const number = value as number | bigint;
    return number >= min && number <= max ? undefined : `must be from ${min} to ${max}`;
  }
  const word = value as string;
  if (!(word.length >= min && word.length <= max)) {
    return `must be ${min === max ? min : `from ${min} to ${max}`} characters long`;
  }
  for (let at = 0; at < word.length; at++) {
    if (!type.letters.includes(word[at] as string)) return `may hold only the characters ${type.letters}`;
  }
  return undefined;
}

/** Why items that are each in bounds do not make the list, worded to follow its name. */
export function listFault({ distinct, sorted }: List, items: readonly ScalarValue[]): string | undefined {
  if (sorted && items.some((item, place) => place > 0 && item < (items[place - 1] as ScalarValue)))
    return 'must be in ascending order';
  return distinct && new Set(items).size < items.length ? 'must not hold a value twice' : undefined;
}

/** A decimal's bounds, counted in units of its last place. */
export function decimalSteps(min: number, max: number, places: number): [number, number] {
  const scale = 10 ** places;
  const [low, high] = [Math.round(min * scale), Math.round(max * scale)];
  return [low / scale < min ? low + 1 : low, high / scale > max ? high - 1 : high];
}

export function within(value: bigint, min: bigint, max: bigint): bigint {
  if (value < min) return min;
  if (value > max) return max;
  return value;
}
