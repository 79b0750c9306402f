// Stress-testing against a problem that has a shape.

import { explanationOf } from '../batch/explain-case.ts';
import type { Host, Job } from '../batch/job.ts';
import { withPool } from '../batch/pool.ts';
import { withReference } from '../batch/with-reference.ts';
import { writeInput } from '../dataset/file-format.ts';
import { casesOrFault, readInput } from '../dataset/input-file.ts';
import { inMemory } from '../files/text-source.ts';
import { referenceOf } from '../judge/reference.ts';
import { limitsWith } from '../model/limits.ts';
import { findSet } from '../model/problem.ts';
import type { ResolvedSet, ShapedProblem } from '../problem/resolved-problem.ts';
import { CaseTester, type Finding } from './case-tester.ts';
import { type Conclusion, joinMessages, recordCounterexample } from './counterexample.ts';
import { Deadline } from './deadline.ts';
import { diagnose } from './diagnose.ts';
import { DEFAULT_SHRINK_BUDGET_MS, type StressRequest } from './request.ts';
import { defaultFolder, SLOWEST, savedInputs, saveInput } from './saved.ts';
import { Search } from './search.ts';
import { findSlowest } from './slowest.ts';
import type { Tester } from './tester.ts';

export interface Setting {
  readonly request: StressRequest;
  readonly tester: Tester;
  readonly seed: number;
  readonly budgetMs: number;
  readonly host: Host;
}

/** The widest set for which an input is valid, T included; or else why it is not valid for the widest. */
async function widestFitting(
  sets: readonly ResolvedSet[],
  path: string,
  input: Buffer,
): Promise<ResolvedSet | string> {
  let fault: string | undefined;
  for (const set of sets.toReversed()) {
    const cases = await casesOrFault(inMemory(path, input), set);
    if (typeof cases === 'number' && cases <= set.cases) return set;
    fault ??= typeof cases === 'number' ? `${path}:1: T is above ${set.cases}` : cases.message;
  }
  return fault as string;
}

async function trySaved(
  caseTester: CaseTester,
  sets: readonly ResolvedSet[],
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
    const outcome = await caseTester.tryCases(set, readInput(set.shape, input));
    cases += outcome.cases.length;
    if (outcome.attempt.verdict === 'AC') continue;
    // A slow one has been shrunk already, at the cost of several time limits.
    const finding: Finding =
      outcome.attempt.verdict === 'TLE' ? outcome : await diagnose(caseTester, outcome);
    return {
      cases,
      finding: { ...finding, note: joinMessages(finding.note, `found by the saved input ${path}`) },
    };
  }
  return { cases };
}

async function conclude(
  { definition }: ShapedProblem,
  caseTester: CaseTester,
  request: StressRequest,
  folder: string,
  cases: number,
  finding: Finding | undefined,
): Promise<Conclusion> {
  if (!finding) return { verdict: 'AC', cases };
  const { set, attempt } = finding;
  const input = writeInput(set.shape, finding.cases);
  const recorded = recordCounterexample(
    request,
    folder,
    input,
    await caseTester.answers(set, input),
    attempt,
  );
  const culprit = finding.cases.length === 1 ? finding.cases[0] : finding.cases[(recorded.case ?? 0) - 1];
  return {
    verdict: attempt.verdict,
    cases: Math.max(cases, finding.cases.length),
    message: joinMessages(attempt.message, finding.note),
    flaky: finding.flaky || undefined,
    counterexample: {
      ...recorded,
      set: set.name,
      explanation: culprit && explanationOf(definition, culprit),
      stoppedEarly: finding.stoppedEarly || undefined,
    },
  };
}

async function stressAtMaximum(
  problem: ShapedProblem,
  caseTester: CaseTester,
  folder: string,
  { request, seed, budgetMs, host }: Setting,
): Promise<Conclusion> {
  const { slowest, failed, peakBytes, cases } = await findSlowest(
    caseTester,
    findSet(problem, request.set),
    seed,
    new Deadline(budgetMs),
    host,
  );
  const limits = limitsWith(slowest.set.limits);
  const cpuMs = slowest.attempt.spentMs;
  const worst = {
    cpuMs,
    cpuShare: cpuMs / limits.cpuMs,
    peakBytes,
    memoryShare: peakBytes === undefined ? undefined : peakBytes / limits.memoryBytes,
    shape: slowest.shape,
    path: saveInput(folder, SLOWEST, slowest.input, await slowest.answers()),
  };
  // The full-size file that is too slow is the very thing that was asked for.
  const finding = failed && (failed.attempt.verdict === 'TLE' ? failed : await diagnose(caseTester, failed));
  return { ...(await conclude(problem, caseTester, request, folder, cases, finding)), worst };
}

export async function stressShaped(
  address: string,
  problem: ShapedProblem,
  setting: Setting,
): Promise<Conclusion> {
  const { request, tester, seed, budgetMs, host } = setting;
  const caseTester = new CaseTester(
    referenceOf(problem.definition, tester.context),
    tester,
    request.shrinkBudgetMs ?? DEFAULT_SHRINK_BUDGET_MS,
  );
  const folder = request.out ?? defaultFolder(problem.name);
  if (request.max) return stressAtMaximum(problem, caseTester, folder, setting);

  const sets = request.set === undefined ? problem.sets : [findSet(problem, request.set)];
  const saved = await trySaved(caseTester, sets, folder, host);
  if (saved.finding) return conclude(problem, caseTester, request, folder, saved.cases, saved.finding);

  return withPool(tester.slots, async (threads) => {
    const jobFor = (set: ResolvedSet): Job => {
      const pool =
        typeof problem.definition.reference === 'string'
          ? withReference(threads, caseTester.reference, set)
          : threads;
      return { ...host, pool, address, problem: problem.definition, set };
    };
    await threads.start();
    const search = new Search(caseTester, jobFor, sets, seed, new Deadline(budgetMs));
    const finding = await search.run();
    return conclude(problem, caseTester, request, folder, saved.cases + search.cases, finding);
  });
}
