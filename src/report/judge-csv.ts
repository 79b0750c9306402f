import type { ContestReport, Inspection, JudgeResult } from '../model/judge-result.ts';
import { showClock } from './contest-text.ts';
import { csvRows, csvTable } from './csv.ts';

/** A row for each test, or one for a submission that met none. */
export function judgeCsv(results: readonly JudgeResult[]): string {
  const own = ['problem', 'name', 'verdict', 'score', 'maxScore', 'sandbox', 'asExpected'] as const;
  const ofTest = [
    'test',
    'testVerdict',
    'cpuMs',
    'wallMs',
    'peakBytes',
    'cases',
    'wrongCases',
    'firstWrongCase',
    'message',
  ] as const;
  const rows = results.flatMap(({ asExpected, ...rest }) => {
    const result = { ...rest, asExpected: asExpected?.toString() };
    if (result.tests.length === 0) return [result];
    return result.tests.map(({ name, verdict, message, ...test }) => ({
      ...result,
      ...test,
      message,
      test: name,
      testVerdict: verdict,
      firstWrongCase: test.mismatches[0]?.case,
    }));
  });
  const isQueued = results.some(({ tests }) => tests.some((test) => test.worker));
  return csvTable([...own, ...ofTest, ...(isQueued ? (['worker'] as const) : [])], rows);
}

export function scoreboardCsv({ results, problems, sandbox }: ContestReport): string {
  return csvRows([
    ['rank', 'contestant', 'score', 'penalty', ...problems, 'sandbox'],
    ...results.map((standing) => [
      standing.rank,
      standing.contestant,
      standing.score,
      showClock(standing.penaltyMs),
      ...standing.problems.map(({ score, tries }) => (tries > 0 ? score : undefined)),
      sandbox,
    ]),
  ]);
}

/** A row for each row of the roster, in its order. */
export function submissionsCsv({ results }: ContestReport): string {
  const rows = results
    .flatMap(({ contestant, submissions }) =>
      submissions.map((each) => ({
        ...each,
        contestant,
        submission: each.name,
        time: each.timeMs === undefined ? undefined : showClock(each.timeMs),
      })),
    )
    .sort((left, right) => left.line - right.line);
  return csvTable(
    [
      'line',
      'contestant',
      'problem',
      'submission',
      'time',
      'verdict',
      'score',
      'maxScore',
      'failedTest',
      'message',
      'sandbox',
    ],
    rows,
  );
}

/** A row for each set, or one for a problem that cannot be loaded. */
export function inspectCsv(results: readonly Inspection[]): string {
  const rows = results.flatMap(({ sets, judgeable, verified, faults, ...result }) => {
    const own = {
      ...result,
      judgeable: String(judgeable),
      verified: verified?.toString(),
      faults: faults?.join('\n'),
    };
    return sets.length === 0 ? [own] : sets.map(({ name, ...set }) => ({ ...own, ...set, set: name }));
  });
  return csvTable(
    [
      'path',
      'name',
      'kind',
      'judgeable',
      'reason',
      'set',
      'points',
      'timeLimitMs',
      'memoryLimitBytes',
      'verified',
      'faults',
    ],
    rows,
  );
}
