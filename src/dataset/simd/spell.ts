// Random letters, sixteen at a time.
import { bitsAt, COUNTER_STEP, fourBelow } from './random';

export function spellRandomly(
  counter: i32,
  key: i32,
  length: usize,
  letters: usize,
  count: i32,
  to: usize,
): void {
  const keys = i32x4.splat(key);
  const counts = i32x4.splat(count);
  const step = i32x4.splat(4 * COUNTER_STEP);
  let counters = i32x4.add(i32x4.splat(counter), i32x4.mul(i32x4(1, 2, 3, 4), i32x4.splat(COUNTER_STEP)));
  for (let at: usize = 0; at < length; at += 16) {
    const first = inline.always(fourBelow(inline.always(bitsAt(counters, keys)), counts));
    counters = i32x4.add(counters, step);
    const second = inline.always(fourBelow(inline.always(bitsAt(counters, keys)), counts));
    counters = i32x4.add(counters, step);
    const third = inline.always(fourBelow(inline.always(bitsAt(counters, keys)), counts));
    counters = i32x4.add(counters, step);
    const fourth = inline.always(fourBelow(inline.always(bitsAt(counters, keys)), counts));
    counters = i32x4.add(counters, step);
    let places = i8x16.narrow_i16x8_u(
      i16x8.narrow_i32x4_u(first, second),
      i16x8.narrow_i32x4_u(third, fourth),
    );
    // A look-up gives 0 for a place outside its sixteen letters.
    let text = i8x16.swizzle(v128.load(letters), places);
    // A second look-up costs less than a branch on the size of an alphabet that changes from word to word.
    let row = 16;
    do {
      places = i8x16.sub(places, i8x16.splat(16));
      text = v128.or(text, i8x16.swizzle(v128.load(letters + row), places));
      row += 16;
    } while (row < count);
    v128.store(to + at, text);
  }
}

/** A table of letters has their number in its first word, and they follow this far in. */
const LETTERS_AT: usize = 16;
const TABLE_BYTES: usize = 256;

export function spellEach(
  count: usize,
  counters: usize,
  keys: usize,
  lengths: usize,
  stride: usize,
  choices: usize,
  tables: usize,
  words: usize,
): usize {
  let to = words;
  for (let at: usize = 0, lengthAt = lengths; at < count << 2; at += 4, lengthAt += stride) {
    const length = <i32>reinterpret<i64>(load<f64>(lengthAt) + 4503599627370496);
    const counter = load<i32>(counters + at);
    const table = tables + load<usize>(choices + at) * TABLE_BYTES;
    inline.always(
      spellRandomly(counter, load<i32>(keys + at), length, table + LETTERS_AT, load<i32>(table), to),
    );
    store<i32>(counters + at, counter + length * COUNTER_STEP);
    to += length;
  }
  return to;
}
