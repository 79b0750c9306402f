// A fresh thread for one sample of one solver. src/measure/solver-host.ts starts it.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { judgeThrown } from '../src/dataset/thrown.ts';
import { asBuffer } from '../src/files/clean-text.ts';
import { inMemory } from '../src/files/text-source.ts';
import { Rejection } from '../src/measure/contender.ts';
import type { Reply, TimerSetting } from '../src/measure/solver-host.ts';
import { SolverTimer } from '../src/measure/solver-timer.ts';
import { findSet, type Solver } from '../src/model/problem.ts';
import { loadProblem, loadSolver } from '../src/problem/load-problem.ts';

const port = parentPort as MessagePort;
const setting: TimerSetting = workerData;

async function reply(work: () => Promise<Reply> | Reply): Promise<void> {
  try {
    port.postMessage(await work());
  } catch (error) {
    const failure =
      error instanceof Rejection
        ? { verdict: error.verdict, cause: error.message, case: error.case }
        : judgeThrown(error);
    port.postMessage({ failure } satisfies Reply);
  }
}

await reply(async () => {
  const problem = await loadProblem(setting.problem);
  const solve = (await loadSolver(problem, setting.solver)) as Solver;
  const input = inMemory('the generated input', asBuffer(setting.input));
  const timer = new SolverTimer(findSet(problem, setting.set), solve, input, setting.progress);
  if (setting.warm) timer.warmUp();
  port.on('message', () => reply(() => ({ spell: timer.time() })));
  return {};
});
