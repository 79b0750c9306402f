import type { Verdict } from './verdict.ts';

export interface Counterexample {
  /** A whole valid input file. */
  readonly input: string;
  /** The first wrong case's answers, without their label, escaped and clipped. */
  readonly expected: string;
  readonly actual: string;
  /** The first wrong case of the input, for a wrong answer. */
  readonly case?: number;
  readonly set?: string;
  readonly reason?: string;
  readonly explanation?: string;
  readonly stderr?: string;
  /** The saved `.in` file. Its `.ans` lies beside it. */
  readonly path: string;
  /** A command line, quoted for a POSIX shell. */
  readonly replay: string;
  /** Shrinking ran out of time, so a smaller input may exist. */
  readonly stoppedEarly?: boolean;
}

/** The most that any full-size input took. Shares are of the limits, so 1 is at the limit. */
export interface WorstUsage {
  readonly cpuMs: number;
  readonly cpuShare: number;
  readonly peakBytes?: number;
  readonly memoryShare?: number;
  /** What kind of input was slowest, and where it is saved. */
  readonly shape: string;
  readonly path: string;
}

export interface StressResult {
  readonly problem?: string;
  readonly name: string;
  readonly verdict: Verdict;
  /** How many were checked in the search. */
  readonly cases: number;
  readonly seed: number;
  readonly wallMs: number;
  readonly sandbox: string;
  readonly message?: string;
  /** The same input failed on some runs and not on others. */
  readonly flaky?: boolean;
  readonly counterexample?: Counterexample;
  readonly worst?: WorstUsage;
}
