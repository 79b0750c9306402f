// A worker thread is no boundary for memory: one that runs out can abort its whole process. So work
// that runs users' code does so in a child, which this process outlives. workers/supervised.ts is the child.

import { fork, type StdioOptions } from 'node:child_process';
import type { Readable } from 'node:stream';
import { InputError, JudgeError } from '../model/errors.ts';
import { packageFile } from '../model/locations.ts';
import type { Progress } from '../model/result.ts';
import { ChildDied } from './child-died.ts';
import type { Host, Whereabouts } from './job.ts';

/** A function `(request, host) => Promise<result>` that a file of workers/ exports. Both are plain data. */
export interface Assignment {
  readonly worker: 'batch' | 'measure' | 'stress';
  readonly name: string;
  readonly request: unknown;
  /** Flags for the child's Node. */
  readonly execArgv?: string[];
}

export type ToChild =
  | { readonly kind: 'start'; readonly assignment: Assignment }
  | { readonly kind: 'answer'; readonly answer: unknown }
  | { readonly kind: 'written' | 'abort' };

export type ToParent =
  | { readonly kind: 'progress'; readonly progress: Progress }
  | { readonly kind: 'warning'; readonly message: string }
  | { readonly kind: 'whereabouts'; readonly whereabouts: Whereabouts }
  | { readonly kind: 'write'; readonly channel: number; readonly bytes: Uint8Array }
  | { readonly kind: 'question'; readonly question: unknown }
  | { readonly kind: 'done'; readonly result: unknown }
  | { readonly kind: 'failed'; readonly isBadInput: boolean; readonly message: string };

/** How long a child gets to close its sandbox and its threads before it is killed. */
export const WIND_DOWN_MS = 2000;

/** How V8 begins its last words, which are no use to the solver's author. */
const CRASH_DUMP = /^(?:<--- Last few GCs|FATAL ERROR|# ?Fatal|#$|----- Native stack)/;

/** Passes on what users' code prints, a line at a time, and keeps a crash dump apart. */
function relay(stream: Readable, onLine: (line: string) => void, dump: string[]): void {
  let unfinished = '';
  const take = (line: string): void => {
    if (dump.length > 0 || CRASH_DUMP.test(line)) dump.push(line.slice(0, 200));
    else if (line.trim() !== '') onLine(line);
    dump.splice(100);
  };
  stream
    .setEncoding('utf8')
    .on('end', () => take(unfinished))
    .on('data', (text: string) => {
      const lines = (unfinished + text).split('\n');
      unfinished = (lines.pop() as string).slice(0, 10_000);
      lines.forEach(take);
    });
}

/** Does an assignment in a child process. The descriptors `fds` keep their numbers there. */
export function supervise<Result>(
  assignment: Assignment,
  host: Host,
  fds: readonly number[] = [],
): Promise<Result> {
  const { signal } = host;
  signal?.throwIfAborted();
  const standard = ['ignore', 'pipe', 'pipe', 'ipc'] as const;
  const stdio = Array.from({ length: Math.max(3, ...fds) + 1 }, (_, fd) =>
    fds.includes(fd) ? fd : (standard[fd] ?? 'ignore'),
  );
  const child = fork(packageFile('dist/workers/supervised.js'), {
    stdio: stdio as StdioOptions,
    serialization: 'advanced',
    execArgv: assignment.execArgv ?? [],
  });
  // A child that has gone is dealt with on 'exit'.
  const send = (message: ToChild): void => void child.send(message, () => {});

  let outcome: { readonly result: Result } | { readonly error: unknown } | undefined;
  let whereabouts: Whereabouts | undefined;
  let killTimer: NodeJS.Timeout | undefined;
  const windDown = (error: unknown): void => {
    outcome ??= { error };
    send({ kind: 'abort' });
    killTimer ??= setTimeout(() => child.kill('SIGKILL'), WIND_DOWN_MS);
  };
  const onAbort = (): void => windDown(signal?.reason);
  signal?.addEventListener('abort', onAbort);

  const hear = async (message: ToParent): Promise<void> => {
    if (message.kind === 'progress') host.onProgress?.(message.progress);
    else if (message.kind === 'warning') host.onWarning?.(message.message);
    else if (message.kind === 'whereabouts') whereabouts = message.whereabouts;
    else if (message.kind === 'question')
      send({ kind: 'answer', answer: await host.ask?.(message.question) });
    else if (message.kind === 'write') {
      if (!outcome) await host.write(message.channel, message.bytes);
      send({ kind: 'written' });
    } else {
      outcome ??=
        message.kind === 'done'
          ? { result: message.result as Result }
          : { error: new (message.isBadInput ? InputError : JudgeError)(message.message) };
      // It has cleaned up, but a thread stuck in native code would keep it from exiting.
      child.kill('SIGKILL');
    }
  };
  child.on('message', (message: ToParent) => hear(message).catch(windDown));

  const dump: string[] = [];
  const streams = [child.stdout, child.stderr] as Readable[];
  for (const stream of streams) relay(stream, (line) => host.onWarning?.(line), dump);
  // Something that users' code started may hold the pipes open.
  child.on('exit', () => setTimeout(() => streams.map((stream) => stream.destroy()), 200).unref());
  send({ kind: 'start', assignment });

  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(new JudgeError(`cannot start a process: ${error.message}`)));
    child.on('close', (code, killedBy) => {
      clearTimeout(killTimer);
      signal?.removeEventListener('abort', onAbort);
      if (outcome) return 'result' in outcome ? resolve(outcome.result) : reject(outcome.error);
      reject(new ChildDied(killedBy ?? `exit code ${code}`, dump.join('\n'), whereabouts));
    });
  });
}
