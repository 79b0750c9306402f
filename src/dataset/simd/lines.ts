import { RESULTS } from './bytes';

// V8 rebuilds a vector constant at every use, so these are loaded into locals once instead.
const SPACES = memory.data<i32>([0x20202020, 0x20202020, 0x20202020, 0x20202020]);
const LINE_FEEDS = memory.data<i32>([0x0a0a0a0a, 0x0a0a0a0a, 0x0a0a0a0a, 0x0a0a0a0a]);
const RETURNS = memory.data<i32>([0x0d0d0d0d, 0x0d0d0d0d, 0x0d0d0d0d, 0x0d0d0d0d]);
/** Adding the first makes the control characters that are whitespace the only bytes below the second. */
const TAB_TO_BOTTOM = memory.data<i32>([0x77777777, 0x77777777, 0x77777777, 0x77777777]);
const BOTTOM_FIVE = memory.data<i32>([0x85858585, 0x85858585, 0x85858585, 0x85858585]);

function spacesAmong(at: usize, space: v128, shift: v128, five: v128): u64 {
  const bytes = v128.load(at);
  return <u64>(
    (<u32>i8x16.bitmask(v128.or(i8x16.eq(bytes, space), i8x16.gt_s(five, i8x16.add(bytes, shift)))))
  );
}

function breaksAmong(at: usize, feed: v128, back: v128): u64 {
  const bytes = v128.load(at);
  return <u64>(<u32>i8x16.bitmask(v128.or(i8x16.eq(bytes, feed), i8x16.eq(bytes, back))));
}

/** A bit for each whitespace byte among 64. Bytes from `end` on count as whitespace. */
function spaceMask(at: usize, end: usize, space: v128, shift: v128, five: v128): u64 {
  const mask =
    inline.always(spacesAmong(at, space, shift, five)) |
    (inline.always(spacesAmong(at + 16, space, shift, five)) << 16) |
    (inline.always(spacesAmong(at + 32, space, shift, five)) << 32) |
    (inline.always(spacesAmong(at + 48, space, shift, five)) << 48);
  return end - at < 64 ? mask | ((<u64>-1) << (<u64>(end - at))) : mask;
}

function breakMask(at: usize, feed: v128, back: v128): u64 {
  return (
    inline.always(breaksAmong(at, feed, back)) |
    (inline.always(breaksAmong(at + 16, feed, back)) << 16) |
    (inline.always(breaksAmong(at + 32, feed, back)) << 32) |
    (inline.always(breaksAmong(at + 48, feed, back)) << 48)
  );
}

// Both functions find the first token of each line by addition: adding the line breaks to the
// whitespace sends a carry through every run of whitespace that holds a break, to the byte after it.

function carryOut(spaces: u64, breaks: u64, sum: u64): u64 {
  return (breaks | (spaces & ~sum)) >> 63;
}

export function skipLines(start: usize, end: usize, wanted: u32): usize {
  const space = v128.load(SPACES);
  const shift = v128.load(TAB_TO_BOTTOM);
  const five = v128.load(BOTTOM_FIVE);
  const feed = v128.load(LINE_FEEDS);
  const back = v128.load(RETURNS);
  let left = wanted;
  let carry: u64 = 1;
  for (let at = start; at < end; at += 64) {
    const spaces = inline.always(spaceMask(at, end, space, shift, five));
    const breaks = inline.always(breakMask(at, feed, back));
    const sum = spaces + breaks + carry;
    carry = carryOut(spaces, breaks, sum);
    let firsts = sum & ~spaces;
    const found = <u32>popcnt(firsts);
    if (found > left) {
      for (; left > 0; left--) firsts &= firsts - 1;
      store<u32>(RESULTS, wanted);
      return at + <usize>ctz(firsts);
    }
    left -= found;
  }
  store<u32>(RESULTS, wanted - left);
  return end;
}

function storeMark(to: usize, base: u32, starts: u64, firsts: u64): u64 {
  const bit = ctz(starts);
  store<u32>(to, base + 2 * <u32>bit + (<u32>(firsts >> bit) & 1));
  return starts & (starts - 1);
}

function storeEnd(to: usize, base: u32, ends: u64): u64 {
  store<u32>(to, base + <u32>ctz(ends));
  return ends & (ends - 1);
}

/** Like the marks, four at a time. */
function findEnds(origin: usize, start: usize, end: usize, tokenEnds: usize): void {
  const space = v128.load(SPACES);
  const shift = v128.load(TAB_TO_BOTTOM);
  const five = v128.load(BOTTOM_FIVE);
  let next = tokenEnds;
  let afterSpace: u64 = 1;
  for (let at = start; at <= end; at += 64) {
    const spaces = inline.always(spaceMask(at, end, space, shift, five));
    const base = <u32>(at - origin);
    let ends = spaces & ~((spaces << 1) | afterSpace);
    afterSpace = spaces >> 63;
    let to = next;
    next += (<usize>popcnt(ends)) << 2;
    for (; to < next; to += 16) {
      ends = inline.always(storeEnd(to, base, ends));
      ends = inline.always(storeEnd(to + 4, base, ends));
      ends = inline.always(storeEnd(to + 8, base, ends));
      ends = inline.always(storeEnd(to + 12, base, ends));
    }
  }
}

/** Where single bytes separate the tokens, each ends just before the next starts. */
function deriveEnds(marks: usize, size: usize, tokenEnds: usize): void {
  const ones = i32x4.splat(1);
  for (let at: usize = 0; at < size; at += 16)
    v128.store(tokenEnds + at, i32x4.sub(i32x4.shr_u(v128.load(marks + at, 4), 1), ones));
}

/** Lists where each token starts and ends, and returns how many there are. */
export function findTokens(origin: usize, start: usize, end: usize, marks: usize, tokenEnds: usize): u32 {
  const space = v128.load(SPACES);
  const shift = v128.load(TAB_TO_BOTTOM);
  const five = v128.load(BOTTOM_FIVE);
  const feed = v128.load(LINE_FEEDS);
  const back = v128.load(RETURNS);
  let mark = marks;
  let carry: u64 = 1;
  let afterSpace: u64 = 1;
  let wideGaps: u64 = 0;
  for (let at = start; at < end; at += 64) {
    const spaces = inline.always(spaceMask(at, end, space, shift, five));
    const breaks = inline.always(breakMask(at, feed, back));
    const sum = spaces + breaks + carry;
    carry = carryOut(spaces, breaks, sum);
    const followers = (spaces << 1) | afterSpace;
    afterSpace = spaces >> 63;
    const doubled = spaces & followers;
    wideGaps |= end - at < 64 ? doubled << (<u64>(64 - (end - at))) : doubled;

    // Four at a time, writing rubbish past the last, which the next block overwrites: fewer branches to
    // mispredict.
    const base = (<u32>(at - origin)) << 1;
    let starts = followers & ~spaces;
    let to = mark;
    mark += (<usize>popcnt(starts)) << 2;
    for (; to < mark; to += 16) {
      starts = inline.always(storeMark(to, base, starts, sum));
      starts = inline.always(storeMark(to + 4, base, starts, sum));
      starts = inline.always(storeMark(to + 8, base, starts, sum));
      starts = inline.always(storeMark(to + 12, base, starts, sum));
    }
  }
  if (wideGaps === 0 && load<u8>(end - 1) === 10) {
    store<u32>(mark, (<u32>(end - origin)) << 1);
    deriveEnds(marks, mark - marks, tokenEnds);
  } else findEnds(origin, start, end, tokenEnds);
  return <u32>((mark - marks) >> 2);
}
