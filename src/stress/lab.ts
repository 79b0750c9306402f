import { CaseScanner } from '../dataset/case-scanner.ts';
import { readCases } from '../dataset/read-cases.ts';
import { tokenisePlainly } from '../dataset/tokens.ts';
import { inMemory } from '../files/text-source.ts';
import { answerInput, comparisonFor, inputOf } from '../judge/in-thread.ts';
import type { Case } from '../model/layout.ts';
import type { Problem, TestSet } from '../model/problem.ts';
import type { Attempt, Subject, Trial } from './subject.ts';

/** Cases on which the submission failed, in this order. */
export interface Failing {
  readonly set: TestSet;
  readonly cases: readonly Case[];
  readonly attempt: Attempt;
}

/** A failure as it is reported. */
export interface Finding extends Failing {
  readonly note?: string;
  readonly flaky?: boolean;
  readonly stoppedEarly?: boolean;
}

export function casesIn(set: TestSet, input: Buffer): Case[] {
  const scanner = new CaseScanner(inMemory('the input', input), set.shape);
  const { start, end, cases } = scanner.take(scanner.remaining);
  return readCases(set.shape, tokenisePlainly(input.subarray(start, end)), cases);
}

/** A submission and a problem with a shape: all that is needed to try any cases. */
export class Lab {
  readonly problem: Problem;
  readonly subject: Subject;
  readonly shrinkBudgetMs: number;

  constructor(problem: Problem, subject: Subject, shrinkBudgetMs: number) {
    this.problem = problem;
    this.subject = subject;
    this.shrinkBudgetMs = shrinkBudgetMs;
  }

  answers(set: TestSet, input: Buffer): Promise<Buffer> {
    return answerInput(this.problem, set, inMemory('a generated input', input), this.subject.sandbox);
  }

  tryInput(set: TestSet, input: Buffer, options: Partial<Trial> = {}): Promise<Attempt> {
    const comparison = comparisonFor(this.problem, set, inMemory('a generated input', input));
    return this.subject.attempt({ input, comparison, answers: () => this.answers(set, input), ...options });
  }

  async tryCases(set: TestSet, cases: readonly Case[], probeMs?: number): Promise<Failing> {
    return { set, cases, attempt: await this.tryInput(set, inputOf(set, cases), { probeMs }) };
  }
}
