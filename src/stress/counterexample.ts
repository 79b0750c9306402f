import { trimmed } from '../dataset/ascii.ts';
import { splitOutput } from '../dataset/file-format.ts';
import { CODE_JAM_FORMAT } from '../model/layout.ts';
import { excerpt } from '../model/printable.ts';
import type { Counterexample, StressResult } from '../model/stress-result.ts';
import { replayCommand, type StressRequest } from './request.ts';
import { saveInput } from './saved.ts';
import type { Attempt } from './tester.ts';

/** What a way of searching adds to the result. */
export type Conclusion = Pick<
  StressResult,
  'verdict' | 'cases' | 'message' | 'flaky' | 'counterexample' | 'worst'
>;

/** For a run that gave no answers: those that it should have given. */
function allExpected(answers: Buffer): string {
  const [only] = splitOutput(CODE_JAM_FORMAT, answers, 1) ?? [];
  return excerpt(only === undefined ? trimmed(answers) : Buffer.from(only));
}

/** Saves a failing input and describes it. */
export function recordCounterexample(
  request: StressRequest,
  folder: string,
  input: Buffer,
  answers: Buffer,
  attempt: Attempt,
): Counterexample {
  const { mismatch } = attempt;
  return {
    input: input.toString(),
    expected: mismatch ? (mismatch.expected ?? '') : allExpected(answers),
    actual: mismatch?.actual ?? '',
    case: mismatch?.line === undefined ? mismatch?.case : undefined,
    reason:
      mismatch?.line === undefined
        ? mismatch?.reason
        : [`line ${mismatch.line}`, mismatch.reason].filter(Boolean).join(': '),
    stderr: attempt.stderr,
    path: saveInput(folder, 'counterexample', input, answers),
    replay: replayCommand(request),
  };
}

export function joinMessages(...messages: (string | undefined)[]): string | undefined {
  return messages.filter(Boolean).join('; ') || undefined;
}
