// Builds dist/: the bundles, the SIMD kernel and the type declarations.
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { build } from 'esbuild';
import { buildPrecompiled } from './build-precompiled.mjs';

rmSync('dist', { recursive: true, force: true });

// Bundled because loading dozens of small modules is much of a short run.
const workers = readdirSync('workers').map((name) => `workers/${name.slice(0, -'.ts'.length)}`);
await build({
  bundle: true,
  packages: 'external',
  platform: 'node',
  target: 'node20',
  entryPoints: [
    { in: 'src/index.ts', out: 'index' },
    ...workers.filter((name) => name !== 'workers/shard').map((name) => ({ in: `${name}.ts`, out: name })),
  ],
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  splitting: true,
  format: 'esm',
});
await buildPrecompiled('src/cli/main.ts', 'dist/cli.cjs');
await buildPrecompiled('workers/shard.ts', 'dist/workers/shard.cjs');

const kernel = await asc.main(
  [
    'src/dataset/simd/index.ts',
    ...['--outFile', 'dist/kernel.wasm', '--enable', 'simd', '--runtime', 'stub'],
    ...[
      '-O3',
      '--noAssert',
      '--importMemory',
      '--noExportMemory',
      '--use',
      'abort=',
      '--disableWarning',
      '112',
    ],
  ],
  { stderr: process.stderr },
);
if (kernel.error) throw kernel.error;

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'scripts/tsconfig.types.json'], {
  stdio: ['ignore', 2, 2],
});
