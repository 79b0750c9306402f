// Works out from a request who is timed on which set.

import { InputError } from '../model/errors.ts';
import { defaultSolvers, type Problem } from '../model/problem.ts';
import { BUILT_IN } from '../problems/built-in.ts';
import { type Arena, definitionAt, knowsSolver } from './arena.ts';
import type { Contender } from './contender.ts';

export interface LineupRequest {
  /** The built-in ones by default. */
  readonly problems?: readonly string[];
  readonly set?: string;
  /** Names, or modules with a default export. With neither these nor `submissions`, all of the problem's. */
  readonly solvers?: readonly string[];
  readonly submissions?: readonly string[];
}

export interface Lineup {
  readonly address: string;
  readonly contenders: readonly Contender[];
}

function ownSolvers(problem: Problem | undefined, address: string): string[] {
  if (!problem)
    throw new InputError('there are only test files here, so name a program to time with --submission', {
      file: address,
    });
  return defaultSolvers(problem);
}

export async function planLineups(arena: Arena, request: LineupRequest): Promise<Lineup[]> {
  const [solvers, submissions] = [[...new Set(request.solvers)], [...new Set(request.submissions)]];
  const addresses = request.problems?.length
    ? [...new Set(request.problems)]
    : BUILT_IN.map(({ name }) => name);
  const problems = await Promise.all(addresses.map(definitionAt));
  // With several problems a name need only be known to one: `--solver simulate` means snapper's.
  const stranger =
    solvers.find((name) => !problems.some((problem) => knowsSolver(problem, name))) ?? submissions[0];
  if (problems.length > 1 && stranger !== undefined)
    throw new InputError(
      `"${stranger}" is no solver of these problems; to time a file, name exactly one problem`,
    );

  const lineups: Lineup[] = [];
  for (const [index, address] of addresses.entries()) {
    const problem = problems[index];
    const names =
      solvers.length + submissions.length > 0
        ? solvers.filter((name) => problems.length === 1 || knowsSolver(problem, name))
        : ownSolvers(problem, address);
    const contenders: Contender[] = [];
    for (const name of names) contenders.push(await arena.solver(address, name));
    for (const path of submissions) contenders.push(await arena.program(path));
    if (contenders.length > 0) lineups.push({ address, contenders });
  }
  return lineups;
}
