import { existsSync } from 'node:fs';
import { InputError, JudgeError, messageOf } from '../base/errors.ts';
import type { ContestRequest } from '../contest/contest.ts';
import type { OpenFiles } from '../files/open-files.ts';
import { CONTEST_TABLE } from '../options/contest.ts';
import type { CommandLineOf } from '../options/table.ts';
import type { Control } from '../results/run.ts';
import { declareCommand } from './declare.ts';
import { type CommandReport, type Invocation, stdoutText } from './invocation.ts';
import { onQueueIfAny } from './on-queue.ts';
import { warn } from './streams.ts';

type Request = CommandLineOf<typeof CONTEST_TABLE> & Pick<ContestRequest, 'onProblem'>;

async function parseFreeze(text: string): Promise<number> {
  const ms = (await import('../contest/cell-time.ts')).elapsedMs(text);
  if (ms !== undefined) return ms;
  throw new InputError(
    `--freeze takes a time since the start, such as 4h, 4:00:00 or 240 (minutes), not "${text}"`,
  );
}

async function judgeOnce(request: Request, control: Control, files: OpenFiles): Promise<CommandReport> {
  const { judgeContest } = await import('../contest/contest.ts');
  const { allJudged } = await import('../contest/contest-files.ts');
  const report = await onQueueIfAny(
    (each: ContestRequest, own) => judgeContest(each, own, files),
    request,
    control,
  );
  return {
    ok: allJudged(report),
    judgeFailed: !allJudged(report),
    json: report,
    blocks: async () => (await import('../report/commands/contest.ts')).contestBlocks(report),
    csv: async () => (await import('../report/contest-csv.ts')).scoreboardCsv(report),
    junit: async () => (await import('../report/judge-junit.ts')).contestJunit(report),
  };
}

/** Each turn is a whole run, which the journal makes quick. No warning or scoreboard is repeated. */
async function watch(invocation: Invocation, request: Request): Promise<void> {
  const { pathsToWatch } = await import('../contest/contest-inputs.ts');
  const { pathsNamedBy } = await import('../problem/problem-paths.ts');
  /** Such as a checker, which may lie outside the folder of its problem. */
  const named = new Set<string>();
  const onProblem: Request['onProblem'] = async (resolved) => {
    for (const path of await pathsNamedBy(resolved)) named.add(path);
  };
  const paths = async (): Promise<string[]> => [...(await pathsToWatch(request)), ...named];
  const { out, csv, junit, html } = request;
  const ignored = [out, request.public, csv, junit, html].filter((path) => path !== undefined);
  const warnings = new Set<string>();
  let shown = '';
  let isLive = false;
  const judge = async (control: Control, files: OpenFiles): Promise<CommandReport> => {
    const onWarning = (message: string): void => {
      if (!warnings.has(message)) control.onWarning?.(message);
      warnings.add(message);
    };
    const outcome = await judgeOnce({ ...request, onProblem }, { ...control, onWarning }, files);
    isLive = true;
    return {
      ...outcome,
      async text(palette) {
        const before = shown;
        shown = await stdoutText(outcome, palette);
        return shown === before ? '' : `${before && '\n'}${shown}`;
      },
    };
  };
  // The next change does not cancel a turn, or the scoreboard would stand still while files keep arriving.
  await invocation.watch({ paths, ignored }, () =>
    invocation.report('contest', request, judge).catch((error: unknown) => {
      // A roster may be empty or half written at the start, and a contest that is under way outlives a fault.
      const isInRoster = messageOf(error).startsWith(`${request.roster}:`) && existsSync(request.roster);
      if (!(error instanceof InputError || error instanceof JudgeError) || !(isLive || isInRoster))
        throw error;
      warn(error.message);
    }),
  );
}

export const CONTEST_COMMAND = declareCommand(CONTEST_TABLE, async (commandLine, invocation) => {
  const { freeze } = commandLine;
  const request = { ...commandLine, freezeMs: freeze === undefined ? undefined : await parseFreeze(freeze) };
  if (request.watch) return watch(invocation, request);
  return invocation.report('contest', request, (control, files) => judgeOnce(request, control, files));
});
