import { EmptyRange, within } from '../bounds.ts';
import type { Drawing, Style } from '../types.ts';

type Bits = Drawing['random'];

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

const NEARBY: Partial<Record<Style, Style>> = { min: 'low', low: 'low', max: 'high', high: 'high' };

/** Where values at a bound have broken a rule, those near it may keep the rule and the point of a form too. */
export function nearby(style: Style | undefined): Style | undefined {
  return style === undefined ? undefined : NEARBY[style];
}

function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** A value whose number of binary digits is drawn evenly, or one beside a power of two. */
function drawMagnitude(random: Bits, min: number, max: number, besidePower: boolean): number {
  const negative = max <= 0 || (min < 0 && random.chance(0.5));
  const reach = negative ? -min : max;
  const digits = reach < 2 ** 32 ? 32 - Math.clz32(reach) : 64 - Math.clz32(reach / 2 ** 32);
  const exponent = random.int(0, Math.max(digits - 1, 0));
  const power = exponent < 30 ? 1 << exponent : 2 ** exponent;
  const size = besidePower ? power + random.int(-1, 1) : random.int(power, 2 * power - 1);
  return clamp(negative ? 0 - size : size, min, max);
}

/** On either side of where the usual types of number end. */
const TYPE_LIMITS = [31n, 32n, 53n, 63n]
  .map((bits) => 2n ** bits)
  .flatMap((limit) => [limit, limit - 1n, limit + 1n, -limit, -limit - 1n]);

/**
 * The bounds first. Then in turn the next value out from zero, and the next limit of a type or power of ten
 * or two.
 */
export function landmark(rank: number, min: bigint, max: bigint): bigint {
  const origin = within(0n, min, max);
  const turn = BigInt(Math.max(0, (rank >> 1) - 2));
  const limits = TYPE_LIMITS.filter((limit) => limit > min && limit < max);
  const exponent = turn - BigInt(limits.length);
  const powersOfTen = BigInt(String(max).length);
  const outward = min < 0n && turn % 2n === 1n ? -(turn + 1n) / 2n : min < 0n ? turn / 2n : turn;
  const power =
    limits[Number(turn)] ??
    (exponent < powersOfTen ? 10n ** exponent : 2n ** ((exponent - powersOfTen + 5n) % 128n));
  const value = [min, max, min + 1n, max - 1n][rank] ?? (rank % 2 === 0 ? origin + outward : power);
  // One that is out of range counts down from the top instead.
  return value >= min && value <= max ? value : max - (BigInt(rank >> 1) % (max - min + 1n));
}

export function checkNotEmpty<Value extends number | bigint>(min: Value, max: Value): void {
  if (!(min <= max)) throw new EmptyRange(`no value lies from ${min} to ${max}`);
}

function drawMixed(random: Bits, min: number, max: number): number {
  checkNotEmpty(min, max);
  const roll = random.bits() & 31;
  if (roll >= 8) return random.int(min, max);
  if (roll >= 4) return drawMagnitude(random, min, max, roll >= 6);
  const inward = random.chance(0.25) ? 1 : 0;
  return clamp(roll >= 2 ? max - inward : min + inward, min, max);
}

/** The part of a range to which a style keeps. */
export function styleRange(min: number, max: number, style: Style): [number, number] {
  if (style === 'min') return [min, min];
  if (style === 'max') return [max, max];
  if (style === 'high') return [Math.max(min, max - 3), max];
  if (style !== 'low') return [min, max];
  const nearestZero = clamp(0, min, max);
  return [Math.max(min, nearestZero - 3), Math.min(max, nearestZero + 3)];
}

export function drawInt(random: Bits, min: number, max: number, style: Style): number {
  if (style === 'mixed') return drawMixed(random, min, max);
  checkNotEmpty(min, max);
  if (typeof style === 'number') return Number(landmark(style, BigInt(min), BigInt(max)));
  switch (style) {
    case 'min':
      return min;
    case 'max':
      return max;
    case 'ends':
      return random.chance(0.5) ? min : max;
    case 'low':
    case 'high':
      return random.int(...styleRange(min, max, style));
    default:
      return random.int(min, max);
  }
}

/** The part of a range that a drawing's `most` and `spread` leave, the latter widened by `extra`. */
export function narrowed({ most, spread }: Drawing, min: number, max: number, extra = 0): [number, number] {
  const top = most === undefined ? max : Math.min(max, Math.max(most, min));
  if (spread === undefined || min > top) return [min, top];
  const origin = clamp(0, min, top);
  return [Math.max(min, origin - spread - extra), Math.min(top, origin + spread + extra)];
}

export function drawNarrowed(drawing: Drawing, min: number, max: number, style: Style): number {
  if (drawing.most === undefined && drawing.spread === undefined)
    return drawInt(drawing.random, min, max, style);
  return drawInt(drawing.random, ...narrowed(drawing, min, max), style);
}

/** Floyd's method: one draw an item, however nearly the list fills the range. */
export function distinctIntegers(random: Bits, length: number, min: number, max: number): number[] {
  if (max - min + 1 < length)
    throw new EmptyRange(`there are not ${length} different values from ${min} to ${max}`);
  const chosen = new Set<number>();
  for (let top = max - length + 1; top <= max; top++) {
    const value = random.int(min, top);
    chosen.add(chosen.has(value) ? top : value);
  }
  return random.shuffled([...chosen]);
}
