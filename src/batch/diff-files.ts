import { comparisonFor } from '../check/checker-function.ts';
import { diffOutputs, isBlank } from '../check/diff-outputs.ts';
import { openAnswers } from '../check/open-answers.ts';
import { validateInput, withInputs } from '../dataset/input-file.ts';
import { STDIN, withFiles } from '../files/open-files.ts';
import { InputError } from '../model/errors.ts';
import { findSet } from '../model/problem.ts';
import type { Control, DiffResult } from '../model/result.ts';

export interface DiffRequest {
  readonly expected: string;
  readonly actual: string;
  readonly strict?: boolean;
  readonly tolerance?: number;
  /** Gives its tolerance, and the shape by which `input` is read. */
  readonly problem?: string;
  readonly set?: string;
  readonly input?: string;
}

export async function diffFiles(request: DiffRequest, { signal }: Control): Promise<DiffResult> {
  if (request.input !== undefined && request.problem === undefined)
    throw new InputError('--input needs --problem, to tell where each case begins');
  if (request.strict && request.tolerance !== undefined)
    throw new InputError('--strict cannot go with --tolerance');
  if ([request.expected, request.actual, request.input].filter((path) => path === STDIN).length > 1)
    throw new InputError('only one file can come from stdin');
  const problem =
    request.problem === undefined
      ? undefined
      : await (await import('../problem/load-problem.ts')).loadProblem(request.problem);
  const set = problem && findSet(problem, request.set);
  if (problem?.check && request.input === undefined)
    throw new InputError(`the checker of ${problem.name} needs --input`);

  return withFiles(signal, async (files) => {
    const expected = await openAnswers(files, request.expected);
    if (isBlank(expected))
      throw new InputError('the file holds no answers', { file: expected.name, line: 1 });
    const actual = await openAnswers(files, request.actual);
    const input = request.input === undefined ? undefined : await files.text(request.input);
    if (input && set) await validateInput(input, set, signal);

    const own =
      problem && set && input ? comparisonFor(problem, set, input) : { tolerance: problem?.tolerance };
    const comparison =
      request.strict || request.tolerance !== undefined
        ? { strict: request.strict, tolerance: request.tolerance }
        : own;
    const tally = await diffOutputs(expected, actual, comparison, signal);
    const mismatches = input && set ? withInputs(tally.mismatches, input, set.shape) : tally.mismatches;
    return {
      problem: problem?.name,
      name: request.actual,
      verdict: tally.wrongCases > 0 ? 'WA' : 'AC',
      ...tally,
      mismatches,
    };
  });
}
