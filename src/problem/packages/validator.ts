import { join } from 'node:path';
import { InputError } from '../../model/errors.ts';
import type { Source } from '../../program/index.ts';
import { isFolder, listFolder } from '../folders.ts';
import { readJuryProgram } from '../read-checker.ts';

/** The package's output validator, under the name that either version of the format gives it. */
export function validatorSource(packageFolder: string, isRequired: boolean): Source | undefined {
  const folder = ['output_validator', 'output_validators']
    .map((name) => join(packageFolder, name))
    .find(isFolder);
  const { files = [], folders = [] } = folder ? listFolder(folder) : {};
  const [only, another] = [...files, ...folders];
  if (!folder || only === undefined) {
    if (isRequired)
      throw new InputError('it needs an output validator, and has none', { file: packageFolder });
    return undefined;
  }
  if (another && folder.endsWith('s'))
    throw new InputError('more than one output validator is not supported', { file: folder });
  const source = readJuryProgram(another ? folder : join(folder, only));
  if (Object.hasOwn(source.files, 'build') || Object.hasOwn(source.files, 'run'))
    throw new InputError('a validator with a build or run script is not supported', { file: folder });
  return source;
}
