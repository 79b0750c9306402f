// The process that makes precompiled headers and libraries, after the command that wanted them has moved on.
import { constants, getPriority, setPriority } from 'node:os';
import { PRECOMPILE_TIMEOUT_MS, type PrecompileOrder } from '../src/program/build/precompile-queue.ts';
import { openSandbox } from '../src/program/index.ts';

const { cache, tier, recipes }: PrecompileOrder = JSON.parse(process.argv[2] ?? '');
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
const stopped = new AbortController();
setTimeout(() => stopped.abort(), PRECOMPILE_TIMEOUT_MS).unref();
process.once('SIGTERM', () => stopped.abort());

const sandbox = await openSandbox({ cache, tier, slots: 1, languages: [], signal: stopped.signal });
try {
  for (const recipe of recipes) await sandbox.precompile(recipe);
} finally {
  await sandbox.close();
}
