// What is asked of a tester, and what it says of one input.

import { limitsWith } from '../base/limits.ts';
import type { Conditions } from '../problem/resolved-problem.ts';
import type { Wrap } from '../program/index.ts';
import type { CheckName } from '../results/stress.ts';
import type { TestOutcome } from '../runner/test-runner.ts';
import type { Case } from '../shape/types.ts';
import type { Question, Ruling } from './checks/referee.ts';
import type { SanitizerUse } from './checks/sanitizing.ts';

/** Without the reference's `answer`, AC means only that the checks of `checkedBy` found nothing. */
export interface Attempt extends TestOutcome, Omit<Ruling, 'doubt'> {
  /** The time as it counts against the limit. */
  readonly spentMs: number;
  /** It was stopped at a probe's limit, so its TLE is a suspicion and not a verdict. */
  readonly isSuspicion?: boolean;
  /** The checks that had their say, in order. If the verdict is not AC, it is the last one's. */
  readonly checkedBy: readonly CheckName[];
  /** For a sanitizer's finding: its kind and its line, without the values that its message has. */
  readonly site?: string;
  /** That finding, if it is one that a right answer would excuse, on an input where none was seen. */
  readonly wrap?: Wrap;
  /** The input says nothing about the submission, and `message` says why. The verdict is then AC. */
  readonly discarded?: 'invalid' | 'setAside';
}

export interface AttemptOptions extends Question {
  /** A shorter time limit than the real one. */
  readonly probeMs?: number;
  /** Only what this check finds is looked for. */
  readonly only?: CheckName;
  /** `always` by default. */
  readonly sanitize?: SanitizerUse;
  /** The input as cases, which lets the program be held to itself. */
  readonly cases?: readonly Case[];
  /** Ends the checks that follow the run. The attempt is then cut short, and does not reject. */
  readonly checksSignal?: AbortSignal;
}

export function timeLimitOf({ limits }: Conditions): number {
  return limitsWith(limits).cpuMs;
}

export function isAnswerCheck(check: CheckName | undefined): boolean {
  return check === 'reference' || check === 'majority';
}

export function foundBy({ checkedBy }: Attempt): CheckName {
  return checkedBy.at(-1) ?? 'run';
}

/** Two crashes are the same kind only if they end the same way, or shrinking would wander to another bug. */
export function sameFailure(left: Attempt, right: Attempt): boolean {
  const kindOf = ({ verdict, site, message }: Attempt): unknown => verdict === 'RE' && (site ?? message);
  return left.verdict === right.verdict && kindOf(left) === kindOf(right);
}
