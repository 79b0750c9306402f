import { writeDigits } from './digits';
import { CASE_PREFIX, casesUntilTen, lastDigitStep, NUMBER, nextTen, startNumber } from './label';

// The kinds of answer, as ../write/answer-writer.ts has them. 1 and 2 are phrases, and each kind
// from `TEXT` on has a pool.
const INTEGER = 0;
const BIGINT = 3;
const TEXT = 4;

/** The next unwritten byte of each pool of texts. */
const NEXT_IN_POOL = memory.data(12, 4);

function writeInteger(to: usize, value: i64): usize {
  store<u8>(to, 45);
  const start = to + <usize>(value < 0);
  const end = start + inline.always(writeDigits(start, <u64>abs(value)));
  store<u8>(end, 10);
  return end + 1;
}

function writeText(start: usize, from: usize, length: usize, labels: bool): usize {
  // No space follows a label at the end of its line.
  const to = start - <usize>(labels && (length === 0 || load<u8>(from) === 10));
  // Most texts fit two vectors, and a loop over so few could not be predicted.
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  for (let at: usize = 32; at < length; at += 16) v128.store(to + at, v128.load(from + at));
  store<u8>(to + length, 10);
  return to + length + <usize>(length === 0 || load<u8>(from + length - 1) !== 10);
}

function writeOther(to: usize, kind: usize, slot: usize, labels: bool): usize {
  if (kind === BIGINT) return writeInteger(to, load<i64>(slot));
  // Adding 2^52 leaves a whole number in the low bits of a double.
  const length = <usize>reinterpret<u64>(load<f64>(slot) + 4503599627370496);
  const next = NEXT_IN_POOL + ((kind - TEXT) << 2);
  const from = load<usize>(next);
  store<usize>(next, from + length);
  return inline.always(writeText(to, from, length, labels));
}

function writeAnswer(to: usize, kind: usize, slot: usize, phrases: usize, labels: bool): usize {
  if (kind - 1 < 2) {
    const phrase = phrases + (kind << 4);
    v128.store(to, v128.load(phrase));
    return to + load<u8>(phrase, 15);
  }
  if (kind === INTEGER) return inline.always(writeInteger(to, <i64>load<f64>(slot)));
  return inline.always(writeOther(to, kind, slot, labels));
}

export function formatAnswers(
  firstCase: f64,
  count: u32,
  kinds: usize,
  slots: usize,
  phrases: usize,
  texts: usize,
  bytes: usize,
  shorts: usize,
  output: usize,
): usize {
  let to = output;
  store<usize>(NEXT_IN_POOL, texts);
  store<usize>(NEXT_IN_POOL, bytes, 4);
  store<usize>(NEXT_IN_POOL, shorts, 8);
  if (firstCase === 0) {
    for (let index: u32 = 0; index < count; index++)
      to = inline.always(writeAnswer(to, load<u8>(kinds + index), slots + (index << 3), phrases, false));
    return to;
  }
  let digits = startNumber(firstCase);
  for (let index: u32 = 0; index < count; digits = inline.always(nextTen(digits))) {
    store<u8>(NUMBER + digits + 1, 32);
    let number = v128.load(NUMBER);
    const step = lastDigitStep(digits);
    const stop = min(count, index + casesUntilTen(digits));
    for (; index < stop; index++) {
      store<u64>(to, CASE_PREFIX);
      v128.store(to, number, 6);
      number = i8x16.add(number, step);
      to = inline.always(
        writeAnswer(to + 8 + digits, load<u8>(kinds + index), slots + (index << 3), phrases, true),
      );
    }
  }
  return to;
}
