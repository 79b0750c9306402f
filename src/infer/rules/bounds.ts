// Comparisons between fields, each turned into a bound of its last field, so that cases can be drawn in
// order.
import type { Range } from '../evaluate.ts';
import {
  apply,
  constantOf,
  type Expression,
  fieldOf,
  fieldsOf,
  isOperation,
  type Operation,
  plusConstant,
  rangeOf,
  withoutOffset,
} from '../expression.ts';
import type { Column } from '../layout/columns.ts';
import type { Corrections } from './corrections.ts';
import type { Evidence } from './evidence.ts';

type Term = Expression<Column>;
/** 0 for a lower bound, and 1 for an upper one. */
export type End = 0 | 1;

const MAX_BOUNDS = 8;

export function isSame(left: Term, right: Term): boolean {
  if (!isOperation(left) || !isOperation(right))
    return fieldOf(left) ? fieldOf(left) === fieldOf(right) : constantOf(left) === constantOf(right);
  return left.op === right.op && left.of.every((each, place) => isSame(each, right.of[place] as Term));
}

export class Bounds {
  readonly #columns: readonly Column[];
  readonly #bounds = new Map<Column, [Term[], Term[]]>();
  readonly #observed = new Map<Column, Term>();
  readonly #ranges = new Map<Column, Range>();
  readonly #corrections: Corrections;
  readonly #guessed = new Map<Column, Set<Term>>();

  /** The columns are in the order of the input. */
  constructor(columns: readonly Column[], corrections: Corrections) {
    this.#columns = columns;
    this.#corrections = corrections;
    for (const column of columns) {
      const [min, max] = corrections.get(column) ?? [];
      this.#bounds.set(column, [min === undefined ? [] : [min], max === undefined ? [] : [max]]);
    }
  }

  has(column: Column, end: End): boolean {
    return (
      Number.isFinite(this.range(column)[end]) ||
      this.#of(column)[end].some((bound) => fieldsOf(bound).length === 0)
    );
  }

