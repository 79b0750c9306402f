// Judges a class or a contest. The submissions come from class/ (a folder or a zip) or roster/ (a CSV file),
// and the schedule and the list of problems from settings/. tries/ remembers what was handed in, journal.ts
// what it scored, and rules/ ranks the contestants.

import { mapConcurrently } from '../base/concurrently.ts';
import { InputError, JudgeError } from '../base/errors.ts';
import { pause } from '../base/pause.ts';
import { writeLongText } from '../files/long-text.ts';
import { type OpenFiles, withFiles } from '../files/open-files.ts';
import { OutputFile } from '../files/output-file.ts';
import type { JudgeExtras } from '../judge/judge.ts';
import { CONTEST_TABLE } from '../options/contest.ts';
import { shellCommand } from '../options/replay.ts';
import type { RequestOf } from '../options/table.ts';
import { refuseOverwrites } from '../overwrite/guard.ts';
import { publicBlocks } from '../report/commands/contest.ts';
import type { ContestReport, ContestResults, ProblemStress, RuleName, Try } from '../results/contest.ts';
import type { Control } from '../results/run.ts';
import { type ContextOptions, type JudgeContext, withContext } from '../runner/context.ts';
import { contestFiles, writeContestFiles } from './contest-files.ts';
import { type ContestInputs, type ContestPaths, readInputs, statePaths } from './contest-inputs.ts';
import { type ContestProblem, openContestProblem } from './contest-problem.ts';
import { extraFolders } from './extra-folders.ts';
import { placeFreeze } from './freeze.ts';
import { Journal } from './journal.ts';
import type { ProblemEntry } from './problem-list.ts';
import { rosterError } from './roster/roster.ts';
import { RowJudge } from './row-judge.ts';
import { isInTime } from './schedule.ts';
import { isCounted, publicScoreboard, RULES, scoreboard } from './scoreboard.ts';

export type ContestRequest = RequestOf<typeof CONTEST_TABLE> &
  ContextOptions &
  Pick<ContestPaths, 'watch'> &
  Pick<JudgeExtras, 'onProblem'>;

/** Throws one error for every bad row, those with a problem that cannot be opened included. */
async function openProblems(
  inputs: ContestInputs,
  request: ContestRequest,
  context: JudgeContext,
): Promise<Map<ProblemEntry, ContestProblem>> {
  const problems = new Map<ProblemEntry, ContestProblem>();
  const faults = [...inputs.faults];
  const extras = extraFolders(request.extraTests, inputs.problems);
  for (const entry of inputs.problems) {
    try {
      const options = { ...request, extraTests: extras.get(entry) };
      problems.set(entry, await openContestProblem(entry, options, inputs.unpacker, context));
    } catch (error) {
      if (!(error instanceof InputError || error instanceof JudgeError)) throw error;
      const rows = inputs.rows.filter((row) => row.problem === entry);
      const isOnly = inputs.problems.length === 1 && !inputs.isRoster;
      if (rows.length === 0 && !isOnly)
        context.warn(`${entry.label} has no submissions, and could not judge any: ${error.message}`);
      else if (error instanceof JudgeError || !inputs.isRoster) throw error;
      for (const { line } of rows) faults.push({ line, cause: error.message });
    }
  }
  if (faults.length > 0) throw rosterError(request.roster, faults);
  return problems;
}

function warnOfInputs(
  { contestants, unmatched, rows }: ContestInputs,
  rules: RuleName,
  { warn }: JudgeContext,
): void {
  for (const { path, reason } of unmatched) warn(`${path}: not judged: ${reason}`);
  const spellings = new Map<string, string>();
  for (const contestant of contestants.keys()) {
    const first = spellings.get(contestant.toLowerCase()) ?? contestant;
    spellings.set(contestant.toLowerCase(), first);
    if (first !== contestant) warn(`"${first}" and "${contestant}" are ranked as two contestants`);
  }
  if (rules === 'icpc' && rows[0] && rows[0].timeMs === undefined)
    warn('the submissions have no times, so the penalty time is that of wrong tries alone');
}

/** The most that each problem can add to a score. A list of problems that says otherwise is refused. */
function maxScoresOf(
  entries: readonly ProblemEntry[],
  problems: ReadonlyMap<ProblemEntry, ContestProblem>,
  rules: RuleName,
): (number | null)[] {
  return entries.map((entry) => {
    const own = problems.get(entry)?.judge.unrun('', 'CE', undefined).maxScore;
    const most = RULES[rules].maxScore(own);
    if (entry.fault && entry.points !== undefined && most !== undefined && entry.points !== most)
      throw entry.fault(
        `${entry.label} is worth ${most} under --rules ${rules}, and not ${entry.points}; remove its points`,
      );
    return most ?? null;
  });
}

