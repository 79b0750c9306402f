// `gen`, and `run` on cases that it generates itself.
import { rmSync } from 'node:fs';
import { type Figure, peakUnder, timesAsFast } from './figure.ts';
import { race } from './race.ts';
import { type Command, execute, FIRST_RELEASE, jamjudge, type Workbench } from './workbench.ts';

interface InC {
  /** A baseline and its arguments, to which the paths of the input and the answers are added. */
  readonly command: Command;
  readonly atLeast: number;
}

export function* genFigures(
  workbench: Workbench,
  title: string,
  problem: string,
  cases: string,
  inC?: InC,
  rounds = 3,
): Generator<Figure> {
  const prefix = workbench.path('generated');
  const paths = [`${prefix}.in`, `${prefix}.ans`];
  const args = ['gen', problem, '--cases', cases, '--out', prefix];
  // Replacing a file makes some file systems flush it, which would time the disk.
  const afresh = (command: Command) => (): number => {
    const started = performance.now();
    execute(command);
    const ms = performance.now() - started;
    for (const path of paths) rmSync(path);
    return ms;
  };
  // Each build bundles a user's module once, and that is not timed.
  afresh(workbench.jamjudgeAt(FIRST_RELEASE, ...args.with(3, '100')))();
  const contenders = {
    ours: afresh(jamjudge(...args)),
    first: afresh(workbench.jamjudgeAt(FIRST_RELEASE, ...args)),
    fprintf: inC ? afresh([...inC.command, ...paths]) : () => 1,
  };
  const times = race(contenders, rounds);
  yield timesAsFast(`${title}, gen of ${cases} cases: speed over version 0.1`, times.ours, times.first, 2);
  if (inC) yield timesAsFast('The same: speed over C with fprintf', times.ours, times.fprintf, inC.atLeast);
}

export function* gen(workbench: Workbench): Generator<Figure> {
  const command = [workbench.compile('snapper-generate.c'), '10000000', '1'] as const;
  // It takes half a second, so one slow spell of the machine could cover two rounds of three.
  yield* genFigures(workbench, 'Snapper', 'snapper', '10M', { command, atLeast: 3 }, 9);
}

export function* generatedRun(workbench: Workbench): Generator<Figure> {
  const args = 'run snapper --set large --solver bitwise --cases 60M'.split(' ');
  const [ours, first] = [jamjudge(...args), workbench.jamjudgeAt(FIRST_RELEASE, ...args)];
  const times = race({ ours: () => execute(ours), first: () => execute(first) }, 3);
  yield timesAsFast(
    'run on 60M generated Snapper cases: speed over version 0.1',
    times.ours,
    times.first,
    2.5,
  );
  yield peakUnder('The same: peak memory', workbench.peakMegabytes(ours), 250);
}
