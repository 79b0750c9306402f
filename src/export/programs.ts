// A problem's own code as programs that stand alone: each holds the module and this product's reader.
import { dirname } from 'node:path';
import { packageFile } from '../base/locations.ts';
import { realFile } from '../files/real-file.ts';
import { buildModule } from '../problem/modules/user-module.ts';
import { NODE_RUN_SCRIPT } from '../problem/packages/programs.ts';
import type { Files } from '../program/index.ts';

/** Where a problem's definition is: in a user's module, or built in under this name. */
export interface DefinitionOrigin {
  readonly name: string;
  readonly file?: string;
}

/** `call` is a statement that may use `problem` and, as `program`, workers/exported-program.ts. */
async function bundle({ name, file }: DefinitionOrigin, call: string): Promise<Uint8Array> {
  const entry = file ? realFile(file) : packageFile('dist/parts/built-in.js');
  const from = JSON.stringify(entry);
  const problem = file
    ? `import problem from ${from};`
    : `import { BUILT_IN } from ${from}; ` +
      `const problem = BUILT_IN.find(({ name }) => name === ${JSON.stringify(name)});`;
  const { outputFiles } = await buildModule(
    entry,
    { path: packageFile('dist/parts/exported-program.js'), external: false },
    {
      stdin: {
        contents: `import * as program from 'jamjudge'; ${problem} ${call}`,
        resolveDir: dirname(entry),
      },
      format: 'cjs',
      banner: {
        js: '// Written by `jamjudge export`. Change the problem and export it again, rather than edit this.',
      },
      // Also drops the comments that would name this machine's paths.
      minifyWhitespace: true,
      lineLimit: 200,
      // The kernel is a file of its own, and reserves more address space than other judges allow.
      define: { WebAssembly: 'undefined', 'import.meta.dirname': '__dirname' },
    },
  );
  return outputFiles[0]?.contents as Uint8Array;
}

/** problemtools takes a folder for a program only if it has a `build` script, even one that does nothing. */
const BUILD_SCRIPT = '#!/bin/sh\n# There is nothing to build.\n';

/** The format has no JavaScript validators, but takes any program that comes with scripts. */
export async function validatorFiles(origin: DefinitionOrigin, role: 'validate' | 'check'): Promise<Files> {
  return {
    build: BUILD_SCRIPT,
    run: NODE_RUN_SCRIPT,
    'main.cjs': await bundle(origin, `program.${role}(problem);`),
  };
}

export function namedSolverProgram(origin: DefinitionOrigin, solver: string): Promise<Uint8Array> {
  return bundle(origin, `program.solve(problem, ${JSON.stringify(solver)});`);
}

export function solverModuleProgram(origin: DefinitionOrigin, path: string): Promise<Uint8Array> {
  return bundle(
    origin,
    `import solver from ${JSON.stringify(realFile(path))}; program.solve(problem, solver);`,
  );
}
