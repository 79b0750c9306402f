import { loadProblem } from '../catalog/load-problem.ts';
import { STDIN, withFiles } from '../files/open-files.ts';
import { REFERENCE } from '../model/problem.ts';
import type { Control } from '../model/result.ts';
import { brokenProblem, describeFailure, type Write } from './job.ts';
import { withPool } from './pool.ts';
import { chooseSolvers, setForInput } from './run-plan.ts';
import { runPass } from './solver-pass.ts';
import type { Failure } from './tasks.ts';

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

/** Gives one solver's output to `write`, in order and in whole cases. */
export async function solveFile(request: SolveRequest, write: Write, control: Control): Promise<SolveResult> {
  const problem = await loadProblem(request.problem);
  const solvers = chooseSolvers(problem, [request.solver ?? REFERENCE]);
  const set = setForInput(problem, solvers, request.set);
  const solver = solvers[0]?.name as string;
  const total = request.timeLimitMs === undefined ? undefined : { limitMs: request.timeLimitMs, usedMs: 0 };
  return withFiles(control.signal, (files) =>
    withPool(request.workers, async (pool) => {
      const job = { ...control, pool, address: request.problem, problem, set };
      const input = await files.text(request.input ?? STDIN);
      const { cases, failure } = await runPass(job, { solver, input, write, total });
      const result = { problem: problem.name, name: solver, cases };
      if (!failure) return result;
      if (solver === REFERENCE && !total) throw brokenProblem(job, failure);
      return {
        ...result,
        verdict: failure.verdict,
        failedCase: failure.case,
        message: describeFailure(failure),
      };
    }),
  );
}
