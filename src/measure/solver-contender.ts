import { ChildDied } from '../batch/child-died.ts';
import { type Assignment, supervise } from '../batch/supervised.ts';
import { type Contender, type Instance, Rejection, type Spell } from './contender.ts';
import type { Order, Reply, SolverAddress } from './solver-host.ts';
import type { WorkFile, Workload } from './workload.ts';

/** With no helper threads, compiling happens at the same point in every worker, and collecting garbage is on the solver's clock. */
const NODE_FLAGS = ['--single-threaded'];

function blamed(error: unknown): unknown {
  const verdict = error instanceof ChildDied ? error.blame?.failure.verdict : undefined;
  if (!verdict) return error;
  return new Rejection(verdict, verdict === 'MLE' ? 'it ran out of memory' : 'it ended the whole process');
}

/** The parent's end of src/measure/solver-host.ts. The child asks for each order by giving its reply to the last. */
class HostProcess {
  readonly #ended: Promise<void>;
  #ending: { readonly reason: unknown } | undefined;
  #waiting: { resolve(reply: Reply): void; reject(reason: unknown): void } | undefined;
  #give: ((order?: Order) => void) | undefined;
  readonly #ready: Promise<Reply>;

  constructor(request: SolverAddress, signal: AbortSignal | undefined) {
    const ask = (reply: unknown): Promise<unknown> =>
      new Promise((give) => {
        this.#give = give;
        this.#waiting?.resolve(reply as Reply);
      });
    const end = (reason: unknown): void => {
      this.#ending = { reason };
      this.#waiting?.reject(reason);
    };
    const assignment: Assignment = { worker: 'measure', name: 'hostSolver', request, execArgv: NODE_FLAGS };
    this.#ended = supervise(assignment, { signal, write: () => {}, ask }).then(
      () => end(signal?.reason ?? new Error("the solver's process was closed")),
      (error: unknown) => end(blamed(error)),
    );
    this.#ready = this.#reply();
  }

  async order(order: Order): Promise<Reply> {
    await this.#ready;
    const reply = this.#reply();
    this.#give?.(order);
    return reply;
  }

  /** Only between orders. */
  close(): Promise<void> {
    this.#give?.();
    return this.#ended;
  }

  #reply(): Promise<Reply> {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      if (this.#ending) reject(this.#ending.reason);
    });
  }
}

export class SolverContender implements Contender {
  readonly kind = 'solver';
  readonly name: string;
  readonly sets: readonly string[];
  readonly #address: SolverAddress;
  readonly #signal: AbortSignal | undefined;
  #process: HostProcess | undefined;
  #loaded: Workload | undefined;

  constructor(
    { name, sets }: { name: string; sets: readonly string[] },
    address: SolverAddress,
    signal?: AbortSignal,
  ) {
    this.name = name;
    this.sets = sets;
    this.#address = address;
    this.#signal = signal;
  }

  async start(workload: Workload, { warm }: { readonly warm: boolean }): Promise<Instance> {
    const { input, limits } = workload.files[0] as WorkFile;
    const data =
      workload === this.#loaded
        ? undefined
        : { set: workload.facts.set, input, timeLimitMs: limits.cpuMs, memoryLimitBytes: limits.memoryBytes };
    this.#process ??= new HostProcess(this.#address, this.#signal);
    this.#loaded = workload;
    await this.#order({ kind: 'start', warm, data });
    return {
      time: async () => (await this.#order({ kind: 'time' })) as Spell,
      // If the process has died by now, the next start says so.
      close: async () => void (await this.#process?.order({ kind: 'close' }).catch(() => {})),
    };
  }

  async close(): Promise<void> {
    const process = this.#process;
    [this.#process, this.#loaded] = [undefined, undefined];
    await process?.close();
  }

  async #order(order: Order): Promise<Spell | undefined> {
    const { spell, failure } = await (this.#process as HostProcess).order(order);
    if (!failure) return spell;
    // Its thread may be stuck where only the end of the process can stop it.
    await this.close();
    throw new Rejection(failure.verdict, failure.cause, failure.case);
  }
}
