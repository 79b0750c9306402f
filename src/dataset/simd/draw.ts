// Draws one field of many cases, four cases at a time. Each case has its own stream, with a counter and a
// key. Nothing branches on the kind of draw, since no processor can predict which it will be.
import { listedBelow, listFlagged } from './flagged';
import { bitsAt, COUNTER_STEP, fold, fourBelow, NARROW_SPAN, stir } from './random';

export function startStreams(
  count: usize,
  counters: usize,
  keys: usize,
  firstLow: i32,
  firstHigh: i32,
  seedLow: i32,
  seedHigh: i32,
): void {
  let lows = i32x4.add(i32x4.splat(firstLow), i32x4(0, 1, 2, 3));
  for (let at: usize = 0; at < count << 2; at += 16) {
    const highs = i32x4.sub(i32x4.splat(firstHigh), i32x4.lt_u(lows, i32x4.splat(firstLow)));
    const start = inline.always(fold(v128.xor(lows, i32x4.splat(seedLow))));
    const counter = inline.always(fold(inline.always(stir(start))));
    const key = inline.always(fold(v128.xor(i32x4.add(counter, i32x4.splat(seedHigh)), highs)));
    v128.store(counters + at, counter);
    v128.store(keys + at, inline.always(stir(key)));
    lows = i32x4.add(lows, i32x4.splat(4));
  }
}

function digitsOf(size: i32): v128 {
  return i32x4.splat(32 - clz(size | 1));
}

/**
 * Two products, rounded down, each in the low word of its lane. A fraction is given as a double from 1 to 2.
 */
function twoScaled(fractions: v128, spans: v128): v128 {
  const products = f64x2.mul(f64x2.sub(fractions, f64x2.splat(1)), f64x2.convert_low_i32x4_s(spans));
  return f64x2.add(f64x2.floor(products), f64x2.splat(4503599627370496));
}

/** What `SeededRandom.int` adds to its minimum. `finer` is 0 where the span is narrow. */
function fourScaled(bits: v128, finer: v128, spans: v128): v128 {
  const lows = v128.or(i32x4.shl(bits, 20), i32x4.shr_u(finer, 12));
  const highs = v128.or(i32x4.shr_u(bits, 12), i32x4.splat(0x3ff00000));
  const lastSpans = i32x4.shuffle(spans, spans, 2, 3, 2, 3);
  const firstTwo = inline.always(twoScaled(i32x4.shuffle(lows, highs, 0, 4, 1, 5), spans));
  const lastTwo = inline.always(twoScaled(i32x4.shuffle(lows, highs, 2, 6, 3, 7), lastSpans));
  return i32x4.shuffle(firstTwo, lastTwo, 0, 2, 4, 6);
}

function storeFour(to: usize, stride: usize, values: v128): void {
  const firstTwo = f64x2.convert_low_i32x4_s(values);
  const lastTwo = f64x2.convert_low_i32x4_s(i32x4.shuffle(values, values, 2, 3, 2, 3));
  v128.store64_lane(to, firstTwo, 0);
  v128.store64_lane(to + stride, firstTwo, 1);
  v128.store64_lane(to + 2 * stride, lastTwo, 0);
  v128.store64_lane(to + 3 * stride, lastTwo, 1);
}

/** The words at four places of an array. */
function gathered(words: usize, places: usize): v128 {
  let four = v128.load32_zero(words + (load<u32>(places) << 2));
  four = v128.load32_lane(words + (load<u32>(places, 4) << 2), four, 1);
  four = v128.load32_lane(words + (load<u32>(places, 8) << 2), four, 2);
  return v128.load32_lane(words + (load<u32>(places, 12) << 2), four, 3);
}

/**
 * Draws a bound or a magnitude for each case of a list. The counters have been moved on for an even draw, by
 * `evenSteps` after the roll. A comparison gives all ones, which is -1, where it holds.
 */
