import { coordinate } from '../batch/coordinator.ts';
import { Abandoned } from '../batch/executor.ts';
import type { Job } from '../batch/job.ts';
import type { GenerateTask } from '../batch/tasks.ts';
import { MAX_SHARD_CASES } from '../dataset/case-scanner.ts';
import { fileHeader } from '../dataset/file-header.ts';
import { readInput } from '../dataset/input-file.ts';
import { asBuffer } from '../files/clean-text.ts';
import { generating } from '../judge/generated-input.ts';
import { brokenProblem } from '../model/failure.ts';
import type { ResolvedSet } from '../problem/resolved-problem.ts';
import { type Extreme, extremesOf, repeated } from '../shape/forms.ts';
import { CaseGenerator } from '../shape/generate.ts';
import type { CaseTester, Failing, Finding } from './case-tester.ts';
import type { Deadline } from './deadline.ts';
import { diagnose, diagnoseSlowness } from './diagnose.ts';
import { timeLimitOf } from './tester.ts';

/** Files grow until one takes about this long, which keeps the search within its budget. */
const FILE_MS = 200;
const FIRST_FILE_CASES = 8;
const GROWTH = 4;
/** A file that was sized for FILE_MS and runs this long is stopped and looked into. */
const SUSPICION_MS = 2000;
/** The share of the budget that goes by before the check at full size. Most bugs show sooner. */
const EARLY_SHARE = 0.2;

/** An endless or a finite run of cases from one set. */
interface Stream {
  readonly set: ResolvedSet;
  readonly sweeps: boolean;
  readonly lastCase: number;
  nextCase: number;
  fileCases: number;
}

async function generate(job: Job, task: GenerateTask): Promise<{ input: Buffer; answers: Buffer }> {
  let file: { input: Buffer; answers: Buffer } | undefined;
  let remaining = 1;
  const failure = await coordinate(job, {
    remaining: () => remaining,
    take: () => {
      remaining = 0;
      return task;
    },
    collect: (_, { input, output, preamble }) => {
      file = {
        input: Buffer.concat([fileHeader(job.set.shape.format, task.cases, preamble), asBuffer(input)]),
        answers: asBuffer(output),
      };
    },
  });
  if (failure || !file) throw brokenProblem(job, failure as NonNullable<typeof failure>);
  return file;
}

/** Looks for a failure: sweeps, then random and aimed cases, and a check of speed at full size. */
export class Search {
  cases = 0;
  readonly #caseTester: CaseTester;
  readonly #jobFor: (set: ResolvedSet) => Job;
  readonly #sets: readonly ResolvedSet[];
  readonly #seed: number;
  readonly #deadline: Deadline;
  #streams: Stream[];
  /** Once slowness has been looked into and found within the limit, files get the real limit. */
  #isSlowButFine = false;

