export class Deadline {
  #started = performance.now();
  readonly totalMs: number;

  constructor(totalMs: number) {
    this.totalMs = totalMs;
  }

  get usedMs(): number {
    return performance.now() - this.#started;
  }

  get hasPassed(): boolean {
    return this.usedMs >= this.totalMs;
  }

  restart(): void {
    this.#started = performance.now();
  }
}
