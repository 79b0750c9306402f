// Writes rows of values that have been drawn. The digits of four values are worked out at once, and a second
// pass then lays them end to end.
import { putDecimal, putDigits, writeDigits } from './digits';
import { fourBelow } from './random';

/**
 * Each column has two words. The first is the byte that follows its values. The second is its number of
 * decimal places, or if it is past `MOST_PLACES` the address of its next word.
 */
const COLUMN_BYTES: usize = 8;
const MOST_PLACES: usize = 7;

// V8 rebuilds a vector constant at every use, and loading one is quicker. Adding this to a double leaves its
// whole number, with the sign, in the low bits.
const TO_LOW_BITS = memory.data<f64>([6755399441055744, 6755399441055744], 16);
/** 2^45 / 10,000, 2^19 / 100 and 2^10 / 10, each rounded up, with the divisor after it. */
const BY_10_000 = memory.data<u32>(
  [3518437209, 3518437209, 3518437209, 3518437209, 10000, 10000, 10000, 10000],
  16,
);
const BY_100 = memory.data<u16>(
  [5243, 5243, 5243, 5243, 5243, 5243, 5243, 5243, 100, 100, 100, 100, 100, 100, 100, 100],
  16,
);
const BY_10 = memory.data<u16>([103, 103, 103, 103, 103, 103, 103, 103, 10, 10, 10, 10, 10, 10, 10, 10], 16);
/** Taken off before a product that is rounded to the nearest, so that it is rounded down. */
const ROUNDING = memory.data<u16>([3, 3, 3, 3, 3, 3, 3, 3], 16);

/** Each number below 100 as two bytes, the tens first. */
function digitPairs(twos: v128): v128 {
  const tens = i16x8.shr_u(i16x8.mul(twos, v128.load(BY_10)), 10);
  return v128.or(tens, i16x8.shl(i16x8.sub(twos, i16x8.mul(tens, v128.load(BY_10, 16))), 8));
}

/** Stores each value as a word, and its size as eight digits, which are right only below 10^8. */
function findDigits(count: usize, values: usize, integers: usize, digits: usize): void {
  for (let at: usize = 0; at < count << 3; at += 32) {
    const firstTwo = f64x2.add(v128.load(values + at), v128.load(TO_LOW_BITS));
    const lastTwo = f64x2.add(v128.load(values + at, 16), v128.load(TO_LOW_BITS));
    const four = i32x4.shuffle(firstTwo, lastTwo, 0, 2, 4, 6);
    v128.store(integers + (at >> 1), four);
    const sizes = i32x4.abs(four);
    const upper = i32x4.shr_u(inline.always(fourBelow(sizes, v128.load(BY_10_000))), 13);
    const fours = v128.or(upper, i32x4.shl(i32x4.sub(sizes, i32x4.mul(upper, v128.load(BY_10_000, 16))), 16));
    const hundreds = i16x8.shr_u(
      i16x8.q15mulr_sat_s(i16x8.sub(fours, v128.load(ROUNDING)), v128.load(BY_100)),
      4,
    );
    const rest = i16x8.sub(fours, i16x8.mul(hundreds, v128.load(BY_100, 16)));
    v128.store(
      digits + at,
      inline.always(digitPairs(i16x8.shuffle(hundreds, rest, 0, 8, 1, 9, 2, 10, 3, 11))),
    );
    v128.store(
      digits + at,
      inline.always(digitPairs(i16x8.shuffle(hundreds, rest, 4, 12, 5, 13, 6, 14, 7, 15))),
      16,
    );
  }
}

export function writeRows(count: usize, width: usize, values: usize, columns: usize, output: usize): usize {
  const columnsEnd = columns + width * COLUMN_BYTES;
  // What follows the table of columns is room for the first pass.
  const integers = columnsEnd;
  const integersEnd = integers + ((count * width) << 2);
  let digits = integersEnd + 16;
  findDigits(count * width, values, integers, digits);
  let to = output;
  let column = columns;
  for (let at = integers; at < integersEnd; at += 4, digits += 8) {
    const value = load<i32>(at);
    const word = load<usize>(column, 4);
    if (word <= MOST_PLACES) {
      store<u8>(to, 45);
      to += <usize>(value >>> 31);
      if (word !== 0) to += inline.always(putDecimal(to, load<u64>(digits), word));
      else if (<u32>(value + 99999999) < 199999999) to += inline.always(putDigits(to, load<u64>(digits)));
      else to += inline.always(writeDigits(to, <u64>(<u32>abs(value))));
    } else {
      v128.store(to, v128.load(word));
      v128.store(to, v128.load(word, 16), 16);
      store<usize>(column, word + value, 4);
      to += value;
    }
    store<u8>(to++, load<u8>(column));
    column += COLUMN_BYTES;
    column = select(columns, column, column === columnsEnd);
  }
  return to;
}
