import type { BenchReport, BenchResult } from '../model/measurement.ts';
import { isTimed } from '../model/measurement.ts';
import { declaredOnly, isFor } from '../model/problem.ts';
import type { Control } from '../model/result.ts';
import { SeededRandom } from '../shape/random.ts';
import { type Arena, withArena } from './arena.ts';
import type { Contender } from './contender.ts';
import { Entrant, unlessWithdrawn } from './entrant.ts';
import { DEFAULT_HISTORY, HistoryWriter } from './history-file.ts';
import { type Lineup, type LineupRequest, planLineups } from './lineup.ts';
import { timeRound } from './rounds.ts';
import { pairedRatio } from './statistics.ts';
import type { DatasetRequest, Workload } from './workload.ts';

export interface BenchRequest extends DatasetRequest, LineupRequest {
  /** Of each contender, each from a fresh worker or process. */
  readonly samples?: number;
  /** Append the accepted results to `history`, under the name `machine`. */
  readonly save?: boolean;
  readonly history?: string;
  readonly machine?: string;
}

const DEFAULT_SAMPLES = 12;

async function race(
  workload: Workload,
  contenders: readonly Contender[],
  rounds: number,
  control: Control,
): Promise<BenchResult[]> {
  const { facts } = workload;
  const lanes = contenders.map((contender) => ({
    entrant: new Entrant(contender, workload),
    samples: [] as number[],
  }));
  for (const { entrant } of lanes) await entrant.check();

  const random = new SeededRandom(facts.seed ?? 0);
  const running = (): typeof lanes => lanes.filter(({ entrant }) => entrant.isAccepted);
  for (let done = 0; done < rounds && running().length > 0; ) {
    control.onProgress?.({ task: `${facts.problem} ${facts.set}`, done, total: rounds });
    const round = running();
    const times = await unlessWithdrawn(
      timeRound(
        round.map(({ entrant }) => entrant.start),
        random,
      ),
    );
    if (!times) continue;
    for (const [index, ms] of times.entries()) round[index]?.samples.push(ms);
    done++;
  }

  const base = running().find(({ entrant }) => entrant.checked.name === 'naive') ?? running()[0];
  return lanes.map(({ entrant, samples }) => {
    if (!base || !entrant.isAccepted) return { ...facts, ...entrant.checked };
    const over = base.entrant.checked;
    // A program's time includes starting and reading, and a solver's does not.
    const isComparable = entrant !== base.entrant && entrant.checked.kind === over.kind;
    const speedup = isComparable ? { over: over.name, ...pairedRatio(base.samples, samples) } : undefined;
    return { ...facts, ...entrant.checked, ...entrant.timing(samples), speedup };
  });
}

async function benchLineup(
  arena: Arena,
  { address, contenders }: Lineup,
  request: BenchRequest,
  control: Control,
): Promise<Omit<BenchReport, 'warnings'>> {
  // Solvers that were asked for choose the set. Of the others, those that are not for it are left out.
  const workload = await arena.workload(address, request.solvers?.length ? contenders : [], request);
  const { problem, set } = workload.facts;
  const fit = contenders.filter((contender) => isFor(contender, set));
  const skipped = contenders
    .filter((contender) => !fit.includes(contender))
    .map((contender) => ({ problem, set, name: contender.name, reason: declaredOnly(contender) }));
  return {
    results: await race(workload, fit, request.samples ?? DEFAULT_SAMPLES, control),
    skipped,
  };
}

/** Checks and then times solvers and programs on the same seeded data. */
export function bench(request: BenchRequest, control: Control = {}): Promise<BenchReport> {
  return withArena(control.signal, async (arena) => {
    const lineups = await planLineups(arena, request);
    const writer = request.save
      ? new HistoryWriter(request.history ?? DEFAULT_HISTORY, request.machine)
      : undefined;
    try {
      const parts = [];
      for (const lineup of lineups) {
        const part = await benchLineup(arena, lineup, request, control);
        writer?.append(part.results.filter(isTimed));
        parts.push(part);
      }
      const results = parts.flatMap((part) => part.results);
      return { results, skipped: parts.flatMap((part) => part.skipped), warnings: arena.warnings(results) };
    } finally {
      writer?.close();
    }
  });
}
