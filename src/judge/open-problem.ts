// Finishes a resolved problem with what takes running programs: a derived time limit, and generated tests.

import type { TextInMemory } from '../files/text-source.ts';
import { InputError, JudgeError } from '../model/errors.ts';
import { listNames } from '../model/problem.ts';
import { checkFlags, type Overrides } from '../problem/overrides.ts';
import { resolveProblem, resolveShaped } from '../problem/resolve.ts';
import {
  contestSets,
  isInteractive,
  mapTests,
  type ResolvedProblem,
  type ShapedProblem,
  setsOf,
  type TestGroup,
  testsOf,
} from '../problem/resolved-problem.ts';
import { readTestData } from '../problem/test-data.ts';
import type { JudgeContext } from './context.ts';
import { generatedTests, withShapes } from './shaped-tests.ts';

/** By its name, a part of that, or its number. A folder of tests, or one test, will do too. */
function onlySet({ name, root, sets: shaped = [] }: ResolvedProblem, wanted: string): TestGroup {
  // A set of the definition stands for the package's set in the same place.
  const place =
    shaped.findIndex((set) => set.name === wanted) + 1 || (/^\d+$/.test(wanted) ? Number(wanted) : 0);
  const numbered = contestSets(root)[place - 1];
  if (numbered === root && shaped.length > 0) return root;
  const setName = numbered && numbered !== root ? numbered.name : wanted;
  const pattern = `/${setName.toLowerCase().replace(/\/$/, '')}/`;
  const chosen = mapTests(root, (test) =>
    `/${test.name.toLowerCase()}/`.includes(pattern) ? test : undefined,
  );
  if (chosen.members.length > 0) return chosen;
  const sets = setsOf(root);
  const known = listNames(sets[0] === root ? testsOf(root).slice(0, 10) : sets);
  throw new InputError(`${name} has no set "${wanted}"; it has ${known}`);
}

function onlyInput({ name, root }: ResolvedProblem, input: TextInMemory): TestGroup {
  const match = testsOf(root).findLast(
    (test) => !test.missing && readTestData(test.input).equals(input.bytes),
  );
  if (match) return mapTests(root, (test) => (test === match ? test : undefined));
  throw new InputError(`this is not one of the inputs of ${name}, so its answers are unknown`, {
    file: input.name,
  });
}

async function readyToRun(
  problem: ResolvedProblem,
  overrides: Overrides,
  context: JudgeContext,
): Promise<ResolvedProblem> {
  if (problem.lacksInteractor && overrides.interactor === undefined)
    throw new InputError(`${problem.name} is interactive, so it needs --interactor`);
  if (problem.checkerFault && checkFlags(overrides).length === 0)
    throw new JudgeError(
      `${problem.name}: ${problem.checkerFault}; give a checker of your own with --checker`,
    );
  for (const warning of problem.warnings ?? []) context.warn(warning);
  if (overrides.timeLimitMs !== undefined) return problem;
  if (problem.caveat) context.warn(`${problem.name}: ${problem.caveat}`);
  return problem.timing ? (await import('./time-limit.ts')).withDerivedTimeLimit(problem, context) : problem;
}

/** For judging on its tests. With `input`, the problem has that one test. */
export async function openProblem(
  address: string,
  options: Overrides,
  context: JudgeContext,
  input?: TextInMemory,
): Promise<ResolvedProblem> {
  const { set } = options;
  let problem = await resolveProblem(address, options, (loaded) => readyToRun(loaded, options, context));
  if (problem.root.members.length === 0)
    return { ...problem, root: await generatedTests(problem as ShapedProblem, { set, input }, context) };
  if (set !== undefined) problem = { ...problem, root: onlySet(problem, set) };
  if (input) problem = { ...problem, root: onlyInput(problem, input) };
  return { ...problem, root: await withShapes(problem, context) };
}

/** For running programs on generated inputs. */
export async function openShaped(
  address: string,
  overrides: Overrides,
  context: JudgeContext,
): Promise<ShapedProblem> {
  const problem = await resolveShaped(address, overrides, (loaded) => readyToRun(loaded, overrides, context));
  if (problem.sets.some(isInteractive))
    throw new InputError(`${problem.name} is interactive, so it cannot be run on generated inputs`);
  return problem;
}
