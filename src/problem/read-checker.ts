import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Checker } from '../check/checker.ts';
import type { ProtocolName } from '../model/checker-protocol.ts';
import { InputError } from '../model/errors.ts';
import { readSource, type Source } from '../program/index.ts';
import { isFolder } from './folders.ts';

export function textOf({ files }: Source): string {
  return Object.values(files)
    .map((content) => Buffer.from(content).toString())
    .join('\n');
}

/** A jury's program. Its links may lead anywhere, and its first line may ask for Python 2. */
export function readJuryProgram(path: string): Source {
  const source = readSource(path, { followLinks: true });
  return /^#!.*python2/.test(textOf(source)) ? { ...source, language: 'python2' } : source;
}

/** The headers that a lone file includes, from its folder or the one above, where testlib keeps its own. */
function headersOf(path: string, text: string): string[] {
  const names = new Set(
    Array.from(text.matchAll(/^[ \t]*#[ \t]*include *["<]([\w.-]+\.h(?:pp)?)[">]/gm), (found) => found[1]),
  );
  return [...names].flatMap((name = '') => {
    const header = [join(dirname(path), name), join(dirname(path), '..', name)].find(existsSync);
    if (!header && name === 'testlib.h')
      throw new InputError('it includes testlib.h; put a copy of that beside it', { file: path });
    return header ?? [];
  });
}

/** Whether a Code Jam judge gives its verdict in a file and not by its exit code. */
export function writesStatusFile(text: string): boolean {
  return /status: /.test(text) && /\bINVALID\b/.test(text);
}

/** A checker that the user names. Unless the protocol is given, it is testlib's for code that uses testlib.h. */
export function readChecker(path: string, given?: ProtocolName): Checker {
  const source = readJuryProgram(path);
  const text = textOf(source);
  const headers = isFolder(path) ? [] : headersOf(path, text);
  const protocol = given ?? (/# *include *["<]testlib\.h/.test(text) ? 'testlib' : 'icpc');
  return {
    source: { ...source, support: readSource(headers).files },
    protocol,
    statusFile: protocol === 'codejam' && writesStatusFile(text),
  };
}
