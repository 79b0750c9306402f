import type { Redis } from 'ioredis';
import { digest } from '../files/digest.ts';
import { CHUNK_BYTES } from './payload.ts';
import { KEYS } from './protocol.ts';

/** The chunks that a worker used last. They are in memory, where no jailed program can find an answer. */
export class ChunkCache {
  readonly #redis: Redis;
  readonly #maxBytes: number;
  /** The least recently used comes first. */
  readonly #chunks = new Map<string, Buffer>();
  readonly #fetching = new Map<string, Promise<Buffer | null>>();
  #bytes = 0;

  constructor(redis: Redis, maxBytes: number) {
    this.#redis = redis;
    this.#maxBytes = maxBytes;
  }

  /** Null if Redis does not have it either. */
  async get(hash: string): Promise<Buffer | null> {
    const cached = this.#chunks.get(hash);
    if (cached) {
      this.#chunks.delete(hash);
      this.#chunks.set(hash, cached);
      return cached;
    }
    const fetching = this.#fetching.get(hash) ?? this.#fetch(hash).finally(() => this.#fetching.delete(hash));
    this.#fetching.set(hash, fetching);
    return fetching;
  }

  async #fetch(hash: string): Promise<Buffer | null> {
    const found = await this.#redis.getBuffer(KEYS.chunk(hash));
    if (!found) return null;
    if (found.length > CHUNK_BYTES || digest(found) !== hash) {
      // Or else the coordinator would find it there, and never send the right one.
      await this.#redis.unlink(KEYS.chunk(hash));
      return null;
    }
    // A copy, since a view would keep the whole of a network buffer alive.
    const bytes = Buffer.allocUnsafeSlow(found.length);
    found.copy(bytes);
    this.#chunks.set(hash, bytes);
    this.#bytes += bytes.length;
    for (const [oldest, { length }] of this.#chunks) {
      if (this.#bytes <= this.#maxBytes) break;
      this.#chunks.delete(oldest);
      this.#bytes -= length;
    }
    return bytes;
  }
}
