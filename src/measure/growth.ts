import { DEFAULT_SEED } from '../batch/generate.ts';
import type { JudgeContext } from '../judge/context.ts';
import { openShaped } from '../judge/open-problem.ts';
import { limitsWith, MEGABYTE } from '../model/limits.ts';
import type { Checked, GrowthReport, GrowthResult } from '../model/measurement.ts';
import { findByName, findSet } from '../model/problem.ts';
import type { Control } from '../model/result.ts';
import type { ResolvedSet } from '../problem/resolved-problem.ts';
import { SeededRandom } from '../shape/random.ts';
import { type PlannedProblem, type PlanRequest, planBench } from './bench-plan.ts';
import { type DatasetRequest, estimateBytes, generatedDataset } from './dataset.ts';
import { fitGrowth } from './growth-law.ts';
import { type Measurement, unlessRejected, withMeasurements } from './measurement.ts';
import { warningsOf, withMeasuringContext } from './measuring-context.ts';
import { timeRound } from './rounds.ts';
import type { Runnable } from './runnable.ts';
import { type SizeField, setOfSize, sizeFields, sizesOf } from './sizes.ts';

export interface GrowthRequest extends Omit<DatasetRequest, 'timeLimitMs'>, PlanRequest {
  /** The field to grow. By default it is told from the shape. */
  readonly field?: string;
  /** The limit that the estimate is held against. The problem's by default. */
  readonly timeLimitMs?: number;
}

/** A solution meets no larger size once a pass has taken this long, and it has points enough for a fit. */
const SLOW_PASS_MS = 250;
const GIVE_UP_MS = 5000;
/** The reference may be the slow, obvious solution, and has to answer every size too. */
const SLOW_REFERENCE_MS = 2000;
const ENOUGH_POINTS = 4;
const MAX_INPUT_BYTES = 32 * MEGABYTE;
/** An estimate within this factor of the limit could fall either way. */
const MARGIN = 2;

interface Climber {
  readonly runnable: Runnable;
  readonly points: { size: number; ms: number }[];
  checked: Checked;
  stoppedAt?: number;
}

function isClimbing({ checked, stoppedAt, points }: Climber): boolean {
  const isSlow = points.length >= ENOUGH_POINTS && (points.at(-1)?.ms ?? 0) > SLOW_PASS_MS;
  return checked.verdict === 'AC' && stoppedAt === undefined && !isSlow;
}

async function climb(climber: Climber, size: number, measurement: Measurement): Promise<void> {
  const coldMs = measurement.firstMs;
  const isQuick = coldMs !== undefined && coldMs < SLOW_PASS_MS;
  const [ms] =
    (isQuick ? await unlessRejected(timeRound([measurement], new SeededRandom(0))) : [coldMs]) ?? [];
  if (ms !== undefined) climber.points.push({ size, ms });
  else if (measurement.checked.verdict === 'TLE') climber.stoppedAt = size;
  else
    climber.checked = {
      ...measurement.checked,
      message: `at size ${size}: ${measurement.checked.message ?? 'wrong answers'}`,
    };
}

function outlookOf(estimatedMs: number | undefined, limitMs: number): GrowthResult['outlook'] {
  if (estimatedMs === undefined) return 'unknown';
  return estimatedMs * MARGIN < limitMs
    ? 'likely'
    : estimatedMs > limitMs * MARGIN
      ? 'unlikely'
      : 'borderline';
}

async function growProblem(
  context: JudgeContext,
  { address, runnables }: PlannedProblem,
  request: GrowthRequest,
  control: Control,
): Promise<GrowthResult[]> {
  const { definition: problem, sets } = await openShaped(address, request, context);
  const set = findByName(sets, findSet(problem, request.set).name) as ResolvedSet;
  const { cases = set.cases, seed = DEFAULT_SEED, timeLimitMs = limitsWith(set.limits).cpuMs } = request;
  const fields = sizeFields(set, request.field);
  const lead = fields[0] as SizeField;
  const sizes = sizesOf(lead);
  const climbers = runnables.map((runnable): Climber => {
    const { name, kind } = runnable;
    return { runnable, points: [], checked: { name, kind, verdict: 'AC', wrongCases: 0, mismatches: [] } };
  });
  for (const [done, size] of sizes.entries()) {
    const sized = { ...set, ...setOfSize(set, fields, size) };
    if (!climbers.some(isClimbing)) break;
    if (done >= ENOUGH_POINTS && estimateBytes(sized, seed, cases) > MAX_INPUT_BYTES) break;
    control.onProgress?.({ task: `${problem.name}: ${lead.name} = ${size}`, done, total: sizes.length });
    const started = performance.now();
    const dataset = await generatedDataset(problem, sized, { cases, seed, timeLimitMs: GIVE_UP_MS }, context);
    const isDear = performance.now() - started > SLOW_REFERENCE_MS;
    for (const climber of climbers.filter(isClimbing))
      await withMeasurements([climber.runnable], dataset, context, ([each]) =>
        climb(climber, size, each as Measurement),
      );
    if (isDear && done + 1 >= ENOUGH_POINTS) break;
  }

  return climbers.map(({ checked, points, stoppedAt }) => {
    const facts = {
      problem: problem.name,
      set: set.name,
      cases,
      fields: fields.map(({ name }) => name),
      fullSize: lead.max,
      timeLimitMs,
    };
    if (checked.verdict !== 'AC') return { ...facts, ...checked, points: [] };
    const fit = fitGrowth(points);
    const fullMs = points.find(({ size }) => size === lead.max)?.ms ?? fit?.predictMs(lead.max);
    const leastMs = stoppedAt === undefined ? 0 : GIVE_UP_MS;
    const estimatedMs = fullMs === undefined ? undefined : (Math.max(fullMs, leastMs) * set.cases) / cases;
    // A fit that did not foresee the stop says nothing of what lies past it.
    const isTrusted = stoppedAt === undefined || (fit?.predictMs(stoppedAt) ?? 0) * MARGIN > GIVE_UP_MS;
    const outlook = outlookOf(estimatedMs, timeLimitMs);
    return {
      ...facts,
      ...checked,
      ...fit?.law,
      points,
      stoppedAt,
      estimatedMs,
      outlook: isTrusted || outlook === 'unlikely' ? outlook : 'unknown',
    };
  });
}

/** Times each solution on ever larger cases, and estimates its time on the whole set. */
export function growth(request: GrowthRequest, control: Control = {}): Promise<GrowthReport> {
  return withMeasuringContext(control, async (context) => {
    const results: GrowthResult[] = [];
    for (const planned of await planBench(request, context.warn))
      results.push(...(await growProblem(context, planned, request, control)));
    return { results, warnings: warningsOf(context, results) };
  });
}
