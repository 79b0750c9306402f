// Every candidate is simpler at the first value in which it differs, so shrinking always ends.

import { cutsOf, within } from '../bounds.ts';
import {
  areSimpler,
  type Choices,
  recordedChoices,
  replay,
  shorterChoices,
  sizeRange,
} from '../draw/constructed.ts';
import { wholeLayout } from '../sizes.ts';
import type { Case, CaseShape, Scalar, ScalarValue } from '../types.ts';
import { visit } from '../walk.ts';
import { type CaseValue, conform, type Edit, slotsOf } from './conform.ts';

const SMALL_VALUES = 32n;
const MOST_MOVES = 128;
/**
 * With more slots than this, an item gets only a few candidates at a time, or a pass over them would never
 * end.
 */
const MANY_SLOTS = 40;

type Range = Pick<CaseValue, 'min' | 'max'>;

function simplest({ min, max }: Range): bigint {
  return within(0n, min, max);
}

function size(steps: bigint): bigint {
  return steps < 0n ? -steps : steps;
}

/**
 * Steps nearer to the simplest, simplest first: small values, ever shorter moves, and fewer bits or digits.
 */
function nearerSteps(steps: bigint, range: Range): bigint[] {
  const target = simplest(range);
  const sign = steps < target ? -1n : 1n;
  const found = new Set<bigint>([-steps]);
  for (let offset = 0n; offset < SMALL_VALUES; offset++) found.add(target + sign * offset);
  // A number of thousands of digits would otherwise give as many candidates, each as long as itself.
  const stride = BigInt(Math.ceil(size(steps).toString(2).length / MOST_MOVES));
  for (let move = size(steps - target); move > 0n; move >>= stride) found.add(steps - sign * move);
  for (const base of [2n, 10n]) {
    for (let power = base; power <= size(steps) * base; power *= base ** stride) {
      for (const near of [
        steps % power,
        steps / power,
        steps - (steps % power),
        steps - sign * power,
        sign * power,
        sign * (power - 1n),
      ])
        found.add(near);
    }
  }
  // Of two values equally far from zero, the positive one is the simpler.
  const rank = (value: bigint): bigint => 2n * size(value - target) + (value < 0n ? 1n : 0n);
  return [...found]
    .filter((value) => value >= range.min && value <= range.max && rank(value) < rank(steps))
    .sort((left, right) => Number(rank(left) - rank(right)));
}

/** The two simplest, the one halfway, and the nearest. */
function fewOf(nearer: readonly bigint[], steps: bigint): bigint[] {
  return nearer.filter((target, at) => at < 2 || at === nearer.length - 1 || target === steps / 2n);
}

function* editsAt(shape: CaseShape, slots: readonly CaseValue[], index: number): Generator<Edit> {
  const slot = slots[index] as CaseValue;
  const { type, value } = slot;
  const steps = type.stepsOf(value);
  if (!type.spelling && steps === simplest(slot)) return;
  const field = shape.fields.find((each) => each.type === type);
  const isOneOfMany = slots.length > MANY_SLOTS && !field?.isSingle;
  const nearer = isOneOfMany ? fewOf(nearerSteps(steps, slot), steps) : nearerSteps(steps, slot);
  const least = type.valueAt(simplest(slot), value);
  const setTo = (simpler: ScalarValue, cutAt?: number): Edit => ({
    value: (at, old) => (at === index ? simpler : old),
    cutAt,
  });

  // In a long list, most items do not matter: try a whole run of them at once.
  const alike = field?.isSingle ? 1 : slots.length - index;
  for (let run = alike; run > 1 && least !== value; run >>= isOneOfMany && index % 16 !== 0 ? 4 : 1)
    yield { value: (at, old, other) => (at >= index && at < index + run && other === type ? least : old) };
  for (const target of nearer) yield setTo(type.valueAt(target, value));

  const count = Number(steps);
  const cuts = field?.setsLength && (type.spelling || type.kind === 'int') ? [...cutsOf(count)] : [];
  for (const { at, width } of cuts.filter(({ width }) => count - width >= slot.min)) {
    const shorter = type.valueAt(BigInt(count - width), value, at);
    if (type.spelling) yield setTo(shorter);
    else yield* [{ ...setTo(shorter, at), renumber: { count, width } }, setTo(shorter, at)];
  }
  for (const spelling of type.spelling?.simpler(value as string) ?? []) yield setTo(spelling);

  // A failure often needs two values to stay equal, or a fixed distance apart.
  if (type.spelling || type.kind === 'choice') return;
  const later = slots.flatMap((other, at) => (at > index && other.type.kind === type.kind ? [at] : []));
  const twins = new Set(later.filter((at) => slots[at]?.value === value));
  for (const group of isOneOfMany ? [twins] : [twins, new Set(later)]) {
    for (const target of group.size > 0 ? nearer : []) {
      yield {
        value: (at, old, other) =>
          at === index || (group.has(at) && other.kind === type.kind)
            ? other.valueAt(other.stepsOf(old) - steps + target)
            : old,
      };
    }
  }
}

