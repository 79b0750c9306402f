// Two right programs differ freely on inputs that break a promise of the statement, and often almost any
// change to a sample breaks it. A wrong program that gets all the samples right seldom fails on many of their
// neighbours. So how often a program fails there tells whether to believe that it is wrong.

import { mapConcurrently } from '../../base/concurrently.ts';
import { JudgeError } from '../../base/errors.ts';
import { excerpt } from '../../base/printable.ts';
import { writeInput } from '../../dataset/file-format.ts';
import type { ResolvedSet } from '../../problem/resolved-problem.ts';
import type { Case } from '../../shape/types.ts';
import { foundBy } from '../attempt.ts';
import { Deadline } from '../deadline.ts';
import type { StressSetup } from '../request.ts';
import { sampleCases } from '../samples.ts';
import { type CaseTester, hasFailed, isTooSlow, type Trial, tryFile } from '../trial.ts';
import { MUTANTS_A_CHANGE, Mutants } from './mutants.ts';

const NEIGHBOURS = 60;
/** With fewer, chance decides the share. */
const FEWEST_NEIGHBOURS = 15;
/** docs/performance.md says how many real programs this spares. */
const SUSPECT_SHARE = 1 / 3;
const RUN_MS = 1000;
const SHOWN_INPUT_BYTES = 300;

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

/**
 * Throws JudgeError if a doubted failure is likelier to come of the constraint that was not understood than
 * of the program. `set` is the most careful reading.
 */
export async function refuseIfWidespread(
  tester: CaseTester,
  set: ResolvedSet,
  failure: Trial,
  doubt: string,
  { seed, shrinkBudgetMs }: StressSetup,
): Promise<void> {
  const { mayBreakPromises, reference, samples = [] } = tester.standards;
  if (!mayBreakPromises || !reference || isTooSlow(failure) || foundBy(failure.attempt) === 'sanitizer')
    return;
  const deadline = new Deadline(shrinkBudgetMs);
  const probeMs = RUN_MS + tester.startUpMs;
  const options = { only: 'reference', warm: true, probeMs, hurryMs: probeMs } as const;
  const neighbours = neighboursOf(set, await sampleCases(set, samples), seed);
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
  if (judged.length < FEWEST_NEIGHBOURS || failed < SUSPECT_SHARE * judged.length) return;
  throw new JudgeError(
    `it fails on inputs that may not be allowed: ${doubt}. It passes the samples, but only ` +
      `${judged.length - failed} of ${judged.length} small changes to them, so those probably break the ` +
      'statement. To search within that constraint, state it in a problem.ts from `jamjudge init --from`. ' +
      'One such input:\n' +
      excerpt(failure.input, SHOWN_INPUT_BYTES).trimEnd(),
  );
}
