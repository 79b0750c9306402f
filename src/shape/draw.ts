import {
  compareValues,
  type List,
  resolve,
  type Scalar,
  type ScalarValue,
  type Scope,
} from '../model/layout.ts';
import { decimalSteps, within } from './bounds.ts';
import type { SeededRandom } from './random.ts';

/**
 * How values are drawn from their range. `mixed` is mostly even, but favours the places where bugs live.
 * `rising` and `falling` order a list. A number picks the landmark of that rank.
 */
export type Style =
  'min' | 'max' | 'even' | 'mixed' | 'ends' | 'low' | 'high' | 'rising' | 'falling' | number;

/** The items of one list share a style, since a list of mixed values is never all large or all equal. */
export const LIST_STYLES: readonly Style[] = [
  'even',
  'even',
  'even',
  'mixed',
  'mixed',
  'ends',
  'low',
  'low',
  'high',
  'min',
  'max',
  'rising',
  'falling',
];

/** Earlier fields left no value for a later one, so the case has to be drawn again. */
export class EmptyRange extends Error {}

function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** A value whose number of binary digits is drawn evenly, or one beside a power of two. */
function drawMagnitude(random: SeededRandom, min: number, max: number, besidePower: boolean): number {
  const negative = max <= 0 || (min < 0 && random.chance(0.5));
  const reach = negative ? -min : max;
  const digits = reach < 2 ** 32 ? 32 - Math.clz32(reach) : 64 - Math.clz32(reach / 2 ** 32);
  const exponent = random.int(0, Math.max(digits - 1, 0));
  const power = exponent < 30 ? 1 << exponent : 2 ** exponent;
  const size = besidePower ? power + random.int(-1, 1) : random.int(power, 2 * power - 1);
  return clamp(negative ? 0 - size : size, min, max);
}

/** The bounds first; then in turn the next value out from zero and the next power of ten or two. */
function landmark(rank: number, min: bigint, max: bigint): bigint {
  const origin = within(0n, min, max);
  const turn = BigInt(Math.max(0, (rank >> 1) - 2));
  const powersOfTen = BigInt(String(max).length);
  const outward = min < 0n && turn % 2n === 1n ? -(turn + 1n) / 2n : min < 0n ? turn / 2n : turn;
  const power = turn < powersOfTen ? 10n ** turn : 2n ** ((turn - powersOfTen + 5n) % 128n);
  const value = [min, max, min + 1n, max - 1n][rank] ?? (rank % 2 === 0 ? origin + outward : power);
  // One that is out of range counts down from the top instead.
  return value >= min && value <= max ? value : max - (BigInt(rank >> 1) % (max - min + 1n));
}

function checkRange(min: number, max: number): void {
  if (!(min <= max)) throw new EmptyRange(`no value lies from ${min} to ${max}`);
}

export function drawMixed(random: SeededRandom, min: number, max: number): number {
  checkRange(min, max);
  const roll = random.bits() & 31;
  if (roll >= 8) return random.int(min, max);
  if (roll >= 4) return drawMagnitude(random, min, max, roll >= 6);
  const inward = random.chance(0.25) ? 1 : 0;
  return clamp(roll >= 2 ? max - inward : min + inward, min, max);
}

function drawInt(random: SeededRandom, min: number, max: number, style: Style): number {
  if (style === 'mixed') return drawMixed(random, min, max);
  checkRange(min, max);
  if (typeof style === 'number') return Number(landmark(style, BigInt(min), BigInt(max)));
  switch (style) {
    case 'min':
      return min;
    case 'max':
      return max;
    case 'ends':
      return random.chance(0.5) ? min : max;
    case 'low': {
      const nearestZero = clamp(0, min, max);
      return random.int(Math.max(min, nearestZero - 3), Math.min(max, nearestZero + 3));
    }
    case 'high':
      return random.int(Math.max(min, max - 3), max);
    default:
      return random.int(min, max);
  }
}

const BIGINT_MIX: readonly Style[] = ['even', 'even', 'even', 'even', 'mixed', 'mixed', 'ends', 'high'];

