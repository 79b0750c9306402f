// Finished builds. Only the judge writes here; a jail is shown what it needs, read-only.
import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { placeFor } from '../run/workspace.ts';
import { hashOf, readCachedJson } from './cache.ts';

const DAY_MS = 86_400_000;
const UNUSED_MS = 30 * DAY_MS;

export interface BuildContents {
  readonly folder: string;
  readonly files: readonly string[];
  readonly main: string;
  readonly mainClass: string;
}

/** Tells a file from a damaged copy of it. */
type Stamp = (path: string) => string;

export const BY_CONTENT: Stamp = (path) =>
  `${statSync(path).mode} ${createHash('sha1').update(readFileSync(path)).digest('hex')}`;
/** For files so large that reading them would cost much of what they save. */
export const BY_SIZE_AND_TIME: Stamp = (path) => {
  const { size, mtimeMs } = statSync(path);
  // Whole seconds are all that survives a cache's trip through an archive.
  return `${size} ${Math.floor(mtimeMs / 1000)}`;
};

function checksum({ folder, files, main, mainClass }: BuildContents, stamp: Stamp): string {
  return hashOf([main, mainClass, ...files.flatMap((name) => [name, stamp(join(folder, name))])]);
}

/** Undefined if the entry is missing or damaged. */
export function loadBuild(entry: string, stamp: Stamp): BuildContents | undefined {
  const manifest = readCachedJson(join(entry, 'manifest.json'));
  if (!manifest) return undefined;
  try {
    const build = { ...manifest, folder: join(entry, `${manifest.folder}`) } as BuildContents;
    if (checksum(build, stamp) !== manifest.checksum) return undefined;
    const now = new Date();
    if (now.getTime() - statSync(entry).mtimeMs > DAY_MS) utimesSync(entry, now, now);
    return build;
  } catch {
    return undefined;
  }
}

/** The regular files that a compiler left, without links or the hidden folders that hold its caches. */
export function listOutputs(folder: string, prefix = ''): string[] {
  return readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((item) => {
    if (item.isFile()) return [prefix + item.name];
    return item.isDirectory() && !item.name.startsWith('.')
      ? listOutputs(folder, `${prefix}${item.name}/`)
      : [];
  });
}

/** Moves the files into the store. If another process stores the same build first, that one stands. */
export function storeBuild(
  entry: string,
  build: BuildContents,
  stamp: Stamp,
  staging: string,
): BuildContents {
  const draft = mkdtempSync(join(staging, 'build-'));
  // A name of its own, so that a slot which holds a damaged build sees that this is another.
  const name = basename(draft);
  const folder = join(draft, name);
  mkdirSync(folder);
  for (const file of build.files) {
    const path = placeFor(folder, file);
    renameSync(join(build.folder, file), path);
    chmodSync(path, 0o755);
  }
  const manifest = { ...build, folder: name, checksum: checksum({ ...build, folder }, stamp) };
  writeFileSync(join(draft, 'manifest.json'), JSON.stringify(manifest));
  if (existsSync(entry) && !loadBuild(entry, stamp)) dropBuild(entry);
  try {
    renameSync(draft, entry);
    return { ...build, folder: join(entry, name) };
  } catch (error) {
    const theirs = loadBuild(entry, stamp);
    if (!theirs) throw error;
    dropBuild(draft);
    return theirs;
  }
}

export function dropBuild(entry: string): void {
  rmSync(entry, { recursive: true, force: true });
}

/** Drops what has not been used for a month, and all but the `most` that were used last. */
export function dropUnusedBuilds(section: string, most = Number.POSITIVE_INFINITY): void {
  const now = Date.now();
  const entries = readdirSync(section)
    .map((name) => join(section, name))
    .map((path) => ({ path, idleMs: now - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? now) }))
    .sort((a, b) => a.idleMs - b.idleMs);
  for (const [rank, { path, idleMs }] of entries.entries())
    if (idleMs > UNUSED_MS || rank >= most) dropBuild(path);
}
