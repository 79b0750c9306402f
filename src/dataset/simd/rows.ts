// Writes rows of values that have been drawn. The digits of four values are worked out at once, and a second
// pass then lays them end to end.
import { putDecimal, writeLong } from './digits';
import { fourBelow } from './random';

/**
 * Each column has two words. The first is the byte that follows its values. The second is its number of
 * decimal places, or `BIGINTS`, or if it is past those the address of its next word.
 */
const COLUMN_BYTES: usize = 8;
const MOST_PLACES: usize = 7;
const BIGINTS: usize = 8;

// V8 rebuilds a vector constant at every use, and loading one is quicker. Adding this to a double leaves its
// whole number, with the sign, in the low bits.
const TO_LOW_BITS = memory.data<f64>([6755399441055744, 6755399441055744], 16);
/** 2^45 / 10,000 and 2^22 / 625, each rounded up. */
const BY_10_000 = memory.data<u32>([3518437209, 3518437209, 3518437209, 3518437209], 16);
const BY_625 = memory.data<u32>([6711, 6711, 6711, 6711], 16);
const TEN_THOUSAND = memory.data<u16>([10000, 10000, 10000, 10000, 10000, 10000, 10000, 10000], 16);
/** 2^19 / 100 and 2^10 / 10, each rounded up, with the divisor after it. */
const BY_100 = memory.data<u16>(
  [5243, 5243, 5243, 5243, 5243, 5243, 5243, 5243, 100, 100, 100, 100, 100, 100, 100, 100],
  16,
);
const BY_10 = memory.data<u16>([103, 103, 103, 103, 103, 103, 103, 103, 10, 10, 10, 10, 10, 10, 10, 10], 16);
/** Taken off before a product that is rounded to the nearest, so that it is rounded down. */
const ROUNDING = memory.data<u16>([3, 3, 3, 3, 3, 3, 3, 3], 16);
const ASCII_ZEROS = memory.data<u32>([0x30303030, 0x30303030, 0x30303030, 0x30303030], 16);

/** Each number below 100 as two bytes, the tens first. */
function digitPairs(twos: v128): v128 {
  const tens = i16x8.shr_u(i16x8.mul(twos, v128.load(BY_10)), 10);
  return v128.or(tens, i16x8.shl(i16x8.sub(twos, i16x8.mul(tens, v128.load(BY_10, 16))), 8));
}

/** So many values are turned into digits at a time, which then stay in the nearest cache. */
const STRETCH: usize = 256;
/** A value's slot has the value in its first four bytes, and the digits of its size in its last ten. */
const SLOT_BYTES: usize = 16;
const MOST_DIGITS: usize = 10;
const FIRST_DIGIT: usize = SLOT_BYTES - MOST_DIGITS;

function fillSlots(values: usize, slots: usize, slotsEnd: usize): void {
  for (; slots < slotsEnd; slots += 4 * SLOT_BYTES, values += 32) {
    const firstTwo = f64x2.add(v128.load(values), v128.load(TO_LOW_BITS));
    const lastTwo = f64x2.add(v128.load(values, 16), v128.load(TO_LOW_BITS));
    const four = i32x4.shuffle(firstTwo, lastTwo, 0, 2, 4, 6);
    const sizes = i32x4.abs(four);
    const upper = i32x4.shr_u(inline.always(fourBelow(sizes, v128.load(BY_10_000))), 13);
    // A sixteenth of that fits 16 bits, where products are cheaper. So does each remainder.
    const tops = i32x4.shr_u(i32x4.dot_i16x8_s(i32x4.shr_u(upper, 4), v128.load(BY_625)), 22);
    const dividends = i16x8.shuffle(upper, i32x4.shl(sizes, 16), 0, 9, 2, 11, 4, 13, 6, 15);
    const quotients = v128.or(tops, i32x4.shl(upper, 16));
    const fours = i16x8.sub(dividends, i16x8.mul(quotients, v128.load(TEN_THOUSAND)));
    const hundreds = i16x8.shr_u(
      i16x8.q15mulr_sat_s(i16x8.sub(fours, v128.load(ROUNDING)), v128.load(BY_100)),
      4,
    );
    const rest = i16x8.sub(fours, i16x8.mul(hundreds, v128.load(BY_100, 16)));
    const ofTops = inline.always(digitPairs(i32x4.shl(tops, 16)));
    const ofFirstTwo = inline.always(digitPairs(i16x8.shuffle(hundreds, rest, 0, 8, 1, 9, 2, 10, 3, 11)));
    const ofLastTwo = inline.always(digitPairs(i16x8.shuffle(hundreds, rest, 4, 12, 5, 13, 6, 14, 7, 15)));
    const firstHeads = i32x4.shuffle(four, ofTops, 0, 4, 1, 5);
    const lastHeads = i32x4.shuffle(four, ofTops, 2, 6, 3, 7);
    v128.store(slots, i64x2.shuffle(firstHeads, ofFirstTwo, 0, 2));
    v128.store(slots, i64x2.shuffle(firstHeads, ofFirstTwo, 1, 3), 16);
    v128.store(slots, i64x2.shuffle(lastHeads, ofLastTwo, 0, 2), 32);
    v128.store(slots, i64x2.shuffle(lastHeads, ofLastTwo, 1, 3), 48);
  }
}

/** Writes a slot's digits less their leading zeros, and returns how many that is. No branch depends on that. */
function putSlot(to: usize, slot: usize): usize {
  const nonZero = i8x16.bitmask(i8x16.gt_s(v128.load(slot), i8x16.splat(0)));
  const first = <usize>ctz((nonZero >>> <i32>FIRST_DIGIT) | (1 << (<i32>(MOST_DIGITS - 1))));
  v128.store(to, v128.or(v128.load(slot + first, FIRST_DIGIT), v128.load(ASCII_ZEROS)));
  return MOST_DIGITS - first;
}

export function writeRows(count: usize, width: usize, values: usize, columns: usize, output: usize): usize {
  const columnsEnd = columns + width * COLUMN_BYTES;
  // What follows the table of columns is room for the slots.
  const slots = (columnsEnd + SLOT_BYTES) & ~(SLOT_BYTES - 1);
  let to = output;
  let column = columns;
  for (let done: usize = 0, total = count * width; done < total; done += STRETCH) {
    const slotsEnd = slots + min(STRETCH, total - done) * SLOT_BYTES;
    fillSlots(values + (done << 3), slots, slotsEnd);
    for (let slot = slots; slot < slotsEnd; slot += SLOT_BYTES) {
      const value = load<i32>(slot);
      const word = load<usize>(column, 4);
      store<u8>(to, 45);
      if (word === 0) {
        to += <usize>(value >>> 31);
        to += inline.always(putSlot(to, slot));
      } else if (word <= MOST_PLACES) {
        to += <usize>(value >>> 31);
        to += inline.always(putDecimal(to, load<u64>(slot, 8), word));
      } else if (word === BIGINTS) {
        const whole = load<i64>(values + (done << 3) + ((slot - slots) >> 1));
        to += <usize>(whole >>> 63);
        to += inline.always(writeLong(to, abs(whole)));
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
  }
  return to;
}
