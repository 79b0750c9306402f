import { JOIN_DIGITS, JOIN_EIGHTS, JOIN_FOURS, JOIN_TWOS, twoValues } from './values';

/** Loading at +n gives a mask of the last n lanes. */
const LAST_LANES = memory.data<i64>([0, 0, -1, -1]);

const ASCII_ZEROS = memory.data<i32>([0x30303030, 0x30303030, 0x30303030, 0x30303030]);
const NINES = memory.data<i32>([0x09090909, 0x09090909, 0x09090909, 0x09090909]);

const SIGNS = memory.data<f64>([1, 1, -1, 1, 1, -1, -1, -1]);
const NAN_UNLESS_VALID = memory.data<f64>([f64.NaN, f64.NaN, 0, f64.NaN, f64.NaN, 0, 0, 0]);

/** The last `length` bytes before `end` as digit values, with zeros in front. */
function digitsBefore(end: usize, length: u32, zeros: v128): v128 {
  return v128.and(v128.xor(v128.load(end - 16), zeros), v128.load(LAST_LANES + min<u32>(length, 16)));
}

function isInteger(digits: v128, length: u32, nines: v128): bool {
  return <bool>(<u32>(length - 1 < 15) & <u32>!v128.any_true(i8x16.sub_sat_u(digits, nines)));
}

/** Gives each token's value if it is an integer of up to 15 digits, else NaN. */
export function parseIntegers(
  start: usize,
  count: u32,
  marks: usize,
  ends: usize,
  values: usize,
  hasMinus: bool,
): void {
  const zeros = v128.load(ASCII_ZEROS);
  const nines = v128.load(NINES);
  const joinDigits = v128.load(JOIN_DIGITS);
  const joinTwos = v128.load(JOIN_TWOS);
  const joinFours = v128.load(JOIN_FOURS);
  const joinEights = v128.load(JOIN_EIGHTS);
  const size = (<usize>count) << 2;
  // An odd count is made even with an empty token.
  store<u32>(marks + size, 0);
  store<u32>(ends + size, 0);
  for (let at: usize = 0; at < size; at += 8) {
    const leftEnd = load<u32>(ends + at);
    const rightEnd = load<u32>(ends + at, 4);
    let leftLength = leftEnd - (load<u32>(marks + at) >> 1);
    let rightLength = rightEnd - (load<u32>(marks + at, 4) >> 1);
    let signs: usize = 0;
    if (hasMinus) {
      const leftIsNegative = <u32>(load<u8>(start + leftEnd - leftLength) === 45);
      const rightIsNegative = <u32>(load<u8>(start + rightEnd - rightLength) === 45);
      leftLength -= leftIsNegative;
      rightLength -= rightIsNegative;
      signs = leftIsNegative + 2 * rightIsNegative;
    }
    const left = inline.always(digitsBefore(start + leftEnd, leftLength, zeros));
    const right = inline.always(digitsBefore(start + rightEnd, rightLength, zeros));
    let pair = inline.always(twoValues(left, right, joinDigits, joinTwos, joinFours, joinEights));
    // Adding zero turns -0 into 0.
    if (hasMinus) pair = f64x2.add(f64x2.mul(pair, v128.load(SIGNS + (signs << 4))), v128.load(LAST_LANES));
    // Among words and numbers no branch could be predicted.
    const valid =
      <usize>inline.always(isInteger(left, leftLength, nines)) +
      2 * <usize>inline.always(isInteger(right, rightLength, nines));
    v128.store(values + (at << 1), v128.or(pair, v128.load(NAN_UNLESS_VALID + (valid << 4))));
  }
}
