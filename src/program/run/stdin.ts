import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { fileError, InputError, MachineFault } from '../../model/errors.ts';
import type { Content } from '../execution.ts';

const PIECE_BYTES = 2 ** 20;

export interface Stdin {
  readonly size: number;
  /** Each piece is valid only until the next is taken, so a large file costs one small buffer. */
  readonly pieces: Iterable<Uint8Array>;
  close(): void;
}

function* piecesOf(fd: number, size: number, path: string): Iterable<Uint8Array> {
  const buffer = Buffer.allocUnsafe(Math.min(size, PIECE_BYTES));
  for (let position = 0; position < size; ) {
    const count = readSync(fd, buffer, 0, Math.min(buffer.length, size - position), position);
    if (count === 0) throw new MachineFault(`${path}: the file shrank while it was being read`);
    position += count;
    yield buffer.subarray(0, count);
  }
}

/** Opens a regular file. O_NONBLOCK keeps a named pipe from stalling the judge before it is refused. */
export function openRegular(path: string): { fd: number; size: number } {
  let fd: number;
  try {
    fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  } catch (error) {
    throw fileError(error, 'read', path);
  }
  const stats = fstatSync(fd);
  if (stats.isFile()) return { fd, size: stats.size };
  closeSync(fd);
  throw new InputError('cannot read: it is not a regular file', { file: path });
}

export function openStdin(content: Content = new Uint8Array()): Stdin {
  if (content instanceof Uint8Array) return { size: content.length, pieces: [content], close() {} };
  const { fd, size } = openRegular(content.path);
  return { size, pieces: piecesOf(fd, size, content.path), close: () => closeSync(fd) };
}
