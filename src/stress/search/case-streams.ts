// Which cases to try next. Small ones come first and get most of the time, since a slow reference affords
// thousands of them, and values that collide find the most bugs.
import { MAX_SHARD_CASES } from '../../dataset/read/case-scanner.ts';
import type { ResolvedSet } from '../../problem/resolved-problem.ts';
import { type Extreme, extremesOf, isWorthTryingSmall } from '../../shape/draw/forms.ts';
import { CaseGenerator } from '../../shape/draw/generate.ts';
import { type Ceilings, Extents } from '../../shape/extents.ts';
import { FileTally } from '../../shape/file-limits.ts';
import type { Case, DrawPlan } from '../../shape/types.ts';
import type { Attempt } from '../attempt.ts';
import { isAtLeast, type Scale } from '../checks/reach.ts';
import { distinctPlans, scaleOf } from './scales.ts';

interface Step
  extends Pick<DrawPlan, 'size' | 'spread' | 'caps' | 'sweep' | 'scatter' | 'byField' | 'alone'> {
  /** Each case takes the next of the set's extreme forms. */
  readonly hasForms?: boolean;
}

/** No length is above `size`, and no other value further than `spread` from its simplest. */
const SIZED_STEPS: readonly Step[] = [
  { size: 3, spread: 2 },
  { size: 4, spread: 4 },
  { size: 6, spread: 2 },
  { size: 6, spread: 8 },
  { size: 3 },
  { size: 8, spread: 20 },
  { size: 5, scatter: true },
  { size: 7, spread: 10, hasForms: true },
  { size: 12, spread: 3 },
  { size: 8 },
  { size: 8, byField: true },
  { size: 12, spread: 100 },
  { size: 20, spread: 30 },
  { size: 30, scatter: true },
  { size: 50, spread: 1000 },
  { size: 40, hasForms: true },
  { size: 100, byField: true },
  { size: 200, spread: 5 },
  { size: 200, spread: 100_000 },
  { size: 200, scatter: true },
  { size: 300, hasForms: true },
  { size: 1000 },
];

/** Sharing a total among T cases would keep every one of them small, so only the last two do that. */
const STEPS: readonly Step[] = [
  ...SIZED_STEPS.map((step) => ({ ...step, alone: true })),
  { sweep: true },
  {},
];

/** What the other fields keep to while one takes any value. */
const BESIDE_WIDE_FIELD = { size: 4, spread: 8, alone: true };
const [LEAST_WIDE_RANGE, MOST_WIDE_FIELDS] = [1000, 4];

const UNBOUNDED = Number.POSITIVE_INFINITY;
/** Each stream starts as if it had had this much more time than the one before. */
const HEAD_START_MS = 4;
/** A file should take about this long, or else a few times what a launch costs. */
const FILE_MS = 50;
const MAX_GROWTH = 8;
const DRAW_MS = 100;

export interface CaseSource {
  readonly set: ResolvedSet;
  /** Absent where the cases are of no known size. */
  readonly scale?: Scale;
  /** How many times the usual share of the time it gets. */
  readonly weight: number;
  /** If it cannot be drawn from, the problem is at fault, and not a limit that the search set. */
  readonly isUnplanned?: boolean;
  /** The form that a case was drawn in, if any. */
  readonly forms?: WeakMap<Case, Extreme>;
  /** The cases of one file. It ends early if there are no more. */
  cases(): Iterable<Case>;
}

/** The files of one source, each as long as is quick to run, and the time that they have had. */
export class CaseStream {
  readonly source: CaseSource;
  /** The stream for which this is least goes next. */
  turnMs: number;
  #fileCases: number;
  /** What it has been charged on the evidence of smaller streams. Infinite once it has run itself. */
  #presumedMs = 0;

  constructor(source: CaseSource, turnMs: number) {
    this.source = source;
    this.turnMs = turnMs;
    this.#fileCases = Math.max(2, Math.floor(1024 / Math.max(3, source.scale?.size ?? UNBOUNDED) ** 2));
  }

