// The program that src/queue/jailed-work.ts runs in the jail: one piece of a dataset, with users' code.
import { Console } from 'node:console';
import { readFileSync } from 'node:fs';
import { messageOf } from '../src/base/errors.ts';
import { packageFile } from '../src/base/locations.ts';
import { TIMING } from '../src/batch/solver-speed.ts';
import { Pool } from '../src/pool/pool.ts';
import { type ShardResult, solverOf, type Task } from '../src/pool/tasks.ts';
import { definedSet } from '../src/problem/resolve.ts';
import { doDatasetWork } from '../src/queue/dataset-work.ts';
import { JAILED_LOADERS } from '../src/queue/jailed-code.ts';
import type { Note, Order } from '../src/queue/jailed-work.ts';
import { pack, unpack } from '../src/queue/payload.ts';
import { findSet } from '../src/shape/problem.ts';

const TELL_EVERY_MS = 20;

globalThis.console = new Console(process.stderr);
process.env.JAMJUDGE_CACHE = process.cwd();
process.chdir(packageFile());

const { mark, work, fatal } = (await unpack(JSON.parse(readFileSync(0, 'utf8')))) as Order;

function tell(note: Note, then?: () => void): void {
  process.stdout.write(`${mark}${JSON.stringify(note)}\n`, then);
}

/** Says where it is all along, since a solver that ends the process leaves no other trace. */
class TellingPool extends Pool {
  override run(task: Task): Promise<ShardResult> {
    const result = super.run(task);
    this.tellPosition();
    return result;
  }

  /** Only the timing of solvers is called for in this way. */
  override call<Result>(name: string, argument: unknown): Promise<Result> {
    tell({ at: { solver: TIMING, case: 0 } });
    return super.call(name, argument);
  }

  tellPosition(): void {
    const position = this.earliestPosition();
    if (position)
      tell({ at: { solver: solverOf(position.task), case: position.case ?? position.firstCase } });
  }
}

const pool = new TellingPool(1, 'workers/jailed-shard.js');
void pool.start();
setInterval(() => pool.tellPosition(), TELL_EVERY_MS);

let outcome: Note;
try {
  const problem = await JAILED_LOADERS.loadProblem(work.problem);
  const job = {
    pool,
    threads: pool,
    address: work.problem,
    problem,
    set: definedSet(problem, findSet(problem, work.set)),
  };
  outcome = { result: await pack(await doDatasetWork(work, job, fatal)) };
} catch (error) {
  outcome = { error: messageOf(error) };
}
// A thread that is stuck in native code would keep the process from exiting.
tell(outcome, () => process.kill(process.pid, 'SIGKILL'));
