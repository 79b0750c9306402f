import { closeSync, mkdirSync, openSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileError, JudgeError, messageOf } from '../model/errors.ts';
import { cacheFolder } from '../model/locations.ts';
import { temporaryName } from './output-file.ts';
import type { TextFile } from './source.ts';

function openUnlinked(folder: string): number {
  mkdirSync(folder, { recursive: true });
  const path = join(folder, temporaryName());
  const fd = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return fd;
}

/** Working space on disk. It has no name from the moment it is made, so not even a kill leaves it behind. */
export class ScratchFile {
  readonly #fd: number;
  readonly #folder: string;
  #size = 0;

  constructor() {
    // The cache folder comes first because the temporary folder is often held in memory.
    let fault: unknown;
    for (const folder of [cacheFolder(), tmpdir()]) {
      try {
        this.#fd = openUnlinked(folder);
        this.#folder = folder;
        return;
      } catch (error) {
        fault ??= error;
      }
    }
    throw new JudgeError(
      `cannot make a scratch file (${messageOf(fault)}); set JAMJUDGE_CACHE to a writable folder`,
    );
  }

  get size(): number {
    return this.#size;
  }

  write(data: Uint8Array | string): void {
    const bytes = typeof data === 'string' ? Buffer.from(data) : data;
    try {
      writeFileSync(this.#fd, bytes);
    } catch (error) {
      throw fileError(error, 'write', `a scratch file in ${this.#folder}`);
    }
    this.#size += bytes.length;
  }

  /** What has been written so far, valid until `close`. */
  asText(name: string): TextFile {
    return { name, fd: this.#fd, start: 0, end: this.#size, encoding: 'UTF-8' };
  }

  close(): void {
    closeSync(this.#fd);
  }
}
