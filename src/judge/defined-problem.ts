// Tests for a problem that is defined by a shape and a reference.
import { answerInput, generateInput } from '../batch/in-thread.ts';
import { allOrNothing, type JudgeProblem, setsInTurn, type TestGroup } from '../catalog/judge-problem.ts';
import { validateInput } from '../dataset/input-file.ts';
import { inMemory, type TextInMemory } from '../files/source.ts';
import { InputError } from '../model/errors.ts';
import { findSet, type Problem, type TestSet } from '../model/problem.ts';
import type { Court } from './court.ts';

/** Fixed, so that every submission meets the same cases. */
const SEED = 1;

/** The narrowest of `sets` that the input is valid for. Throws the widest's complaint if there is none. */
export async function setFitting(
  input: TextInMemory,
  sets: readonly TestSet[],
  signal?: AbortSignal,
): Promise<TestSet> {
  let complaint: unknown;
  for (const set of sets) {
    try {
      await validateInput(input, set, signal);
      return set;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      complaint = error;
    }
  }
  throw complaint;
}

/** A generated file for each set, or only the given input. */
export async function definedProblem(
  definition: Problem,
  only: { readonly set?: string; readonly input?: TextInMemory },
  { sandbox, signal }: Court,
): Promise<JudgeProblem> {
  const named = only.set === undefined ? definition.sets : [findSet(definition, only.set)];
  const sets = only.input ? [await setFitting(only.input, named, signal)] : named;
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