function drawSpecial(
  list: usize,
  listEnd: usize,
  counters: usize,
  keys: usize,
  evenSteps: i32,
  least: i32,
  most: i32,
  values: usize,
  stride: usize,
): void {
  const step = i32x4.splat(COUNTER_STEP);
  const mins = i32x4.splat(least);
  const maxes = i32x4.splat(most);
  const drawsSign = least < 0 && most > 0;
  const mayBeWide = max(most, -least) > NARROW_SPAN;
  for (let at = list; at < listEnd; at += 16) {
    const key = inline.always(gathered(keys, at));
    const rolledAt = i32x4.sub(inline.always(gathered(counters, at)), i32x4.splat(evenSteps));
    // The roll is below 8. Its bit for 4 picks a magnitude, and its bit for 2 the kind or the bound.
    const roll = inline.always(bitsAt(rolledAt, key));
    const isMagnitude = i32x4.shr_s(i32x4.shl(roll, 29), 31);
    const isSecondKind = i32x4.shr_s(i32x4.shl(roll, 30), 31);

    const boundAt = i32x4.add(rolledAt, step);
    let counter = boundAt;
    let bits = inline.always(bitsAt(counter, key));
    const isInward = i32x4.eq(i32x4.shr_u(bits, 30), i32x4.splat(0));
    const bound = v128.bitselect(i32x4.add(maxes, isInward), i32x4.sub(mins, isInward), isSecondKind);

    let isNegative = i32x4.splat(most <= 0 ? -1 : 0);
    if (drawsSign) {
      isNegative = v128.not(i32x4.shr_s(bits, 31));
      counter = i32x4.add(counter, step);
      bits = inline.always(bitsAt(counter, key));
    }
    const digits = v128.bitselect(digitsOf(-least), digitsOf(most), isNegative);
    const exponent = inline.always(fourBelow(bits, digits));
    const power = i32x4.trunc_sat_f32x4_s(i32x4.shl(i32x4.add(exponent, i32x4.splat(127)), 23));
    const spans = v128.bitselect(i32x4.splat(3), power, isSecondKind);
    counter = i32x4.add(counter, step);
    bits = inline.always(bitsAt(counter, key));
    let offset: v128;
    if (mayBeWide) {
      const isWide = i32x4.gt_s(spans, i32x4.splat(NARROW_SPAN));
      const finer = v128.and(inline.always(bitsAt(i32x4.add(counter, step), key)), isWide);
      offset = inline.always(fourScaled(bits, finer, spans));
      counter = i32x4.add(counter, v128.and(step, isWide));
    } else offset = inline.always(fourBelow(bits, spans));
    const size = i32x4.add(i32x4.add(power, isSecondKind), offset);
    const magnitude = i32x4.sub(v128.xor(size, isNegative), isNegative);

    counter = v128.bitselect(counter, boundAt, isMagnitude);
    const four = i32x4.min_s(i32x4.max_s(v128.bitselect(magnitude, bound, isMagnitude), mins), maxes);
    const firstTwo = f64x2.convert_low_i32x4_s(four);
    const lastTwo = f64x2.convert_low_i32x4_s(i32x4.shuffle(four, four, 2, 3, 2, 3));
    v128.store32_lane(counters + (load<u32>(at) << 2), counter, 0);
    v128.store32_lane(counters + (load<u32>(at, 4) << 2), counter, 1);
    v128.store32_lane(counters + (load<u32>(at, 8) << 2), counter, 2);
    v128.store32_lane(counters + (load<u32>(at, 12) << 2), counter, 3);
    v128.store64_lane(values + load<usize>(at) * stride, firstTwo, 0);
    v128.store64_lane(values + load<usize>(at, 4) * stride, firstTwo, 1);
    v128.store64_lane(values + load<usize>(at, 8) * stride, lastTwo, 0);
    v128.store64_lane(values + load<usize>(at, 12) * stride, lastTwo, 1);
  }
}

