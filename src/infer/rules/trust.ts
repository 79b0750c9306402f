// How far a rule is believed that the tests obey and the statement does not give.
import { fieldsOf } from '../expression.ts';
import type { Column } from '../layout/columns.ts';
import type { Claim } from './claims.ts';

/**
 * A rule is kept on the tests' word alone if random cases would obey it less often than 1 in e to this power.
 */
export const SURPRISING = 7;
/** Where nothing but a few samples speaks of a field, this is enough for a first guess. */
export const SUGGESTIVE = 2;

export interface Trust {
  readonly onlySamples: boolean;
  /**
   * Set to keep everything that the samples have in common for these fields, however likely it is by chance.
   */
  readonly doubted?: ReadonlySet<Column>;
  /** Set to drop the guesses that are not usual in inputs, such as that two values are always equal. */
  readonly isLoose?: boolean;
}

/**
 * Whether the statement gives the field's values or bounds, so that it would also have given a rule for it.
 */
export function isDescribed(column: Column, claims: readonly Claim[]): boolean {
  return claims.some(
    ({ isHint, variables, columnsOf, interpretations, listings, topics }) =>
      (!isHint &&
        (interpretations.length + listings.length > 0 || topics.includes('permutation')) &&
        columnsOf(variables).includes(column)) ||
      interpretations.some(({ ways }) => ways.some((way) => fieldsOf(way).includes(column))),
  );
}

/** How surprising the samples must be for a rule of these fields. `isUsual` is for rules such as l <= r. */
export function surpriseNeeded(
  trust: Trust,
  columns: readonly Column[],
  claims: readonly Claim[],
  isUsual: boolean,
): number {
  if (columns.some((column) => trust.doubted?.has(column))) return 0;
  if (columns.every((column) => isDescribed(column, claims))) return Number.POSITIVE_INFINITY;
  return trust.isLoose && !isUsual ? Number.POSITIVE_INFINITY : SUGGESTIVE;
}
