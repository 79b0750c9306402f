interface Visitor {
  readonly alone: boolean;
  admit(): void;
}

/** Lets a limited number of tasks run at once, in order of asking. */
export class Gate {
  readonly #capacity: () => number;
  readonly #inside = new Set<Visitor>();
  readonly #waiting = new Set<Visitor>();

  constructor(capacity: () => number) {
    this.#capacity = capacity;
  }

  /** The signal only withdraws a task that is still waiting. */
  pass<Result>(
    task: () => Promise<Result>,
    { alone = false, signal }: { alone?: boolean; signal?: AbortSignal },
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const withdraw = (): void => {
        leave();
        reject(signal?.reason);
      };
      const leave = (): void => {
        this.#waiting.delete(visitor);
        this.#inside.delete(visitor);
        this.#admit();
      };
      const visitor: Visitor = {
        alone,
        admit: () => {
          signal?.removeEventListener('abort', withdraw);
          task().finally(leave).then(resolve, reject);
        },
      };
      signal?.addEventListener('abort', withdraw, { once: true });
      this.#waiting.add(visitor);
      this.#admit();
    });
  }

  #admit(): void {
    for (const visitor of this.#waiting) {
      const [other] = this.#inside;
      if (other && (other.alone || visitor.alone || this.#inside.size >= this.#capacity())) return;
      this.#waiting.delete(visitor);
      this.#inside.add(visitor);
      visitor.admit();
    }
  }
}
