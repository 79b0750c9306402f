import { within } from '../bounds.ts';
import { type Choices, recordedChoices } from '../draw/constructed.ts';
import type { SeededRandom } from '../draw/random.ts';
import { type Case, type CaseShape, compareValues, type ScalarValue } from '../types.ts';
import { type CaseValue, conform, type Edit, slotsOf } from './conform.ts';
import { canEditByKinds, validReplay } from './shrink.ts';

function nudged(random: SeededRandom, slot: CaseValue): ScalarValue {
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
function rearranged(random: SeededRandom, slots: readonly CaseValue[]): ScalarValue[] {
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

/** One stretch of the choices repeats a short run of them. */
function otherChoices(random: SeededRandom, { size, values }: Choices): Choices {
  const [source, period] = [random.int(0, values.length), random.int(1, 4)];
  const from = random.int(0, values.length);
  const to = random.int(from, values.length);
  return {
    size,
    values: values.map((value, at) =>
      at >= from && at <= to ? (values[source + (at % period)] ?? 0) : value,
    ),
  };
}

/** A valid case that differs from `testCase` in one field, or undefined if the change broke a rule. */
export function mutate(shape: CaseShape, testCase: Case, random: SeededRandom): Case | undefined {
  const choices = recordedChoices(testCase);
  if (choices) return validReplay(shape, otherChoices(random, choices));
  if (!canEditByKinds(shape)) return undefined;
  const slots = slotsOf(shape, testCase);
  const { type } = random.pick(shape.fields);
  const field = slots.filter((slot) => slot.type === type);
  if (field.length === 0) return undefined;
  const values = field.length === 1 ? [nudged(random, field[0] as CaseValue)] : rearranged(random, field);
  let next = 0;
  const edit: Edit = {
    value: (_, old, other) => (other === type ? (values[next++ % values.length] ?? old) : old),
  };
  return conform(shape, testCase, edit);
}

/** With some of its last bits or digits cleared. Chance seldom gives a multiple of a high power of 2 or 10. */
function rounded(random: SeededRandom, value: bigint): bigint {
  const base = random.pick([2, 10]);
  const unit = BigInt(base) ** BigInt(random.int(1, value.toString(base).length));
  return value - (value % unit);
}

/**
 * Small changes to the values of one field. Several keep their sum or their differences, on which a rare
 * answer often rests.
 */
function slightlyChanged(
  random: SeededRandom,
  values: readonly bigint[],
  others: readonly bigint[],
): bigint[] {
  const [at, other] = [random.int(0, values.length - 1), random.int(0, values.length - 1)];
  const [value, second] = [values[at] as bigint, values[other] as bigint];
  const little = BigInt(random.pick([-2, -1, -1, 1, 1, 2]));
  const part = random.chance(0.5) ? little : (value * BigInt(random.int(1, 7))) / 8n;
  const shift = little * BigInt(random.int(1, 4));
  const inPlace = [
    () => values.with(at, value + little),
    () => values.with(at, random.pick(others)),
    () => values.with(at, random.pick([2n * value, value / 2n, -value, value + random.pick(others)])),
    () => values.with(at, rounded(random, value)),
  ];
  const ofSeveral = [
    () => values.map((each) => each + shift),
    () => values.with(at, second).with(other, value),
    () => values.with(at, value - part).with(other, second + part),
    () => values.toSpliced(at, 1, value - part, part),
    () => values.toSpliced(at, 2, value + (values[at + 1] ?? 0n)),
    () => values.toSpliced(other, 0, value),
    () => values.toSpliced(at, 1),
  ];
  return random.pick(values.length > 1 ? [...inPlace, ...ofSeveral] : inPlace)();
}

/**
 * The word with one letter changed, put in or taken out; with one of `words` in it or in its place; or with
 * every letter moved equally far round the alphabet, which keeps its pattern.
 */
function respelt(random: SeededRandom, { type, value }: CaseValue, words: readonly string[]): string {
  const text = value as string;
  const at = random.int(0, text.length - 1);
  const letters = type.kind === 'word' ? type.letters : '';
  // Other kinds do not tell their letters, and turn down later what does not fit.
  const fitting = words.filter((word) => !letters || [...word].every((letter) => letters.includes(letter)));
  if (fitting.length > 0 && random.chance(0.3)) {
    const word = random.pick(fitting);
    const [before, after] = [text.slice(0, at), text.slice(at)];
    return random.pick([
      word,
      word + text,
      text + word,
      before + word + after.slice(word.length),
      before + word + after,
    ]);
  }
  if (letters.length > 2 && random.chance(0.15)) {
    const steps = random.int(1, letters.length - 1);
    return text.replace(/./g, (old) => letters.charAt((letters.indexOf(old) + steps) % letters.length));
  }
  const letter = random.pick([
    ...(random.chance(0.7) ? text : (type.spelling?.varied(text, random) ?? text)),
  ]);
  const [put, taken] = random.pick([
    [letter, 1],
    [letter, 1],
    [letter, 0],
    ['', 1],
  ] as const);
  return text.slice(0, at) + put + text.slice(at + taken);
}

/** A valid case that is one small change away, or undefined if the change broke a rule. */
export function mutateSlightly(
  shape: CaseShape,
  testCase: Case,
  random: SeededRandom,
  words: readonly string[] = [],
): Case | undefined {
  if (recordedChoices(testCase) || !canEditByKinds(shape)) return mutate(shape, testCase, random);
  const slots = slotsOf(shape, testCase);
  const chosen = random.pick(slots);
  const { type } = chosen;
  const field = slots.filter((slot) => slot.type === type);
  let values: ScalarValue[];
  let lengths: [before: number, after: number];
  if (type.spelling) {
    const text = respelt(random, chosen, words);
    values = field.map((slot) => (slot === chosen ? text : slot.value));
    lengths = [(chosen.value as string).length, text.length];
  } else {
    const stepsOf = (slot: CaseValue): bigint => slot.type.stepsOf(slot.value);
    const changed = slightlyChanged(random, field.map(stepsOf), slots.map(stepsOf));
    // Numbers are brought within their bounds later, but a choice has no value outside its options.
    values = changed.map((steps) =>
      type.valueAt(type.kind === 'choice' ? within(steps, chosen.min, chosen.max) : steps),
    );
    lengths = [field.length, values.length];
  }
  // A list or a word that has changed its length takes with it the size that was equal to that length.
  const size = shape.fields.find(({ name, setsLength }) => setsLength && testCase[name] === lengths[0]);
  let next = 0;
  return conform(shape, testCase, {
    value(_, old, other) {
      if (other === type) return values[next++] ?? old;
      return other === size?.type ? lengths[1] : old;
    },
  });
}
