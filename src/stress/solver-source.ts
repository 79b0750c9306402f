import { dirname } from 'node:path';
import { realFile } from '../files/real-file.ts';
import { packageFile } from '../model/locations.ts';
import type { Problem } from '../model/problem.ts';
import { problemFile } from '../problem/load-problem.ts';
import { buildModule } from '../problem/modules/user-module.ts';
import type { Source } from '../program/index.ts';

/** A solver as a program. So it starts afresh for each input, under exact limits, like any other submission. */
export async function solverSource(path: string, address: string, problem: Problem): Promise<Source> {
  const entry = realFile(path);
  const driver = packageFile('dist/workers/solver-program.js');
  const file = problemFile(address);
  const contents = [
    `import { BUILT_IN, main } from 'jamjudge';`,
    file
      ? `import problem from ${JSON.stringify(realFile(file))};`
      : `const problem = BUILT_IN.find(({ name }) => name === ${JSON.stringify(problem.name)});`,
    `import solve from ${JSON.stringify(entry)};`,
    'main(problem, solve);',
  ].join('\n');
  const { outputFiles } = await buildModule(
    entry,
    { path: driver, external: false },
    { stdin: { contents, resolveDir: dirname(entry) } },
  );
  return { files: { 'solver.mjs': outputFiles[0]?.contents as Uint8Array }, label: path };
}
