import { checkGenerated } from '../judge/check-generated.ts';
import type { JudgeContext } from '../judge/context.ts';
import type { ProgramSubmission } from '../judge/test-runner.ts';
import { JudgeError } from '../model/errors.ts';
import type { CaseShape } from '../model/layout.ts';
import { limitsWith } from '../model/limits.ts';
import type { Mismatch } from '../model/result.ts';
import type { Verdict } from '../model/verdict.ts';
import { type Conditions, conditionsOf } from '../problem/resolved-problem.ts';
import { NO_DATA } from '../problem/test-data.ts';

/** Generated files can have far longer answers than a contest's. */
const OUTPUT_BYTES = 256 * 2 ** 20;

/** What became of one run on one input. */
export interface Attempt {
  readonly verdict: Verdict;
  readonly message?: string;
  readonly mismatch?: Mismatch;
  readonly cases: number;
  readonly wrongCases: number;
  readonly stderr?: string;
  /** The time as it counts against the limit. */
  readonly spentMs: number;
  readonly peakBytes?: number;
}

export interface Trial {
  readonly input: Buffer;
  /** Asked for only if the program ends well. */
  readonly answers: () => Promise<Buffer> | Buffer;
  /** A shorter time limit than the real one. A TLE under it is a suspicion and not a verdict. */
  readonly probeMs?: number;
  readonly signal?: AbortSignal;
}

/** Two crashes are the same kind only if they end the same way, or shrinking would wander to another bug. */
export function sameFailure(left: Attempt, right: Attempt): boolean {
  return left.verdict === right.verdict && (left.verdict !== 'RE' || left.message === right.message);
}

/** The submission under test. */
export class Tester {
  readonly context: JudgeContext;
  readonly #submission: ProgramSubmission;
  #quickestMs = Number.POSITIVE_INFINITY;

  constructor(context: JudgeContext, submission: ProgramSubmission) {
    this.context = context;
    this.#submission = submission;
  }

  get slots(): number {
    return this.context.runner.slots;
  }

  /** The time of the quickest run so far, which is about what starting costs. */
  get startUpMs(): number {
    return Number.isFinite(this.#quickestMs) ? this.#quickestMs : 0;
  }

  async attempt(conditions: Conditions & { readonly shape?: CaseShape }, trial: Trial): Promise<Attempt> {
    const { input, answers, probeMs = Number.POSITIVE_INFINITY, signal } = trial;
    const cpuMs = Math.min(Math.ceil(probeMs), timeLimitOf(conditions));
    const limits = { outputBytes: OUTPUT_BYTES, ...conditions.limits, cpuMs };
    const job = {
      ...conditionsOf(conditions),
      submission: this.#submission,
      shape: conditions.shape,
      input,
      limits,
    };
    const run = await this.context.runner.run({ ...job, answer: NO_DATA, check: undefined }, signal);
    if (run.verdict === 'JE') throw new JudgeError(run.message);
    const { wallMs = 0, output, stderr, peakBytes } = run;
    // A program that sleeps meets the wall limit, which is twice the time limit and a second.
    const spentMs = Math.max(run.cpuMs ?? wallMs, (wallMs - 1000) / 2);
    if (output) this.#quickestMs = Math.min(this.#quickestMs, spentMs);
    const { verdict, message, mismatches, cases, wrongCases } = output
      ? await checkGenerated(this.context, conditions, { input, answer: await answers() }, output)
      : run;
    return { verdict, message, mismatch: mismatches[0], cases, wrongCases, stderr, spentMs, peakBytes };
  }
}

export function timeLimitOf({ limits }: Conditions): number {
  return limitsWith(limits).cpuMs;
}

const MAX_RERUNS = 12;
const MIN_RERUNS = 2;
const RERUN_MS = 1500;

/** Runs a failing input again, as often as is cheap. Words how it varies, if it does. */
export async function flakiness(first: Attempt, again: () => Promise<Attempt>): Promise<string | undefined> {
  const started = performance.now();
  let [runs, failures] = [1, 1];
  for (; runs <= MIN_RERUNS || (runs <= MAX_RERUNS && performance.now() - started < RERUN_MS); runs++) {
    if ((await again()).verdict === first.verdict) failures++;
  }
  return failures < runs
    ? `flaky: the same input gave ${first.verdict} in ${failures} of ${runs} runs`
    : undefined;
}
