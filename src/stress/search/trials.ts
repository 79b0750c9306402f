import { mapConcurrently } from '../../base/concurrently.ts';
import type { JudgeError } from '../../base/errors.ts';
import { MEGABYTE } from '../../base/limits.ts';
import { pause } from '../../base/pause.ts';
import { writeInput } from '../../dataset/file-format.ts';
import type { ResolvedSet } from '../../problem/resolved-problem.ts';
import { generating } from '../../reference/generated-input.ts';
import { NO_CASES } from '../../runner/test-runner.ts';
import { type Extreme, MAX_DRAWN_BYTES } from '../../shape/draw/forms.ts';
import { type Ceilings, Extents } from '../../shape/extents.ts';
import type { Case } from '../../shape/types.ts';
import { type Attempt, type AttemptOptions, timeLimitOf } from '../attempt.ts';
import { Deadline } from '../deadline.ts';
import { MAX_FILE_BYTES } from '../form-file.ts';
import type { Panel, Seat } from '../panel/panel.ts';
import type { StressSetup } from '../request.ts';
import { harmfulWrap } from '../shrink/diagnose.ts';
import { hangIn } from '../shrink/slowness.ts';
import { type CaseFile, type Finding, hasFailed, type Trial, tryFile } from '../trial.ts';
import { Stragglers } from './stragglers.ts';

/** A file that was meant to be quick and runs this long is stopped and looked into. */
const SUSPICION_MS = 2000;
/** An input must be drawn, written and read in a small part of the budget. */
const BYTES_PER_BUDGET_MS = 2500;
const LEAST_MAX_BYTES = 4 * MEGABYTE;
/** No one file may take more of the budget to draw, as one can where a rule seldom holds. */
const DRAWING_SHARE = 0.3;
/** Where the largest size is out of reach anyway, more forms are worth more than larger ones. */
const CAPPED_DRAWING_SHARE = 0.1;
const CEILING_STEP = 4;
const LEAST_DRAWING_MS = 1000;

/**
 * Among several programs a large file can take minutes, so it gets this many time limits after the budget.
 */
const OVERTIME_LIMITS = 3;

export interface TrialOptions extends AttemptOptions {
  /** For a file whose cases are each of another form. */
  readonly forms?: WeakMap<Case, Extreme>;
}

/** The failure that ended one program's search. A hang has been shrunk already. */
export type FailedTrial = Finding & { readonly isShrunk?: boolean };

type CaseSeat = Seat<ResolvedSet>;

/** Runs the files of one search on every program that stands, within its budget, until all have failed. */
export class Trials {
  readonly panel: Panel<ResolvedSet>;
  readonly budget: Deadline;
  /** The most that one input may take. */
  readonly maxBytes: number;
  readonly #setup: StressSetup;
  readonly #fell: (seat: CaseSeat, failure: FailedTrial) => void;
  readonly #stop = new AbortController();
  readonly #signal: AbortSignal;
  /** Absent until the budget starts. */
  #checksSignal: AbortSignal | undefined;
  #budgetTimer: NodeJS.Timeout | undefined;
  readonly #overtime = new AbortController();
  #overtimeTimer: NodeJS.Timeout | undefined;
  #lastFallAt = 0;
  readonly #stragglers: Stragglers;
  /** The most that one case may take. */
  #caseBytes: number;
  /** A program's slowness is looked into once. If that finds no hang, its later files get the real limit. */
  readonly #inquiries = new Map<CaseSeat, Promise<FailedTrial | undefined>>();
  /** So is each line at which a program's integers wrap round. */
  readonly #wraps = new Map<string, Promise<Trial | undefined>>();

  /** `fell` must take the program out of those that stand. */
  constructor(
    panel: Panel<ResolvedSet>,
    setup: StressSetup,
    fell: (seat: CaseSeat, failure: FailedTrial) => void,
  ) {
    const { signal } = panel.context;
    this.panel = panel;
    this.budget = new Deadline(setup.budgetMs);
    this.maxBytes = Math.min(MAX_FILE_BYTES, Math.max(LEAST_MAX_BYTES, setup.budgetMs * BYTES_PER_BUDGET_MS));
    this.#caseBytes = Math.min(this.maxBytes, MAX_DRAWN_BYTES);
    this.#setup = setup;
    this.#fell = fell;
    this.#stragglers = new Stragglers(setup.budgetMs * panel.slots);
    this.#signal = AbortSignal.any([this.#stop.signal, this.#overtime.signal, ...(signal ? [signal] : [])]);
  }

