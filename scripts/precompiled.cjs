// Loads a bundle, which is one function, from V8's bytecode, which saves every run the parsing and compiling of it.
const { readFileSync, statSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

/** V8 checks its version and flags by itself, but cannot tell apart two builds of Node with the same. */
function bytecodeFile(bundle) {
  return `${bundle}.${process.arch}-${statSync(process.execPath).size}.bytecode`;
}

function compile(bundle, cachedData) {
  // A bundle's code is ASCII, and Latin-1 is the fastest way to read that.
  return new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
}

exports.precompile = (bundle) => {
  const { setFlagsFromString } = require('node:v8');
  // V8 otherwise compiles a function only when it is first called.
  setFlagsFromString('--no-lazy');
  const script = compile(bundle);
  setFlagsFromString('--lazy');
  writeFileSync(bytecodeFile(bundle), script.createCachedData());
};

exports.load = (name, module) => {
  const bundle = join(__dirname, name);
  let bytecode;
  try {
    bytecode = readFileSync(bytecodeFile(bundle));
  } catch {
    // Another Node built this package, so it runs from its source.
  }
  compile(bundle, bytecode).runInThisContext()(module, require, bundle, __dirname);
};

/** Stands in for src/catalog/import-module.ts. */
exports.importModule = (url) => import(url);
