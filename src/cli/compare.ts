import type { Command } from 'commander';
import { InputError } from '../model/errors.ts';
import type { CompareResult } from '../model/measurement.ts';
import { parseDuration } from '../model/units.ts';
import type { Invocation, ReportFlags } from './invocation.ts';
import { type DatasetFlags, datasetOptions, exportOption, passOnWarnings } from './measure-options.ts';
import { buildOptions, examples, jsonOption, PROBLEM_HELP, parsedOption } from './options.ts';

interface Flags extends ReportFlags, DatasetFlags {
  readonly against?: string;
  readonly threshold?: number;
  readonly budget?: number;
  readonly export?: 'markdown';
}

/** As a fraction. A bare number is a percentage, unless it could as well be a fraction. */
function parseThreshold(text: string): number {
  const [, digits, sign] = /^(\d+(?:\.\d+)?|\.\d+) ?(%?)$/.exec(text.trim()) ?? [];
  const percent = Number(digits);
  if (!(percent > 0 && percent <= 10_000)) throw new InputError(`"${text}" is not a percentage such as 5%`);
  if (sign || percent >= 1) return percent / 100;
  throw new InputError(
    `write ${Number((percent * 100).toPrecision(12))}% or ${percent}%, whichever you mean`,
  );
}

export function addCompare(program: Command, invocation: Invocation): void {
  const command = program
    .command('compare')
    .description(
      'decide whether a solver or a program is slower than another, or than itself at a git revision',
    )
    .usage('[options] <problem> [baseline] <candidate>')
    .argument('<problem>', PROBLEM_HELP)
    .argument('<baseline>', "a solver's name, a module with a default export, or a program")
    .argument('[candidate]', 'the same; with --against, give only this one')
    .option('--against <git-ref>', 'take the baseline from the candidate at this revision')
    .addOption(
      parsedOption('--threshold <percent>', 'the slowdown that matters (default: 5%)', parseThreshold),
    )
    .addOption(
      parsedOption('--budget <duration>', 'begin no pair after this long (default: 5m)', parseDuration),
    );
  for (const option of [...datasetOptions(), ...buildOptions()]) command.addOption(option);
  command
    .addOption(exportOption(['markdown']))
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'compare locker naive bitwise',
        'compare locker old.cpp new.cpp',
        'compare locker mine.ts --against main --threshold 10%',
      ),
    )
    .action((problem: string, first: string, second: string | undefined, flags: Flags) =>
      invocation.report('compare', flags, async (control) => {
        const { compare } = await import('../measure/compare.ts');
        const sides = second === undefined ? { candidate: first } : { baseline: first, candidate: second };
        const report = await compare(
          { ...flags, ...sides, problem, timeLimitMs: flags.timeLimit, budgetMs: flags.budget },
          control,
        );
        const result = report.results[0] as CompareResult;
        passOnWarnings(report, control);
        return {
          ok:
            result.decision !== 'regressed' &&
            result.baseline.verdict === 'AC' &&
            result.candidate.verdict === 'AC',
          json: report,
          text: async (palette) =>
            flags.export
              ? (await import('../report/markdown.ts')).compareMarkdown(report)
              : (await import('../report/measure-text.ts')).compareText(result, palette),
        };
      }),
    );
}
