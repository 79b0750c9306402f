import { breakBits, isSpace, RESULTS, spaceBits } from './bytes';

/** A bit for each whitespace byte among 64. Bytes from `end` on count as whitespace. */
function spaceMask(at: usize, end: usize): u64 {
  const mask =
    <u64>spaceBits(v128.load(at)) |
    ((<u64>spaceBits(v128.load(at, 16))) << 16) |
    ((<u64>spaceBits(v128.load(at, 32))) << 32) |
    ((<u64>spaceBits(v128.load(at, 48))) << 48);
  return end - at < 64 ? mask | ((<u64>-1) << (<u64>(end - at))) : mask;
}

function breakMask(at: usize): u64 {
  return (
    <u64>breakBits(v128.load(at)) |
    ((<u64>breakBits(v128.load(at, 16))) << 16) |
    ((<u64>breakBits(v128.load(at, 32))) << 32) |
    ((<u64>breakBits(v128.load(at, 48))) << 48)
  );
}

// Both functions find the first token of each line by addition: adding the line breaks to the
// whitespace sends a carry through every run of whitespace that holds a break, to the byte after it.

function carryOut(spaces: u64, breaks: u64, sum: u64): u64 {
  return (breaks | (spaces & ~sum)) >> 63;
}

export function skipLines(start: usize, end: usize, wanted: u32): usize {
  let left = wanted;
  let carry: u64 = 1;
  for (let at = start; at < end; at += 64) {
    const spaces = inline.always(spaceMask(at, end));
    const breaks = breakMask(at);
    const sum = spaces + breaks + carry;
    carry = carryOut(spaces, breaks, sum);
    let firsts = sum & ~spaces;
    const found = <u32>popcnt(firsts);
    if (found > left) {
      for (; left > 0; left--) firsts &= firsts - 1;
      store<u32>(RESULTS, wanted);
      return at + <usize>ctz(firsts);
    }
    left -= found;
  }
  store<u32>(RESULTS, wanted - left);
  return end;
}

/** Sixteen lanes that select nothing, then the identity: loading at +n moves n bytes to the right end. */
const RIGHT_ALIGN = memory.data<i8>([
  -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12,
  13, 14, 15,
]);

/** The token's value if it is an integer of up to 15 digits, else NaN. */
function integerAt(token: usize): f64 {
  const negative = load<u8>(token) === 45;
  const start = token + <usize>negative;
  const digits = i8x16.sub(v128.load(start), i8x16.splat(48));
  const length = <usize>ctz(~i8x16.bitmask(i8x16.le_u(digits, i8x16.splat(9))));
  if (length - 1 >= 15 || !isSpace(load<u8>(start + length))) return f64.NaN;
  const aligned = i8x16.swizzle(digits, v128.load(RIGHT_ALIGN + length));
  const twos = i16x8.shr_u(i16x8.mul(aligned, i16x8.splat(10 * 256 + 1)), 8);
  const fours = i32x4.dot_i16x8_s(twos, i32x4.splat((1 << 16) | 100));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(fours, fours), i32x4.splat((1 << 16) | 10000));
  const value = <i64>i32x4.extract_lane(eights, 0) * 100000000 + <i64>i32x4.extract_lane(eights, 1);
  return <f64>select<i64>(-value, value, negative);
}

export function tokenise(start: usize, end: usize, values: usize, marks: usize): u32 {
  let count: usize = 0;
  let carry: u64 = 1;
  let afterSpace: u64 = 1;
  for (let at = start; at < end; at += 64) {
    const spaces = inline.always(spaceMask(at, end));
    const breaks = breakMask(at);
    const sum = spaces + breaks + carry;
    carry = carryOut(spaces, breaks, sum);
    let tokens = ~spaces & ((spaces << 1) | afterSpace);
    afterSpace = spaces >> 63;
    for (; tokens !== 0; tokens &= tokens - 1) {
      const bit = ctz(tokens);
      const token = at + <usize>bit;
      store<f64>(values + (count << 3), integerAt(token));
      store<u32>(marks + (count << 2), ((<u32>(token - start)) << 1) | (<u32>(sum >> bit) & 1));
      count++;
    }
  }
  return <u32>count;
}
