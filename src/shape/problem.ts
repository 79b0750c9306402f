import { InputError } from '../base/errors.ts';
import type { Case, CaseShape, Random } from './types.ts';

/** What follows `Case #n:`. The items of an array are joined with spaces. */
export type Answer = string | number | bigint | readonly (string | number | bigint)[];

export type Solver<C = Case> = (testCase: C) => Answer;

/** Accepts an answer with true. A string rejects it and says why. Both answers come without their label. */
export type CheckFunction<C = Case> = (testCase: C, actual: string, expected: string) => boolean | string;

export interface TestSet {
  readonly name: string;
  readonly points: number;
  /** The official T: how many cases a program meets in one file. */
  readonly cases: number;
  readonly shape: CaseShape;
  /** Each turns a random case into a rare one, or declines. */
  readonly aims: readonly ((drawn: Case, random: Random) => Case | undefined)[];
  /**
   * Where a constraint was not understood: the narrower set that keeps all that the samples have in common.
   */
  readonly careful?: TestSet;
  /** Where a rule is a guess that the samples may obey by chance: the wider set without it. */
  readonly loose?: TestSet;
}

export interface NamedSolver {
  readonly name: string;
  /** Absent for a reference that is a program. */
  readonly solve?: Solver;
  /** The sets that it is fast enough for. */
  readonly sets: readonly string[];
}

/** How a shape that was inferred from tests reads them. */
export interface Inference {
  readonly layout: string;
  /** The bounds that are plain numbers, and the letters of words. */
  readonly ranges: readonly string[];
  /** Beyond each field's range. */
  readonly rules: readonly string[];
  /** Those of the ranges and rules that rest on samples alone. */
  readonly guesses: readonly string[];
  /**
   * The statement's constraints that were not understood, and other reasons why a generated case may be
   * invalid.
   */
  readonly unread: readonly string[];
}

export interface Problem {
  readonly name: string;
  /** From the narrowest bounds to the widest. */
  readonly sets: readonly TestSet[];
  readonly timeLimitMs: number;
  readonly memoryLimitBytes: number;
  readonly tolerance?: number;
  readonly ignoreCase?: boolean;
  readonly solvers: readonly NamedSolver[];
  /** A function, or the path of a program. A problem whose shape was inferred may have none. */
  readonly reference?: Solver | string;
  /** The package's files for every submission, by language, where the reference is to be built as one. */
  readonly included?: Readonly<Record<string, Readonly<Record<string, Uint8Array | string>>>>;
  readonly check?: CheckFunction;
  /** The path of a problem package whose tests `judge` uses. */
  readonly package?: string;
  readonly explain?: (testCase: Case) => string;
  /** Set when nobody declared the shape. */
  readonly inferred?: Inference;
  /** Words that the statement quotes. Chance would never spell them, so `stress` puts them into inputs. */
  readonly quotedWords?: readonly string[];
}

/** The name under which the reference can be run like any other solver. */
export const REFERENCE = 'reference';

/** A reference may be the slow, obvious solution, so a file of T cases may take it this many time limits. */
export const REFERENCE_ALLOWANCE = 10;

/** How long a user's module may take to load. */
export const IMPORT_LIMIT_MS = 10_000;

interface WithSets<Set> {
  readonly name: string;
  readonly sets: readonly Set[];
}

/** A set may also be named as a package's folder is. */
export function setCalled<Set extends TestSet>(sets: readonly Set[], name: string): Set | undefined {
  return findByName(sets, name.replace(/^secret\//, ''));
}

/** The named set, or the widest. */
export function findSet<Set extends TestSet>(problem: WithSets<Set>, name?: string): Set {
  const set = name === undefined ? problem.sets.at(-1) : setCalled(problem.sets, name);
  if (set) return set;
  throw new InputError(`${problem.name} has no set "${name}"; it has ${listNames(problem.sets)}`);
}

export function findSolver(problem: Problem, name: string): NamedSolver {
  const solve = typeof problem.reference === 'string' ? undefined : problem.reference;
  const reference = { name: REFERENCE, solve, sets: problem.sets.map((set) => set.name) };
  const solvers = [...problem.solvers, reference];
  const solver = findByName(solvers, name);
  if (solver) return solver;
  throw new InputError(`${problem.name} has no solver "${name}"; it has ${listNames(solvers)}`);
}

export function hasSolver(problem: Problem, name: string): boolean {
  return name === REFERENCE || findByName(problem.solvers, name) !== undefined;
}

/** The solvers that run when none is named. */
export function defaultSolvers({ solvers }: Problem): string[] {
  return solvers.length > 0 ? solvers.map(({ name }) => name) : [REFERENCE];
}

/** A solver or a program. One that names no sets is for all. */
export interface ForSets {
  readonly name: string;
  readonly sets?: readonly string[];
}

export function isFor({ sets }: ForSets, setName: string): boolean {
  return sets?.includes(setName) ?? true;
}

export function declaredOnly({ sets = [] }: ForSets): string {
  return `declared for ${sets.join(' and ')} only`;
}

/** The named set, else the widest that all of `solvers` are for. */
export function findSetFor<Set extends TestSet>(
  problem: WithSets<Set>,
  solvers: readonly ForSets[],
  name: string | undefined,
): Set {
  const unfitFor = (set: TestSet): ForSets | undefined => solvers.find((solver) => !isFor(solver, set.name));
  const set =
    (name === undefined && problem.sets.findLast((each) => !unfitFor(each))) || findSet(problem, name);
  const unfit = unfitFor(set);
  if (unfit) throw new InputError(`the solver ${unfit.name} is ${declaredOnly(unfit)}, not for ${set.name}`);
  return set;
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

/**
 * A tolerance is also relative, so one of 1 lets 0 pass for every number. It is usually 1e6 typed for 1e-6.
 */
export function toleranceWarning(tolerance = 0): string | undefined {
  if (tolerance < 1) return undefined;
  const advice = 'an error of a millionth is written 1e-6';
  return `a tolerance of ${tolerance} lets nearly any number pass, even 0; ${advice}`;
}
