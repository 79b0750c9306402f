// Checks one field of many cases among the tokens of a `TokenSpace`. Each case is `width` tokens.

/** Whether every one of them starts a line, or none does, as `startsLine` says, and has a value in range. */
export function checkColumn(
  count: usize,
  width: usize,
  marks: usize,
  values: usize,
  startsLine: u32,
  least: f64,
  most: f64,
): bool {
  let faults: u32 = 0;
  for (let at: usize = 0; at < (count * width) << 2; at += width << 2) {
    const value = load<f64>(values + (at << 1));
    faults |= (load<u32>(marks + at) ^ startsLine) | ((<u32>(value >= least) & <u32>(value <= most)) ^ 1);
  }
  return (faults & 1) === 0;
}

/** Lays the words end to end, makes their lengths their values, and returns the end. Only 32 bytes of each are copied. */
export function gatherWords(
  origin: usize,
  count: usize,
  width: usize,
  marks: usize,
  ends: usize,
  values: usize,
  words: usize,
): usize {
  let to = words;
  for (let at: usize = 0; at < (count * width) << 2; at += width << 2) {
    const start = load<u32>(marks + at) >> 1;
    const length = load<u32>(ends + at) - start;
    v128.store(to, v128.load(origin + start));
    v128.store(to, v128.load(origin + start, 16), 16);
    store<f64>(values + (at << 1), <f64>(<i32>length));
    to += length;
  }
  return to;
}
