import { isSpace, RESULTS } from './bytes';
import { CASE_PREFIX, casesUntilTen, lastDigitStep, NUMBER, nextTen, startNumber } from './label';
import { compareTokens, SAME, sameBytes, UNSURE } from './same';

const SIX_BYTES: u64 = 0xffffffffffff;
const LOWER_CASE: u64 = 0x20202020;

/** Indexed by a byte's low four bits: the line breaks, and the # and colon that any label needs. */
const STOPS_LOW = memory.data<u8>([1, 0, 0, 35, 0, 0, 0, 0, 0, 0, 10, 0, 0, 13, 0, 0]);
const COLONS = memory.data<i32>([0x3a3a3a3a, 0x3a3a3a3a, 0x3a3a3a3a, 0x3a3a3a3a]);
const LOW_BITS = memory.data<i32>([0x0f0f0f0f, 0x0f0f0f0f, 0x0f0f0f0f, 0x0f0f0f0f]);

/** Whether a whole label with this number, and whitespace after it, lies at `at`. */
function isLabel(at: usize, end: usize, number: v128, digits: usize): bool {
  const agreeing = <usize>ctz(~i8x16.bitmask(i8x16.eq(v128.load(at, 6), number)));
  const prefix = (load<u64>(at) & SIX_BYTES) | LOWER_CASE;
  return (
    at + 7 + digits < end &&
    agreeing > digits &&
    prefix === (CASE_PREFIX | LOWER_CASE) &&
    isSpace(load<u8>(at + digits, 7))
  );
}

/** Where the line ends; or `end` if it does not, or if it could hide a label. */
function endOfPlainLine(start: usize, end: usize, stops: v128, colons: v128, lowBits: v128): usize {
  for (let at = start; at < end; at += 16) {
    const bytes = v128.load(at);
    const isStop = v128.or(
      i8x16.eq(i8x16.swizzle(stops, v128.and(bytes, lowBits)), bytes),
      i8x16.eq(bytes, colons),
    );
    const found = i8x16.bitmask(isStop);
    if (found !== 0) return load<u8>(at + <usize>ctz(found)) < 32 ? min(at + <usize>ctz(found), end) : end;
  }
  return end;
}

function skipSpace(start: usize, end: usize): usize {
  let at = start;
  while (isSpace(load<u8>(at)) && at < end) at++;
  return at;
}

function trimEnd(start: usize, end: usize): usize {
  let at = end;
  while (isSpace(load<u8>(at - 1)) && at > start) at--;
  return at;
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
  const stops = v128.load(STOPS_LOW);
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
  while (startsRight && listed < capacity) {
    const leftAnswer = left + 7 + digits;
    const rightAnswer = right + 7 + digits;
    const leftBreak = inline.always(endOfPlainLine(leftAnswer, leftEnd, stops, colons, lowBits));
    const rightBreak = inline.always(endOfPlainLine(rightAnswer, rightEnd, stops, colons, lowBits));
    const leftNext = inline.always(skipSpace(leftBreak + 1, leftEnd));
    const rightNext = inline.always(skipSpace(rightBreak + 1, rightEnd));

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
    } else if (!inline.always(sameBytes(leftAnswer, leftBreak, rightAnswer, rightBreak))) {
      const leftText = inline.always(skipSpace(leftAnswer, leftBreak));
      const rightText = inline.always(skipSpace(rightAnswer, rightBreak));
      const leftTextEnd = inline.always(trimEnd(leftText, leftBreak));
      const rightTextEnd = inline.always(trimEnd(rightText, rightBreak));
      if (!inline.always(sameBytes(leftText, leftTextEnd, rightText, rightTextEnd))) {
        finding = compareTokens(leftText, leftTextEnd, rightText, rightTextEnd, tolerance);
      }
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
