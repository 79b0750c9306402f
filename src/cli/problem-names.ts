// Turns each bare problem name on a command line into a path, before any command or worker sees it.
import { existsSync } from 'node:fs';
import type { Command } from 'commander';

const PROBLEM_OPTIONS = ['problem', 'from'];

async function located(address: string): Promise<string> {
  return existsSync(address) ? address : (await import('../problem/locate.ts')).locateProblem(address);
}

export async function locateProblems(command: Command): Promise<void> {
  for (const option of PROBLEM_OPTIONS) {
    const value = command.getOptionValue(option);
    if (typeof value === 'string') command.setOptionValue(option, await located(value));
  }
  const name = command.name();
  const [given] = command.processedArgs;
  // `history` goes by the names in its records, whose problems may be gone.
  if (given === undefined || name === 'history') return;
  if (name === 'stress') {
    if (given.length > 1) given[0] = await located(given[0]);
  } else if (name === 'inspect' || command.registeredArguments[0]?.name() === 'problem') {
    command.processedArgs[0] = await (Array.isArray(given)
      ? Promise.all(given.map(located))
      : located(given));
  }
}
