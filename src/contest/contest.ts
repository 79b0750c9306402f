import { join, resolve } from 'node:path';
import { digest } from '../files/digest.ts';
import { type ContextOptions, type JudgeContext, withContext } from '../judge/context.ts';
import { fingerprint } from '../judge/fingerprint.ts';
import { openProblem, type ProblemOptions } from '../judge/open-problem.ts';
import { ProblemJudge } from '../judge/problem-judge.ts';
import { mapConcurrently } from '../model/concurrently.ts';
import { InputError } from '../model/errors.ts';
import type { ContestReport, JudgeResult } from '../model/judge-result.ts';
import { packageVersion } from '../model/locations.ts';
import { printable } from '../model/printable.ts';
import type { Control } from '../model/result.ts';
import { isBuiltIn, problemFile } from '../problem/load-problem.ts';
import { bundleModule } from '../problem/modules/user-module.ts';
import { testsOf } from '../problem/resolved-problem.ts';
import { MissingToolchain, readSource } from '../program/index.ts';
import { writeContestFiles } from './contest-files.ts';
import { Journal } from './journal.ts';
import { type Roster, type RosterRow, readRoster, rosterError } from './roster.ts';
import { type Entry, scoreboard } from './scoreboard.ts';

export interface ContestRequest
  extends ContextOptions,
    Pick<ProblemOptions, 'timeLimitMs' | 'memoryLimitBytes'> {
  readonly roster: string;
  /** The folder for the scoreboard, the feedback and the journal. */
  readonly out?: string;
}

interface ContestProblem {
  /** As the roster first spells it. */
  readonly label: string;
  readonly judge: ProblemJudge;
  /** Changes with anything that could change a verdict on it. */
  readonly key: string;
}

type Problems = ReadonlyMap<string, ContestProblem>;

async function openContestProblem(
  row: RosterRow,
  request: ContestRequest,
  context: JudgeContext,
): Promise<ContestProblem> {
  const problem = await openProblem(row.problemPath, request, context);
  const missing = testsOf(problem.root).find((test) => test.missing)?.missing;
  if (missing) throw new InputError(missing);
  const module = isBuiltIn(row.problemPath) ? undefined : problemFile(row.problemPath);
  const version = packageVersion();
  const setting = [version, context.runner.tier, context.runner.setting ?? context.sandbox.languages];
  const key = fingerprint([
    setting,
    problem.root,
    problem.maxSourceBytes,
    module && (await bundleModule(module)),
  ]);
  return { label: row.problem, judge: new ProblemJudge(context, problem), key };
}

/** By resolved path. Throws one error for every bad row, those with a problem that cannot be opened included. */
async function openProblems(
  roster: Roster,
  request: ContestRequest,
  context: JudgeContext,
): Promise<Problems> {
  const problems = new Map<string, ContestProblem>();
  const causes = new Map<string, string>();
  const faults = [...roster.faults];
  for (const row of roster.rows) {
    const place = resolve(row.problemPath);
    try {
      if (!problems.has(place) && !causes.has(place))
        problems.set(place, await openContestProblem(row, request, context));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      causes.set(place, error.message);
    }
    const cause = causes.get(place);
    if (cause) faults.push({ line: row.line, cause });
  }
  if (faults.length > 0) throw rosterError(request.roster, faults);
  return problems;
}

function warnOfLookalikes(rows: readonly RosterRow[], { warn }: JudgeContext): void {
  const spellings = new Map<string, string>();
  for (const { contestant } of rows) {
    const first = spellings.get(contestant.toLowerCase()) ?? contestant;
    spellings.set(contestant.toLowerCase(), first);
    if (first !== contestant) warn(`"${first}" and "${contestant}" are ranked as two contestants`);
  }
}

async function judgeRows(
  { rows }: Roster,
  problems: Problems,
  journal: Journal,
  { runner }: JudgeContext,
  { onProgress }: Control,
): Promise<{ entries: Entry[]; resumed: number }> {
  // Equal programs are judged once.
  const underWay = new Map<string, Promise<JudgeResult>>();
  let resumed = 0;
  let done = 0;

  const resultOf = (row: RosterRow, problem: ContestProblem): JudgeResult | Promise<JudgeResult> => {
    const source = readSource(row.submissionPath);
    const key = fingerprint([problem.key, source.files]);
    const known = journal.find(key);
    if (known) resumed++;
    else if (!underWay.has(key)) {
      const judging = problem.judge.judge(row.submission, { source }).then((result) => {
        if (result.verdict !== 'JE') journal.add(key, result);
        return result;
      });
      underWay.set(key, judging);
    }
    return known ?? (underWay.get(key) as Promise<JudgeResult>);
  };

  const entries = await mapConcurrently(rows, runner.slots + 1, async (row): Promise<Entry> => {
    const problem = problems.get(resolve(row.problemPath)) as ContestProblem;
    let result: JudgeResult;
    let unjudged = true;
    try {
      result = await resultOf(row, problem);
      unjudged = result.verdict === 'JE';
    } catch (error) {
      if (!(error instanceof InputError || error instanceof MissingToolchain)) throw error;
      result = problem.judge.unrun(
        row.submission,
        error instanceof InputError ? 'CE' : 'JE',
        printable(error.message),
      );
    }
    onProgress?.({ task: row.contestant, done: ++done, total: rows.length });
    const place = { problem: problem.label, name: row.submission, line: row.line, timeMs: row.timeMs };
    return { contestant: row.contestant, submission: { ...result, ...place, ...(unjudged && { unjudged }) } };
  });
  return { entries, resumed };
}

/** Judges every row of a roster that the journal has no result for, and ranks the contestants. */
export async function contest(request: ContestRequest, control: Control = {}): Promise<ContestReport> {
  const roster = await readRoster(request.roster, control.signal);
  return withContext({ ...request, needsIsolation: true }, control, async (context) => {
    const { runner, warnings } = context;
    const problems = await openProblems(roster, request, context);
    const journal = new Journal(
      request.out === undefined
        ? join('.jamjudge', `journal-${digest(resolve(request.roster)).slice(0, 12)}.jsonl`)
        : join(request.out, 'journal.jsonl'),
    );
    const { entries, resumed } = await judgeRows(roster, problems, journal, context, control);
    journal.compact();

    warnOfLookalikes(roster.rows, context);
    for (const { submission } of entries.filter((entry) => entry.submission.unjudged))
      context.warn(`${request.roster}:${submission.line}: not judged: ${submission.message?.split('\n')[0]}`);
    const labels = Array.from(problems.values(), ({ label }) => label);
    const results = scoreboard(entries, labels);
    const report = { results, problems: labels, sandbox: runner.tier, resumed, warnings: [...warnings] };
    if (request.out !== undefined) writeContestFiles(request.out, report);
    return report;
  });
}
