import { fstatSync, writeFileSync } from 'node:fs';
import picocolors from 'picocolors';
import { errorCode, fileError } from '../model/errors.ts';
import { printable } from '../model/printable.ts';
import type { Palette } from '../report/terminal.ts';

/** Whoever was reading stdout has gone, as `head` does. */
export class ClosedPipe extends Error {}

function writeToStream(data: Uint8Array | string): Promise<void> {
  // The callback below gets every error, so the event needs only to be heard.
  if (process.stdout.listenerCount('error') === 0) process.stdout.on('error', () => {});
  return new Promise((resolve, reject) =>
    process.stdout.write(data, (error) => (error ? reject(error) : resolve())),
  );
}

export async function print(data: Uint8Array | string): Promise<void> {
  try {
    // Node's stream for a file ignores a short write, which is how a full disk first shows.
    if (fstatSync(1).isFile()) writeFileSync(1, data);
    else await writeToStream(data);
  } catch (error) {
    throw ['EPIPE', 'ECONNRESET'].includes(errorCode(error) ?? '')
      ? new ClosedPipe()
      : fileError(error, 'write', 'stdout');
  }
}

export function warn(message: string): void {
  if (process.stderr.listenerCount('error') === 0) process.stderr.on('error', () => {});
  process.stderr.write(`jamjudge: ${printable(message)}\n`);
}

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== 'dumb';
}

export function stdoutPalette(): Palette {
  return picocolors.createColors(isTerminal(process.stdout) && !process.env.NO_COLOR);
}
