import type { Bound, Scalar } from '../model/layout.ts';

/** One value of a list or a grid. `value` exists only to carry its type. */
export type Item<Value> = Scalar & { readonly value?: Value };

const TOKEN = /^[!-~]+$/;

export function demand(condition: boolean, mistake: string): void {
  if (!condition) throw new TypeError(mistake);
}

/** Checks what can be checked of a range before any case exists. */
function checkRange(min: unknown, max: unknown, isValid: (bound: unknown) => boolean, wanted: string): void {
  for (const bound of [min, max]) {
    demand(typeof bound === 'function' || isValid(bound), `the bound ${String(bound)} is not ${wanted}`);
  }
  if (typeof min === 'function' || typeof max === 'function') return;
  demand((min as number) <= (max as number), `the lower bound ${min} is above the upper bound ${max}`);
}

export function checkLength(length: unknown): void {
  const valid = typeof length === 'function' || (Number.isSafeInteger(length) && (length as number) >= 0);
  demand(valid, `the length ${String(length)} is neither a whole number nor a function such as (c) => c.n`);
}

/** Makes the types of single values. `Earlier` holds the fields that a bound may depend on. */
export class Items<Earlier> {
  int(min: Bound<number, Earlier>, max: Bound<number, Earlier>): Item<number> {
    checkRange(min, max, Number.isSafeInteger, 'an integer below 2^53; use bigint for larger ones');
    return { kind: 'int', min, max } as Scalar;
  }

  bigint(min: Bound<bigint | number, Earlier>, max: Bound<bigint | number, Earlier>): Item<bigint> {
    const isExact = (bound: unknown): boolean => typeof bound === 'bigint' || Number.isSafeInteger(bound);
    checkRange(min, max, isExact, 'an exact integer; write large ones as 10n ** 18n');
    return { kind: 'bigint', min, max } as Scalar;
  }

  /** A number that is written with `places` digits after the point. */
  decimal(min: Bound<number, Earlier>, max: Bound<number, Earlier>, places: number): Item<number> {
    demand(Number.isInteger(places) && places >= 0 && places <= 15, 'a decimal needs from 0 to 15 places');
    const fits = (bound: unknown): boolean =>
      typeof bound === 'number' && Math.abs(bound) * 10 ** places <= 1e15;
    checkRange(min, max, fits, `a number that fits 15 digits with ${places} places`);
    return { kind: 'decimal', min, max, places } as Scalar;
  }

  word(
    minLength: Bound<number, Earlier>,
    maxLength: Bound<number, Earlier>,
    letters = 'abcdefghijklmnopqrstuvwxyz',
  ): Item<string> {
    checkRange(
      minLength,
      maxLength,
      (bound) => Number.isSafeInteger(bound) && (bound as number) > 0,
      'a length of 1 or more',
    );
    demand(
      typeof letters === 'string' && TOKEN.test(letters),
      'letters must be printable ASCII with no spaces',
    );
    return { kind: 'word', min: minLength, max: maxLength, letters } as Scalar;
  }

  choice<const Option extends string>(options: readonly Option[]): Item<Option> {
    const valid =
      Array.isArray(options) &&
      options.length > 0 &&
      options.every((option) => typeof option === 'string' && TOKEN.test(option));
    demand(valid, 'a choice needs an array of words in printable ASCII with no spaces');
    return { kind: 'choice', options: [...options] };
  }
}
