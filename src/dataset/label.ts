import { isBreak, isDigit, isSpace, skipSpace } from './ascii.ts';

/** Something that is, or is meant as, a `Case #n:`. */
export interface Label {
  readonly start: number;
  readonly end: number;
  readonly number: number;
  /** False for `Case 1:`, `Case #1 :`, `Case #01:`, `Case #1:ON` and the like. */
  readonly wellFormed: boolean;
  /** How far the bytes had to be read to tell. */
  readonly reach: number;
}

const HASH = 35;
const COLON = 58;
const MAX_DIGITS = 15;

function startsWithCase(bytes: Buffer, at: number): boolean {
  return at + 4 < bytes.length && (bytes.readInt32LE(at) | 0x20202020) === 0x65736163;
}

// Whether something is a label depends on the tokens alone, never on the kind of whitespace between
// them. So two outputs with equal tokens always split into the same cases.
function labelAt(bytes: Buffer, start: number): Label | undefined {
  if (!startsWithCase(bytes, start)) return undefined;
  const hash = skipSpace(bytes, start + 4, bytes.length);
  const hasHash = bytes[hash] === HASH;
  const first = hasHash ? skipSpace(bytes, hash + 1, bytes.length) : hash;
  let last = first;
  let number = 0;
  for (; isDigit(bytes[last]); last++) number = number * 10 + ((bytes[last] as number) - 48);
  const colon = skipSpace(bytes, last, bytes.length);
  const hasColon = bytes[colon] === COLON;
  if (last === first || last - first > MAX_DIGITS || !(hasHash || hasColon)) return undefined;
  const end = hasColon ? colon + 1 : last;
  const wellFormed =
    hasHash &&
    hash > start + 4 &&
    first === hash + 1 &&
    (bytes[first] !== 48 || last === first + 1) &&
    hasColon &&
    colon === last &&
    (end === bytes.length || isSpace(bytes[end]));
  return { start, end, number, wellFormed, reach: hasColon ? end : colon };
}

/** The first label at or after `from`. Position 0 counts as the start of a token. */
export function findLabel(bytes: Buffer, from: number): Label | undefined {
  for (let at = from; at < bytes.length; at++) {
    if (((bytes[at] as number) | 32) !== 99 || (at > 0 && !isSpace(bytes[at - 1]))) continue;
    const label = labelAt(bytes, at);
    if (label) return label;
  }
  return undefined;
}

/** Position 0 counts as the start of a line. */
export function startsLine(bytes: Buffer, { start }: Label): boolean {
  let at = start;
  while (isSpace(bytes[at - 1]) && !isBreak(bytes[at - 1])) at--;
  return at === 0 || isBreak(bytes[at - 1]);
}
