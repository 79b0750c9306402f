import { type DiffSpace, diffSpace } from '../check/case-diff.ts';
import { diffOutputs } from '../check/diff-outputs.ts';
import type { Comparison } from '../check/same-answer.ts';
import { inMemory } from '../files/source.ts';
import type { TestOutcome } from './test-runner.ts';

/** Compares outputs with answers. The diffs take turns in one memory, which is dear to make. */
export class Comparer {
  #space: DiffSpace | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  async compare(
    answer: Buffer,
    output: Buffer,
    comparison: Comparison,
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
    const tally = await diff;
    return { verdict: tally.wrongCases > 0 ? 'WA' : 'AC', ...tally };
  }
}
