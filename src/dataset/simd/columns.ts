// Text as contests write it: digits, and one space or line feed after each number. Finding the bytes that
// are not digits then tokenises it, and checking that each is the right separator validates it.
import { RESULTS } from './bytes';
import { JOIN_DIGITS, JOIN_EIGHTS, JOIN_FOURS, JOIN_TWOS, twoValues } from './values';

/** Subtracting the vector at +n leaves the values of the last n + 1 digits, with zeros in front. */
const KEEP_DIGITS = memory.data<i32>([
  -1, -1, -1, 0x30ffffff, 0x30303030, 0x30303030, 0x30303030, 0x30303030,
]);
/** Adding this makes the digits the ten lowest signed bytes. */
const DIGITS_TO_BOTTOM = memory.data<i32>([0x50505050, 0x50505050, 0x50505050, 0x50505050]);
const BOTTOM_NINE = memory.data<i32>([0x89898989, 0x89898989, 0x89898989, 0x89898989]);
const ENTRY_BYTES: u32 = 48;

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

/** Lists the bytes that are not digits, until the list is full, and returns where it ends. */
function findSeparators(start: usize, end: usize, list: usize, listEnd: usize): usize {
  const shift = v128.load(DIGITS_TO_BOTTOM);
  const nine = v128.load(BOTTOM_NINE);
  let next = list;
  for (let at = start; at < end && next < listEnd; at += 64) {
    let bits =
      inline.always(otherBits(at, shift, nine)) |
      (inline.always(otherBits(at + 16, shift, nine)) << 16) |
      (inline.always(otherBits(at + 32, shift, nine)) << 32) |
      (inline.always(otherBits(at + 48, shift, nine)) << 48);
    if (end - at < 64) bits &= ~((<u64>-1) << (<u64>(end - at)));
    let to = next;
    next += (<usize>popcnt(bits)) << 2;
    // Eight at a time, writing rubbish past the last, which the next block overwrites.
    for (; to < next; to += 32) {
      bits = inline.always(storeFour(to, at, bits));
      bits = inline.always(storeFour(to + 16, at, bits));
    }
  }
  return min(next, listEnd);
}

function digitsBefore(end: usize, lastDigit: usize): v128 {
  return i8x16.sub_sat_u(v128.load(end - 16), v128.load(lastDigit & 15, KEEP_DIGITS));
}

/** Reads one pair of neighbours in every `stride` bytes of the list, against one entry of the table. */
function readPairs(from: usize, listEnd: usize, stride: usize, entry: usize, values: usize): bool {
  const joinDigits = v128.load(JOIN_DIGITS);
  const joinTwos = v128.load(JOIN_TWOS);
  const joinFours = v128.load(JOIN_FOURS);
  const joinEights = v128.load(JOIN_EIGHTS);
  const wanted = load<usize>(entry, 32);
  let least = v128.load(entry);
  let most = v128.load(entry, 16);
  // Any bit above the low four means a number of no digits or over 16, or a wrong separator.
  let faults: usize = 0;
  let to = values;
  for (let at = from; at < listEnd; at += stride) {
    const leftEnd = load<usize>(at, 4);
    const rightEnd = load<usize>(at, 8);
    const leftLast = leftEnd - load<usize>(at) - 2;
    const rightLast = rightEnd - leftEnd - 2;
    const separators = ((<usize>load<u8>(leftEnd)) << 8) | ((<usize>load<u8>(rightEnd)) << 16);
    faults |= leftLast | rightLast | (separators ^ wanted);
    const left = inline.always(digitsBefore(leftEnd, leftLast));
    const right = inline.always(digitsBefore(rightEnd, rightLast));
    const pair = inline.always(twoValues(left, right, joinDigits, joinTwos, joinFours, joinEights));
    v128.store(to, pair);
    least = f64x2.pmin(pair, least);
    most = f64x2.pmax(pair, most);
    to += stride << 1;
  }
  const keptBounds = v128.and(f64x2.eq(least, v128.load(entry)), f64x2.eq(most, v128.load(entry, 16)));
  return faults < 16 && i32x4.all_true(keptBounds);
}

/**
 * `table` has an entry for each column: both minima, both maxima and both separators of it and the next.
 * A value of 16 digits may be rounded, but then it is past any bound.
 */
export function readColumns(
  start: usize,
  end: usize,
  maxCases: u32,
  table: usize,
  width: u32,
  ends: usize,
  values: usize,
): u32 {
  // Each number lies between two entries of the list.
  store<usize>(ends, start - 1);
  const room = min(maxCases * width, <u32>(end - start) >> 1);
  const cases = <u32>((findSeparators(start, end, ends + 4, ends + 4 + (room << 2)) - ends - 4) >> 2) / width;
  const count = cases * width;
  if (count < 2) return 0;
  const lastEnd = ends + ((<usize>count) << 2);
  store<usize>(RESULTS, load<usize>(lastEnd) + 1);
  // With an odd count the last two pairs overlap.
  const last = count - 2;
  if (!readPairs(lastEnd - 8, lastEnd - 4, 8, table + (last % width) * ENTRY_BYTES, values + (last << 3)))
    return 0;
  const period = width << (width & 1);
  for (let first: u32 = 0; first < period; first += 2) {
    const entry = table + (first % width) * ENTRY_BYTES;
    if (!readPairs(ends + (first << 2), lastEnd - 4, period << 2, entry, values + (first << 3))) return 0;
  }
  return cases;
}
