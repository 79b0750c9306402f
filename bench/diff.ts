import { type Figure, peakUnder, timesAsFast, timesAsLong } from './figure.ts';
import { race } from './race.ts';
import { execute, jamjudge, type Workbench } from './workbench.ts';

/** Each case's answer becomes a number made from its label, with this many places. */
function asDecimals(places: number): (text: string) => string {
  return (text) =>
    text.replace(
      /(\d+): \w+/g,
      (_, number) => `${number}: ${(1000 * Math.abs(Math.sin(number))).toFixed(places)}`,
    );
}

export function* diff(workbench: Workbench): Generator<Figure> {
  const { answers } = workbench.dataset('snapper', '10M');
  const comparer = workbench.compile('token-compare.cpp');

  const spaced = workbench.rewrite(answers, 'spaced', (text) =>
    text.replaceAll(': ', ':  ').replaceAll('\n', ' \n'),
  );
  const spacing = race(
    {
      ours: () => execute(jamjudge('diff', answers, spaced)),
      cin: () => execute([comparer, answers, spaced]),
    },
    5,
  );
  yield timesAsFast(
    'diff, 10M cases, other whitespace on every line: speed over C++ with cin >>',
    spacing.ours,
    spacing.cin,
    5,
  );

  const [precise, rounded] = [9, 7].map((places) =>
    workbench.rewrite(answers, `places-${places}`, asDecimals(places)),
  ) as [string, string];
  const floats = race(
    {
      ours: () => execute(jamjudge('diff', precise, rounded, '--tolerance', '1e-6')),
      cin: () => execute([comparer, precise, rounded, '1e-6']),
    },
    5,
  );
  yield timesAsFast(
    'diff, 10M decimals within a tolerance: speed over C++ with cin >>',
    floats.ours,
    floats.cin,
    5,
  );

  const flipped = workbench.rewrite(answers, 'flipped', (text) =>
    text.replace(/O(?:N|FF)/g, (word) => (word === 'ON' ? 'OFF' : 'ON')),
  );
  const allWrong = jamjudge('diff', answers, flipped);
  const copy = workbench.rewrite(answers, 'copy', (text) => text);
  const times = race({
    wrong: () => execute(allWrong, 1),
    right: () => execute(jamjudge('diff', answers, copy)),
  });
  yield timesAsLong('diff, 10M cases, all wrong: time over all right', times.wrong, times.right, 5);
  yield peakUnder('diff, 10M cases, all wrong: peak memory', workbench.peakMegabytes(allWrong, 1), 250);
}
