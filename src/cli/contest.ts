import type { Command } from 'commander';
import type { Invocation, ReportFlags } from './invocation.ts';
import { onQueueIfAny } from './on-queue.ts';
import {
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
  readonly out?: string;
  readonly timeLimit?: number;
  readonly memoryLimit?: number;
  readonly workers?: number;
  readonly queue?: string;
  readonly sandbox: boolean;
}

export function addContest(program: Command, invocation: Invocation): void {
  program
    .command('contest')
    .description('judge every row of a roster, and print a scoreboard')
    .argument('<roster>', 'CSV with the columns contestant, problem, submission, and optionally time')
    .option('--out <dir>', "write the scoreboard, each contestant's feedback and the journal here")
    .addOption(timeLimitOption("CPU time for each test (default: each problem's)"))
    .addOption(memoryLimitOption())
    .addOption(workersOption())
    .addOption(queueOption())
    .addOption(noSandboxOption())
    .addOption(jsonOption())
    .option('--csv <file>', 'write the scoreboard as CSV')
    .option('--junit <file>', 'write JUnit XML')
    .addOption(htmlOption())
    .addHelpText('after', examples('contest roster.csv --out results'))
    .action((roster: string, flags: Flags) =>
      invocation.report('contest', flags, async (control) => {
        const { contest } = await import('../contest/contest.ts');
        const { allJudged } = await import('../contest/contest-files.ts');
        const limits = { timeLimitMs: flags.timeLimit, memoryLimitBytes: flags.memoryLimit };
        const report = await onQueueIfAny(contest, { ...flags, ...limits, roster }, control);
        return {
          ok: allJudged(report),
          judgeFailed: !allJudged(report),
          json: report,
          text: async (palette) => (await import('../report/contest-text.ts')).contestText(report, palette),
          html: async () => (await import('../report/html/contest.ts')).contestHtml(report),
          csv: async () => (await import('../report/judge-csv.ts')).scoreboardCsv(report),
          junit: async () => (await import('../report/judge-junit.ts')).contestJunit(report),
        };
      }),
    );
}
