import { type Figure, peakUnder, timesAsFast } from './figure.ts';
import { race } from './race.ts';
import { type Command, execute, jamjudge, shell, type Workbench } from './workbench.ts';

export function runOnFiles(
  problem: string,
  solver: string,
  { input, answers }: { input: string; answers: string },
): Command {
  return jamjudge('run', problem, '--solver', solver, '--input', input, '--answers', answers);
}

/** Snapper from files, whole process: parse, validate, solve, diff. */
export function* pipeline(workbench: Workbench): Generator<Figure> {
  const files = workbench.dataset('snapper', '10M');
  const ours = runOnFiles('snapper', 'bitwise', files);
  const scanf = shell(
    '"$1" < "$2" | cmp - "$3"',
    workbench.compile('snapper-scanf.cpp'),
    files.input,
    files.answers,
  );
  const times = race({ ours: () => execute(ours), scanf: () => execute(scanf) });
  yield timesAsFast(
    'Snapper, 10M cases: speed over C++ scanf/printf piped to cmp',
    times.ours,
    times.scanf,
    5,
  );
  yield peakUnder('Snapper, 10M cases: peak memory', workbench.peakMegabytes(ours), 250);

  const large = runOnFiles('snapper', 'bitwise', workbench.dataset('snapper', '100M'));
  yield peakUnder('Snapper, 100M cases: peak memory', workbench.peakMegabytes(large), 250);
}
