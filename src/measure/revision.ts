// A copy of files as they were at a git revision. The work tree, the index and the refs are only read.

import { existsSync, mkdirSync, mkdtempSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative, sep } from 'node:path';
import { realFile } from '../files/real-file.ts';
import { InputError } from '../model/errors.ts';
import { isInside } from '../program/index.ts';
import { git } from './git.ts';

/** What a module or a program can import. A repository of problems may hold gigabytes of test data, which stay where they are. */
const IMPORTABLE =
  /\.(?:[cm]?[jt]sx?|json|txt|py|rs|[ch](?:[ch]|pp|xx|\+\+)?|in[cl]|[it]pp|tcc)$|\/[a-z_]+$/i;
const MAX_IMPORTABLE_BYTES = 8 * 2 ** 20;
const SYMBOLIC_LINK = '120000';

export interface OldCopy {
  /** Where the file or folder that was asked for now lies. */
  readonly path: string;
  /** Takes the copy's own folder out of the paths in a message. */
  tidy(message: string): string;
  /** The copy's version of a folder of the repository, if it has one; else the folder itself. */
  relocate(folder: string): string;
  remove(): void;
}

function commitOf(top: string, revision: string): string {
  try {
    return git(top, ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`]).trim();
  } catch {
    throw new InputError(`git knows no revision "${revision}" in ${top}; in a shallow clone, fetch it first`);
  }
}

/** Packages are not in git, so the old code gets the ones that are installed now. */
function linkPackages(top: string, copy: string, names: readonly string[]): void {
  const projects = names.filter((name) => /(?:^|\/)package\.json$/.test(name)).map((name) => dirname(name));
  for (const folder of new Set(['.', ...projects])) {
    const [installed, link] = [join(top, folder, 'node_modules'), join(copy, folder, 'node_modules')];
    if (existsSync(installed) && !existsSync(link)) symlinkSync(installed, link, 'junction');
  }
}

/** Copies a file or a folder, and whatever it might import from its repository. */
export function copyAtRevision(path: string, revision: string): OldCopy {
  const real = realFile(path);
  const top = realFile(
    git(statSync(real).isDirectory() ? real : dirname(real), ['rev-parse', '--show-toplevel']).trim(),
  );
  const commit = commitOf(top, revision);
  const wanted = relative(top, real).split(sep).join('/');
  const isWanted = (name: string): boolean =>
    wanted === '' || name === wanted || name.startsWith(`${wanted}/`);

  const entries = git(top, ['ls-tree', '-r', '-l', '-z', commit])
    .split('\0')
    .flatMap((line) => {
      const [, mode, id, size, name] = /^(\d+) blob (\w+) +(\d+)\t(.*)$/s.exec(line) ?? [];
      if (name === undefined) return [];
      const mayBeImported =
        mode === SYMBOLIC_LINK || (IMPORTABLE.test(name) && Number(size) <= MAX_IMPORTABLE_BYTES);
      return isWanted(name) || mayBeImported ? [{ name, line: `${mode} ${id}\t${name}\0` }] : [];
    });
  const names = entries.map((entry) => entry.name);
  if (!names.some(isWanted)) throw new InputError(`it is not in git at ${revision}`, { file: path });

  const folder = mkdtempSync(join(tmpdir(), 'jamjudge-revision-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  try {
    const copy = join(folder, 'tree');
    const inCopy = new RegExp(`[^\\s"]*${basename(folder)}[\\\\/]tree[\\\\/]`, 'g');
    mkdirSync(copy);
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    // A split index would leave its shared half in the user's .git folder.
    const settings = ['-c', 'core.splitIndex=false'];
    git(top, [...settings, 'update-index', '-z', '--index-info'], {
      env,
      input: entries.map((entry) => entry.line).join(''),
    });
    git(top, [...settings, 'checkout-index', '--all', `--prefix=${copy}/`], { env });
    linkPackages(top, copy, names);
    const relocate = (other: string): string => {
      const old = join(copy, relative(top, other));
      return isInside(top, other) && existsSync(old) ? realFile(old) : other;
    };
    return { path: join(copy, wanted), relocate, tidy: (message) => message.replace(inCopy, ''), remove };
  } catch (error) {
    remove();
    throw error;
  }
}
