// The numbers of `SeededRandom`, four at a time. Each depends only on its place in its stream.

export const COUNTER_STEP: i32 = <i32>0x9e3779b9;
export const NARROW_SPAN: i32 = 0x100000;

// V8 rebuilds a vector constant at every use, and loading one is quicker.
const FIRST_FACTORS = memory.data<u32>([0x85ebca6b, 0x85ebca6b, 0x85ebca6b, 0x85ebca6b], 16);
const SECOND_FACTORS = memory.data<u32>([0xc2b2ae35, 0xc2b2ae35, 0xc2b2ae35, 0xc2b2ae35], 16);

export function mix(value: v128): v128 {
  let bits = i32x4.mul(v128.xor(value, i32x4.shr_u(value, 16)), v128.load(FIRST_FACTORS));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 13)), v128.load(SECOND_FACTORS));
  return v128.xor(bits, i32x4.shr_u(bits, 16));
}

export function bitsAt(counters: v128, keys: v128): v128 {
  return inline.always(mix(v128.xor(inline.always(mix(counters)), keys)));
}

/** Four whole numbers below `counts`: the high words of their products with four random numbers. */
export function fourBelow(bits: v128, counts: v128): v128 {
  const low = i64x2.extmul_low_i32x4_u(bits, counts);
  const high = i64x2.extmul_high_i32x4_u(bits, counts);
  return v128.shuffle<i32>(low, high, 1, 3, 5, 7);
}
