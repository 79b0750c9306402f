// Numbers such as 2 ** 32 are spelt out here. The bundler turns a named constant into a variable, which V8
// loads and divides by at every draw.
import type { Random } from '../types.ts';

export const COUNTER_STEP = 0x9e3779b9 | 0;
/** An integer from a range of up to this many takes one random number, and from a wider one two. */
export const NARROW_SPAN = 0x100000;
/** Turns a bigint into its two words, and back. */
const wide = new BigInt64Array(1);
const halves = new Int32Array(wide.buffer);

/** Doing it twice gives the value back. */
function fold(value: number): number {
  return value ^ (value >>> 16);
}

function stir(value: number): number {
  const bits = Math.imul(value, 0x85ebca6b);
  return Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
}

/** The finaliser of MurmurHash3: every input bit reaches every output bit. */
function mix(value: number): number {
  return fold(stir(fold(value)));
}

/**
 * The 32 random bits at one place of one stream, which are `mix(mix(counter) ^ fold(key))`. The folds between
 * the two mixes cancel.
 */
function bitsAt(counter: number, key: number): number {
  return fold(stir(stir(fold(counter)) ^ key));
}

/** A whole number below `span`. */
function scaled(bits: number, span: number): number {
  return (((bits >>> 0) / 2 ** 32) * span) | 0;
}

const operands = new BigInt64Array(2);
const operandWords = new Int32Array(operands.buffer);

/** Of the number in `wide`, rounded. */
function wideAsNumber(): number {
  return (halves[1] as number) * 2 ** 32 + ((halves[0] as number) >>> 0);
}

/**
 * One step of a long division: leaves in `wide` the remainder of `wide` followed by a word, give or take one
 * divisor. It needs no bigint past 64 bits, which V8 keeps in registers. The divisor must be below 2^62.
 */
function bringDown(word: number, divisor: bigint, rounded: number): void {
  const quotient = Math.floor((wideAsNumber() * 2 ** 32 + (word >>> 0)) / rounded);
  operandWords[0] = word;
  operandWords[1] = halves[0] as number;
  operandWords[2] = quotient;
  operandWords[3] = Math.floor(quotient / 2 ** 32);
  wide[0] = BigInt.asIntN(64, (operands[0] as bigint) - (operands[1] as bigint) * divisor);
}

/**
 * A counter-based generator with one stream for each case, so that case i depends on the seed and i
 * alone and any worker can start anywhere. Only integer operations are used, so every platform agrees.
 */
export class SeededRandom implements Random {
  /** dataset/simd/draw.ts starts streams from these too. */
  readonly seedLow: number;
  readonly seedHigh: number;
  /**
   * The counter and the key. dataset/codegen/draw-scalar.ts takes the same steps with them as `bits` does.
   */
  readonly state = new Int32Array(2);

  constructor(seed: number) {
    this.seedLow = mix((seed | 0) + 0x6a09e667);
    this.seedHigh = mix(Math.floor(seed / 2 ** 32) + this.seedLow + 0x3c6ef372);
    this.startStream(0);
  }

  startStream(index: number): void {
    const counter = mix(index ^ this.seedLow);
    this.state[0] = counter;
    const high = index < 2 ** 32 ? 0 : index / 2 ** 32;
    this.state[1] = stir(fold(((counter + (this.seedHigh | 0)) | 0) ^ high));
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    const state = this.state;
    const counter = ((state[0] as number) + COUNTER_STEP) | 0;
    state[0] = counter;
    return bitsAt(counter, state[1] as number);
  }

  int(min: number, max: number): number {
    const span = max - min + 1;
    // Scaling is uneven by at most one part in 2^32 / span, which is nothing for a narrow range.
    return span >= 1 && span <= NARROW_SPAN ? min + scaled(this.bits(), span) : this.#wideInt(min, max, span);
  }

  /** Apart, so that `int` is short enough for V8 to inline. */
  #wideInt(min: number, max: number, span: number): number {
    if (!(span >= 1)) throw new RangeError(`no integer lies from ${min} to ${max}`);
    if (span > 2 ** 44) return Number(this.bigint(BigInt(min), BigInt(max)));
    const fraction = ((this.bits() >>> 0) + (this.bits() >>> 12) / 0x100000) / 2 ** 32;
    return min + Math.floor(fraction * span);
  }

  /** The same as a `pick` of the letters for each code, but with the counter in a register. */
  fill(codes: Uint8Array, length: number, letters: string): void {
    const key = this.state[1] as number;
    let counter = this.state[0] as number;
    for (let at = 0; at < length; at++) {
      counter = (counter + COUNTER_STEP) | 0;
      codes[at] = letters.charCodeAt(scaled(bitsAt(counter, key), letters.length));
    }
    this.state[0] = counter;
  }

  /** Replaces each span by an `int` below it, with the counter in a register too. */
  belowEach(spans: Int32Array): Int32Array {
    const key = this.state[1] as number;
    let counter = this.state[0] as number;
    for (let at = 0; at < spans.length; at++) {
      const span = spans[at] as number;
      if (span <= NARROW_SPAN) {
        counter = (counter + COUNTER_STEP) | 0;
        spans[at] = scaled(bitsAt(counter, key), span);
      } else {
        this.state[0] = counter;
        spans[at] = this.int(0, span - 1);
        counter = this.state[0];
      }
    }
    this.state[0] = counter;
    return spans;
  }

  bigint(min: bigint, max: bigint): bigint {
    const span = max - min + 1n;
    if (span < 1n) throw new RangeError(`no integer lies from ${min} to ${max}`);
    // 32 bits more than the span needs, so that the remainder is as good as even.
    if (span < 0x4000_0000_0000_0000n) {
      wide[0] = span;
      const rounded = wideAsNumber();
      const words = halves[1] === 0 ? 2 : 3;
      wide[0] = 0n;
      for (let word = 0; word < words; word++) bringDown(this.bits(), span, rounded);
      const rest = wide[0] as bigint;
      return min + (rest < 0n ? rest + span : rest < span ? rest : rest - span);
    }
    let value = 0n;
    for (let needed = span << 32n; needed > 0n; needed >>= 32n)
      value = (value << 32n) | BigInt(this.bits() >>> 0);
    return min + (value % span);
  }

  chance(probability: number): boolean {
    return this.bits() >>> 0 < probability * 2 ** 32;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.int(0, items.length - 1)] as Item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    return shuffled(items, (last) => this.int(0, last));
  }
}

/** Fisher and Yates's method. `choose` gives a position from 0 to `last`. */
export function shuffled<Item>(items: readonly Item[], choose: (last: number) => number): Item[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = choose(last);
    const item = result[other] as Item;
    result[other] = result[last] as Item;
    result[last] = item;
  }
  return result;
}
