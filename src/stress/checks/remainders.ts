// Where a statement asks for the answer modulo some number, a negative one is wrong, however large the input.

import { NO_CASES, type TestOutcome } from '../../runner/test-runner.ts';
import type { SampleTest } from './referee.ts';

/** -1 often says that there is no answer. */
const NEGATIVE = /(?<!\S)-(?!1(?!\S))[1-9]\d*(?!\S)/;
/** An answer may have other numbers beside a remainder. Those that can be negative show it in so many. */
const ANSWERS_WANTED = 50;

function negativeIn(text: Buffer): string | undefined {
  return text.includes('-') ? NEGATIVE.exec(text.toString('latin1'))?.[0] : undefined;
}

function hasOneNumberEach({ answer, cases }: SampleTest): boolean {
  return (
    answer
      .toString()
      .replace(/Case #\d+:/g, '')
      .match(/\S+/g)?.length === cases.length
  );
}

export class Remainders {
  #answersWanted: number;

  constructor(isAsked: boolean, samples: readonly SampleTest[]) {
    const isPlain = samples.length > 0 && samples.every(hasOneNumberEach);
    this.#answersWanted = isAsked ? (isPlain ? 0 : ANSWERS_WANTED) : Number.POSITIVE_INFINITY;
    for (const { answer } of samples) this.learn(answer);
  }

  /** Takes note of a right answer. */
  learn(answer: Buffer): void {
    if (!Number.isFinite(this.#answersWanted)) return;
    this.#answersWanted = negativeIn(answer) ? Number.POSITIVE_INFINITY : this.#answersWanted - 1;
  }

  /** AC or WA. Undefined where an answer may be negative. */
  check(output: Buffer): TestOutcome | undefined {
    if (this.#answersWanted > 0) return undefined;
    const negative = negativeIn(output);
    const message = negative && `it prints ${negative.slice(0, 30)}, but the statement asks for a remainder`;
    return { verdict: negative ? 'WA' : 'AC', ...NO_CASES, message };
  }
}
