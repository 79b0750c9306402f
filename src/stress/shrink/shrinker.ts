import { JudgeError } from '../../base/errors.ts';
import { pause } from '../../base/pause.ts';
import { writeInput } from '../../dataset/file-format.ts';
import { digest } from '../../files/digest.ts';
import { DEFAULT_SEED } from '../../pool/generate.ts';
import { generating } from '../../reference/generated-input.ts';
import { type Extreme, extremesOf } from '../../shape/draw/forms.ts';
import { magnitudeOf } from '../../shape/draw/samples.ts';
import { fileFault, filled } from '../../shape/file-limits.ts';
import { simplerCases } from '../../shape/shrink/shrink.ts';
import type { Case, ScalarValue } from '../../shape/types.ts';
import { foundBy, sameFailure } from '../attempt.ts';
import type { SampleTest } from '../checks/referee.ts';
import type { Deadline } from '../deadline.ts';
import { type CaseTester, type Finding, hasFailed, isTooSlow, type Trial, tryFile } from '../trial.ts';

type Cases = readonly Case[];

/** How many single cases share one launch, and how many bytes they may take between them. */
const SCREEN_CASES = 256;
const SCREEN_BYTES = 200_000;
/** Each step that keeps a time-out costs a time limit, so an input above this size takes only bold steps. */
export const SMALL_INPUT_BYTES = 2000;
const BOLD_SHARE = 0.75;
const FORM_SHARE = 2 / 3;
/** Candidates come boldest first, so after this many that are not bold, no bold one is left. */
const MOST_SMALL_STEPS_SKIPPED = 20;
/** An input above this size is given up on once it has not become much smaller for a share of the time. */
const UNREADABLE_BYTES = 20_000;
const PATIENCE_SHARE = 0.25;
const BYTES_PAST_SAMPLES = 40;

/** Every way to drop one run of cases, the longest runs first. */
function* withoutRuns(cases: Cases): Generator<Cases> {
  for (let width = cases.length >> 1; width >= 1; width >>= 1) {
    for (let end = cases.length; end > 0; end -= width)
      yield cases.toSpliced(Math.max(0, end - width), Math.min(width, end));
  }
}

/** The cases in order, in as few valid files as that allows. */
function* inFiles(set: Trial['set'], cases: Cases): Generator<Cases> {
  for (let rest = cases; rest.length > 0; ) {
    const file = filled(set, rest, rest.length);
    yield file;
    rest = rest.slice(Math.max(1, file.length));
  }
}

/** Makes a failure smaller while it stays the same kind: first fewer cases, then simpler ones. */
class Shrinker {
  readonly #tester: CaseTester;
  readonly #deadline: Deadline;
  readonly #probeMs: number;
  readonly #tried = new Set<string>();
  /** The forms of the candidates that were drawn afresh. */
  readonly #forms = new WeakMap<Cases, Extreme>();
  #lastBoldStep: { readonly bytes: number; readonly atMs: number };
  best: Trial;
  stoppedEarly = false;

  constructor(tester: CaseTester, failing: Trial, probeMs: number, deadline: Deadline) {
    this.#tester = tester;
    this.best = failing;
    this.#probeMs = probeMs;
    this.#deadline = deadline;
    this.#lastBoldStep = { bytes: failing.input.length, atMs: deadline.usedMs };
  }

  async shrink(): Promise<void> {
    for (let before: Trial | undefined; before !== this.best && !this.#isOutOfTime(); ) {
      before = this.best;
      await this.#dropCases();
      while (await this.#takeFirst(this.#smallerForms(), false));
      for (let index = 0; index < this.best.cases.length; index++) await this.#simplify(index);
    }
  }

  async #dropCases(): Promise<void> {
    const { cases, attempt } = this.best;
    const wrong = attempt.mismatches[0]?.case ?? 0;
    // Usually the wrong case fails alone, or needs only the one before it.
    const guesses = [1, 2, wrong].map((length) => cases.slice(Math.max(0, wrong - length), wrong));
    await this.#takeFirst(guesses.filter(({ length }) => length > 0 && length < cases.length));
    while (await this.#takeFirst(withoutRuns(this.best.cases)));
  }

  /** Its own form comes first. Another may still be too slow at a size where that one no longer is. */
  *#smallerForms(): Generator<Cases> {
    const { set, cases, input, form: own } = this.best;
    const [only, another] = cases;
    if (!only || another || !isTooSlow(this.best) || input.length <= SMALL_INPUT_BYTES) return;
    const lengths = set.shape.fields.filter(({ isSingle, setsLength }) => isSingle && setsLength);
    const sizeOf = (each: Case): number =>
      Math.max(0, ...lengths.map(({ name }) => magnitudeOf(each[name] as ScalarValue)));
    const size = Math.floor(FORM_SHARE * sizeOf(only));
    const forms = (size > 0 ? extremesOf(set, DEFAULT_SEED, { size }) : [])
      .filter(({ isCrowd }) => !isCrowd)
      .sort((left, right) => Number(right.name === own?.name) - Number(left.name === own?.name));
    for (const form of forms) {
      try {
        const drawn = generating(set, () => form.draw(1));
        this.#forms.set(drawn, form);
        // A plan's size gives way to the problem's lower bounds.
        if (drawn[0] && sizeOf(drawn[0]) <= size) yield drawn;
      } catch (error) {
        // The problem's rules may leave no case of this form and size.
        if (!(error instanceof JudgeError)) throw error;
      }
    }
  }

