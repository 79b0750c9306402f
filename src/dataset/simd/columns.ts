// Text as contests write it: digits, and one space or line feed after each number. Finding the bytes that
// are not digits then tokenises it, and checking that each is the right separator validates it.
import { JOIN_DIGITS, JOIN_EIGHTS, JOIN_FOURS, JOIN_TWOS, twoValues } from './values';

/** Subtracting the vector at +n leaves the values of the last n + 1 digits, with zeros in front. */
const KEEP_DIGITS = memory.data<i32>([
  -1, -1, -1, 0x30ffffff, 0x30303030, 0x30303030, 0x30303030, 0x30303030,
]);
/** Adding this makes the digits the ten lowest signed bytes. */
const DIGITS_TO_BOTTOM = memory.data<i32>([0x50505050, 0x50505050, 0x50505050, 0x50505050]);
const BOTTOM_NINE = memory.data<i32>([0x89898989, 0x89898989, 0x89898989, 0x89898989]);
const ENTRY_BYTES: usize = 48;

function otherBits(at: usize, shift: v128, nine: v128): u64 {
  return <u64>(<u32>i8x16.bitmask(i8x16.gt_s(i8x16.add(v128.load(at), shift), nine)));
}

function storeFour(to: usize, base: usize, bits: u64): u64 {
  const second = bits & (bits - 1);
  const third = second & (second - 1);
  const fourth = third & (third - 1);
  store<usize>(to, base + <usize>ctz(bits));
  store<usize>(to, base + <usize>ctz(second), 4);
  store<usize>(to, base + <usize>ctz(third), 8);
  store<usize>(to, base + <usize>ctz(fourth), 12);
  return fourth & (fourth - 1);
}

/** Lists the bytes that are not digits, and tells whether they exactly fill the list. */
function findSeparators(start: usize, end: usize, list: usize, listEnd: usize): bool {
  const shift = v128.load(DIGITS_TO_BOTTOM);
  const nine = v128.load(BOTTOM_NINE);
  let next = list;
  for (let at = start; at < end; at += 64) {
    let bits =
      inline.always(otherBits(at, shift, nine)) |
      (inline.always(otherBits(at + 16, shift, nine)) << 16) |
      (inline.always(otherBits(at + 32, shift, nine)) << 32) |
      (inline.always(otherBits(at + 48, shift, nine)) << 48);
    if (end - at < 64) bits &= ~((<u64>-1) << (<u64>(end - at)));
    let to = next;
    next += (<usize>popcnt(bits)) << 2;
    if (next > listEnd) return false;
    // Eight at a time, writing rubbish past the last, which the next block overwrites.
    for (; to < next; to += 32) {
      bits = inline.always(storeFour(to, at, bits));
      bits = inline.always(storeFour(to + 16, at, bits));
    }
  }
  return next === listEnd;
}

function digitsBefore(end: usize, lastDigit: usize): v128 {
  return i8x16.sub_sat_u(v128.load(end - 16), v128.load(lastDigit & 15, KEEP_DIGITS));
}

/**
 * `table` has an entry for each pair of numbers in two cases: both minima, both maxima, and both separators.
 * A value of 16 digits may be rounded, but then it is past any bound.
 */
export function readColumns(
  start: usize,
  end: usize,
  count: u32,
  table: usize,
  width: u32,
  ends: usize,
  values: usize,
): bool {
  if (count > <u32>(end - start) >> 1 || !findSeparators(start, end, ends, ends + ((<usize>count) << 2)))
    return false;
  const joinDigits = v128.load(JOIN_DIGITS);
  const joinTwos = v128.load(JOIN_TWOS);
  const joinFours = v128.load(JOIN_FOURS);
  const joinEights = v128.load(JOIN_EIGHTS);
  const tableEnd = table + <usize>width * ENTRY_BYTES;
  const pairsEnd = ends + ((<usize>(count >> 1)) << 3);
  let inBounds = i32x4.splat(-1);
  // Any bit above the low four means a number of no digits or over 16, or a wrong separator.
  let faults: usize = 0;
  let entry = table;
  let previous = start - 1;
  let to = values;
  for (let at = ends; at < pairsEnd; at += 8) {
    const leftEnd = load<usize>(at);
    const rightEnd = load<usize>(at, 4);
    const leftLast = leftEnd - previous - 2;
    const rightLast = rightEnd - leftEnd - 2;
    const separators = ((<usize>load<u8>(leftEnd)) << 8) | ((<usize>load<u8>(rightEnd)) << 16);
    faults |= leftLast | rightLast | (separators ^ load<usize>(entry, 32));
    const left = inline.always(digitsBefore(leftEnd, leftLast));
    const right = inline.always(digitsBefore(rightEnd, rightLast));
    const pair = inline.always(twoValues(left, right, joinDigits, joinTwos, joinFours, joinEights));
    v128.store(to, pair);
    inBounds = v128.and(
      inBounds,
      v128.and(f64x2.le(v128.load(entry), pair), f64x2.le(pair, v128.load(entry, 16))),
    );
    entry = select<usize>(table, entry + ENTRY_BYTES, entry + ENTRY_BYTES === tableEnd);
    previous = rightEnd;
    to += 16;
  }
  if (count & 1) {
    const lastEnd = load<usize>(pairsEnd);
    faults |= (lastEnd - previous - 2) | ((<usize>(load<u8>(lastEnd) ^ load<u8>(entry, 33))) << 8);
    const digits = digitsBefore(lastEnd, lastEnd - previous - 2);
    const last = f64x2.extract_lane(
      twoValues(digits, digits, joinDigits, joinTwos, joinFours, joinEights),
      0,
    );
    if (last < load<f64>(entry) || last > load<f64>(entry, 16)) return false;
    store<f64>(to, last);
    previous = lastEnd;
  }
  return faults < 16 && previous + 1 === end && i32x4.all_true(inBounds);
}
