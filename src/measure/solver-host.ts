// The supervised child that belongs to one solver. It starts a fresh worker for each sample, watches
// its time and memory, and is all that dies if the solver brings down its process.
import { existsSync, readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import type { Host } from '../batch/job.ts';
import { judgeThrown } from '../dataset/thrown.ts';
import { MEGABYTE } from '../model/limits.ts';
import { packageFile } from '../model/locations.ts';
import { IMPORT_LIMIT_MS } from '../model/problem.ts';
import { formatDuration } from '../model/units.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Spell } from './contender.ts';

export interface SolverAddress {
  readonly problem: string;
  readonly solver: string;
}

export interface SolverData {
  readonly set: string;
  readonly input: Uint8Array;
  readonly timeLimitMs: number;
  readonly memoryLimitBytes: number;
}

export type Order =
  | { readonly kind: 'start'; readonly warm: boolean; readonly data?: SolverData }
  | { readonly kind: 'time' | 'close' };

export interface Reply {
  readonly spell?: Spell;
  readonly failure?: { readonly verdict: Verdict; readonly cause: string; readonly case?: number };
}

/** What workers/timer.ts is started with. */
export interface TimerSetting extends SolverAddress, SolverData {
  readonly warm: boolean;
  readonly progress: Int32Array;
}

const LOOK_EVERY_MS = 50;
/** A pass also parses its input, and may have to wait for a core. */
const GRACE_MS = 1000;
/** Room for Node and the harness, on top of the problem's memory limit. */
const OWN_BYTES = 128 * MEGABYTE;
const PROCESS_STATUS = '/proc/self/status';

function peakBytes(): number {
  // On Linux `maxRSS` starts from that of the parent.
  const highWater =
    existsSync(PROCESS_STATUS) && /^VmHWM:\s*(\d+)/m.exec(readFileSync(PROCESS_STATUS, 'latin1'));
  return 1024 * (highWater ? Number(highWater[1]) : process.resourceUsage().maxRSS);
}

class TimerThread {
  readonly #setting: TimerSetting;
  readonly #worker: Worker;
  readonly #ended: Promise<Reply>;

  constructor(setting: TimerSetting) {
    this.#setting = setting;
    // Not a pool, whose point is to reuse threads. What a solver prints, over thousands of passes, is dropped.
    const worker = new Worker(packageFile('dist/workers/timer.js'), {
      workerData: setting,
      execArgv: [],
      stdout: true,
      stderr: true,
    });
    worker.stdout.resume();
    worker.stderr.resume();
    this.#worker = worker;
    this.#ended = new Promise((resolve) => {
      worker.on('error', (error) => resolve(this.#failure(judgeThrown(error))));
      worker.on('exit', (code) =>
        resolve(this.#failure({ verdict: 'RE', cause: `it ended its thread with exit code ${code}` })),
      );
    });
  }

  started(): Promise<Reply> {
    return this.#reply(
      IMPORT_LIMIT_MS + (this.#setting.warm ? this.#setting.timeLimitMs : 0),
      'it did not finish loading',
    );
  }

  async time(): Promise<Reply> {
    const { timeLimitMs } = this.#setting;
    this.#worker.postMessage(0);
    const cause = `the time limit of ${formatDuration(timeLimitMs)} ran out`;
    const reply = await this.#reply(2 * timeLimitMs + GRACE_MS, cause);
    if (reply.spell && reply.spell.ms > timeLimitMs) return { failure: { verdict: 'TLE', cause } };
    return reply.spell?.outputs ? { spell: { ...reply.spell, peakBytes: peakBytes() } } : reply;
  }

  async close(): Promise<Reply> {
    await this.#worker.terminate();
    return {};
  }

  #failure(failure: { verdict: Verdict; cause: string }): Reply {
    const [inShard = 0, firstCase = 0] = this.#setting.progress;
    return { failure: { ...failure, case: inShard > 0 ? firstCase + inShard - 1 : undefined } };
  }

  async #reply(limitMs: number, lateness: string): Promise<Reply> {
    const { memoryLimitBytes } = this.#setting;
    const deadline = performance.now() + limitMs;
    let timer: NodeJS.Timeout | undefined;
    const heard = new Promise<Reply>((resolve) => {
      this.#worker.once('message', resolve);
      timer = setInterval(() => {
        if (process.memoryUsage.rss() > memoryLimitBytes + OWN_BYTES)
          resolve(
            this.#failure({
              verdict: 'MLE',
              cause: `it used more than ${memoryLimitBytes / MEGABYTE} MB of memory`,
            }),
          );
        else if (performance.now() > deadline) resolve(this.#failure({ verdict: 'TLE', cause: lateness }));
      }, LOOK_EVERY_MS);
    });
    const reply = await Promise.race([heard, this.#ended]);
    clearInterval(timer);
    return reply;
  }
}

/** Obeys orders until the parent has none left. */
export async function hostSolver(address: SolverAddress, host: Host): Promise<void> {
  // Nothing else runs here, so if this process dies it is the solver's doing, at a case that nobody knows.
  host.onWhereabouts?.({ solver: address.solver, case: 0 });
  let data: SolverData | undefined;
  let thread: TimerThread | undefined;
  const obey = (order: Order): Promise<Reply> | undefined => {
    if (order.kind !== 'start') return thread?.[order.kind]();
    if (order.data) {
      const input = new Uint8Array(new SharedArrayBuffer(order.data.input.length));
      input.set(order.data.input);
      data = { ...order.data, input };
    }
    const progress = new Int32Array(new SharedArrayBuffer(8));
    thread = new TimerThread({ ...address, ...(data as SolverData), warm: order.warm, progress });
    return thread.started();
  };
  for (let reply: Reply | undefined; ; ) {
    const order = (await host.ask?.(reply)) as Order | undefined;
    if (!order) return;
    reply = await obey(order);
  }
}
