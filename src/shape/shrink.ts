// Every step makes one slot simpler and leaves the slots before it alone, so shrinking always ends.

import type { Case, CaseShape, ScalarValue } from '../model/layout.ts';
import { cutsOf, within } from './bounds.ts';
import { conform, type Edit, type Slot, slotsOf } from './conform.ts';

const SMALL_VALUES = 32n;

function simplest({ min, max }: Slot): bigint {
  return within(0n, min, max);
}

function size(steps: bigint): bigint {
  return steps < 0n ? -steps : steps;
}

/** Steps nearer to the simplest, simplest first: small values, ever shorter moves, and fewer bits or digits. */
function nearerSteps(slot: Slot): bigint[] {
  const steps = slot.type.stepsOf(slot.value);
  const target = simplest(slot);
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
    .filter((value) => value >= slot.min && value <= slot.max && rank(value) < rank(steps))
    .sort((left, right) => Number(rank(left) - rank(right)));
}

function* editsAt(
  slots: readonly Slot[],
  index: number,
  changesLengths: (edit: Edit) => boolean,
): Generator<Edit> {
  const slot = slots[index] as Slot;
  const { type, value } = slot;
  const setTo = (simpler: ScalarValue, cutAt?: number): Edit => ({
    value: (at, old) => (at === index ? simpler : old),
    cutAt,
  });
  const nearer = nearerSteps(slot);
  const steps = type.stepsOf(value);
  const least = type.valueAt(simplest(slot), value);

  // In a long list, most items do not matter: try a whole run of them at once.
  const alike = slots.slice(index).filter((other) => other.type === type).length;
  for (let run = alike; run > 1 && least !== value; run >>= 1) {
    yield {
      value: (at, old) => (at >= index && at < index + run && slots[at]?.type === type ? least : old),
    };
  }
  for (const target of nearer) yield setTo(type.valueAt(target, value));

  const shorter = (width: number): ScalarValue | undefined =>
    steps - BigInt(width) >= slot.min ? type.valueAt(steps - BigInt(width), value) : undefined;
  if (type.spelling) {
    for (const { at, width } of cutsOf(Number(steps)))
      if (shorter(width) !== undefined) yield setTo(type.valueAt(steps - BigInt(width), value, at));
    for (const spelling of type.spelling.simpler(value as string)) yield setTo(spelling);
  } else if (type.kind === 'int' && steps > 1n && steps > slot.min && changesLengths(setTo(least))) {
    for (const { at, width } of cutsOf(Number(steps)))
      if (shorter(width) !== undefined) yield setTo(Number(steps) - width, at);
  }

  // A failure often needs two values to stay equal, or a fixed distance apart.
  if (type.spelling || type.kind === 'choice') return;
  const later = slots.flatMap((other, at) => (at > index && other.type.kind === type.kind ? [at] : []));
  const twins = new Set(later.filter((at) => slots[at]?.value === value));
  for (const group of [twins, new Set(later)].filter((members) => members.size > 0)) {
    for (const target of nearer) {
      yield {
        value: (at, old) =>
          at === index || (group.has(at) && typeof old === typeof value)
            ? type.valueAt(type.stepsOf(old) - steps + target)
            : old,
      };
    }
  }
}

/** Valid cases that are simpler than `testCase` at one of its `slots`, the boldest first. */
export function* simplerAt(
  shape: CaseShape,
  testCase: Case,
  slots: readonly Slot[],
  index: number,
): Generator<Case> {
  const changesLengths = (edit: Edit): boolean => {
    const edited = conform(shape, testCase, edit);
    if (!edited) return true;
    const sizes = (all: readonly Slot[]): number =>
      all.reduce((sum, { value }) => sum + (typeof value === 'string' ? value.length : 1), 0);
    return sizes(slotsOf(shape, edited)) !== sizes(slots);
  };
  const slot = slots[index] as Slot;
  if (!slot.type.spelling && slot.type.stepsOf(slot.value) === simplest(slot)) return;
  for (const edit of editsAt(slots, index, changesLengths)) {
    const simpler = conform(shape, testCase, edit);
    if (simpler) yield simpler;
  }
}
