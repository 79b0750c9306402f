// Stress-testing against a problem that has a shape, declared or inferred.

import { JudgeError } from '../base/errors.ts';
import { limitsWith } from '../base/limits.ts';
import { writeInput } from '../dataset/file-format.ts';
import type { ResolvedSet, ShapedProblem } from '../problem/resolved-problem.ts';
import type { StressResult, WorstUsage } from '../results/stress.ts';
import { Coverage } from '../shape/draw/coverage.ts';
import { findSet, type Inference, type Problem } from '../shape/problem.ts';
import { Deadline } from './deadline.ts';
import { Panel, type Seat } from './panel/panel.ts';
import type { StressSetup } from './request.ts';
import { casesOf, sampleCases } from './samples.ts';
import { SLOWEST, savedInputs, saveInput } from './saved.ts';
import { refuseIfUnproven } from './search/disagreement.ts';
import { doubtAbout, readingsOf } from './search/readings.ts';
import { Search } from './search/search.ts';
import { type FailedTrial, Trials } from './search/trials.ts';
import { diagnose, harmfulWrap, otherBuildNote } from './shrink/diagnose.ts';
import { SlowSearch } from './slow/slow-search.ts';
import { type CaseTester, type Finding, hasFailed, isTooSlow, type Trial, tryFile } from './trial.ts';

const FIELDS_DESCRIBED = 4;

type CasePanel = Panel<ResolvedSet>;

/** Where the shape came from, and for an inferred one what it may have missed. */
export function provenanceOf({ inferred }: Problem): Pick<StressResult, 'shape' | keyof Inference> {
  return inferred ? { shape: 'inferred', ...inferred } : { shape: 'declared' };
}

/** The sets that a request asks for. */
export function requestedSets(problem: ShapedProblem, { request }: StressSetup): readonly ResolvedSet[] {
  return request.set === undefined ? problem.sets : [findSet(problem, request.set)];
}

/**
 * A sample is surely allowed. A program that answers them all rightly may yet have undefined behaviour on
 * one.
 */
async function failingSample(tester: CaseTester): Promise<Finding | undefined> {
  for (const sample of tester.standards.samples ?? []) {
    // Written again from its cases, 10 could become 10.00, and it would be a sample no longer.
    const trial = await tryFile(tester, sample, {}, sample.input);
    if (hasFailed(trial) && !trial.attempt.wrap)
      return { ...trial, note: await otherBuildNote(tester, trial.set, trial) };
  }
  return undefined;
}

/** Takes a program out of the search. Its failure is shrunk once the search is over. */
function felling(
  panel: CasePanel,
  problem: ShapedProblem,
  setup: StressSetup,
): (seat: Seat<ResolvedSet>, failure: FailedTrial, origin?: string) => void {
  const { definition } = problem;
  return ({ contender, tester }, failure, origin) => {
    const isValidated = tester.standards.validate !== undefined;
    contender.fell({
      verdict: failure.attempt.verdict,
      async shrink() {
        const finding = failure.isShrunk ? failure : await diagnose(tester, failure, setup.shrinkBudgetMs);
        const doubt = await doubtAbout(finding.input, problem, requestedSets(problem, setup), isValidated);
        const sure = doubt && (await failingSample(tester));
        if (sure) return panel.breakerOf(sure, { origin: 'a sample', definition });
        if (doubt) await refuseIfUnproven(tester, finding, doubt, setup);
        return panel.breakerOf(finding, { origin, doubt, definition });
      },
    });
  };
}

/**
 * Gives inputs that were not just drawn to every program that stands. One with no `path` was drawn earlier.
 */
export async function tryKnown(
  panel: CasePanel,
  problem: ShapedProblem,
  inputs: Iterable<{ readonly path?: string; readonly input: Buffer }>,
  setup: StressSetup,
): Promise<void> {
  const fell = felling(panel, problem, setup);
  // An input is read as the last set that it fits, so it is shrunk within the most careful one.
  const sets = readingsOf(requestedSets(problem, setup), panel.standards)
    .toReversed()
    .flatMap((each) => each.sets);
  for (const { path, input } of inputs) {
    const file = await casesOf(sets, path ?? 'input', input);
    if (typeof file === 'string') {
      if (path) panel.context.warn(`skipping a saved input: ${file}`);
      continue;
    }
    const written = writeInput(file.set.shape, file.cases);
    const tryOn = async (seat: Seat<ResolvedSet>): Promise<void> => {
      const run = (): Promise<Trial> => tryFile(seat.tester, file, {}, written);
      let trial = await run();
      if (trial.attempt.wrap)
        trial = (await harmfulWrap(seat.tester, trial, setup.shrinkBudgetMs)) ?? (await run());
      seat.tally.add(trial);
      // A slow one that was saved has been shrunk already, at the cost of several time limits.
      const isShrunk = path !== undefined && isTooSlow(trial);
      if (hasFailed(trial)) fell(seat, { ...trial, isShrunk }, path && `the saved input ${path}`);
    };
    await Promise.all(panel.standing.map(tryOn));
    if (panel.standing.length === 0) return;
  }
}

/**
 * A person has to judge a difference that has no verdict, which is far easier for one case than for a file. So
 * the file is halved for as long as a half differs too.
 */
