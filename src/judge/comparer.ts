import { type DiffSpace, diffSpace } from '../check/case-diff.ts';
import { diffOutputs } from '../check/diff-outputs.ts';
import { applyFinerRules } from '../check/finer-rules.ts';
import { inMemory } from '../files/text-source.ts';
import { JudgeError } from '../model/errors.ts';
import { printable } from '../model/printable.ts';
import type { CaseTally } from '../model/result.ts';
import type { Check } from '../problem/resolved-problem.ts';
import { NO_CASES, type TestOutcome } from './test-runner.ts';

/** Compares outputs with answers. The diffs take turns in one memory, which is dear to make. */
export class Comparer {
  #space: DiffSpace | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  async compare(
    answer: Buffer,
    output: Buffer,
    { comparison, rules }: Extract<Check, { comparison: unknown }>,
    signal?: AbortSignal,
  ): Promise<TestOutcome> {
    this.#space ??= diffSpace();
    const diff = this.#turn.then(() =>
      diffOutputs(
        inMemory('the answer', answer),
        inMemory('the output', output),
        comparison,
        signal,
        this.#space,
      ),
    );
    this.#turn = diff.catch(() => {});
    let tally: CaseTally;
    try {
      tally = await diff;
    } catch (error) {
      // A problem's checker function failed. One odd output must not end a whole contest.
      if (!(error instanceof JudgeError)) throw error;
      return { verdict: 'JE', ...NO_CASES, message: printable(error.message) };
    }
    if (tally.wrongCases > 0) return { verdict: 'WA', ...tally };
    const { mismatch, warning } = rules ? applyFinerRules(answer, output, rules) : {};
    if (mismatch) return { verdict: 'WA', cases: tally.cases, wrongCases: 1, mismatches: [mismatch] };
    return { verdict: 'AC', ...tally, warning };
  }
}
