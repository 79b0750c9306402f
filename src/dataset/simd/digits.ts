/** The eight digits of a value below 10^8, a byte each, the first lowest: split into fours, twos and ones. */
function eightDigits(value: u32): u64 {
  const fours = <u64>(value / 10000) | ((<u64>(value % 10000)) << 32);
  const hundreds = ((fours * 10486) >> 20) & (((<u64>0x7f) << 32) | 0x7f);
  const twos = ((fours - 100 * hundreds) << 16) + hundreds;
  const tens = ((twos * 103) >> 10) & (((<u64>0xf000f) << 32) | 0xf000f);
  return ((twos - 10 * tens) << 8) + tens;
}

const ASCII_ZEROS = ((<u64>0x30303030) << 32) | 0x30303030;

/** Writes eight digits less their leading zeros, and returns how many that is. */
function putDigits(to: usize, digits: u64): usize {
  const leadingZeroBits = ctz(digits | ((<u64>1) << 56)) & 56;
  store<u64>(to, (digits | ASCII_ZEROS) >> leadingZeroBits);
  return 8 - <usize>(leadingZeroBits >> 3);
}

/** The same with a point before the last `places`, from 1 to 7, and at least one digit before that. */
export function putDecimal(to: usize, digits: u64, places: usize): usize {
  const wholeBits = <u64>(64 - (places << 3));
  const leadingZeroBits = ctz(digits | ((<u64>1) << (wholeBits - 8))) & 56;
  const point = <usize>((wholeBits - leadingZeroBits) >> 3);
  store<u64>(to, (digits | ASCII_ZEROS) >> leadingZeroBits);
  store<u64>(to + point, (((digits | ASCII_ZEROS) >> wholeBits) << 8) | 46);
  return point + 1 + places;
}

function writeShort(to: usize, value: u32): usize {
  return inline.always(putDigits(to, inline.always(eightDigits(value))));
}

function writeHigh(to: usize, value: u64): usize {
  const length = inline.always(writeShort(to, <u32>(value / 100000000)));
  store<u64>(to + length, inline.always(eightDigits(<u32>(value % 100000000))) | ASCII_ZEROS);
  return length + 8;
}

/** Writes the digits of a value and returns how many there are. It may spoil the 8 bytes at `to`. */
export function writeDigits(to: usize, value: u64): usize {
  if (value < 100000000) return inline.always(writeShort(to, <u32>value));
  const high = value / 100000000;
  const length = high < 100000000 ? inline.always(writeShort(to, <u32>high)) : writeHigh(to, high);
  store<u64>(to + length, inline.always(eightDigits(<u32>(value % 100000000))) | ASCII_ZEROS);
  return length + 8;
}

/** Writes eight digits less `zeroBits` of their leading zeros, which may be all, and returns how many are left. */
function putPart(to: usize, digits: u64, zeroBits: u64): usize {
  store<u64>(to, (digits | ASCII_ZEROS) >> zeroBits);
  return 8 - <usize>(zeroBits >> 3);
}

/** As `writeDigits`, with no branch on the length, for where long and short values come in any order. */
export function writeLong(to: usize, value: u64): usize {
  const high = value / 100000000;
  const top = value / (<u64>100000000 * 100000000);
  const first = inline.always(eightDigits(<u32>top));
  const second = inline.always(eightDigits(<u32>(high - top * 100000000)));
  const third = inline.always(eightDigits(<u32>(value - high * 100000000)));
  let length = inline.always(putPart(to, first, ctz(first) & 120));
  length += inline.always(putPart(to + length, second, ctz(second | <u64>(top !== 0)) & 120));
  const last = (<u64>1) << 56;
  return length + inline.always(putPart(to + length, third, ctz(third | last | <u64>(high !== 0)) & 56));
}
