import { writeDigits } from './digits';

// A case number is counted up as ASCII, "123:", so that no label costs a division.
// Its last digit counts in a register, and only every tenth case touches this memory.
export const NUMBER = memory.data(32, 16);

/** "Case #" as the low six bytes of a little-endian word. */
export const CASE_PREFIX: u64 = 0x232065736143;

/** Sets NUMBER and returns its count of digits. */
export function startNumber(value: f64): usize {
  const digits = writeDigits(NUMBER, <u64>value);
  store<u8>(NUMBER + digits, 58);
  return digits;
}

/** Moves NUMBER on to the next multiple of ten and returns its count of digits. */
export function nextTen(digits: usize): usize {
  store<u8>(NUMBER + digits - 1, 48);
  for (let at = NUMBER + digits - 1; at > NUMBER; ) {
    const digit = load<u8>(--at);
    store<u8>(at, digit === 57 ? 48 : digit + 1);
    if (digit !== 57) return digits;
  }
  store<u8>(NUMBER + digits, 48);
  store<u8>(NUMBER + digits + 1, 58);
  store<u8>(NUMBER, 49);
  return digits + 1;
}

const ONE_IN_LANE = memory.data<u8>([
  0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
]);

/** The vector that adds one to the last digit. */
export function lastDigitStep(digits: usize): v128 {
  return v128.load(ONE_IN_LANE + 16 - digits);
}

export function casesUntilTen(digits: usize): u32 {
  return 58 - <u32>load<u8>(NUMBER + digits - 1);
}
