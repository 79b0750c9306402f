import type { Clock, ContenderKind } from '../model/measurement.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Workload } from './workload.ts';

/** A short stretch of timed work: one pass over the dataset, or several if they are quick. */
export interface Spell {
  /** For one pass. */
  readonly ms: number;
  readonly clock: Clock;
  readonly peakBytes?: number;
  /** Of the last pass, one for each file. They may be left out if they are the same as before. */
  readonly outputs?: readonly Uint8Array[];
}

/** A fresh instance of a contender. `time` throws a Rejection if it crashes or passes a limit. */
export interface Instance {
  time(): Promise<Spell>;
  close(): Promise<void>;
}

/** Something that can be timed: a solver or a program. */
export interface Contender {
  readonly name: string;
  readonly kind: ContenderKind;
  /** The sets that it is fast enough for, if it says. */
  readonly sets?: readonly string[];
  start(workload: Workload, options: { readonly warm: boolean }): Promise<Instance>;
}

export class Rejection extends Error {
  readonly verdict: Verdict;
  readonly case: number | undefined;

  constructor(verdict: Verdict, message: string, caseNumber?: number) {
    super(message);
    this.verdict = verdict;
    this.case = caseNumber;
  }
}
