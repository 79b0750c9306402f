// The numbers of `SeededRandom`, four at a time. Each depends only on its place in its stream.

export const COUNTER_STEP: i32 = <i32>0x9e3779b9;
export const NARROW_SPAN: i32 = 0x100000;

// V8 rebuilds a vector constant at every use, and loading one is quicker.
const FIRST_FACTORS = memory.data<u32>([0x85ebca6b, 0x85ebca6b, 0x85ebca6b, 0x85ebca6b], 16);
const SECOND_FACTORS = memory.data<u32>([0xc2b2ae35, 0xc2b2ae35, 0xc2b2ae35, 0xc2b2ae35], 16);

export function fold(value: v128): v128 {
  return v128.xor(value, i32x4.shr_u(value, 16));
}

export function stir(value: v128): v128 {
  const bits = i32x4.mul(value, v128.load(FIRST_FACTORS));
  return i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 13)), v128.load(SECOND_FACTORS));
}

export function bitsAt(counters: v128, keys: v128): v128 {
  const stirred = inline.always(stir(inline.always(fold(counters))));
  return inline.always(fold(inline.always(stir(v128.xor(stirred, keys)))));
}

/** Four whole numbers below `counts`: the high words of their products with four random numbers. */
export function fourBelow(bits: v128, counts: v128): v128 {
  const low = i64x2.extmul_low_i32x4_u(bits, counts);
  const high = i64x2.extmul_high_i32x4_u(bits, counts);
  return v128.shuffle<i32>(low, high, 1, 3, 5, 7);
}
