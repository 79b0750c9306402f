import { InputError } from '../model/errors.ts';
import type { CompareReport, CompareResult } from '../model/measurement.ts';
import type { Control } from '../model/result.ts';
import { SeededRandom } from '../shape/random.ts';
import { type Arena, withArena } from './arena.ts';
import type { Contender } from './contender.ts';
import { DEFAULT_THRESHOLD, decide, type Finding, type Pair } from './decision.ts';
import { Entrant, unlessWithdrawn } from './entrant.ts';
import { type StartSession, timeRound } from './rounds.ts';
import type { DatasetRequest } from './workload.ts';

export interface PairingRequest {
  /** The slowdown that matters, as a fraction: 0.05 by default. */
  readonly threshold?: number;
  /** No pair is begun after this long. */
  readonly budgetMs?: number;
  readonly seed?: number;
}

export interface CompareRequest extends DatasetRequest, PairingRequest {
  readonly problem: string;
  /** A solver's name, a module with a default export, or a program. */
  readonly candidate: string;
  /** The same, or else `against`: the git revision at which the candidate is the baseline. */
  readonly baseline?: string;
  readonly against?: string;
}

const DEFAULT_BUDGET_MS = 300_000;
/** What the progress bar counts up to. Most comparisons end by the first stop. */
const PAIRS_A_STOP = 24;

const DOUBTS: Readonly<Record<NonNullable<Finding['doubt']>, string>> = {
  noise:
    'the times are too noisy, or the change too near the threshold; stop other work on this machine, raise --cases, or raise --threshold',
  unconfirmed:
    'a slowdown was seen, but fresh pairs did not show it again; try on a quieter machine, or lower --threshold if so small a change matters',
  budget:
    'the time ran out before there were enough pairs; raise --budget, or lower --cases to make each pair quicker',
};

/** Times pairs until the decision rule is content. */
export function timePairs(
  sides: readonly [baseline: StartSession, candidate: StartSession],
  { threshold = DEFAULT_THRESHOLD, budgetMs = DEFAULT_BUDGET_MS, seed = 0 }: PairingRequest,
  { signal, onProgress }: Control = {},
): Promise<Finding> {
  const random = new SeededRandom(seed);
  const deadline = performance.now() + budgetMs;
  let done = 0;
  return decide(async () => {
    signal?.throwIfAborted();
    if (done > 0 && performance.now() > deadline) return undefined;
    onProgress?.({ task: 'timing pairs', done, total: (Math.floor(done / PAIRS_A_STOP) + 1) * PAIRS_A_STOP });
    done++;
    return (await timeRound(sides, random)) as unknown as Pair;
  }, threshold);
}

function baselineOf(
  arena: Arena,
  { problem, baseline, candidate, against }: CompareRequest,
): Promise<Contender> {
  if (baseline !== undefined && against === undefined) return arena.contender(problem, baseline);
  if (baseline === undefined && against !== undefined) return arena.contenderAt(problem, candidate, against);
  throw new InputError('name a baseline and a candidate, or only a candidate and --against GIT_REF');
}

/** Decides whether the candidate is slower than the baseline, after checking the answers of both. */
export function compare(request: CompareRequest, control: Control = {}): Promise<CompareReport> {
  return withArena(control.signal, async (arena) => {
    const [old, fresh] = [
      await baselineOf(arena, request),
      await arena.contender(request.problem, request.candidate),
    ];
    const workload = await arena.workload(request.problem, [old, fresh], request);
    const [baseline, candidate] = [new Entrant(old, workload), new Entrant(fresh, workload)];
    await baseline.check();
    await candidate.check();
    const finding =
      baseline.isAccepted && candidate.isAccepted
        ? await unlessWithdrawn(timePairs([baseline.start, candidate.start], request, control))
        : undefined;

    const side = (entrant: Entrant, place: 0 | 1): CompareResult['baseline'] => ({
      ...entrant.checked,
      ...(finding && entrant.timing(finding.pairs.map((pair) => pair[place]))),
    });
    const result: CompareResult = {
      ...workload.facts,
      decision: finding?.decision ?? 'inconclusive',
      ratio: finding?.ratio,
      low: finding?.low,
      high: finding?.high,
      pairs: finding?.pairs.length ?? 0,
      threshold: request.threshold ?? DEFAULT_THRESHOLD,
      baseline: side(baseline, 0),
      candidate: side(candidate, 1),
    };
    const doubts = finding?.doubt ? [`inconclusive: ${DOUBTS[finding.doubt]}`] : [];
    return {
      results: [result],
      warnings: [...arena.warnings([result.baseline, result.candidate]), ...doubts],
    };
  });
}
