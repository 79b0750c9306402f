// From a failing file to the finding that is reported.

import { DEFAULT_SEED } from '../batch/generate.ts';
import type { Case } from '../model/layout.ts';
import { formatDuration } from '../model/units.ts';
import { extremesOf, repeated } from '../shape/forms.ts';
import type { CaseTester, Failing, Finding } from './case-tester.ts';
import { Deadline } from './deadline.ts';
import { Shrinker } from './shrinker.ts';
import { flakiness, timeLimitOf } from './tester.ts';

/** Running to the real limit for every candidate would take minutes, so slowness is first chased under these. */
const QUICK_PROBE_MS = 250;
const LONG_PROBE_MS = 3000;
/** Less than this above the start-up time is too little to compare. */
const MEASURABLE_MS = 20;
/** How far past the limit a file is aimed, so that it fails again on a quieter day. */
const OVERSHOOT = 1.3;

async function shrinkFailure(caseTester: CaseTester, failing: Failing): Promise<Finding> {
  const varies = ({ set, cases, attempt }: Failing): Promise<string | undefined> =>
    flakiness(attempt, async () => (await caseTester.tryCases(set, cases)).attempt);
  const atFirst = await varies(failing);
  if (atFirst) return { ...failing, flaky: true, note: atFirst };
  const shrinker = new Shrinker(
    caseTester,
    failing,
    1000 + 4 * failing.attempt.spentMs,
    new Deadline(caseTester.shrinkBudgetMs),
  );
  await shrinker.shrink();
  const { best, stoppedEarly } = shrinker;
  const note = best === failing ? undefined : await varies(best);
  return { ...best, stoppedEarly, flaky: note !== undefined, note };
}

function isTooSlow({ attempt }: Failing): boolean {
  return attempt.verdict === 'TLE';
}

/** Follows the slower half for as long as one half alone is slow enough to measure. */
async function slowestPart(
  caseTester: CaseTester,
  suspect: Failing,
  probeMs: number,
): Promise<readonly Case[]> {
  let { cases } = suspect;
  while (cases.length > 1) {
    const halves = [cases.slice(0, cases.length >> 1), cases.slice(cases.length >> 1)];
    const [first, second] = (await Promise.all(
      halves.map((half) => caseTester.tryCases(suspect.set, half, probeMs)),
    )) as [Failing, Failing];
    const slower =
      isTooSlow(first) || (!isTooSlow(second) && first.attempt.spentMs >= second.attempt.spentMs)
        ? first
        : second;
    if (!isTooSlow(slower) && slower.attempt.spentMs < caseTester.tester.startUpMs + MEASURABLE_MS) break;
    cases = slower.cases;
  }
  return cases;
}

/** Cases that finish in time alone may still be too slow in a file of T. */
async function repeatUntilTooSlow(
  caseTester: CaseTester,
  { set, cases, attempt }: Failing,
): Promise<Finding | undefined> {
  const { startUpMs } = caseTester.tester;
  const eachMs = (attempt.spentMs - startUpMs) / cases.length;
  if (eachMs * set.cases < timeLimitOf(set)) return undefined;
  // The search may have met a merely slow case before one that passes the limit by itself.
  const [largest] = extremesOf(set, DEFAULT_SEED);
  const alone = largest && (await caseTester.tryCases(set, largest.draw(1)));
  if (alone && isTooSlow(alone)) return alone;
  const enough = Math.min(set.cases, Math.ceil((OVERSHOOT * timeLimitOf(set)) / eachMs));
  for (const length of new Set([enough, set.cases])) {
    const outcome = await caseTester.tryCases(set, repeated(cases, length));
    const note = `one case takes about ${formatDuration(eachMs)}, so it takes ${length} to pass the limit; T may be ${set.cases}`;
    if (isTooSlow(outcome)) return { ...outcome, note };
    if (outcome.attempt.verdict !== 'AC') return shrinkFailure(caseTester, outcome);
  }
  return undefined;
}

/** Only a run under the real limit convicts. Undefined if the submission is slow but fast enough. */
export async function diagnoseSlowness(
  caseTester: CaseTester,
  suspect: Failing,
): Promise<Finding | undefined> {
  const { set } = suspect;
  const startUp = 3 * caseTester.tester.startUpMs;
  const part = await slowestPart(caseTester, suspect, QUICK_PROBE_MS + startUp);
  let timed = await caseTester.tryCases(set, part, LONG_PROBE_MS + startUp);
  if (isTooSlow(timed)) {
    const shrinker = new Shrinker(
      caseTester,
      timed,
      QUICK_PROBE_MS + startUp,
      new Deadline(caseTester.shrinkBudgetMs),
    );
    await shrinker.shrink();
    // A hang survives shrinking. What is merely slow has been shrunk to just past the probe, and passes.
    const inputs = new Set([shrinker.best.cases, part]);
    const outcomes = await Promise.all([...inputs].map((cases) => caseTester.tryCases(set, cases)));
    const convicted = outcomes.find(isTooSlow);
    if (convicted) return { ...convicted, stoppedEarly: shrinker.stoppedEarly };
    timed = outcomes.at(-1) as Failing;
  }
  return timed.attempt.verdict === 'AC'
    ? repeatUntilTooSlow(caseTester, timed)
    : shrinkFailure(caseTester, timed);
}

/** Shrinks a failure that was seen under the real limits. */
export async function diagnose(caseTester: CaseTester, failing: Failing): Promise<Finding> {
  return isTooSlow(failing)
    ? ((await diagnoseSlowness(caseTester, failing)) ?? failing)
    : shrinkFailure(caseTester, failing);
}
