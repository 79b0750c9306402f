// Lists the places that have some property, four at a time and with no branch, since which those are cannot be
// predicted.

/** For each four bits, the lanes that they flag, a byte each, packed to the front. */
const LANES = memory.data<u32>([
  0, 0, 0x01, 0x0100, 0x02, 0x0200, 0x0201, 0x020100, 0x03, 0x0300, 0x0301, 0x030100, 0x0302, 0x030200,
  0x030201, 0x03020100,
]);

/** Adds the flagged ones of the four places from `first` to a list of words, and returns its new end. */
export function listFlagged(listEnd: usize, first: u32, flags: v128): usize {
  const bits = <usize>i32x4.bitmask(flags);
  const lanes = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(bits << 2, LANES)));
  v128.store(listEnd, i32x4.add(lanes, i32x4.splat(first)));
  return listEnd + (popcnt(bits) << 2);
}

/** The length of such a list, without any places from `count` on that the last four have added. */
export function listedBelow(list: usize, listEnd: usize, count: u32): u32 {
  let end = listEnd;
  while (end > list && load<u32>(end - 4) >= count) end -= 4;
  return <u32>(end - list) >> 2;
}
