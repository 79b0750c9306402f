// Builds the submission with sanitizers while the search is already running, and rations their use.

import { chooseLanguage, type Wrap } from '../../program/index.ts';
import type { JudgeContext } from '../../runner/context.ts';
import { buildSanitizer, type Sanitizer, type SanitizerResult } from '../../runner/sanitizer.ts';
import type { ProgramSubmission, TestJob } from '../../runner/test-runner.ts';

/** `always` waits for the build. `sometimes` is for small inputs, where a sanitized start costs the most. */
export type SanitizerUse = 'always' | 'whenReady' | 'sometimes' | 'never';

/** The share of the cores' time that small inputs may spend in the sanitized build. */
const SMALL_INPUT_SHARE = 0.25;

export class Sanitizing {
  readonly #context: JudgeContext;
  readonly #share: number;
  readonly #stop = new AbortController();
  readonly #submission: ProgramSubmission;
  #built: Promise<void> | undefined;
  readonly #meantWraps = new Set<number | undefined>();
  #sanitizer: Sanitizer | undefined;
  #obstacle: string | undefined;
  #isBuilding = false;
  #readyAt = 0;
  #smallInputsMs = 0;

  /** `programs` is how many are stressed together, which share the time for small inputs. */
  constructor(context: JudgeContext, submission: ProgramSubmission, programs = 1) {
    this.#share = SMALL_INPUT_SHARE / programs;
    this.#context = context;
    this.#submission = submission;
    if (!chooseLanguage(submission.source, context.sandbox.languages).findsOnlyWraps) this.startBuild();
  }

  /** Where a right answer excuses all that the checks can find, the build waits for an unchecked answer. */
  startBuild(): void {
    if (this.#built) return;
    const context = this.#context;
    const signal = AbortSignal.any([this.#stop.signal, ...(context.signal ? [context.signal] : [])]);
    this.#isBuilding = true;
    this.#built = buildSanitizer(context, this.#submission, signal).then((built) => {
      [this.#isBuilding, this.#readyAt] = [false, performance.now()];
      if (built && 'gap' in built) this.#obstacle = built.gap;
      else this.#sanitizer = built;
    });
    // It rejects when it is stopped, which matters only to a check that is waiting for it.
    this.#built.catch(() => {});
  }

  get isReady(): boolean {
    return this.#sanitizer !== undefined;
  }

  /** Why a language that has sanitizers went without them, on some inputs or on all. */
  get gap(): string | undefined {
    if (this.#meantWraps.size > 0) {
      const [line] = this.#meantWraps;
      return (
        `an overflow${line === undefined ? '' : ` at line ${line}`} was taken to be meant, since no wrong ` +
        'answer came of it, and the overflow checks stop there'
      );
    }
    const cause = this.#isBuilding ? 'the budget ended before the second build did' : this.#obstacle;
    return cause && `undefined behaviour was not looked for, since ${cause}`;
  }

  /** Undefined if the input was not given to the sanitized build. */
  async check(
    job: Omit<TestJob, 'submission'>,
    use: SanitizerUse,
    signal?: AbortSignal,
  ): Promise<SanitizerResult | undefined> {
    if (use === 'always') await this.#built;
    const started = performance.now();
    const allowedMs = this.#share * this.#context.runner.slots * (started - this.#readyAt);
    if (use === 'never' || (use === 'sometimes' && this.#smallInputsMs > allowedMs)) return undefined;
    const result = await this.#sanitizer?.check(job, signal);
    if (use === 'sometimes') this.#smallInputsMs += performance.now() - started;
    const isMeant = result?.status === 'found' && result.wrap && this.#meantWraps.has(result.line);
    return isMeant ? { status: 'unfinished' } : result;
  }

  /** An overflow at its line is no finding from now on. */
  allow({ line }: Wrap): void {
    this.#meantWraps.add(line);
  }

  /** Ends a build that is still under way. */
  async stop(): Promise<void> {
    this.#stop.abort();
    await this.#built?.catch(() => {});
  }
}
