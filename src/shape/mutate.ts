import { type Case, type CaseShape, compareValues, type ScalarValue } from '../model/layout.ts';
import { within } from './bounds.ts';
import { conform, type Edit, type Slot, slotsOf } from './conform.ts';
import type { SeededRandom } from './random.ts';

function nudged(random: SeededRandom, slot: Slot): ScalarValue {
  const { type, value, min, max } = slot;
  if (type.spelling && random.chance(0.7)) return type.spelling.varied(value as string, random);
  const steps = type.stepsOf(value);
  const reach = (max - min) >> BigInt(random.int(0, (max - min).toString(2).length));
  const target = random.pick([
    min,
    max,
    random.bigint(min, max),
    steps + random.bigint(-reach - 1n, reach + 1n),
    steps + random.bigint(-reach - 1n, reach + 1n),
  ]);
  return type.valueAt(within(target, min, max), value);
}

/** Orders and repetitions that are the usual worst cases of sorts, searches and hash tables. */
function rearranged(random: SeededRandom, slots: readonly Slot[]): ScalarValue[] {
  const values = slots.map((slot) => slot.value);
  const rising = values.toSorted(compareValues);
  const few = Array.from({ length: random.int(1, 4) }, () => nudged(random, random.pick(slots)));
  const [from, to] = [random.int(0, values.length), random.int(0, values.length)].sort(
    (left, right) => left - right,
  ) as [number, number];
  return random.pick<() => ScalarValue[]>([
    () => rising,
    () => rising.toReversed(),
    () => [...rising.filter((_, at) => at % 2 === 0), ...rising.filter((_, at) => at % 2 === 1).reverse()],
    () => random.shuffled(values),
    () => values.map((_, at) => few[at % few.length] as ScalarValue),
    () => slots.map((slot, at) => (at >= from && at < to ? nudged(random, slot) : slot.value)),
  ])();
}

/** A valid case that differs from `testCase` in one field, or undefined if the change broke a rule. */
export function mutate(shape: CaseShape, testCase: Case, random: SeededRandom): Case | undefined {
  const slots = slotsOf(shape, testCase);
  const name = random.pick([...new Set(slots.map((slot) => slot.name))]);
  const field = slots.filter((slot) => slot.name === name);
  if (field.length === 0) return undefined;
  const values = field.length === 1 ? [nudged(random, field[0] as Slot)] : rearranged(random, field);
  let next = 0;
  const edit: Edit = { value: (_, old, owner) => (owner === name ? (values[next++] ?? old) : old) };
  return conform(shape, testCase, edit);
}
