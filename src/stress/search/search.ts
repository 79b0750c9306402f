// The search for a failure. Small cases come first, then the extreme forms at middle sizes, then the search
// for slow inputs at full size, and last more cases of every size.

import { JudgeError } from '../../base/errors.ts';
import { TimedOut } from '../../base/time-box.ts';
import { writeInput } from '../../dataset/file-format.ts';
import { digest } from '../../files/digest.ts';
import type { ResolvedSet } from '../../problem/resolved-problem.ts';
import type { Case } from '../../shape/types.ts';
import { SlowSearch } from '../slow/slow-search.ts';
import { CaseStream, oneWideStreamsOf, streamsOf } from './case-streams.ts';
import { FormRanking } from './form-ranking.ts';
import { middleForms, type SizedForm } from './middle-forms.ts';
import { Mutants } from './mutants.ts';
import type { ShapeReading } from './readings.ts';
import type { Trials } from './trials.ts';

/** Small cases have the first share of the budget, and up to the second until enough have been checked. */
const [LEAST_SMALL_SHARE, MOST_SMALL_SHARE] = [0.15, 0.45];
/**
 * Under a long budget they need not have a whole share first, since they have all that is left at the end.
 */
const LEAST_SMALL_MS = 1500;
const ENOUGH_SMALL_CASES = 700;
const CASES_BEFORE_MUTANTS = 200;
const SMALL_SIZE = 300;
/** A reference that cannot answer a case of this size is slowed by large values, and not by lengths. */
const TINY_SIZE = 3;
const MIDDLE_SHARE = 0.12;
/** At the end, the work that is left at full size goes first, since it has an end and leaves a gap if cut. */
const FULL_SIZE_WEIGHT = 5;
/** What a stream is charged while its file runs, so that the other cores take other streams. */
const MOST_ADVANCE_MS = 200;
/** How many times less time a stream gets once the reference cannot answer it, or it has nothing new. */
const [UNANSWERED_COST, REPEATED_COST] = [4, 32];
const MOST_REDRAWS = 40;
const MOST_REMEMBERED = 100_000;
/** A mutant may be of any size, so the reference is not waited for as long as usual. */
const MUTANT_REFERENCE_MS = 300;

/** A draw that can be interrupted costs a millisecond, so files of one small case are drawn several at once. */
const AHEAD = { files: 6, ms: 1 };

interface DrawnFile {
  readonly cases: Case[];
  readonly input: Buffer;
  readonly isNew: boolean;
}

type Step = () => Promise<void>;

interface Activity {
  /** Undefined if it has no work just now. */
  start(): Promise<void> | undefined;
  readonly weight: number;
}

/** Each step goes to the activity that has had the least time for its weight, among those that have work. */
function* inFairTurns(activities: readonly Activity[]): Generator<Step> {
  const turns = activities.map((activity) => ({ ...activity, ms: 0 }));
  let isIdle = false;
  const step = async (): Promise<void> => {
    const started = performance.now();
    for (const turn of turns.toSorted((left, right) => left.ms - right.ms)) {
      const work = turn.start();
      if (!work) continue;
      await work;
      turn.ms += (performance.now() - started) / turn.weight;
      return;
    }
    isIdle = true;
  };
  while (!isIdle) yield step;
}

export class Search {
  readonly #trials: Trials;
  readonly #sets: readonly ResolvedSet[];
  readonly #seed: number;
  readonly #streams: Set<CaseStream>;
  readonly #mutants: Mutants;
  readonly #inputs: ShapeReading['inputs'];
  readonly #ranking = new FormRanking();
  /** The inputs that have been run, where a file is one case. */
  readonly #seen = new Set<string>();
  readonly #drawnAhead = new Map<CaseStream, DrawnFile[]>();
  #hasMutants = false;
  #hasOneWideStreams = false;
  #launchMs = Number.POSITIVE_INFINITY;

