import { InputError } from './errors.ts';
import type { Case, CaseShape } from './layout.ts';

/** What follows `Case #n:`. The items of an array are joined with spaces. */
export type Answer = string | number | bigint | readonly (string | number | bigint)[];

export type Solver<C = Case> = (testCase: C) => Answer;

/** Seeded random numbers. Ranges include both ends. */
export interface Random {
  int(min: number, max: number): number;
  bigint(min: bigint, max: bigint): bigint;
  chance(probability: number): boolean;
  pick<Item>(items: readonly Item[]): Item;
  shuffled<Item>(items: readonly Item[]): Item[];
}

export interface TestSet {
  readonly name: string;
  readonly points: number;
  /** The official T: how many cases a program meets in one file. */
  readonly cases: number;
  readonly shape: CaseShape;
  /** Each turns a random case into a rare one, or declines. */
  readonly aims: readonly ((drawn: Case, random: Random) => Case | undefined)[];
}

export interface NamedSolver {
  readonly name: string;
  readonly solve: Solver;
  /** The sets that it is fast enough for. */
  readonly sets: readonly string[];
}

export interface Problem {
  readonly name: string;
  /** From the narrowest bounds to the widest. */
  readonly sets: readonly TestSet[];
  readonly timeLimitMs: number;
  readonly memoryLimitBytes: number;
  readonly tolerance?: number;
  readonly solvers: readonly NamedSolver[];
  readonly reference: Solver;
  readonly explain?: (testCase: Case) => string;
}

/** The name under which the reference can be run like any other solver. */
export const REFERENCE = 'reference';

/** The named set, or the widest. */
export function findSet(problem: Problem, name?: string): TestSet {
  const set = name === undefined ? problem.sets.at(-1) : findByName(problem.sets, name);
  if (set) return set;
  throw new InputError(`${problem.name} has no set "${name}"; it has ${listNames(problem.sets)}`);
}

export function findSolver(problem: Problem, name: string): NamedSolver {
  const reference = { name: REFERENCE, solve: problem.reference, sets: problem.sets.map((set) => set.name) };
  const solvers = [...problem.solvers, reference];
  const solver = findByName(solvers, name);
  if (solver) return solver;
  throw new InputError(`${problem.name} has no solver "${name}"; it has ${listNames(solvers)}`);
}

export function findByName<Item extends { readonly name: string }>(
  items: readonly Item[],
  name: string,
): Item | undefined {
  return (
    items.find((item) => item.name === name) ??
    items.find((item) => item.name.toLowerCase() === name.toLowerCase())
  );
}

export function listNames(items: readonly { readonly name: string }[]): string {
  return items.map((item) => item.name).join(', ');
}
