// From a failing file to the finding that is reported.

import { type Attempt, foundBy } from '../attempt.ts';
import type { Target } from '../checks/referee.ts';
import { joinMessages } from '../counterexample.ts';
import { Deadline } from '../deadline.ts';
import type { Tester } from '../tester.ts';
import { type CaseTester, type Finding, hasFailed, isTooSlow, type Trial, tryFile } from '../trial.ts';
import { shrunk } from './shrinker.ts';
import { shrinkSlow } from './slowness.ts';

const MAX_RERUNS = 12;
const MIN_RERUNS = 2;
/** Beyond the least number, reruns may take this share of the shrinking budget, and no more than so long. */
const [RERUN_SHARE, MOST_RERUN_MS] = [0.05, 1000];

/** Runs a failing input again, as often as is cheap. Words how it varies, if it does. */
export async function flakiness(
  first: Attempt,
  again: () => Promise<Attempt>,
  budgetMs: number,
): Promise<string | undefined> {
  const deadline = new Deadline(Math.min(RERUN_SHARE * budgetMs, MOST_RERUN_MS));
  let [runs, failures] = [1, 1];
  for (let tries = 1; tries <= MIN_RERUNS || (tries <= MAX_RERUNS && !deadline.hasPassed); tries++) {
    const { verdict, isReferenceSlow } = await again();
    if (isReferenceSlow && verdict === 'AC') continue;
    runs++;
    if (verdict === first.verdict) failures++;
  }
  return failures < runs
    ? `flaky: the same input gave ${first.verdict} in ${failures} of ${runs} runs`
    : undefined;
}

/** What the other build of the submission does with an input on which one of the two failed. */
export async function otherBuildNote<Inputs extends Target>(
  tester: Tester<Inputs>,
  set: Inputs,
  { input, attempt }: Pick<Trial, 'input' | 'attempt'>,
): Promise<string | undefined> {
  if (foundBy(attempt) === 'sanitizer') {
    const only = attempt.isReferenceSlow ? 'checker' : undefined;
    const usual = await tester.attempt(set, input, { only, sanitize: 'never' });
    const { verdict } = usual;
    if (verdict !== 'AC')
      return `the usual build ${verdict === 'WA' ? 'gives a wrong answer' : `gets ${verdict}`} on this input`;
    const advice = attempt.wrap ? `; if it is meant to wrap round, ${attempt.wrap.advice}` : '';
    return tester.isKnownRight(usual)
      ? `the usual build gives the right answer here${advice || ', but need not with another compiler'}`
      : `the usual build's answer could not be checked${advice}`;
  }
  if (attempt.verdict !== 'RE' && attempt.verdict !== 'WA') return undefined;
  // The line of a crash is worth waiting for the build.
  const sanitize = attempt.verdict === 'RE' ? 'always' : 'whenReady';
  const { site, message } = await tester.attempt(set, input, { only: 'sanitizer', sanitize });
  return site && `the sanitizers find ${message}`;
}

function probeFor({ attempt }: Trial): number {
  return 1000 + 4 * attempt.spentMs;
}

/**
 * An overflow that wraps round may be meant, as in a hash, so it is shrunk to where the usual build's answer
 * can be checked. Undefined if that answer is right, and the tester then allows the overflow.
 */
export async function harmfulWrap(
  tester: CaseTester,
  wrapping: Trial,
  shrinkBudgetMs: number,
): Promise<Trial | undefined> {
  const deadline = new Deadline(shrinkBudgetMs / 2);
  const { stoppedEarly, ...least } = await shrunk(tester, wrapping, probeFor(wrapping), deadline);
  const { wrap } = least.attempt;
  if (stoppedEarly && wrap?.mayBeMeant) tester.sanitizing?.allow(wrap);
  return hasFailed(await tryFile(tester, least, {}, least.input)) ? least : undefined;
}

async function shrinkFailure(tester: CaseTester, failing: Trial, budgetMs: number): Promise<Finding> {
  const only = foundBy(failing.attempt);
  const varies = (trial: Trial, withinMs: number): Promise<string | undefined> =>
    flakiness(
      trial.attempt,
      async () => (await tryFile(tester, trial, { only }, trial.input)).attempt,
      withinMs,
    );
  // The fewest reruns show whether shrinking can work. The thorough ones are for the input that is reported.
  const atFirst = await varies(failing, 0);
  if (atFirst) return { ...failing, flaky: true, note: atFirst };
  const best = await shrunk(tester, failing, probeFor(failing), new Deadline(budgetMs));
  const note = await varies(best, budgetMs);
  return { ...best, flaky: note !== undefined, note };
}

/** Shrinks a failure that was seen under the real limits. */
export async function diagnose(tester: CaseTester, failing: Trial, budgetMs: number): Promise<Finding> {
  if (!isTooSlow(failing)) {
    const finding = await shrinkFailure(tester, failing, budgetMs);
    return {
      ...finding,
      note: joinMessages(finding.note, await otherBuildNote(tester, finding.set, finding)),
    };
  }
  const finding = await shrinkSlow(tester, failing, budgetMs);
  if (finding) return finding;
  // No part of it was too slow again, so it may have been chance.
  const again = (): Promise<Attempt> => tester.attempt(failing.set, failing.input, { only: 'run' });
  const note = await flakiness(failing.attempt, again, budgetMs);
  return { ...failing, flaky: note !== undefined, note };
}
