import { writeInput } from '../dataset/file-format.ts';
import { readInput } from '../dataset/input-file.ts';
import { InputError } from '../model/errors.ts';
import type { TestSet } from '../model/problem.ts';
import { fileFault } from '../shape/file-limits.ts';

/** The input as the shape writes it: single spaces, plain numbers. Throws if it is not one valid file of the set. */
export function tidyInput(set: TestSet, input: Buffer): Buffer {
  const cases = readInput(set.shape, input);
  const fault = fileFault(set, cases);
  if (fault) throw new InputError(fault);
  return writeInput(set.shape, cases);
}
