import { MAX_SHARD_CASES } from '../dataset/answer-columns.ts';
import { asBuffer } from '../files/clean-text.ts';
import { inMemory } from '../files/text-source.ts';
import { programAnswers } from '../judge/reference-program.ts';
import { type Problem, REFERENCE, type TestSet } from '../model/problem.ts';
import type { Sandbox } from '../program/index.ts';
import type { Executor } from './executor.ts';
import { labelsOf } from './tasks.ts';

/** For a problem whose reference is a program: the pool makes or validates the cases, and the sandbox answers them. */
export function withReferenceProgram(
  pool: Executor,
  sandbox: Sandbox,
  problem: Problem,
  set: TestSet,
): Executor {
  return {
    workers: pool.workers,
    target: pool.target,
    // Starting a program costs as much as many cases.
    fewestCases: Math.min(set.cases, MAX_SHARD_CASES),
    start: () => pool.start(),
    stop: () => pool.stop(),
    earliestPosition: () => pool.earliestPosition(),
    run: async (task) => {
      const result = await pool.run(task);
      if (result.failure || result.inputFault || (task.kind === 'solve' && task.solver !== REFERENCE))
        return result;
      const input =
        task.kind === 'solve'
          ? { ...task.input, start: task.start, end: task.end }
          : inMemory('generated', asBuffer(result.input));
      const started = performance.now();
      const output = await programAnswers(sandbox, problem, set, input, labelsOf(task));
      const solveMs = performance.now() - started;
      return { ...result, output, solveMs, busyMs: result.busyMs + solveMs };
    },
  };
}
