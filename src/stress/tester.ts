import { InputError, JudgeError } from '../base/errors.ts';
import { writeInput } from '../dataset/file-format.ts';
import { asBuffer } from '../files/clean-text.ts';
import { shownPath } from '../files/shown-path.ts';
import { conditionsOf, isInteractive } from '../problem/resolved-problem.ts';
import { NO_DATA } from '../problem/test-data.ts';
import { MissingToolchain } from '../program/index.ts';
import type { CheckName } from '../results/stress.ts';
import type { Verdict } from '../results/verdict.ts';
import { checkGenerated } from '../runner/check-generated.ts';
import type { JudgeContext } from '../runner/context.ts';
import { fingerprint } from '../runner/fingerprint.ts';
import {
  NO_CASES,
  type ProgramSubmission,
  type TestJob,
  type TestOutcome,
  unchecked,
} from '../runner/test-runner.ts';
import { type Attempt, type AttemptOptions, foundBy, isAnswerCheck, timeLimitOf } from './attempt.ts';
import { AnswerlessChecks } from './checks/answerless.ts';
import type { LoneChecker } from './checks/lone-checker.ts';
import {
  allowsSeveralAnswers,
  comparing,
  type Referee,
  type Ruling,
  type Standards,
  type Target,
} from './checks/referee.ts';
import type { Sanitizing } from './checks/sanitizing.ts';
import { contradict, isOnlyRefusals } from './checks/several-answers.ts';
import { isEmptyText, withSilentCrash } from './checks/silent-crash.ts';
import { Undecided } from './checks/undecided.ts';

/** Generated files can have far longer answers than a contest's. */
const OUTPUT_BYTES = 256 * 2 ** 20;
/** Each is run on every failing input, and shrinking meets many. */
const MOST_ACCEPTED = 3;

export function jobFor(set: Target, input: Buffer, cpuMs: number): Omit<TestJob, 'submission'> {
  const limits = { outputBytes: OUTPUT_BYTES, ...set.limits, cpuMs };
  return { ...conditionsOf(set), shape: set.shape, input, answer: NO_DATA, limits };
}

function withCheck(attempt: Attempt, check: CheckName, outcome: Partial<TestOutcome> | undefined): Attempt {
  return outcome ? { ...attempt, ...outcome, checkedBy: [...attempt.checkedBy, check] } : attempt;
}

/** Makes a check that the end of the budget may stop. What was known before it then stands. */
async function unlessCutShort(
  before: Attempt,
  { signal, checksSignal = signal }: AttemptOptions,
  check: (signal: AbortSignal | undefined) => Promise<Attempt>,
): Promise<Attempt> {
  try {
    checksSignal?.throwIfAborted();
    return await check(checksSignal);
  } catch (error) {
    if (!checksSignal?.aborted || signal?.aborted) throw error;
    return { ...before, isCutShort: true };
  }
}

/** Tries inputs on one submission. Testers of several submissions can share a referee. */
export class Tester<Inputs extends Target> {
  readonly context: JudgeContext;
  readonly referee: Referee<Inputs>;
  readonly sanitizing: Sanitizing | undefined;
  readonly loneChecker: LoneChecker;
  /** How many inputs were discarded, and why the first was. */
  discards: Partial<Record<'invalid' | 'setAside', { count: number; readonly cause: string }>> = {};
  readonly undecided = new Undecided();
  readonly #submission: ProgramSubmission;
  readonly #accepted: Set<ProgramSubmission>;
  readonly #answerless: AnswerlessChecks;
  #quickestMs = Number.POSITIVE_INFINITY;
  #trustsWarmRuns = true;

