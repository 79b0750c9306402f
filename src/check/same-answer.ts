import { isSpace, skipSpace, tokenEnd, trimmed } from '../dataset/ascii.ts';
import { decimalAt } from '../dataset/parse-scalar.ts';
import { excerpt } from '../model/printable.ts';

export interface Comparison {
  /** Wants identical bytes. */
  readonly strict?: boolean;
  /** The absolute or relative error allowed where the expected token is a number. */
  readonly tolerance?: number;
  /** Decides each case in place of comparing: true, or why the answer is wrong. */
  readonly check?: (caseNumber: number, expected: string, actual: string) => true | string;
}

/** Bytes from `start` to `end`. A token never runs across `end`. */
export interface Span {
  readonly bytes: Buffer;
  readonly start: number;
  readonly end: number;
}

function foldCase(byte: number): number {
  return byte >= 65 && byte <= 90 ? byte + 32 : byte;
}

function withinTolerance(
  expected: Buffer,
  expectedAt: number,
  actual: Buffer,
  actualAt: number,
  tolerance: number,
): boolean {
  const wanted = decimalAt(expected, expectedAt);
  const given = decimalAt(actual, actualAt);
  if (!Number.isFinite(wanted) || !Number.isFinite(given)) return false;
  const allowed = tolerance * Math.max(1, Math.abs(wanted));
  const error = Math.abs(wanted - given);
  const rounding =
    4 * Number.EPSILON * Math.max(Math.abs(wanted), Math.abs(given), allowed) + Number.MIN_VALUE;
  if (Math.abs(error - allowed) > rounding) return error < allowed;
  const text = (bytes: Buffer, at: number): string =>
    bytes.toString('latin1', at, tokenEnd(bytes, at, bytes.length));
  return exactlyWithin(text(expected, expectedAt), text(actual, actualAt), tolerance);
}

/** Digits beyond this many places cannot matter to any tolerance that a double can state. */
const EXACT_PLACES = 400;

/** A finite decimal as a whole number of its smallest units. */
function toUnits(decimal: string): bigint {
  const [mantissa = '', exponent = '0'] = decimal.toLowerCase().split('e');
  const [whole = '', fraction = ''] = mantissa.split('.');
  const digits = BigInt(`${whole}${fraction}`);
  const shift = EXACT_PLACES + Number(exponent) - fraction.length;
  if (digits === 0n || -shift > decimal.length) return 0n;
  return shift >= 0 ? digits * 10n ** BigInt(shift) : digits / 10n ** BigInt(-shift);
}

/** Decides the cases too close to call in floating point, such as 0.300001 for 0.3 within 1e-6. */
function exactlyWithin(expected: string, actual: string, tolerance: number): boolean {
  const size = (value: bigint): bigint => (value < 0n ? -value : value);
  const one = toUnits('1');
  const wanted = toUnits(expected);
  const error = size(wanted - toUnits(actual));
  const allowed = toUnits(String(tolerance));
  return error <= allowed || error * one <= allowed * size(wanted);
}

/** The number of leading tokens that agree, or -1 if all do. Whitespace and ASCII letter case never matter. */
export function firstDifference(expected: Span, actual: Span, tolerance: number | undefined): number {
  const { bytes: left, end: leftEnd } = expected;
  const { bytes: right, end: rightEnd } = actual;
  let leftAt = expected.start;
  let rightAt = actual.start;
  for (let agreeing = 0; ; agreeing++) {
    const leftToken = skipSpace(left, leftAt, leftEnd);
    const rightToken = skipSpace(right, rightAt, rightEnd);
    leftAt = leftToken;
    rightAt = rightToken;
    if (leftAt === leftEnd || rightAt === rightEnd)
      return leftAt === leftEnd && rightAt === rightEnd ? -1 : agreeing;
    while (leftAt < leftEnd && rightAt < rightEnd) {
      const byte = left[leftAt] as number;
      if (isSpace(byte) || foldCase(byte) !== foldCase(right[rightAt] as number)) break;
      leftAt++;
      rightAt++;
    }
    if ((leftAt === leftEnd || isSpace(left[leftAt])) && (rightAt === rightEnd || isSpace(right[rightAt])))
      continue;
    if (tolerance === undefined || !withinTolerance(left, leftToken, right, rightToken, tolerance))
      return agreeing;
    leftAt = tokenEnd(left, leftAt, leftEnd);
    rightAt = tokenEnd(right, rightAt, rightEnd);
  }
}

export function sameBytes(expected: Span, actual: Span): boolean {
  return expected.bytes.compare(actual.bytes, actual.start, actual.end, expected.start, expected.end) === 0;
}

export function showSpan({ bytes, start, end }: Span): string {
  return excerpt(trimmed(bytes, start, end));
}

/** A token of the span in quotes, counting from 0. */
export function quoteToken({ bytes, start, end }: Span, index: number): string {
  let at = skipSpace(bytes, start, end);
  for (let left = index; left > 0; left--) at = skipSpace(bytes, tokenEnd(bytes, at, end), end);
  return at === end ? 'nothing' : `"${excerpt(bytes.subarray(at, tokenEnd(bytes, at, end)), 40)}"`;
}
