import { diffOutputs } from '../check/diff-outputs.ts';
import { inMemory } from '../files/text-source.ts';
import { JudgeError } from '../model/errors.ts';
import { printable } from '../model/printable.ts';
import type { Check } from '../problem/resolved-problem.ts';
import { NO_CASES, type TestOutcome } from './test-runner.ts';

/** Compares outputs with answers. */
export class Comparer {
  async compare(
    answer: Buffer,
    output: Buffer,
    { comparison }: Extract<Check, { comparison: unknown }>,
    signal?: AbortSignal,
  ): Promise<TestOutcome> {
    try {
      const diff = await diffOutputs(
        inMemory('the answer', answer),
        inMemory('the output', output),
        comparison,
        signal,
      );
      return { verdict: diff.wrongCases > 0 ? 'WA' : 'AC', ...diff };
    } catch (error) {
      // A problem's checker function failed. One odd output must not end a whole contest.
      if (!(error instanceof JudgeError)) throw error;
      return { verdict: 'JE', ...NO_CASES, message: printable(error.message) };
    }
  }
}
