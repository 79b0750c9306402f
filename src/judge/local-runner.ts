import { type CheckedFiles, type Checker, checkerCall, judgementOf } from '../check/checker.ts';
import { asBuffer } from '../files/clean-text.ts';
import { asUtf8 } from '../files/decode.ts';
import { asMachineFault } from '../model/errors.ts';
import { type Limits, limitsFor, limitsWith, MEGABYTE, type Usage } from '../model/limits.ts';
import { printable } from '../model/printable.ts';
import { readTestData } from '../problem/test-data.ts';
import type { Build, Execution, Program, Sandbox, Source } from '../program/index.ts';
import { compareOutput } from './compare-output.ts';
import { crashFindings } from './crash-findings.ts';
import { checkerFindings, stderrTail, transcriptOf } from './findings.ts';
import { NO_CASES, type TestJob, type TestOutcome, type TestRunner } from './test-runner.ts';
import { isCloseCall, runFailure } from './verdict.ts';

const CHECKER_LIMITS: Partial<Limits> = { cpuMs: 60_000, memoryBytes: 2048 * MEGABYTE };

/** A job whose data has been read and whose programs are built. */
interface Ready extends TestJob, Pick<CheckedFiles, 'input' | 'answer'> {
  readonly input: Buffer;
  readonly answer: Buffer;
  readonly limits: Limits;
  readonly referee?: Referee;
  readonly signal?: AbortSignal;
}

interface Referee {
  readonly checker: Checker;
  readonly program: Program;
  readonly limits: Limits;
}

function usageOf({ cpuMs, wallMs, peakBytes }: Execution): Usage {
  return { cpuMs, wallMs, peakBytes };
}

/** Runs tests in this machine's sandbox. Verdicts are decided in the order CE, JE, the run's own, the check's. */
export class LocalRunner implements TestRunner {
  readonly tier: string;
  readonly slots: number;
  readonly #sandbox: Sandbox;
  readonly #builds = new WeakMap<Source, Promise<Build>>();

  constructor(sandbox: Sandbox) {
    this.tier = sandbox.tier;
    this.slots = sandbox.slots;
    this.#sandbox = sandbox;
  }

  /** The one place where a fault of the machine becomes a verdict. */
  async run(job: TestJob, signal?: AbortSignal): Promise<TestOutcome> {
    try {
      return await this.#run(job, signal);
    } catch (error) {
      const fault = asMachineFault(error);
      if (!fault) throw error;
      return { verdict: 'JE', ...NO_CASES, message: printable(fault.message) };
    }
  }

  async #run(job: TestJob, signal?: AbortSignal): Promise<TestOutcome> {
    const { submission, check } = job;
    const checker = check && 'checker' in check ? check.checker : undefined;
    const [build, checkerBuild] = await Promise.all([
      'source' in submission ? this.#build(submission.source) : undefined,
      checker && this.#build(checker.source),
    ]);
    signal?.throwIfAborted();
    if (build?.ok === false)
      return {
        verdict: 'CE',
        ...NO_CASES,
        message: printable(build.message),
        language: build.language,
        languageNote: build.note,
      };
    if (checkerBuild?.ok === false) {
      const message = `the checker does not compile:\n${printable(checkerBuild.message)}`;
      return { verdict: 'JE', ...NO_CASES, message };
    }

    const answer = readTestData(job.answer);
    const limits = limitsFor(job.limits, answer);
    const referee = checker &&
      checkerBuild && {
        checker,
        program: checkerBuild.program,
        limits: limitsWith({ ...CHECKER_LIMITS, ...checker.limits }),
      };
    const ready: Ready = { ...job, input: readTestData(job.input), answer, limits, referee, signal };
    if ('output' in submission) return this.#check(ready, asUtf8(asBuffer(submission.output)));
    const { program } = build as Build & { ok: true };
    const outcome = referee?.checker.interactive
      ? await this.#interact(ready, program, referee, false)
      : await this.#runBatch(ready, program, job.alone ?? false);
    return { ...outcome, language: program.language, languageNote: build?.note };
  }

  /** Once for each source, however many tests it meets: a failed build is not in the sandbox's cache. */
  #build(source: Source): Promise<Build> {
    const build = this.#builds.get(source) ?? this.#sandbox.build(source);
    this.#builds.set(source, build);
    return build;
  }

  async #runBatch(job: Ready, program: Program, alone: boolean): Promise<TestOutcome> {
    const { limits, args, signal } = job;
    const run = await this.#sandbox.run(program, {
      stdin: job.stdin ?? job.input,
      limits,
      args,
      signal,
      alone,
    });
    if (run.crowded && !alone && isCloseCall(run, limits))
      return { ...(await this.#runBatch(job, program, true)), rerun: true };
    const failure = runFailure(run, limits);
    const outcome = failure ? { ...failure, ...NO_CASES } : await this.#check(job, asUtf8(run.stdout));
    return {
      ...outcome,
      ...usageOf(run),
      stderr: outcome.verdict === 'AC' && job.check ? undefined : stderrTail(run.stderr),
      ...crashFindings(job.submission, outcome.verdict, run),
    };
  }

  async #check({ check, referee, input, answer, signal }: Ready, output: Buffer): Promise<TestOutcome> {
    if (check && 'comparison' in check) return compareOutput(answer, output, check.comparison, signal);
    if (!referee) return { verdict: 'AC', ...NO_CASES, output };
    const { checker, program, limits } = referee;
    const run = await this.#sandbox.run(program, {
      ...checkerCall(checker, { input, answer, output }),
      limits,
      signal,
    });
    return checkerFindings(judgementOf(checker, run), answer, output);
  }

  async #interact(job: Ready, program: Program, referee: Referee, alone: boolean): Promise<TestOutcome> {
    const { input, answer, limits, args, signal } = job;
    const interaction = await this.#sandbox.interact(
      { program, limits, args },
      {
        ...checkerCall(referee.checker, { input, answer }),
        program: referee.program,
        // In a deadlock it must be the program that is stopped first.
        limits: { ...referee.limits, wallMs: limits.wallMs + referee.limits.wallMs },
      },
      { signal, alone, endsWith: (run) => judgementOf(referee.checker, run).verdict !== 'AC' },
    );
    const run = interaction.program;
    const judgement = judgementOf(referee.checker, interaction.interactor);
    const stands =
      judgement.verdict === 'JE' || (judgement.verdict === 'WA' && interaction.endedFirst === 'interactor');
    if (!stands && run.crowded && !alone && isCloseCall(run, limits))
      return { ...(await this.#interact(job, program, referee, true)), rerun: true };
    const failure = stands ? undefined : runFailure(run, limits);
    const outcome = failure ? { ...failure, ...NO_CASES } : checkerFindings(judgement, answer);
    if (outcome.verdict === 'AC') return { ...outcome, ...usageOf(run) };
    return {
      ...outcome,
      ...usageOf(run),
      stderr: stderrTail(run.stderr),
      transcript: transcriptOf(interaction),
      ...crashFindings(job.submission, outcome.verdict, run),
    };
  }
}
