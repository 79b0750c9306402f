// Node 20 cannot load TypeScript, so the benchmarks are bundled first.
import { build } from 'esbuild';

const outfile = '.jamjudge/bench.mjs';
await build({
  entryPoints: ['bench/main.ts'],
  outfile,
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});
await import(`../${outfile}`);
