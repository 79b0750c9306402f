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

const ZERO_LINE = /^0\s*$/m;
const SAYS_ZERO = /\b(?:print|output|answer is)\W{1,4}(?:0|zero)\b/i;

function tokensOf(text: Buffer): string[] {
  return text.toString('latin1', 0, BYTES_READ).trim().split(/\s+/);
}

/** Gives a function that says why an answer looks like none. What a sample or the statement shows is one. */
export function nonAnswerFinder(
  samples: readonly SampleTest[],
  statement: string,
): (input: Buffer, answer: Buffer) => string | undefined {
  const mayBeEmpty = samples.some(({ answer }) => isEmptyText(answer));
  const shown = new Set(samples.flatMap(({ answer }) => tokensOf(answer)));
  const mayBeNegative =
    [...shown].some((token) => /^-\d/.test(token)) || /(?<!non-?)negative/i.test(statement);
  const saysMinusOne = /(?<![\w)}\]] ?)[-−]1\b|(?:print|output|is|or) [-−] ?1\b/i.test(statement);
  // A promise mostly rules out the empty case, in which there is nothing to count or to find.
  const isZeroOdd =
    !samples.some(({ answer }) => ZERO_LINE.test(answer.toString('latin1'))) && !SAYS_ZERO.test(statement);
  // A reference that prints whatever fits prints two answers where the promise was that there is only one.
  const isAlwaysOne =
    samples.length > 1 &&
    samples.every(({ set, answer }) => set.cases === 1 && tokensOf(answer).length === 1);
  const oddityOf = (input: Buffer, answer: Buffer): string | undefined => {
    const tokens = tokensOf(answer);
    const isStart = (token: string): boolean => {
      if (MISSING_VALUE.test(token)) return !statement.includes(token);
      if (POSITIVE_START.test(token)) return !input.includes(token);
      return NEGATIVE_START.test(token) && !mayBeNegative && !saysMinusOne && !input.includes('-');
    };
    if (!mayBeEmpty && isEmptyText(answer)) return 'nothing';
    if (tokens.some((token) => NOT_TEXT.test(token))) return 'control characters';
    if (isZeroOdd && tokens.join() === '0') return '0';
    if (isAlwaysOne && tokens.length > 1) return 'several values';
    return tokens.find((token) => !shown.has(token) && isStart(token));
  };
  return (input, answer) => {
    const printed = oddityOf(input, answer);
    return printed && `the reference printed ${printed}, unlike the samples, so the input may not be allowed`;
  };
}
