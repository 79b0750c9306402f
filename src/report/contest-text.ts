import type { ContestReport, ProblemStanding, Standing } from '../model/judge-result.ts';
import { printableLine } from '../model/printable.ts';
import { resultText, showPoints, showScore } from './judge-text.ts';
import { columnsOf, type Palette, showCount, table } from './terminal.ts';

/** As h:mm:ss. */
export function showClock(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const two = (value: number): string => String(Math.floor(value) % 60).padStart(2, '0');
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

function problemCell({ score, tries, wrongTries }: ProblemStanding): string {
  return tries === 0 ? '-' : `${showPoints(score)}${wrongTries > 0 ? ` (+${wrongTries})` : ''}`;
}

export function contestText(
  { results, problems, sandbox, resumed }: ContestReport,
  palette: Palette,
): string {
  const columns = columnsOf(['rank', 'contestant'], ['score', 'penalty', ...problems.map(printableLine)]);
  const rows = results.map((standing) => [
    String(standing.rank),
    printableLine(standing.contestant),
    showPoints(standing.score),
    showClock(standing.penaltyMs),
    ...standing.problems.map(problemCell),
  ]);
  const count = results.reduce((sum, { submissions }) => sum + submissions.length, 0);
  const legend = `(+n): wrong tries, 4 minutes each. Submissions: ${showCount(count)}, ${showCount(resumed)} of them from the journal. Sandbox: ${sandbox}.`;
  return `${table(columns, rows, palette)}\n${palette.dim(legend)}\n`;
}

export function feedbackText(standing: Standing, palette: Palette): string {
  const { contestant, rank, penaltyMs, submissions } = standing;
  const title = `${printableLine(contestant)}: rank ${rank}, ${showScore(standing)}, penalty time ${showClock(penaltyMs)}\n`;
  const reports = submissions.map(
    (each) =>
      `${each.timeMs === undefined ? '' : `At ${showClock(each.timeMs)}, `}${resultText(each, palette)}`,
  );
  return [title, ...reports].join('\n');
}
