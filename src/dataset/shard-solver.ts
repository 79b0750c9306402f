import type { Case, CaseShape } from '../model/layout.ts';
import type { Solver } from '../model/problem.ts';
import { AnswerColumns } from './answer-columns.ts';
import type { CaseRange } from './case-scanner.ts';
import {
  type ColumnCheck,
  columnsOf,
  compileColumnCheck,
  compileColumnSolver,
  compileObjectSolver,
  type SolveLoop,
} from './generated-loops.ts';
import { readCases } from './read-cases.ts';
import { judgeThrown } from './thrown.ts';
import type { Tokens } from './tokens.ts';

export interface Solved {
  /** The answers up to any failure. Valid until the next shard is solved. */
  readonly output: Buffer;
  readonly solveMs: number;
  readonly failure?: { readonly verdict: 'RE' | 'MLE'; readonly case: number; readonly cause: string };
}

/** Turns the tokens of a shard into one solver's output. */
export class ShardSolver {
  readonly #shape: CaseShape;
  readonly #answers = new AnswerColumns();
  readonly #solveObjects: SolveLoop<readonly Case[]>;
  readonly #columns?: { readonly check: ColumnCheck; readonly solve: SolveLoop<Float64Array> };

  constructor(shape: CaseShape, solve: Solver) {
    this.#shape = shape;
    this.#solveObjects = compileObjectSolver(solve);
    const columns = columnsOf(shape);
    this.#columns = columns && {
      check: compileColumnCheck(columns, shape),
      solve: compileColumnSolver(columns, solve),
    };
  }

  /** Throws `Malformed` for invalid input. `progress[0]` is nonzero only while the solver runs. */
  solve(tokens: Tokens, { firstCase, cases }: CaseRange, progress: Int32Array): Solved {
    const solveAll = this.#read(tokens, cases);
    let failure: Solved['failure'];
    let solved = cases;
    const started = performance.now();
    try {
      solveAll(progress);
    } catch (thrown) {
      solved = (progress[0] as number) - 1;
      failure = { case: firstCase + solved, ...judgeThrown(thrown) };
    }
    const solveMs = performance.now() - started;
    progress[0] = 0;
    return { output: this.#answers.format(firstCase, solved), solveMs, failure };
  }

  #read(tokens: Tokens, count: number): (progress: Int32Array) => void {
    const columns = this.#columns;
    if (columns?.check(tokens, count)) {
      return (progress) => columns.solve(tokens.values as Float64Array, count, this.#answers, progress);
    }
    const cases = readCases(this.#shape, tokens, count);
    return (progress) => this.#solveObjects(cases, count, this.#answers, progress);
  }
}
