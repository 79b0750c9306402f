// esbuild splits code only into ES modules, and V8's bytecode can be cached only for scripts. So the bundles'
// imports and exports are rewritten here. Every line keeps its number, and the source maps stay right.
import { compileFunction } from 'node:vm';

const IMPORT = /^import (?:(\{[^}]*\}|(?:\* as )?[\w$]+) from )?"([^"]+)";$/gm;
const LAZY_IMPORT = /\bimport\("([^"]+)"\)/g;
/** It is the last statement. Only the licences of libraries may follow it. */
const EXPORT = /^export (\{[^}]*\});\n(?=\/\*!|(?![\s\S]))/m;

/** A module that stays one has no `require` of its own. */
const OWN_REQUIRE = "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);";

/** The name that a bundle has once it is CommonJS. */
export function asCommonJsPath(path) {
  return path.replace(/\.js(?=(\.map)?$)/, '.cjs');
}

/** No bundle changes a variable that it exports, so a copy of each will do. */
function withRequires(text, isWanted) {
  const required = (path) => `require("${path.startsWith('.') ? asCommonJsPath(path) : path}")`;
  return text
    .replace(IMPORT, (whole, names, path) => {
      if (!isWanted(path)) return whole;
      const pattern = names?.replace('* as ', '').replaceAll(' as ', ': ');
      return pattern ? `const ${pattern} = ${required(path)};` : `${required(path)};`;
    })
    .replace(LAZY_IMPORT, (whole, path) =>
      isWanted(path) ? `Promise.resolve().then(() => ${required(path)})` : whole,
    );
}

/** `libraries` are what the bundle really imports from outside. Other text only looks like an import. */
export function asCommonJs(text, libraries) {
  const exported = (names) =>
    names.replace(/([\w$]+) as ([\w$]+)/g, '$2: $1').replace('{', '{ __esModule: true,');
  const body = withRequires(text, (path) => path.startsWith('.') || libraries.includes(path));
  const script = `'use strict'; ${body.replace(EXPORT, (_, names) => `module.exports = ${exported(names)};\n`)}`;
  // It throws if some form of import or export was not rewritten.
  compileFunction(script, ['exports', 'require', 'module']);
  return script;
}

/** For an entry point that has to stay an ES module. */
export function withCommonJsChunks(text) {
  return `${OWN_REQUIRE} ${withRequires(text, (path) => path.startsWith('.'))}`;
}