  /** `samples` are cases of the last set. */
  constructor(trials: Trials, { sets, inputs }: ShapeReading, samples: readonly Case[], seed: number) {
    const [widest, { quotedWords = [] }] = [sets.at(-1) as ResolvedSet, trials.panel.standards];
    const isNear = inputs === 'near';
    this.#trials = trials;
    this.#sets = sets;
    this.#seed = seed;
    this.#inputs = inputs;
    this.#mutants = new Mutants(widest, samples, quotedWords, seed, isNear);
    this.#hasMutants = isNear;
    this.#streams = new Set(
      isNear ? [new CaseStream(this.#mutants, 0)] : streamsOf(sets, seed, (set) => trials.ceilingsOf(set)),
    );
  }

  async run(): Promise<void> {
    const trials = this.#trials;
    const { budget, panel } = trials;
    const perform = (step: Step): Promise<void> => step();
    // A fresh process shows what starting costs, against which later times are read.
    while (!trials.hasStarted && this.#streams.size > 0) await this.#tryNextFile(SMALL_SIZE, false);
    if (this.#inputs !== 'all') return trials.each(this.#streamSteps(SMALL_SIZE), 1, perform);

    const wantsSmall = (): boolean =>
      budget.usedMs < Math.min(LEAST_SMALL_MS, LEAST_SMALL_SHARE * budget.totalMs) ||
      panel.cases < ENOUGH_SMALL_CASES;
    await trials.each(this.#streamSteps(SMALL_SIZE, wantsSmall), MOST_SMALL_SHARE, perform);

    const forms = middleForms(trials, this.#sets, this.#seed);
    const tryForm = (form: SizedForm): Promise<void> => this.#tryForm(form);
    await trials.each(forms, Math.min(1, budget.usedMs / budget.totalMs + MIDDLE_SHARE), tryForm);

    const slowSearch = new SlowSearch(trials, this.#sets, this.#seed);
    await slowSearch.checkLimits(this.#ranking);

    const nextForm = (): Promise<void> | undefined => {
      const next = forms.next();
      return next.done ? undefined : tryForm(next.value);
    };
    const nextFile = (): Promise<void> | undefined =>
      this.#streams.size > 0 ? this.#tryNextFile(Number.POSITIVE_INFINITY, true) : undefined;
    const activities = [
      { start: () => slowSearch.finishNext(), weight: FULL_SIZE_WEIGHT },
      { start: nextForm, weight: 1 },
      { start: nextFile, weight: 1 },
    ];
    await trials.each(inFairTurns(activities), 1, perform);
    slowSearch.noteUnfinished();
  }

  *#streamSteps(mostSize: number, isWanted = (): boolean => true): Generator<Step> {
    while (isWanted() && this.#streams.size > 0) yield () => this.#tryNextFile(mostSize, true);
  }

  /** The stream that has had the least time, among the small ones if there are any. */
  #nextStream(mostSize: number): CaseStream | undefined {
    const all = [...this.#streams].sort((left, right) => left.turnMs - right.turnMs);
    const next = all.find(({ source }) => (source.scale?.size ?? 0) <= mostSize) ?? all[0];
    if (next && !this.#hasMutants && this.#trials.panel.cases >= CASES_BEFORE_MUTANTS) {
      this.#hasMutants = true;
      this.#streams.add(new CaseStream(this.#mutants, next.turnMs));
    }
    // One that has been kept waiting must not then have all the time to itself.
    for (const stream of all) stream.turnMs = Math.max(stream.turnMs, next?.turnMs ?? 0);
    return next;
  }

  async #tryNextFile(mostSize: number, warm: boolean): Promise<void> {
    const stream = this.#nextStream(mostSize);
    if (!stream) return;
    const { set, scale, forms } = stream.source;
    const started = performance.now();
    const advanceMs = Math.min(this.#launchMs, MOST_ADVANCE_MS);
    stream.charge(advanceMs);
    const drawn = await this.#draw(stream);
    if (!drawn) return;
    const { cases, input, isNew } = drawn;
    const question = scale ? { scale: { ...scale, cases: cases.length } } : { hurryMs: MUTANT_REFERENCE_MS };
    const options = { ...question, forms, warm, isQuick: true, sanitize: 'sometimes' as const };
    const trial = await this.#trials.try({ set, cases }, options, input);
    this.#mutants.observe(trial);

    const { attempt } = trial;
    const ms = performance.now() - started;
    const isBeyond = scale !== undefined && this.#trials.panel.referee.reach.isBeyond(scale);
    if (!attempt.discarded && !isBeyond) this.#launchMs = Math.min(this.#launchMs, ms);
    stream.charge(ms * (!isNew ? REPEATED_COST : isBeyond ? UNANSWERED_COST : 1) - advanceMs);
    if (isBeyond && scale.size <= TINY_SIZE) this.#addOneWideStreams();
    const wasTooLong = !isBeyond && !!(attempt.isReferenceSlow || attempt.isCutShort);
    const launchMs = Math.min(this.#launchMs, ms);
    stream.observe(cases.length, attempt, wasTooLong, ms, launchMs);
    if (scale && !isBeyond)
      for (const other of this.#streams) other.presume(scale, (ms - launchMs) / cases.length);
  }

  #addOneWideStreams(): void {
    if (this.#hasOneWideStreams) return;
    this.#hasOneWideStreams = true;
    const turnMs = Math.min(...Array.from(this.#streams, (each) => each.turnMs));
    for (const stream of oneWideStreamsOf(this.#sets, this.#seed, turnMs)) this.#streams.add(stream);
  }

  /** Undefined once the stream has no more. */
  #drawFile(stream: CaseStream): DrawnFile | undefined {
    const { set } = stream.source;
    // Where each case costs a launch, drawing again is far cheaper than running an input twice.
    for (let redraws = 0; ; redraws++) {
      const cases = stream.draw();
      if (cases.length === 0) return undefined;
      const input = writeInput(set.shape, cases);
      const isNew = set.cases > 1 || this.#isNew(input);
      if (isNew || redraws === MOST_REDRAWS) return { cases, input, isNew };
    }
  }

  /** A rule may leave no case at some sizes. The problem is broken only if it leaves none at any. */
  async #draw(stream: CaseStream): Promise<DrawnFile | undefined> {
    const { set, isUnplanned } = stream.source;
    const ahead = this.#drawnAhead.get(stream) ?? [];
    this.#drawnAhead.set(stream, ahead);
    const drawSeveral = (): DrawnFile | undefined => {
      const until = performance.now() + AHEAD.ms;
      for (let file = this.#drawFile(stream); file; file = this.#drawFile(stream))
        if (ahead.push(file) >= (set.cases === 1 ? AHEAD.files : 1) || performance.now() > until) break;
      return ahead.shift();
    };
    const drawn = ahead.shift() ?? (await this.#trials.draw(set, drawSeveral));
    if (drawn && !(drawn instanceof JudgeError)) return drawn;
    this.#streams.delete(stream);
    if (!drawn || !isUnplanned) return undefined;
    if (!this.#trials.panel.standards.doubtsInputs && !(drawn.cause instanceof TimedOut)) throw drawn;
    if (this.#trials.hasTime()) this.#trials.panel.note(drawn.message);
    return undefined;
  }

  #isNew(input: Buffer): boolean {
    if (this.#seen.size > MOST_REMEMBERED) this.#seen.clear();
    const { size } = this.#seen;
    return this.#seen.add(digest(input)).size > size;
  }

  async #tryForm({ set, form, scale }: SizedForm): Promise<void> {
    const cases = await this.#trials.draw(set, () => form.draw(1));
    // The streams meet the same fault, and report it.
    if (cases instanceof JudgeError) return;
    const input = writeInput(set.shape, cases);
    if (!this.#isNew(input)) return;
    const options = { scale, warm: true, sanitize: 'sometimes' as const };
    const { attempt } = await this.#trials.try({ set, cases, form }, options, input);
    this.#ranking.observe(form, scale, attempt);
  }
}
