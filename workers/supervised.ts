// The child process of src/pool/supervised.ts.

import { InputError, JudgeError, messageOf } from '../src/base/errors.ts';
import { saveCompiledCode } from '../src/files/code-cache.ts';
import { startThreadsEarly, WIND_DOWN_MS } from '../src/pool/head-start.ts';
import type { Host } from '../src/pool/job.ts';
import type { Assignment, ToChild, ToParent } from '../src/pool/supervised.ts';

const WORK = {
  batch: () => import('./batch.ts'),
  measure: () => import('../src/measure/timing/timer-process.ts'),
  stress: () => import('./stress.ts'),
};

/** Each message wakes the parent, which takes a core from the work. */
const PROGRESS_EVERY_MS = 40;

let nextProgressAt = 0;
const controller = new AbortController();
const writesWaiting: (() => void)[] = [];

function send(message: ToParent): void {
  if (process.connected) process.send?.(message, () => {});
}

function vanish(): void {
  process.kill(process.pid, 'SIGKILL');
}

function abort(): void {
  controller.abort();
  for (const resume of writesWaiting.splice(0)) resume();
  setTimeout(vanish, WIND_DOWN_MS);
}

const host: Host = {
  signal: controller.signal,
  onProgress(progress) {
    if (progress.done < progress.total && performance.now() < nextProgressAt) return;
    nextProgressAt = performance.now() + PROGRESS_EVERY_MS;
    send({ kind: 'progress', progress });
  },
  onWarning: (message) => send({ kind: 'warning', message }),
  onWhereabouts: (whereabouts) => send({ kind: 'whereabouts', whereabouts }),
  write: (channel, bytes) =>
    new Promise((resume) => {
      controller.signal.throwIfAborted();
      writesWaiting.push(resume);
      send({ kind: 'write', channel, bytes });
    }),
};

async function perform({ worker, name, request }: Assignment): Promise<void> {
  try {
    const functions: Record<string, unknown> = await WORK[worker]();
    const work = functions[name] as (request: unknown, host: Host) => Promise<unknown>;
    const result = await work(request, host);
    saveCompiledCode();
    send({ kind: 'done', result });
  } catch (error) {
    const isKnown = error instanceof InputError || error instanceof JudgeError || !(error instanceof Error);
    send({
      kind: 'failed',
      isBadInput: error instanceof InputError,
      message: isKnown ? messageOf(error) : `internal error: ${error.stack}`,
    });
  }
}

// A terminal sends these to the parent as well, and the parent says when to stop.
for (const signal of ['SIGINT', 'SIGHUP'] as const) process.on(signal, () => {});
process.on('disconnect', abort);
process.on('message', (message: ToChild) => {
  if (message.kind === 'call') void perform(message.assignment);
  else if (message.kind === 'written') writesWaiting.shift()?.();
  else abort();
});
// The parent may have gone while this file was loading.
if (!process.connected) vanish();
const [threads] = process.argv.slice(2);
if (threads) {
  startThreadsEarly(Number(threads));
  // Any fault in loading it is met again when the work comes.
  WORK.batch().catch(() => {});
}
