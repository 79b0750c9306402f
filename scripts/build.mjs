// Builds dist/: the bundles, the SIMD kernel and the type declarations.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, parse, relative } from 'node:path';
import { build } from 'esbuild';
import { INSTALLED_LIBRARIES, licencesOf, requireBuiltIns } from './bundled-libraries.mjs';
import { asCommonJs, asCommonJsPath, withCommonJsChunks } from './common-js.mjs';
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

/** These go into the programs that jamjudge writes, and only an ES module can be cut down to what is used. */
const PARTS_OF_PROGRAMS = ['built-in', 'exported-program', 'solver-program'];
/** These are imported by name, or await at their top. Every other bundle becomes CommonJS. */
const ES_MODULES = [
  'index',
  'commands',
  ...['jailed-job', 'jailed-shard', 'precompile', 'timer'].map((name) => `workers/${name}`),
];
/** The files that a short run starts with, and the bundle that each loads with its cached bytecode. */
const CACHED = { 'cli.cjs': 'start', 'shard.cjs': 'workers/shard', 'supervised.cjs': 'workers/supervised' };

const COMMON = {
  bundle: true,
  external: INSTALLED_LIBRARIES,
  // Only a library's ES modules can be cut down to what is used.
  mainFields: ['module', 'main'],
  platform: 'node',
  target: 'node20',
};
const SPLIT = { ...COMMON, format: 'esm', splitting: true, chunkNames: 'chunks/[name]-[hash]' };
const OWN_PLACE = { 'import.meta.url': '__filename', 'import.meta.dirname': '__dirname' };

/** Every bundle that uses it lies one folder down. */
const apartCodeCache = {
  name: 'code-cache',
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/code-cache\.ts$/ }, () => ({ path: '../code-cache.js', external: true })),
};

function writeBundles({ outputFiles, metafile }) {
  for (const { path, text } of outputFiles) {
    const file = relative('.', path).replaceAll('\\', '/');
    const libraries = metafile.outputs[file].imports.flatMap((each) => (each.external ? each.path : []));
    const isModule = ES_MODULES.some((name) => file.startsWith(`dist/${name}.js`));
    const converted = () => (isModule ? withCommonJsChunks(text) : asCommonJs(text, libraries));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(isModule ? file : asCommonJsPath(file), file.endsWith('.map') ? text : converted());
  }
}

function writeCachedEntries() {
  const hash = createHash('sha256');
  for (const file of readdirSync('dist', { recursive: true }).sort())
    if (file.endsWith('.cjs')) hash.update(readFileSync(`dist/${file}`));
  const id = hash.digest('hex').slice(0, 16);
  for (const [file, bundle] of Object.entries(CACHED)) {
    const loaded = `loadCached(require.resolve('./${bundle}.cjs'), '${id}')`;
    writeFileSync(
      `dist/${file}`,
      `#!/usr/bin/env node\nmodule.exports = require('./code-cache.cjs').${loaded};\n`,
      {
        mode: 0o755,
      },
    );
  }
}

/** Bundled because loading dozens of small modules is much of a short run. */
export async function buildBundles() {
  mkdirSync('dist', { recursive: true });
  for (const name of readdirSync('dist'))
    if (!/kernel/i.test(name)) rmSync(`dist/${name}`, { recursive: true });
  const workers = readdirSync('workers').map((file) => parse(file).name);
  const options = {
    ...SPLIT,
    entryPoints: [
      { in: 'src/index.ts', out: 'index' },
      { in: 'src/cli/start.ts', out: 'start' },
      // For the tests, which run most commands in their own process.
      { in: 'src/cli/commands.ts', out: 'commands' },
      ...workers
        .filter((name) => !PARTS_OF_PROGRAMS.includes(name))
        .map((name) => ({ in: `workers/${name}.ts`, out: `workers/${name}` })),
    ],
    outdir: 'dist',
    define: OWN_PLACE,
    // So that a profile of a built-in solver names its source lines.
    sourcemap: 'external',
    sourcesContent: false,
  };
  const plugins = [requireBuiltIns, apartCodeCache, await gatherModules(options, LOADED_TOGETHER)];
  const bundles = await build({ ...options, plugins, metafile: true, write: false });
  writeBundles(bundles);
  writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licencesOf(bundles.metafile));
  const codeCache = { entryPoints: ['src/files/code-cache.ts'], outfile: 'dist/code-cache.cjs' };
  await build({ ...COMMON, ...codeCache, format: 'cjs', define: OWN_PLACE });
  writeCachedEntries();
  const parts = PARTS_OF_PROGRAMS.map((name) => `workers/${name}.ts`);
  await build({ ...SPLIT, entryPoints: parts, outdir: 'dist/parts', plugins: [requireBuiltIns] });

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
