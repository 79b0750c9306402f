// Draws one 64-bit field of many cases. It is the twin of `drawBigint` in shape/kinds/bigint.ts, in the mixed
// style, for bounds whose sizes and whose difference are below 2^62.
import { bitsAt, COUNTER_STEP } from './random';

const WORD = <u64>4294967296;

/** The remainder of 96 random bits by a span of at least 2^32. The quotient's last word is estimated. */
function wideRemainder(firstTwo: u64, third: u32, span: i64): i64 {
  const rest = <i64>(firstTwo % <u64>span);
  const quotient = <i64>Math.floor((<f64>rest * <f64>WORD + <f64>third) / <f64>span);
  const near = ((rest << 32) | <i64>third) - quotient * span;
  return near + (span & (near >> 63)) - select<i64>(span, 0, near >= span);
}

/** The number of random words that `SeededRandom.bigint` takes. */
function wordsFor(span: i64): i32 {
  return 2 + <i32>(<u64>span >= WORD);
}

/** What `SeededRandom.bigint` adds to its minimum, from the last three lanes. */
function below(span: i64, bits: v128): i64 {
  const firstTwo =
    ((<u64>(<u32>i32x4.extract_lane(bits, 1))) << 32) | <u64>(<u32>i32x4.extract_lane(bits, 2));
  return <u64>span < WORD
    ? <i64>(firstTwo % <u64>span)
    : inline.always(wideRemainder(firstTwo, i32x4.extract_lane(bits, 3), span));
}

/** The next four numbers of a stream. */
function nextFour(counter: i32, key: i32): v128 {
  const steps = i32x4(COUNTER_STEP, 2 * COUNTER_STEP, 3 * COUNTER_STEP, 4 * COUNTER_STEP);
  return inline.always(bitsAt(i32x4.add(i32x4.splat(counter), steps), i32x4.splat(key)));
}

/** A value whose number of binary digits is drawn evenly. It moves on the counter at `counterAt`. */
function drawMagnitude(counterAt: usize, key: i32, least: i64, most: i64): i64 {
  let counter = load<i32>(counterAt);
  let isNegative = most <= 0;
  if (least < 0 && most > 0) {
    isNegative = i32x4.extract_lane(inline.always(nextFour(counter, key)), 0) >= 0;
    counter += COUNTER_STEP;
  }
  const digits = 64 - clz((isNegative ? -least : most) | 1);
  const exponent = (<u64>(<u32>i32x4.extract_lane(inline.always(nextFour(counter, key)), 0)) * digits) >> 32;
  const power = (<i64>1) << exponent;
  const bits = inline.always(nextFour(counter + COUNTER_STEP, key));
  const span = select<i64>(3, power + 2, i32x4.extract_lane(bits, 0) >= 0);
  store<i32>(counterAt, counter + (2 + wordsFor(span)) * COUNTER_STEP);
  const size = power - 1 + inline.always(below(span, bits));
  return min(max(select<i64>(-size, size, isNegative), least), most);
}

export function drawBigints(
  count: usize,
  counters: usize,
  keys: usize,
  least: i64,
  most: i64,
  values: usize,
  stride: usize,
): void {
  const span = most - least + 1;
  for (let at: usize = 0; at < count << 2; at += 4, values += stride) {
    const counter = load<i32>(counters + at);
    const key = load<i32>(keys + at);
    const bits = inline.always(nextFour(counter, key));
    // Of eight rolls, four are even, two a magnitude, one a bound and one near the maximum. Only a magnitude
    // is a branch, since no processor can predict the roll.
    const roll = <u32>i32x4.extract_lane(bits, 0) >> 29;
    if (roll >> 1 === 2) {
      store<i32>(counters + at, counter + COUNTER_STEP);
      store<i64>(values, inline.always(drawMagnitude(counters + at, key, least, most)));
      continue;
    }
    const even = least + inline.always(below(span, bits));
    const bound = select<i64>(least, most, i32x4.extract_lane(bits, 1) >= 0);
    const high = max(most - <i64>(i32x4.extract_lane(bits, 2) & 3), least);
    const words = select<i32>(wordsFor(span), 1 + <i32>(roll & 1), roll < 4);
    store<i32>(counters + at, counter + (1 + words) * COUNTER_STEP);
    store<i64>(values, select<i64>(even, select<i64>(high, bound, roll & 1), roll < 4));
  }
}
