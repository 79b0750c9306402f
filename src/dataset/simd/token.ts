// One token at a time, for the kinds of value that have no column.
import { spaceBits } from './bytes';

const BIT_OF_ROW = memory.data<u8>([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
const ZEROS = ((<u64>0x30303030) << 32) | 0x30303030;
const HIGH_BITS = ((<u64>0x80808080) << 32) | 0x80808080;
const ABOVE_NINE = ((<u64>0x76767676) << 32) | 0x76767676;
const EVEN_BYTES = ((<u64>0x00ff00ff) << 32) | 0x00ff00ff;
const EVEN_PAIRS = ((<u64>0xffff) << 32) | 0xffff;
const POWERS_OF_TEN = memory.data<u64>([
  1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000, 10000000000, 100000000000,
  1000000000000, 10000000000000, 100000000000000, 1000000000000000,
]);

/** `alphabet` has, for each low half of a byte, a bit for each high half that makes a letter with it. */
export function skipLetters(start: usize, end: usize, alphabetLow: i64, alphabetHigh: i64): usize {
  const alphabet = i64x2.replace_lane(i64x2.splat(alphabetLow), 1, alphabetHigh);
  const rows = v128.load(BIT_OF_ROW);
  for (let at = start; at < end; at += 16) {
    const bytes = v128.load(at);
    const column = i8x16.swizzle(alphabet, v128.and(bytes, i8x16.splat(15)));
    const found = v128.and(column, i8x16.swizzle(rows, i8x16.shr_u(bytes, 4)));
    const others = <u32>i8x16.bitmask(i8x16.eq(found, i8x16.splat(0))) & ~inline.always(spaceBits(bytes));
    if (others !== 0) return at + <usize>ctz(others);
  }
  return end;
}

/** The value of up to 19 digits, eight at a time, or all ones if any is not a digit. */
function digitsValue(start: usize, end: usize): u64 {
  let value: u64 = 0;
  let faults: u64 = 0;
  for (let at = start, length = ((end - start - 1) & 7) + 1; at < end; at += length, length = 8) {
    let digits = (load<u64>(at) ^ ZEROS) << (<u64>(64 - 8 * length));
    faults |= digits | (digits + ABOVE_NINE);
    digits = (digits * 10 + (digits >> 8)) & EVEN_BYTES;
    digits = (digits * 100 + (digits >> 16)) & EVEN_PAIRS;
    value = value * 100000000 + <u64>(<u32>(digits * 10000 + (digits >> 32)));
  }
  return (faults & HIGH_BITS) === 0 ? value : <u64>-1;
}

export function storeBigint(start: usize, end: usize, to: usize): bool {
  const first = start + <usize>(load<u8>(start) === 45);
  if (end - first - 1 >= 19) return false;
  const size = <i64>inline.always(digitsValue(first, end));
  store<i64>(to, first > start ? -size : size);
  return size >= 0;
}

export function decimalValue(start: usize, end: usize): f64 {
  const first = start + <usize>(load<u8>(start) === 45);
  const points = <u32>i8x16.bitmask(i8x16.eq(v128.load(first), i8x16.splat(46)));
  const point = min(end, first + <usize>ctz(points));
  const places = end - point - <usize>(point < end);
  if (point === first || point - first + places > 15) return f64.NaN;
  const whole = <i64>inline.always(digitsValue(first, point));
  const fraction = <i64>inline.always(digitsValue(end - places, end));
  if ((whole | fraction) < 0) return f64.NaN;
  const scale = load<i64>(POWERS_OF_TEN + (places << 3));
  const steps = whole * scale + fraction;
  // Both operands are exact, so the quotient is the correctly rounded value.
  return <f64>select(-steps, steps, first > start) / <f64>scale;
}