  async #simplify(index: number): Promise<void> {
    const { set } = this.best;
    for (let step = 0, improved = true; improved && !this.#isBestLeftAlone(); ) {
      const { cases } = this.best;
      const steps = new WeakMap<Case, number>();
      const simpler = function* (): Generator<Cases> {
        for (const candidate of simplerCases(set.shape, cases[index] as Case, step)) {
          steps.set(candidate.testCase, candidate.step);
          yield cases.with(index, candidate.testCase);
        }
      };
      const canShare =
        cases.length === 1 && set.cases > 1 && !set.shape.format.preamble && !isTooSlow(this.best);
      improved = await (canShare ? this.#screenAll(simpler()) : this.#takeFirst(simpler()));
      step = steps.get(this.best.cases[index] as Case) ?? 0;
    }
  }

  /** Tries candidates side by side, and takes the first in order that still fails. */
  async #takeFirst(candidates: Iterable<Cases>, insistsOnBold = true): Promise<boolean> {
    const { set, input: current } = this.best;
    const wantsBold = insistsOnBold && isTooSlow(this.best) && current.length > SMALL_INPUT_BYTES;
    const batch: [Cases, Buffer][] = [];
    const settle = async (): Promise<boolean> =>
      (await Promise.all(batch.splice(0).map((each) => this.#try(...each)))).some((trial) =>
        this.#take(trial),
      );
    let skipped = 0;
    for (const cases of candidates) {
      // Candidates that are passed over cost no run, so nothing else would let a signal be heard.
      await pause(this.#tester.context.signal);
      if (this.#isOutOfTime() || skipped > MOST_SMALL_STEPS_SKIPPED) break;
      if (fileFault(set, cases)) continue;
      const input = writeInput(set.shape, cases);
      if (wantsBold && input.length > BOLD_SHARE * current.length) skipped++;
      else if (this.#isNew(input) && batch.push([cases, input]) >= this.#tester.slots && (await settle()))
        return true;
    }
    return settle();
  }

  /** Cases are independent, so many candidates can share a launch. The boldest are few, and tried first. */
  async #screenAll(candidates: Iterable<Cases>): Promise<boolean> {
    const { set, input } = this.best;
    const room = Math.min(SCREEN_CASES, Math.ceil(SCREEN_BYTES / input.length));
    const group: Case[] = [];
    const screenGroup = (): Promise<boolean> => this.#screen(inFiles(set, group.splice(0)));
    let size = Math.min(8, room);
    for (const cases of candidates) {
      if (this.#isOutOfTime()) return false;
      if (group.push(...cases) < size) continue;
      if (await screenGroup()) return true;
      size = Math.min(4 * size, room);
    }
    return screenGroup();
  }

  /** Only a file that fails, or that is discarded, is looked into. */
  async #screen(files: Iterable<Cases>): Promise<boolean> {
    for (const file of files) {
      if (this.#isOutOfTime()) return false;
      const input = file.length > 0 && writeInput(this.best.set.shape, file);
      if (!input || !this.#isNew(input)) continue;
      const trial = await this.#try(file, input);
      const { discarded, isReferenceSlow, mismatches } = trial.attempt;
      if (!hasFailed(trial) && !discarded && !isReferenceSlow) continue;
      const wrong = Math.min(mismatches[0]?.case ?? 0, file.length);
      const half = file.length >> 1;
      const parts =
        wrong > 0
          ? [file.slice(wrong - 1, wrong), file.slice(wrong)]
          : [file.slice(0, half), file.slice(half)];
      if (file.length === 1 ? this.#take(trial) : await this.#screen(parts)) return true;
    }
    return false;
  }

  #try(cases: Cases, input: Buffer): Promise<Trial> {
    const { set, form, attempt } = this.best;
    const options = { probeMs: this.#probeMs, only: foundBy(attempt), warm: attempt.verdict === 'WA' };
    return tryFile(this.#tester, { set, cases, form: this.#forms.get(cases) ?? form }, options, input);
  }

  #take(trial: Trial): boolean {
    if (!sameFailure(trial.attempt, this.best.attempt)) return false;
    this.best = trial;
    if (trial.input.length <= BOLD_SHARE * this.#lastBoldStep.bytes)
      this.#lastBoldStep = { bytes: trial.input.length, atMs: this.#deadline.usedMs };
    return true;
  }

  /**
   * The simplest values are the likeliest to break a constraint that was not understood, as a point at 0 lies
   * in every box. So an input that is about as short as a sample keeps its values.
   */
  #isBestLeftAlone(): boolean {
    const { mayBreakPromises, samples = [] } = this.#tester.standards;
    const isAsShort = ({ input }: SampleTest): boolean =>
      this.best.input.length <= input.length + BYTES_PAST_SAMPLES;
    return !!mayBreakPromises && samples.some(isAsShort);
  }

  #isNew(input: Buffer): boolean {
    const { size } = this.#tried;
    return this.#tried.add(digest(input)).size > size;
  }

  #isOutOfTime(): boolean {
    const { usedMs, totalMs, hasPassed } = this.#deadline;
    const isLarge = this.best.input.length > UNREADABLE_BYTES && !isTooSlow(this.best);
    this.stoppedEarly ||=
      hasPassed || (isLarge && usedMs - this.#lastBoldStep.atMs > PATIENCE_SHARE * totalMs);
    return this.stoppedEarly;
  }
}

/** Candidates run for at most `probeMs`, so one that hangs costs little. */
export async function shrunk(
  tester: CaseTester,
  failing: Trial,
  probeMs: number,
  deadline: Deadline,
): Promise<Finding> {
  const shrinker = new Shrinker(tester, failing, probeMs, deadline);
  await shrinker.shrink();
  return { ...shrinker.best, stoppedEarly: shrinker.stoppedEarly };
}
