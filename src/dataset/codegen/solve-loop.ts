import type { Solver } from '../../shape/problem.ts';
import { BATCH_WINDOW_BYTES, type Batch } from '../read/case-batches.ts';
import type { ValueColumn } from '../read/columns.ts';
import { tokenSpace } from '../read/token-space.ts';
import { type AnswerWriter, INTEGER_ANSWER } from '../write/answer-writer.ts';
import { Code, LOAD_CONSTANTS, quote } from './code.ts';
import { coldSteps } from './cold-steps.ts';

/**
 * Solves one batch. It keeps `progress[0]` at the position of the case in its shard, from 1, for other
 * threads to see. Its answers follow the `held` ones that have not been flushed, of which a batch of columns
 * may have none.
 */
export type SolveLoop = (batch: Batch, before: number, progress: Int32Array, held: number) => void;

/** A loop's own checks cost a cheap solver much of its time. */
const UNROLLED = 4;

/** The kernel's value in one column of the row `index`. */
export function valueAt(place: number, all: readonly ValueColumn[]): string {
  return `${all[place]?.isBigint ? 'bigValues' : 'values'}[index * ${all.length} + ${place}]`;
}

function fieldSource(
  { min, max, places, letters, isBigint }: ValueColumn,
  place: number,
  all: readonly ValueColumn[],
): string {
  const value = valueAt(place, all);
  if (isBigint) return value;
  if (letters) return `text${place}.slice(at${place}, at${place} += ${value} | 0)`;
  if (places) return `${value} / ${10 ** places}`;
  // Small integers must be known as such, which is what makes `%` and indexing fast.
  return min >= -(2 ** 31) && max < 2 ** 31
    ? `${value} | 0`
    : `(${value} | 0) === ${value} ? ${value} | 0 : ${value}`;
}

/**
 * With `columns`, each case is built from a row of the kernel's values, and V8 can often leave the object
 * out.
 */
export function compileSolveLoop(
  solve: Solver,
  answers: AnswerWriter,
  columns?: readonly ValueColumn[],
): SolveLoop {
  const { kinds, slots, phrases } = answers;
  const { values, bigValues } = (columns && tokenSpace(BATCH_WINDOW_BYTES)) ?? {};
  const code = new Code({ solve, answers, kinds, slots, phrases, values, bigValues });
  const fields = columns?.map(
    (column, place) => `${quote(column.name)}: ${fieldSource(column, place, columns)}`,
  );
  const findWords = (columns ?? []).flatMap(({ letters }, place, all) =>
    letters
      ? `const text${place} = texts[${place}]; let at${place} = 0;
        for (let index = 0; index < from; index++) at${place} += ${valueAt(place, all)} | 0;`
      : [],
  );
  // Many problems have two answers, and comparing with those is much cheaper than anything else.
  const learn = `learnt = phrases.length; first = phrases[1] ?? ''; second = phrases[2] ?? '';
    known = phrases.length > 2 ? 3 : phrases.length - 1;`;
  const slot = columns ? 'index' : 'held + index';
  const step = `
    progress[0] = (before + index + 1) | 0;
    answer = solve(${fields ? `{ ${fields.join(', ')} }` : 'cases[index]'});
    if (typeof answer === 'string') {
      const kind = known === 0 ? 0 : ((answer === first) | ((answer === second) << 1)) & known;
      if (kind === 0) break other;
      kinds[${slot}] = kind;
    } else if (Number.isSafeInteger(answer)) {
      kinds[${slot}] = ${INTEGER_ANSWER};
      slots[${slot}] = answer;
    } else break other;
    if (++index >= count) break all;
`;
  // All other answers leave by one way, or V8 would compile the loop again as each way was first taken.
  const solveFrom = code.compile<(from: number, to: number, ...batch: Parameters<SolveLoop>) => void>(`
    function solveBatch(from, count, { cases, texts }, before, progress, held) {
    ${LOAD_CONSTANTS} ${findWords.join(' ')}
    let learnt, first, second, known;
    ${learn}
    all: for (let index = from; index < count; ) {
      let answer;
      other: { ${step.repeat(columns && findWords.length === 0 ? UNROLLED : 1)} continue; }
      answers.put(${slot}, answer);
      index++;
      if (phrases.length !== learnt) { ${learn} }
    }
  }`);
  const stepOf = coldSteps();
  return (batch, before, progress, held) => {
    for (let from = 0, to = 0; from < batch.count; from = to) {
      to += stepOf(batch.count - from);
      solveFrom(from, to, batch, before, progress, held);
    }
  };
}
