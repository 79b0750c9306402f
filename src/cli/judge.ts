import { type Command, Option } from 'commander';
import { PROTOCOL_NAMES, type ProtocolName } from '../model/checker-protocol.ts';
import type { Invocation, ReportFlags } from './invocation.ts';
import { onQueueIfAny } from './on-queue.ts';
import {
  buildOptions,
  examples,
  htmlOption,
  jsonOption,
  memoryLimitOption,
  noSandboxOption,
  queueOption,
  timeLimitOption,
  workersOption,
} from './options.ts';

interface Flags extends ReportFlags {
  readonly set?: string;
  readonly timeLimit?: number;
  readonly memoryLimit?: number;
  readonly workers?: number;
  readonly queue?: string;
  readonly output?: string;
  readonly input?: string;
  readonly checker?: string;
  readonly checkerProtocol?: ProtocolName;
  readonly shard?: boolean;
  readonly sandbox: boolean;
}

export function addJudge(program: Command, invocation: Invocation): void {
  const command = program
    .command('judge')
    .description('judge programs in any language, or an output file')
    .argument(
      '<problem>',
      'snapper, locker, hats, a problem.ts, a problem package, or a folder of .in and .ans files',
    )
    .argument('[submission...]', "source files, folders of them, or executables (default: the package's own)")
    .option('--set <name>', 'only this test set')
    .addOption(timeLimitOption("CPU time for each test (default: the problem's)"))
    .addOption(memoryLimitOption())
    .addOption(workersOption())
    .addOption(queueOption())
    .option('--output <file>', 'judge this output file instead of a program; - for stdin')
    .option('--input <file>', 'the input that --output answers, or the only one to run')
    .option('--checker <file>', 'a program that decides whether an output is right')
    .addOption(
      new Option(
        '--checker-protocol <name>',
        'how to call it (default: testlib if it includes testlib.h, else icpc)',
      ).choices(PROTOCOL_NAMES),
    )
    .option('--shard', 'split each file into smaller valid ones, and run them side by side')
    .addOption(noSandboxOption());
  for (const option of buildOptions()) command.addOption(option);
  command
    .addOption(jsonOption())
    .option('--csv <file>', 'write a row for each test as CSV')
    .option('--junit <file>', 'write JUnit XML')
    .addOption(htmlOption())
    .addHelpText(
      'after',
      examples(
        'judge snapper mine.cpp',
        'judge tests/ alice.py bob.java --time-limit 2s',
        'judge archive/codejam/2010/qualification_round/snapper_chain mine.cpp',
        'judge snapper --input A.in --output A.out',
      ),
    )
    .action((problem: string, submissions: string[], flags: Flags) =>
      invocation.report('judge', flags, async (control) => {
        const { judge } = await import('../judge/judge.ts');
        const limits = { timeLimitMs: flags.timeLimit, memoryLimitBytes: flags.memoryLimit };
        const report = await onQueueIfAny(judge, { ...flags, ...limits, problem, submissions }, control);
        const { results } = report;
        return {
          ok: results.every(({ verdict, asExpected }) => asExpected ?? verdict === 'AC'),
          judgeFailed: results.some(({ verdict }) => verdict === 'JE'),
          json: report,
          text: async (palette) => (await import('../report/judge-text.ts')).judgeText(report, palette),
          html: async () => (await import('../report/html/judge.ts')).judgeHtml(report),
          csv: async () => (await import('../report/judge-csv.ts')).judgeCsv(results),
          junit: async () => (await import('../report/judge-junit.ts')).judgeJunit(report),
        };
      }),
    );
}
