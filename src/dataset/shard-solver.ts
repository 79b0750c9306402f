import type { Case, CaseShape } from '../model/layout.ts';
import type { Solver } from '../model/problem.ts';
import { AnswerColumns } from './answer-columns.ts';
import type { CaseRange } from './case-scanner.ts';
import {
  type Column,
  type ColumnCheck,
  columnsOf,
  compileColumnCheck,
  compileColumnSolver,
  compileObjectSolver,
  type SolveLoop,
} from './generated-loops.ts';
import { readCases } from './read-cases.ts';
import { judgeThrown } from './thrown.ts';
import { columnTable, type ShardText } from './tokens.ts';

export interface Solved {
  /** The answers up to any failure. Valid until the next shard is solved. */
  readonly output: Buffer;
  readonly solveMs: number;
  readonly failure?: { readonly verdict: 'RE' | 'MLE'; readonly case: number; readonly cause: string };
}

/** The kernel can validate cases whole where fixed bounds of integers are all there is to check. */
function tableFor(columns: readonly Column[], { rules }: CaseShape): Uint8Array | undefined {
  const fixed = columns.flatMap(({ type, startsLine }) =>
    type.kind === 'int' && typeof type.min === 'number' && typeof type.max === 'number'
      ? [{ min: type.min, max: type.max, startsLine }]
      : [],
  );
  return fixed.length === columns.length && rules.length === 0 ? columnTable(fixed) : undefined;
}

/** Turns the text of a shard into one solver's output. */
export class ShardSolver {
  readonly #shape: CaseShape;
  readonly #answers = new AnswerColumns();
  readonly #solveObjects: SolveLoop<readonly Case[]>;
  readonly #columns?: {
    readonly width: number;
    readonly table?: Uint8Array;
    readonly check: ColumnCheck;
    readonly solve: SolveLoop<Float64Array>;
  };

  constructor(shape: CaseShape, solve: Solver) {
    this.#shape = shape;
    this.#solveObjects = compileObjectSolver(solve);
    const columns = columnsOf(shape);
    this.#columns = columns && {
      width: columns.length,
      table: tableFor(columns, shape),
      check: compileColumnCheck(columns, shape),
      solve: compileColumnSolver(columns, solve),
    };
  }

  /** Throws `Malformed` for invalid input. `progress[0]` is nonzero only while the solver runs. */
  solve(text: ShardText, { firstCase, cases }: CaseRange, progress: Int32Array): Solved {
    const solveAll = this.#read(text, cases);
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

  #read(text: ShardText, count: number): (progress: Int32Array) => void {
    const columns = this.#columns;
    const fromColumns =
      (values: Float64Array) =>
      (progress: Int32Array): void =>
        columns?.solve(values, count, this.#answers, progress);
    const valid = columns?.table && text.validColumns?.(columns.table, count * columns.width);
    if (valid) return fromColumns(valid);
    const tokens = text.tokens();
    if (columns?.check(tokens, count)) return fromColumns(tokens.values as Float64Array);
    const cases = readCases(this.#shape, tokens, count);
    return (progress) => this.#solveObjects(cases, count, this.#answers, progress);
  }
}
