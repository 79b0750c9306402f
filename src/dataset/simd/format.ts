import {
  CASE_PREFIX,
  casesUntilTen,
  lastDigitStep,
  NUMBER,
  nextTen,
  startNumber,
  writeDigits,
} from './label';

function writeInteger(to: usize, value: i64): usize {
  store<u16>(to, 32 | (45 << 8));
  const start = to + 1 + <usize>(value < 0);
  const end = start + writeDigits(start, <u64>abs(value));
  store<u8>(end, 10);
  return end + 1;
}

export function formatAnswers(
  firstCase: f64,
  count: u32,
  kinds: usize,
  integers: usize,
  phrases: usize,
  output: usize,
): usize {
  let to = output;
  let digits = startNumber(firstCase);
  for (let index: u32 = 0; index < count; digits = nextTen(digits)) {
    let number = v128.load(NUMBER);
    const step = lastDigitStep(digits);
    const stop = min(count, index + casesUntilTen(digits));
    for (; index < stop; index++) {
      store<u64>(to, CASE_PREFIX);
      v128.store(to, number, 6);
      to += 7 + digits;
      number = i8x16.add(number, step);
      const kind = <usize>load<u8>(kinds + index);
      if (kind === 0) {
        to = writeInteger(to, <i64>load<f64>(integers + (index << 3)));
      } else {
        const phrase = phrases + (kind << 4);
        v128.store(to, v128.load(phrase));
        to += load<u8>(phrase, 15);
      }
    }
  }
  return to;
}
