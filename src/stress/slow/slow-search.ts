// Runs every extreme form at full size, and then longer files of the slowest.

import { JudgeError } from '../../base/errors.ts';
import { MEGABYTE } from '../../base/limits.ts';
import { TimedOut } from '../../base/time-box.ts';
import { formatDuration } from '../../base/units.ts';
import { writeInput } from '../../dataset/file-format.ts';
import { digest } from '../../files/digest.ts';
import type { ResolvedSet } from '../../problem/resolved-problem.ts';
import { type Extreme, extremesOf } from '../../shape/draw/forms.ts';
import { SeededRandom } from '../../shape/draw/random.ts';
import { fileFault, filled } from '../../shape/file-limits.ts';
import { mutate } from '../../shape/shrink/mutate.ts';
import type { Case } from '../../shape/types.ts';
import { timeLimitOf } from '../attempt.ts';
import type { Scale } from '../checks/reach.ts';
import { filledTo, formFile } from '../form-file.ts';
import type { FormRanking } from '../search/form-ranking.ts';
import { scaleOf } from '../search/scales.ts';
import type { TrialOptions, Trials } from '../search/trials.ts';
import { MEASURABLE_MS } from '../shrink/slowness.ts';
import type { CaseFile, Trial } from '../trial.ts';
import { climb, type RungTime, slowestFirst, type Timed } from './climb.ts';

/** Every form is first run as a file of about this size, or as one case if that is larger. */
const SURVEY_BYTES = MEGABYTE / 2;
const DIFFERENT_CASES = 64;
/** Where longer files may follow, the forms leave them the rest of the budget. */
const SURVEY_SHARE = 0.85;
const FORMS_CLIMBED = 3;
/**
 * The sanitized build is several times slower, so only the first forms meet it before all have been timed.
 */
const FORMS_SANITIZED_EARLY = 6;
const GROWTH = 8;
/** A mutant must be this much slower, twice, so that noise does not steer the search. */
const CLEAR_GAIN = 1.03;

/** Rising numbers of cases above `shortest`, of which the last is `longest`. */
function lengthsBetween(shortest: number, longest: number): number[] {
  if (longest <= shortest) return [];
  const shorter = Math.floor(longest / GROWTH);
  return [...(shorter > 2 * shortest ? lengthsBetween(shortest, shorter) : []), longest];
}

export class SlowSearch {
  /** The trial that took longest, and whether it was mutated from its form. */
  slowest: (Trial & { readonly isMutant?: boolean }) | undefined;
  peakBytes: number | undefined;
  readonly #trials: Trials;
  readonly #set: ResolvedSet;
  readonly #scale: Scale;
  readonly #seed: number;
  #forms: readonly Extreme[];
  readonly #seen = new Set<string>();
  readonly #untried: Set<Extreme>;
  /** Those that gave a valid file unlike any other. The sanitized build takes them in this order. */
  readonly #timedForms: Extreme[] = [];
  #sanitizerRuns = 0;
  #sanitizedForms = 0;
  /** Those whose file had fewer cases than are allowed. */
  readonly #shortForms = new Set<Extreme>();
  /** The slowest of those, until some form has had its longest file. */
  #toLengthen: Timed<Extreme> | undefined;
  #hasNotedShortFiles = false;

  constructor(trials: Trials, sets: readonly ResolvedSet[], seed: number) {
    this.#trials = trials;
    this.#set = sets.at(-1) as ResolvedSet;
    this.#scale = scaleOf(sets, this.#set, {});
    this.#seed = seed;
    this.#forms = extremesOf(this.#set, seed);
    this.#untried = new Set(this.#forms);
  }

