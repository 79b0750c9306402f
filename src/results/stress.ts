import type { CoverageRow } from '../shape/types.ts';
import type { TranscriptLine } from './judge.ts';
import type { Verdict } from './verdict.ts';

/**
 * What can tell that a program failed. `run` is a crash or a limit, and `consistency` is the program itself.
 */
export type CheckName =
  'reference' | 'majority' | 'checker' | 'consistency' | 'remainder' | 'sanitizer' | 'run';

export interface CheckTally {
  readonly by: CheckName;
  readonly cases: number;
  /** The most that each size was in those cases, by field. */
  readonly largest: Readonly<Record<string, number>>;
}

/** How many programs gave the expected answer, of those that were asked. */
export interface Votes {
  readonly agreed: number;
  readonly of: number;
}

export interface Counterexample {
  readonly foundBy: CheckName;
  /** Where the expected answer is that of a majority. */
  readonly votes?: Votes;
  /** The extreme form in which it was found, before shrinking, and what kind of program that form breaks. */
  readonly form?: string;
  readonly exposes?: string;
  /** A whole valid input file. */
  readonly input: string;
  /** The first wrong case's answers, without labels, escaped and clipped. `expected` is empty if unknown. */
  readonly expected: string;
  readonly actual: string;
  /** The first wrong case of the input, for a wrong answer. */
  readonly case?: number;
  readonly set?: string;
  readonly reason?: string;
  readonly explanation?: string;
  readonly stderr?: string;
  /** What was said, in an interactive problem. */
  readonly transcript?: readonly TranscriptLine[];
  /** The saved `.in` file. Its `.ans` lies beside it, unless it `lacksAnswer`. */
  readonly path: string;
  readonly lacksAnswer?: boolean;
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
  /** How many the submission was run on in the search. */
  readonly cases: number;
  /** What those cases were checked by. */
  readonly checks: readonly CheckTally[];
  readonly seed: number;
  readonly wallMs: number;
  readonly sandbox: string;
  readonly message?: string;
  /** The same input failed on some runs and not on others. */
  readonly flaky?: boolean;
  readonly counterexample?: Counterexample;
  readonly worst?: WorstUsage;
  /** Absent where a generator made the inputs and none was shrunk. */
  readonly shape?: 'declared' | 'inferred';
  /**
   * The five that follow are those of an inferred shape: its layout in one line, and its bounds and rules.
   */
  readonly layout?: string;
  readonly ranges?: readonly string[];
  readonly rules?: readonly string[];
  /** Those of the ranges and rules that rest on samples alone. */
  readonly guesses?: readonly string[];
  /** The statement's constraints that were not understood. */
  readonly unread?: readonly string[];
  /**
   * Why the counterexample may not be allowed, where none was found that is like the samples in every way.
   */
  readonly doubt?: string;
  /** How far each field went in the cases that were run. */
  readonly coverage: readonly CoverageRow[];
  /** Counted up to 1,000. Absent where answers were not checked. */
  readonly distinctAnswers?: number;
  /** How many inputs an input validator turned down, and on how many the reference or the checker failed. */
  readonly invalidInputs?: number;
  readonly setAside?: number;
  /** What the search did not test. */
  readonly warnings: readonly string[];
}

/** An input on which programs gave different answers, with no clear majority. */
export interface Split {
  readonly input: string;
  readonly sides: readonly { readonly output: string; readonly names: readonly string[] }[];
}

export interface StressReport {
  /** One for each program, in order. */
  readonly results: readonly StressResult[];
  /** The saved inputs, which between them break every program that fell. */
  readonly tests: readonly string[];
  /** The shortest on which programs that did not fall disagreed. */
  readonly split?: Split;
}