  range = (column: Column): Range => {
    let range = this.#ranges.get(column);
    if (!range) {
      const [lower, upper] = this.#of(column).map((bounds, end) =>
        bounds.map((bound) => rangeOf(bound, this.range)[end] as number),
      );
      range = [Math.max(...(lower as number[])), Math.min(...(upper as number[]))];
      this.#ranges.set(column, range);
    }
    return range;
  };

  /** All the bounds of one end as one. */
  bound(column: Column, end: End): Term {
    const bounds = this.#of(column)[end];
    const needed = bounds.filter(
      (bound, place) =>
        !bounds.some(
          (other, at) =>
            at !== place &&
            this.#implies(other, bound, end) &&
            (at < place || !this.#implies(bound, other, end)),
        ),
    );
    return (needed.length > 0 ? needed : bounds).reduce((left, right) =>
      apply(end ? 'min' : 'max', left, right),
    );
  }

  all(): Term[] {
    return this.#columns.flatMap((column) => [this.bound(column, 0), this.bound(column, 1)]);
  }

  /** False if a bound that it already has says as much, or if the user has given a number in its place. */
  add(column: Column, end: End, bound: Term): boolean {
    const bounds = this.#of(column)[end];
    const isCorrected = this.#corrections.get(column)?.[end] !== undefined && fieldsOf(bound).length === 0;
    if (isCorrected || bounds.length >= MAX_BOUNDS || this.isKnown(column, end, bound)) return false;
    bounds.push(bound);
    this.#ranges.clear();
    return true;
  }

  addIndex(index: Column, count: Term): void {
    this.#bounds.set(index, [[1], [count]]);
  }

  /** A bound that only the tests show. The user's own leaves no room for one. */
  guess(column: Column, end: End, bound: Term): boolean {
    const isAdded = this.#corrections.get(column)?.[end] === undefined && this.add(column, end, bound);
    if (isAdded) this.#guessed.set(column, new Set(this.#guessed.get(column)).add(bound));
    return isAdded;
  }

  isGuessed(column: Column): boolean {
    return this.#of(column)
      .flat()
      .some((bound) => this.#guessed.get(column)?.has(bound));
  }

  /** An upper bound that only the tests' largest value suggests. */
  addObserved(column: Column, bound: Term): void {
    if (this.guess(column, 1, bound)) this.#observed.set(column, bound);
  }

  dropObserved(column: Column): void {
    const [lower, upper] = this.#of(column);
    this.#bounds.set(column, [lower, upper.filter((bound) => bound !== this.#observed.get(column))]);
    this.#ranges.clear();
  }

  isKnown(column: Column, end: End, bound: Term): boolean {
    return this.#of(column)[end].some((known) => this.#implies(known, bound, end));
  }

  /** False if the comparison cannot be put as a bound. */
  addRelation({ op, of }: Operation<Column>): boolean {
    const [left, right] = of as [Term, Term];
    const fields = [...fieldsOf(left), ...fieldsOf(right)];
    const last = this.#columns.findLast((column) => fields.includes(column));
    if (!last || !['<=', '<', '='].includes(op) || fields.filter((field) => field === last).length > 1)
      return false;
    if (fields.some((field) => field.kind === 'choice')) return false;
    if (!fields.every((field) => last.table.isWithin(field.table))) return false;
    const isLeft = fieldsOf(left).includes(last);
    const [side, other] = isLeft ? [left, right] : [right, left];
    const step = op !== '<' ? 0 : 10 ** -(last.places ?? 0);
    const ends: End[] = op === '=' ? [0, 1] : [isLeft ? 1 : 0];
    const solved = ends.map((end) => this.#solve(last, side, end, plusConstant(other, end ? -step : step)));
    if (!solved.every((bounds) => bounds !== undefined)) return false;
    for (const [end, bound] of solved.flat()) this.add(last, end, bound);
    return true;
  }

  /** Narrows earlier fields so that each later one is left a value: from a < b <= n, a <= n - 1. */
  leaveRoom(evidence: Evidence): void {
    for (const column of this.#columns.toReversed()) {
      const [lower, upper] = this.#of(column);
      const most = this.range(column)[1];
      const ceilings = Number.isSafeInteger(most) ? [...upper, most] : upper;
      for (const of of lower.flatMap((min) => ceilings.map((max) => [min, max]))) {
        const relation: Operation<Column> = { op: '<=', of };
        const fields = fieldsOf(relation);
        const last = this.#columns.findLast((each) => fields.includes(each));
        if (!last || fields.length > 5 || !fields.every((field) => last.table.isWithin(field.table)))
          continue;
        if (evidence.holds(relation, last.table)) this.addRelation(relation);
      }
    }
  }

  #of(column: Column): [Term[], Term[]] {
    return this.#bounds.get(column) ?? [[], []];
  }

  /** Whether a value within one bound is always within the other. */
  #implies(known: Term, wanted: Term, end: End, depth = 0): boolean {
    const [[base, offset], [wantedBase, wantedOffset]] = [withoutOffset(known), withoutOffset(wanted)];
    if (isSame(base, wantedBase)) return end ? offset <= wantedOffset : offset >= wantedOffset;
    const [small, large] = end ? [known, wanted] : [wanted, known];
    const [most, least] = [rangeOf(small, this.range)[1], rangeOf(large, this.range)[0]];
    if (most <= least && Number.isFinite(most)) return true;
    const field = fieldOf(base);
    return (
      depth < 3 &&
      !!field &&
      this.#of(field)[end].some((next) => this.#implies(plusConstant(next, offset), wanted, end, depth + 1))
    );
  }

  /** The bounds of `field` that put `side`, which holds it once, within `limit`. */
  #solve(field: Column, side: Term, end: End, limit: Term): [End, Term][] | undefined {
    if (!isOperation(side)) return [[end, limit]];
    const place = side.of.findIndex((each) => fieldsOf(each).includes(field));
    const [inner, other] = [side.of[place] as Term, side.of[1 - place] as Term];
    const opposite = end ? 0 : 1;
    switch (side.op) {
      case '+':
        return this.#solve(field, inner, end, apply('-', limit, other));
      case '-':
        return place === 0
          ? this.#solve(field, inner, end, apply('+', limit, other))
          : this.#solve(field, inner, opposite, apply('-', other, limit));
      case '*':
        if (!(rangeOf(other, this.range)[0] >= 1) || field.kind === 'decimal') return undefined;
        return this.#solve(field, inner, end, apply(end ? '/' : 'ceil', limit, other));
      case '/':
        // From c / x >= k follows x <= c / k, where all are positive.
        return place === 1 && !end && rangeOf(limit, this.range)[0] >= 1 && rangeOf(inner, this.range)[0] >= 1
          ? this.#solve(field, inner, 1, apply('/', other, limit))
          : undefined;
      case 'ceil':
        return place === 0 && end && rangeOf(other, this.range)[0] >= 1
          ? this.#solve(field, inner, end, apply('*', limit, other))
          : undefined;
      case 'abs': {
        if (fieldOf(inner) && (field.kind === 'word' || field.kind === 'text')) return [[end, limit]];
        const [upper, lower] = [
          this.#solve(field, inner, 1, limit),
          this.#solve(field, inner, 0, apply('-', 0, limit)),
        ];
        return end && upper && lower ? [...upper, ...lower] : undefined;
      }
      case 'min':
      case 'max':
        return (side.op === 'max') === Boolean(end) ? this.#solve(field, inner, end, limit) : undefined;
      default:
        return undefined;
    }
  }
}
