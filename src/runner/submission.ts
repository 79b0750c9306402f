import { basename, dirname, resolve } from 'node:path';
import { type BuildChoices, splitFlags } from '../base/build-choices.ts';
import { packageFile } from '../base/locations.ts';
import { realFile, withoutLinks } from '../files/real-file.ts';
import { shownPath } from '../files/shown-path.ts';
import { packageFormatOf } from '../problem/folders.ts';
import { buildModule, ModuleMistake } from '../problem/modules/user-module.ts';
import type { ResolvedProblem } from '../problem/resolved-problem.ts';
import { isSolverModule, MODULE_FILE, needsShape } from '../problem/solution.ts';
import {
  isInside,
  type Neighbourhood,
  type NeighbourRules,
  readProject,
  readSource,
  type Source,
  withNeighbours,
} from '../program/index.ts';
import type { ProgramSubmission } from './test-runner.ts';

export interface SubmissionOptions extends BuildChoices, Pick<NeighbourRules, 'relocate' | 'reach'> {
  /** The real paths of files and folders that it may not import. The root forbids every import. */
  readonly forbidden?: readonly string[];
  /** The real path of a folder that holds only its author's files. It may import those in any case. */
  readonly home?: string;
  /** The file to start, where it is a folder. */
  readonly main?: string;
  /** Source files that are compiled with it, where it is a file. */
  readonly linked?: readonly string[];
  /** A solver module may import anything, as it may in `run`. */
  readonly trustsModules?: boolean;
  readonly warn?: (message: string) => void;
}

function forbids({ forbidden = [], home }: SubmissionOptions): (file: string) => boolean {
  return (file) => !(home && isInside(home, file)) && forbidden.some((place) => isInside(place, file));
}

function checkImports(entry: string, imports: readonly string[], options: SubmissionOptions): void {
  const isForbidden = forbids(options);
  const stray = imports.find((file) => file !== entry && (!MODULE_FILE.test(file) || isForbidden(file)));
  if (stray)
    throw new ModuleMistake(`a submission may not import ${shownPath(stray)}`, { file: shownPath(entry) });
}

function readPlain(path: string, options: SubmissionOptions, flags: readonly string[]): Neighbourhood {
  const { language, linked = [], relocate } = options;
  const main = linked.length > 0 ? basename(path) : options.main;
  const source = { ...readSource([path, ...linked], { main }), language, flags };
  if (options.forbidden?.includes('/') && !options.home) return { source, taken: [], refused: [] };
  return withNeighbours(source, path, { isForbidden: forbids(options), relocate });
}

/** A project's own files are open to it wherever it lies, but for those of a problem that lies inside it. */
function projectRules(path: string, options: SubmissionOptions): NeighbourRules {
  const own = realFile(path);
  const inner = { ...options, forbidden: options.forbidden?.filter((place) => !isInside(place, own)) };
  return {
    reach: options.reach,
    isForbidden: (file) => forbids(isInside(own, file) ? inner : options)(file),
  };
}

function readProgram(path: string, options: SubmissionOptions): ProgramSubmission {
  const { debug, warn } = options;
  const flags = splitFlags(options.flags ?? '');
  const { source, taken, refused } =
    readProject(path, options, projectRules(path, options)) ?? readPlain(path, options, flags);
  if (debug) warn?.('--debug makes a program slower and larger, so its time and memory are no guide');
  for (const file of refused)
    warn?.(
      `${path} is built without ${shownPath(file)}, which belongs to the problem or is another submission`,
    );
  return { source: { flags, ...source, debug }, includes: taken.map(shownPath) };
}

/** A solution that a Library Checker problem lists builds only with the headers that its loader gives it. */
async function listedProgram(
  path: string,
  folder: string | undefined,
  { flags = '', debug }: BuildChoices,
): Promise<ProgramSubmission | undefined> {
  if (folder === undefined || packageFormatOf(folder) !== 'library-checker') return undefined;
  const { jury = [] } = (await import('../problem/packages/library-checker.ts')).loadLibraryChecker(folder);
  const source = jury.find((each) => withoutLinks(each.path) === realFile(path))?.read();
  return source && { source: { ...source, flags: [...(source.flags ?? []), ...splitFlags(flags)], debug } };
}

/** A solver module as a program, so that it starts afresh for each input, in the jail, under exact limits. */
async function solverSource(path: string, options: SubmissionOptions): Promise<Source> {
  const entry = realFile(path);
  const driver = packageFile('dist/parts/solver-program.js');
  const literal = JSON.stringify(entry);
  const contents = `import { main } from 'jamjudge'; import solve from ${literal}; main(solve);`;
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
  if (options.forbidden && !options.trustsModules) checkImports(entry, imports, options);
  return { files: { 'solver.mjs': outputFiles[0]?.contents as Uint8Array }, label: path };
}

/**
 * Whether it is a solver module with nothing to call it: neither a shape, nor a driver that the
 * package includes.
 */
export function lacksShape(
  path: string,
  { definition, included = {} }: Pick<ResolvedProblem, 'definition' | 'included'>,
  { language }: BuildChoices,
): boolean {
  return !definition && Object.keys(included).length === 0 && language === undefined && needsShape(path);
}

/** A program or a solver module, ready for a runner. A mistake in a module is thrown, with its line. */
export async function readSubmission(
  path: string,
  problem: Partial<Pick<ResolvedProblem, 'place' | 'definition' | 'included'>>,
  options: SubmissionOptions = {},
): Promise<ProgramSubmission> {
  if (lacksShape(path, problem, options))
    throw new ModuleMistake('a solver module needs the shape of a case; `jamjudge init --from` writes one', {
      file: path,
    });
  if (!problem.definition || options.language !== undefined || !isSolverModule(path)) {
    const folder = problem.definition?.package ?? problem.place?.address;
    const program = (await listedProgram(path, folder, options)) ?? readProgram(path, options);
    return { ...program, source: { ...program.source, included: problem.included } };
  }
  return { source: await solverSource(path, options), takesCases: true };
}
