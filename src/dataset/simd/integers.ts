import { fourValues, JOIN_DIGITS, JOIN_EIGHTS, JOIN_FOURS, JOIN_TWOS, twoValues } from './values';

/** Loading at +n gives a mask of the last n lanes. */
const LAST_LANES = memory.data<i64>([0, 0, -1, -1]);

const ASCII_ZEROS = memory.data<i32>([0x30303030, 0x30303030, 0x30303030, 0x30303030]);
const NINES = memory.data<i32>([0x09090909, 0x09090909, 0x09090909, 0x09090909]);

/** How far each of eight bytes is from the last, twice over. */
const DISTANCES = memory.data<u8>([7, 6, 5, 4, 3, 2, 1, 0, 7, 6, 5, 4, 3, 2, 1, 0]);
/** Repeats the low byte of each of four words eight times. */
const SPREAD_LENGTHS = memory.data<i32>([
  0, 0, 0x04040404, 0x04040404, 0x08080808, 0x08080808, 0x0c0c0c0c, 0x0c0c0c0c,
]);

const SIGNS = memory.data<f64>([1, 1, -1, 1, 1, -1, -1, -1]);
const NAN_UNLESS_VALID = memory.data<f64>([f64.NaN, f64.NaN, 0, f64.NaN, f64.NaN, 0, 0, 0]);

/** The last `length` bytes before `end` as digit values, with zeros in front. */
function digitsBefore(end: usize, length: u32, zeros: v128): v128 {
  return v128.and(v128.xor(v128.load(end - 16), zeros), v128.load(LAST_LANES + min<u32>(length, 16)));
}

function isInteger(digits: v128, length: u32, nines: v128): bool {
  return <bool>(<u32>(length - 1 < 15) & <u32>!v128.any_true(i8x16.sub_sat_u(digits, nines)));
}

/** Adding 2^52 + 2^51 leaves a whole number in the low bits of a double. */
function asInteger(value: f64): i32 {
  return select<i32>(<i32>reinterpret<i64>(value + 6755399441055744), i32.MIN_VALUE, abs(value) < 2147483648);
}

/** Reads two tokens of any kind. */
function parseTwo(
  start: usize,
  marks: usize,
  ends: usize,
  values: usize,
  integers: usize,
  hasMinus: bool,
): void {
  const leftEnd = load<u32>(ends);
  const rightEnd = load<u32>(ends, 4);
  let leftLength = leftEnd - (load<u32>(marks) >> 1);
  let rightLength = rightEnd - (load<u32>(marks, 4) >> 1);
  let signs: usize = 0;
  if (hasMinus) {
    const leftIsNegative = <u32>(load<u8>(start + leftEnd - leftLength) === 45);
    const rightIsNegative = <u32>(load<u8>(start + rightEnd - rightLength) === 45);
    leftLength -= leftIsNegative;
    rightLength -= rightIsNegative;
    signs = leftIsNegative + 2 * rightIsNegative;
  }
  const zeros = v128.load(ASCII_ZEROS);
  const nines = v128.load(NINES);
  const left = inline.always(digitsBefore(start + leftEnd, leftLength, zeros));
  const right = inline.always(digitsBefore(start + rightEnd, rightLength, zeros));
  let pair = inline.always(
    twoValues(
      left,
      right,
      v128.load(JOIN_DIGITS),
      v128.load(JOIN_TWOS),
      v128.load(JOIN_FOURS),
      v128.load(JOIN_EIGHTS),
    ),
  );
  // Adding zero turns -0 into 0.
  if (hasMinus) pair = f64x2.add(f64x2.mul(pair, v128.load(SIGNS + (signs << 4))), v128.load(LAST_LANES));
  // Among words and numbers no branch could be predicted.
  const valid =
    <usize>inline.always(isInteger(left, leftLength, nines)) +
    2 * <usize>inline.always(isInteger(right, rightLength, nines));
  v128.store(values, v128.or(pair, v128.load(NAN_UNLESS_VALID + (valid << 4))));
  store<i32>(integers, inline.always(asInteger(load<f64>(values))));
  store<i32>(integers, inline.always(asInteger(load<f64>(values, 8))), 4);
}

/** The eight bytes before each of two ends. `lengths` has each token's length in all of its eight lanes. */
function shortDigits(before: usize, ends: usize, lengths: v128, distances: v128, zeros: v128): v128 {
  const left = v128.load64_zero(before + load<u32>(ends));
  const both = v128.load64_lane(before + load<u32>(ends, 4), left, 1);
  return v128.and(v128.xor(both, zeros), i8x16.gt_s(lengths, distances));
}

/** All ones for each of two tokens that holds anything but digits, which as a double is a NaN. */
function faultsOf(digits: v128, nines: v128): v128 {
  return i64x2.ne(i8x16.sub_sat_u(digits, nines), i64x2.splat(0));
}

/** Gives each token's value if it is an integer of up to 15 digits, else NaN; and again in 32 bits. */
export function parseIntegers(
  start: usize,
  count: u32,
  marks: usize,
  ends: usize,
  values: usize,
  integers: usize,
  hasMinus: bool,
  withValues: bool,
): void {
  const zeros = v128.load(ASCII_ZEROS);
  const nines = v128.load(NINES);
  const joinDigits = v128.load(JOIN_DIGITS);
  const joinTwos = v128.load(JOIN_TWOS);
  const joinFours = v128.load(JOIN_FOURS);
  const distances = v128.load(DISTANCES);
  const longest = i32x4.splat(hasMinus ? -1 : 8);
  const size = (<usize>count) << 2;
  // The count is made a multiple of four with empty tokens.
  v128.store(marks + size, i32x4.splat(0));
  v128.store(ends + size, i32x4.splat(0));
  for (let at: usize = 0; at < size; at += 16) {
    const to = values + (at << 1);
    const lengths = i32x4.sub(v128.load(ends + at), i32x4.shr_u(v128.load(marks + at), 1));
    if (v128.any_true(i32x4.gt_s(lengths, longest))) {
      inline.always(parseTwo(start, marks + at, ends + at, to, integers + at, hasMinus));
      inline.always(parseTwo(start, marks + at + 8, ends + at + 8, to + 16, integers + at + 8, hasMinus));
      continue;
    }
    // Four tokens of up to eight bytes, and with no sign, fit two vectors.
    const leftLengths = i8x16.swizzle(lengths, v128.load(SPREAD_LENGTHS));
    const rightLengths = i8x16.swizzle(lengths, v128.load(SPREAD_LENGTHS, 16));
    const left = inline.always(shortDigits(start - 8, ends + at, leftLengths, distances, zeros));
    const right = inline.always(shortDigits(start - 8, ends + at + 8, rightLengths, distances, zeros));
    const four = inline.always(fourValues(left, right, joinDigits, joinTwos, joinFours));
    const leftFaults = inline.always(faultsOf(left, nines));
    const rightFaults = inline.always(faultsOf(right, nines));
    const faults = i32x4.shuffle(leftFaults, rightFaults, 0, 2, 4, 6);
    v128.store(integers + at, v128.or(v128.andnot(four, faults), i32x4.shl(faults, 31)));
    if (!withValues) continue;
    const lastTwo = i32x4.shuffle(four, four, 2, 3, 2, 3);
    v128.store(to, v128.or(f64x2.convert_low_i32x4_s(four), leftFaults));
    v128.store(to, v128.or(f64x2.convert_low_i32x4_s(lastTwo), rightFaults), 16);
  }
}
