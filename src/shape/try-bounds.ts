// Bounds that are functions are tried once as they are declared, so that a mistake is thrown from its own line.
import type { Bound, List, Scalar, ScalarValue } from '../model/layout.ts';

/** A possible value for each earlier field; undefined for one that is not a single value. */
export type Samples = ReadonlyMap<string, ScalarValue | undefined>;

export function tryBound(bound: Bound<number | bigint>, samples: Samples): number | bigint {
  if (typeof bound !== 'function') return bound;
  const read = (_: object, name: string | symbol): ScalarValue => {
    const sample = samples.get(String(name));
    if (sample !== undefined) return sample;
    const known = [...samples.keys()].filter((earlier) => samples.get(earlier) !== undefined);
    throw new TypeError(
      `a bound reads "${String(name)}", but the single values before it are ${known.join(', ') || 'none'}`,
    );
  };
  const value = bound(new Proxy({}, { get: read }));
  if (typeof value === 'number' || typeof value === 'bigint') return value;
  throw new TypeError(`a bound must give a number, but gave ${String(value)}`);
}

/** Returns a sample of the type. */
export function tryBounds(type: Scalar | List, samples: Samples): ScalarValue | undefined {
  if (type.kind === 'choice') return type.options[0];
  if (type.kind === 'list') {
    tryBound(type.length, samples);
    tryBounds(type.item, samples);
    return undefined;
  }
  const min = tryBound(type.min, samples);
  tryBound(type.max, samples);
  if (type.kind === 'word') return type.letters.slice(0, 1).repeat(Math.max(1, Number(min)));
  return type.kind === 'bigint' ? BigInt(min) : Number(min);
}
