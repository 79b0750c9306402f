import { type Case, compareValues, type ScalarValue } from '../model/layout.ts';
import type { TestSet } from '../model/problem.ts';
import { within } from '../shape/bounds.ts';
import { conform, type Edit, type Place, placesOf, stepsOf, valueAt } from '../shape/conform.ts';
import type { SeededRandom } from '../shape/random.ts';

function nudged(random: SeededRandom, place: Place): ScalarValue {
  const { type, value, min, max } = place;
  if (type.kind === 'word' && random.chance(0.7)) {
    const motif = Array.from({ length: random.int(1, 8) }, () => random.pick([...type.letters])).join('');
    return ''.padEnd((value as string).length, motif);
  }
  const steps = stepsOf(type, value);
  const reach = (max - min) >> BigInt(random.int(0, (max - min).toString(2).length));
  const target = random.pick([
    min,
    max,
    random.bigint(min, max),
    steps + random.bigint(-reach - 1n, reach + 1n),
    steps + random.bigint(-reach - 1n, reach + 1n),
  ]);
  return valueAt(type, within(target, min, max), value);
}

/** Orders and repetitions that are the usual worst cases of sorts, searches and hash tables. */
function rearranged(random: SeededRandom, places: readonly Place[]): ScalarValue[] {
  const values = places.map((place) => place.value);
  const rising = values.toSorted(compareValues);
  const few = Array.from({ length: random.int(1, 4) }, () => nudged(random, random.pick(places)));
  const [from, to] = [random.int(0, values.length), random.int(0, values.length)].sort(
    (left, right) => left - right,
  ) as [number, number];
  return random.pick<() => ScalarValue[]>([
    () => rising,
    () => rising.toReversed(),
    () => [...rising.filter((_, at) => at % 2 === 0), ...rising.filter((_, at) => at % 2 === 1).reverse()],
    () => random.shuffled(values),
    () => values.map((_, at) => few[at % few.length] as ScalarValue),
    () => places.map((place, at) => (at >= from && at < to ? nudged(random, place) : place.value)),
  ])();
}

/** A valid case that differs from `testCase` in one field, or undefined if the change broke a rule. */
export function mutate(set: TestSet, testCase: Case, random: SeededRandom): Case | undefined {
  const places = placesOf(set.shape, testCase);
  const name = random.pick([...new Set(places.map((place) => place.name))]);
  const field = places.filter((place) => place.name === name);
  if (field.length === 0) return undefined;
  const values = field.length === 1 ? [nudged(random, field[0] as Place)] : rearranged(random, field);
  let next = 0;
  const edit: Edit = { value: (_, old, owner) => (owner === name ? (values[next++] ?? old) : old) };
  return conform(set.shape, testCase, edit);
}
