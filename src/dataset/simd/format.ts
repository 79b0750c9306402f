import { writeDigits } from './digits';
import { CASE_PREFIX, casesUntilTen, lastDigitStep, NUMBER, nextTen, startNumber } from './label';

function writeInteger(to: usize, value: i64, separator: u8): usize {
  store<u8>(to, 45);
  const start = to + <usize>(value < 0);
  const end = start + inline.always(writeDigits(start, <u64>abs(value)));
  store<u8>(end, separator);
  return end + 1;
}

export function formatIntegers(
  values: usize,
  count: u32,
  separators: usize,
  width: u32,
  output: usize,
): usize {
  let to = output;
  for (let index: u32 = 0, column: u32 = 0; index < count; index++) {
    to = inline.always(
      writeInteger(to, <i64>load<f64>(values + (index << 3)), load<u8>(separators + column)),
    );
    column = select<u32>(0, column + 1, column + 1 === width);
  }
  return to;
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
  for (let index: u32 = 0; index < count; digits = inline.always(nextTen(digits))) {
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
        store<u8>(to, 32);
        to = inline.always(writeInteger(to + 1, <i64>load<f64>(integers + (index << 3)), 10));
      } else {
        const phrase = phrases + (kind << 4);
        v128.store(to, v128.load(phrase));
        to += load<u8>(phrase, 15);
      }
    }
  }
  return to;
}
