// A package that states no time limit gets a multiple of what its slowest accepted submission takes.

import { existsSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { writeWhole } from '../files/output-file.ts';
import { mapConcurrently } from '../model/concurrently.ts';
import { limitsWith } from '../model/limits.ts';
import { cacheFolder } from '../model/locations.ts';
import { formatDuration } from '../model/units.ts';
import { mapTests, type ResolvedProblem } from '../problem/resolved-problem.ts';
import type { JudgeContext } from './context.ts';
import { fingerprint } from './fingerprint.ts';
import { judgeIfSupported } from './jury.ts';
import { ProblemJudge } from './problem-judge.ts';

const FORMAT = 1;
const TRIAL_LIMIT_MS = 60_000;

function withTimeLimit(problem: ResolvedProblem, cpuMs: number): ResolvedProblem {
  return {
    ...problem,
    root: mapTests(problem.root, (test) => ({ ...test, limits: { ...test.limits, cpuMs } })),
  };
}

/** Zero if none of them can be run here. The trial is slow, so its result is kept in the cache. */
async function slowestAcceptedMs(problem: ResolvedProblem, context: JudgeContext): Promise<number> {
  const pacers = problem.jury?.filter(({ setsTimeLimit }) => setsTimeLimit) ?? [];
  if (pacers.length === 0) return 0;
  const sources = pacers.map((each) => each.read().files);
  const machine = context.runner.setting
    ? [context.runner.setting]
    : [context.sandbox.languages, cpus()[0]?.model];
  const key = fingerprint([FORMAT, problem.root, sources, ...machine]);
  const path = join(cacheFolder(), 'time-limits', key);
  const known = existsSync(path) ? Number(readFileSync(path, 'utf8')) : 0;
  if (known > 0) return known;

  const judge = new ProblemJudge(context, withTimeLimit(problem, TRIAL_LIMIT_MS));
  const results = await mapConcurrently(pacers, context.runner.slots, (each) =>
    judgeIfSupported(judge, each),
  );
  const slowest = results
    .flatMap((result) => (typeof result === 'string' ? [] : result.tests))
    .filter(({ verdict }) => verdict === 'AC')
    .reduce((most, test) => Math.max(most, test.cpuMs ?? test.wallMs ?? 0), 0);
  if (slowest > 0) writeWhole(path, String(slowest));
  return slowest;
}

export async function withDerivedTimeLimit(
  problem: ResolvedProblem,
  context: JudgeContext,
): Promise<ResolvedProblem> {
  if (!problem.timing) return problem;
  const { multiplier, resolutionMs } = problem.timing;
  const slowest = await slowestAcceptedMs(problem, context);
  if (slowest > 0)
    return withTimeLimit(problem, Math.ceil((slowest * multiplier) / resolutionMs) * resolutionMs);
  const limit = formatDuration(limitsWith().cpuMs);
  context.warn(
    `${problem.name} states no time limit, and has no accepted submission that runs here to derive one from, so it is ${limit}`,
  );
  return problem;
}
