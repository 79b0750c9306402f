import { type Bound, type Field, type Repeat, resolve, type Scope } from '../model/layout.ts';
import { demand } from './bounds.ts';

const NAME = /^[A-Za-z][A-Za-z0-9_]*$/;

/** A bound need not make sense of values that no case has together. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The names that a function's source takes from its argument. Good enough to word a mistake, and no more. */
function namesIn(source: string): string[] {
  const [, pattern, parameter] = /^\(?\s*(?:(\{[^}]*)|(\w+))/.exec(source) ?? [];
  return (
    pattern?.match(/(?<=[{,]\s*)\w+/g) ?? source.match(new RegExp(`(?<=\\b${parameter}\\.)\\w+`, 'g')) ?? []
  );
}

/**
 * The fields declared so far, with each single value at its lowest and at its highest. Bounds are tried on
 * these as they are declared, so that a mistake is thrown from its own line.
 */
export class Samples {
  #names: readonly string[] = [];
  #low: Scope = {};
  #high: Scope = {};
  /** The fields on which some length depends. A shape shares one such set with its rows. */
  lengthsRead = new Set<string>();

  with(name: string, type: Field['type'] | Repeat): Samples {
    demand(
      typeof name === 'string' && NAME.test(name),
      `"${name}" is not a field name: use letters, digits and _`,
    );
    demand(!this.#names.includes(name), `two fields are named "${name}"`);
    const next = new Samples();
    [next.#names, next.#low, next.#high, next.lengthsRead] = [
      [...this.#names, name],
      { ...this.#low },
      { ...this.#high },
      this.lengthsRead,
    ];
    if (type.kind === 'repeat' || type.kind === 'list')
      this.#try(type.kind === 'list' ? type.length : type.count, true);
    if (type.kind === 'repeat') return next;
    const scalar = type.kind === 'list' ? type.item : type;
    for (const bound of [scalar.min, scalar.max]) this.#try(bound, scalar.spelling !== undefined);
    if (type.kind === 'list') return next;
    next.#low[name] = attempt(() => type.valueAt(type.range(this.#low)[0])) ?? type.valueAt(1n);
    next.#high[name] = attempt(() => type.valueAt(type.range(this.#high)[1])) ?? next.#low[name];
    return next;
  }

  /** The fields whose change from one extreme to the other changes the bound. */
  readBy(bound: Bound<number | bigint>): string[] {
    const at = (scope: Scope): string => String(attempt(() => resolve(bound, scope)));
    const differs = (name: string, scope: Scope, other: Scope): boolean =>
      at(scope) !== at({ ...scope, [name]: other[name] });
    return Object.keys(this.#low).filter(
      (name) => differs(name, this.#low, this.#high) || differs(name, this.#high, this.#low),
    );
  }

  #try(bound: Bound<number | bigint>, isLength: boolean): void {
    if (typeof bound !== 'function') return;
    if (isLength) for (const name of this.readBy(bound)) this.lengthsRead.add(name);
    const values = [this.#low, this.#high].map((scope) => attempt(() => bound(scope)));
    if (
      values.some((value) => typeof value === 'bigint' || (typeof value === 'number' && !Number.isNaN(value)))
    )
      return;
    const known = Object.keys(this.#low);
    const unknown = namesIn(String(bound)).find((name) => !known.includes(name));
    demand(
      !unknown,
      `a bound reads "${unknown}", but the single values before it are ${known.join(', ') || 'none'}`,
    );
    throw new TypeError(`a bound must give a number, but gave ${String(bound(this.#low))}`);
  }
}