/**
 * Judges every submission that the journal has no result for, and ranks the contestants.
 * The details of the results can be read for as long as `files` is open.
 */
export function judgeContest(
  request: ContestRequest,
  control: Control,
  files: OpenFiles,
): Promise<ContestResults> {
  const { roster, out } = request;
  // A wrong path is found before the work and not after it.
  if (request.public !== undefined) new OutputFile(request.public).discard();

  return withContext({ ...request, needsIsolation: true }, control, async (context) => {
    const { runner, signal, warn } = context;
    const inputs = await readInputs(request, context);
    if (out !== undefined)
      await refuseOverwrites(CONTEST_TABLE, request, contestFiles(out, [...inputs.contestants.keys()]));
    const { rows, schedule, unpacker } = inputs;
    const { rules = schedule.rules ?? 'codejam' } = request;
    const frozenAtMs = placeFreeze(inputs, request);
    const problems = await openProblems(inputs, request, context);
    const maxScores = maxScoresOf(inputs.problems, problems, rules);
    warnOfInputs(inputs, rules, context);
    const journal = await Journal.open(statePaths(request).journal, files);

    const judge = new RowJudge(context, journal, unpacker);
    let done = 0;
    const tries = await mapConcurrently(rows, runner.slots + 1, async (row) => {
      const outOfTime = !isInTime(row.timeMs ?? 0, schedule);
      const judged = await judge.judge(row, problems.get(row.problem) as ContestProblem, outOfTime);
      control.onProgress?.({ task: row.contestant, done: ++done, total: rows.length });
      // Rows that come from the journal never wait for anything, and Ctrl-C must still be heard.
      if (done % 100 === 0) await pause(signal);
      return judged;
    });
    if (tries.some(isCounted)) await journal.compact(signal);
    else if (!request.watch) warn(`nothing was judged: ${roster} has no submission that counts`);

    const entrants = new Map(
      Array.from(inputs.contestants, ([contestant, id]) => [
        contestant,
        { contestant, id, submissions: [] as Try[] },
      ]),
    );
    for (const [index, row] of rows.entries()) {
      const judged = tries[index] as Try;
      const place = inputs.isRoster ? `${roster}:${row.line}` : row.name;
      const cause = judged.unjudged && judged.details().message?.split('\n')[0]?.replace(`${place}: `, '');
      if (judged.unjudged) warn(`${place}: not judged: ${cause}`);
      else if (judged.outOfTime)
        warn(`${place}: not counted: its time is outside the contest that contest.yaml describes`);
      entrants.get(row.contestant)?.submissions.push(judged);
    }
    const setting = {
      title: schedule.title,
      problems: inputs.problems.map(({ label }) => label),
      maxScores,
      rules,
      wrongTryMs: (rules === 'ioi' ? undefined : schedule.wrongTryMs) ?? RULES[rules].wrongTryMs,
    };
    const judgedReport = {
      results: scoreboard([...entrants.values()], setting),
      ...setting,
      unmatched: inputs.unmatched,
      sandbox: runner.tier,
      resumed: judge.resumed,
      warnings: [],
    };
    if (request.public !== undefined) {
      const { renderHtml } = await import('../report/html/page.ts');
      const board = publicBlocks(publicScoreboard(judgedReport, frozenAtMs));
      await writeLongText(request.public, renderHtml(board, { isLive: request.watch }), signal);
    }
    let stress: ProblemStress[] | undefined;
    if (request.stressMs !== undefined) {
      const folder = statePaths(request).stress;
      const again = { ...request, stressMs: undefined, extraTests: folder };
      const rejudge = shellCommand(CONTEST_TABLE, [roster], again);
      const { stressAccepted } = await import('./stress-accepted.ts');
      const stressing = { budgetMs: request.stressMs, folder, rejudge, unpacker };
      stress = await stressAccepted(rows, tries, problems, stressing, context);
    }
    unpacker.prune();
    const report = { ...judgedReport, stress, warnings: [...context.warnings] };
    if (out !== undefined) await writeContestFiles(out, report, signal);
    return report;
  });
}

/** The same with every result in memory. */
export function contest(request: ContestRequest, control: Control = {}): Promise<ContestReport> {
  return withFiles(control.signal, async (files) => {
    const report = await judgeContest(request, control, files);
    const results = report.results.map((standing) => ({
      ...standing,
      submissions: standing.submissions.map((each) => each.details()),
    }));
    return { ...report, results };
  });
}