  constructor(
    context: JudgeContext,
    submission: ProgramSubmission,
    referee: Referee<Inputs>,
    sanitizing?: Sanitizing,
  ) {
    const { standards } = referee;
    this.context = context;
    this.#submission = submission;
    this.referee = referee;
    this.sanitizing = sanitizing;
    this.#answerless = new AnswerlessChecks(context.runner, standards, async (set, cases, signal) => {
      const { output } = await this.#run(submission, set, writeInput(set.shape, cases), { signal });
      return output && asBuffer(output);
    });
    this.loneChecker = this.#answerless.loneChecker;
    // A copy of the submission would excuse every one of its faults.
    const codeOf = ({ source }: ProgramSubmission): string => fingerprint(Object.values(source.files));
    const others = standards.accepted?.filter((each) => codeOf(each) !== codeOf(submission));
    this.#accepted = new Set(others?.slice(0, MOST_ACCEPTED));
  }

  /** The same submission, held to other standards. What either discards is counted once for both. */
  under<Others extends Target>(referee: Referee<Others>): Tester<Others> {
    const other = new Tester(this.context, this.#submission, referee, this.sanitizing);
    other.discards = this.discards;
    return other;
  }

  get standards(): Standards<Inputs> {
    return this.referee.standards;
  }

  get slots(): number {
    return this.context.runner.slots;
  }

  /** The time of the quickest run of a fresh process so far, which is about what starting costs. */
  get startUpMs(): number {
    return Number.isFinite(this.#quickestMs) ? this.#quickestMs : 0;
  }

  #canCheckAnswers(set: Target): boolean {
    const hasAnswers = (this.standards.reference ?? this.standards.vote) !== undefined;
    return (hasAnswers && !allowsSeveralAnswers(set)) || this.loneChecker.needsNoAnswer;
  }

  /** It passed a check that can tell a right answer, and not only a possible one. */
  isKnownRight({ verdict, checkedBy }: Attempt): boolean {
    const canTell = (check: CheckName): boolean =>
      isAnswerCheck(check) || (check === 'checker' && this.loneChecker.needsNoAnswer);
    return verdict === 'AC' && checkedBy.some(canTell);
  }

  async attempt(set: Inputs, input: Buffer, options: AttemptOptions = {}): Promise<Attempt> {
    const complaint = await this.referee.complaintAbout(set, input, options.signal);
    if (complaint !== undefined) return this.#discard('invalid', complaint);
    if (isInteractive(set)) return this.#played(set, input, options);
    const obstacle = await this.referee.screen(set, input, options);
    if (obstacle !== undefined) return this.#discard('setAside', obstacle);
    const attempt = await this.#confirmed(set, input, options);
    if (attempt.verdict === 'AC' || attempt.isSuspicion) return attempt;
    const answer = foundBy(attempt) === 'reference' ? attempt.answer : undefined;
    if (answer && (await this.referee.contradictsItself(set, input, answer, options.signal)))
      return this.#discard('setAside', 'the reference gives it a different answer each time');
    const unsound = await this.standards.whyUnsound?.(set, input, options.signal);
    if (unsound) return this.#discard('setAside', unsound);
    for (const other of this.#accepted) {
      const verdict = await this.#verdictOf(other, set, input, attempt, options.signal);
      // One may be slow, or crash on every input, on this machine alone.
      if (verdict !== 'WA' && !(verdict === 'RE' && attempt.verdict === 'RE')) continue;
      const name = shownPath(other.source.label ?? '');
      return this.#discard('setAside', `the accepted submission ${name} fails on it too, with ${verdict}`);
    }
    return attempt;
  }

  /** The interactor judges. A reference plays first, for a checker that wants what it achieved. */
  async #played(set: Inputs, input: Buffer, options: AttemptOptions): Promise<Attempt> {
    const { only, probeMs = Number.POSITIVE_INFINITY, signal } = options;
    const { doubt, answer = NO_DATA, isReferenceSlow } = await this.referee.rule(set, input, { signal });
    if (doubt !== undefined || isReferenceSlow)
      return this.#discard('setAside', doubt ?? 'the reference passes its limits on it');
    const cpuMs = Math.min(Math.ceil(probeMs), timeLimitOf(set));
    const job = { ...jobFor(set, input, cpuMs), answer, submission: this.#submission };
    const run = await this.context.runner.run(job, signal);
    if (run.verdict === 'JE' && this.standards.doubtsInputs)
      return this.#discard('setAside', `${run.message}`);
    if (run.verdict === 'JE') throw new JudgeError(run.message);
    this.loneChecker.needsNoAnswer = true;
    const attempt: Attempt = {
      ...run,
      spentMs: Math.max(run.cpuMs ?? run.wallMs ?? 0, run.verdict === 'TLE' ? cpuMs : 0),
      isSuspicion: run.verdict === 'TLE' && cpuMs < timeLimitOf(set),
      checkedBy: run.verdict === 'AC' || run.verdict === 'WA' ? ['run', 'checker'] : ['run'],
    };
    const looksFurther = only === 'sanitizer' || (!only && run.verdict === 'AC');
    return looksFurther ? this.#sanitized(set, input, attempt, options) : attempt;
  }

  /** A warm run of either program only proposes a failure. It counts once fresh processes have shown it. */
  async #confirmed(set: Inputs, input: Buffer, given: AttemptOptions): Promise<Attempt> {
    const fresh = { ...given, warm: false };
    if (given.only === 'sanitizer') {
      const notRun: Attempt = { verdict: 'AC', ...NO_CASES, spentMs: 0, checkedBy: [] };
      const sanitized = await unlessCutShort(notRun, fresh, (signal) =>
        this.#sanitized(set, input, notRun, { ...fresh, signal }),
      );
      return sanitized.verdict === 'AC' ? sanitized : this.#vouchedFor(set, input, sanitized, fresh);
    }
    const options = given.warm && this.#trustsWarmRuns ? given : fresh;
    const run = await this.#run(this.#submission, set, input, options);
    const attempt = await this.#checked(set, input, run, options);
    const restsOnWarmRun = run.warm || (options.warm && isAnswerCheck(foundBy(attempt)));
    if (attempt.verdict === 'AC' || attempt.isSuspicion || !restsOnWarmRun) return attempt;
    const again = run.warm ? await this.#run(this.#submission, set, input, fresh) : run;
    const confirmed = await this.#checked(set, input, again, { ...fresh, checksSignal: undefined });
    if (confirmed.verdict === 'AC' && !confirmed.isCutShort) this.#trustsWarmRuns = false;
    return confirmed;
  }

  async #checked(set: Inputs, input: Buffer, run: Attempt, options: AttemptOptions): Promise<Attempt> {
    if (run.verdict === 'WA') return this.#unlessRightlyEmpty(set, input, run, options);
    if (!run.output) return run.isSuspicion ? run : this.#vouchedFor(set, input, run, options);
    if (options.only === 'run') return run;
    const attempt = await unlessCutShort(run, options, (signal) =>
      this.#answersChecked(set, input, run, { ...options, signal }),
    );
    if (options.only || attempt.verdict !== 'AC' || attempt.discarded) return attempt;
    return unlessCutShort(attempt, options, (signal) =>
      this.#sanitized(set, input, attempt, { ...options, signal }),
    );
  }

  async #answersChecked(set: Inputs, input: Buffer, run: Attempt, options: AttemptOptions): Promise<Attempt> {
    const { only, cases = [], signal } = options;
    const output = asBuffer(run.output);
    const printed = { set, cases, input, output };
    const asksReference = only === undefined || isAnswerCheck(only);
    const question = { ...options, spentMs: run.spentMs };
    const { doubt, ...ruling }: Ruling = asksReference ? await this.referee.rule(set, input, question) : {};
    if (doubt !== undefined) return this.#discard('setAside', doubt);
    const { answer } = ruling;
    const isContradicted =
      !!answer && allowsSeveralAnswers(set) && contradict(answer, output, this.standards);
    // Such a vote was only on what all right answers share, so it does not vouch for the one that it gives.
    const isUnchecked = !!ruling.votes && allowsSeveralAnswers(set) && !isContradicted;
    const attempt = { ...run, ...(isUnchecked ? { isReferenceSlow: ruling.isReferenceSlow } : ruling) };
    if (answer && !isUnchecked) {
      this.#answerless.learnAnswer(input, answer);
      try {
        const hasNoChoice = isContradicted || (allowsSeveralAnswers(set) && isOnlyRefusals(answer));
        const held = this.referee.heldTo(hasNoChoice ? comparing(set, { severalAnswers: false }) : set);
        const outcome = await checkGenerated(this.context, held, { input, answer }, output);
        if (outcome.verdict === 'AC') {
          this.#answerless.learnRightOutput(printed);
          this.undecided.noteAlike();
        }
        return withCheck(attempt, ruling.votes ? 'majority' : 'reference', outcome);
      } catch (error) {
        if (!(error instanceof JudgeError)) throw error;
        if (!allowsSeveralAnswers(set)) {
          if (this.standards.doubtsInputs) return this.#discard('setAside', error.message);
          throw error;
        }
        // The search goes on, since a crash or a time-out would still be a verdict.
        this.undecided.noteDifference({ cause: error.message, input, answer, output });
        return run;
      }
    }
    if (isAnswerCheck(only)) return attempt;
    let held: Attempt = attempt;
    for await (const [check, outcome] of this.#answerless.outcomes(printed, signal))
      held = withCheck(held, check, outcome);
    return held.verdict === 'AC' || asksReference ? held : this.#vouchedFor(set, input, held, options);
  }

  async #sanitized(set: Inputs, input: Buffer, attempt: Attempt, options: AttemptOptions): Promise<Attempt> {
    const { probeMs = Number.POSITIVE_INFINITY, sanitize = 'always', signal } = options;
    const job = jobFor(set, input, Math.min(Math.ceil(probeMs), timeLimitOf(set)));
    if (options.only !== 'sanitizer' && !this.isKnownRight(attempt)) this.sanitizing?.startBuild();
    const result = await this.sanitizing?.check(
      { ...job, check: isInteractive(set) ? job.check : undefined },
      sanitize,
      signal,
    );
    if (result?.status !== 'found')
      return withCheck(attempt, 'sanitizer', result?.status === 'clean' ? {} : undefined);
    const { kind, line, wrap, outcome } = result;
    if (wrap && (this.isKnownRight(attempt) || (wrap.mayBeMeant && !this.#canCheckAnswers(set)))) {
      this.sanitizing?.allow(wrap);
      return attempt;
    }
    // Once the message has the line, the sanitizer's long report adds little.
    const stderr = line === undefined ? outcome.stderr : undefined;
    const site = `${kind} at ${line}`;
    return { ...withCheck(attempt, 'sanitizer', outcome), stderr, site, wrap };
  }

  /** A failure that no answer has confirmed stands unless the reference shows the input to be at fault. */
  async #vouchedFor(set: Inputs, input: Buffer, failed: Attempt, options: AttemptOptions): Promise<Attempt> {
    const { scale, signal } = options;
    const { doubt, ...ruling } = await this.referee.vouch(set, input, timeLimitOf(set), {
      scale,
      signal,
    });
    return doubt === undefined ? { ...failed, ...ruling } : this.#discard('setAside', doubt);
  }

  /** For a silent crash. Where the right output is empty too, it does no harm. */
  async #unlessRightlyEmpty(
    set: Inputs,
    input: Buffer,
    run: Attempt,
    options: AttemptOptions,
  ): Promise<Attempt> {
    const { scale, signal } = options;
    const { doubt, ...ruling } = await this.referee.rule(set, input, { scale, signal });
    if (doubt !== undefined) return this.#discard('setAside', doubt);
    const isHarmless = ruling.answer !== undefined && isEmptyText(ruling.answer);
    return { ...run, ...ruling, ...(isHarmless && { verdict: 'AC', message: undefined }) };
  }

  /** Undefined, and it is not asked again, if this machine cannot run it. */
  async #verdictOf(
    other: ProgramSubmission,
    set: Inputs,
    input: Buffer,
    { answer }: Attempt,
    signal: AbortSignal | undefined,
  ): Promise<Verdict | undefined> {
    try {
      const { verdict, output } = await this.#run(other, set, input, { signal });
      return output && answer && !allowsSeveralAnswers(set)
        ? (await checkGenerated(this.context, this.referee.heldTo(set), { input, answer }, output)).verdict
        : verdict;
    } catch (error) {
      if (!(error instanceof InputError || error instanceof MissingToolchain)) throw error;
      this.#accepted.delete(other);
    }
  }

  async #run(
    submission: ProgramSubmission,
    set: Target,
    input: Buffer,
    { probeMs = Number.POSITIVE_INFINITY, warm, signal }: AttemptOptions,
  ): Promise<Attempt> {
    const cpuMs = Math.min(Math.ceil(probeMs), timeLimitOf(set));
    const job = unchecked({ ...jobFor(set, input, cpuMs), submission, warm });
    const run = withSilentCrash(await this.context.runner.run(job, signal), submission);
    if (run.verdict === 'JE') throw new JudgeError(run.message);
    // A program that sleeps uses no CPU time, and is stopped by the wall limit.
    const spentMs = Math.max(run.cpuMs ?? run.wallMs ?? 0, run.verdict === 'TLE' ? cpuMs : 0);
    if (submission === this.#submission && run.output && !run.warm)
      this.#quickestMs = Math.min(this.#quickestMs, spentMs);
    const isSuspicion = run.verdict === 'TLE' && cpuMs < timeLimitOf(set);
    return { ...run, spentMs, isSuspicion, checkedBy: ['run'] };
  }

  #discard(kind: 'invalid' | 'setAside', cause: string): Attempt {
    this.discards[kind] ??= { count: 0, cause };
    this.discards[kind].count++;
    return { verdict: 'AC', ...NO_CASES, spentMs: 0, checkedBy: [], message: cause, discarded: kind };
  }
}
