// The thread of workers/jailed-job.ts. Users' modules also import this file, as `jamjudge`.
import { ShardWorker } from '../src/batch/shard-work.ts';
import type { Envelope, ShardResult } from '../src/batch/tasks.ts';
import { JAILED_LOADERS } from '../src/queue/jailed-code.ts';

export { defineProblem } from '../src/shape/define.ts';

let worker: ShardWorker | undefined;

export function ready(): void {}

export default function work(envelope: Envelope): Promise<ShardResult> {
  worker ??= new ShardWorker(JAILED_LOADERS);
  return worker.work(envelope);
}
