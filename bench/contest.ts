import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Figure, peakUnder, timesAsLong } from './figure.ts';
import { jamjudge, type Workbench } from './workbench.ts';

const PROGRAMS = 20;
const ROWS_A_CONTESTANT = 50;

/** The rows share a few programs, so that running them is not what is timed. Each is wrong on every test. */
function writeContest(folder: string, rows: number, tests: number): void {
  for (const name of ['tests', 'submissions']) mkdirSync(join(folder, name), { recursive: true });
  for (let test = 0; test < tests; test++) {
    writeFileSync(join(folder, `tests/${test}.in`), `1\n${test}\n`);
    writeFileSync(join(folder, `tests/${test}.ans`), `Case #1: ${test}\n`);
  }
  for (let program = 0; program < PROGRAMS; program++)
    writeFileSync(join(folder, `submissions/${program}`), `#!/bin/sh\necho 'Case #1: no ${program}'\n`);
  let roster = 'contestant,problem,submission,time\n';
  for (let row = 0; row < rows; row++)
    roster += `team ${Math.floor(row / ROWS_A_CONTESTANT)},tests,submissions/${row % PROGRAMS},${row % 300}\n`;
  writeFileSync(join(folder, 'roster.csv'), roster);
}

/** What a large roster costs beyond running programs: reading, hashing, ranking, and writing every report. */
export function* contest(workbench: Workbench): Generator<Figure> {
  const measure = (rows: number, tests: number): { ms: number; megabytes: number } => {
    const folder = workbench.path('contest');
    writeContest(folder, rows, tests);
    const command = jamjudge('contest', join(folder, 'roster.csv'), '--out', join(folder, 'out'));
    const started = performance.now();
    const megabytes = workbench.peakMegabytes(command);
    const ms = performance.now() - started;
    rmSync(folder, { recursive: true });
    return { ms, megabytes };
  };
  // Builds the launcher and the tool that measures memory.
  measure(PROGRAMS, 1);
  const [small, large] = [measure(10_000, 5), measure(100_000, 5)];
  yield timesAsLong('100,000 roster rows of 5 wrong tests: time over 10,000 rows', large.ms, small.ms, 12);
  yield peakUnder('100,000 roster rows of 5 wrong tests: peak memory', large.megabytes, 500);
  yield peakUnder('11,000 roster rows of 100 wrong tests: peak memory', measure(11_000, 100).megabytes, 500);
}
