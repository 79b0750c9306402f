import type { Solver } from '../../shape/problem.ts';
import type { Case } from '../../shape/types.ts';
import type { KernelColumn } from '../read/columns.ts';
import { type AnswerWriter, INTEGER_ANSWER } from '../write/answer-writer.ts';
import { Code, LOAD_CONSTANTS, quote } from './code.ts';
import { coldSteps } from './cold-steps.ts';

/**
 * Solves one batch. It keeps `progress[0]` at the position of the case in its shard, from 1, for other
 * threads to see.
 */
export type SolveLoop = (
  cases: readonly Case[] | undefined,
  count: number,
  before: number,
  progress: Int32Array,
) => void;

/** A loop's own checks cost a cheap solver much of its time. */
const UNROLLED = 4;

/** Small integers must be known as such, which is what makes `%` and indexing fast. */
function asInteger(value: string, { min, max }: KernelColumn): string {
  return min >= -(2 ** 31) && max < 2 ** 31
    ? `${value} | 0`
    : `(${value} | 0) === ${value} ? ${value} | 0 : ${value}`;
}

/**
 * With `rows`, each case is built from a row of the kernel's integers, and V8 can often leave the object out.
 */
export function compileSolveLoop(
  solve: Solver,
  answers: AnswerWriter,
  rows?: { readonly columns: readonly KernelColumn[]; readonly values: Float64Array },
): SolveLoop {
  const { kinds, slots, phrases } = answers;
  const code = new Code({ solve, answers, kinds, slots, phrases, values: rows?.values });
  const fields = rows?.columns.map(
    (column, place, { length }) =>
      `${quote(column.name)}: ${asInteger(`values[index * ${length} + ${place}]`, column)}`,
  );
  // Many problems have two answers, and comparing with those is much cheaper than anything else.
  const learn = `learnt = phrases.length; first = phrases[1] ?? ''; second = phrases[2] ?? '';
    known = phrases.length > 2 ? 3 : phrases.length - 1;`;
  const step = `
    progress[0] = (before + index + 1) | 0;
    answer = solve(${fields ? `{ ${fields.join(', ')} }` : 'cases[index]'});
    if (typeof answer === 'string') {
      const kind = known === 0 ? 0 : ((answer === first) | ((answer === second) << 1)) & known;
      if (kind === 0) break other;
      kinds[index] = kind;
    } else if (Number.isSafeInteger(answer)) {
      kinds[index] = ${INTEGER_ANSWER};
      slots[index] = answer;
    } else break other;
    if (++index >= count) break all;
`;
  // All other answers leave by one way, or V8 would compile the loop again as each way was first taken.
  const solveFrom = code.compile<(from: number, ...batch: Parameters<SolveLoop>) => void>(`
    function solveBatch(from, cases, count, before, progress) {
    ${LOAD_CONSTANTS}
    let learnt, first, second, known;
    ${learn}
    all: for (let index = from; index < count; ) {
      let answer;
      other: { ${step.repeat(rows ? UNROLLED : 1)} continue; }
      answers.put(index++, answer);
      if (phrases.length !== learnt) { ${learn} }
    }
  }`);
  const stepOf = coldSteps();
  return (cases, count, before, progress) => {
    for (let from = 0, to = 0; from < count; from = to) {
      to += stepOf(count - from);
      solveFrom(from, cases, to, before, progress);
    }
  };
}
