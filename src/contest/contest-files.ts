import { join } from 'node:path';
import picocolors from 'picocolors';
import { writeWhole } from '../files/output-file.ts';
import type { ContestReport } from '../model/judge-result.ts';
import { feedbackText } from '../report/contest-text.ts';
import { jsonReport } from '../report/json.ts';
import { scoreboardCsv, submissionsCsv } from '../report/judge-csv.ts';

/** A name that is safe on any system, and that no earlier one equals where letter case is ignored. */
function fileNameFor(contestant: string, taken: Set<string>): string {
  const stem = Array.from(contestant.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '_'))
    .slice(0, 50)
    .join('')
    .replace(/^(?=-|(con|prn|aux|nul|com\d|lpt\d)$)/i, '_');
  let name = stem;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}`;
  taken.add(name.toLowerCase());
  return `${name}.txt`;
}

export function allJudged({ results }: ContestReport): boolean {
  return results.every(({ submissions }) => submissions.every(({ verdict }) => verdict !== 'JE'));
}

export function writeContestFiles(folder: string, report: ContestReport): void {
  writeWhole(join(folder, 'scoreboard.csv'), scoreboardCsv(report));
  writeWhole(join(folder, 'submissions.csv'), submissionsCsv(report));
  writeWhole(join(folder, 'scoreboard.json'), jsonReport('contest', allJudged(report), report));
  const taken = new Set<string>();
  // By name and not by rank, so that a rejudge gives each contestant the same file.
  for (const standing of report.results.toSorted((a, b) => (a.contestant < b.contestant ? -1 : 1))) {
    const path = join(folder, 'feedback', fileNameFor(standing.contestant, taken));
    writeWhole(path, feedbackText(standing, picocolors.createColors(false)));
  }
}
