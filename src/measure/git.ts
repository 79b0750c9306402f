import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { errorCode, InputError, JudgeError } from '../model/errors.ts';

export interface GitOptions {
  readonly input?: string;
  readonly env?: Readonly<Record<string, string>>;
}

/** What git printed. Its complaints are InputErrors, since they are about the user's repository. */
export function git(folder: string, args: readonly string[], { input, env }: GitOptions = {}): string {
  // Without the first flag, `status` rewrites the user's index.
  const { status, stdout, stderr, error } = spawnSync('git', ['--no-optional-locks', '-C', folder, ...args], {
    input,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
  });
  if (status === 0) return stdout;
  if (errorCode(error) === 'ENOENT') throw new JudgeError('git is not installed, or is not on PATH');
  const complaint = stderr
    ?.trim()
    .split('\n')[0]
    ?.replace(/^(fatal|error): /, '');
  throw new InputError(`git: ${complaint || error?.message || `${args[0]} failed`}`);
}

export interface WorkTreeState {
  readonly commit?: string;
  /** Whether a tracked file differs from the commit. */
  readonly dirty?: boolean;
}

/** Empty outside a repository, before its first commit, or without git. `ignored` is a file whose changes do not count. */
export function workTreeState(folder: string, ignored: string): WorkTreeState {
  try {
    const [top = '', commit] = git(folder, ['rev-parse', '--show-toplevel', 'HEAD']).trim().split('\n');
    const changed = git(top, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=no']).split(
      '\0',
    );
    return {
      commit,
      dirty: changed.some((entry) => entry !== '' && resolve(top, entry.slice(3)) !== resolve(ignored)),
    };
  } catch {
    return {};
  }
}
