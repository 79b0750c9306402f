// A library among package.json's devDependencies that the source imports is bundled, so that users install
// only the part of it that jamjudge uses. One among the dependencies is installed beside jamjudge as usual.
import { readdirSync, readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { join } from 'node:path';

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

export const INSTALLED_LIBRARIES = Object.keys(manifestOf('.').dependencies);

/**
 * The bundles are ES modules, which have no `require`, so a library that requires a part of Node gets it from
 * `process`. To import that part would also load all that it exports lazily.
 */
export const requireBuiltIns = {
  name: 'require-built-ins',
  setup({ onLoad, onResolve }) {
    onResolve({ filter: new RegExp(`^(node:.*|${builtinModules.join('|')})$`) }, ({ path, kind }) =>
      kind === 'require-call'
        ? { path: path.replace(/^(node:)?/, 'node:'), namespace: 'required' }
        : undefined,
    );
    onLoad({ filter: /./, namespace: 'required' }, ({ path }) => {
      const loaded = `process.getBuiltinModule('${path}')`;
      // commander requires this at once, for a feature that is not used, and it takes 5 ms to load.
      const isPutOff = path === 'node:child_process';
      const exported = isPutOff ? `new Proxy({}, { get: (_, name) => ${loaded}[name] })` : loaded;
      return { contents: `module.exports = ${exported};` };
    });
  },
};

/** The licence of each package that has code in the bundles. `metafile` is esbuild's account of the build. */
export function licencesOf(metafile) {
  const folders = Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  return [...new Set(folders)]
    .sort()
    .map((folder) => {
      const { name, version } = manifestOf(folder);
      const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
      if (files.length === 0) throw new Error(`${name} has no licence file to ship with its code`);
      const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
      return `===== ${name} ${version} =====\n\n${texts.join('\n\n')}\n`;
    })
    .join('\n');
}
