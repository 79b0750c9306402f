// This folder holds what an input and an output are checked by. The referee knows about inputs and their
// right answers, and nothing of the program under test. The other checks need no reference, so they work at
// any size.

import type { MatchRules } from '../../check/same-answer.ts';
import type { Conditions, ResolvedSet } from '../../problem/resolved-problem.ts';
import type { AnswerOptions } from '../../reference/reference.ts';
import { TrustedFailure } from '../../reference/trusted-program.ts';
import type { Votes } from '../../results/stress.ts';
import type { ProgramSubmission } from '../../runner/test-runner.ts';
import type { Case, CaseShape } from '../../shape/types.ts';
import { OncePerInput } from './once-per-input.ts';
import { ReferenceReach, type Scale } from './reach.ts';

/** A set, or only the conditions where a generator makes the inputs. */
export type Target = Conditions & { readonly shape?: CaseShape };

/** The statement says so, and there is no checker to tell them from wrong ones. */
export function allowsSeveralAnswers({ check }: Target): boolean {
  return 'comparison' in check && check.comparison.severalAnswers === true;
}

/** The same conditions, but for how outputs are compared. A checker is left as it is. */
export function comparing<Given extends Target>(target: Given, changes: Partial<MatchRules>): Given {
  const { check } = target;
  return 'comparison' in check
    ? { ...target, check: { comparison: { ...check.comparison, ...changes } } }
    : target;
}

/** One of the problem's own small tests. */
export interface SmallTest<Inputs = Target & Partial<Pick<ResolvedSet, 'cases'>>> {
  readonly set: Inputs;
  readonly input: Buffer;
  readonly answer: Buffer;
}

/** One that fits the problem's shape. */
export interface SampleTest extends SmallTest<ResolvedSet> {
  readonly cases: readonly Case[];
}

/** What an input and an output are held to. */
export interface Standards<Inputs> {
  readonly reference?: (set: Inputs, input: Buffer, options: AnswerOptions) => Promise<Buffer>;
  /** Asks the programs under test, where the reference gives no answer. */
  readonly vote?: (set: Inputs, input: Buffer, options: AnswerOptions) => Promise<Ruling>;
  /** How long the reference may take on one input. */
  readonly referenceMs: number;
  /** The reference is an accepted submission, so it passes the time limit on any valid input. */
  readonly isReferenceAccepted?: boolean;
  /** Gives the complaint of an input validator. */
  readonly validate?: (set: Inputs, input: Buffer, signal?: AbortSignal) => Promise<string | undefined>;
  /** The package's other accepted submissions. An input on which one fails too is set aside. */
  readonly accepted?: readonly ProgramSubmission[];
  /** An input on which the reference fails may be at fault itself, and is set aside. Otherwise that is JE. */
  readonly doubtsInputs?: boolean;
  /** A constraint was not understood, and no validator checks it, so only the samples are surely valid. */
  readonly mayBreakPromises?: boolean;
  /** In that case, why an answer of the reference suggests that the input breaks it. */
  readonly whyNoAnswer?: (input: Buffer, answer: Buffer) => string | undefined;
  /** And why the way in which it ran does. That costs a run, so it is asked only of a failure. */
  readonly whyUnsound?: (set: Inputs, input: Buffer, signal?: AbortSignal) => Promise<string | undefined>;
  /** A constraint that was not understood limits an amount, and so may be what keeps the work small. */
  readonly mayPassCap?: boolean;
  readonly samples?: readonly SampleTest[];
  readonly quotedWords?: readonly string[];
  /** A case's answer is known not to depend on the other cases of its file, nor on its place among them. */
  readonly areCasesIndependent?: boolean;
  readonly isShapeDeclared?: boolean;
  /** The statement asks for an answer modulo some number. */
  readonly asksRemainder?: boolean;
  /** The statement has every right answer start with the same value. */
  readonly startsWithOptimum?: boolean;
}

export interface Question extends Pick<AnswerOptions, 'signal' | 'warm'> {
  /** With this, the reference is spared inputs as large as those on which it has timed out. */
  readonly scale?: Scale;
  /** Less time than the reference usually has. Running out of it says nothing about the reference. */
  readonly hurryMs?: number;
  /** What the submission took on this input. */
  readonly spentMs?: number;
  /** It is one of many small inputs, so a hang need not be waited for in full. */
  readonly isQuick?: boolean;
}

