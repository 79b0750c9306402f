import type { Command } from 'commander';
import type { Invocation, ReportFlags } from './invocation.ts';
import { examples, jsonOption, PROBLEM_HELP } from './options.ts';

interface Flags extends ReportFlags {
  readonly set?: string;
}

export function addExplain(program: Command, invocation: Invocation): void {
  program
    .command('explain')
    .description('show why one case has its answer')
    .argument('<problem>', PROBLEM_HELP)
    .argument('<token...>', 'the case as it stands in an input file, without T')
    .option('--set <name>', 'the test set whose bounds the case must keep (default: the widest)')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples('explain snapper 10 16', 'explain locker 100 100', 'explain hats 3 red 2 green 0 red 1'),
    )
    .action((problem: string, words: string[], flags: Flags) =>
      invocation.report('explain', flags, async (control) => {
        const { explainCase } = await import('../batch/explain-case.ts');
        const result = await explainCase({ problem, words, set: flags.set }, control);
        const lines = [result.explanation?.trimEnd(), `Answer: ${result.answer}`].filter(Boolean);
        return { ok: true, json: { results: [result] }, text: () => `${lines.join('\n')}\n` };
      }),
    );
}
