import { resolve, type Scalar, type ScalarValue, type Scope } from '../model/layout.ts';
import { decimalSteps } from './bounds.ts';
import type { SeededRandom } from './random.ts';

/** How values are drawn from their range. `mixed` is mostly even, but favours the places where bugs live. */
export type Style = 'min' | 'max' | 'even' | 'mixed' | 'ends' | 'low' | 'high';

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

export function drawInt(random: SeededRandom, min: number, max: number, style: Style): number {
  if (!(min <= max)) throw new EmptyRange(`no value lies from ${min} to ${max}`);
  switch (style) {
    case 'min':
      return min;
    case 'max':
      return max;
    case 'even':
      return random.int(min, max);
    case 'ends':
      return random.chance(0.5) ? min : max;
    case 'low': {
      const nearestZero = clamp(0, min, max);
      return random.int(Math.max(min, nearestZero - 3), Math.min(max, nearestZero + 3));
    }
    case 'high':
      return random.int(Math.max(min, max - 3), max);
    case 'mixed': {
      const roll = random.bits() & 31;
      if (roll >= 8) return random.int(min, max);
      if (roll >= 4) return drawMagnitude(random, min, max, roll >= 6);
      const inward = random.chance(0.25) ? 1 : 0;
      return clamp(roll >= 2 ? max - inward : min + inward, min, max);
    }
  }
}

function drawBigint(random: SeededRandom, min: bigint, max: bigint, style: Style): bigint {
  if (min > max) throw new EmptyRange(`no value lies from ${min} to ${max}`);
  const within = (value: bigint): bigint => (value < min ? min : value > max ? max : value);
  switch (
    style === 'mixed'
      ? random.pick<Style>(['even', 'even', 'even', 'even', 'mixed', 'mixed', 'ends', 'high'])
      : style
  ) {
    case 'min':
      return min;
    case 'max':
      return max;
    case 'even':
      return random.bigint(min, max);
    case 'ends':
      return random.chance(0.5) ? min : max;
    case 'low':
      return within(within(0n) + random.bigint(-3n, 3n));
    case 'high':
      return within(max - random.bigint(0n, 3n));
    case 'mixed': {
      const sign = max <= 0n || (min < 0n && random.chance(0.5)) ? -1n : 1n;
      const power = 1n << BigInt(random.int(0, (sign < 0n ? -min : max).toString(2).length - 1));
      return within(sign * (power + random.bigint(-1n, random.chance(0.5) ? 1n : power)));
    }
  }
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
    case 'word': {
      const length = drawInt(random, Math.max(1, resolve(type.min, scope)), resolve(type.max, scope), style);
      const letterStyle = style === 'mixed' ? random.pick<Style>(['even', 'even', 'ends', 'low']) : style;
      let word = '';
      while (word.length < length)
        word += type.letters[drawInt(random, 0, type.letters.length - 1, letterStyle)];
      return word;
    }
  }
}
