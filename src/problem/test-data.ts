import { closeSync } from 'node:fs';
import { asBuffer, cleanText } from '../files/clean-text.ts';
import { readRange } from '../files/text-source.ts';
import { InputError } from '../model/errors.ts';
import { openRegular } from '../program/index.ts';

/** An input or an answer: bytes in hand, or files to be joined in order. */
export type TestData = Uint8Array | { readonly paths: readonly string[] };

export const NO_DATA: TestData = new Uint8Array();

const MAX_BYTES = 2 ** 30;

/** A regular file, whole. */
export function readWhole(path: string, maxBytes = MAX_BYTES): Buffer {
  const { fd, size } = openRegular(path);
  try {
    if (size > maxBytes)
      throw new InputError(`the file is larger than the limit of ${maxBytes / 2 ** 20} MB`, { file: path });
    return readRange({ name: path, fd, start: 0, end: size, encoding: 'UTF-8' }, 0, size);
  } finally {
    closeSync(fd);
  }
}

/** Files come back as clean text, however they were saved. */
export function readTestData(data: TestData): Buffer {
  if (data instanceof Uint8Array) return asBuffer(data);
  const parts = data.paths.map((path) => readWhole(path));
  return cleanText(parts.length === 1 ? (parts[0] as Buffer) : Buffer.concat(parts));
}
