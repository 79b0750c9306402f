// A wrong answer shows only where the reference can answer, so the extreme forms are tried at rising sizes.
// These runs also rank the forms for the full size.

import type { ResolvedSet } from '../../problem/resolved-problem.ts';
import { type Extreme, extremesOf, isWorthTryingSmall } from '../../shape/draw/forms.ts';
import type { DrawPlan } from '../../shape/types.ts';
import type { Scale } from '../checks/reach.ts';
import { distinctPlans, scaleOf } from './scales.ts';
import type { Trials } from './trials.ts';

/** Powers of two, at which words that collide in a hash are whole. The last is the full size. */
const RUNGS: readonly DrawPlan[] = [
  { size: 64, spread: 1000 },
  { size: 256 },
  { size: 2048 },
  { size: 4096, spread: 1_000_000 },
  { size: 16_384 },
  { size: 65_536 },
  {},
];

/** These are tried for the ranking's sake, even where no answer can be checked. */
const RANKED_SIZES = [256, 2048];

export interface SizedForm {
  readonly set: ResolvedSet;
  readonly form: Extreme;
  readonly scale: Scale;
}

/** One case of each form at each size, for as far as the reference keeps up. */
export function* middleForms(
  trials: Trials,
  sets: readonly ResolvedSet[],
  seed: number,
): Generator<SizedForm> {
  const { referee } = trials.panel;
  const rungs = sets
    .flatMap((set) => distinctPlans(sets, set, RUNGS).map((rung) => ({ set, ...rung })))
    .sort(({ scale: left }, { scale: right }) => left.size - right.size || left.spread - right.spread);
  const widest = sets.at(-1) as ResolvedSet;
  const full = JSON.stringify(scaleOf(sets, widest, {}));
  for (const { set, plan, scale } of rungs) {
    // Where a file is one case, the search for slow inputs runs these very files.
    if (set.cases === 1 && JSON.stringify(scale) === full) continue;
    const forms = extremesOf(set, seed, { ...plan, ceilings: trials.ceilingsOf(set) })
      .filter(isWorthTryingSmall)
      // The plainer forms have had streams of their own, so those that are built to break programs go first.
      .sort((left, right) => Number(!left.exposes) - Number(!right.exposes));
    const isRanked = set === widest && RANKED_SIZES.includes(plan.size ?? 0);
    for (const form of forms)
      if (isRanked || (referee.standards.reference && !referee.reach.isBeyond(scale)))
        yield { set, form, scale };
  }
}
