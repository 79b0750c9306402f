import { loadProblem } from '../catalog/load-problem.ts';
import { answerText } from '../dataset/answer-columns.ts';
import { Malformed, readCaseFromWords } from '../dataset/read-cases.ts';
import { InputError } from '../model/errors.ts';
import { printable } from '../model/printable.ts';
import { findSet } from '../model/problem.ts';

export interface ExplainRequest {
  readonly problem: string;
  readonly words: readonly string[];
  readonly set?: string;
}

export interface Explanation {
  readonly problem: string;
  readonly answer: string;
  readonly explanation?: string;
}

export async function explainCase(request: ExplainRequest): Promise<Explanation> {
  const problem = await loadProblem(request.problem);
  const { shape } = findSet(problem, request.set);
  // Read afresh for each use, since the reference may change the case that it is given.
  const read = (): ReturnType<typeof readCaseFromWords> => readCaseFromWords(shape, request.words);
  try {
    const answer = printable(answerText(problem.reference(read())));
    return {
      problem: problem.name,
      answer,
      explanation: problem.explain && printable(problem.explain(read())),
    };
  } catch (error) {
    throw error instanceof Malformed
      ? new InputError(`not a case of ${problem.name}: ${error.message}`)
      : error;
  }
}
