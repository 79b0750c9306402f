import { InputError } from '../model/errors.ts';
import { isPackage } from './folders.ts';
import { loadPlainFolder } from './plain-folder.ts';
import { type ResolvedProblem, testsOf } from './resolved-problem.ts';
import { statementIn } from './statement.ts';

/** A package or a plain folder. The YAML parser is loaded only for a package. */
export async function loadTests(folder: string): Promise<ResolvedProblem> {
  const problem = isPackage(folder)
    ? (await import('./packages/load-package.ts')).loadPackage(folder)
    : loadPlainFolder(folder);
  if (testsOf(problem.root).length > 0) return { ...problem, statement: statementIn(folder) };
  throw new InputError(
    'there are no tests here: no .in files beside .ans or .out files, nor pairs such as input1.txt and output1.txt',
    { file: folder },
  );
}
