import type { Command } from 'commander';
import { printableLine } from '../model/printable.ts';
import type { Invocation, ReportFlags } from './invocation.ts';
import { type ListenFlags, listen, listenOptions } from './listen.ts';
import { examples, jsonOption } from './options.ts';

export function addInit(program: Command, invocation: Invocation): void {
  const command = program
    .command('init')
    .description('write a working problem.ts to edit, or take problems from the browser')
    .argument('<folder>', 'made if it does not exist');
  for (const option of listenOptions()) command.addOption(option);
  command
    .addOption(jsonOption())
    .addHelpText('after', examples('init sums', 'run sums', 'stress sums mine.cpp', 'init round-1 --listen'))
    .action((folder: string, flags: ReportFlags & ListenFlags) =>
      flags.listen
        ? listen(invocation, folder, flags)
        : invocation.report('init', flags, async () => {
            const path = (await import('../problem/modules/new-problem.ts')).writeNewProblem(folder);
            const shown = printableLine(path);
            const text = `Wrote ${shown}. Edit it, then try:\n  jamjudge run ${shown}\n  jamjudge stress ${shown} YOUR_PROGRAM\n`;
            return { ok: true, json: { results: [{ path }] }, text: () => text };
          }),
    );
}
