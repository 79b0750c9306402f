import {
  type Case,
  type CaseShape,
  compareValues,
  type Layout,
  type List,
  resolve,
  type Scalar,
  type ScalarValue,
  type Scope,
} from '../model/layout.ts';
import { boundFault, decimalSteps, lengthOf, listFault } from './bounds.ts';

/** One value of a case. Places are numbered in the order of the input. */
export interface Place {
  readonly name: string;
  readonly type: Scalar;
  readonly value: ScalarValue;
  /** A number's bounds, or a word's length, in whole steps. A choice counts its options. */
  readonly min: bigint;
  readonly max: bigint;
}

export interface Edit {
  /** Gives the value for a place, which is then brought within its bounds. */
  readonly value?: (index: number, value: ScalarValue, name: string) => ScalarValue;
  /** Where the surplus is cut from whatever has become too long. By default at the end. */
  readonly cutAt?: number;
}

class Impossible extends Error {}

function rangeOf(type: Scalar, scope: Scope): [bigint, bigint] {
  if (type.kind === 'choice') return [0n, BigInt(type.options.length - 1)];
  if (type.kind === 'bigint') return [BigInt(resolve(type.min, scope)), BigInt(resolve(type.max, scope))];
  const [min, max] = [resolve(type.min, scope), resolve(type.max, scope)];
  const [low, high] = decimalSteps(
    type.kind === 'word' ? Math.max(min, 1) : min,
    max,
    type.kind === 'decimal' ? type.places : 0,
  );
  return [BigInt(low), BigInt(high)];
}

/** A value as a whole number of steps, in the terms of `Place.min` and `Place.max`. */
export function stepsOf(type: Scalar, value: ScalarValue): bigint {
  if (type.kind === 'choice') return BigInt(type.options.indexOf(value as string));
  if (type.kind === 'word') return BigInt((value as string).length);
  return type.kind === 'decimal' ? BigInt(Math.round((value as number) * 10 ** type.places)) : BigInt(value);
}

/** The inverse of `stepsOf`. A word is `like` cut or padded to that length. */
export function valueAt(type: Scalar, steps: bigint, like: ScalarValue = '', cutAt?: number): ScalarValue {
  switch (type.kind) {
    case 'bigint':
      return steps;
    case 'choice':
      return type.options[Number(steps)] as string;
    case 'word':
      return cut([...(like as string)], Number(steps), cutAt)
        .join('')
        .padEnd(Number(steps), type.letters[0]);
    default:
      return Number(steps) / 10 ** (type.kind === 'decimal' ? type.places : 0);
  }
}

function cut<Item>(items: readonly Item[], length: number, at = length): readonly Item[] {
  return items.length > length ? items.toSpliced(Math.min(at, length), items.length - length) : items;
}

/** Walks a case in the order of its input, building a valid copy as it goes. */
class Rebuild {
  readonly #edit: Edit;
  readonly #places: Place[] | undefined;
  readonly #scope: Scope = {};
  #index = 0;

  constructor(edit: Edit, places?: Place[]) {
    this.#edit = edit;
    this.#places = places;
  }

  layout(layout: Layout, old: Case): Case {
    const fields: Case = {};
    for (const block of layout) {
      if (block.kind === 'repeat') {
        const { name, only } = block;
        const count = lengthOf(block.count, this.#scope, name);
        const rows = cut((old[name] ?? []) as unknown[], count, this.#edit.cutAt);
        fields[name] = Array.from({ length: count }, (_, row) => {
          const from = rows[row % rows.length];
          return only === undefined
            ? this.layout(block.layout, (from ?? {}) as Case)
            : this.layout(block.layout, { [only]: from })[only];
        });
        continue;
      }
      for (const { name, type } of block.fields) {
        fields[name] =
          type.kind === 'list'
            ? this.#list(name, type, (old[name] ?? []) as ScalarValue[])
            : this.#scalar(name, type, old[name] as ScalarValue | undefined);
        if (type.kind !== 'list') this.#scope[name] = fields[name];
      }
    }
    return fields;
  }

  #list(name: string, list: List, old: readonly ScalarValue[]): ScalarValue[] {
    const length = lengthOf(list.length, this.#scope, name);
    // Clamping would make equal items, so a shorter permutation drops those that no longer fit.
    const fitting =
      list.distinct && old.length > length
        ? old.filter((item) => !boundFault(list.item, item, this.#scope))
        : old;
    const kept = cut(fitting, length, this.#edit.cutAt);
    const items = Array.from({ length }, (_, place) =>
      this.#scalar(name, list.item, kept[place % kept.length]),
    );
    if (list.sorted) items.sort(compareValues);
    if (listFault(list, items)) throw new Impossible();
    return items;
  }

  #scalar(name: string, type: Scalar, old: ScalarValue | undefined): ScalarValue {
    const index = this.#index++;
    let value = old === undefined ? undefined : (this.#edit.value?.(index, old, name) ?? old);
    if (value === undefined || boundFault(type, value, this.#scope)) {
      const [min, max] = rangeOf(type, this.#scope);
      if (min > max) throw new Impossible();
      value = valueAt(
        type,
        value !== undefined && stepsOf(type, value) > max ? max : min,
        value,
        this.#edit.cutAt,
      );
    }
    if (this.#places) {
      const [min, max] = rangeOf(type, this.#scope);
      this.#places.push({ name, type, value, min, max });
    }
    return value;
  }
}

/** The case with an edit made, and whatever depends on it cut, repeated or clamped to fit; undefined if nothing valid results. */
export function conform({ layout, rules }: CaseShape, testCase: Case, edit: Edit): Case | undefined {
  try {
    const rebuilt = new Rebuild(edit).layout(layout, testCase);
    return rules.every((rule) => rule.holds(rebuilt)) ? rebuilt : undefined;
  } catch (error) {
    if (error instanceof Impossible) return undefined;
    throw error;
  }
}

export function placesOf({ layout }: CaseShape, testCase: Case): Place[] {
  const places: Place[] = [];
  new Rebuild({}, places).layout(layout, testCase);
  return places;
}
