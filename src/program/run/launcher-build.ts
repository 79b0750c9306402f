import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { JudgeError } from '../../model/errors.ts';
import { packageFile } from '../../model/locations.ts';
import { cacheSection, hashOf } from '../build/cache.ts';
import { askTool, findCommands } from './host.ts';

/** The launcher's path, compiling it on first use. Throws JudgeError, saying why, where there can be none. */
export async function launcherPath(cache: string, staging: string): Promise<string> {
  if (process.platform !== 'linux') throw new JudgeError('the launcher needs Linux');
  const folder = packageFile('src/program/launcher');
  const files = readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));
  const key = hashOf([process.arch, ...files.map((file) => readFileSync(file))]);
  const path = join(cacheSection(cache, 'launchers'), key);
  if (existsSync(path)) return path;

  const [compiler] = findCommands(['cc', 'gcc', 'clang']);
  if (!compiler) throw new JudgeError('the launcher needs a C compiler, and none is on PATH');
  const draft = join(staging, 'launcher');
  const args = ['-O2', '-std=gnu11', '-o', draft, ...files.filter((file) => file.endsWith('.c'))];
  // A static launcher forks faster, but some systems lack the static C library.
  let answer = await askTool(compiler, ['-static', ...args], staging);
  if (!answer.ok) answer = await askTool(compiler, args, staging);
  if (!answer.ok) throw new JudgeError(`the launcher does not compile: ${answer.line}`);
  renameSync(draft, path);
  return path;
}
