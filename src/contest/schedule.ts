/** What contest.yaml says, where there is one. */
export interface Schedule {
  readonly title?: string;
  /** As a `CellTime` has it: by the clock of its zone, which is `zoneMs` ahead of UTC. */
  readonly start?: { readonly ms: number; readonly zoneMs?: number };
  readonly durationMs?: number;
  /** Since the start. */
  readonly freezeMs?: number;
  readonly wrongTryMs?: number;
}

/** A try in the very instant that the contest ends is too late, as in the ICPC's systems. */
export function isInTime(timeMs: number, { durationMs = Number.POSITIVE_INFINITY }: Schedule): boolean {
  return timeMs >= 0 && timeMs < durationMs;
}
