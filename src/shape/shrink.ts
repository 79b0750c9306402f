// Every step makes one place simpler and leaves the places before it alone, so shrinking always ends.

import type { Case, CaseShape, ScalarValue } from '../model/layout.ts';
import { within } from './bounds.ts';
import { conform, type Edit, type Place, placesOf, stepsOf, valueAt } from './conform.ts';

const SMALL_VALUES = 32n;
/** Cutting a long list at every position would cost more than all the rest. */
const MAX_CUTS = 64;

function simplest({ min, max }: Place): bigint {
  return within(0n, min, max);
}

function size(steps: bigint): bigint {
  return steps < 0n ? -steps : steps;
}

/** Steps nearer to the simplest, simplest first: small values, ever shorter moves, and fewer bits or digits. */
function nearerSteps(place: Place): bigint[] {
  const steps = stepsOf(place.type, place.value);
  const target = simplest(place);
  const sign = steps < target ? -1n : 1n;
  const found = new Set<bigint>([-steps]);
  for (let offset = 0n; offset < SMALL_VALUES; offset++) found.add(target + sign * offset);
  for (let move = size(steps - target); move > 0n; move /= 2n) found.add(steps - sign * move);
  for (const base of [2n, 10n]) {
    for (let power = base; power <= size(steps) * base; power *= base) {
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
    .filter((value) => value >= place.min && value <= place.max && rank(value) < rank(steps))
    .sort((left, right) => Number(rank(left) - rank(right)));
}

function* cutsOf(length: number): Generator<{ readonly at: number; readonly width: number }> {
  for (let width = length >> 1; width >= 1 && length / width <= MAX_CUTS; width >>= 1) {
    for (let at = 0; at + width <= length; at += width) yield { at, width };
    if (length % width !== 0) yield { at: length - width, width };
  }
}

function* simplerSpellings(word: string, letters: string): Generator<string> {
  for (const { at, width } of [{ at: 0, width: word.length }, ...cutsOf(word.length)]) {
    const before = word.slice(at, at + width);
    const choices =
      width === 1 ? letters.slice(0, Math.min(3, letters.indexOf(before))) : letters.slice(0, 1);
    for (const letter of choices)
      if (before !== letter.repeat(width))
        yield word.slice(0, at) + letter.repeat(width) + word.slice(at + width);
  }
}

function* editsAt(
  places: readonly Place[],
  index: number,
  changesLengths: (edit: Edit) => boolean,
): Generator<Edit> {
  const place = places[index] as Place;
  const { type, value } = place;
  const setTo = (simpler: ScalarValue, cutAt?: number): Edit => ({
    value: (at, old) => (at === index ? simpler : old),
    cutAt,
  });
  const nearer = nearerSteps(place);
  const steps = stepsOf(type, value);
  const least = valueAt(type, simplest(place), value);

  // In a long list, most items do not matter: try a whole run of them at once.
  const alike = places.slice(index).filter((other) => other.type === type).length;
  for (let run = alike; run > 1 && least !== value; run >>= 1) {
    yield {
      value: (at, old) => (at >= index && at < index + run && places[at]?.type === type ? least : old),
    };
  }
  for (const target of nearer) yield setTo(valueAt(type, target, value));

  const shorter = (width: number): ScalarValue | undefined =>
    steps - BigInt(width) >= place.min ? valueAt(type, steps - BigInt(width), value) : undefined;
  if (type.kind === 'word') {
    for (const { at, width } of cutsOf(Number(steps)))
      if (shorter(width) !== undefined) yield setTo(valueAt(type, steps - BigInt(width), value, at));
    for (const spelling of simplerSpellings(value as string, type.letters)) yield setTo(spelling);
  } else if (type.kind === 'int' && steps > 1n && steps > place.min && changesLengths(setTo(least))) {
    for (const { at, width } of cutsOf(Number(steps)))
      if (shorter(width) !== undefined) yield setTo(Number(steps) - width, at);
  }

  // A failure often needs two values to stay equal, or a fixed distance apart.
  if (type.kind === 'word' || type.kind === 'choice') return;
  const later = places.flatMap((other, at) => (at > index && other.type.kind === type.kind ? [at] : []));
  const twins = new Set(later.filter((at) => places[at]?.value === value));
  for (const group of [twins, new Set(later)].filter((members) => members.size > 0)) {
    for (const target of nearer) {
      yield {
        value: (at, old) =>
          at === index || (group.has(at) && typeof old === typeof value)
            ? valueAt(type, stepsOf(type, old) - steps + target)
            : old,
      };
    }
  }
}

/** Valid cases that are simpler than `testCase` at one of its `places`, the boldest first. */
export function* simplerAt(
  shape: CaseShape,
  testCase: Case,
  places: readonly Place[],
  index: number,
): Generator<Case> {
  const changesLengths = (edit: Edit): boolean => {
    const edited = conform(shape, testCase, edit);
    if (!edited) return true;
    const sizes = (all: readonly Place[]): number =>
      all.reduce((sum, { value }) => sum + (typeof value === 'string' ? value.length : 1), 0);
    return sizes(placesOf(shape, edited)) !== sizes(places);
  };
  const place = places[index] as Place;
  if (place.type.kind !== 'word' && stepsOf(place.type, place.value) === simplest(place)) return;
  for (const edit of editsAt(places, index, changesLengths)) {
    const simpler = conform(shape, testCase, edit);
    if (simpler) yield simpler;
  }
}
