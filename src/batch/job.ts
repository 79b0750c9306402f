import { JudgeError } from '../model/errors.ts';
import { printable } from '../model/printable.ts';
import type { Problem, TestSet } from '../model/problem.ts';
import type { Control } from '../model/result.ts';
import type { Pool } from './pool.ts';
import type { Failure } from './tasks.ts';

/** One set of one problem, and the means to work on it. */
export interface Job extends Control {
  readonly pool: Pool;
  /** What a worker loads the problem by. */
  readonly address: string;
  readonly problem: Problem;
  readonly set: TestSet;
}

export type Write = (bytes: Uint8Array) => Promise<void> | void;

export function describeCause(failure: Failure): string {
  return printable(failure.cause.slice(0, 500));
}

export function describeFailure(failure: Failure): string {
  return `case ${failure.case}: ${describeCause(failure)}`;
}

/** Without its generator or its reference a problem can give no verdict. */
export function brokenProblem({ problem, set }: Pick<Job, 'problem' | 'set'>, failure: Failure): JudgeError {
  return new JudgeError(
    `${problem.name} ${set.name} has no reference answer for ${describeFailure(failure)}`,
  );
}
