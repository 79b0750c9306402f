import { CaseScanner } from '../dataset/case-scanner.ts';
import { STDIN, withFiles } from '../files/open-files.ts';
import type { TextFile } from '../files/text-source.ts';
import type { Failure } from '../model/failure.ts';
import { brokenProblem, describeFailure } from '../model/failure.ts';
import { findSetFor, REFERENCE } from '../model/problem.ts';
import type { Control } from '../model/result.ts';
import { loadProblem } from '../problem/load-problem.ts';
import { ChildDied } from './child-died.ts';
import { type Host, type JobRequest, type Write, withJob } from './job.ts';
import { perform } from './perform.ts';
import { chooseSolvers } from './run-plan.ts';
import { type PassResult, runPass } from './solver-pass.ts';

export interface SolveRequest {
  readonly problem: string;
  readonly input?: string;
  readonly solver?: string;
  readonly set?: string;
  readonly workers?: number;
  readonly timeLimitMs?: number;
}

export interface SolveResult {
  readonly problem: string;
  readonly name: string;
  readonly cases: number;
  /** Present only if the solver did not finish. */
  readonly verdict?: Failure['verdict'];
  readonly failedCase?: number;
  readonly message?: string;
}

interface DatasetRequest extends JobRequest {
  readonly solver: string;
  readonly input: TextFile;
  readonly timeLimitMs?: number;
}

export function solveDataset(request: DatasetRequest, host: Host): Promise<PassResult> {
  const { solver, input, timeLimitMs } = request;
  const total = timeLimitMs === undefined ? undefined : { limitMs: timeLimitMs, usedMs: 0 };
  return withJob(request, host, (job) =>
    runPass(job, { solver, input, total, write: (bytes) => host.write(0, bytes) }),
  );
}

/** Gives one solver's output to `write`, in order and in whole cases. */
export async function solveFile(request: SolveRequest, write: Write, control: Control): Promise<SolveResult> {
  const problem = await loadProblem(request.problem);
  const solvers = await chooseSolvers(problem, [request.solver ?? REFERENCE]);
  const set = findSetFor(problem, solvers, request.set);
  const solver = solvers[0]?.name as string;
  return withFiles(control.signal, async (files) => {
    const input = await files.text(request.input ?? STDIN);
    const result = {
      problem: problem.name,
      name: solver,
      cases: new CaseScanner(input, set.shape).range.cases,
    };
    const work = { ...request, set: set.name, solver, solvers: [solver], input };
    const host: Host = { ...control, write: (_, bytes) => write(bytes) };
    const { failure } = await perform('solveDataset', solveDataset, work, host, [input]).catch(
      (error: unknown) => {
        if (error instanceof ChildDied && error.blame) return error.blame;
        throw error;
      },
    );
    if (!failure) return result;
    if (solver === REFERENCE && request.timeLimitMs === undefined)
      throw brokenProblem({ problem, set }, failure);
    return {
      ...result,
      verdict: failure.verdict,
      failedCase: failure.case,
      message: describeFailure(failure),
    };
  });
}