  /** One valid file, or no cases once the source has none. Throws if the problem's rules leave no case. */
  draw(): Case[] {
    const file = new FileTally(this.source.set);
    const count = Math.min(this.#fileCases, this.source.set.cases, MAX_SHARD_CASES);
    const until = performance.now() + DRAW_MS;
    for (const testCase of this.source.cases())
      if (file.add(testCase) || file.cases.length >= count || performance.now() > until) break;
    return file.cases;
  }

  charge(ms: number): void {
    this.turnMs += ms / this.source.weight;
  }

  /**
   * Until it has run, it is taken to be as slow as any smaller stream. Otherwise a first turn for each
   * stream would use up the budget of a program that is slow on all but tiny cases.
   */
  presume(slow: Scale, ms: number): void {
    const { scale } = this.source;
    if (!scale || !isAtLeast(scale, slow) || ms <= this.#presumedMs) return;
    this.charge(ms - this.#presumedMs);
    this.#presumedMs = ms;
  }

  /**
   * Sizes the next file from what became of this one. `launchMs` is what a file costs however small it is.
   */
  observe(cases: number, { discarded }: Attempt, wasTooLong: boolean, ms: number, launchMs: number): void {
    const room = Math.min(MAX_GROWTH, Math.max(FILE_MS, 4 * launchMs) / Math.max(1, ms - launchMs));
    // One bad case spoils its whole file, so files stay as small as such cases are common.
    const growth = wasTooLong ? 0 : discarded ? 1 / MAX_GROWTH : room;
    this.#fileCases = Math.max(1, Math.floor(cases * growth));
    this.#presumedMs = UNBOUNDED;
  }
}

/** Where each case costs a launch, the tiniest steps have few inputs, and it pays to see them all early. */
function weightOf({ size = UNBOUNDED, spread = UNBOUNDED }: Step, set: ResolvedSet): number {
  if (set.cases === 1 && size <= 4 && spread <= 4) return size === 3 ? 8 : 4;
  return size <= 12 ? 2 : 1;
}

function drawnSource(
  set: ResolvedSet,
  step: Step,
  scale: Scale,
  seed: number,
  ceilingsNow: () => Ceilings | undefined,
): CaseSource {
  const { hasForms, ...plan } = step;
  const extremes = hasForms ? extremesOf(set, seed, plan).filter(isWorthTryingSmall) : [];
  const plans = hasForms ? extremes.map(({ name: form }) => ({ ...plan, form })) : [plan];
  const forms = new WeakMap<Case, Extreme>();
  const generators: CaseGenerator[] = [];
  let next = 1;
  return {
    set,
    scale,
    forms,
    weight: weightOf(step, set),
    isUnplanned: Object.keys(step).length === 0,
    *cases() {
      // All cases of one seed share their preamble, so each file then needs a seed of its own.
      const fileSeed = set.shape.format.preamble ? seed + next - 1 : seed;
      if (fileSeed !== seed) generators.length = 0;
      for (;;) {
        const index = next % plans.length;
        generators[index] ??= new CaseGenerator(set, fileSeed, { ...plans[index], ceilings: ceilingsNow() });
        if (step.sweep && next > generators[index].sweepLength) return;
        const testCase = generators[index].generate(next++);
        if (hasForms) forms.set(testCase, extremes[index] as Extreme);
        yield testCase;
      }
    },
  };
}

export function streamsOf(
  sets: readonly ResolvedSet[],
  seed: number,
  ceilingsOf: (set: ResolvedSet) => Ceilings | undefined,
): CaseStream[] {
  return sets.flatMap((set) =>
    distinctPlans(sets, set, STEPS).map(({ plan, scale }) => {
      const source = drawnSource(set, plan, scale, seed, () => ceilingsOf(set));
      return new CaseStream(source, HEAD_START_MS * STEPS.indexOf(plan));
    }),
  );
}

/**
 * For a reference that is slow on large values. Its time may rest on one field alone, so each of the others
 * can still be checked over its whole range.
 */
export function oneWideStreamsOf(sets: readonly ResolvedSet[], seed: number, turnMs: number): CaseStream[] {
  const set = sets.at(-1) as ResolvedSet;
  const wide = Extents.of(set.shape).fields.filter(
    ({ setsLength, min, max }) => !setsLength && max - min > LEAST_WIDE_RANGE,
  );
  if (wide.length < 2 || set.shape.construct) return [];
  return wide.slice(0, MOST_WIDE_FIELDS).flatMap(({ name, max }) =>
    [false, true].map((hasForms) => {
      const step = { ...BESIDE_WIDE_FIELD, caps: { [name]: max }, hasForms };
      const scale = { ...scaleOf(sets, set, step), wideField: name };
      return new CaseStream(
        drawnSource(set, step, scale, seed, () => undefined),
        turnMs,
      );
    }),
  );
}
