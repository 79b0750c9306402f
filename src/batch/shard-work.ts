// What a worker does with a shard. Everything that is costly to make is kept for the next shard.
import { threadId } from 'node:worker_threads';
import { loadProblem, loadSolver } from '../catalog/load-problem.ts';
import { comparisonFor } from '../check/checker-function.ts';
import { type ByteRange, ShardMatcher } from '../check/shard-matcher.ts';
import { ByteWriter } from '../dataset/byte-writer.ts';
import { Malformed } from '../dataset/read-cases.ts';
import { ShardSolver, type Solved } from '../dataset/shard-solver.ts';
import { judgeThrown } from '../dataset/thrown.ts';
import { Tokeniser } from '../dataset/tokens.ts';
import { writeCase } from '../dataset/write-case.ts';
import { inMemory } from '../files/source.ts';
import { findSet, type Problem, REFERENCE } from '../model/problem.ts';
import { withinTime } from '../model/time-box.ts';
import { CaseGenerator } from '../shape/generate.ts';
import {
  type Envelope,
  type GenerateTask,
  LOADING,
  labelsOf,
  type ShardResult,
  type SolveTask,
  solverOf,
  type Task,
} from './tasks.ts';

type Work = Omit<ShardResult, 'busyMs'>;

const NOTHING_DONE = { solveMs: 0, bytes: 0 };

/** A copy that owns its memory, so that it can be moved to another thread. */
function detached(bytes: Buffer): Uint8Array {
  const copy = Buffer.allocUnsafeSlow(bytes.length);
  copy.set(bytes);
  return copy;
}

/** Where the code that tasks name comes from. */
export interface Loaders {
  readonly loadProblem: typeof loadProblem;
  readonly loadSolver: typeof loadSolver;
}

export class ShardWorker {
  readonly #loaders: Loaders;
  readonly #tokeniser = new Tokeniser();
  readonly #matcher = new ShardMatcher();
  readonly #writer = new ByteWriter();
  readonly #problems = new Map<string, Promise<Problem>>();
  #current: { readonly key: string; readonly solver: Promise<ShardSolver> } | undefined;

  constructor(loaders: Loaders = { loadProblem, loadSolver }) {
    this.#loaders = loaders;
  }

  async work({ task, progress }: Envelope): Promise<ShardResult> {
    const problem = await this.#problemAt(task.problem);
    let solver: ShardSolver;
    progress[0] = LOADING;
    try {
      solver = await this.#solverFor(problem, task);
    } catch (error) {
      const { verdict, cause } = judgeThrown(error);
      return {
        ...NOTHING_DONE,
        busyMs: 0,
        failure: { verdict, case: task.firstCase, cause: `it failed while loading: ${cause}` },
      };
    }
    progress[0] = 0;
    const started = performance.now();
    const work =
      task.kind === 'solve'
        ? this.#solve(problem, solver, task, progress)
        : this.#generate(problem, solver, task, progress);
    const began = { thread: threadId, atMs: performance.timeOrigin + started };
    return { ...work, began, busyMs: performance.now() - started };
  }

  #problemAt(address: string): Promise<Problem> {
    const problem = this.#problems.get(address) ?? this.#loaders.loadProblem(address);
    this.#problems.set(address, problem);
    return problem;
  }

  #solverFor(problem: Problem, task: Task): Promise<ShardSolver> {
    const name = solverOf(task);
    const key = JSON.stringify([task.problem, task.set, name]);
    if (this.#current?.key !== key) {
      // Where the reference is a program, this thread only validates the cases, and the coordinator runs it.
      const solver = this.#loaders
        .loadSolver(problem, name)
        .then((solve = () => 0) => new ShardSolver(findSet(problem, task.set).shape, solve));
      this.#current = { key, solver };
    }
    return this.#current.solver;
  }

  #match(problem: Problem, task: SolveTask, output: Buffer): ByteRange | undefined {
    const { answers } = task;
    if (!answers || (task.solver === REFERENCE && typeof problem.reference === 'string')) return undefined;
    const input = { ...task.input, start: task.start, end: task.end };
    const comparison = comparisonFor(problem, findSet(problem, task.set), input, {
      range: task,
      isTimeBoxed: true,
    });
    const match = (): ByteRange | undefined => this.#matcher.match(answers, output, task, comparison);
    try {
      return problem.check ? withinTime(problem.timeLimitMs, match) : match();
    } catch {
      // The coordinator diffs whatever did not match, and will meet the same error in its turn.
      return undefined;
    }
  }

  #solve(problem: Problem, solver: ShardSolver, task: SolveTask, progress: Int32Array): Work {
    let solved: Solved;
    try {
      const tokens = this.#tokeniser.read(task.input, task.start, task.end);
      solved = solver.solve(tokens, task, progress);
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      return {
        ...NOTHING_DONE,
        inputFault: { message: error.message, index: error.index, offset: error.offset },
      };
    }
    const { output, solveMs } = solved;
    const matched = solved.failure ? undefined : this.#match(problem, task, output);
    return {
      solveMs,
      bytes: Math.max(task.end - task.start, output.length),
      matched,
      output: matched && !task.keepOutput ? undefined : detached(output),
      failure: solved.failure,
    };
  }

  #generate(problem: Problem, solver: ShardSolver, task: GenerateTask, progress: Int32Array): Work {
    const set = findSet(problem, task.set);
    const generator = new CaseGenerator(set, task.seed);
    const writer = this.#writer;
    writer.reset();
    let index = 0;
    let solved: Solved;
    try {
      for (; index < task.cases; index++) {
        progress[0] = index + 1;
        const number = task.firstCase + index;
        writeCase(
          writer,
          set.shape.layout,
          task.sweeps ? generator.sweep(number) : generator.generate(number),
        );
      }
      // Reading the text back proves that every case is valid, whatever an aim made of it.
      const tokens = this.#tokeniser.read(inMemory('generated', writer.bytes), 0, writer.length);
      solved = solver.solve(tokens, labelsOf(task), progress);
    } catch (error) {
      const [at, what] =
        error instanceof Malformed
          ? [error.index, 'an aim made an invalid case']
          : [index, 'it could not be generated'];
      return {
        ...NOTHING_DONE,
        failure: {
          verdict: 'RE',
          case: task.firstCase + at,
          cause: `${what}: ${error instanceof Malformed ? error.message : judgeThrown(error).cause}`,
        },
      };
    }
    const { output, solveMs } = solved;
    const bytes = Math.max(writer.length, output.length);
    return {
      solveMs,
      bytes,
      input: detached(writer.bytes),
      output: detached(output),
      failure: solved.failure,
    };
  }
}
