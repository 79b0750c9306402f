// When a comparison has seen enough. It knows nothing of clocks, so it can be tested by simulation.
import type { Decision, Ratio } from '../model/measurement.ts';
import { pairedRatio } from './statistics.ts';

export const DEFAULT_THRESHOLD = 0.05;

/** The numbers of pairs at which to look. Every look is a chance to be wrong, so they share one budget. */
const LOOKS = [12, 24, 48, 96];
const RISK_PER_LOOK = 0.01 / LOOKS.length;
/** With fewer pairs, not even all of them agreeing would be rare enough. */
const FEWEST_PAIRS = Math.ceil(Math.log2(2 / RISK_PER_LOOK));

export type Pair = readonly [baselineMs: number, candidateMs: number];

/** Times one more pair, or gives undefined when there is no time left. */
export type NextPair = () => Promise<Pair | undefined>;

export interface PairedResult extends Ratio {
  readonly decision: Decision;
  readonly pairs: readonly Pair[];
  /** Why it is inconclusive. */
  readonly doubt?: 'noise' | 'budget' | 'unconfirmed';
}

function ratioOf(pairs: readonly Pair[]): Ratio {
  return pairedRatio(
    pairs.map((pair) => pair[1]),
    pairs.map((pair) => pair[0]),
    RISK_PER_LOOK,
  );
}

/**
 * A change must be both sure and large. Asking for the whole interval to lie past the threshold
 * would miss most slowdowns of twice the threshold.
 */
function look({ ratio, low, high }: Ratio, threshold: number, isLast: boolean): Decision {
  if (low > 1 && ratio > 1 + threshold) return 'regressed';
  if (high < 1 && 1 / ratio > 1 + threshold) return 'improved';
  const bound = 1 + 2 * threshold;
  // More pairs may yet show an improvement, but at the end it is enough to have ruled out a slowdown.
  return high < bound && ratio <= 1 + threshold && (isLast || 1 / low < bound) ? 'unchanged' : 'inconclusive';
}

async function sequentialTest(next: NextPair, threshold: number): Promise<PairedResult> {
  const pairs: Pair[] = [];
  for (;;) {
    const pair = await next();
    if (pair) pairs.push(pair);
    if (pair && !LOOKS.includes(pairs.length)) continue;
    const isLast = !pair || pairs.length === LOOKS.at(-1);
    const ratio = ratioOf(pairs);
    const decision = pairs.length < FEWEST_PAIRS ? 'inconclusive' : look(ratio, threshold, isLast);
    if (decision !== 'inconclusive') return { ...ratio, decision, pairs };
    if (isLast) return { ...ratio, decision, pairs, doubt: pair ? 'noise' : 'budget' };
  }
}

/** Stops at the first look that settles it. A regression counts only if fresh pairs show it again. */
export async function decide(next: NextPair, threshold: number): Promise<PairedResult> {
  const first = await sequentialTest(next, threshold);
  if (first.decision !== 'regressed') return first;
  const second = await sequentialTest(next, threshold);
  const pairs = [...first.pairs, ...second.pairs];
  const whole = { ...ratioOf(pairs), pairs };
  if (second.decision === 'regressed') return { ...whole, decision: 'regressed' };
  return { ...whole, decision: 'inconclusive', doubt: second.doubt === 'budget' ? 'budget' : 'unconfirmed' };
}
