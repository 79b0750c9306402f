import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { digest } from '../files/digest.ts';
import { writeWhole } from '../files/output-file.ts';
import { fileError } from '../model/errors.ts';
import type { JudgeResult } from '../model/judge-result.ts';
import { readWhole } from '../problem/test-data.ts';

const FORMAT = 1;

function lineFor(key: string, result: JudgeResult): string {
  return `${JSON.stringify({ format: FORMAT, key, sum: digest(JSON.stringify(result)).slice(0, 16), result })}\n`;
}

/** Results by a hash of all that they depend on, a line each. A line that is torn or altered is judged again. */
export class Journal {
  readonly #path: string;
  readonly #earlier = new Map<string, JudgeResult>();
  readonly #current = new Map<string, JudgeResult>();

  constructor(path: string) {
    this.#path = path;
    const bytes = existsSync(path) ? readWhole(path) : Buffer.alloc(0);
    for (let start = 0, end = bytes.indexOf(10); end >= 0; start = end + 1, end = bytes.indexOf(10, start))
      this.#recall(bytes.toString('utf8', start, end + 1));
    // This ends a torn last line, and finds a folder that cannot be written before any work is done.
    this.#append(bytes.length > 0 && bytes.at(-1) !== 10 ? '\n' : '');
  }

  find(key: string): JudgeResult | undefined {
    const result = this.#earlier.get(key);
    if (result) this.#current.set(key, result);
    return result;
  }

  add(key: string, result: JudgeResult): void {
    this.#current.set(key, result);
    this.#append(lineFor(key, result));
  }

  /** Drops the results that this run had no use for. */
  compact(): void {
    writeWhole(
      this.#path,
      Buffer.concat(Array.from(this.#current, (entry) => Buffer.from(lineFor(...entry)))),
    );
  }

  #recall(line: string): void {
    try {
      const { key, result } = JSON.parse(line);
      if (line === lineFor(key, result)) this.#earlier.set(key, result);
    } catch {
      // Not a line that this version wrote in full.
    }
  }

  #append(text: string): void {
    try {
      mkdirSync(dirname(this.#path), { recursive: true });
      appendFileSync(this.#path, text);
    } catch (error) {
      throw fileError(error, 'write', this.#path);
    }
  }
}
