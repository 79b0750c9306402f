import { DEFAULT_SEED } from '../batch/generate.ts';
import { MEGABYTE } from '../model/limits.ts';
import type { Checked, GrowthReport, GrowthResult } from '../model/measurement.ts';
import { findSet } from '../model/problem.ts';
import type { Control } from '../model/result.ts';
import { loadProblem } from '../problem/load-problem.ts';
import { SeededRandom } from '../shape/random.ts';
import { type Arena, withArena } from './arena.ts';
import type { Contender } from './contender.ts';
import { Entrant, unlessWithdrawn } from './entrant.ts';
import { fitGrowth } from './growth-law.ts';
import { type Lineup, type LineupRequest, planLineups } from './lineup.ts';
import { timeRound } from './rounds.ts';
import { type SizeField, setOfSize, sizeFields, sizesOf } from './sizes.ts';
import { type DatasetRequest, estimateBytes, type Workload } from './workload.ts';

export interface GrowthRequest extends Omit<DatasetRequest, 'timeLimitMs'>, LineupRequest {
  /** The field to grow. By default it is told from the shape. */
  readonly field?: string;
  /** The limit that the estimate is held against. The problem's by default. */
  readonly timeLimitMs?: number;
}

/** A contender meets no larger size once a pass has taken this long, and it has points enough for a fit. */
const SLOW_PASS_MS = 250;
const GIVE_UP_MS = 5000;
/** The reference may be the slow, obvious solution, and has to answer every size too. */
const SLOW_REFERENCE_MS = 2000;
const ENOUGH_POINTS = 4;
const MAX_INPUT_BYTES = 32 * MEGABYTE;
/** An estimate within this factor of the limit could fall either way. */
const MARGIN = 2;

interface Climber {
  readonly contender: Contender;
  readonly points: { size: number; ms: number }[];
  checked: Checked;
  stoppedAt?: number;
}

function isClimbing({ checked, stoppedAt, points }: Climber): boolean {
  const isSlow = points.length >= ENOUGH_POINTS && (points.at(-1)?.ms ?? 0) > SLOW_PASS_MS;
  return checked.verdict === 'AC' && stoppedAt === undefined && !isSlow;
}

async function climb(climber: Climber, size: number, workload: Workload): Promise<void> {
  const entrant = new Entrant(climber.contender, workload);
  const coldMs = await entrant.check();
  const isQuick = coldMs !== undefined && coldMs < SLOW_PASS_MS;
  const [ms] =
    (isQuick ? await unlessWithdrawn(timeRound([entrant.start], new SeededRandom(0))) : [coldMs]) ?? [];
  if (ms !== undefined) climber.points.push({ size, ms });
  else if (entrant.checked.verdict === 'TLE') climber.stoppedAt = size;
  else
    climber.checked = {
      ...entrant.checked,
      message: `at size ${size}: ${entrant.checked.message ?? 'wrong answers'}`,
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

async function growLineup(
  arena: Arena,
  lineup: Lineup,
  request: GrowthRequest,
  control: Control,
): Promise<GrowthResult[]> {
  const problem = await loadProblem(lineup.address);
  const set = findSet(problem, request.set);
  const officialMs = (await arena.rules(problem, set))?.limits.cpuMs ?? problem.timeLimitMs;
  const { cases = set.cases, seed = DEFAULT_SEED, timeLimitMs = officialMs } = request;
  const fields = sizeFields(set, request.field);
  const lead = fields[0] as SizeField;
  const sizes = sizesOf(lead);
  const climbers = lineup.contenders.map((contender): Climber => {
    const { name, kind } = contender;
    return { contender, points: [], checked: { name, kind, verdict: 'AC', wrongCases: 0, mismatches: [] } };
  });
  for (const [done, size] of sizes.entries()) {
    const sized = setOfSize(set, fields, size);
    if (!climbers.some(isClimbing)) break;
    if (done >= ENOUGH_POINTS && estimateBytes(sized, seed, cases) > MAX_INPUT_BYTES) break;
    control.onProgress?.({ task: `${problem.name}: ${lead.name} = ${size}`, done, total: sizes.length });
    const started = performance.now();
    const workload = await arena.generate(problem, sized, { cases, seed, timeLimitMs: GIVE_UP_MS });
    const isDear = performance.now() - started > SLOW_REFERENCE_MS;
    for (const climber of climbers.filter(isClimbing)) await climb(climber, size, workload);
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

/** Times each contender on ever larger cases, and estimates its time on the whole set. */
export function growth(request: GrowthRequest, control: Control = {}): Promise<GrowthReport> {
  return withArena(control.signal, async (arena) => {
    const results: GrowthResult[] = [];
    for (const lineup of await planLineups(arena, request))
      results.push(...(await growLineup(arena, lineup, request, control)));
    return { results, warnings: arena.warnings([]) };
  });
}
