// What a worker does with a shard. Everything that is costly to make is kept for the next shard.
import { threadId } from 'node:worker_threads';
import { loadProblem } from '../catalog/load-problem.ts';
import { ShardMatcher } from '../check/shard-matcher.ts';
import { ByteWriter } from '../dataset/byte-writer.ts';
import { Malformed } from '../dataset/read-cases.ts';
import { ShardSolver, type Solved } from '../dataset/shard-solver.ts';
import { Tokeniser } from '../dataset/tokens.ts';
import { writeCase } from '../dataset/write-case.ts';
import { inMemory } from '../files/source.ts';
import { messageOf } from '../model/errors.ts';
import { findSet, findSolver, type Problem, REFERENCE } from '../model/problem.ts';
import { CaseGenerator } from '../shape/generate.ts';
import type { Envelope, Failure, GenerateTask, ShardResult, SolveTask, Task } from './tasks.ts';

type Work = Omit<ShardResult, 'busyMs'>;

const NOTHING_DONE = { solveMs: 0, bytes: 0 };

/** A copy that owns its memory, so that it can be moved to another thread. */
function detached(bytes: Buffer): Uint8Array {
  const copy = Buffer.allocUnsafeSlow(bytes.length);
  copy.set(bytes);
  return copy;
}

function failureOf({ failure }: Solved): Failure | undefined {
  return failure && { verdict: 'RE', ...failure };
}

export class ShardWorker {
  readonly #tokeniser = new Tokeniser();
  readonly #matcher = new ShardMatcher();
  readonly #writer = new ByteWriter();
  #current: { readonly key: string; readonly solver: ShardSolver } | undefined;

  async work({ task, progress }: Envelope): Promise<ShardResult> {
    const problem = await loadProblem(task.problem);
    const started = performance.now();
    const work =
      task.kind === 'solve' ? this.#solve(problem, task, progress) : this.#generate(problem, task, progress);
    const began = { thread: threadId, atMs: performance.timeOrigin + started };
    return { ...work, began, busyMs: performance.now() - started };
  }

  #solverFor(problem: Problem, task: Task, name: string): ShardSolver {
    const key = JSON.stringify([task.problem, task.set, name]);
    if (this.#current?.key !== key) {
      this.#current = {
        key,
        solver: new ShardSolver(findSet(problem, task.set).shape, findSolver(problem, name).solve),
      };
    }
    return this.#current.solver;
  }

  #solve(problem: Problem, task: SolveTask, progress: Int32Array): Work {
    let solved: Solved;
    try {
      const tokens = this.#tokeniser.read(task.input, task.start, task.end);
      solved = this.#solverFor(problem, task, task.solver).solve(tokens, task, progress);
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      return {
        ...NOTHING_DONE,
        inputFault: { message: error.message, index: error.index, offset: error.offset },
      };
    }
    const { output, solveMs } = solved;
    const comparison = { tolerance: problem.tolerance };
    const matched =
      task.answers && !solved.failure
        ? this.#matcher.match(task.answers, output, task, comparison)
        : undefined;
    return {
      solveMs,
      bytes: Math.max(task.end - task.start, output.length),
      matched,
      output: matched && !task.keepOutput ? undefined : detached(output),
      failure: failureOf(solved),
    };
  }

  #generate(problem: Problem, task: GenerateTask, progress: Int32Array): Work {
    const set = findSet(problem, task.set);
    const generator = new CaseGenerator(set, task.seed);
    const writer = this.#writer;
    writer.reset();
    let index = 0;
    let solved: Solved;
    try {
      for (; index < task.cases; index++) {
        progress[0] = index + 1;
        writeCase(writer, set.shape.layout, generator.generate(task.firstCase + index));
      }
      // Reading the text back proves that every case is valid, whatever an aim made of it.
      const tokens = this.#tokeniser.read(inMemory('generated', writer.bytes), 0, writer.length);
      solved = this.#solverFor(problem, task, REFERENCE).solve(tokens, task, progress);
    } catch (error) {
      const [at, what] =
        error instanceof Malformed
          ? [error.index, 'an aim made an invalid case']
          : [index, 'it could not be generated'];
      return {
        ...NOTHING_DONE,
        failure: { verdict: 'RE', case: task.firstCase + at, cause: `${what}: ${messageOf(error)}` },
      };
    }
    const { output, solveMs } = solved;
    const bytes = Math.max(writer.length, output.length);
    return {
      solveMs,
      bytes,
      input: detached(writer.bytes),
      output: detached(output),
      failure: failureOf(solved),
    };
  }
}
