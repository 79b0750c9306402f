import { join } from 'node:path';
import { withFiles } from '../files/open-files.ts';
import type { Control, RunReport, RunResult } from '../model/result.ts';
import { forEachPart } from './dataset-parts.ts';
import type { Job } from './job.ts';
import { withPool } from './pool.ts';
import { type PlannedDataset, planRun, type RunRequest } from './run-plan.ts';
import { SolverRun } from './solver-run.ts';
import { Timeline } from './timeline.ts';

function withSpeedups(results: readonly RunResult[]): RunResult[] {
  const baseline = results.find((result) => result.name === 'naive')?.solveCasesPerSecond;
  return results.map((result) =>
    baseline && result.solveCasesPerSecond
      ? { ...result, speedup: result.solveCasesPerSecond / baseline }
      : result,
  );
}

/** A suite may list a set twice, and the second's outputs must not replace the first's. */
function outputStem(plan: readonly PlannedDataset[], index: number): string {
  const stems = plan.slice(0, index + 1).map(({ problem, set }) => `${problem.name}-${set.name}`);
  const stem = stems.at(-1) as string;
  const copies = stems.filter((other) => other === stem).length;
  return copies > 1 ? `${stem}-${copies}` : stem;
}

function runDataset(
  job: Job,
  { origin, solvers }: PlannedDataset,
  stem: string,
  { out, timeLimitMs, timeline }: RunRequest,
): Promise<RunResult[]> {
  return withFiles(job.signal, async (files) => {
    const runs = solvers.map((solver) => {
      const output = out === undefined ? undefined : files.output(join(out, `${stem}-${solver}.out`));
      return new SolverRun(job, solver, output, timeLimitMs, timeline ? new Timeline() : undefined);
    });
    await forEachPart(job, origin, async (part) => {
      // One at a time, so that each has every core and its own clock.
      for (const run of runs) await run.take(part);
      return runs.some((run) => !run.hasFailed);
    });
    return withSpeedups(runs.map((run) => run.finish(origin)));
  });
}

/** Generates or opens each dataset, takes every solver through it, and diffs against the reference answers. */
export function run(request: RunRequest, control: Control = {}): Promise<RunReport> {
  return withPool(request.workers, async (pool) => {
    const plan = await planRun(request, control.signal);
    const results: RunResult[] = [];
    for (const [index, dataset] of plan.entries()) {
      if (dataset.solvers.length === 0) continue;
      const { address, problem, set } = dataset;
      const job = { ...control, pool, address, problem, set };
      results.push(...(await runDataset(job, dataset, outputStem(plan, index), request)));
    }
    return { results, skipped: plan.flatMap((dataset) => dataset.skipped) };
  });
}
