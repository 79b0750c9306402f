// Builds dist/: the bundles, the SIMD kernel and the type declarations.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { build } from 'esbuild';
import { buildPrecompiled } from './build-precompiled.mjs';

rmSync('dist', { recursive: true, force: true });

// Bundled because loading dozens of small modules is much of a short run.
const workers = ['jailed-job', 'jailed-shard', 'solver-program', 'timer'];
await build({
  bundle: true,
  packages: 'external',
  platform: 'node',
  target: 'node20',
  entryPoints: [
    { in: 'src/index.ts', out: 'index' },
    ...workers.map((name) => ({ in: `workers/${name}.ts`, out: `workers/${name}` })),
  ],
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  splitting: true,
  format: 'esm',
});
await buildPrecompiled('src/cli/main.ts', 'dist/cli.cjs');
await buildPrecompiled('workers/shard.ts', 'dist/workers/shard.cjs');

await buildPrecompiled('workers/supervised.ts', 'dist/workers/supervised.cjs');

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
