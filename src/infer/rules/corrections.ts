// Finds the fields that a user's own bounds are for.
import { InputError } from '../../base/errors.ts';
import { printableLine } from '../../base/printable.ts';
import { within } from '../../shape/bounds.ts';
import type { GivenBounds } from '../../shape/given-bounds.ts';
import { constantOf, type Expression, fieldOf, integer } from '../expression.ts';
import type { Column } from '../layout/columns.ts';
import type { Matches } from '../statement/names.ts';

export const MAX_CASES = 10_000_000;

export type Corrections = ReadonlyMap<
  Column,
  readonly [min: Expression<never> | undefined, max: Expression<never>]
>;

/** A name is that of the report, or the statement's, or either in another letter case. */
export function correctionsOf(given: GivenBounds, columns: readonly Column[], matches: Matches): Corrections {
  const entries = Object.entries(given).flatMap(([name, { min, max }]) => {
    const bare = name.replace(/_[ij]$/, '');
    const found = [
      [
        ...(matches.get(bare) ?? matches.get(`${bare}_`) ?? []),
        ...columns.filter((column) => column.name === bare),
      ],
      columns.filter((column) => column.name.toLowerCase() === bare.toLowerCase()),
    ].find((each) => each.length > 0);
    const free = (found ?? []).filter(({ kind, length }) => kind !== 'choice' && length === undefined);
    if (free.length > 0)
      return free.map(
        (column) => [column, [min === undefined ? undefined : integer(min), integer(max)]] as const,
      );
    const cause = found
      ? 'its length or its values follow from the layout'
      : `the fields are ${columns.map((column) => column.name).join(', ')}`;
    throw new InputError(`no bound can be set for "${printableLine(name)}": ${cause}`);
  });
  return new Map(entries);
}

/** The user's bound on T, where `count` is the number of cases of a file. */
export function correctedCases(corrections: Corrections, count: Expression<Column>): number | undefined {
  const total = fieldOf(count);
  const most = total && corrections.get(total)?.[1];
  return most === undefined ? undefined : within(constantOf(most), 1, MAX_CASES);
}
