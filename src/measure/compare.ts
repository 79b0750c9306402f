import { type BuildChoices, choicesOf } from '../model/build-choices.ts';
import { InputError } from '../model/errors.ts';
import type { CompareReport, CompareResult } from '../model/measurement.ts';
import type { Control } from '../model/result.ts';
import { isBuiltIn, problemFile } from '../problem/load-problem.ts';
import { findSolution } from '../problem/solution.ts';
import { SeededRandom } from '../shape/random.ts';
import { type DatasetRequest, openDataset } from './dataset.ts';
import { DEFAULT_THRESHOLD, decide, type Pair, type PairedResult } from './decision.ts';
import { type Measurement, unlessRejected, withMeasurements } from './measurement.ts';
import { warningsOf, withMeasuringContext } from './measuring-context.ts';
import { copyAtRevision } from './revision.ts';
import { type Sampled, timeRound } from './rounds.ts';
import { definitionAt, type Runnable, type RunnableOptions, readRunnable } from './runnable.ts';

export interface PairingRequest {
  /** The slowdown that matters, as a fraction: 0.05 by default. */
  readonly threshold?: number;
  /** No pair is begun after this long. */
  readonly budgetMs?: number;
  readonly seed?: number;
}

export interface CompareRequest extends DatasetRequest, PairingRequest, BuildChoices {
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

const DOUBTS: Readonly<Record<NonNullable<PairedResult['doubt']>, string>> = {
  noise:
    'the times are too noisy, or the change too near the threshold; stop other work on this machine, raise --cases, or raise --threshold',
  unconfirmed:
    'a slowdown was seen, but fresh pairs did not show it again; try on a quieter machine, or lower --threshold if so small a change matters',
  budget:
    'the time ran out before there were enough pairs; raise --budget, or lower --cases to make each pair quicker',
};

/** Times a baseline and a candidate in pairs, until the decision rule is content. */
export function timePairs(
  sides: readonly Sampled[],
  { threshold = DEFAULT_THRESHOLD, budgetMs = DEFAULT_BUDGET_MS, seed = 0 }: PairingRequest,
  { signal, onProgress }: Control = {},
): Promise<PairedResult> {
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

/** A solver that the problem names comes from the problem's file as it was. */
async function withBaseline<Result>(
  { problem, baseline, candidate, against }: CompareRequest,
  options: RunnableOptions,
  work: (baseline: Runnable) => Promise<Result>,
): Promise<Result> {
  if (baseline !== undefined && against === undefined)
    return work(await readRunnable(problem, baseline, options));
  if (baseline !== undefined || against === undefined)
    throw new InputError('name a baseline and a candidate, or only a candidate and --against GIT_REF');
  const { kind, path } = findSolution(await definitionAt(problem), candidate);
  if (kind === 'named' && isBuiltIn(problem))
    throw new InputError(`--against needs a file in a git repository, and ${candidate} is a built-in solver`);
  const copy = copyAtRevision(kind === 'named' ? (problemFile(problem) as string) : path, against);
  try {
    const reading =
      kind === 'named'
        ? readRunnable(copy.path, candidate)
        : readRunnable(problem, copy.path, { ...options, relocate: copy.relocate });
    const old = await reading.catch((error: unknown) => {
      throw error instanceof InputError
        ? new InputError(`at ${against}: ${copy.tidy(error.message)}`)
        : error;
    });
    return await work({ ...old, name: `${candidate}@${against}` });
  } finally {
    copy.remove();
  }
}

/** Decides whether the candidate is slower than the baseline, after checking the answers of both. */
export function compare(request: CompareRequest, control: Control = {}): Promise<CompareReport> {
  return withMeasuringContext(control, (context) => {
    const options = {
      ...choicesOf(request),
      others: [request.baseline, request.candidate],
      warn: context.warn,
    };
    return withBaseline(request, options, async (baseline) => {
      const sides = [baseline, await readRunnable(request.problem, request.candidate, options)];
      const dataset = await openDataset(request.problem, sides, request, context);
      return withMeasurements(sides, dataset, context, async (measurements) => {
        const paired = measurements.every((each) => each.isAccepted)
          ? await unlessRejected(timePairs(measurements, request, control))
          : undefined;
        const side = (place: 0 | 1): CompareResult['baseline'] => {
          const each = measurements[place] as Measurement;
          return { ...each.checked, ...(paired && each.timing(paired.pairs.map((pair) => pair[place]))) };
        };
        const result: CompareResult = {
          ...dataset.facts,
          decision: paired?.decision ?? 'inconclusive',
          ratio: paired?.ratio,
          low: paired?.low,
          high: paired?.high,
          pairs: paired?.pairs.length ?? 0,
          threshold: request.threshold ?? DEFAULT_THRESHOLD,
          baseline: side(0),
          candidate: side(1),
        };
        const doubts = paired?.doubt ? [`inconclusive: ${DOUBTS[paired.doubt]}`] : [];
        return {
          results: [result],
          warnings: [...warningsOf(context, [result.baseline, result.candidate]), ...doubts],
        };
      });
    });
  });
}
