// Builds an entry point that every run waits for: one CommonJS bundle, its bytecode, and a stub that loads them.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, posix, resolve } from 'node:path';
import { build } from 'esbuild';
import { precompile } from './precompiled.cjs';

/** Development dependencies that the code imports are bundled, which saves resolving them at each start. */
const external = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies);

const loadersImport = {
  name: 'import-module',
  setup: (hooks) =>
    hooks.onResolve({ filter: /\/import-module\.ts$/ }, () => ({
      path: './precompiled.cjs',
      external: true,
    })),
};

function licences({ inputs }) {
  const folders = Object.keys(inputs).flatMap(
    (input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  return [...new Set(folders)]
    .map(
      (folder) => `/* Includes ${posix.basename(folder)}.\n${readFileSync(`${folder}/LICENSE`, 'utf8')}*/\n`,
    )
    .join('');
}

export async function buildPrecompiled(entry, stub) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    external,
    plugins: [loadersImport],
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__filename', 'import.meta.dirname': '__dirname' },
    minifyWhitespace: true,
    lineLimit: 200,
    write: false,
    metafile: true,
  });
  // esbuild escapes other characters everywhere but in regular expressions and tagged templates.
  const [stray] = outputFiles[0].text.match(/.{0,20}[^\p{ASCII}]/u) ?? [];
  if (stray) throw new Error(`the loader reads only ASCII, so escape the end of: ${stray}`);
  const name = `${posix.basename(stub, '.cjs')}.bundle.cjs`;
  const code = `(function (module, require, __filename, __dirname) {${outputFiles[0].text}})\n`;
  writeFileSync(`dist/${name}`, code + licences(metafile));
  precompile(resolve('dist', name));

  copyFileSync('scripts/precompiled.cjs', 'dist/precompiled.cjs');
  const loader = `./${posix.relative(dirname(stub), 'dist/precompiled.cjs')}`;
  writeFileSync(stub, `#!/usr/bin/env node\nrequire('${loader}').load('${name}', module);\n`, {
    mode: 0o755,
  });
}
