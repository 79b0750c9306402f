// This folder turns bytes into cases and back. read/ finds and validates cases, and write/ makes inputs and
// outputs. For speed, codegen/ compiles loops for each shape, and simd/ is the WebAssembly kernel. This file
// takes one solver through one shard with all of them.
import type { TextSource } from '../files/text-source.ts';
import type { Solver } from '../shape/problem.ts';
import type { CaseShape, FileFormat } from '../shape/types.ts';
import { compileSolveLoop, type SolveLoop } from './codegen/solve-loop.ts';
import { type Batch, batchesOf, type CaseBatches, type TakeBatch } from './read/case-batches.ts';
import type { CaseRange, FileShard } from './read/case-scanner.ts';
import { addWeights, type Weights } from './read/file-totals.ts';
import { judgeThrown } from './thrown.ts';
import { AnswerWriter, BATCH_CASES } from './write/answer-writer.ts';

export interface Solved {
  /** The answers up to any failure. Valid until this thread solves another shard. */
  readonly output: Buffer;
  readonly solveMs: number;
  readonly weights?: Weights;
  readonly failure?: { readonly verdict: 'RE' | 'MLE'; readonly case: number; readonly cause: string };
}

export interface SolveOptions {
  /** Answers are compared within a tolerance, so a large number need not be exact. */
  readonly isTolerant?: boolean;
  /** Whether to label the answers. By default the format says. */
  readonly labels?: boolean;
  readonly path?: 'tuned' | 'plain';
}

let threadAnswers: AnswerWriter | undefined;

/** Turns the text of a shard into one solver's output. */
export class ShardSolver {
  readonly #format: FileFormat;
  readonly #batches: CaseBatches;
  readonly #answers: AnswerWriter;
  readonly #solve: Solver;
  readonly #loops = new Map<Batch['columns'], SolveLoop>();

  constructor(shape: CaseShape, solve: Solver) {
    threadAnswers ??= new AnswerWriter();
    this.#format = shape.format;
    this.#batches = batchesOf(shape);
    this.#answers = threadAnswers;
    this.#solve = solve;
  }

  /** Throws `Malformed` for invalid input. `progress[0]` is nonzero only while the solver runs. */
  solve(source: TextSource, shard: FileShard, progress: Int32Array, options: SolveOptions = {}): Solved {
    const read = (take: TakeBatch): void => this.#batches.read(source, shard, take, options.path);
    return this.solveBatches(read, shard, progress, options);
  }

  /** The same for cases that come from anywhere. */
  solveBatches(
    giveBatches: (take: TakeBatch) => void,
    shard: CaseRange,
    progress: Int32Array,
    { isTolerant = false, labels = this.#format.labels }: SolveOptions,
  ): Solved {
    const format = { ...this.#format, labels };
    const answers = this.#answers;
    let failure: Solved['failure'];
    let weights: Weights | undefined;
    let solveMs = 0;
    let before = 0;
    /** Answers that are still in their columns. A batch of large cases has too few to be worth a flush. */
    let held = 0;
    const flush = (): void => {
      if (held > 0) answers.flush(format, shard.firstCase + before - held, held);
      held = 0;
    };
    answers.begin(isTolerant);
    giveBatches((batch) => {
      const { count, cases, columns } = batch;
      if (columns || held + count > BATCH_CASES) flush();
      // Before the solver, which may change its case.
      weights = addWeights(weights, format, cases);
      const solveBatch = this.#loops.get(columns) ?? this.#compileLoop(columns);
      let solved = count;
      const started = performance.now();
      try {
        solveBatch(batch, before, progress, held);
      } catch (thrown) {
        solved = (progress[0] as number) - 1 - before;
        failure = { case: shard.firstCase + before + solved, ...judgeThrown(thrown) };
      }
      solveMs += performance.now() - started;
      progress[0] = 0;
      before += solved;
      held += solved;
      if (columns || answers.holdsText) flush();
      return !failure;
    });
    flush();
    return { output: answers.output, solveMs, weights, failure };
  }

  #compileLoop(columns: Batch['columns']): SolveLoop {
    const loop = compileSolveLoop(this.#solve, this.#answers, columns);
    this.#loops.set(columns, loop);
    return loop;
  }
}
