import { createRequire } from 'node:module';
import type { SampleTask } from '../src/batch/solver-speed.ts';
import { saveCompiledCode } from '../src/files/code-cache.ts';
import { ShardWorker } from '../src/pool/shard-work.ts';
import type { ShardResult, TaskMessage } from '../src/pool/tasks.ts';

const worker = new ShardWorker();

/** Answers once this thread can take shards. */
export function ready(): void {}

export async function time(task: SampleTask): Promise<number[][]> {
  const rounds = await (await import('../src/batch/sample-timer.ts')).timeSample(worker, task);
  saveCompiledCode();
  return rounds;
}

export default async function work(envelope: TaskMessage): Promise<unknown> {
  const result = await worker.work(envelope);
  saveCompiledCode();
  const buffers = [result, ...(result.returned ?? []).map((shard) => shard.result)]
    .flatMap(({ input, output }) => [input?.buffer, output?.buffer])
    .filter((buffer) => buffer !== undefined);
  return buffers.length > 0 ? moved(result, buffers) : result;
}

/** Hands over the result's bytes without copying them. Most runs send none, and never load piscina here. */
function moved(result: ShardResult, buffers: readonly ArrayBufferLike[]): unknown {
  const { move, transferableSymbol, valueSymbol }: typeof import('piscina') = createRequire(import.meta.url)(
    'piscina',
  );
  return move({ [transferableSymbol]: buffers, [valueSymbol]: result } as never);
}
