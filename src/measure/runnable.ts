import { readSubmission } from '../judge/submission.ts';
import type { ProgramSubmission } from '../judge/test-runner.ts';
import type { Problem } from '../model/problem.ts';
import { hasOnlyTests, loadProblem } from '../problem/load-problem.ts';
import { bundleModule } from '../problem/modules/user-module.ts';
import { findSolution } from '../problem/solution.ts';
import type { SolverAddress } from './timer-process.ts';

/** A solution that has been read, and can be timed. `sets` are those that it is fast enough for, if it says. */
export type Runnable = { readonly name: string; readonly sets?: readonly string[] } & (
  | { readonly kind: 'solver'; readonly address: SolverAddress }
  | { readonly kind: 'program'; readonly submission: ProgramSubmission }
);

/** Undefined for a problem that has test files and no shape. */
export async function definitionAt(address: string): Promise<Problem | undefined> {
  return hasOnlyTests(address) ? undefined : loadProblem(address);
}

/** From a solver's name, a module or a program. A module is built, to find its mistakes now, but none of it runs. */
export async function readRunnable(problem: string, operand: string): Promise<Runnable> {
  const { name, kind, path, sets } = findSolution(await definitionAt(problem), operand);
  if (kind === 'program') return { name, kind, submission: await readSubmission(path, {}) };
  if (kind === 'module') await bundleModule(path);
  return { name, sets, kind: 'solver', address: { problem, solver: path } };
}
