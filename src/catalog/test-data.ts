import { readFileSync, statSync } from 'node:fs';
import { asBuffer, cleanText } from '../files/clean-text.ts';
import { fileError, InputError } from '../model/errors.ts';

/** An input or an answer: bytes in hand, or files to be joined in order. */
export type TestData = Uint8Array | { readonly paths: readonly string[] };

export const NO_DATA: TestData = new Uint8Array();

const MAX_BYTES = 2 ** 30;

/** A regular file, whole. */
export function readWhole(path: string, maxBytes = MAX_BYTES): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new InputError('cannot read: it is not a regular file', { file: path });
    if (stats.size > maxBytes)
      throw new InputError(`the file is larger than the limit of ${maxBytes / 2 ** 20} MB`, { file: path });
    return readFileSync(path);
  } catch (error) {
    throw error instanceof InputError ? error : fileError(error, 'read', path);
  }
}

/** Files come back as clean text, however they were saved. */
export function readTestData(data: TestData): Buffer {
  if (data instanceof Uint8Array) return asBuffer(data);
  const parts = data.paths.map((path) => readWhole(path));
  return cleanText(parts.length === 1 ? (parts[0] as Buffer) : Buffer.concat(parts));
}
