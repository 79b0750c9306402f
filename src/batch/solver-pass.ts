import { CaseDiff, diffSpace } from '../check/case-diff.ts';
import { comparisonFor } from '../check/checker-function.ts';
import { type CaseRange, CaseScanner } from '../dataset/case-scanner.ts';
import { describeFault } from '../dataset/input-file.ts';
import { asBuffer } from '../files/clean-text.ts';
import { inMemory, type TextFile } from '../files/text-source.ts';
import type { Failure } from '../model/failure.ts';
import { runPausing } from '../model/pause.ts';
import type { Mismatch } from '../model/result.ts';
import { coordinate, type ShardPlan } from './coordinator.ts';
import type { Job, Write } from './job.ts';
import { SHARD_BYTES } from './shard-sizer.ts';
import type { SolveTask } from './tasks.ts';
import { outOfTime, type TimeBudget } from './watchdog.ts';

export interface Pass {
  readonly solver: string;
  readonly input: TextFile;
  /** Given when the input is a part of a dataset and has no T. */
  readonly range?: CaseRange;
  readonly answers?: TextFile;
  readonly write?: Write;
  readonly total?: TimeBudget;
  /** Hears of each shard. Times count from the start of the pass. */
  readonly onShard?: (thread: number, startMs: number, endMs: number, cases: number) => void;
}

export interface PassResult {
  readonly cases: number;
  readonly wrongCases: number;
  readonly mismatches: readonly Mismatch[];
  readonly wallMs: number;
  readonly solveMs: number;
  readonly failure?: Failure;
}

/** Takes one solver through one input file: validates it, solves it, and diffs or writes the output. */
export async function runPass(job: Job, pass: Pass): Promise<PassResult> {
  const { problem, set, signal } = job;
  const { solver, input, answers, write, total } = pass;
  await job.pool.start();
  const started = performance.now();
  const scanner = new CaseScanner(input, set.shape, pass.range);
  const { firstCase, cases } = scanner.range;
  const diff =
    answers &&
    new CaseDiff(answers, comparisonFor(problem, set, input, { range: pass.range }), diffSpace(), firstCase);
  const progressTask = `${problem.name} ${set.name}: ${solver}`;
  let solveMs = 0;

  const plan: ShardPlan<SolveTask> = {
    remaining: () => scanner.remaining,
    take: (count) => ({
      kind: 'solve',
      problem: job.address,
      set: set.name,
      solver,
      input,
      answers,
      keepOutput: write !== undefined,
      ...scanner.take(count, SHARD_BYTES),
    }),
    collect: async (task, result, rerun) => {
      if (result.inputFault) throw describeFault(input, set, task, result.inputFault);
      solveMs += result.solveMs;
      if (result.began) {
        const startMs = result.began.atMs - performance.timeOrigin - started;
        pass.onShard?.(result.began.thread, startMs, startMs + result.busyMs, task.cases);
      }
      if (result.output) await write?.(result.output);
      if (diff && !(result.matched && diff.skip(result.matched, task.cases))) {
        // A shard can be right in itself and yet not follow on from the one before, if the answers have a fault there.
        const { output } =
          result.matched && !result.output ? await rerun({ ...task, keepOutput: true }) : result;
        const isLast = !result.failure && task.firstCase + task.cases === firstCase + cases;
        await runPausing(diff.compare(inMemory(solver, asBuffer(output)), isLast), signal);
      }
      job.onProgress?.({ task: progressTask, done: task.firstCase + task.cases - firstCase, total: cases });
    },
  };
  let failure = await coordinate(job, plan, total);
  if (!failure) {
    scanner.checkEnd();
    if (diff) await runPausing(diff.compare(inMemory(solver, Buffer.alloc(0)), true), signal);
  }
  const wallMs = performance.now() - started;
  // The watchdog looks only now and then, but the limit is exact.
  if (total && total.usedMs + wallMs > total.limitMs)
    failure ??= outOfTime(firstCase + cases - 1, total.limitMs);
  const { wrongCases = 0, mismatches = [] } = diff?.tally ?? {};
  return { cases, wrongCases, mismatches, wallMs, solveMs, failure };
}