  /** Does the search, which is left wherever it is when the last program fails. */
  async during(search: () => Promise<void>): Promise<void> {
    try {
      await search();
    } catch (error) {
      const isOver = this.panel.standing.length === 0 || this.#overtime.signal.aborted;
      if (!isOver || this.panel.context.signal?.aborted) throw error;
      this.panel.note('the budget ended before all of the programs could be given the largest inputs');
    } finally {
      this.#stop.abort();
      clearTimeout(this.#budgetTimer);
      clearTimeout(this.#overtimeTimer);
    }
    await this.#stragglers.followUp(this.#fell);
  }

  /** The budget starts after the first file, which builds the reference and the validators. */
  get hasStarted(): boolean {
    return this.#checksSignal !== undefined;
  }

  hasTime(share = 1): boolean {
    return !this.hasStarted || this.budget.isBefore(share);
  }

  /** Limits on sizes that keep a case small enough to draw, where the set's bounds do not. */
  ceilingsOf({ shape }: ResolvedSet): Ceilings | undefined {
    return Extents.of(shape).ceilings(this.#caseBytes);
  }

  /** For a case that took too long to draw. False if its size cannot have been the cause. */
  lowerCeilings(set: ResolvedSet): boolean {
    if (!this.#canLowerCeilings(set)) return false;
    this.#caseBytes /= CEILING_STEP;
    return true;
  }

  #canLowerCeilings({ shape }: ResolvedSet): boolean {
    return this.#caseBytes > LEAST_MAX_BYTES && Extents.of(shape).ceilings(LEAST_MAX_BYTES) !== undefined;
  }

  /** Runs the problem's code for making cases. Gives a JudgeError if that fails, or takes too long. */
  async draw<Drawn>(set: ResolvedSet, work: () => Drawn): Promise<Drawn | JudgeError> {
    // Drawing holds the thread, so a signal must be heard before it and after it.
    await pause(this.#signal);
    const { leftMs, totalMs } = this.budget;
    const share = this.ceilingsOf(set) ? CAPPED_DRAWING_SHARE : DRAWING_SHARE;
    const limitMs = Math.max(LEAST_DRAWING_MS, Math.min(leftMs, share * totalMs));
    try {
      return generating(set, work, this.hasStarted || this.#canLowerCeilings(set) ? limitMs : undefined);
    } catch (error) {
      return error as JudgeError;
    } finally {
      await pause(this.#signal);
    }
  }

  /** Works through the items on every core, for as long as that share of the budget lasts. */
  async each<Item>(
    items: Iterator<Item>,
    share: number,
    work: (item: Item) => Promise<unknown>,
  ): Promise<void> {
    // One more than there are slots, so that the next file is ready when a slot is.
    await mapConcurrently(
      this.whileTimeLasts(items, () => share),
      this.panel.slots + 1,
      work,
    );
  }

  /** The items that are not reached stay in the iterator. */
  *whileTimeLasts<Item>(items: Iterator<Item>, share: () => number): Generator<Item> {
    while (this.hasTime(share())) {
      const next = items.next();
      if (next.done) return;
      yield next.value;
    }
  }

  /**
   * Gives the slowest of the trials that passed. When the last program fails, the search ends, and this call
   * and all others reject.
   */
  async try(
    file: CaseFile,
    options: TrialOptions,
    input = writeInput(file.set.shape, file.cases),
  ): Promise<Trial> {
    const { standing } = this.panel;
    const isHurried = options.isQuick && this.hasStarted && standing.length > 1;
    const seats = isHurried ? this.#stragglers.rested(standing) : standing;
    const trials = await Promise.all(
      seats.map((seat) => {
        const momentMs = isHurried ? this.#stragglers.momentFor(seat, standing.length) : undefined;
        return this.#tryOn(seat, file, options, input, momentMs);
      }),
    );
    if (this.panel.standing.length === 0) this.#stop.abort();
    this.#signal.throwIfAborted();
    if (!this.hasStarted) {
      this.budget.restart();
      this.#setTimers(file.set);
    }
    const { usedMs, totalMs } = this.budget;
    const task = `${this.panel.cases} cases checked`;
    this.#setup.onProgress?.({ task, done: Math.min(usedMs, totalMs), total: totalMs });
    return this.#mostTelling(seats, trials, { ...file, input });
  }

  /** Takes note of the programs that were stopped after their moment. */
  #mostTelling(
    seats: readonly CaseSeat[],
    trials: readonly (Trial | undefined)[],
    file: Omit<Trial, 'attempt'>,
  ): Trial {
    const stopped = seats.filter((_, index) => trials[index]?.attempt.isSuspicion);
    const passed = trials.filter((trial): trial is Trial => !!trial && !trial.attempt.isSuspicion);
    if (2 * stopped.length > seats.length)
      this.panel.note('some inputs were too slow for most of the programs, and were left out to save time');
    else for (const seat of stopped) this.#stragglers.add(seat, trials[seats.indexOf(seat)] as Trial);
    const moreTelling = ({ attempt: left }: Trial, { attempt: right }: Trial): number =>
      right.spentMs - left.spentMs || right.checkedBy.length - left.checkedBy.length;
    const unused: Attempt = { verdict: 'AC', ...NO_CASES, spentMs: 0, checkedBy: [], discarded: 'setAside' };
    return passed.sort(moreTelling)[0] ?? { ...file, attempt: { ...unused, isCutShort: stopped.length > 0 } };
  }

  /** Undefined if the program fell, on this file or meanwhile on another. It may be given only a moment. */
  async #tryOn(
    seat: CaseSeat,
    file: CaseFile,
    { forms, ...given }: TrialOptions,
    input: Buffer,
    momentMs: number | undefined,
  ): Promise<Trial | undefined> {
    const { contender, tester, tally } = seat;
    const started = performance.now();
    const signal = AbortSignal.any([this.#signal, contender.signal]);
    const options = { ...given, signal, checksSignal: this.#checksSignal };
    let trial: FailedTrial;
    try {
      const probeMs = momentMs ?? (given.isQuick ? this.#probeFor(seat, file.set) : undefined);
      trial = await tryFile(tester, file, { ...options, probeMs }, input);
      if (trial.attempt.isSuspicion && momentMs !== undefined) return trial;
      if (trial.attempt.isSuspicion) {
        const inquiry = this.#inquiries.get(seat) ?? this.#lookForHang(seat, trial, signal);
        this.#inquiries.set(seat, inquiry);
        trial = (await inquiry) ?? (await tryFile(tester, file, { ...options, warm: false }, input));
      }
      if (trial.attempt.wrap)
        trial = (await this.#lookIntoWrap(seat, trial)) ?? (await tryFile(tester, file, options, input));
      signal.throwIfAborted();
    } catch (error) {
      if (contender.fall) return undefined;
      throw error;
    }
    tally.add(trial);
    if (!hasFailed(trial)) return trial;
    const wrong = trial.cases[(trial.attempt.mismatches[0]?.case ?? 0) - 1];
    this.#fell(seat, { ...trial, form: trial.form ?? (wrong && forms?.get(wrong)) });
    if (this.panel.standing.length === 0) this.#stop.abort();
    else this.#giveBackSince(started, file.set);
    return undefined;
  }

  /** Confirming one program's failure must not use up the search of the others, which waited for it. */
  #giveBackSince(started: number, set: ResolvedSet): void {
    const now = performance.now();
    this.budget.giveBack(now - Math.max(started, this.#lastFallAt));
    this.#lastFallAt = now;
    if (this.hasStarted) this.#setTimers(set);
  }

  #setTimers(set: ResolvedSet): void {
    const ended = new AbortController();
    clearTimeout(this.#budgetTimer);
    this.#budgetTimer = setTimeout(() => ended.abort(), Math.min(this.budget.leftMs, 2 ** 31 - 1));
    this.#checksSignal = AbortSignal.any([this.#signal, ended.signal]);
    clearTimeout(this.#overtimeTimer);
    if (this.panel.standing.length <= 1) return;
    const endMs = this.budget.leftMs + OVERTIME_LIMITS * timeLimitOf(set);
    this.#overtimeTimer = setTimeout(() => this.#overtime.abort(), Math.min(endMs, 2 ** 31 - 1));
  }

  /**
   * A probe saves time only under a much longer limit, and only with time left to look into what it stops.
   */
  #probeFor(seat: CaseSeat, set: ResolvedSet): number | undefined {
    const probeMs = SUSPICION_MS + 8 * seat.tester.startUpMs;
    const isWorthIt = 2 * probeMs < Math.min(timeLimitOf(set), this.budget.leftMs);
    return isWorthIt && !this.#inquiries.has(seat) ? probeMs : undefined;
  }

  #lookIntoWrap({ contender, tester }: CaseSeat, wrapping: Trial): Promise<Trial | undefined> {
    const key = `${contender.name} ${wrapping.attempt.site}`;
    const inquiry = this.#wraps.get(key) ?? harmfulWrap(tester, wrapping, this.#setup.shrinkBudgetMs);
    this.#wraps.set(key, inquiry);
    return inquiry;
  }

  async #lookForHang(
    { tester }: CaseSeat,
    suspect: Trial,
    signal: AbortSignal,
  ): Promise<FailedTrial | undefined> {
    const deadline = new Deadline(Math.min(this.budget.leftMs, this.#setup.shrinkBudgetMs) / 2);
    const hang = await hangIn(tester, suspect, deadline, signal);
    return hang && { ...hang, isShrunk: true };
  }
}
