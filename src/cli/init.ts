import type { Command } from 'commander';
import { printableLine } from '../model/printable.ts';
import type { Invocation, ReportFlags } from './invocation.ts';
import { examples, jsonOption } from './options.ts';

export function addInit(program: Command, invocation: Invocation): void {
  program
    .command('init')
    .description('write a working problem.ts to edit')
    .argument('<folder>', 'made if it does not exist')
    .addOption(jsonOption())
    .addHelpText('after', examples('init sums', 'run sums', 'stress sums mine.cpp'))
    .action((folder: string, flags: ReportFlags) =>
      invocation.report('init', flags, async () => {
        const path = (await import('../problem/modules/new-problem.ts')).writeNewProblem(folder);
        const shown = printableLine(path);
        const text = `Wrote ${shown}. Edit it, then try:\n  jamjudge run ${shown}\n  jamjudge stress ${shown} YOUR_PROGRAM\n`;
        return { ok: true, json: { results: [{ path }] }, text: () => text };
      }),
    );
}