async function narrowUndecided(alone: CasePanel, problem: ShapedProblem, setup: StressSetup): Promise<void> {
  const { undecided } = (alone.seats[0] as Seat<ResolvedSet>).tester;
  const deadline = new Deadline(setup.shrinkBudgetMs);
  for (let halved: Buffer | undefined; undecided.smallestInput !== halved && !deadline.hasPassed; ) {
    halved = undecided.smallestInput as Buffer;
    const file = await casesOf(requestedSets(problem, setup), 'input', halved);
    if (typeof file === 'string' || file.cases.length === 1) return;
    const middle = Math.floor(file.cases.length / 2);
    const halves = [file.cases.slice(0, middle), file.cases.slice(middle)];
    const inputs = halves.map((cases) => ({ input: writeInput(file.set.shape, cases) }));
    await tryKnown(alone, problem, inputs, setup);
  }
}

/** Coverage is measured against the bounds, so it says nothing where they are guesses. */
function noteGuessedBounds(panel: CasePanel, { definition }: ShapedProblem): void {
  if (definition.inferred?.guesses.some((guess) => guess.includes('<=')))
    panel.note(
      'some of the bounds were guessed from the samples, so large cases may not have been tested; ' +
        'correct one with --bound NAME=MAX',
    );
}

/** Searches until every program has fallen, or the budget is spent. */
export async function searchShaped(
  panel: CasePanel,
  problem: ShapedProblem,
  setup: StressSetup,
): Promise<void> {
  const readings = readingsOf(requestedSets(problem, setup), panel.standards);
  await tryKnown(panel, problem, savedInputs(setup.saved), setup);
  let overrunMs = 0;
  for (const reading of readings) {
    // However long an earlier reading took, each has some time, or its inputs would go untried unnoticed.
    const shareMs = reading.share * setup.budgetMs;
    const budgetMs = Math.max(shareMs - overrunMs, shareMs / 2);
    if (panel.standing.length === 0) break;
    // It has overrun by a whole budget, as where a broken promise sends both programs round a loop.
    if (overrunMs > setup.budgetMs) {
      panel.note('the budget ended before the inputs that are less like the samples were tried');
      break;
    }
    const trials = new Trials(panel, { ...setup, budgetMs }, felling(panel, problem, setup));
    const samples = await sampleCases(reading.sets.at(-1) as ResolvedSet, panel.standards.samples ?? []);
    await trials.during(() => new Search(trials, reading, samples, setup.seed).run());
    overrunMs = trials.budget.usedMs - budgetMs;
  }
  for (const seat of panel.standing)
    await narrowUndecided(new Panel(panel.context, panel.referee, [seat]), problem, setup);
  noteGuessedBounds(panel, problem);
}

/**
 * The file as it was really made, since a rule or a limit may have kept it from the form that was asked for.
 */
function describeFile({ set, form, cases, isMutant }: Trial & { readonly isMutant?: boolean }): string {
  const coverage = new Coverage(set.shape);
  for (const testCase of new Set(cases)) coverage.add(testCase);
  const ranges = coverage.rows
    .slice(0, FIELDS_DESCRIBED)
    .map(
      ({ field, reachedMin, reachedMax }) =>
        `${field} ${[...new Set([reachedMin, reachedMax])].join(' to ')}`,
    );
  const count = `${cases.length} ${cases.length === 1 ? 'case' : 'cases'}`;
  return `${form?.name}${isMutant ? ', then mutated' : ''} (${[count, ...ranges].join(', ')})`;
}

/** For `--max`, on a panel of one program. */
export async function searchAtMaximum(
  panel: CasePanel,
  problem: ShapedProblem,
  setup: StressSetup,
): Promise<WorstUsage> {
  const set = findSet(problem, setup.request.set);
  const failures: FailedTrial[] = [];
  const trials = new Trials(panel, setup, (seat, failure) => {
    failures.push(failure);
    // The full-size file that is too slow is the very thing that was asked for.
    felling(panel, problem, setup)(seat, { ...failure, isShrunk: isTooSlow(failure) });
  });
  const search = new SlowSearch(trials, [set], setup.seed);
  await trials.during(() => search.findSlowest());
  noteGuessedBounds(panel, problem);
  const [failure] = failures;
  const slowest = failure && (isTooSlow(failure) || !search.slowest) ? failure : search.slowest;
  if (!slowest) {
    const cause = Object.values(panel.seats[0]?.tester.discards ?? {})[0]?.cause ?? 'none could be drawn';
    throw new JudgeError(`no full-size input could be used: ${cause}`);
  }
  const { cpuMs, memoryBytes } = limitsWith(set.limits);
  const { input, attempt } = slowest;
  const peakBytes = Math.max(search.peakBytes ?? 0, failure?.attempt.peakBytes ?? 0) || undefined;
  return {
    cpuMs: attempt.spentMs,
    cpuShare: attempt.spentMs / cpuMs,
    peakBytes,
    memoryShare: peakBytes === undefined ? undefined : peakBytes / memoryBytes,
    shape: describeFile(slowest),
    path: saveInput(setup.saved, SLOWEST, input, attempt.answer),
  };
}
