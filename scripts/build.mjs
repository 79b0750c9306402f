// Builds dist/: the bundles, the SIMD kernel and the type declarations.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });

// Bundled because loading dozens of small modules is much of a short run, in every worker again.
await build({
  entryPoints: [
    { in: 'src/cli/main.ts', out: 'cli' },
    { in: 'src/index.ts', out: 'index' },
    ...readdirSync('workers').map((name) => ({ in: `workers/${name}`, out: `workers/${name.slice(0, -3)}` })),
  ],
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
});
chmodSync('dist/cli.js', 0o755);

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
