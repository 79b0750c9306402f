// Tests for a problem that has a shape.

import { casesOrFault } from '../dataset/input-file.ts';
import { inMemory, type TextInMemory } from '../files/text-source.ts';
import { InputError } from '../model/errors.ts';
import { findSet } from '../model/problem.ts';
import {
  allOrNothing,
  conditionsOf,
  isInteractive,
  mapTests,
  type ResolvedProblem,
  type ResolvedSet,
  type ShapedProblem,
  setsInTurn,
  statedCheck,
  type Test,
  type TestGroup,
  testsOf,
} from '../problem/resolved-problem.ts';
import { definedSet } from '../problem/resolve.ts';
import { readTestData } from '../problem/test-data.ts';
import type { JudgeContext } from './context.ts';
import { generateInput } from './generated-input.ts';
import { referenceOf } from './reference.ts';

/** Fixed, so that every submission meets the same cases. */
const SEED = 1;

/** The narrowest of `sets` that the input is valid for. Throws the widest's complaint if there is none. */
async function narrowestFitting(
  input: TextInMemory,
  sets: readonly ResolvedSet[],
  signal?: AbortSignal,
): Promise<ResolvedSet> {
  let complaint: unknown;
  for (const set of sets) {
    complaint = await casesOrFault(input, set, signal);
    if (typeof complaint === 'number') return set;
  }
  throw complaint;
}

/** A generated file for each set, or only the given input. */
export async function generatedTests(
  problem: ShapedProblem,
  only: { readonly set?: string; readonly input?: TextInMemory },
  context: JudgeContext,
): Promise<TestGroup> {
  const named = only.set === undefined ? problem.sets : [findSet(problem, only.set)];
  const sets = only.input ? [await narrowestFitting(only.input, named, context.signal)] : named;
  const reference = referenceOf(problem.definition, context);
  const groups: TestGroup[] = [];
  for (const set of sets) {
    const { name, points } = set;
    const input = only.input ?? inMemory(`the generated set ${name}`, generateInput(set, SEED));
    const answer = await reference(set, input);
    groups.push(
      allOrNothing(name, [{ name, input: input.bytes, answer, ...conditionsOf(set), points, set }]),
    );
  }
  return setsInTurn('', groups);
}

/** Gives a package's tests the definition's shape. Samples need not fit it, since they may break the bounds. */
export async function withShapes(
  { root, sets, definition }: ResolvedProblem,
  { signal }: JudgeContext,
): Promise<TestGroup> {
  if (!sets) return root;
  const fitting = new Map<Test, ResolvedSet>();
  for (const test of testsOf(root).filter((each) => !each.missing && !isInteractive(each))) {
    const path = 'paths' in test.input ? test.input.paths[0] : undefined;
    try {
      fitting.set(
        test,
        await narrowestFitting(inMemory(path ?? test.name, readTestData(test.input)), sets, signal),
      );
    } catch (error) {
      if (!(error instanceof InputError && test.name.startsWith('sample/'))) throw error;
    }
  }
  return mapTests(root, (test) => {
    const set = fitting.get(test);
    return set && definition ? { ...test, set, check: statedCheck(test, definedSet(definition, set)) } : test;
  });
}
