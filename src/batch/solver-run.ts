import { withInputs } from '../dataset/input-file.ts';
import type { OutputFile } from '../files/output-file.ts';
import { MISMATCHES_SHOWN, type Mismatch, type RunResult } from '../model/result.ts';
import type { DatasetPart } from './dataset-parts.ts';
import { describeCause, describeFailure, type Job } from './job.ts';
import type { Origin } from './run-plan.ts';
import { runPass } from './solver-pass.ts';
import type { Failure } from './tasks.ts';
import type { Timeline } from './timeline.ts';

/** One solver's way through the parts of one dataset. */
export class SolverRun {
  readonly #job: Job;
  readonly #solver: string;
  readonly #output: OutputFile | undefined;
  readonly #limitMs: number | undefined;
  readonly #timeline: Timeline | undefined;
  readonly #mismatches: Mismatch[] = [];
  #failure: Failure | undefined;
  #cases = 0;
  #wrongCases = 0;
  #inputBytes = 0;
  #wallMs = 0;
  #solveMs = 0;

  constructor(
    job: Job,
    solver: string,
    output: OutputFile | undefined,
    limitMs: number | undefined,
    timeline?: Timeline,
  ) {
    this.#job = job;
    this.#solver = solver;
    this.#output = output;
    this.#limitMs = limitMs;
    this.#timeline = timeline;
  }

  get hasFailed(): boolean {
    return this.#failure !== undefined;
  }

  async take(part: DatasetPart): Promise<void> {
    if (this.#failure) return;
    const output = this.#output;
    const pass = await runPass(this.#job, {
      ...part,
      solver: this.#solver,
      write: output && ((bytes) => output.write(bytes)),
      total: this.#limitMs === undefined ? undefined : { limitMs: this.#limitMs, usedMs: this.#wallMs },
      onShard: (thread, startMs, endMs, cases) =>
        this.#timeline?.add(thread, this.#wallMs + startMs, this.#wallMs + endMs, cases),
    });
    const { failure } = pass;
    const shown = pass.mismatches
      .slice(0, Math.max(0, MISMATCHES_SHOWN - this.#mismatches.length))
      .filter((mismatch) => !failure || mismatch.case < failure.case);
    if (failure) shown.push({ case: failure.case, reason: describeCause(failure) });
    this.#mismatches.push(...withInputs(shown, part.input, this.#job.set.shape.layout, part.range));
    this.#failure = failure;
    this.#cases += pass.cases;
    this.#wrongCases += pass.wrongCases + (failure ? 1 : 0);
    this.#inputBytes += part.input.end - part.input.start;
    this.#wallMs += pass.wallMs;
    this.#solveMs += pass.solveMs;
  }

  /** Keeps the output only if it is whole. */
  finish(origin: Origin): RunResult {
    const { problem, set, pool } = this.#job;
    const failure = this.#failure;
    const generated = 'seed' in origin ? origin : undefined;
    const result: RunResult = {
      problem: problem.name,
      set: set.name,
      name: this.#solver,
      verdict: failure?.verdict ?? (this.#wrongCases > 0 ? 'WA' : 'AC'),
      cases: generated?.cases ?? this.#cases,
      wrongCases: this.#wrongCases,
      mismatches: this.#mismatches,
      seed: generated?.seed,
      workers: pool.workers,
      wallMs: this.#wallMs,
      inputBytes: this.#inputBytes,
      timeline: this.#timeline?.spans,
    };
    if (failure) return { ...result, failedCase: failure.case, message: describeFailure(failure) };
    this.#output?.commit();
    // The clock can show no time at all for one cheap case.
    const perSecond = (amount: number, ms: number): number => (amount * 1000) / Math.max(ms, 1e-6);
    return {
      ...result,
      casesPerSecond: perSecond(this.#cases, this.#wallMs),
      solveCasesPerSecond: perSecond(this.#cases, this.#solveMs),
      bytesPerSecond: perSecond(this.#inputBytes, this.#wallMs),
      output: this.#output?.path,
    };
  }
}
