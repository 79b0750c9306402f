import { writeInput } from '../dataset/file-format.ts';
import { inMemory } from '../files/text-source.ts';
import type { Reference } from '../judge/reference.ts';
import type { Case } from '../model/layout.ts';
import type { ResolvedSet } from '../problem/resolved-problem.ts';
import type { Attempt, Tester, Trial } from './tester.ts';

/** Cases on which the submission failed, in this order. */
export interface Failing {
  readonly set: ResolvedSet;
  readonly cases: readonly Case[];
  readonly attempt: Attempt;
}

/** A failure as it is reported. */
export interface Finding extends Failing {
  readonly note?: string;
  readonly flaky?: boolean;
  readonly stoppedEarly?: boolean;
}

/** A submission and a problem with a shape: all that is needed to try any cases. */
export class CaseTester {
  readonly reference: Reference;
  readonly tester: Tester;
  readonly shrinkBudgetMs: number;

  constructor(reference: Reference, tester: Tester, shrinkBudgetMs: number) {
    this.reference = reference;
    this.tester = tester;
    this.shrinkBudgetMs = shrinkBudgetMs;
  }

  answers(set: ResolvedSet, input: Buffer): Promise<Buffer> {
    return this.reference(set, inMemory('a generated input', input));
  }

  tryInput(set: ResolvedSet, input: Buffer, options: Partial<Trial> = {}): Promise<Attempt> {
    return this.tester.attempt(set, { input, answers: () => this.answers(set, input), ...options });
  }

  async tryCases(set: ResolvedSet, cases: readonly Case[], probeMs?: number): Promise<Failing> {
    return { set, cases, attempt: await this.tryInput(set, writeInput(set.shape, cases), { probeMs }) };
  }
}
