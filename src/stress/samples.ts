// Reads inputs that were not drawn, such as a problem's own tests, as cases of its shape.

import { statSync } from 'node:fs';
import { casesOrFault, readInput } from '../dataset/read/input-file.ts';
import { inMemory } from '../files/text-source.ts';
import { type ResolvedSet, type ShapedProblem, testsOf } from '../problem/resolved-problem.ts';
import { readTestData, type TestData } from '../problem/test-data.ts';
import type { Case } from '../shape/types.ts';
import type { SampleTest } from './checks/referee.ts';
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

/** The first few of the problem's tests that are small and fit one of its sets. */
export async function samplesOf({ root, sets }: ShapedProblem): Promise<SampleTest[]> {
  const samples: SampleTest[] = [];
  for (const test of testsOf(root)) {
    if (test.missing || !isSmall(test.input) || !isSmall(test.answer)) continue;
    const input = readTestData(test.input);
    const file = await casesOf(sets, test.name, input);
    if (typeof file !== 'string') samples.push({ ...file, input, answer: readTestData(test.answer) });
    if (samples.length === MOST_SAMPLES) break;
  }
  return samples;
}
