// From what the user typed to the problem that the judge runs.

import type { TextInMemory } from '../files/text-source.ts';
import type { ProtocolName } from '../model/checker-protocol.ts';
import { InputError, JudgeError } from '../model/errors.ts';
import { listNames, type Problem } from '../model/problem.ts';
import { isFolder } from '../problem/folders.ts';
import { isBuiltIn, loadProblem, problemFile } from '../problem/load-problem.ts';
import { loadTests } from '../problem/load-tests.ts';
import { readChecker } from '../problem/read-checker.ts';
import {
  contestSets,
  mapTests,
  type ResolvedProblem,
  setsOf,
  type Test,
  type TestGroup,
  testsOf,
} from '../problem/resolved-problem.ts';
import { readTestData } from '../problem/test-data.ts';
import type { JudgeContext } from './context.ts';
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
function onlySet({ name, root }: ResolvedProblem, wanted: string): TestGroup {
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

function onlyInput({ name, root }: ResolvedProblem, input: TextInMemory): TestGroup {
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
  problem: ResolvedProblem,
  options: ProblemOptions,
  context: JudgeContext,
): Promise<ResolvedProblem> {
  if (options.timeLimitMs !== undefined) return problem;
  if (problem.caveat) context.warn(`${problem.name}: ${problem.caveat}`);
  return problem.timing ? (await import('./time-limit.ts')).withDerivedTimeLimit(problem, context) : problem;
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
  context: JudgeContext,
  input?: TextInMemory,
): Promise<ResolvedProblem> {
  const { set } = options;
  const definition =
    isBuiltIn(name) || problemFile(name) || !isFolder(name) ? await loadProblem(name) : undefined;
  if (definition && definition.package === undefined) {
    const problem = await definedProblem(definition, { set, input }, context);
    return { ...problem, root: withOverrides(problem.root, options) };
  }

  let problem = await loadTests(definition?.package ?? name);
  if (problem.checkerFault && options.checker === undefined)
    throw new JudgeError(`${name}: ${problem.checkerFault}; give a checker of your own with --checker`);
  problem = await withOwnTimeLimit(
    { ...problem, root: withOverrides(problem.root, options) },
    options,
    context,
  );
  if (set !== undefined) problem = { ...problem, root: onlySet(problem, packageSetName(set, definition)) };
  if (input) problem = { ...problem, root: onlyInput(problem, input) };
  return definition ? withShape(problem, definition, context) : problem;
}