  /** For `stress`: on every core, and only for as long as it takes to see that the limits are kept. */
  async checkLimits(ranking: FormRanking): Promise<void> {
    this.#forms = ranking.ordered(this.#forms);
    const limitMs = timeLimitOf(this.#set);
    const forms = await this.#survey(this.#trials.panel.slots);
    [this.#toLengthen] = forms;
    for (const form of forms) await this.#lengthen(form, (mostMs) => mostMs < limitMs);
  }

  /**
   * Starts a piece of what is left after `checkLimits`, if there is any. Even where times need no longest
   * file, one is run, since only that shows memory that is never freed, or too little room for T answers.
   */
  finishNext(): Promise<void> | undefined {
    const form = this.#toLengthen;
    this.#toLengthen = undefined;
    return form ? this.#checkLongest(form) : this.#sanitizeNext();
  }

  noteUnfinished(): void {
    const { panel } = this.#trials;
    if (this.#toLengthen) this.#noteShortFiles('the budget ended first', this.#toLengthen.ms);
    const missed = this.#timedForms.length - this.#sanitizedForms;
    if (missed > 0)
      panel.note(
        `${missed} of the extreme forms were not checked for undefined behaviour at full size`,
        panel.sanitized.filter(({ contender }) => !contender.sanitizing?.gap),
      );
  }

  /** For `--max`: one file at a time, up to the longest, and then mutants of the slowest. */
  async findSlowest(): Promise<void> {
    for (const form of await this.#survey(1)) await this.#lengthen(form, () => false);
    const random = new SeededRandom(this.#seed);
    while (this.slowest && this.#trials.hasTime()) await this.#tryMutant(this.slowest, random);
  }

  /**
   * Gives the next form to the sanitized build. Undefined if that is not ready, or has had `most` forms or
   * all.
   */
  #sanitizeNext(most = Number.POSITIVE_INFINITY): Promise<void> | undefined {
    const form = this.#timedForms[this.#sanitizerRuns];
    if (!form || this.#sanitizerRuns >= most || this.#trials.panel.sanitized.length === 0) return undefined;
    this.#sanitizerRuns++;
    return this.#draw(form).then(async (file) => {
      const trial = file && (await this.#trials.try(file, { only: 'sanitizer' }));
      if (trial?.attempt.checkedBy.includes('sanitizer')) this.#sanitizedForms++;
    });
  }

  async #checkLongest(form: Timed<Extreme>): Promise<void> {
    const longest = await this.#lengthen(form, () => false);
    if (longest && this.#trials.panel.sanitized.length > 0)
      await this.#trials.try(longest, { only: 'sanitizer' }, longest.input);
  }

  /** Gives the slowest of the forms whose files may be longer. */
  async #survey(width: number): Promise<Timed<Extreme>[]> {
    const trials = this.#trials;
    const { panel } = trials;
    const forms = trials.whileTimeLasts(this.#forms.values(), () =>
      this.#shortForms.size > 0 ? SURVEY_SHARE : 1,
    );
    const times = await slowestFirst(forms, width, (form) => this.#timeForm(form));
    const ceilings = Object.entries(trials.ceilingsOf(this.#set) ?? {});
    if (ceilings.length > 0) {
      const limits = ceilings.map(([name, most]) => `${name} to ${most}`).join(' and ');
      panel.note(`the largest cases would be too large to draw, so the search kept ${limits}`);
    }
    if (this.#untried.size > 0)
      panel.note(
        `${this.#untried.size} of the ${this.#forms.length} extreme forms were not tried at full size; ` +
          '--budget gives the search longer',
      );
    return times.filter(({ item }) => this.#shortForms.has(item)).slice(0, FORMS_CLIMBED);
  }

  /**
   * Some kinds cost far more to draw than their bytes suggest, so a draw that takes too long is made smaller.
   */
  async #draw(form: Extreme): Promise<CaseFile | undefined> {
    const [set, trials] = [this.#set, this.#trials];
    const cases = await trials.draw(set, () => {
      const forms = extremesOf(set, this.#seed, { ceilings: trials.ceilingsOf(set) });
      const capped = forms.find(({ name }) => name === form.name) as Extreme;
      return form.isCrowd
        ? formFile(set, capped, trials.maxBytes)
        : formFile(set, capped, SURVEY_BYTES, DIFFERENT_CASES);
    });
    if (!(cases instanceof JudgeError)) return { set, cases, form };
    const isWorthRetrying = cases.cause instanceof TimedOut && trials.hasTime() && trials.lowerCeilings(set);
    return isWorthRetrying ? this.#draw(form) : undefined;
  }

  /** The most that the longest file of the form may take, judging by a short one. */
  async #timeForm(form: Extreme): Promise<RungTime> {
    const file = await this.#draw(form);
    if (!file || !this.#trials.hasTime()) return 'unusable';
    this.#untried.delete(form);
    const { set, cases } = file;
    const input = writeInput(set.shape, cases);
    const { size } = this.#seen;
    if (this.#seen.add(digest(input)).size === size) return 'unusable';
    const allowed = filled(set, cases).length;
    if (allowed > cases.length) this.#shortForms.add(form);
    const trial = await this.#try(file, { scale: this.#scaleOf(cases), sanitize: 'never' }, input);
    if (trial.attempt.discarded) return 'unusable';
    this.#timedForms.push(form);
    if (this.#trials.hasTime()) await this.#sanitizeNext(FORMS_SANITIZED_EARLY);
    return this.#mostMs(trial, allowed);
  }

  /** Files of several cases count as equally large, so that the reference times out on only one of them. */
  #scaleOf(cases: readonly Case[]): Scale {
    return { ...this.#scale, cases: cases.length > 1 ? this.#set.cases : 1 };
  }

  /** What `count` such cases take at most. A time that is lost in the noise counts as all of that noise. */
  #mostMs({ cases, attempt }: Trial, count: number): number {
    const { startUpMs } = this.#trials.panel;
    if (cases.length >= count) return attempt.spentMs;
    return startUpMs + ((attempt.spentMs - startUpMs + MEASURABLE_MS) * count) / cases.length;
  }

  /**
   * Runs ever longer files of a form, until the most that the longest can take settles the question. Gives
   * the longest if that was run.
   */
  async #lengthen(
    { item: form, ms }: Timed<Extreme>,
    isSettled: (mostMs: number) => boolean,
  ): Promise<Trial | undefined> {
    const trials = this.#trials;
    if (isSettled(ms)) return undefined;
    const file = trials.hasTime() ? await this.#draw(form) : undefined;
    if (!file) {
      this.#noteShortFiles('the budget ended first', ms);
      return undefined;
    }
    const allowed = filled(file.set, file.cases).length;
    const longest = filledTo(file.set, file.cases, trials.maxBytes);
    let last: Trial | undefined;
    const time = async (length: number): Promise<RungTime> => {
      last = await this.#try({ ...file, cases: longest.slice(0, length) }, { only: 'run' });
      return last.attempt.discarded ? 'unusable' : this.#mostMs(last, allowed);
    };
    const mostMs = (points: readonly Timed<number>[]): number => points.at(-1)?.ms ?? ms;
    const lengths = lengthsBetween(file.cases.length, longest.length);
    const { points, end } = await climb(
      lengths,
      time,
      (soFar) => !trials.hasTime() || isSettled(mostMs(soFar)),
    );
    if (end !== 'top') {
      if (!isSettled(mostMs(points))) this.#noteShortFiles('the budget ended first', mostMs(points));
      return undefined;
    }
    this.#toLengthen = undefined;
    if (longest.length < allowed)
      this.#noteShortFiles(`files were cut to ${Math.round(trials.maxBytes / MEGABYTE)} MB`, mostMs(points));
    return last;
  }

  /** Only for the first form, which is the slowest. */
  #noteShortFiles(cause: string, mostMs: number): void {
    if (this.#hasNotedShortFiles) return;
    this.#hasNotedShortFiles = true;
    this.#trials.panel.note(
      `no file had as many large cases as allowed, since ${cause}; one could take up to ` +
        `${formatDuration(mostMs)}, and a longer --budget allows longer files`,
    );
  }

  async #tryMutant(parent: Trial, random: SeededRandom): Promise<void> {
    const { set, form } = parent;
    const cases = await this.#trials.draw(set, () => {
      const chosen = random.pick(parent.cases);
      // A file of one of its own cases is slower than a mixed file if that case is the slow one.
      const isMixed = parent.cases.some((other) => other !== chosen);
      const child: Case | undefined =
        isMixed && random.chance(0.5) ? chosen : mutate(set.shape, chosen, random);
      return child && !fileFault(set, [child]) ? filledTo(set, [child], this.#trials.maxBytes) : undefined;
    });
    if (!cases || cases instanceof JudgeError) return;
    const isSlower = ({ attempt }: Trial): boolean => attempt.spentMs > CLEAR_GAIN * parent.attempt.spentMs;
    const trial = await this.#try({ set, cases, form }, { scale: this.#scaleOf(cases) });
    const isConfirmed = isSlower(trial) && isSlower(await this.#try(trial, { only: 'run' }, trial.input));
    this.slowest = isConfirmed ? { ...trial, isMutant: true } : parent;
  }

  async #try(file: CaseFile, options: TrialOptions, input?: Buffer): Promise<Trial> {
    const trial = await this.#trials.try(file, options, input);
    const { peakBytes, spentMs, discarded } = trial.attempt;
    if (peakBytes !== undefined) this.peakBytes = Math.max(this.peakBytes ?? 0, peakBytes);
    if (!discarded && spentMs > (this.slowest?.attempt.spentMs ?? -1)) this.slowest = trial;
    return trial;
  }
}
