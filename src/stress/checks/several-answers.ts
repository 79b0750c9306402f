// Where a statement allows several answers and no checker judges them, a little can still be told: right
// programs agree on whether a case has an answer at all, on the optimum that they print before it, and on how
// many values follow a count.
import type { SmallTest } from './referee.ts';

const REFUSING_WORD = /^[ \t]*(?:Case #\d+: *)?(?:no(?: solutions?| such \w+)?|impossible)[ \t]*\r?$/gim;
const MINUS_ONE = /^[ \t]*(?:Case #\d+: *)?-1[ \t]*\r?$/gm;
/** Decimals are left out, since two of them may differ and both be right. */
const FIRST_VALUE = /^\s*(?:Case #\d+:\s*)?(?:(-?\d+)|([a-z]+))(?!\S)/i;
/** The e of 1e-9 is a part of a number, while 2-1 is none. */
const WORD = /(?<![\d.])[a-z]|\d-/i;
const BYTES_OF_A_VALUE = 200;

/** What shows the form of a problem's answers. */
export interface AnswerForm {
  readonly samples?: readonly SmallTest[];
  readonly startsWithOptimum?: boolean;
}

/** A word or a sign that is the whole answer to some samples, where all the others are answered in numbers. */
function ownRefusal(samples: readonly SmallTest[]): string | undefined {
  const answers = new Set(samples.map(({ answer }) => answer.toString('latin1').trim()));
  const [only, other] = [...answers].filter((text) => !/^[-\d\s.]+$/.test(text));
  const isOwn = only && !other && answers.size > 1 && !/[\d\n]/.test(only) && only.search(REFUSING_WORD) < 0;
  return isOwn ? only : undefined;
}

/** Whether one output says more often than the other that there is no answer. */
function differInRefusals(answer: Buffer, output: Buffer, samples: readonly SmallTest[]): boolean {
  const [expected, actual] = [answer.toString('latin1'), output.toString('latin1')];
  const sampleAnswers = samples.map((sample) => sample.answer.toString('latin1')).join('\n');
  // -1 is a refusal only if the samples use it so, and no answer has any other negative number.
  const countsMinusOne =
    sampleAnswers.search(MINUS_ONE) >= 0 &&
    ![sampleAnswers, expected, actual].some((text) => /-\d/.test(text.replace(MINUS_ONE, '')));
  const own = ownRefusal(samples);
  const refusalsIn = (text: string): number =>
    Number(text.trim() === own) +
    (text.match(REFUSING_WORD)?.length ?? 0) +
    (countsMinusOne ? (text.match(MINUS_ONE)?.length ?? 0) : 0);
  return refusalsIn(expected) !== refusalsIn(actual);
}

function firstValueOf(text: Buffer): bigint | string | undefined {
  const [, integer, word] = FIRST_VALUE.exec(text.toString('latin1', 0, BYTES_OF_A_VALUE)) ?? [];
  return integer === undefined ? word?.toLowerCase() : BigInt(integer);
}

/** Only the first case of a file shows where its optimum stands. */
function differInOptimum(answer: Buffer, output: Buffer): boolean {
  const [expected, actual] = [answer, output].map(firstValueOf);
  return expected !== undefined && actual !== undefined && expected !== actual;
}

/** An answer that starts with a positive integer, perhaps after a word such as YES, as that and the rest. */
function countedIn(text: Buffer): { count: number; values: number } | undefined {
  const tokens = text.toString('latin1').trim().split(/\s+/);
  const [first = '', ...rest] = /^[a-z]+$/i.test(tokens[0] ?? '') ? tokens.slice(1) : tokens;
  return /^[1-9]\d{0,8}$/.test(first) ? { count: Number(first), values: rest.length } : undefined;
}

/**
 * Whether both announce the same count, and only one has the values for it. Samples with two different counts
 * must show that each thing counted takes the same number of values.
 */
function differInCounted(answer: Buffer, output: Buffer, samples: readonly SmallTest[]): boolean {
  const shown = samples.flatMap((sample) => countedIn(sample.answer) ?? []);
  const [each, other] = new Set(shown.map(({ count, values }) => values / count));
  const areCounts = new Set(shown.map(({ count }) => count)).size > 1 && other === undefined;
  if (!areCounts || !each || !Number.isInteger(each) || samples.some(({ set: { cases = 1 } }) => cases > 1))
    return false;
  const [expected, actual] = [answer, output].map(countedIn);
  if (!expected || expected.count !== actual?.count) return false;
  return expected.values !== actual.values && expected.values === each * expected.count;
}

/** Whether the output has a word other than a refusal, where the samples and the reference have only numbers. */
function hasStrayWord(answer: Buffer, output: Buffer, samples: readonly SmallTest[]): boolean {
  const hasWord = (text: Buffer): boolean => WORD.test(text.toString('latin1').replace(REFUSING_WORD, ''));
  return (
    samples.length > 0 && hasWord(output) && !hasWord(answer) && !samples.some((each) => hasWord(each.answer))
  );
}

/** It only says that there is no answer, which leaves no choice of what to print. */
export function isOnlyRefusals(answer: Buffer): boolean {
  const text = answer.toString('latin1');
  return text.trim() !== '' && text.replace(REFUSING_WORD, '').trim() === '';
}

/** Whether the two cannot both be right. */
export function contradict(answer: Buffer, output: Buffer, form: AnswerForm): boolean {
  if (form.startsWithOptimum && differInOptimum(answer, output)) return true;
  const { samples = [] } = form;
  return (
    differInRefusals(answer, output, samples) ||
    differInCounted(answer, output, samples) ||
    hasStrayWord(answer, output, samples)
  );
}
