import type { Case } from '../model/layout.ts';
import {
  type NamedSolver,
  type Problem,
  type Random,
  REFERENCE,
  type Solver,
  type TestSet,
} from '../model/problem.ts';
import { Shape } from './builder.ts';

export interface ProblemDefinition<C, Bounds> {
  readonly name: string;
  /** From the narrowest bounds to the widest. `cases` is the T of a judged file, 100 by default. */
  readonly sets: Readonly<
    Record<string, { readonly bounds: Bounds; readonly points?: number; readonly cases?: number }>
  >;
  readonly shape: (shape: Shape, bounds: Bounds) => { readonly fields?: C };
  /** Gives the right answer. */
  readonly reference: Solver<C>;
  /** What `run` times. One that is too slow for some sets names the sets that it is for. */
  readonly solvers?: Readonly<
    Record<string, Solver<C> | { readonly solve: Solver<C>; readonly sets: readonly string[] }>
  >;
  /** Each turns a random case into one that chance would rarely give, or declines with undefined. */
  readonly aims?: readonly ((drawn: C, random: Random, bounds: Bounds) => NoInfer<C> | undefined)[];
  readonly explain?: (testCase: C) => string;
  /** The absolute or relative error allowed in a number of an answer. */
  readonly tolerance?: number;
  /** 10,000 by default. */
  readonly timeLimitMs?: number;
  /** 1,024 by default. */
  readonly memoryLimitMb?: number;
}

type AnyDefinition = ProblemDefinition<Case, unknown>;

const KEYS: readonly (keyof AnyDefinition)[] = [
  'name',
  'sets',
  'shape',
  'reference',
  'solvers',
  'aims',
  'explain',
  'tolerance',
  'timeLimitMs',
  'memoryLimitMb',
];

// These names become parts of file names. A leading letter also keeps an object's keys in their order.
const NAME = /^[A-Za-z][\w-]*$/;

function checkName(what: string, name: unknown): void {
  if (typeof name === 'string' && NAME.test(name)) return;
  throw new TypeError(
    `${what} "${String(name)}" must start with a letter and hold only letters, digits, - and _`,
  );
}

function checkKeys(what: string, object: unknown, known: readonly string[]): void {
  if (typeof object !== 'object' || object === null) throw new TypeError(`${what} must be an object`);
  const unknown = Object.keys(object).find((key) => !known.includes(key));
  if (unknown) throw new TypeError(`${what} has no property "${unknown}"; it takes ${known.join(', ')}`);
}

function checkFunction<Value>(what: string, value: Value): Value {
  if (typeof value !== 'function') throw new TypeError(`${what} must be a function`);
  return value;
}

function atLeast(least: number, what: string, value: number): number {
  if (!(Number.isFinite(value) && value >= least))
    throw new TypeError(`${what} must be a number, at least ${least}`);
  return value;
}

function defineSets({ sets, shape, aims = [] }: AnyDefinition): TestSet[] {
  const entries = Object.entries(sets ?? {});
  if (entries.length === 0) throw new TypeError('a problem needs at least one set');
  return entries.map(([name, set]) => {
    checkName('the set name', name);
    checkKeys(`the set ${name}`, set, ['bounds', 'points', 'cases']);
    return {
      name,
      points: atLeast(0, `points of ${name}`, set.points ?? 1),
      cases: Math.floor(atLeast(1, `cases of ${name}`, set.cases ?? 100)),
      shape: Shape.finish(checkFunction('shape', shape)(new Shape(), set.bounds)),
      aims: aims.map((aim) => {
        checkFunction('an aim', aim);
        return (drawn: Case, random: Random) => aim(drawn, random, set.bounds);
      }),
    };
  });
}

function defineSolvers({ solvers = {}, sets }: AnyDefinition): NamedSolver[] {
  const allSets = Object.keys(sets);
  return Object.entries(solvers).map(([name, solver]) => {
    checkName('the solver name', name);
    if (name === REFERENCE) throw new TypeError(`the solver name "${REFERENCE}" is taken by the reference`);
    if (typeof solver === 'function') return { name, solve: solver, sets: allSets };
    checkKeys(`the solver ${name}`, solver, ['solve', 'sets']);
    if (
      !Array.isArray(solver.sets) ||
      solver.sets.length === 0 ||
      solver.sets.some((set) => !allSets.includes(set))
    ) {
      throw new TypeError(`sets of the solver ${name} must list some of ${allSets.join(', ')}`);
    }
    return { name, solve: checkFunction(`solve of ${name}`, solver.solve), sets: solver.sets };
  });
}

/** Checks a problem's definition. Parsing, validation, sharding and generation all follow from its shape. */
export function defineProblem<C, Bounds>(typed: ProblemDefinition<C, Bounds>): Problem {
  const definition = typed as unknown as AnyDefinition;
  checkKeys('a problem', definition, KEYS);
  checkName('the problem name', definition.name);
  const { explain, tolerance } = definition;
  return {
    name: definition.name,
    sets: defineSets(definition),
    solvers: defineSolvers(definition),
    reference: checkFunction('reference', definition.reference),
    explain: explain && checkFunction('explain', explain),
    tolerance: tolerance === undefined ? undefined : atLeast(0, 'tolerance', tolerance),
    timeLimitMs: atLeast(1, 'timeLimitMs', definition.timeLimitMs ?? 10_000),
    memoryLimitBytes: Math.round(atLeast(1, 'memoryLimitMb', definition.memoryLimitMb ?? 1024) * 2 ** 20),
  };
}
