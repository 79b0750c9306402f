// From what the user typed to the problem that the judge runs.
import { isFolder } from '../catalog/folders.ts';
import {
  type JudgeProblem,
  mapTests,
  setsOf,
  type Test,
  type TestGroup,
  testsOf,
} from '../catalog/judge-problem.ts';
import { isBuiltIn, loadProblem, problemFile } from '../catalog/load-problem.ts';
import { loadPlainFolder } from '../catalog/plain-folder.ts';
import { readChecker } from '../catalog/read-checker.ts';
import { readTestData } from '../catalog/test-data.ts';
import type { ProtocolName } from '../check/checker.ts';
import type { TextInMemory } from '../files/source.ts';
import { InputError } from '../model/errors.ts';
import { listNames } from '../model/problem.ts';
import type { Court } from './court.ts';
import { definedProblem } from './defined-problem.ts';

export interface ProblemOptions {
  readonly set?: string;
  readonly timeLimitMs?: number;
  readonly memoryLimitBytes?: number;
  /** The path of a checker that replaces the problem's own way of checking. */
  readonly checker?: string;
  readonly checkerProtocol?: ProtocolName;
}

/** By its whole name or its last part. A folder of tests, or one test, will do too. */
function onlySet({ name, root }: JudgeProblem, wanted: string): TestGroup {
  const pattern = `/${wanted.toLowerCase().replace(/\/$/, '')}/`;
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

async function load(
  name: string,
  set: string | undefined,
  court: Court,
  input?: TextInMemory,
): Promise<JudgeProblem> {
  if (isBuiltIn(name) || problemFile(name) || !isFolder(name))
    return definedProblem(await loadProblem(name), { set, input }, court);
  let problem = loadPlainFolder(name);
  if (testsOf(problem.root).length === 0)
    throw new InputError('there are no tests here: no .in files beside .ans or .out files', { file: name });
  if (set !== undefined) problem = { ...problem, root: onlySet(problem, set) };
  return input ? { ...problem, root: onlyInput(problem, input) } : problem;
}

/** With `input`, the problem has that one test. */
export async function openProblem(
  name: string,
  options: ProblemOptions,
  court: Court,
  input?: TextInMemory,
): Promise<JudgeProblem> {
  const problem = await load(name, options.set, court, input);
  return { ...problem, root: withOverrides(problem.root, options) };
}
