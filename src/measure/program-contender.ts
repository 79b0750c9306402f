import { Bench } from 'tinybench';
import { asUtf8 } from '../files/decode.ts';
import { runFailure } from '../judge/verdict.ts';
import type { Program, Sandbox } from '../program/index.ts';
import { type Contender, Rejection, type Spell } from './contender.ts';
import type { Workload } from './workload.ts';

/** A program that is quicker than this is run several times in a spell. */
const SPELL_MS = 5;

async function pass(sandbox: Sandbox, program: Program, { files }: Workload): Promise<Spell> {
  const runs = [];
  for (const { name, input, limits, args } of files) {
    const run = await sandbox.run(program, { limits, args, stdin: input, alone: true });
    const failure = runFailure(run, limits);
    if (failure)
      throw new Rejection(
        failure.verdict,
        name === undefined ? failure.message : `${name}: ${failure.message}`,
      );
    runs.push(run);
  }
  const isMeasured = runs[0]?.cpuMs !== undefined;
  return {
    ms: runs.reduce((sum, run) => sum + (run.cpuMs ?? run.wallMs), 0),
    clock: isMeasured ? 'cpu' : 'wall',
    peakBytes: isMeasured ? runs.reduce((most, run) => Math.max(most, run.peakBytes ?? 0), 0) : undefined,
    outputs: runs.map((run) => asUtf8(run.stdout)),
  };
}

async function timeProgram(sandbox: Sandbox, program: Program, workload: Workload): Promise<Spell> {
  let last: Spell | undefined;
  const timePass = async (): Promise<{ overriddenDuration: number; overriddenIterationCost: number }> => {
    const started = performance.now();
    last = await pass(sandbox, program, workload);
    return { overriddenDuration: last.ms, overriddenIterationCost: performance.now() - started };
  };
  const bench = new Bench({ time: SPELL_MS, iterations: 1, warmup: false, throws: true });
  const [task] = await bench.add('pass', timePass, { async: true }).run();
  if (!last || task?.result.state !== 'completed') throw new Error('a timed spell did not complete');
  return { ...last, ms: task.result.latency.mean };
}

/** Builds the program now. One that does not compile is rejected when it is first started. */
export async function programContender(sandbox: Sandbox, path: string, name: string): Promise<Contender> {
  const build = await sandbox.build(path);
  return {
    name,
    kind: 'program',
    start: async (workload) => {
      if (!build.ok) throw new Rejection('CE', build.message);
      return { time: () => timeProgram(sandbox, build.program, workload), close: async () => {} };
    },
  };
}
