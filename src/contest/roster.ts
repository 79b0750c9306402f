import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { readCsv } from '../files/csv.ts';
import { withFiles } from '../files/open-files.ts';
import { InputError } from '../model/errors.ts';
import { printableLine } from '../model/printable.ts';
import { isBuiltIn } from '../problem/load-problem.ts';
import { parseRosterTime, type RosterTime } from './roster-time.ts';

export interface RosterRow {
  readonly line: number;
  readonly contestant: string;
  /** As written, but with forward slashes. */
  readonly problem: string;
  readonly submission: string;
  /** The same two as the judge can open them. */
  readonly problemPath: string;
  readonly submissionPath: string;
  readonly timeMs?: number;
}

export interface RowFault {
  readonly line: number;
  readonly cause: string;
}

export interface Roster {
  readonly rows: readonly RosterRow[];
  readonly faults: readonly RowFault[];
}

const COLUMNS = { required: ['contestant', 'problem', 'submission'], optional: ['time'] } as const;
const MAX_ROWS = 100_000;
const FAULTS_SHOWN = 100;

export function rosterError(file: string, faults: readonly RowFault[]): InputError {
  const lines = faults
    .toSorted((left, right) => left.line - right.line)
    .slice(0, FAULTS_SHOWN)
    .map(({ line, cause }) => `${file}:${line}: ${printableLine(cause)}`);
  if (faults.length > FAULTS_SHOWN) lines.push(`and ${faults.length - FAULTS_SHOWN} more faults`);
  return new InputError(lines.join('\n'));
}

/** An accented name may be stored composed in the roster and decomposed on the disk, or the other way. */
function locate(roster: string, cell: string): string {
  const spellings = [cell, cell.normalize('NFC'), cell.normalize('NFD')].map((path) =>
    isAbsolute(path) ? path : join(dirname(roster), path),
  );
  return spellings.find(existsSync) ?? (spellings[0] as string);
}

/** Dates count from the earliest of them. Times are all of one kind, and all given or none. */
function settleTimes(rows: readonly (RosterRow & { time?: RosterTime })[], faults: RowFault[]): RosterRow[] {
  const first = rows.find((row) => row.time);
  const dates = rows.flatMap(({ time }) => (time?.isMoment ? time.ms : []));
  const startMs = dates.reduce((a, b) => Math.min(a, b), dates[0] ?? 0);
  return rows.map(({ time, ...row }) => {
    if (first && !time)
      faults.push({ line: row.line, cause: `the time is empty, but line ${first.line} has one` });
    if (time && time.isMoment !== first?.time?.isMoment)
      faults.push({
        line: row.line,
        cause: `the time is not of the same kind as that of line ${first?.line}`,
      });
    return time ? { ...row, timeMs: time.ms - startMs } : row;
  });
}

/** Reads every row that it can, and lists what is wrong with the others. */
export function readRoster(file: string, signal?: AbortSignal): Promise<Roster> {
  return withFiles(signal, async (files) => {
    const rows: (RosterRow & { time?: RosterTime })[] = [];
    const faults: RowFault[] = [];
    for await (const { line, cells, fault } of readCsv(await files.text(file), COLUMNS, signal)) {
      if (rows.length + faults.length >= MAX_ROWS)
        throw new InputError(`the roster has more rows than the limit of ${MAX_ROWS}`, { file, line });
      const empty = COLUMNS.required.filter((column) => cells[column] === '');
      const time = cells.time === '' ? undefined : parseRosterTime(cells.time);
      const cause =
        fault ??
        (empty.length > 0 ? `the row has no ${empty.join(' and no ')}` : undefined) ??
        (typeof time === 'string' ? time : undefined);
      if (cause !== undefined) {
        faults.push({ line, cause });
        continue;
      }
      const problem = cells.problem.replaceAll('\\', '/');
      const submission = cells.submission.replaceAll('\\', '/');
      rows.push({
        line,
        contestant: cells.contestant.normalize('NFC').replace(/\s+/g, ' '),
        problem,
        submission,
        problemPath: isBuiltIn(problem) ? problem.toLowerCase() : locate(file, problem),
        submissionPath: locate(file, submission),
        time: time as RosterTime | undefined,
      });
    }
    if (rows.length + faults.length === 0) throw new InputError('the roster has no rows', { file });
    return { rows: settleTimes(rows, faults), faults };
  });
}