function drawBigint(random: SeededRandom, min: bigint, max: bigint, style: Style): bigint {
  if (min > max) throw new EmptyRange(`no value lies from ${min} to ${max}`);
  if (typeof style === 'number') return landmark(style, min, max);

  switch (style === 'mixed' ? random.pick(BIGINT_MIX) : style) {
    case 'min':
      return min;
    case 'max':
      return max;
    case 'ends':
      return random.chance(0.5) ? min : max;
    case 'low':
      return within(within(0n, min, max) + random.bigint(-3n, 3n), min, max);
    case 'high':
      return within(max - random.bigint(0n, 3n), min, max);
    case 'mixed': {
      const sign = max <= 0n || (min < 0n && random.chance(0.5)) ? -1n : 1n;
      const power = 1n << BigInt(random.int(0, (sign < 0n ? -min : max).toString(2).length - 1));
      return within(sign * (power + random.bigint(-1n, random.chance(0.5) ? 1n : power)), min, max);
    }
    default:
      return random.bigint(min, max);
  }
}

function drawWord(
  random: SeededRandom,
  type: Extract<Scalar, { kind: 'word' }>,
  scope: Scope,
  style: Style,
): string {
  const length = drawInt(random, Math.max(1, resolve(type.min, scope)), resolve(type.max, scope), style);
  const letterStyle =
    style === 'mixed' || typeof style === 'number'
      ? random.pick<Style>(['even', 'even', 'ends', 'low'])
      : style;
  let word = '';
  while (word.length < length) word += type.letters[drawInt(random, 0, type.letters.length - 1, letterStyle)];
  return word;
}

export function drawScalar(random: SeededRandom, type: Scalar, scope: Scope, style: Style): ScalarValue {
  switch (type.kind) {
    case 'int':
      return drawInt(
        random,
        Math.ceil(resolve(type.min, scope)),
        Math.floor(resolve(type.max, scope)),
        style,
      );
    case 'bigint':
      return drawBigint(random, BigInt(resolve(type.min, scope)), BigInt(resolve(type.max, scope)), style);
    case 'decimal': {
      const [low, high] = decimalSteps(resolve(type.min, scope), resolve(type.max, scope), type.places);
      return drawInt(random, low, high, style) / 10 ** type.places;
    }
    case 'choice':
      return type.options[
        drawInt(random, 0, type.options.length - 1, style === 'mixed' ? 'even' : style)
      ] as string;
    case 'word':
      return drawWord(random, type, scope, style);
  }
}

/** Floyd's method: one draw an item, however nearly the list fills the range. */
function distinctIntegers(random: SeededRandom, length: number, min: number, max: number): number[] {
  if (max - min + 1 < length)
    throw new EmptyRange(`there are not ${length} different values from ${min} to ${max}`);
  const chosen = new Set<number>();
  for (let top = max - length + 1; top <= max; top++) {
    const value = random.int(min, top);
    chosen.add(chosen.has(value) ? top : value);
  }
  return random.shuffled([...chosen]);
}

function drawDistinct(
  random: SeededRandom,
  item: Scalar,
  length: number,
  scope: Scope,
  style: Style,
): ScalarValue[] {
  if (item.kind === 'int') {
    const [min, max] = [resolve(item.min, scope), resolve(item.max, scope)];
    const low = style === 'max' || style === 'high' ? Math.max(min, max - length + 1) : min;
    return distinctIntegers(
      random,
      length,
      low,
      style === 'min' || style === 'low' ? Math.min(max, min + length - 1) : max,
    );
  }
  const chosen = new Set<ScalarValue>();
  for (let draws = 0; chosen.size < length; draws++) {
    if (draws > 30 * length) throw new EmptyRange(`there are not ${length} different values for a list`);
    chosen.add(drawScalar(random, item, scope, draws < length ? style : 'even'));
  }
  return [...chosen];
}

export function drawList(
  random: SeededRandom,
  list: List,
  length: number,
  scope: Scope,
  style: Style,
): ScalarValue[] {
  const items = list.distinct ? drawDistinct(random, list.item, length, scope, style) : [];
  while (items.length < length) items.push(drawScalar(random, list.item, scope, style));
  if (list.sorted || style === 'rising' || style === 'falling') items.sort(compareValues);
  return style === 'falling' && !list.sorted ? items.reverse() : items;
}
