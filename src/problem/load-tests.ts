import { InputError } from '../model/errors.ts';
import { isPackage } from './folders.ts';
import { loadPlainFolder } from './plain-folder.ts';
import { type ResolvedProblem, testsOf } from './resolved-problem.ts';

/** A package or a plain folder. The YAML parser is loaded only for a package. */
export async function loadTests(folder: string): Promise<ResolvedProblem> {
  if (isPackage(folder)) return (await import('./packages/load-package.ts')).loadPackage(folder);
  const problem = loadPlainFolder(folder);
  if (testsOf(problem.root).length > 0) return problem;
  throw new InputError('there are no tests here: no .in files beside .ans or .out files', { file: folder });
}
