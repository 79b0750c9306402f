// What a worker does with a shard. Everything that is costly to make is kept for the next shard.

import { threadId } from 'node:worker_threads';
import { onCpuClock } from '../base/thread-clock.ts';
import { withinTime } from '../base/time-box.ts';
import { comparisonByFunction } from '../check/checker-function.ts';
import { type ByteRange, ShardMatcher } from '../check/shard-matcher.ts';
import { Malformed } from '../dataset/read/read-cases.ts';
import { ShardSolver, type Solved } from '../dataset/shard-solver.ts';
import { judgeThrown } from '../dataset/thrown.ts';
import { InvalidCase, ShardWriter } from '../dataset/write/shard-writer.ts';
import { asBuffer } from '../files/clean-text.ts';
import { inMemory, type TextSource } from '../files/text-source.ts';
import { loadProblem, loadSolver } from '../problem/load-problem.ts';
import { findSet, type Problem } from '../shape/problem.ts';
import type { CaseShape } from '../shape/types.ts';
import { RelayRunner } from './legs.ts';
import { RETURNED_WEIGHT } from './shard-sizer.ts';
import {
  detached,
  type GenerateTask,
  LOADING,
  NO_SOLVER,
  NOTHING_DONE,
  type ShardResult,
  type SolveTask,
  solverOf,
  type Task,
  type TaskMessage,
} from './tasks.ts';

type Work = Omit<ShardResult, 'busyMs'>;

function ignore(): void {}

/** Between threads a `Buffer` turns into a plain array of bytes. */
function withBuffers<T extends SolveTask>(task: T): T {
  const restored = (source: TextSource): TextSource =>
    'bytes' in source ? { ...source, bytes: asBuffer(source.bytes) } : source;
  return { ...task, input: restored(task.input), answers: task.answers && restored(task.answers) };
}

/** Where the code that tasks name comes from. */
export interface Loaders {
  readonly loadProblem: typeof loadProblem;
  readonly loadSolver: typeof loadSolver;
}

/** A solver that is ready for the shards of one set. */
export interface LoadedSolver {
  readonly shape: CaseShape;
  readonly solver: ShardSolver;
  /** How long it has worked on this thread, and so how warm it is. */
  busyMs: number;
}

type SolverName = Pick<SolveTask, 'problem' | 'set' | 'solver'>;

export class ShardWorker {
  readonly #loaders: Loaders;
  readonly #matcher = new ShardMatcher();
  #writer: ShardWriter | undefined;
  #lastWork = Promise.resolve();
  #runner: RelayRunner | undefined;
  readonly #problems = new Map<string, Promise<Problem>>();
  /**
   * Those of one set. Over a queue they take turns in every job, and a new one would start cold each time.
   */
  #current: { readonly key: string; readonly solvers: Map<string, Promise<LoadedSolver>> } | undefined;

  constructor(loaders: Loaders = { loadProblem, loadSolver }) {
    this.#loaders = loaders;
  }

  /**
   * A thread holds its next task already. That must not begin yet, or it would show as loading while the
   * first is in a case, and the death of the thread would be blamed on its first case.
   */
  work(message: TaskMessage): Promise<ShardResult> {
    const result = this.#lastWork.then(() => this.#work(message));
    this.#lastWork = result.then(ignore, ignore);
    return result;
  }

  async #work({ task: sent, progress, firstCase }: TaskMessage): Promise<ShardResult> {
    const { leg, ...task } = sent.kind === 'solve' ? withBuffers(sent) : sent;
    const problem = await this.#problemAt(task.problem);
    let loaded: LoadedSolver;
    progress[0] = LOADING;
    try {
      loaded = await this.solverFor({ ...task, solver: solverOf(task) });
    } catch (error) {
      const { verdict, cause } = judgeThrown(error);
      const failure = { verdict, case: task.firstCase, cause: `it failed while loading: ${cause}` };
      return { ...NOTHING_DONE, failure };
    }
    progress[0] = 0;
    const { shape, solver } = loaded;
    const doShard = (shard: Task, text?: Buffer): ShardResult => {
      firstCase[0] = shard.firstCase;
      const started = performance.now();
      const work = onCpuClock(() =>
        shard.kind === 'solve'
          ? this.#solve(problem, solver, shard, progress, text)
          : this.#generate(problem, solver, shard, progress),
      );
      const began = { thread: threadId, atMs: performance.timeOrigin + started };
      const busyMs = performance.now() - started;
      loaded.busyMs += busyMs;
      return { ...work, began, busyMs };
    };
    if (!leg) return detached(doShard(task));
    if (this.#runner?.id !== leg.id) this.#runner = new RelayRunner(leg, shape);
    return { ...NOTHING_DONE, returned: this.#runner.runLeg(task, leg, doShard) };
  }

  #problemAt(address: string): Promise<Problem> {
    const problem = this.#problems.get(address) ?? this.#loaders.loadProblem(address);
    this.#problems.set(address, problem);
    return problem;
  }

