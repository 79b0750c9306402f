// Stress-testing against a problem that has a shape.

import { explanationOf } from '../batch/explain-case.ts';
import type { Host, Job } from '../batch/job.ts';
import { withPool } from '../batch/pool.ts';
import { withReferenceProgram } from '../batch/with-reference-program.ts';
import { casesOrFault } from '../dataset/input-file.ts';
import { inMemory } from '../files/text-source.ts';
import { inputOf } from '../judge/in-thread.ts';
import { findSet, type Problem, type TestSet } from '../model/problem.ts';
import { type Conclusion, joinMessages, recordCounterexample } from './counterexample.ts';
import { Deadline } from './deadline.ts';
import { casesIn, type Finding, Lab } from './lab.ts';
import { pursue } from './pursue.ts';
import { DEFAULT_SHRINK_BUDGET_MS, type StressRequest } from './request.ts';
import { defaultFolder, SLOWEST, savedInputs, saveInput } from './saved.ts';
import { Search } from './search.ts';
import { findSlowest } from './slowest.ts';
import type { Subject } from './subject.ts';

export interface Setting {
  readonly request: StressRequest;
  readonly subject: Subject;
  readonly seed: number;
  readonly budgetMs: number;
  readonly host: Host;
}

/** The widest set for which an input is valid, T included; or else why it is not valid for the widest. */
async function widestFitting(
  sets: readonly TestSet[],
  path: string,
  input: Buffer,
): Promise<TestSet | string> {
  let fault: string | undefined;
  for (const set of sets.toReversed()) {
    const cases = await casesOrFault(inMemory(path, input), set);
    if (typeof cases === 'number' && cases <= set.cases) return set;
    fault ??= typeof cases === 'number' ? `${path}:1: T is above ${set.cases}` : cases.message;
  }
  return fault as string;
}

async function trySaved(
  lab: Lab,
  sets: readonly TestSet[],
  folder: string,
  host: Host,
): Promise<{ cases: number; finding?: Finding }> {
  let cases = 0;
  for await (const { path, input } of savedInputs(folder)) {
    const set = await widestFitting(sets, path, input);
    if (typeof set === 'string') {
      host.onWarning?.(`skipping a saved input: ${set}`);
      continue;
    }
    const outcome = await lab.tryCases(set, casesIn(set, input));
    cases += outcome.cases.length;
    if (outcome.attempt.verdict === 'AC') continue;
    // A slow one has been shrunk already, at the cost of several time limits.
    const finding: Finding = outcome.attempt.verdict === 'TLE' ? outcome : await pursue(lab, outcome);
    return {
      cases,
      finding: { ...finding, note: joinMessages(finding.note, `found by the saved input ${path}`) },
    };
  }
  return { cases };
}

async function conclude(
  lab: Lab,
  request: StressRequest,
  folder: string,
  cases: number,
  finding: Finding | undefined,
): Promise<Conclusion> {
  if (!finding) return { verdict: 'AC', cases };
  const { set, attempt } = finding;
  const input = inputOf(set, finding.cases);
  const recorded = recordCounterexample(request, folder, input, await lab.answers(set, input), attempt);
  const culprit = finding.cases.length === 1 ? finding.cases[0] : finding.cases[(recorded.case ?? 0) - 1];
  return {
    verdict: attempt.verdict,
    cases: Math.max(cases, finding.cases.length),
    message: joinMessages(attempt.message, finding.note),
    flaky: finding.flaky || undefined,
    counterexample: {
      ...recorded,
      set: set.name,
      explanation: culprit && explanationOf(lab.problem, culprit),
      stoppedEarly: finding.stoppedEarly || undefined,
    },
  };
}

async function stressAtMaximum(
  lab: Lab,
  folder: string,
  { request, subject, seed, budgetMs, host }: Setting,
): Promise<Conclusion> {
  const { slowest, failed, peakBytes, cases } = await findSlowest(
    lab,
    findSet(lab.problem, request.set),
    seed,
    new Deadline(budgetMs),
    host,
  );
  const cpuMs = slowest.attempt.spentMs;
  const worst = {
    cpuMs,
    cpuShare: cpuMs / subject.limits.cpuMs,
    peakBytes,
    memoryShare: peakBytes === undefined ? undefined : peakBytes / subject.limits.memoryBytes,
    shape: slowest.shape,
    path: saveInput(folder, SLOWEST, slowest.input, await slowest.answers()),
  };
  // The full-size file that is too slow is the very thing that was asked for.
  const finding = failed && (failed.attempt.verdict === 'TLE' ? failed : await pursue(lab, failed));
  return { ...(await conclude(lab, request, folder, cases, finding)), worst };
}

export async function stressShaped(address: string, problem: Problem, setting: Setting): Promise<Conclusion> {
  const { request, subject, seed, budgetMs, host } = setting;
  const lab = new Lab(problem, subject, request.shrinkBudgetMs ?? DEFAULT_SHRINK_BUDGET_MS);
  const folder = request.out ?? defaultFolder(problem.name);
  if (request.max) return stressAtMaximum(lab, folder, setting);

  const sets = request.set === undefined ? problem.sets : [findSet(problem, request.set)];
  const saved = await trySaved(lab, sets, folder, host);
  if (saved.finding) return conclude(lab, request, folder, saved.cases, saved.finding);

  return withPool(subject.sandbox.slots, async (threads) => {
    const jobFor = (set: TestSet): Job => {
      const pool =
        typeof problem.reference === 'string'
          ? withReferenceProgram(threads, subject.sandbox, problem, set)
          : threads;
      return { ...host, pool, address, problem, set };
    };
    await threads.start();
    const search = new Search(lab, jobFor, sets, seed, new Deadline(budgetMs));
    const finding = await search.run();
    return conclude(lab, request, folder, saved.cases + search.cases, finding);
  });
}
