// Tests a problem itself: its inputs must be valid, and its check must pass its own answers and nothing
// plainly wrong.

import { mapConcurrently } from '../base/concurrently.ts';
import { InputError, JudgeError } from '../base/errors.ts';
import { isBlank } from '../check/diff-outputs.ts';
import { answersIn, type Label } from '../dataset/label.ts';
import { digest } from '../files/digest.ts';
import { readWhole } from '../files/regular-file.ts';
import { inMemory } from '../files/text-source.ts';
import { withShape } from '../problem/resolve.ts';
import { type ResolvedProblem, type Test, testsOf } from '../problem/resolved-problem.ts';
import { readTestData } from '../problem/test-data.ts';
import type { Source } from '../program/index.ts';
import { NoJail } from '../program/index.ts';
import { generatedTests, withShapes } from '../reference/shaped-tests.ts';
import { validateInput } from '../reference/validate-input.ts';
import type { JudgeContext } from '../runner/context.ts';
import type { Submission, TestOutcome } from '../runner/test-runner.ts';
import { unreachedBounds, unreachedStatedBounds } from './unreached-bounds.ts';

export interface Verification {
  readonly faults: readonly string[];
  readonly warnings: readonly string[];
}

const JUNK = '#junk?';
/** Enough lines that an interactor which reads several before it answers is not left waiting. */
const JUNK_PROGRAM: Source = { files: { 'junk.js': `process.stdout.write('${JUNK}\\n'.repeat(1000));` } };

/**
 * The answer spoilt in ways that no checker should forgive, by name.
 * Both spoil its end, to see that all is read.
 */
function damaged(answer: Buffer): Record<string, Buffer> {
  let last: Label | undefined;
  for (const { label } of answersIn(answer)) last = label;
  const withJunk = Buffer.concat([answer.subarray(0, last?.end ?? 0), Buffer.from(` ${JUNK}\n`)]);
  const cut = !isBlank(inMemory('the answer', answer)) && {
    'its answer without the last case': answer.subarray(0, last?.start ?? 0),
  };
  return { ...cut, 'its answer with junk in the last case': withJunk };
}

function told({ verdict, message, mismatches: [mismatch] }: TestOutcome): string {
  const cause =
    message?.split('\n').slice(-2).join(' ').slice(0, 300) ?? (mismatch && `case ${mismatch.case}`);
  return cause ? `${verdict}: ${cause}` : verdict;
}

async function faultsOf(test: Test, isFirst: boolean, { runner }: JudgeContext): Promise<string[]> {
  const { name, input, answer, check } = test;
  const run = (submission: Submission): Promise<TestOutcome> =>
    runner.run({ submission, input, answer, check, limits: test.limits });
  if ('checker' in check && check.checker.interactive) {
    const outcome = await run({ source: JUNK_PROGRAM });
    return outcome.verdict === 'WA' ? [] : [`${name}: junk gets ${told(outcome)}`];
  }
  const right = readTestData(answer);
  const own = await run({ output: right });
  const faults = own.verdict === 'AC' ? [] : [`${name}: its own answer gets ${told(own)}`];
  for (const [what, output] of Object.entries(isFirst ? damaged(right) : {})) {
    const outcome = await run({ output });
    if (outcome.verdict !== 'WA') faults.push(`${name}: ${what} gets ${told(outcome)}`);
  }
  return faults;
}

/** Where a package states hashes, they tell whether its programs made here what they made for its author. */
function hashFaults(test: Test): string[] {
  return (['input', 'answer'] as const).flatMap((kind) => {
    const [stated, data] = [test.sha256?.[kind], test[kind]];
    const path = 'paths' in data ? data.paths[0] : undefined;
    const differs = stated !== undefined && path !== undefined && digest(readWhole(path)) !== stated;
    return differs ? `${test.name}: its ${kind} does not have the hash that the package states` : [];
  });
}

async function inputFindings(
  problem: ResolvedProblem,
  test: Test,
  context: JudgeContext,
): Promise<Verification> {
  const { complaint, unchecked, broken } = await validateInput(
    context,
    problem,
    test,
    readTestData(test.input),
    context.signal,
  );
  const oneLine = (text: string): string =>
    text.replace(/\s*\n\s*/g, ' ').replace(/^(.{100}).+(.{200})$/, '$1 ... $2');
  return {
    faults: [
      ...(complaint ? [`${test.name}: its input is rejected by ${oneLine(complaint)}`] : []),
      ...broken.map((cause) => `the input validator ${oneLine(cause)}`),
    ],
    warnings: unchecked
      .filter((cause) => !broken.includes(cause))
      .map((cause) => `inputs were not checked by ${oneLine(cause)}`),
  };
}

/** Damage is tried on one test, since a large one may take a checker a minute. */
async function findingsIn(problem: ResolvedProblem, context: JudgeContext): Promise<Verification> {
  const tests = testsOf(problem.root);
  const first = tests.find(({ name }) => !name.startsWith('sample/')) ?? tests[0];
  const found = await mapConcurrently(tests, context.runner.slots, async (test): Promise<Verification> => {
    const { faults = [], warnings = [] } = problem.inputValidators?.length
      ? await inputFindings(problem, test, context)
      : {};
    return {
      faults: [...hashFaults(test), ...faults, ...(await faultsOf(test, test === first, context))],
      warnings,
    };
  });
  return {
    faults: [...new Set(found.flatMap(({ faults }) => faults))],
    warnings: [...new Set(found.flatMap(({ warnings }) => warnings))],
  };
}

/** A package or a folder of tests. */
export async function verifyTests(problem: ResolvedProblem, context: JudgeContext): Promise<Verification> {
  const { faults, warnings } = await findingsIn(problem, context);
  return { faults, warnings: [...warnings, ...(await unreachedStatedBounds(problem))] };
}

/** A problem.ts, on its package's tests or on those that `judge` generates. */
export async function verifyDefinition(
  resolved: ResolvedProblem,
  context: JudgeContext,
): Promise<Verification> {
  try {
    const problem = await withShape(resolved);
    const root = await (problem.root.members.length > 0
      ? withShapes(problem, context)
      : generatedTests(problem, {}, context));
    const { faults, warnings } = await findingsIn({ ...problem, root }, context);
    // Whoever is judged on a set has passed the narrower ones.
    const unreached = unreachedBounds(problem.sets, (index) =>
      testsOf(root).filter((test) => problem.sets.slice(0, index + 1).some((set) => set === test.set)),
    );
    return { faults, warnings: [...warnings, ...unreached] };
  } catch (error) {
    if (error instanceof NoJail || !(error instanceof InputError || error instanceof JudgeError)) throw error;
    return { faults: [error.message], warnings: [] };
  }
}
