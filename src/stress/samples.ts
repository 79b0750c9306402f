// Reads inputs that were not drawn, such as a problem's own tests, as cases of its shape.

import { statSync } from 'node:fs';
import { casesOrFault, readInput } from '../dataset/read/input-file.ts';
import { inMemory } from '../files/text-source.ts';
import {
  conditionsOf,
  isInteractive,
  type ResolvedProblem,
  type ResolvedSet,
  type ShapedProblem,
  testsOf,
} from '../problem/resolved-problem.ts';
import { readTestData, type TestData } from '../problem/test-data.ts';
import type { Case } from '../shape/types.ts';
import type { SampleTest, SmallTest, Target } from './checks/referee.ts';
import type { CaseFile } from './trial.ts';

const MOST_SAMPLES = 8;
const SAMPLE_BYTES = 4096;

/**
 * The cases of an input under the widest set for which it is valid; or else why it is not, for the widest.
 */
export async function casesOf(
  sets: readonly ResolvedSet[],
  path: string,
  input: Buffer,
): Promise<CaseFile | string> {
  let fault: string | undefined;
  for (const set of sets.toReversed()) {
    const cases = await casesOrFault(inMemory(path, input), set);
    if (typeof cases === 'number' && cases <= set.cases) return { set, cases: readInput(set.shape, input) };
    fault ??= typeof cases === 'number' ? `${path}:1: T is above ${set.cases}` : cases.message;
  }
  return fault as string;
}

/** The cases of the samples that fit a set. Another reading of a shape may hold them in other fields. */
export async function sampleCases(set: ResolvedSet, samples: readonly SampleTest[]): Promise<Case[]> {
  const files = await Promise.all(samples.map(({ input }) => casesOf([set], 'a sample', input)));
  return files.flatMap((file) => (typeof file === 'string' ? [] : file.cases));
}

function isSmall(data: TestData): boolean {
  const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? Number.NaN;
  return ('paths' in data ? data.paths.map(sizeOf) : [data.length]).every((size) => size <= SAMPLE_BYTES);
}

function* eachSmallTest({ root }: ResolvedProblem): Generator<SmallTest<Target>> {
  for (const test of testsOf(root))
    if (!test.missing && isSmall(test.input) && isSmall(test.answer))
      yield { set: conditionsOf(test), input: readTestData(test.input), answer: readTestData(test.answer) };
}

/** The first few of the problem's tests that are small and have an answer to compare with. */
export function smallTestsOf(problem: ResolvedProblem): SmallTest<Target>[] {
  const tests: SmallTest<Target>[] = [];
  for (const test of eachSmallTest(problem)) {
    if (!isInteractive(test.set) && test.answer.length > 0) tests.push(test);
    if (tests.length === MOST_SAMPLES) break;
  }
  return tests;
}

/** The first few of the problem's tests that are small and fit one of its sets. */
export async function samplesOf(problem: ShapedProblem): Promise<SampleTest[]> {
  const samples: SampleTest[] = [];
  for (const { input, answer } of eachSmallTest(problem)) {
    const file = await casesOf(problem.sets, 'a test', input);
    if (typeof file !== 'string') samples.push({ ...file, input, answer });
    if (samples.length === MOST_SAMPLES) break;
  }
  return samples;
}
