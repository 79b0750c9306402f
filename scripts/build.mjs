// Builds dist/: the bundles, the SIMD kernel and the type declarations.
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { parse } from 'node:path';
import { build } from 'esbuild';
import { INSTALLED_LIBRARIES, licencesOf, requireBuiltIns } from './bundled-libraries.mjs';
import { gatherModules } from './gather-modules.mjs';

/**
 * What start-up needs, what defines a problem, and then what a worker thread, a coordinator and the judge
 * add.
 */
const LOADED_TOGETHER = [
  ['base/locations', 'pool/head-start'],
  [
    'base/errors',
    'base/printable',
    'base/units',
    'shape/problem',
    'base/limits',
    'base/pause',
    'files/open-files',
  ],
  // The tables of options need a group of their own, or they would bring a later one into every start.
  ['options/library', 'options/table', 'files/long-text', 'report/json', 'results/measurement'],
  ['shape/declare/define', 'dataset/file-format', 'dataset/write/answer-text'],
  ['pool/shard-work', 'problem/modules/user-problem', 'problem/resolve', 'check/diff-outputs'],
  ['batch/run', 'batch/gen-files', 'batch/solve', 'pool/supervised'],
  ['judge/judge'],
].map((files) => files.map((file) => `src/${file}.ts`));

/** Bundled because loading dozens of small modules is much of a short run. */
export async function buildBundles() {
  for (const folder of ['dist/chunks', 'dist/workers']) rmSync(folder, { recursive: true, force: true });
  const options = {
    bundle: true,
    external: INSTALLED_LIBRARIES,
    // Only a library's ES modules can be cut down to what is used.
    mainFields: ['module', 'main'],
    platform: 'node',
    target: 'node20',
    entryPoints: [
      { in: 'src/index.ts', out: 'index' },
      { in: 'src/cli/start.ts', out: 'start' },
      // For the tests, which run most commands in their own process.
      { in: 'src/cli/commands.ts', out: 'commands' },
      ...readdirSync('workers').map((file) => ({
        in: `workers/${file}`,
        out: `workers/${parse(file).name}`,
      })),
    ],
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    splitting: true,
    // So that a profile of a built-in solver names its source lines.
    sourcemap: 'external',
    sourcesContent: false,
    format: 'esm',
  };
  const plugins = [requireBuiltIns, await gatherModules(options, LOADED_TOGETHER)];
  const { metafile } = await build({ ...options, plugins, metafile: true });
  writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licencesOf(metafile));
  writeFileSync('dist/cli.cjs', "#!/usr/bin/env node\nimport('./start.js');\n", { mode: 0o755 });

  rmSync('dist/types', { recursive: true, force: true });
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'scripts/tsconfig.types.json'], {
    stdio: ['ignore', 2, 2],
  });
}

export async function buildKernel() {
  const { default: asc } = await import('assemblyscript/asc');
  const flags = '--enable simd --runtime stub -O3 --noAssert --importMemory --noExportMemory --use abort=';
  const { error } = await asc.main(
    [
      'src/dataset/simd/index.ts',
      '--outFile',
      'dist/kernel.wasm',
      '--disableWarning',
      '112',
      ...flags.split(' '),
    ],
    { stderr: process.stderr },
  );
  if (error) throw error;
}
