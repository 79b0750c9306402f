/**
 * Whether every value lies within its column's bounds, and every line starts where it should. `limits` has an
 * entry of 48 bytes for each pair of tokens in two cases: both minima, both maxima, and both line-start bits.
 */
export function fitsColumns(values: usize, marks: usize, count: u32, limits: usize, width: u32): bool {
  const limitsEnd = limits + <usize>width * 48;
  let inBounds = i32x4.splat(-1);
  let misplaced: u64 = 0;
  let entry = limits;
  let token: usize = 0;
  for (; token + 1 < <usize>count; token += 2) {
    const pair = v128.load(values + (token << 3));
    inBounds = v128.and(
      inBounds,
      v128.and(f64x2.ge(pair, v128.load(entry)), f64x2.le(pair, v128.load(entry, 16))),
    );
    misplaced |= load<u64>(marks + (token << 2)) ^ load<u64>(entry, 32);
    entry = select<usize>(limits, entry + 48, entry + 48 === limitsEnd);
  }
  if (token < <usize>count) {
    const last = load<f64>(values + (token << 3));
    if (!(last >= load<f64>(entry) && last <= load<f64>(entry, 16))) return false;
    misplaced |= <u64>(load<u32>(marks + (token << 2)) ^ load<u32>(entry, 32));
  }
  return i32x4.all_true(inBounds) && ((misplaced | (misplaced >> 32)) & 1) === 0;
}
