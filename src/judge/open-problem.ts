// From what the user typed to the problem that the judge runs.

import { isFolder } from '../catalog/folders.ts';
import {
  contestSets,
  type JudgeProblem,
  mapTests,
  setsOf,
  type Test,
  type TestGroup,
  testsOf,
} from '../catalog/judge-problem.ts';
import { isBuiltIn, loadProblem, problemFile } from '../catalog/load-problem.ts';
import { loadTests } from '../catalog/load-tests.ts';
import { readChecker } from '../catalog/read-checker.ts';
import { readTestData } from '../catalog/test-data.ts';
import type { TextInMemory } from '../files/source.ts';
import type { ProtocolName } from '../model/checker-protocol.ts';
import { InputError, JudgeError } from '../model/errors.ts';
import { listNames, type Problem } from '../model/problem.ts';
import type { Court } from './court.ts';
import { definedProblem, withShape } from './defined-problem.ts';

export interface ProblemOptions {
  readonly set?: string;
  readonly timeLimitMs?: number;
  readonly memoryLimitBytes?: number;
  /** The path of a checker that replaces the problem's own way of checking. */
  readonly checker?: string;
  readonly checkerProtocol?: ProtocolName;
}

/** By its name, a part of that, or its number. A folder of tests, or one test, will do too. */
function onlySet({ name, root }: JudgeProblem, wanted: string): TestGroup {
  const numbered = /^\d+$/.test(wanted) ? contestSets(root)[Number(wanted) - 1] : undefined;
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

function onlyInput({ name, root }: JudgeProblem, input: TextInMemory): TestGroup {
  const match = testsOf(root).findLast(
    (test) => !test.missing && readTestData(test.input).equals(input.bytes),
  );
  if (match) return mapTests(root, (test) => (test === match ? test : undefined));
  throw new InputError(`this is not one of the inputs of ${name}, so its answers are unknown`, {
    file: input.name,
  });
}

function withOverrides(root: TestGroup, options: ProblemOptions): TestGroup {
  const { timeLimitMs: cpuMs, memoryLimitBytes: memoryBytes, checkerProtocol } = options;
  if (checkerProtocol && options.checker === undefined)
    throw new InputError('--checker-protocol needs --checker');
  const checker = options.checker === undefined ? undefined : readChecker(options.checker, checkerProtocol);
  return mapTests(root, (test): Test => {
    const limits = { ...test.limits, ...(cpuMs && { cpuMs }), ...(memoryBytes && { memoryBytes }) };
    if (!checker) return { ...test, limits };
    const own = 'checker' in test.check ? test.check.checker : undefined;
    const args = own?.protocol === checker.protocol ? own.args : undefined;
    const check = { checker: { ...checker, args, interactive: own?.interactive, limits: own?.limits } };
    return { ...test, limits, check, checkerScore: test.checkerScore ?? 'free' };
  });
}

async function withOwnTimeLimit(
  problem: JudgeProblem,
  options: ProblemOptions,
  court: Court,
): Promise<JudgeProblem> {
  if (options.timeLimitMs !== undefined) return problem;
  if (problem.caveat) court.warn(`${problem.name}: ${problem.caveat}`);
  return problem.timing ? (await import('./time-limit.ts')).withDerivedTimeLimit(problem, court) : problem;
}

/** A set of the definition stands for the package's set in the same place. */
function packageSetName(wanted: string, definition: Problem | undefined): string {
  const index = definition?.sets.findIndex(({ name }) => name === wanted) ?? -1;
  return index < 0 ? wanted : String(index + 1);
}

/** With `input`, the problem has that one test. */
export async function openProblem(
  name: string,
  options: ProblemOptions,
  court: Court,
  input?: TextInMemory,
): Promise<JudgeProblem> {
  const { set } = options;
  const definition =
    isBuiltIn(name) || problemFile(name) || !isFolder(name) ? await loadProblem(name) : undefined;
  if (definition && definition.package === undefined) {
    const problem = await definedProblem(definition, { set, input }, court);
    return { ...problem, root: withOverrides(problem.root, options) };
  }

  let problem = await loadTests(definition?.package ?? name);
  if (problem.checkerFault && options.checker === undefined)
    throw new JudgeError(`${name}: ${problem.checkerFault}; give a checker of your own with --checker`);
  problem = await withOwnTimeLimit(
    { ...problem, root: withOverrides(problem.root, options) },
    options,
    court,
  );
  if (set !== undefined) problem = { ...problem, root: onlySet(problem, packageSetName(set, definition)) };
  if (input) problem = { ...problem, root: onlyInput(problem, input) };
  return definition ? withShape(problem, definition, court) : problem;
}
