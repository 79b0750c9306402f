import { breakBits, isSpace, RESULTS } from './bytes';
import { CASE_PREFIX, casesUntilTen, lastDigitStep, NUMBER, nextTen, startNumber } from './label';

const SIX_BYTES: u64 = 0xffffffffffff;
const LOWER_CASE: u64 = 0x20202020;

/** Whether a whole label with this number, and whitespace after it, lies at `at`. */
function isLabel(at: usize, end: usize, number: v128, digits: usize): bool {
  const differing = ~i8x16.bitmask(i8x16.eq(v128.load(at, 6), number)) & ((2 << (<i32>digits)) - 1);
  const prefix = (load<u64>(at) & SIX_BYTES) | LOWER_CASE;
  return (
    at + 7 + digits < end &&
    differing === 0 &&
    prefix === (CASE_PREFIX | LOWER_CASE) &&
    isSpace(load<u8>(at + digits, 7))
  );
}

function endOfLine(start: usize, end: usize): usize {
  for (let at = start; at < end; at += 16) {
    const breaks = breakBits(v128.load(at));
    if (breaks !== 0) return min(at + <usize>ctz(breaks), end);
  }
  return end;
}

function skipSpace(start: usize, end: usize): usize {
  let at = start;
  while (at < end && isSpace(load<u8>(at))) at++;
  return at;
}

function sameBytes(left: usize, leftEnd: usize, right: usize, rightEnd: usize): bool {
  const length = leftEnd - left;
  if (length !== rightEnd - right) return false;
  for (let at: usize = 0; at < length; at += 16) {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(left + at), v128.load(right + at)));
    if (differing !== 0) return at + <usize>ctz(differing) >= length;
  }
  return true;
}

/** Whether the text could hide a label, which needs a # or a colon. */
function mayHoldLabel(start: usize, end: usize): bool {
  for (let at = start; at < end; at += 16) {
    const bytes = v128.load(at);
    const found = i8x16.bitmask(v128.or(i8x16.eq(bytes, i8x16.splat(35)), i8x16.eq(bytes, i8x16.splat(58))));
    if (found !== 0) return at + <usize>ctz(found) < end;
  }
  return false;
}

export function pairCases(
  leftStart: usize,
  leftEnd: usize,
  rightStart: usize,
  rightEnd: usize,
  firstCase: f64,
  strict: bool,
  unequal: usize,
  capacity: u32,
): u32 {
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
    const leftBreak = endOfLine(leftAnswer, leftEnd);
    const rightBreak = endOfLine(rightAnswer, rightEnd);
    const leftNext = skipSpace(leftBreak + 1, leftEnd);
    const rightNext = skipSpace(rightBreak + 1, rightEnd);

    if (--untilTen === 0) {
      digits = nextTen(digits);
      number = v128.load(NUMBER);
      untilTen = 10;
    } else {
      number = i8x16.add(number, lastDigitStep(digits));
    }
    // Only the next label proves that an answer has ended.
    if (!isLabel(leftNext, leftEnd, number, digits) || !isLabel(rightNext, rightEnd, number, digits)) break;
    if (mayHoldLabel(leftAnswer, leftBreak) || mayHoldLabel(rightAnswer, rightBreak)) break;

    const same = strict
      ? sameBytes(left, leftNext, right, rightNext)
      : sameBytes(leftAnswer, leftBreak, rightAnswer, rightBreak);
    if (!same) {
      const entry = unequal + <usize>listed * 20;
      listed++;
      store<u32>(entry, paired);
      store<u32>(entry, left, 4);
      store<u32>(entry, leftNext, 8);
      store<u32>(entry, right, 12);
      store<u32>(entry, rightNext, 16);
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
