import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { writeWhole } from '../../files/output-file.ts';
import { JudgeError } from '../../model/errors.ts';
import { askTool, findCommands } from '../run/host.ts';
import { isSystemPath } from '../run/jail.ts';
import { cacheSection, hashOf, readCachedJson } from './cache.ts';
import type { Language } from './languages.ts';

export interface Toolchain {
  /** The real executable, past any shim or link. Empty for a language that needs none. */
  readonly path: string;
  readonly version: string;
  readonly linksStatically: boolean;
}

export interface ToolchainSearch {
  readonly cache: string;
  /** A private folder of the cache. Tools are asked from there, away from any project's version files. */
  readonly staging: string;
  /** Ask the tools again instead of trusting the cache. */
  readonly fresh?: boolean;
}

export class MissingToolchain extends JudgeError {
  readonly reason: string;

  constructor(language: Language, reason: string) {
    super(`no toolchain for ${language.name}: ${reason}; ${language.install}`);
    this.reason = reason;
  }
}

/** A version manager can point its shim elsewhere without touching any file that we look at. */
const SHIM_TRUST_MS = 10 * 60_000;
const SHIM_VARIABLES = ['PYENV_VERSION', 'RUSTUP_TOOLCHAIN', 'RUSTUP_HOME', 'GOROOT'];
const TOOLCHAIN_FOLDERS = ['bin', 'lib', 'lib64', 'libexec', 'include'];

function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return `${path} ${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`;
}

/** Keeps the name that it was called by where it can: clang++ is a link to clang, and acts by its name. */
function realTool(path: string): string {
  const real = realpathSync(path);
  const named = join(dirname(real), basename(path));
  return existsSync(named) && realpathSync(named) === real ? named : real;
}

async function linksStatically(tool: string, language: Language, staging: string): Promise<boolean> {
  const wanted = [...language.flags, ...(language.compile ?? [])].includes('{static}');
  if (!wanted || process.platform !== 'linux') return false;
  const libraries = ['libc.a', 'libm.a', ...(tool.includes('++') ? ['libstdc++.a'] : [])];
  const answers = await Promise.all(
    libraries.map((name) => askTool(tool, [`-print-file-name=${name}`], staging)),
  );
  return answers.every(({ ok, line }) => ok && isAbsolute(line));
}

async function examine(found: string, language: Language, staging: string): Promise<Toolchain | undefined> {
  let path = found;
  if (language.locateArgs) {
    const { ok, line } = await askTool(found, language.locateArgs, staging);
    if (!ok) return undefined;
    const located = [join(line, 'bin', basename(found)), line].filter(isAbsolute);
    path = findCommands(located).next().value ?? found;
  }
  path = realTool(path);
  // A compiler cache needs a home folder, and the compiler that it stands for is further along PATH.
  if (/^s?ccache$/.test(basename(realpathSync(path)))) return undefined;
  const { ok, line } = await askTool(path, language.versionArgs, staging);
  if (!ok) return undefined;
  return { path, version: line, linksStatically: await linksStatically(path, language, staging) };
}

function recall(file: string): Toolchain | undefined {
  const { path, version, linksStatically, stamp, expiresAt } = readCachedJson(file) ?? {};
  if (typeof path !== 'string' || typeof version !== 'string' || stamp !== stampOf(path)) return undefined;
  if (typeof expiresAt === 'number' && expiresAt < Date.now()) return undefined;
  return { path, version, linksStatically: linksStatically === true };
}

/** Starts no process when the executables on PATH are the ones seen last time. */
export async function findToolchain(language: Language, search: ToolchainSearch): Promise<Toolchain> {
  if (language.tools.length === 0) return { path: '', version: '', linksStatically: false };
  const candidates = [...new Set(findCommands(language.tools))];
  const settings = SHIM_VARIABLES.map((name) => process.env[name] ?? '');
  const key = hashOf([JSON.stringify(language), ...settings, ...candidates.map(stampOf)]);
  const file = join(cacheSection(search.cache, 'toolchains'), `${key}.json`);
  const known = search.fresh ? undefined : recall(file);
  if (known) return known;

  for (const candidate of candidates) {
    const toolchain = await examine(candidate, language, search.staging);
    if (!toolchain) continue;
    const viaShim = realpathSync(candidate) !== realpathSync(toolchain.path);
    const expiresAt = viaShim ? Date.now() + SHIM_TRUST_MS : undefined;
    writeWhole(file, JSON.stringify({ ...toolchain, stamp: stampOf(toolchain.path), expiresAt }));
    return toolchain;
  }
  const fault = candidates[0]
    ? `${candidates[0]} does not work`
    : `${language.tools.join(' or ')} was not found`;
  throw new MissingToolchain(language, fault);
}

/** What the jail must show of a toolchain. Never its whole parent folder, which may be someone's home. */
export function readablePaths(language: Language, { path }: Toolchain): string[] {
  const extra = language.readable ?? [];
  const paths = extra.filter(isAbsolute);
  if (path && basename(dirname(path)) === 'bin') {
    paths.push(...[...TOOLCHAIN_FOLDERS, ...extra].map((name) => resolve(path, '../..', name)));
  } else if (path) {
    paths.push(path);
  }
  // In /usr the standard folders are shown already, and the extra ones, such as src, are not the tool's.
  const isShared = (item: string): boolean =>
    !extra.includes(item) && /^(\/usr(\/local)?)?\/[^/]+$/.test(item);
  return [...new Set(paths)].filter((item) => !isSystemPath(item) && !isShared(item) && existsSync(item));
}

/** The PATH for a compiler or program. Elsewhere than on Linux there is no jail, and no fixed places. */
export function searchPath({ path }: Toolchain): string {
  const system = process.platform === 'linux' ? '/usr/local/bin:/usr/bin:/bin' : (process.env.PATH ?? '');
  return path ? `${dirname(path)}${delimiter}${system}` : system;
}
