import { dirname, resolve, sep } from 'node:path';
import { realFile } from '../files/real-file.ts';
import { shownPath } from '../files/shown-path.ts';
import { packageFile } from '../model/locations.ts';
import { buildModule, ModuleMistake } from '../problem/modules/user-module.ts';
import type { ResolvedProblem } from '../problem/resolved-problem.ts';
import { isSolverModule, MODULE_FILE } from '../problem/solution.ts';
import { readSource, type Source } from '../program/index.ts';
import type { ProgramSubmission } from './test-runner.ts';

export interface SubmissionOptions {
  /** Files and folders that a solver module may not import. Given where its author is not trusted. */
  readonly forbidden?: readonly string[];
}

function checkImports(entry: string, imports: readonly string[], forbidden: readonly string[]): void {
  const places = forbidden.map((path) => realFile(path).replace(/[/\\]$/, '') + sep);
  const isAllowed = (file: string): boolean =>
    file === entry || (MODULE_FILE.test(file) && !places.some((place) => (file + sep).startsWith(place)));
  const stray = imports.find((file) => !isAllowed(file));
  if (stray)
    throw new ModuleMistake(`a submission may not import ${shownPath(stray)}`, { file: shownPath(entry) });
}

/** A solver module as a program, so that it starts afresh for each input, in the jail, under exact limits. */
async function solverSource(path: string, { forbidden }: SubmissionOptions): Promise<Source> {
  const entry = realFile(path);
  const driver = packageFile('dist/workers/solver-program.js');
  const contents = `import { main } from 'jamjudge'; import solve from ${JSON.stringify(entry)}; main(solve);`;
  const { outputFiles, metafile } = await buildModule(
    entry,
    { path: driver, external: false },
    { stdin: { contents, resolveDir: dirname(entry) } },
  );
  const reached = new Set([metafile.inputs['<stdin>']?.imports.at(-1)?.path as string]);
  for (const name of reached)
    for (const { path, external, original } of metafile.inputs[name]?.imports ?? [])
      if (!external && original !== 'jamjudge') reached.add(path);
  const imports = Array.from(reached, (name) => resolve(dirname(entry), name));
  if (forbidden) checkImports(entry, imports, forbidden);
  return { files: { 'solver.mjs': outputFiles[0]?.contents as Uint8Array }, label: path };
}

/** A program or a solver module, ready for a runner. A mistake in a module is thrown, with its line. */
export async function readSubmission(
  path: string,
  problem: Pick<ResolvedProblem, 'definition'>,
  options: SubmissionOptions = {},
): Promise<ProgramSubmission> {
  if (!problem.definition || !isSolverModule(path)) return { source: readSource(path) };
  return { source: await solverSource(path, options), takesCases: true };
}
