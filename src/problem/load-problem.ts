import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../model/errors.ts';
import {
  findByName,
  findSolver,
  listNames,
  type NamedSolver,
  type Problem,
  type Solver,
} from '../model/problem.ts';
import { BUILT_IN } from '../problems/built-in.ts';

const MODULE_FILE = /\.[cm]?[jt]s$/i;
const PROBLEM_FILES = ['problem.ts', 'problem.mts', 'problem.js', 'problem.mjs'];

export function isBuiltIn(address: string): boolean {
  return findByName(BUILT_IN, address) !== undefined;
}

/** Whether a solver is given by its file. No name of a problem's own solver looks like one. */
export function isSolverFile(solver: string): boolean {
  return /[./\\]/.test(solver);
}

/** The module at `address`, or in the folder there. */
export function problemFile(address: string): string | undefined {
  if (!existsSync(address)) return undefined;
  if (!statSync(address).isDirectory()) return MODULE_FILE.test(address) ? address : undefined;
  return PROBLEM_FILES.map((name) => join(address, name)).find(existsSync);
}

/** `address` is what the user typed. It is all that a worker needs to load the same problem. */
export async function loadProblem(address: string): Promise<Problem> {
  const problem = findByName(BUILT_IN, address);
  if (problem) return problem;
  const file = problemFile(address);
  if (file) return (await import('./modules/user-problem.ts')).loadUserProblem(file);
  if (existsSync(address)) {
    throw new InputError(
      'this command needs the shape of a case, so a problem.ts or a folder that holds one; `jamjudge init` writes one',
      { file: address },
    );
  }
  throw new InputError(`there is no problem "${address}"; the built-in ones are ${listNames(BUILT_IN)}`);
}

/** A solver's name and sets. A file is built, to find mistakes in it now, but none of its code runs. */
export async function describeSolver(problem: Problem, solver: string): Promise<Omit<NamedSolver, 'solve'>> {
  if (!isSolverFile(solver)) return findSolver(problem, solver);
  if (!MODULE_FILE.test(solver))
    throw new InputError('a solver is a TypeScript or JavaScript module; `jamjudge judge` takes programs', {
      file: solver,
    });
  await (await import('./modules/user-module.ts')).bundleModule(solver);
  return { name: solver, sets: problem.sets.map((set) => set.name) };
}

/** Runs the code of a solver's file, so call it only on a thread that can be stopped. Undefined for a reference that is a program. */
export async function loadSolver(problem: Problem, solver: string): Promise<Solver | undefined> {
  if (!isSolverFile(solver)) return findSolver(problem, solver).solve;
  const { bundleModule, importDefault } = await import('./modules/user-module.ts');
  const solve = await importDefault(await bundleModule(solver));
  if (typeof solve !== 'function')
    throw new TypeError(`the default export of ${solver} must be a function from a case to its answer`);
  return solve as Solver;
}
