export const TIME_LIMIT_MS = 30_000;

/** Inference ran out of time, or the tests have no layout that it knows. The message says which. */
export class NotInferred extends Error {}

/** Counted steps end a search, so that its result is the same on any machine. The clock is a last resort. */
export class Budget {
  steps = 0;
  readonly #limitMs: number;
  readonly #start = performance.now();
  #nextLook = 0;

  constructor(limitMs: number) {
    this.#limitMs = limitMs;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps < this.#nextLook) return;
    this.#nextLook = this.steps + 20_000;
    if (performance.now() - this.#start > this.#limitMs)
      throw new NotInferred(`it took longer than its limit of ${this.#limitMs / 1000} s`);
  }
}
