import { existsSync, realpathSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { InputError } from '../model/errors.ts';
import { findByName, listNames, type Problem } from '../model/problem.ts';
import hats from './hats/problem.ts';
import locker from './locker/problem.ts';
import snapper from './snapper/problem.ts';

export const BUILT_IN: readonly Problem[] = [snapper, locker, hats];

/** `name` is what the user typed. It is all that a worker needs to load the same problem. */
export async function loadProblem(name: string): Promise<Problem> {
  const problem = findByName(BUILT_IN, name);
  if (problem) return problem;
  if (existsSync(name)) return (await import(pathToFileURL(realpathSync(name)).href)).default;
  throw new InputError(`there is no problem "${name}"; the built-in ones are ${listNames(BUILT_IN)}`);
}
