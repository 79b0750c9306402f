import { setMaxListeners } from 'node:events';
import type { Scheduling } from '../execution.ts';
import type { Slot } from './slot.ts';

interface Request {
  readonly alone: boolean;
  grant(slot: Slot): void;
  refuse(reason: unknown): void;
}

/** Hands out slots strictly in order of asking, so that a task which must run alone is never starved. */
export class Scheduler {
  readonly #slots: readonly Slot[];
  readonly #busy = new Map<Slot, Request>();
  /** A Set keeps its order, and lets a withdrawn request leave from the middle. */
  readonly #waiting = new Set<Request>();
  #closed: { reason: unknown } | undefined;
  #onIdle: (() => void) | undefined;

  constructor(slots: readonly Slot[]) {
    this.#slots = slots;
  }

  use<Result>({ alone = false, signal }: Scheduling, task: (slot: Slot) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw this.#closed.reason;
      signal?.throwIfAborted();
      let granted: Slot | undefined;
      const abort = (): void => {
        if (granted) granted.interrupt(signal?.reason);
        else request.refuse(signal?.reason);
        this.#dispatch();
      };
      const request: Request = {
        alone,
        grant: (slot) => {
          granted = slot;
          const release = (): void => {
            signal?.removeEventListener('abort', abort);
            this.#busy.delete(slot);
            this.#dispatch();
          };
          slot.perform(task).finally(release).then(resolve, reject);
        },
        refuse: (reason) => {
          signal?.removeEventListener('abort', abort);
          this.#waiting.delete(request);
          reject(reason);
        },
      };
      // One signal for thousands of queued runs is no leak, and Node must not print that it is.
      if (signal) setMaxListeners(0, signal);
      signal?.addEventListener('abort', abort);
      this.#waiting.add(request);
      this.#dispatch();
    });
  }

  /** Every task, waiting or running, rejects with `reason`. Resolves when nothing is left running. */
  async close(reason: unknown): Promise<void> {
    this.#closed = { reason };
    for (const request of this.#waiting) request.refuse(reason);
    for (const slot of this.#busy.keys()) slot.interrupt(reason);
    if (this.#busy.size > 0) {
      await new Promise<void>((resolve) => {
        this.#onIdle = resolve;
      });
    }
    await Promise.all(this.#slots.map((slot) => slot.stop()));
  }

  #dispatch(): void {
    if (this.#busy.size === 0) this.#onIdle?.();
    for (const request of this.#waiting) {
      const [other] = this.#busy.values();
      const slot = this.#slots.find((candidate) => !this.#busy.has(candidate));
      if (!slot || (other && (other.alone || request.alone))) return;
      this.#waiting.delete(request);
      this.#busy.set(slot, request);
      for (const busy of this.#busy.keys()) busy.crowded = this.#busy.size > 1;
      request.grant(slot);
    }
  }
}
