// Sorts lines by the keyword that each starts with.
import { listedBelow, listFlagged } from './flagged';

/** Loading eight bytes at +8 - n gives a mask of the first n. */
const FIRST_BYTES = memory.data<i64>([-1, 0]);
/** Stands for the bytes past a token's end. No token has a space in it. */
const SPACES = ((<u64>0x20202020) << 32) | 0x20202020;

export function findKeywords(
  origin: usize,
  marks: usize,
  ends: usize,
  first: u32,
  tokens: u32,
  rows: u32,
  starts: usize,
  keywords: usize,
): u32 {
  // One line more is listed, since that is where the last ends.
  const last = starts + (rows << 2);
  let listEnd = starts;
  for (let token = first; listEnd <= last && token <= tokens; token += 4)
    listEnd = inline.always(listFlagged(listEnd, token, i32x4.shl(v128.load(marks + (token << 2)), 31)));
  if (listedBelow(starts, listEnd, tokens + 1) <= rows) return 0;
  for (let at = starts, to = keywords; at < last; at += 4, to += 8) {
    const token = load<u32>(at) << 2;
    const start = load<u32>(marks + token) >> 1;
    const kept = load<u64>(8 - min<u32>(load<u32>(ends + token) - start, 8), FIRST_BYTES);
    store<u64>(to, (load<u64>(origin + start) ^ SPACES) & kept);
  }
  return load<u32>(last);
}

export function listKeyword(rows: u32, keywords: usize, low: i32, high: i32, list: usize): u32 {
  const wanted = i64x2.splat((((<u64>high) << 32) | <u64>(<u32>low)) ^ SPACES);
  let end = list;
  for (let row: u32 = 0; row < rows; row += 4) {
    const firstTwo = i64x2.eq(v128.load(keywords + (row << 3)), wanted);
    const lastTwo = i64x2.eq(v128.load(keywords + (row << 3), 16), wanted);
    end = inline.always(listFlagged(end, row, i32x4.shuffle(firstTwo, lastTwo, 0, 2, 4, 6)));
  }
  return listedBelow(list, end, rows);
}
