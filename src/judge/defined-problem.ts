// Tests for a problem that is defined by a shape and a reference.

import { casesOrFault } from '../dataset/input-file.ts';
import { inMemory, type TextInMemory } from '../files/text-source.ts';
import { InputError } from '../model/errors.ts';
import { findSet, type Problem, type TestSet } from '../model/problem.ts';
import {
  allOrNothing,
  mapTests,
  type ResolvedProblem,
  setsInTurn,
  type Test,
  type TestGroup,
  testsOf,
} from '../problem/resolved-problem.ts';
import { readTestData } from '../problem/test-data.ts';
import type { JudgeContext } from './context.ts';
import { answerInput, generateInput } from './in-thread.ts';

/** Fixed, so that every submission meets the same cases. */
const SEED = 1;

/** The narrowest of `sets` that the input is valid for. Throws the widest's complaint if there is none. */
async function narrowestFitting(
  input: TextInMemory,
  sets: readonly TestSet[],
  signal?: AbortSignal,
): Promise<TestSet> {
  let complaint: unknown;
  for (const set of sets) {
    complaint = await casesOrFault(input, set, signal);
    if (typeof complaint === 'number') return set;
  }
  throw complaint;
}

/** A generated file for each set, or only the given input. */
export async function definedProblem(
  definition: Problem,
  only: { readonly set?: string; readonly input?: TextInMemory },
  { sandbox, signal }: JudgeContext,
): Promise<ResolvedProblem> {
  const named = only.set === undefined ? definition.sets : [findSet(definition, only.set)];
  const sets = only.input ? [await narrowestFitting(only.input, named, signal)] : named;
  const limits = { cpuMs: definition.timeLimitMs, memoryBytes: definition.memoryLimitBytes };
  const groups: TestGroup[] = [];
  for (const set of sets) {
    const { name, points } = set;
    const input = only.input ?? inMemory(`the generated set ${name}`, generateInput(set, SEED));
    const answer = await answerInput(definition, set, input, sandbox);
    const test = { name, input: input.bytes, answer, limits, check: { comparison: {} }, points, set };
    groups.push(allOrNothing(name, [test]));
  }
  return { name: definition.name, root: setsInTurn('', groups), definition };
}

/** Gives a package's tests the definition's shape. Samples need not fit it, since they may break the bounds. */
export async function withShape(
  problem: ResolvedProblem,
  definition: Problem,
  { signal }: JudgeContext,
): Promise<ResolvedProblem> {
  const sets = new Map<Test, TestSet>();
  for (const test of testsOf(problem.root)) {
    if (test.missing || ('checker' in test.check && test.check.checker.interactive)) continue;
    const path = 'paths' in test.input ? test.input.paths[0] : undefined;
    try {
      sets.set(
        test,
        await narrowestFitting(
          inMemory(path ?? test.name, readTestData(test.input)),
          definition.sets,
          signal,
        ),
      );
    } catch (error) {
      if (!(error instanceof InputError && test.name.startsWith('sample/'))) throw error;
    }
  }
  return {
    ...problem,
    definition,
    root: mapTests(problem.root, (test) => ({ ...test, set: sets.get(test) })),
  };
}
