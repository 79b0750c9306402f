// Builds dist/: the bundles, the SIMD kernel and the type declarations.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });

// Bundled because loading dozens of small modules is much of a short run.
const bundling = { bundle: true, packages: 'external', platform: 'node', target: 'node20' };
const workers = readdirSync('workers').map((name) => `workers/${name.slice(0, -'.ts'.length)}`);
await build({
  ...bundling,
  entryPoints: [
    { in: 'src/index.ts', out: 'index' },
    ...workers.filter((name) => name !== 'workers/shard').map((name) => ({ in: `${name}.ts`, out: name })),
  ],
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  splitting: true,
  format: 'esm',
});
// Every run waits for these two, and a single CommonJS file starts soonest. What they import lazily stays lazy.
await build({
  ...bundling,
  entryPoints: [
    { in: 'src/cli/main.ts', out: 'cli' },
    { in: 'workers/shard.ts', out: 'workers/shard' },
  ],
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
  minifyWhitespace: true,
  lineLimit: 200,
  define: { 'import.meta.url': '__filename' },
});
chmodSync('dist/cli.cjs', 0o755);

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
