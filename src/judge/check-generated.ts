import { JudgeError } from '../model/errors.ts';
import type { CaseShape } from '../model/layout.ts';
import type { Conditions } from '../problem/resolved-problem.ts';
import type { JudgeContext } from './context.ts';
import type { TestOutcome } from './test-runner.ts';

export interface Answered {
  readonly input: Buffer;
  readonly answer: Buffer;
}

/** Checks an output for an input that is not one of the problem's tests. Gives AC or WA, or throws JudgeError. */
export async function checkGenerated(
  { runner, signal }: JudgeContext,
  { limits, check, shape }: Conditions & { readonly shape?: CaseShape },
  { input, answer }: Answered,
  output: Uint8Array,
): Promise<TestOutcome> {
  const job = { input, answer, limits, check, shape };
  const outcome = await runner.run({ ...job, submission: { output } }, signal);
  if (outcome.verdict === 'JE') throw new JudgeError(outcome.message);
  if (outcome.verdict === 'AC') return { ...outcome, message: undefined };
  if (!('checker' in check)) return outcome;
  // A checker may have been written for the package's own files only, and then nobody is to be accused.
  const own = await runner.run({ ...job, submission: { output: answer } }, signal);
  if (own.verdict === 'AC') return outcome;
  throw new JudgeError(`the checker does not accept the reference's answers: ${own.message ?? own.verdict}`);
}
