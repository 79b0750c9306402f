import { type DiffSpace, diffSpace } from '../check/case-diff.ts';
import { diffOutputs } from '../check/diff-outputs.ts';
import type { Comparison } from '../check/same-answer.ts';
import { asUtf8 } from '../files/decode.ts';
import { inMemory } from '../files/text-source.ts';
import type { OutputCheck } from '../judge/package-rules.ts';
import { runFailure } from '../judge/verdict.ts';
import { type Limits, limitsWith } from '../model/limits.ts';
import type { CaseTally, Mismatch } from '../model/result.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Program, Sandbox } from '../program/index.ts';

/** What became of one run on one input. */
export interface Attempt {
  readonly verdict: Verdict;
  readonly message?: string;
  readonly mismatch?: Mismatch;
  readonly cases: number;
  readonly wrongCases: number;
  readonly stderr: string;
  /** The time as it counts against the limit. */
  readonly spentMs: number;
  readonly peakBytes?: number;
}

export interface Trial {
  readonly input: Buffer;
  /** Asked for only if the program ends well. */
  readonly answers: () => Promise<Buffer> | Buffer;
  readonly comparison: Comparison;
  /** A shorter time limit than the real one. A TLE under it is a suspicion and not a verdict. */
  readonly probeMs?: number;
  readonly signal?: AbortSignal;
}

/** Two crashes are the same kind only if they end the same way, or shrinking would wander to another bug. */
export function sameFailure(left: Attempt, right: Attempt): boolean {
  return left.verdict === right.verdict && (left.verdict !== 'RE' || left.message === right.message);
}

/** The submission under test. */
export class Subject {
  readonly sandbox: Sandbox;
  readonly limits: Limits;
  readonly #program: Program;
  /** A package's way of checking, which replaces each trial's comparison. */
  readonly #check: OutputCheck | undefined;
  readonly #spareSpaces: DiffSpace[] = [];
  #quickestMs = Number.POSITIVE_INFINITY;

  constructor(sandbox: Sandbox, program: Program, limits: Limits, check?: OutputCheck) {
    this.#check = check;
    this.sandbox = sandbox;
    this.#program = program;
    this.limits = limits;
  }

  /** The time of the quickest run so far, which is about what starting costs. */
  get startUpMs(): number {
    return Number.isFinite(this.#quickestMs) ? this.#quickestMs : 0;
  }

  async attempt({ input, answers, comparison, probeMs, signal }: Trial): Promise<Attempt> {
    const { memoryBytes, outputBytes, cpuMs } = this.limits;
    const limits =
      probeMs === undefined || probeMs >= cpuMs
        ? this.limits
        : limitsWith({ memoryBytes, outputBytes, cpuMs: Math.ceil(probeMs) });
    const run = await this.sandbox.run(this.#program, { stdin: input, limits, signal });
    // A program that sleeps meets the wall limit, which is twice the time limit and a second.
    const spentMs = Math.max(run.cpuMs ?? run.wallMs, (run.wallMs - 1000) / 2);
    const usage = { stderr: run.stderr, spentMs, peakBytes: run.peakBytes };
    const failure = runFailure(run, limits);
    if (failure) return { ...usage, ...failure, cases: 0, wrongCases: 0 };
    this.#quickestMs = Math.min(this.#quickestMs, spentMs);

    const [expected, output] = [await answers(), asUtf8(run.stdout)];
    const { cases, wrongCases, mismatches, message } = await (this.#check?.(input, expected, output) ??
      this.#diff(expected, output, comparison));
    return {
      ...usage,
      verdict: wrongCases > 0 ? 'WA' : 'AC',
      message,
      mismatch: mismatches[0],
      cases,
      wrongCases,
    };
  }

  async #diff(expected: Buffer, output: Buffer, comparison: Comparison): Promise<CaseTally> {
    const space = this.#spareSpaces.pop() ?? diffSpace();
    const tally = await diffOutputs(
      inMemory('the answers', expected),
      inMemory('the output', output),
      comparison,
      undefined,
      space,
    );
    this.#spareSpaces.push(space);
    return tally;
  }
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
