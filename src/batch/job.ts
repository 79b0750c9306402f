import { findSet, type Problem, type TestSet } from '../model/problem.ts';
import type { Control } from '../model/result.ts';
import { isBuiltIn, isSolverFile, loadProblem } from '../problem/load-problem.ts';
import type { Executor } from './executor.ts';
import { withPool } from './pool.ts';

/** The solver and the case that a piece of work had reached. */
export interface Whereabouts {
  readonly solver: string;
  readonly case: number;
}

/** What a piece of work gets from its caller, which may be in another process. */
export interface Host extends Control {
  /** Takes output. What the channels mean is between the work and its caller. */
  readonly write: (channel: number, bytes: Uint8Array) => Promise<void> | void;
  /** Present only in a supervised child, whose parent must know whom to blame if it dies. */
  readonly onWhereabouts?: (whereabouts: Whereabouts) => void;
  /** Puts a question to the caller, and waits for its answer. Both are plain data. One at a time. */
  readonly ask?: (question: unknown) => Promise<unknown>;
  /** Threads that are running already. */
  readonly pool?: Executor;
}

/** One set of one problem, and the means to work on it. */
export interface Job extends Omit<Host, 'write'> {
  readonly pool: Executor;
  /** What a worker loads the problem by. */
  readonly address: string;
  readonly problem: Problem;
  readonly set: TestSet;
}

export interface JobRequest {
  readonly problem: string;
  readonly set: string;
  readonly workers?: number;
}

export type Write = (bytes: Uint8Array) => Promise<void> | void;

export function runsUsersCode(problem: string, solvers: readonly string[] = []): boolean {
  return !isBuiltIn(problem) || solvers.some(isSolverFile);
}

export async function withJob<Result>(
  request: JobRequest,
  host: Host,
  work: (job: Job) => Promise<Result>,
): Promise<Result> {
  const { pool } = host;
  if (!pool) return withPool(request.workers, (own) => withJob(request, { ...host, pool: own }, work));
  const problem = await loadProblem(request.problem);
  const job = { ...host, pool, address: request.problem, problem, set: findSet(problem, request.set) };
  if (typeof problem.reference !== 'string') return work(job);

  const [{ openSandbox }, { withReferenceProgram }] = await Promise.all([
    import('../program/index.ts'),
    import('./with-reference-program.ts'),
  ]);
  const sandbox = await openSandbox({ slots: pool.workers, signal: host.signal });
  try {
    return await work({ ...job, pool: withReferenceProgram(pool, sandbox, problem, job.set) });
  } finally {
    await sandbox.close();
  }
}
