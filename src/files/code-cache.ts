// Loads jamjudge's own bundles, and piscina, with the bytecode that V8 made of them in an earlier run.
// Compiling them anew would be a fifth of a short run. The build keeps this file apart from the bundles, and
// Node itself loads it.
import { readFileSync } from 'node:fs';
import { createRequire, Module } from 'node:module';
import { dirname, join, parse } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { cacheFolder } from '../base/locations.ts';
import { OutputFile } from './output-file.ts';

/** The first line of a cache file. The bytecode of each bundle follows, in this order. */
interface Contents {
  /** V8 checks only the length of a bundle's source, and nothing of the bytecode. */
  readonly build: string;
  readonly checksum: number;
  readonly sizes: readonly (readonly [bundle: string, bytes: number])[];
}

const nodeRequire = createRequire(import.meta.url);
const scripts = new Map<string, Script>();
const files = new Map<string, string>();
let cache: { readonly path: string; readonly build: string; readonly code: Map<string, Buffer> } | undefined;
let hasNewCode = false;

function readCode(path: string, wanted: string): Map<string, Buffer> {
  const code = new Map<string, Buffer>();
  try {
    const file = readFileSync(path);
    let at = file.indexOf(10) + 1;
    const { build, checksum, sizes }: Contents = JSON.parse(file.toString('utf8', 0, at));
    if (build !== wanted || checksum !== crc32(file.subarray(at))) return code;
    for (const [bundle, bytes] of sizes) {
      code.set(bundle, file.subarray(at, at + bytes));
      at += bytes;
    }
  } catch {
    // It is missing or damaged, and will be written again.
  }
  return code;
}

/** The bundles require one another hundreds of times, so each path is worked out once. */
function fileOf(folder: string, name: string, isLibrary: boolean): string {
  const key = `${folder}\0${name}`;
  const file = files.get(key) ?? (isLibrary ? nodeRequire.resolve(join(folder, name)) : join(folder, name));
  files.set(key, file);
  return file;
}

/**
 * Shares Node's table of modules, so that the library, which a problem's module imports, is not loaded twice.
 */
function load(path: string, isLibrary = false): unknown {
  const known = nodeRequire.cache[path];
  if (known) return known.exports;
  const source = readFileSync(path, 'utf8');
  // A library can be updated while the build stays the same.
  const key = isLibrary ? `${path} ${crc32(source)}` : path;
  const cachedData = cache?.code.get(key);
  const script = new Script(Module.wrap(source), { filename: path, cachedData });
  scripts.set(key, script);
  hasNewCode ||= !cachedData || script.cachedDataRejected === true;
  const module = new Module(path);
  const folder = dirname(path);
  const require = (name: string): unknown => {
    if (!name.startsWith('.')) return nodeRequire(name);
    const file = fileOf(folder, name, isLibrary);
    return !isLibrary || file.endsWith('.js') ? load(file, isLibrary) : nodeRequire(file);
  };
  // It is listed before it runs, since a library's files may require one another.
  nodeRequire.cache[path] = Object.assign(module, { filename: path, loaded: true });
  script.runInThisContext()(module.exports, require, module, path, folder);
  return module.exports;
}

/** For an installed CommonJS library that a short run waits for. */
export function requireCached(library: string): unknown {
  return load(nodeRequire.resolve(library), true);
}

/**
 * Each entry point and each command runs its own functions of the same bundles. One cache for all would hold
 * them all, and be slower to load.
 */
export function loadCached(path: string, build: string): unknown {
  const role = [parse(path).name, ...(/^[a-z]{1,9}$/.exec(process.argv[2] ?? '') ?? [])].join('-');
  try {
    const cachePath = join(cacheFolder(), 'code', `${role}-${process.version}-${process.arch}`);
    cache = { path: cachePath, build, code: readCode(cachePath, build) };
  } catch {
    // The user has no home folder.
  }
  return load(path);
}

/**
 * V8 compiles a function when it is first called, so this is best done after the work. Mostly it does
 * nothing.
 */
export function saveCompiledCode(): void {
  if (!cache || !hasNewCode) return;
  hasNewCode = false;
  const { path, build, code } = cache;
  try {
    const file = new OutputFile(path);
    for (const [bundle, script] of scripts) code.set(bundle, script.createCachedData());
    const all = Buffer.concat([...code.values()]);
    const sizes = Array.from(code, ([bundle, { length }]) => [bundle, length] as const);
    file.write(`${JSON.stringify({ build, checksum: crc32(all), sizes } satisfies Contents)}\n`);
    file.write(all);
    file.commit();
  } catch {
    // With no cache, later runs only start more slowly.
  }
}

/** Code that was loaded from a cache cannot use `import()` itself. */
export function importFile(url: string): Promise<Record<string, unknown>> {
  return import(url);
}