/**
 * The twin of `drawMixed` in shape/draw/values.ts. Every case first gets an even value, which three in four
 * keep. The others are listed, and drawn again together.
 */
export function drawMixed(
  count: u32,
  counters: usize,
  keys: usize,
  least: i32,
  most: i32,
  values: usize,
  stride: usize,
  list: usize,
): void {
  const step = i32x4.splat(COUNTER_STEP);
  const mins = i32x4.splat(least);
  const spans = i32x4.splat(most - least + 1);
  const isWide = most - least >= NARROW_SPAN;
  let listEnd = list;
  for (let place: u32 = 0; place < count; place += 4) {
    const key = v128.load(keys + (place << 2));
    let counter = i32x4.add(v128.load(counters + (place << 2)), step);
    const highRoll = i32x4.shr_u(i32x4.shl(inline.always(bitsAt(counter, key)), 27), 30);
    listEnd = inline.always(listFlagged(listEnd, place, i32x4.eq(highRoll, i32x4.splat(0))));
    counter = i32x4.add(counter, step);
    const bits = inline.always(bitsAt(counter, key));
    let offset: v128;
    if (isWide) {
      counter = i32x4.add(counter, step);
      offset = inline.always(fourScaled(bits, inline.always(bitsAt(counter, key)), spans));
    } else offset = inline.always(fourBelow(bits, spans));
    v128.store(counters + (place << 2), counter);
    inline.always(storeFour(values + <usize>place * stride, stride, i32x4.add(mins, offset)));
  }
  if (listEnd === list) return;
  // The last four are filled up with the last case, which then gets the same value more than once.
  v128.store(listEnd, v128.load32_splat(listEnd - 4));
  drawSpecial(
    list,
    listEnd,
    counters,
    keys,
    isWide ? 2 * COUNTER_STEP : COUNTER_STEP,
    least,
    most,
    values,
    stride,
  );
}

export function drawBelow(count: usize, counters: usize, keys: usize, span: i32, to: usize): void {
  for (let at: usize = 0; at < count << 2; at += 16) {
    const counter = i32x4.add(v128.load(counters + at), i32x4.splat(COUNTER_STEP));
    const bits = inline.always(bitsAt(counter, v128.load(keys + at)));
    v128.store(counters + at, counter);
    v128.store(to + at, inline.always(fourBelow(bits, i32x4.splat(span))));
  }
}

export function listAimed(count: u32, picks: usize, aims: usize, aim: i32, list: usize): u32 {
  let end = list;
  for (let place: u32 = 0; place < count; place += 4) {
    const isPicked = i32x4.shl(v128.load(picks + (place << 2)), 31);
    const isOwn = i32x4.eq(v128.load(aims + (place << 2)), i32x4.splat(aim));
    end = inline.always(listFlagged(end, place, v128.and(isPicked, isOwn)));
  }
  return listedBelow(list, end, count);
}

/** One stream gives all the values, each `step` further on than the last. */
export function drawEvenly(
  count: usize,
  counter: i32,
  step: i32,
  key: i32,
  first: i32,
  spacing: i32,
  span: i32,
  values: usize,
  stride: usize,
): void {
  const keys = i32x4.splat(key);
  const spans = i32x4.splat(span);
  let counters = i32x4.add(i32x4.splat(counter), i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(step)));
  for (let to = values, end = values + count * stride; to < end; to += stride << 2) {
    const bits = inline.always(bitsAt(counters, keys));
    let steps: v128;
    if (span > NARROW_SPAN) {
      const finer = inline.always(bitsAt(i32x4.add(counters, i32x4.splat(COUNTER_STEP)), keys));
      steps = inline.always(fourScaled(bits, finer, spans));
    } else steps = inline.always(fourBelow(bits, spans));
    inline.always(
      storeFour(to, stride, i32x4.add(i32x4.splat(first), i32x4.mul(steps, i32x4.splat(spacing)))),
    );
    counters = i32x4.add(counters, i32x4.splat(step << 2));
  }
}