  constructor(
    caseTester: CaseTester,
    jobFor: (set: ResolvedSet) => Job,
    sets: readonly ResolvedSet[],
    seed: number,
    deadline: Deadline,
  ) {
    this.#caseTester = caseTester;
    this.#jobFor = jobFor;
    this.#sets = sets;
    this.#seed = seed;
    this.#deadline = deadline;
    this.#streams = [true, false].flatMap((sweeps) =>
      sets.map((set) => {
        const lastCase = sweeps ? new CaseGenerator(set, seed).sweepLength : Number.POSITIVE_INFINITY;
        return { set, sweeps, lastCase, nextCase: 1, fileCases: FIRST_FILE_CASES };
      }),
    );
  }

  async run(): Promise<Finding | undefined> {
    return (
      (await this.#searchUntil(EARLY_SHARE)) ??
      (await this.#checkAtFullSize()) ??
      (await this.#searchUntil(1))
    );
  }

  get #probeMs(): number | undefined {
    return this.#isSlowButFine ? undefined : SUSPICION_MS + 8 * this.#caseTester.tester.startUpMs;
  }

  async #searchUntil(share: number): Promise<Finding | undefined> {
    const hasTime = (): boolean => this.cases === 0 || this.#deadline.usedMs < share * this.#deadline.totalMs;
    while (hasTime()) {
      const failing = await this.#firstFailure(hasTime);
      const finding = failing && (await this.#lookInto(failing));
      if (finding) return finding;
    }
    return undefined;
  }

  async #lookInto(failing: Failing): Promise<Finding | undefined> {
    const wasProbed = (this.#probeMs ?? Number.POSITIVE_INFINITY) < timeLimitOf(failing.set);
    if (failing.attempt.verdict !== 'TLE' || !wasProbed) return diagnose(this.#caseTester, failing);
    this.#isSlowButFine = true;
    const finding = await diagnoseSlowness(this.#caseTester, failing);
    if (finding) return finding;
    const unhurried = await this.#caseTester.tryCases(failing.set, failing.cases);
    this.cases += unhurried.attempt.cases;
    return unhurried.attempt.verdict === 'AC' ? undefined : diagnose(this.#caseTester, unhurried);
  }

  /** Keeps every core busy until one file fails. One lane more than there are slots prepares the next file. */
  async #firstFailure(hasTime: () => boolean): Promise<Failing | undefined> {
    const found = new AbortController();
    let outcome: { readonly failing: Failing } | { readonly error: unknown } | undefined;
    const lane = async (): Promise<void> => {
      try {
        while (!outcome && hasTime()) {
          const failing = await this.#tryNextFile(found.signal);
          if (failing) outcome ??= { failing };
        }
      } catch (error) {
        if (!(error instanceof Abandoned)) outcome ??= { error };
      }
      if (outcome) found.abort();
    };
    await Promise.all(Array.from({ length: this.#caseTester.tester.slots + 1 }, lane));
    if (outcome && 'error' in outcome) throw outcome.error;
    return outcome?.failing;
  }

  async #tryNextFile(signal: AbortSignal): Promise<Failing | undefined> {
    const stream = this.#streams.shift() as Stream;
    const { set, sweeps, nextCase } = stream;
    const cases = Math.min(stream.fileCases, set.cases, MAX_SHARD_CASES, stream.lastCase - nextCase + 1);
    stream.nextCase += cases;
    if (stream.nextCase <= stream.lastCase) this.#streams.push(stream);

    const job = this.#jobFor(set);
    const started = performance.now();
    const task = {
      kind: 'generate',
      problem: job.address,
      set: set.name,
      seed: this.#seed,
      plan: { sweep: sweeps },
      firstCase: nextCase,
      cases,
      labelsFromOne: true,
    } as const;
    const { input, answers } = await generate(job, task);
    const makingMs = performance.now() - started;
    const attempt = await this.#caseTester.tryInput(set, input, {
      answers: () => answers,
      probeMs: this.#probeMs,
      signal,
    });
    this.#count(attempt.cases);
    if (attempt.verdict !== 'AC') return { set, cases: readInput(set.shape, input), attempt };

    const { startUpMs } = this.#caseTester.tester;
    const room = Math.max(FILE_MS, 4 * startUpMs) / Math.max(1, makingMs + attempt.spentMs - startUpMs);
    stream.fileCases = Math.max(1, Math.floor(cases * Math.min(room, GROWTH)));
    return undefined;
  }

  async #checkAtFullSize(): Promise<Finding | undefined> {
    const set = this.#sets.at(-1) as ResolvedSet;
    for (const extreme of extremesOf(set, this.#seed)) {
      const finding = await this.#grow(set, extreme);
      if (finding) return finding;
    }
    return undefined;
  }

  /** Grows a file of one extreme kind until its time shows whether T such cases fit the limit. */
  async #grow(set: ResolvedSet, extreme: Extreme): Promise<Finding | undefined> {
    const { tester } = this.#caseTester;
    for (let length = 1; !this.#deadline.hasPassed; length = Math.min(length * GROWTH, set.cases)) {
      const started = performance.now();
      const outcome = await this.#caseTester.tryCases(
        set,
        repeated(
          generating(set, () => extreme.draw(length)),
          length,
        ),
        this.#probeMs,
      );
      this.#count(outcome.attempt.cases);
      if (outcome.attempt.verdict !== 'AC') return this.#lookInto(outcome);
      const ownMs = outcome.attempt.spentMs - tester.startUpMs;
      const isTelling = ownMs > FILE_MS + tester.startUpMs;
      if (isTelling && (ownMs / length) * set.cases > timeLimitOf(set))
        return diagnoseSlowness(this.#caseTester, outcome);
      const makingMs = performance.now() - started - outcome.attempt.spentMs;
      if (isTelling || length === set.cases || makingMs > 2 * FILE_MS) break;
    }
    return undefined;
  }

  #count(cases: number): void {
    this.cases += cases;
    const { usedMs, totalMs } = this.#deadline;
    this.#jobFor(this.#sets[0] as ResolvedSet).onProgress?.({
      task: `${this.cases} cases checked`,
      done: Math.min(usedMs, totalMs),
      total: totalMs,
    });
  }
}