  solverFor(name: SolverName): Promise<LoadedSolver> {
    const key = JSON.stringify([name.problem, name.set]);
    if (this.#current?.key !== key) this.#current = { key, solvers: new Map() };
    const { solvers } = this.#current;
    const loaded = solvers.get(name.solver) ?? this.#load(name);
    solvers.set(name.solver, loaded);
    return loaded;
  }

  async #load({ problem: address, set, solver }: SolverName): Promise<LoadedSolver> {
    const problem = await this.#problemAt(address);
    const { shape } = findSet(problem, set);
    // For a program, this thread only validates the cases, and the coordinator runs it.
    const solve = solver === NO_SOLVER ? undefined : await this.#loaders.loadSolver(problem, solver);
    return { shape, solver: new ShardSolver(shape, solve ?? (() => 0)), busyMs: 0 };
  }

  #match(problem: Problem, task: SolveTask, output: Buffer): ByteRange | undefined {
    const { answers } = task;
    // Only labels show where a shard's answers lie.
    if (!answers || !findSet(problem, task.set).shape.format.labels) return undefined;
    const input = { ...task.input, start: task.start, end: task.end };
    const comparison =
      task.comparison ??
      comparisonByFunction(problem, findSet(problem, task.set), input, {
        range: task,
        isTimeBoxed: true,
      });
    const match = (): ByteRange | undefined => this.#matcher.match(answers, output, task, comparison);
    try {
      return task.comparison ? match() : withinTime(problem.timeLimitMs, match);
    } catch {
      // The coordinator diffs whatever did not match, and will meet the same error in its turn.
      return undefined;
    }
  }

  #solve(problem: Problem, solver: ShardSolver, task: SolveTask, progress: Int32Array, text?: Buffer): Work {
    let solved: Solved;
    try {
      solved = text
        ? solver.solve(
            inMemory(task.input.name, text),
            { ...task, start: 0, end: text.length },
            progress,
            task,
          )
        : solver.solve(task.input, task, progress, task);
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      return {
        ...NOTHING_DONE,
        inputFault: { message: error.message, index: error.index, offset: error.offset },
      };
    }
    const { output, solveMs, weights } = solved;
    const matched = solved.failure ? undefined : this.#match(problem, task, output);
    const isReturned = !matched || task.keepOutput;
    return {
      solveMs,
      bytes: Math.max(task.end - task.start, output.length * (isReturned ? RETURNED_WEIGHT : 1)),
      matched,
      weights,
      output: isReturned ? output : undefined,
      failure: solved.failure,
    };
  }

  #generate(problem: Problem, solver: ShardSolver, task: GenerateTask, progress: Int32Array): Work {
    const set = findSet(problem, task.set);
    if (this.#writer?.set !== set || this.#writer.seed !== task.seed)
      this.#writer = new ShardWriter(set, task.seed);
    const writer = this.#writer;
    let solved: Solved;
    try {
      solved = solver.solveBatches((take) => writer.writeBatches(task, progress, take), task, progress, task);
    } catch (error) {
      const cause =
        error instanceof InvalidCase
          ? error.message
          : `it could not be generated: ${judgeThrown(error).cause}`;
      const failure = { verdict: 'RE', case: task.firstCase + (progress[0] as number) - 1, cause } as const;
      return { ...NOTHING_DONE, failure };
    }
    const { output, solveMs } = solved;
    const { bytes: input, preamble } = writer;
    const bytes = Math.max(input.length, output.length) * RETURNED_WEIGHT;
    return {
      solveMs,
      bytes,
      input,
      preamble,
      output,
      failure: solved.failure,
    };
  }
}