/** It has none of these where there is neither a reference nor a vote. */
export interface Ruling {
  readonly answer?: Buffer;
  /** The answer is a majority's. */
  readonly votes?: Votes;
  readonly isReferenceSlow?: boolean;
  /** The reference had less time than usual, and ran out of it. */
  readonly isCutShort?: boolean;
  /** Why the input is probably not a valid one. */
  readonly doubt?: string;
}

/** Above this, the length of an input is a fair guide to how long the reference takes on it. */
export const LONG_INPUT_BYTES = 2000;

/** A reference may take this many times as long as the submission, since both may simply be slow. */
const SLOWER_THAN_SUBMISSION = 2.5;

/** For a quick input it has this share of its usual time, beyond a few times that of its quickest answer. */
const QUICK = { share: 0.25, launches: 4 };

const TOO_MUCH_FOR_BOTH = 'the reference passes the limits on it too';
const HANGS = 'the reference does not end on it or on others like it, though it answers longer ones';

export class Referee<Inputs extends Target> {
  readonly standards: Standards<Inputs>;
  readonly reach = new ReferenceReach();
  /** The reference writes a sample's answer in another letter case, so its own case binds nobody. */
  hasOtherLetterCase = false;
  readonly #rulings = new OncePerInput<Ruling>();
  readonly #complaints = new OncePerInput<string | undefined>();
  #shortestSlowBytes = Number.POSITIVE_INFINITY;
  #longestAnsweredBytes = 0;
  #quickestMs = Number.POSITIVE_INFINITY;

  constructor(standards: Standards<Inputs>) {
    this.standards = standards;
  }

  /** The conditions under which an output is compared with another program's. */
  heldTo(set: Inputs): Inputs {
    return this.hasOtherLetterCase ? comparing(set, { caseSensitive: false }) : set;
  }

  /** That of an input validator. */
  complaintAbout(set: Inputs, input: Buffer, signal?: AbortSignal): Promise<string | undefined> {
    return this.#complaints.get(input, '', signal, async () => this.standards.validate?.(set, input, signal));
  }

