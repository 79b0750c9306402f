import { chmodSync, lstatSync, readdirSync, renameSync, rmdirSync, unlinkSync } from 'node:fs';
import { sep } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';

const ENTRIES_A_TURN = 500;

function entriesOf(folder: Buffer): Buffer[] {
  return readdirSync(folder, 'buffer').map((name) => Buffer.concat([folder, Buffer.from(sep), name]));
}

/**
 * Empties a folder that a program has had to itself. `rm` is not enough: names may not be UTF-8, folders
 * may have no permissions, and nesting may pass the longest path. So inner folders are moved to the top.
 */
export async function emptyFolder(folder: string): Promise<void> {
  const pending = entriesOf(Buffer.from(folder));
  let handled = 0;
  for (let path = pending.pop(); path; path = pending.pop()) {
    if (!lstatSync(path).isDirectory()) {
      unlinkSync(path);
    } else {
      chmodSync(path, 0o700);
      for (const inner of entriesOf(path)) {
        if (lstatSync(inner).isDirectory()) {
          const moved = Buffer.from(`${folder}${sep}${Math.random()}`);
          chmodSync(inner, 0o700);
          renameSync(inner, moved);
          pending.push(moved);
        } else {
          unlinkSync(inner);
        }
        if (++handled % ENTRIES_A_TURN === 0) await nextTurn();
      }
      rmdirSync(path);
    }
    if (++handled % ENTRIES_A_TURN === 0) await nextTurn();
  }
}
