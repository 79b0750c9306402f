import { JudgeError } from '../../base/errors.ts';
import { counted, formatDuration } from '../../base/units.ts';
import { splitOutput } from '../../dataset/file-format.ts';
import { digest } from '../../files/digest.ts';
import type { CheckName, CheckTally, StressResult } from '../../results/stress.ts';
import { Coverage, measuresOf } from '../../shape/draw/coverage.ts';
import type { CaseShape, CoverageRow } from '../../shape/types.ts';
import { type Attempt, timeLimitOf } from '../attempt.ts';
import type { Target } from '../checks/referee.ts';
import type { Tester } from '../tester.ts';
import type { Trial } from '../trial.ts';

/** More than this says no more about a search, and counting them takes time. */
const MOST_ANSWERS_COUNTED = 1000;
const LONG_ANSWER = 64;
/** Among fewer cases than this, one answer throughout is no surprise. */
const CASES_FOR_VARIETY = 20;
/** A problem with two answers shows both long before this. */
const CASES_SEARCHED_FOR_ANSWERS = 200_000;
/** Judges' machines differ by more than the margin that this share of the time limit leaves. */
const NEAR_TIME_LIMIT = 2 / 3;
const CHECKS: readonly CheckName[] = [
  'reference',
  'majority',
  'checker',
  'consistency',
  'remainder',
  'sanitizer',
  'run',
];

type Summary = Pick<
  StressResult,
  'cases' | 'checks' | 'coverage' | 'distinctAnswers' | 'invalidInputs' | 'setAside' | 'warnings'
>;

/** What a search has really tested, and by which checks. */
export class Tally<Inputs extends Target> {
  readonly #tester: Tester<Inputs>;
  readonly #coverage: Coverage | undefined;
  readonly #sizeNames: ReadonlySet<string>;
  readonly #checks = new Map<CheckName, { cases: number; readonly largest: Record<string, number> }>();
  readonly #answers = new Set<string>();
  readonly #notes = new Set<string>();
  #wasReferenceSlow = false;
  #wasReferenceSlowOnOneCase = false;
  /** The run that came nearest to its time limit. */
  #slowest = { spentMs: 0, limitMs: 1 };

  constructor(tester: Tester<Inputs>, shape?: CaseShape) {
    this.#tester = tester;
    this.#coverage = shape && new Coverage(shape);
    this.#sizeNames = new Set(shape && measuresOf(shape).map(({ name }) => name));
  }

  /** How many the submission has run on. */
  get cases(): number {
    return this.#casesBy('run');
  }

  add({ set, cases, attempt }: Trial): void {
    const coverage = new Coverage(set.shape);
    for (const testCase of attempt.discarded ? [] : new Set(cases)) coverage.add(testCase);
    this.addInput(attempt, cases.length, set.shape, coverage.rows);
    const [{ spentMs }, limitMs] = [attempt, timeLimitOf(set)];
    const isNearer = spentMs / limitMs > this.#slowest.spentMs / this.#slowest.limitMs;
    if (isNearer && !attempt.warm) this.#slowest = { spentMs, limitMs };
  }

