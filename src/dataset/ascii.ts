export function isSpace(byte: number | undefined): boolean {
  return byte === 32 || ((byte as number) >= 9 && (byte as number) <= 13);
}

/** Blank lines never matter, so CRLF can count as two breaks. */
export function isBreak(byte: number | undefined): boolean {
  return byte === 10 || byte === 13;
}

export function isDigit(byte: number | undefined): boolean {
  return (byte as number) >= 48 && (byte as number) <= 57;
}

export function skipSpace(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && isSpace(bytes[at])) at++;
  return at;
}

export function tokenEnd(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && !isSpace(bytes[at])) at++;
  return at;
}

export function trimmed(bytes: Buffer, start = 0, end = bytes.length): Buffer {
  const first = skipSpace(bytes, start, end);
  let last = end;
  while (last > first && isSpace(bytes[last - 1])) last--;
  return bytes.subarray(first, last);
}

/** Just past a late line break, or 0 if there is none. */
export function wholeLinesEnd(bytes: Buffer): number {
  const lastFeed = bytes.lastIndexOf(10);
  return (lastFeed < 0 ? bytes.lastIndexOf(13) : lastFeed) + 1;
}
