// A reference need not crash on an input that breaks a promise of the statement. Often it falls through its
// loops, and prints nothing, or what a variable held at the start.
import type { SampleTest } from './referee.ts';
import { isEmptyText } from './silent-crash.ts';

const BYTES_READ = 65_536;
const MISSING_VALUE = /^(?:\(?null\)?|None|undefined|-?(?:nan|NaN|inf|Infinity))$/;
const NEGATIVE_START = /^-(?:1|\d{7,})$/;
/** What a program prints from memory that it never wrote to. */
const NOT_TEXT = /[^\s!-~\x80-\xff]/;
/**
 * The largest integers of 32 and 64 bits, those that `memset` with 0x3f gives, and round stand-ins for them.
 */
const POSITIVE_START = /^(?:2147483647|9223372036854775807|1061109567|4557430888798830399|10{6,18})$/;

const PROMISES_ANSWER =
  /\bexists?\b|\b(?:is|be|always) possible\b|\bat least one (?:way|solution|answer)|\b(?:one|you) can\b/;
const SAYS_ZERO = /\b(?:print|output|answer is)\W{1,4}(?:0|zero)\b/i;

function tokensOf(text: Buffer): string[] {
  return text.toString('latin1', 0, BYTES_READ).split(/\s+/);
}

/** Gives a function that says why an answer looks like none. What a sample or the statement shows is one. */
export function nonAnswerFinder(
  samples: readonly SampleTest[],
  statement: string,
  unread: readonly string[],
): (input: Buffer, answer: Buffer) => string | undefined {
  const mayBeEmpty = samples.some(({ answer }) => isEmptyText(answer));
  const shown = new Set(samples.flatMap(({ answer }) => tokensOf(answer)));
  const mayBeNegative =
    [...shown].some((token) => /^-\d/.test(token)) || /(?<!non-?)negative/i.test(statement);
  const saysMinusOne = /(?<![\w)}\]] ?)[-−]1\b|(?:print|output|is|or) [-−] ?1\b/i.test(statement);
  // Where it is promised that something exists, a count of 0 mostly means that it does not.
  const isZeroOdd =
    unread.some((text) => PROMISES_ANSWER.test(text)) && !shown.has('0') && !SAYS_ZERO.test(statement);
  return (input, answer) => {
    const isStart = (token: string): boolean => {
      if (MISSING_VALUE.test(token)) return !statement.includes(token);
      if (token === '0') return isZeroOdd && answer.toString('latin1', 0, BYTES_READ).trim() === '0';
      if (POSITIVE_START.test(token)) return !input.includes(token);
      return NEGATIVE_START.test(token) && !mayBeNegative && !saysMinusOne && !input.includes('-');
    };
    const odd = tokensOf(answer).find((token) => !shown.has(token) && isStart(token));
    const isGarbled = tokensOf(answer).some((token) => NOT_TEXT.test(token));
    const printed = !mayBeEmpty && isEmptyText(answer) ? 'nothing' : isGarbled ? 'control characters' : odd;
    return printed && `the reference printed ${printed}, unlike the samples, so the input may not be allowed`;
  };
}
