import { MAX_SHARD_CASES } from '../dataset/answer-columns.ts';
import type { ShardResult } from './tasks.ts';

/** Keeps a shard's input, columns and output near the core that works on them. */
export const SHARD_BYTES = 1 << 20;

/** Long against the 0.05 ms that a round trip costs, and short against any run worth timing. */
const TARGET_MS = 20;
const SHORTEST_MS = 1;
/** The first cases may be unusually cheap, so trust in an estimate grows step by step. */
const MAX_GROWTH = 4;
/** The weight that the past keeps at each new shard. */
const MEMORY = 0.5;

/** Sizes shards from what the last ones cost: one costly case, or a hundred thousand cheap ones. */
export class ShardSizer {
  readonly #workers: number;
  #largestSeen = 0;
  #cases = 0;
  #busyMs = 0;
  #bytes = 0;

  constructor(workers: number) {
    this.#workers = workers;
  }

  observe(cases: number, { busyMs, bytes }: Pick<ShardResult, 'busyMs' | 'bytes'>): void {
    this.#largestSeen = Math.max(this.#largestSeen, cases);
    this.#cases = this.#cases * MEMORY + cases;
    this.#busyMs = this.#busyMs * MEMORY + busyMs;
    this.#bytes = this.#bytes * MEMORY + bytes;
  }

  next(remaining: number): number {
    if (this.#cases === 0) return 1;
    const casesPerMs = this.#cases / this.#busyMs;
    // Shards shrink towards the end, so that the workers finish together.
    const share = Math.max(remaining / (4 * this.#workers), SHORTEST_MS * casesPerMs);
    const byBytes = (SHARD_BYTES * this.#cases) / this.#bytes;
    const size = Math.min(
      TARGET_MS * casesPerMs,
      share,
      byBytes,
      this.#largestSeen * MAX_GROWTH,
      MAX_SHARD_CASES,
      remaining,
    );
    return Math.max(1, Math.floor(size));
  }
}
