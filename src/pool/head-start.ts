// Starting threads, and the child that holds them, takes longer than all else that a short run does. So the
// command starts them before it has loaded the rest of itself, on a guess, and the work takes them over if
// they fit. This file imports next to nothing, for that reason.
import type { ChildProcess, StdioOptions } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Piscina } from 'piscina';
import { packageFile } from '../base/locations.ts';
import { requireCached } from '../files/code-cache.ts';

/** Each thread holds its next task already, so it never waits for the coordinator to get a core. */
export const TASKS_PER_WORKER = 2;
export const SHARD_ENTRY = 'shard.cjs';
/** How long a child gets to close its sandbox and its threads before it is killed. */
export const WIND_DOWN_MS = 2000;

/** What Node starts unless it is told otherwise. */
const NODE_HELPER_THREADS = 4;

export interface Threads {
  readonly piscina: Piscina;
  /** Settles once the threads have started, and gives what kept one from starting, if anything did. */
  readonly started: Promise<unknown>;
}

let earlyThreads: Threads | undefined;
let earlyChild: ChildProcess | undefined;
/**
 * Empty unless this process is one of the batch commands. A script that uses the library has its own
 * arguments.
 */
let batchCommand: string[] = [];

/** `entry` is a path within dist. */
export function startThreads(count: number, entry: string): Threads {
  const early = earlyThreads;
  if (early?.piscina.maxThreads === count && entry === SHARD_ENTRY) {
    earlyThreads = undefined;
    return early;
  }
  // Required and not imported: going through its ES module wrapper takes longer.
  const { Piscina } = requireCached('piscina') as typeof import('piscina');
  const piscina = new Piscina({
    filename: packageFile('dist', entry),
    minThreads: count,
    maxThreads: count,
    concurrentTasksPerWorker: TASKS_PER_WORKER,
    stricterFIFO: true,
    idleTimeout: Number.POSITIVE_INFINITY,
    recordTiming: false,
    execArgv: [],
    // A thread keeps its bytecode by the command, as the process does.
    argv: batchCommand,
  });
  // This is for errors outside any task. The thread is replaced, and one that cannot start fails its tasks.
  piscina.on('error', () => {});
  // Greeted at once: piscina keeps a task queued for good if its threads have all failed to start by then.
  const greetings = Array.from({ length: count }, () => piscina.run(undefined, { name: 'ready' }));
  const started = Promise.all(greetings).then(
    () => undefined,
    (error: unknown) => error,
  );
  return { piscina, started };
}

export function startThreadsEarly(count: number): void {
  earlyThreads = startThreads(count, SHARD_ENTRY);
}

/**
 * The descriptors `fds` keep their numbers in the child, and `execArgv` are flags for its Node. Any flag of
 * V8 makes it refuse the compiled code that Node ships with, which costs each thread about 25 ms.
 */
export function startChild(
  fds: readonly number[] = [],
  execArgv: string[] = [],
  args: string[] = [],
): ChildProcess {
  const standard = ['ignore', 'pipe', 'pipe', 'ipc'] as const;
  const stdio = Array.from({ length: Math.max(3, ...fds) + 1 }, (_, fd) =>
    fds.includes(fd) ? fd : (standard[fd] ?? 'ignore'),
  ) as StdioOptions;
  // Every command loads this file, and most start no process.
  const { fork } = process.getBuiltinModule('node:child_process');
  return fork(packageFile('dist/supervised.cjs'), args, {
    stdio,
    serialization: 'advanced',
    execArgv,
  });
}

/** A child for batch work. Its one argument is how many threads it is to start at once. */
export function startBatchChild(fds: readonly number[], workers = availableParallelism()): ChildProcess {
  // V8 shares each collection among its helper threads, and more of those than cores only take turns.
  const helpers = Math.min(NODE_HELPER_THREADS, Math.max(2, availableParallelism()));
  return startChild(fds, [`--v8-pool-size=${helpers}`], [String(workers)]);
}

/**
 * The first number of workers that a command line asks for. Undefined if it is none that is worth a guess.
 */
function workersIn(args: readonly string[]): number | undefined {
  const [flag, given] = /(?:^| )--workers[= ]?(\S*)/.exec(args.join(' ')) ?? [];
  const count = flag ? Math.min(...(given as string).split(',').map(Number)) : availableParallelism();
  return Number.isInteger(count) && count >= 1 && count <= availableParallelism() ? count : undefined;
}

/** The child that was started early, if it is still there. It is given once. */
export function takeEarlyChild(): ChildProcess | undefined {
  const child = earlyChild;
  earlyChild = undefined;
  return child?.connected ? child : undefined;
}

/** Guesses from the command line what will be needed. A wrong guess costs a little time, and nothing else. */
export function takeHeadStart([command = '', ...args]: readonly string[]): void {
  const has = (flag: RegExp): boolean => args.some((arg) => flag.test(arg));
  if (!['run', 'gen', 'solve'].includes(command) || has(/^(-h|--help|--queue)/)) return;
  batchCommand = [command];
  if (command === 'run' && process.env.JAMJUDGE_QUEUE) return;
  const workers = workersIn(args);
  if (workers === undefined) return;
  const namesCode = args.some((arg, at) => (at === 0 || args[at - 1] === '--solver') && existsSync(arg));
  if (!namesCode) startThreadsEarly(workers);
  else if (existsSync('/proc/self/fd')) {
    // It inherits no files, since none is open yet, and so will need /proc to reach them.
    const child = startBatchChild([], workers);
    earlyChild = child.on('error', () => {});
    process.on('exit', () => child.kill('SIGKILL'));
  }
}
