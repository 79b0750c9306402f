// Two right programs differ freely on inputs that break a promise of the statement. A real bug mostly shows on
// some input that is like the samples, yet seldom on many of their neighbours. So where a program fails, and
// how often, tells whether to believe that it is wrong.

import { mapConcurrently } from '../../base/concurrently.ts';
import { JudgeError } from '../../base/errors.ts';
import { writeInput } from '../../dataset/file-format.ts';
import type { ResolvedSet } from '../../problem/resolved-problem.ts';
import type { Case } from '../../shape/types.ts';
import { foundBy } from '../attempt.ts';
import { LONG_INPUT_BYTES } from '../checks/referee.ts';
import { differenceText } from '../checks/undecided.ts';
import { Deadline } from '../deadline.ts';
import type { StressSetup } from '../request.ts';
import { sampleCases } from '../samples.ts';
import { type CaseTester, hasFailed, isTooSlow, type Trial, tryFile } from '../trial.ts';
import { MUTANTS_A_CHANGE, Mutants } from './mutants.ts';
import { asRead, habitBrokenBy } from './readings.ts';

const NEIGHBOURS = 60;
/** With fewer, chance decides the share. */
const FEWEST_NEIGHBOURS = 15;
/** docs/performance.md says how many real programs this spares. */
const SUSPECT_SHARE = 1 / 3;
const RUN_MS = 1000;

/** Different cases, each a sample with one small change. */
function neighboursOf(set: ResolvedSet, samples: readonly Case[], seed: number): Case[] {
  const textOf = (testCase: Case): string => writeInput(set.shape, [testCase]).toString();
  const seen = new Set(samples.map(textOf));
  const neighbours: Case[] = [];
  let draws = 0;
  for (const mutant of new Mutants(set, samples, [], seed, true).cases()) {
    const { size } = seen;
    if (seen.add(textOf(mutant)).size > size) neighbours.push(mutant);
    if (neighbours.length === NEIGHBOURS || ++draws === MUTANTS_A_CHANGE) break;
  }
  return neighbours;
}

/** How many of the samples' neighbours the program passes, in words, if it fails on too many of them. */
async function widespreadFailure(
  tester: CaseTester,
  set: ResolvedSet,
  { seed, shrinkBudgetMs }: StressSetup,
): Promise<string | undefined> {
  const deadline = new Deadline(shrinkBudgetMs);
  const probeMs = RUN_MS + tester.startUpMs;
  const options = { only: 'reference', warm: true, probeMs, hurryMs: probeMs } as const;
  const neighbours = neighboursOf(set, await sampleCases(set, tester.standards.samples ?? []), seed);
  const trials = await mapConcurrently(neighbours, tester.slots, async (testCase) =>
    deadline.hasPassed ? undefined : tryFile(tester, { set, cases: [testCase] }, options),
  );
  const judged = trials.filter(
    (trial): trial is Trial =>
      !!trial &&
      !isTooSlow(trial) &&
      (hasFailed(trial) || (!!trial.attempt.answer && !trial.attempt.discarded)),
  );
  const failed = judged.filter(hasFailed).length;
  if (judged.length < FEWEST_NEIGHBOURS || failed < SUSPECT_SHARE * judged.length) return undefined;
  return (
    `It passes the samples, but only ${judged.length - failed} of ${judged.length} small changes to them, ` +
    'so those probably break the statement'
  );
}

async function whyUnproven(
  tester: CaseTester,
  failure: Trial,
  setup: StressSetup,
): Promise<string | undefined> {
  const { input, attempt } = failure;
  if (isTooSlow(failure) && attempt.isReferenceSlow && tester.standards.mayPassCap)
    return 'The program is too slow on it, but so is the reference, and that limit may be what keeps the work small';
  // What needs a long input to show, such as slowness, may have no counterpart among inputs like the samples.
  const mayNeedSize = isTooSlow(failure) || foundBy(attempt) === 'sanitizer';
  if (mayNeedSize && input.length > LONG_INPUT_BYTES) return undefined;
  const habit = await habitBrokenBy(input, [failure.set]);
  if (habit) return `No failure was found that is like the samples, and this one ${habit}`;
  return mayNeedSize ? undefined : widespreadFailure(tester, asRead(failure.set, 'careful'), setup);
}

/**
 * Throws JudgeError if a doubted failure is likelier to come of the constraint that was not understood than
 * of the program.
 */
export async function refuseIfUnproven(
  tester: CaseTester,
  failure: Trial,
  doubt: string,
  setup: StressSetup,
): Promise<void> {
  const { mayBreakPromises, reference } = tester.standards;
  const { input, attempt } = failure;
  const cause = mayBreakPromises && reference && (await whyUnproven(tester, failure, setup));
  if (!cause) return;
  throw new JudgeError(
    `it fails on inputs that may not be allowed: ${doubt}. ${cause}. To search within that constraint, ` +
      `state it in a problem.ts from \`jamjudge init --from\`. One such input:\n${differenceText({ ...attempt, input })}`,
  );
}
