/** Whether `count` values, at least one, lie from `min` to `max`, and none but the first starts a line. */
export function fitsList(values: usize, marks: usize, count: u32, min: f64, max: f64): bool {
  const least = f64x2.splat(min);
  const most = f64x2.splat(max);
  // Taken from the end in pairs, which leaves the first, and perhaps the second.
  const first = v128.load64_splat(values);
  let inBounds = v128.and(f64x2.le(least, first), f64x2.le(first, most));
  let starts: u64 = 0;
  let at = (<usize>count) << 2;
  while (at > 8) {
    at -= 8;
    const pair = v128.load(values + (at << 1));
    inBounds = v128.and(inBounds, v128.and(f64x2.le(least, pair), f64x2.le(pair, most)));
    starts |= load<u64>(marks + at);
  }
  if (at === 8) {
    const second = load<f64>(values, 8);
    if (!(second >= min && second <= max)) return false;
    starts |= <u64>load<u32>(marks, 4);
  }
  return i32x4.all_true(inBounds) && ((starts | (starts >> 32)) & 1) === 0;
}
