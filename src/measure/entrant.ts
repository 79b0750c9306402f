import type { Checked, Clock, Timing } from '../model/measurement.ts';
import { printable } from '../model/printable.ts';
import { type Contender, type Instance, Rejection } from './contender.ts';
import type { Session } from './rounds.ts';
import { estimate } from './statistics.ts';
import type { WorkFile, Workload } from './workload.ts';

/** Beside a pass this long, the compiler's warm-up is too small to be worth a pass of its own. */
const LONG_PASS_MS = 300;
const MESSAGE_CHARACTERS = 2000;

/** Ends a round early. The entrant that threw it now has its verdict. */
export class Withdrawn extends Error {}

/** One contender on one workload. Every spell's answers are checked, so one that is only sometimes right gets no time. */
export class Entrant {
  readonly #contender: Contender;
  readonly #workload: Workload;
  #checked: Checked;
  readonly #rightOutputs: Buffer[] = [];
  #clock: Clock = 'cpu';
  #peakBytes: number | undefined;
  #firstMs: number | undefined;

  constructor(contender: Contender, workload: Workload) {
    this.#contender = contender;
    this.#workload = workload;
    this.#checked = {
      name: contender.name,
      kind: contender.kind,
      verdict: 'AC',
      wrongCases: 0,
      mismatches: [],
    };
  }

  get checked(): Checked {
    return this.#checked;
  }

  get isAccepted(): boolean {
    return this.#checked.verdict === 'AC';
  }

  /** One cold run, alone, before any timing. Gives its time if it was accepted. */
  async check(): Promise<number | undefined> {
    let session: Session | undefined;
    try {
      session = await this.start();
      this.#firstMs = await session.time();
    } catch (error) {
      if (!(error instanceof Withdrawn)) throw error;
    } finally {
      await session?.close();
    }
    return this.#firstMs;
  }

  readonly start = async (): Promise<Session> => {
    const warm = this.#firstMs !== undefined && this.#firstMs < LONG_PASS_MS;
    const instance = await this.#unlessRejected(this.#contender.start(this.#workload, { warm }));
    return { time: () => this.#unlessRejected(this.#time(instance)), close: () => instance.close() };
  };

  timing(samplesMs: readonly number[]): Timing {
    const { median, low, high } = estimate(samplesMs);
    return {
      clock: this.#clock,
      medianMs: median,
      lowMs: low,
      highMs: high,
      casesPerSecond: (this.#workload.facts.cases * 1000) / median,
      peakBytes: this.#peakBytes,
      samplesMs: samplesMs.map((ms) => Number(ms.toPrecision(6))),
    };
  }

  async #time(instance: Instance): Promise<number> {
    const { ms, clock, peakBytes, outputs = [] } = await instance.time();
    for (const [index, output] of outputs.entries())
      if (!this.#rightOutputs[index]?.equals(output)) await this.#checkOutput(index, Buffer.from(output));
    this.#clock = clock;
    // Later instances go over the data many times, which a contest never asks of them.
    this.#peakBytes ??= peakBytes;
    return ms;
  }

  async #checkOutput(index: number, output: Buffer): Promise<void> {
    const file = this.#workload.files[index] as WorkFile;
    const tally = await file.check(output);
    if (tally.wrongCases === 0) {
      this.#rightOutputs[index] = output;
      return;
    }
    const cause = this.#rightOutputs[index]
      ? 'it was right at first, and wrong when run again'
      : tally.message;
    this.#checked = {
      ...this.#checked,
      verdict: 'WA',
      wrongCases: tally.wrongCases,
      mismatches: file.withInputs(tally.mismatches),
      message: file.name === undefined ? cause : `${file.name}: ${cause ?? 'wrong answer'}`,
    };
    throw new Withdrawn();
  }

  async #unlessRejected<Result>(work: Promise<Result>): Promise<Result> {
    try {
      return await work;
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      const cause = printable(error.message.slice(0, MESSAGE_CHARACTERS));
      const mismatches =
        error.case === undefined
          ? []
          : (this.#workload.files[0] as WorkFile).withInputs([{ case: error.case }]);
      const message = error.case === undefined ? cause : `case ${error.case}: ${cause}`;
      this.#checked = {
        ...this.#checked,
        verdict: error.verdict,
        wrongCases: mismatches.length,
        mismatches,
        message,
      };
      throw new Withdrawn();
    }
  }
}

/** Undefined if an entrant was rejected on the way. */
export async function unlessWithdrawn<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Withdrawn) return undefined;
    throw error;
  }
}
