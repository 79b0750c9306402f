// Users' TypeScript needs no build step and no local install: each module is bundled into the cache.

import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, BuildOptions, BuildResult, Plugin } from 'esbuild';
import { InputError } from '../../base/errors.ts';
import { packageFile } from '../../base/locations.ts';
import { importFile } from '../../files/code-cache.ts';
import { digest } from '../../files/digest.ts';
import { writeWhole } from '../../files/output-file.ts';
import { realFile } from '../../files/real-file.ts';
import { writableCacheFolder } from '../../files/scratch-file.ts';
import { shownPath } from '../../files/shown-path.ts';

/** A module cannot be built as it is written. */
export class ModuleMistake extends InputError {}

/** What a bundle was made from. While none of it changes, esbuild is not even loaded. */
interface Manifest {
  readonly bundle: string;
  readonly inputs: Readonly<Record<string, string>>;
}

// Lets a bundled CommonJS dependency require Node's own modules.
const REQUIRE = "import { createRequire as __requireFrom } from 'node:module';";

function hashOf(content: string | Uint8Array): string {
  return digest(content).slice(0, 32);
}

/**
 * Runs esbuild in memory, with `jamjudge` standing for `api`.
 * A mistake in the sources is named with its line.
 */
export async function buildModule(
  entry: string,
  api: { path: string; external: boolean },
  options: BuildOptions,
): Promise<BuildResult<{ write: false; metafile: true }>> {
  const { build } = await import('esbuild');
  const ownApi: Plugin = {
    name: 'jamjudge',
    setup: (hooks) => hooks.onResolve({ filter: /^jamjudge$/ }, () => api),
  };
  const url = JSON.stringify(pathToFileURL(entry).href);
  try {
    return await build({
      bundle: true,
      platform: 'node',
      format: 'esm',
      target: 'node20',
      logLevel: 'silent',
      absWorkingDir: dirname(entry),
      plugins: [ownApi],
      banner: { js: `${REQUIRE} const require = __requireFrom(${url});` },
      define: { 'import.meta.url': url, 'import.meta.dirname': JSON.stringify(dirname(entry)) },
      ...options,
      write: false,
      metafile: true,
    });
  } catch (error) {
    const [mistake] = (error as Partial<BuildFailure>).errors ?? [];
    if (!mistake) throw error;
    const { file = entry, line } = mistake.location ?? {};
    throw new ModuleMistake(mistake.text, { file: shownPath(resolve(dirname(entry), file)), line });
  }
}

function freshBundle(manifestPath: string): string | undefined {
  try {
    const { bundle, inputs }: Manifest = JSON.parse(readFileSync(manifestPath, 'utf8'));
    const unchanged = Object.entries(inputs).every(([path, hash]) => hashOf(readFileSync(path)) === hash);
    // A bundle is named by its content, so one that was damaged is known by its name.
    return unchanged && basename(bundle, '.mjs') === hashOf(readFileSync(bundle)) ? bundle : undefined;
  } catch {
    return undefined;
  }
}

function apiUrl(): string {
  return pathToFileURL(packageFile('dist/index.js')).href;
}

function manifestPathOf(entry: string): string {
  return join(writableCacheFolder(), 'modules', `${hashOf(`${apiUrl()} ${entry}`)}.json`);
}

/**
 * The path of an ES module that holds the file and all that it imports.
 * Its name changes with its content.
 */
export async function bundleModule(path: string): Promise<string> {
  const entry = realFile(path);
  const manifestPath = manifestPathOf(entry);
  const folder = dirname(manifestPath);
  const cached = freshBundle(manifestPath);
  if (cached) return cached;

  const options: BuildOptions = {
    entryPoints: [entry],
    outdir: folder,
    sourcemap: 'inline',
    sourcesContent: false,
  };
  const { outputFiles, metafile } = await buildModule(entry, { path: apiUrl(), external: true }, options);
  if (!Object.values(metafile.outputs).some((output) => output.exports.includes('default'))) {
    throw new InputError('the module has no `export default`', { file: path, line: 1 });
  }
  const code = outputFiles[0]?.contents as Uint8Array;
  const bundle = join(folder, `${hashOf(code)}.mjs`);
  const sources = Object.keys(metafile.inputs)
    .map((input) => resolve(dirname(entry), input))
    .filter(existsSync);
  const manifest: Manifest = {
    bundle,
    inputs: Object.fromEntries(sources.map((source) => [source, hashOf(readFileSync(source))])),
  };
  writeWhole(bundle, code);
  writeWhole(manifestPath, JSON.stringify(manifest));
  return bundle;
}

/** The file and all that it imports. */
export async function sourcesOfModule(path: string): Promise<string[]> {
  await bundleModule(path);
  const { inputs }: Manifest = JSON.parse(readFileSync(manifestPathOf(realFile(path)), 'utf8'));
  return Object.keys(inputs);
}

/** The default export, of a CommonJS module too. */
export async function importDefault(bundle: string): Promise<unknown> {
  const exported = (await importFile(pathToFileURL(bundle).href)).default as
    | { readonly __esModule?: boolean; readonly default?: unknown }
    | undefined;
  return exported?.__esModule ? exported.default : exported;
}
