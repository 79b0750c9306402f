// How fast each solver is by itself. One pass through a dataset cannot say, unless it is long: it may be over
// before the solver has been optimised, and the machine may be busier during one pass than during the next.
// So the solvers are timed again, warm and in turns, on a sample that is small beside the run.
import { availableParallelism } from 'node:os';
import type { Job } from '../pool/job.ts';
import type { Pool } from '../pool/pool.ts';
import { Stopper } from '../pool/shard-order.ts';
import { isTolerant } from '../problem/resolved-problem.ts';
import { IMPORT_LIMIT_MS } from '../shape/problem.ts';
import type { CaseSample, Sampler } from './sample.ts';
import type { SolverRun } from './solver-run.ts';

/** What workers/shard.ts is asked to time. */
export interface SampleTask extends CaseSample {
  readonly problem: string;
  readonly set: string;
  readonly solvers: readonly string[];
  readonly isTolerant: boolean;
  readonly rounds: number;
  /** Of the order in which the solvers take their turns. */
  readonly seed: number;
}

/** For each solver that was timed, its milliseconds a case in each round. */
export type SolverRounds = ReadonlyMap<SolverRun, readonly number[]>;

/**
 * What a process's death is blamed on while solvers are being timed, since they have their verdicts by then.
 */
export const TIMING = '\0timing';

/** A sample is the largest of these shares that takes the slowest solver `SAMPLE_MS`, or else the last. */
const SHARES = [1, 1 / 4, 1 / 16] as const;
const SAMPLE_MS = 15;
/** A solver that took longer gets a smaller share, so that it can still take turns with its rivals. */
const SLOW_PASS = { ms: 1000, share: 1 / 64 };
/** More text than this tells no more, unless it holds too few cases to stand for the rest. */
const SAMPLE_BYTES = 256 * 1024;
const FEWEST_CASES = 16;
/**
 * A sample that happens to be costly is so for all who are timed on it, and leaves their ratio alone. Against
 * a rival that was timed on the whole dataset it does not, so it then has to be about this large.
 */
const UNSHARED_SAMPLE = { cases: 1000, bytes: 8 * 2 ** 20 };
/** A solver that would take longer than this on a sample is not timed again. Its own pass was long enough. */
const LONGEST_SAMPLE_MS = 200;
/** Beside a pass of this length, warming up is too small to explain a large difference from the sample. */
const LONG_PASS_MS = 300;
/** Two threads compile a solver separately, and keep as many cores busy as a small run does. */
const THREADS = 2;
const ROUNDS = 6;

function sampleCases(runs: readonly SolverRun[], isShared: boolean): number {
  const { cases, inputBytes } = (runs[0] as SolverRun).tally;
  const slowestMs = Math.max(...runs.map(({ tally }) => tally.busyMs));
  const least = slowestMs > SLOW_PASS.ms ? SLOW_PASS.share : SHARES[2];
  const share = SHARES.find((each) => each * slowestMs <= SAMPLE_MS) ?? least;
  const wanted = Math.floor(cases * Math.min(share, SAMPLE_BYTES / inputBytes));
  const unshared = Math.min(UNSHARED_SAMPLE.cases, Math.floor((cases * UNSHARED_SAMPLE.bytes) / inputBytes));
  return Math.min(cases, Math.max(wanted, FEWEST_CASES, isShared ? 0 : unshared));
}

/** Each solver's milliseconds a case, round by round. Undefined if one of them failed or hung this time. */
async function timeOn(
  job: Job,
  threads: Pool,
  solvers: string[],
  sample: CaseSample,
): Promise<number[][] | undefined> {
  const count = Math.min(solvers.length, THREADS, threads.workers, availableParallelism());
  const common = { ...sample, problem: job.address, set: job.set.name, isTolerant: isTolerant(job.set) };
  const rounds = Math.ceil((solvers.length > 1 ? ROUNDS : 1) / count);
  const timing = Array.from({ length: count }, (_, seed) =>
    threads.call<number[][]>('time', { ...common, solvers, rounds, seed } satisfies SampleTask),
  );
  const stopper = new Stopper();
  const giveUp = (): void => stopper.stop(undefined);
  const timer = setTimeout(giveUp, IMPORT_LIMIT_MS * solvers.length);
  job.signal?.addEventListener('abort', giveUp);
  const all = await stopper.unlessStopped(Promise.all(timing)).catch(() => undefined);
  clearTimeout(timer);
  job.signal?.removeEventListener('abort', giveUp);
  if (!all) await threads.stop();
  job.signal?.throwIfAborted();
  return (
    all && solvers.map((_, place) => all.flat().map((round) => (round[place] as number) / sample.range.cases))
  );
}

/** A few costly cases can hold most of a dataset's work, and a sample may have none of them, or too many. */
function isMisled({ tally: { solveMs, cases } }: SolverRun, msPerCase: readonly number[]): boolean {
  const ratio = (Math.min(...msPerCase) * cases) / solveMs;
  return ratio > 2 || (solveMs >= LONG_PASS_MS && ratio < 1 / 3);
}

/**
 * Times the solvers that have been through the sampler's part. One that is left out of the result has only
 * the time of its own pass.
 */
export async function timeSolvers(
  job: Job,
  all: readonly SolverRun[],
  sampler: Sampler,
): Promise<SolverRounds> {
  const finished = all.filter((run) => !run.hasFailed);
  let runs = finished.filter((run) => !run.isProgram);
  // With no rival there is no ratio to steady, and a long pass says well enough how fast the solver is.
  if (finished.length === 1 && finished.every(({ tally }) => tally.solveMs >= LONG_PASS_MS)) return new Map();
  job.onWhereabouts?.({ solver: TIMING, case: 0 });
  while (job.threads && runs.length > 0) {
    const isShared = runs.length === finished.length;
    const cases = sampleCases(runs, isShared);
    // The last one left is timed in a single round, and so can afford a longer one.
    const longestMs = !isShared && runs.length === 1 ? LONG_PASS_MS : LONGEST_SAMPLE_MS;
    let kept = runs.filter(({ tally }) => (tally.busyMs * cases) / tally.cases <= longestMs);
    if (kept.length === runs.length) {
      const times = await timeOn(
        job,
        job.threads,
        runs.map(({ name }) => name),
        sampler.take(cases),
      );
      if (!times) break;
      const isWhole = cases === runs[0]?.tally.cases;
      kept = runs.filter((run, place) => isWhole || !isMisled(run, times[place] as number[]));
      if (kept.length === runs.length)
        return new Map(runs.map((run, place) => [run, times[place] as number[]]));
    }
    runs = kept;
  }
  return new Map();
}