type Values = readonly (readonly [Scalar, ScalarValue])[];

function valuesOf(shape: CaseShape, testCase: Case): Values {
  const values: [Scalar, ScalarValue][] = [];
  visit(wholeLayout(shape), testCase, { value: (_, type, value) => values.push([type, value]) });
  return values;
}

/** Negative if the first value in which they differ is simpler on the left, and 0 if there is none. */
function compare(left: Values, right: Values): number {
  const at = left.findIndex(([, value], place) => value !== right[place]?.[1]);
  const [type, mine] = left[at] ?? [];
  const theirs = right[at]?.[1];
  if (!type || mine === undefined || theirs === undefined) return left.length - right.length;
  const [a, b] = [type.stepsOf(mine), type.stepsOf(theirs)];
  if (a !== b) return Number(size(a) - size(b) || b - a);
  // A decimal from a file may have more places than its steps show.
  return type.spelling?.compare(mine as string, theirs as string) ?? -1;
}

/** A sequence of candidates for each step. */
interface Steps {
  readonly count: number;
  at(step: number): Iterable<Case>;
}

function stepsByKinds(shape: CaseShape, testCase: Case): Steps {
  const slots = slotsOf(shape, testCase);
  const own = valuesOf(shape, testCase);
  return {
    count: slots.length,
    *at(index) {
      let previous = own;
      for (const edit of editsAt(shape, slots, index)) {
        const edited = conform(shape, testCase, edit);
        const values = edited ? valuesOf(shape, edited) : own;
        if (compare(values, own) >= 0 || compare(values, previous) === 0) continue;
        previous = values;
        yield edited as Case;
      }
    },
  };
}

/** What the user's function makes of these choices, if that fits the shape just as it is. */
export function validReplay(shape: CaseShape, choices: Choices): Case | undefined {
  const made = replay(shape, choices);
  const conformed = made && conform(shape, made, {});
  return conformed && compare(valuesOf(shape, conformed), valuesOf(shape, made)) === 0 ? made : undefined;
}

function stepsByChoices(shape: CaseShape, testCase: Case, choices: Choices): Steps {
  const { size: ownSize, values } = choices;
  const own = valuesOf(shape, testCase);
  const { min } = sizeRange(shape);
  const candidatesAt = (step: number): Iterable<Choices> => {
    if (step === 0)
      return nearerSteps(BigInt(ownSize), { min: BigInt(min), max: BigInt(ownSize) }).map((less) => ({
        size: Number(less),
        values,
      }));
    if (step === 1) return shorterChoices(choices, min);
    const value = BigInt(values[step - 2] as number);
    const nearer = nearerSteps(value, { min: -size(value), max: size(value) });
    return (values.length > MANY_SLOTS ? fewOf(nearer, value) : nearer).map((less) => ({
      size: ownSize,
      values: values.with(step - 2, size(less) < 2 ** 53 ? Number(less) : less),
    }));
  };
  return {
    count: 2 + values.length,
    *at(step) {
      let previous = own;
      for (const candidate of candidatesAt(step)) {
        const made = validReplay(shape, candidate);
        if (!made || !areSimpler(recordedChoices(made) as Choices, choices)) continue;
        const madeValues = valuesOf(shape, made);
        if (compare(madeValues, own) !== 0 && compare(madeValues, previous) !== 0) yield made;
        previous = madeValues;
      }
    },
  };
}

/**
 * Only the rules of `where` can tell whether an edited case is one that the user's function could have made.
 */
export function canEditByKinds({ construct, rules }: CaseShape): boolean {
  return !construct || rules.length > 0;
}

/**
 * Valid cases that are simpler than `testCase`, the boldest first. They come in steps, from `fromStep` round
 * to the one before it, so whoever takes one can go on from its step and need not try the early ones again.
 */
export function* simplerCases(
  shape: CaseShape,
  testCase: Case,
  fromStep = 0,
): Generator<{ readonly testCase: Case; readonly step: number }> {
  const choices = recordedChoices(testCase);
  if (!choices && !canEditByKinds(shape)) return;
  const steps = choices ? stepsByChoices(shape, testCase, choices) : stepsByKinds(shape, testCase);
  const first = fromStep < steps.count ? fromStep : 0;
  for (let done = 0; done < steps.count; done++) {
    const step = (first + done) % steps.count;
    for (const simpler of steps.at(step)) yield { testCase: simpler, step };
  }
}