  addInput(attempt: Attempt, cases: number, shape?: CaseShape, rows: readonly CoverageRow[] = []): void {
    const { answer, checkedBy, isReferenceSlow = false } = attempt;
    this.#coverage?.merge(rows);
    this.#wasReferenceSlow ||= isReferenceSlow;
    this.#wasReferenceSlowOnOneCase ||= isReferenceSlow && cases === 1;
    if (answer && this.#answers.size < MOST_ANSWERS_COUNTED && this.cases < CASES_SEARCHED_FOR_ANSWERS) {
      for (const text of (shape && splitOutput(shape.format, answer, cases)) ?? [answer.toString()])
        this.#answers.add(text.length > LONG_ANSWER ? digest(text) : text);
    }
    for (const check of checkedBy) {
      const tally = this.#checks.get(check) ?? { cases: 0, largest: {} };
      this.#checks.set(check, tally);
      tally.cases += cases;
      for (const { field, reachedMax } of rows)
        if (reachedMax !== undefined && this.#sizeNames.has(field))
          tally.largest[field] = Math.max(tally.largest[field] ?? reachedMax, reachedMax);
    }
  }

  /** Something that the search left out. */
  note(warning: string): void {
    this.#notes.add(warning);
  }

  /** A search that tested nothing must not pass, nor one whose reference answered nothing. */
  checkTested(): void {
    const undecided = this.#tester.undecided.message;
    if (undecided !== undefined) throw new JudgeError(undecided);
    const { reference, referenceMs } = this.#tester.standards;
    const hasAnswered = !reference || this.#answerChecks().length > 0;
    if (!hasAnswered && this.#wasReferenceSlow && !this.#tester.discards.setAside)
      throw new JudgeError(
        `no case could be tested: the reference answered no input within ${formatDuration(referenceMs)}, ` +
          'though the first ones are small. It may be stuck in a loop; if it is only slow, raise --budget',
      );
    if (this.cases === 0 || !hasAnswered)
      throw new JudgeError(`no case could be tested: ${this.summary(true).warnings.join('; ')}`);
  }

  /** What was not tested matters only to a submission that passed. */
  summary(hasPassed: boolean): Summary {
    const { discards, standards, loneChecker } = this.#tester;
    const { invalid, setAside } = discards;
    const warnings: string[] = [];
    if (hasPassed && !standards.reference && !this.#checks.has('majority') && !loneChecker.needsNoAnswer)
      warnings.push('answers were not checked against a right solution; name one with --reference');
    if (hasPassed && this.#tester.referee.hasOtherLetterCase)
      warnings.push(
        "letter case was not checked, since the reference writes a sample's answer in another case",
      );
    if (invalid)
      warnings.push(
        `the input validator turned down ${counted(invalid.count, 'input')}, the first with: ${invalid.cause}`,
      );
    if (setAside) {
      // The indented lines of a crash are its stack, and would crowd out the line that names the error.
      const cause = setAside.cause.replace(/\n[ \t].*/g, '');
      const which =
        setAside.count > 1 ? `${setAside.count} inputs were set aside, the first` : '1 input was set aside,';
      warnings.push(`${which} because ${cause}`);
    }
    if (hasPassed) warnings.push(...this.#gaps());
    return {
      cases: this.cases,
      checks: CHECKS.flatMap((by): CheckTally | [] => {
        const tally = this.#checks.get(by);
        return tally ? { by, ...tally } : [];
      }),
      coverage: this.#coverage?.rows ?? [],
      distinctAnswers: Math.min(this.#answers.size, MOST_ANSWERS_COUNTED) || undefined,
      invalidInputs: invalid?.count,
      setAside: setAside?.count,
      warnings,
    };
  }

  #casesBy(check: CheckName): number {
    return this.#checks.get(check)?.cases ?? 0;
  }

  /** Those of the checks that were made which can tell that an answer is right. */
  #answerChecks(): CheckName[] {
    const able: CheckName[] = this.#tester.loneChecker.needsNoAnswer
      ? ['reference', 'majority', 'checker']
      : ['reference', 'majority'];
    return able.filter((check) => this.#checks.has(check));
  }

  #answersGap(): string | undefined {
    const { standards, loneChecker } = this.#tester;
    if (!standards.reference || loneChecker.needsNoAnswer || this.#checks.has('majority')) return undefined;
    const answered = this.#checks.get('reference')?.largest ?? {};
    const isShort = Object.entries(this.#checks.get('run')?.largest ?? {}).some(
      ([field, size]) => (answered[field] ?? Number.NEGATIVE_INFINITY) < size,
    );
    if (!isShort && !this.#wasReferenceSlowOnOneCase && this.#checks.has('reference')) return undefined;
    const cause = this.#wasReferenceSlow
      ? `the reference needs more than ${formatDuration(standards.referenceMs)} for them`
      : 'the budget ended first';
    return `answers were not checked on the larger inputs, since ${cause}`;
  }

  #timeGap(): string | undefined {
    const { spentMs, limitMs } = this.#slowest;
    if (spentMs < NEAR_TIME_LIMIT * limitMs) return undefined;
    return (
      `one input took ${formatDuration(spentMs)} of the ${formatDuration(limitMs)} allowed, so a slower ` +
      'machine may give TLE; --max looks for slower inputs'
    );
  }

  #gaps(): string[] {
    const isConstant =
      this.#answers.size === 1 && this.#casesBy('reference') + this.#casesBy('majority') >= CASES_FOR_VARIETY;
    return [
      ...(this.#coverage?.warnings() ?? []),
      ...this.#notes,
      this.#timeGap() ?? [],
      this.#answersGap() ?? [],
      this.#tester.sanitizing?.gap ?? [],
      isConstant ? 'every case had the same answer, so a program that always prints it would pass too' : [],
    ].flat();
  }
}
