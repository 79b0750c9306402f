// The checks of an output that need no right answer to it, and so work at any size.

import type { CheckName } from '../../results/stress.ts';
import type { TestOutcome, TestRunner } from '../../runner/test-runner.ts';
import type { Case } from '../../shape/types.ts';
import { Consistency, type OutputOf } from './consistency.ts';
import { LoneChecker } from './lone-checker.ts';
import type { Standards, Target } from './referee.ts';
import { Remainders } from './remainders.ts';

export interface Printed {
  readonly set: Target;
  readonly cases: readonly Case[];
  readonly input: Buffer;
  readonly output: Buffer;
}

export class AnswerlessChecks {
  readonly loneChecker: LoneChecker;
  readonly #consistency: Consistency;
  readonly #remainders: Remainders;

  constructor(runner: TestRunner, standards: Standards<never>, outputOf: OutputOf) {
    const { samples = [], asksRemainder = false } = standards;
    this.loneChecker = new LoneChecker(runner, samples);
    this.#consistency = new Consistency(runner, standards, outputOf);
    this.#remainders = new Remainders(asksRemainder, samples);
  }

  /** Each check first sees on inputs with a known answer whether it suits the problem. */
  learnAnswer(input: Buffer, answer: Buffer): void {
    this.loneChecker.learn({ input, answer });
    this.#remainders.learn(answer);
  }

  learnRightOutput({ set, cases, output }: Printed): void {
    this.#consistency.learn(set, cases, output);
  }

  /** What each check that applies has found, up to the first that finds a fault. */
  async *outcomes(
    { set, cases, input, output }: Printed,
    signal: AbortSignal | undefined,
  ): AsyncGenerator<[CheckName, TestOutcome]> {
    const checks = [
      ['remainder', () => this.#remainders.check(output)],
      ['checker', () => this.loneChecker.check(set, input, output, signal)],
      ['consistency', () => this.#consistency.check(set, cases, output, signal)],
    ] as const;
    for (const [name, check] of checks) {
      const outcome = await check();
      if (outcome) yield [name, outcome];
      if (outcome && outcome.verdict !== 'AC') return;
    }
  }
}
