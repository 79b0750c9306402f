import { formatDuration } from '../model/units.ts';
import type { Pool } from './pool.ts';
import type { Failure } from './tasks.ts';

export interface SolverLimits {
  /** For any one case. */
  readonly caseMs: number;
  /** For the whole dataset, of which `usedMs` has gone on earlier parts. */
  readonly total?: { readonly limitMs: number; readonly usedMs: number };
}

const LOOK_EVERY_MS = 20;

export function outOfTime(caseNumber: number, limitMs: number): Failure {
  return { verdict: 'TLE', case: caseNumber, cause: `the time limit of ${formatDuration(limitMs)} ran out` };
}

/**
 * Watches the earliest case being solved, so that of several that hang the first is named.
 * Time in the queue never counts against a case. Returns the function that ends the watch.
 */
export function watch(
  pool: Pool,
  { caseMs, total }: SolverLimits,
  onFailure: (failure: Failure) => void,
): () => void {
  const started = performance.now();
  let watched: number | undefined;
  let since = started;
  const timer = setInterval(() => {
    const position = pool.earliestPosition();
    const now = performance.now();
    if (position?.case !== watched) [watched, since] = [position?.case, now];
    if (position && total && total.usedMs + now - started > total.limitMs) {
      onFailure(outOfTime(position.case ?? position.task.firstCase, total.limitMs));
    } else if (watched !== undefined && now - since > caseMs) {
      onFailure({ verdict: 'TLE', case: watched, cause: `no answer after ${formatDuration(caseMs)}` });
    }
  }, LOOK_EVERY_MS);
  return () => clearInterval(timer);
}
