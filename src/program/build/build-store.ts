// Finished builds. Only the judge writes here; a jail is shown one build at a time, read-only.
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { placeFor } from '../run/workspace.ts';
import { isStringList, readCachedJson } from './cache.ts';

const DAY_MS = 86_400_000;
const UNUSED_MS = 30 * DAY_MS;

export interface Manifest {
  readonly files: readonly string[];
  readonly main: string;
  readonly mainClass: string;
}

export function filesFolder(entry: string): string {
  return join(entry, 'files');
}

/** Undefined if the entry is missing or has lost a file. */
export function loadBuild(entry: string): Manifest | undefined {
  const { files, main, mainClass } = readCachedJson(join(entry, 'manifest.json')) ?? {};
  if (!isStringList(files) || typeof main !== 'string' || typeof mainClass !== 'string') return undefined;
  if (!files.every((name) => existsSync(join(filesFolder(entry), name)))) return undefined;
  const now = new Date();
  if (now.getTime() - statSync(entry).mtimeMs > DAY_MS) utimesSync(entry, now, now);
  return { files, main, mainClass };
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

/** Moves the files out of `from`. If another process stores the same build first, that one stands. */
export function storeBuild(entry: string, manifest: Manifest, from: string, staging: string): Manifest {
  const draft = mkdtempSync(join(staging, 'build-'));
  mkdirSync(filesFolder(draft));
  for (const name of manifest.files) {
    const path = placeFor(filesFolder(draft), name);
    renameSync(join(from, name), path);
    chmodSync(path, 0o755);
  }
  writeFileSync(join(draft, 'manifest.json'), JSON.stringify(manifest));
  if (existsSync(entry) && !loadBuild(entry)) rmSync(entry, { recursive: true, force: true });
  try {
    renameSync(draft, entry);
    return manifest;
  } catch (error) {
    const theirs = loadBuild(entry);
    if (!theirs) throw error;
    rmSync(draft, { recursive: true });
    return theirs;
  }
}

export function dropUnusedBuilds(section: string): void {
  for (const name of readdirSync(section)) {
    const usedAt = statSync(join(section, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - usedAt > UNUSED_MS) rmSync(join(section, name), { recursive: true, force: true });
  }
}