  /** Throws JudgeError if the reference fails on an input that is known to be valid. */
  rule(set: Inputs, input: Buffer, question: Question = {}): Promise<Ruling> {
    const { reference, vote } = this.standards;
    const { warm = false, signal, hurryMs, scale } = question;
    return this.#rulings.get(input, [warm, hurryMs, !scale].join(), signal, async () => {
      if (!reference) return (await vote?.(set, input, { warm, signal })) ?? {};
      const isHopeless = vote && !scale && input.length > Math.max(LONG_INPUT_BYTES, this.#shortestSlowBytes);
      const ruling = isHopeless
        ? { isReferenceSlow: true }
        : await this.#ruleByReference(set, input, question);
      if (!ruling.isReferenceSlow || !vote) return ruling;
      const { answer, votes } = await vote(this.heldTo(set), input, { warm, signal });
      return { ...ruling, answer, votes };
    });
  }

  async #ruleByReference(
    set: Inputs,
    input: Buffer,
    { scale, hurryMs, spentMs = 0, isQuick, ...options }: Question,
  ): Promise<Ruling> {
    if (scale && this.reach.isBeyond(scale)) return { isReferenceSlow: true };
    const { referenceMs } = this.standards;
    const quickMs = Math.ceil(QUICK.share * referenceMs + QUICK.launches * this.#quickestMs);
    const limitMs = Math.max(
      hurryMs ?? (isQuick ? Math.min(referenceMs, quickMs) : referenceMs),
      Math.ceil(SLOWER_THAN_SUBMISSION * spentMs),
    );
    const ruling = await this.#ask(set, input, { ...options, limitMs });
    if (hurryMs !== undefined) return ruling.isReferenceSlow ? { isCutShort: true } : ruling;
    if (scale && ruling.doubt === undefined) this.reach.record(scale, !ruling.isReferenceSlow);
    if (ruling.isReferenceSlow) this.#shortestSlowBytes = Math.min(this.#shortestSlowBytes, input.length);
    return ruling;
  }

  /**
   * For an input on which a program crashed or was stopped: all that matters is whether it is a valid one.
   */
  async vouch(set: Inputs, input: Buffer, timeLimitMs: number, question: Question): Promise<Ruling> {
    const { reference, doubtsInputs, isReferenceAccepted, mayBreakPromises } = this.standards;
    if (!reference) return doubtsInputs ? this.rule(set, input, question) : {};
    const isTooLong = input.length > Math.max(LONG_INPUT_BYTES, this.#shortestSlowBytes);
    if (isTooLong && !isReferenceAccepted) return { isReferenceSlow: true };
    if (!doubtsInputs) return {};
    if (isReferenceAccepted) {
      const { signal } = question;
      const ask = (): Promise<Ruling> => this.#ask(set, input, { signal, limitMs: timeLimitMs });
      const ruling = await this.#rulings.get(input, 'vouch', signal, ask);
      return ruling.isReferenceSlow ? { doubt: TOO_MUCH_FOR_BOTH } : ruling;
    }
    const ruling = await this.rule(set, input, question);
    if (!ruling.isReferenceSlow) return ruling;
    if (this.#mayHangOn(input)) return { doubt: HANGS };
    // The promise may be the very one that keeps the work small, such as a limit on a total length.
    const mayBeTooMuch = mayBreakPromises && input.length <= LONG_INPUT_BYTES;
    return mayBeTooMuch ? { doubt: TOO_MUCH_FOR_BOTH } : ruling;
  }

  /**
   * Why one of many quick inputs is not worth giving to a program. A broken promise may send that round a
   * loop too, and a program has to be waited for much longer than the reference.
   */
  async screen(set: Inputs, input: Buffer, question: Question): Promise<string | undefined> {
    if (!question.isQuick || !this.#mayHangOn(input)) return undefined;
    const ruling = await this.rule(set, input, { ...question, spentMs: this.#quickestMs });
    return ruling.doubt ?? (ruling.isReferenceSlow || ruling.isCutShort ? HANGS : undefined);
  }

  /** A broken promise may send the reference round a loop for ever. */
  #mayHangOn(input: Buffer): boolean {
    return this.standards.mayBreakPromises === true && input.length <= this.#longestAnsweredBytes;
  }

  /**
   * On an input that breaks a promise, a reference may print a variable that it never set, which differs from
   * run to run. This is asked only where a constraint was not understood and one answer is right.
   */
  async contradictsItself(
    set: Inputs,
    input: Buffer,
    answer: Buffer,
    signal?: AbortSignal,
  ): Promise<boolean> {
    const { mayBreakPromises, referenceMs } = this.standards;
    if (!mayBreakPromises || !('comparison' in set.check) || allowsSeveralAnswers(set)) return false;
    const again = await this.#ask(set, input, { signal, limitMs: referenceMs });
    return again.answer?.equals(answer) === false;
  }

  /**
   * For saving beside an input. Undefined if neither the reference, in reasonable time, nor a vote gives one.
   */
  async answerToSave(
    set: Inputs,
    input: Buffer,
    { answer, isReferenceSlow }: Omit<Ruling, 'doubt'> = {},
  ): Promise<Buffer | undefined> {
    const { reference, referenceMs, vote } = this.standards;
    if (answer) return answer;
    try {
      if (reference && !isReferenceSlow) return await reference(set, input, { limitMs: 2 * referenceMs });
    } catch (error) {
      if (!(error instanceof TrustedFailure)) throw error;
    }
    return (await vote?.(this.heldTo(set), input, {}))?.answer;
  }

  async #ask(set: Inputs, input: Buffer, options: AnswerOptions): Promise<Ruling> {
    try {
      const started = performance.now();
      const answer = await this.standards.reference?.(set, input, options);
      this.#quickestMs = Math.min(this.#quickestMs, performance.now() - started);
      this.#longestAnsweredBytes = Math.max(this.#longestAnsweredBytes, input.length);
      const doubt =
        answer && this.standards.doubtsInputs ? this.standards.whyNoAnswer?.(input, answer) : undefined;
      return { answer, doubt };
    } catch (error) {
      if (!(error instanceof TrustedFailure)) throw error;
      if (error.verdict === 'TLE' || error.verdict === 'MLE') return { isReferenceSlow: true };
      if (this.standards.doubtsInputs) return { doubt: error.message };
      throw error;
    }
  }
}
