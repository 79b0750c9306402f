// Finds the case behind a crash or a time-out, by running the program on fewer and fewer cases.

import type { TestResult } from '../model/judge-result.ts';
import type { CaseShape } from '../model/layout.ts';
import { limitsWith } from '../model/limits.ts';
import { readTestData } from '../problem/test-data.ts';
import { RunAhead } from './run-ahead.ts';
import { fileOf, type Piece, splitPiece, wholeInput } from './split-input.ts';
import type { TestJob, TestOutcome, TestRunner } from './test-runner.ts';

/** Pieces that pass are cheap and one that times out is not, so a few wide steps beat many halvings. */
const PIECES = 16;
/** Waiting for a long limit at every step would take minutes. The report says which limit the case passed. */
const SLOW_CASE_MS = 1000;
const BUDGET_MS = 15_000;

/** What to add to the result: the case if one fails by itself, else the fewest neighbours that were seen to. */
export async function narrowFailure(
  runner: TestRunner,
  job: TestJob,
  result: TestResult,
  shape: CaseShape,
): Promise<Partial<TestResult>> {
  const input = readTestData(job.input);
  const whole = wholeInput(result.name, input, shape);
  const cpuMs = Math.min(limitsWith(job.limits).cpuMs, SLOW_CASE_MS);
  const limits = result.verdict === 'TLE' ? { ...job.limits, cpuMs, wallMs: undefined } : job.limits;
  const deadline = performance.now() + BUDGET_MS;

  const firstFailing = async (pieces: Piece[]): Promise<[Piece, TestOutcome] | undefined> => {
    const probes = new RunAhead(pieces, runner.slots, (piece, signal) =>
      runner.run({ ...job, input: fileOf(input, piece), limits, check: undefined }, signal),
    );
    try {
      for (const piece of pieces) {
        if (performance.now() > deadline) break;
        const outcome = await probes.result(piece);
        if (outcome.verdict === result.verdict) return [piece, outcome];
      }
      return undefined;
    } finally {
      probes.close();
    }
  };

  let piece = whole;
  let { message } = result;
  while (piece.cases > 1) {
    const found = await firstFailing(splitPiece(input, shape, piece, PIECES));
    if (!found) break;
    [piece, { message }] = found;
  }
  const { firstCase, cases } = piece;
  if (cases === 1) {
    const mismatches = [{ case: firstCase, reason: `by itself, ${message}` }];
    return { cases: whole.cases, wrongCases: 1, mismatches, failedCase: firstCase };
  }
  if (piece === whole || result.verdict === 'TLE') return {};
  return {
    message: `${result.message}; cases ${firstCase} to ${firstCase + cases - 1} are enough to cause it`,
  };
}
