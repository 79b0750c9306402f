import { COLONS, LOW_BITS, passAnswer, SPACES, STOPS, textEnd, textStart } from './answer';
import { isSpace, RESULTS } from './bytes';
import { CASE_PREFIX, casesUntilTen, lastDigitStep, NUMBER, nextTen, startNumber } from './label';
import { compareTokens, SAME, sameBytes, UNSURE } from './same';

const SIX_BYTES: u64 = 0xffffffffffff;
const LOWER_CASE: u64 = 0x20202020;

/** Whether a whole label with this number, and whitespace after it, lies at `at`. */
function isLabel(at: usize, end: usize, number: v128, digits: usize): bool {
  if (at + 7 + digits >= end) return false;
  if (<usize>ctz(~i8x16.bitmask(i8x16.eq(v128.load(at, 6), number))) <= digits) return false;
  if (((load<u64>(at) & SIX_BYTES) | LOWER_CASE) !== (CASE_PREFIX | LOWER_CASE)) return false;
  const following = load<u8>(at + digits, 7);
  return following === 32 || isSpace(following);
}

export function pairCases(
  leftStart: usize,
  leftEnd: usize,
  rightStart: usize,
  rightEnd: usize,
  firstCase: f64,
  strict: bool,
  tolerance: f64,
  unequal: usize,
  capacity: u32,
): u32 {
  const stops = v128.load(STOPS);
  const spaces = v128.load(SPACES);
  const colons = v128.load(COLONS);
  const lowBits = v128.load(LOW_BITS);
  let left = leftStart;
  let right = rightStart;
  let digits = startNumber(firstCase);
  let number = v128.load(NUMBER);
  let untilTen = casesUntilTen(digits);
  let paired: u32 = 0;
  let listed: u32 = 0;
  const startsRight = isLabel(left, leftEnd, number, digits) && isLabel(right, rightEnd, number, digits);
  const room = startsRight ? capacity : 0;
  while (listed < room) {
    const leftNext = inline.always(passAnswer(left + 7 + digits, leftEnd, stops, spaces, colons, lowBits));
    const leftText = textStart;
    const leftTextEnd = textEnd;
    const rightNext = inline.always(passAnswer(right + 7 + digits, rightEnd, stops, spaces, colons, lowBits));

    if (--untilTen === 0) {
      digits = inline.always(nextTen(digits));
      number = v128.load(NUMBER);
      untilTen = 10;
    } else {
      number = i8x16.add(number, lastDigitStep(digits));
    }
    // Only the next label proves that an answer has ended.
    if (
      !inline.always(isLabel(leftNext, leftEnd, number, digits)) ||
      !inline.always(isLabel(rightNext, rightEnd, number, digits))
    )
      break;

    let finding = SAME;
    if (strict) {
      if (!inline.always(sameBytes(left, leftNext, right, rightNext))) finding = UNSURE;
    } else if (!inline.always(sameBytes(leftText, leftTextEnd, textStart, textEnd))) {
      finding = compareTokens(leftText, leftTextEnd, textStart, textEnd, tolerance);
    }
    if (finding !== SAME) {
      const entry = unequal + <usize>listed * 24;
      listed++;
      store<u32>(entry, paired);
      store<u32>(entry, finding, 4);
      store<u32>(entry, left, 8);
      store<u32>(entry, leftNext, 12);
      store<u32>(entry, right, 16);
      store<u32>(entry, rightNext, 20);
    }
    paired++;
    left = leftNext;
    right = rightNext;
  }
  store<u32>(RESULTS, listed);
  store<u32>(RESULTS, left, 4);
  store<u32>(RESULTS, right, 8);
  return paired;
}
