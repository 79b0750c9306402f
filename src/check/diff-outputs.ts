import { skipSpace } from '../dataset/ascii.ts';
import { findLabel } from '../dataset/label.ts';
import { chunksOf, readRange, type TextSource } from '../files/text-source.ts';
import { runPausing } from '../model/pause.ts';
import type { CaseTally } from '../model/result.ts';
import { CaseDiff, type DiffSpace, diffSpace } from './case-diff.ts';
import { type Comparison, TokenComparer } from './same-answer.ts';
import { diffTokens } from './token-diff.ts';

const LABEL_SEARCH_BYTES = 65_536;

export function hasLabels(source: TextSource): boolean {
  return findLabel(readRange(source, source.start, source.start + LABEL_SEARCH_BYTES), 0) !== undefined;
}

export function isBlank(source: TextSource): boolean {
  for (const chunk of chunksOf(source)) if (skipSpace(chunk, 0, chunk.length) < chunk.length) return false;
  return true;
}

export interface Diff extends CaseTally {
  /** About an output that passed. */
  readonly warning?: string;
}

/** A diff's memory is dear to make, so each is kept for the next diff. */
const spareSpaces: DiffSpace[] = [];

function encodingOf(source: TextSource): string {
  return 'encoding' in source ? source.encoding : 'UTF-8';
}

function* diffText(
  expected: TextSource,
  actual: TextSource,
  comparison: Comparison,
  space: DiffSpace,
): Generator<void, Diff> {
  if (hasLabels(expected)) {
    const diff = new CaseDiff(expected, comparison, space);
    yield* diff.compare(actual, true);
    return { ...diff.tally, warning: diff.warning };
  }
  const comparer = new TokenComparer(comparison);
  const mismatch = yield* diffTokens(expected, actual, comparer, space);
  return {
    cases: 1,
    wrongCases: mismatch ? 1 : 0,
    mismatches: mismatch ? [mismatch] : [],
    warning: comparer.warning,
  };
}

/** Compares two whole outputs: by case if the expected one has labels, else as plain tokens. */
export async function diffOutputs(
  expected: TextSource,
  actual: TextSource,
  comparison: Comparison,
  signal?: AbortSignal,
  ownSpace?: DiffSpace,
): Promise<Diff> {
  const space = ownSpace ?? spareSpaces.pop() ?? diffSpace();
  const { warning, ...tally } = await runPausing(diffText(expected, actual, comparison, space), signal);
  if (!ownSpace) spareSpaces.push(space);
  if (tally.wrongCases > 0) return isBlank(actual) ? { ...tally, message: 'no output' } : tally;
  if (!comparison.strict || encodingOf(expected) === encodingOf(actual))
    return warning ? { ...tally, warning } : tally;
  const reason = `the output is in ${encodingOf(actual)}, and the expected answers in ${encodingOf(expected)}`;
  return { ...tally, wrongCases: 1, mismatches: [{ case: 1, reason }] };
}
