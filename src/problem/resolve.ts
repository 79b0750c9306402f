// This folder turns what the user typed into the one problem that every command works on. A command calls
// `resolveProblem` once and hands the result on. Each format has a loader: modules/ for a problem.ts,
// packages/ for problem packages, and plain-folder.ts for a folder of tests. plan.ts then says which
// solutions meet which sets.

import { resolve as absolute, dirname, join } from 'node:path';
import { InputError, JudgeError } from '../base/errors.ts';
import { comparisonByFunction } from '../check/checker-function.ts';
import { realFile } from '../files/real-file.ts';
import type { Problem, TestSet } from '../shape/problem.ts';
import { toleranceWarning } from '../shape/problem.ts';
import { isFolder, isPackage, isZip, refuseSettingsIn } from './folders.ts';
import { definitionAt, findProblem } from './load-problem.ts';
import type { MakingOptions } from './make-tests.ts';
import { checkFlags, type Overrides, overriding } from './overrides.ts';
import {
  type Conditions,
  conditionsOf,
  contestSets,
  mapTests,
  type ResolvedProblem,
  type ResolvedSet,
  type ShapedProblem,
  setsInTurn,
  statedCheck,
  type TestGroup,
  testsOf,
} from './resolved-problem.ts';

/** A set under the limits and the check that its definition states. */
export function definedSet(definition: Problem, set: TestSet): ResolvedSet {
  const { timeLimitMs: cpuMs, memoryLimitBytes: memoryBytes, tolerance, ignoreCase } = definition;
  const check: Conditions['check'] = definition.check
    ? { checkFunction: (input, options) => comparisonByFunction(definition, set, input, options) }
    : { comparison: { tolerance, caseSensitive: ignoreCase === undefined ? undefined : !ignoreCase } };
  return { ...set, limits: { cpuMs, memoryBytes }, check };
}

/** Each set is judged as the package's set in the same place is, or else as its last. */
export function packageSets(root: TestGroup, definition: Problem): ResolvedSet[] {
  const { sets } = definition;
  const groups = contestSets(root);
  return sets.map((set, index) => {
    const [test] = testsOf(groups.at(groups.length === sets.length ? index : -1) ?? root);
    const conditions = conditionsOf(test as Conditions);
    return { ...set, ...conditions, check: statedCheck(conditions, definedSet(definition, set)) };
  });
}

function withDefinition(tests: ResolvedProblem, definition: Problem): ShapedProblem {
  const takesIncluded =
    definition.inferred || tests.jury?.some(({ path }) => absolute(path) === definition.reference);
  return {
    ...tests,
    definition: takesIncluded ? { ...definition, included: tests.included } : definition,
    sets: packageSets(tests.root, definition),
  };
}

function refuseSettingsBeside(module: string, { package: tests }: Problem): void {
  const home = dirname(module);
  for (const folder of [home, join(home, 'tests')].filter(isFolder))
    if (tests === undefined || realFile(folder) !== realFile(tests))
      refuseSettingsIn(folder, `say the same in ${module}, or name this folder there as its \`package\``);
}

async function resolveOverridden(address: string, overrides: Overrides): Promise<ResolvedProblem> {
  const place = { ...findProblem(address), ...(overrides.bounds && { bounds: overrides.bounds }) };
  const definition = await definitionAt(place);
  if (definition && place.bounds?.length)
    throw new InputError(
      `--bound corrects an inferred shape, and ${definition.name} declares its own bounds`,
    );
  if (definition && place.module) refuseSettingsBeside(place.module, definition);
  const override = await overriding(overrides);
  if (definition && definition.package === undefined) {
    const { name, tolerance } = definition;
    const sets = definition.sets.map((set) => override(definedSet(definition, set)));
    const warning = toleranceWarning(tolerance);
    const warnings = warning ? [`${name}: ${warning}`] : [];
    return { name, place, root: setsInTurn('', []), definition, sets, warnings };
  }
  const { loadTests } = await import('./load-tests.ts');
  const folder = definition?.package ?? place.address;
  let loaded = await loadTests(folder, override.interactor, overrides.set);
  if (!isPackage(folder)) {
    const { strict, tolerance, checker, interactor, ignoreCase } = overrides;
    const asksProgram = (checker ?? interactor ?? definition?.check) !== undefined;
    loaded = await (await import('./found-checks.ts')).withFoundChecks(loaded, folder, {
      check: asksProgram || strict === true || (tolerance ?? definition?.tolerance) !== undefined,
      interaction: asksProgram,
      letterCase:
        asksProgram || strict === true || ignoreCase === true || definition?.ignoreCase !== undefined,
      timeLimit: overrides.timeLimitMs !== undefined,
      memoryLimit: overrides.memoryLimitBytes !== undefined,
    });
  }
  const tests: ResolvedProblem = {
    ...loaded,
    place,
    root: mapTests(loaded.root, override),
    // What the problem lacks does not matter once the user has given something in its place.
    ...(overrides.timeLimitMs !== undefined && { timing: undefined, caveat: undefined }),
    ...(override.interactor && { lacksInteractor: undefined }),
    ...(checkFlags(overrides).length > 0 && { checkerFault: undefined }),
  };
  return definition ? withDefinition(tests, definition) : tests;
}

/** A built-in name, a module, a package, a folder or a zip. A mere definition has no tests yet. */
export async function resolveProblem(address: string, overrides: Overrides = {}): Promise<ResolvedProblem> {
  const unpacked = isZip(address) ? await (await import('./unpacker.ts')).unpackedProblem(address) : address;
  const problem = await resolveOverridden(unpacked, overrides);
  const { name, root, sets = testsOf(root), warnings = [] } = problem;
  if (!overrides.ignoreCase || sets.every(({ check }) => 'comparison' in check)) return problem;
  const warning = `${name}: its checker decides on letter case, so --ignore-case changes nothing`;
  return { ...problem, warnings: [...warnings, warning] };
}

/** Makes the tests that are a generator's calls. Only a problem that has some loads the code for that. */
export async function withTests<Resolved extends ResolvedProblem>(
  problem: Resolved,
  options?: MakingOptions,
): Promise<Resolved> {
  if (!testsOf(problem.root).some(({ recipe }) => recipe)) return problem;
  return (await import('./make-tests.ts')).withMadeTests(problem, options);
}

/** Why a test could not be made. The others may not show the real bounds, so no shape is taken from them. */
export function unmadeTest({ root }: ResolvedProblem): string | undefined {
  return testsOf(root).find(({ recipe, missing }) => recipe && missing)?.missing;
}

/** For work on cases, which cannot do without a shape. Where none is declared, it is inferred. */
export async function withShape(resolved: ResolvedProblem, options?: MakingOptions): Promise<ShapedProblem> {
  const problem = resolved.definition ? resolved : await withTests(resolved, options);
  if (problem.definition) return { ...problem, name: problem.definition.name } as ShapedProblem;
  const unmade = unmadeTest(problem);
  if (unmade) throw new JudgeError(`${problem.name}: ${unmade}`);
  const definition = await (await import('./inferred-problem.ts')).inferredProblem(problem);
  return { ...withDefinition(problem, definition), name: definition.name };
}
