import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

/** A file shipped with the package. `#root` resolves alike from the sources and from the bundle. */
export function packageFile(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('#root')), ...parts);
}

export function packageVersion(): string {
  return createRequire(import.meta.url)('#root').version;
}

/** The user's cache folder, which may not exist yet. Everything in it can be made again. */
export function cacheFolder(): string {
  const { JAMJUDGE_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (JAMJUDGE_CACHE) return resolve(JAMJUDGE_CACHE);
  if (XDG_CACHE_HOME) return join(XDG_CACHE_HOME, 'jamjudge');
  if (process.platform === 'win32' && LOCALAPPDATA) return join(LOCALAPPDATA, 'jamjudge');
  return join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache', 'jamjudge');
}
