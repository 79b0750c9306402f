import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Figure, timesAsLong } from './figure.ts';
import { race } from './race.ts';
import { type Command, execute, jamjudge, shell, type Workbench } from './workbench.ts';

/** Both sides run the very same executables. The command's time on one exchange is its start-up. */
export function* interactive(workbench: Workbench): Generator<Figure> {
  const [program, interactor] = ['doubler.c', 'doubler-interactor.c'].map((name) =>
    workbench.compile(name),
  ) as [string, string];
  const pipe = workbench.path('exchange-pipe');
  execute(['mkfifo', pipe]);
  const commands = (exchanges: number): Record<'ours' | 'pipes', Command> => {
    const folder = workbench.path(`exchanges-${exchanges}`);
    mkdirSync(folder);
    writeFileSync(join(folder, '1.in'), `${exchanges}\n`);
    return {
      ours: jamjudge('judge', folder, program, '--interactor', interactor),
      pipes: shell(
        '"$1" < "$4" | "$2" "$3" > "$4"; [ $? = 42 ]',
        program,
        interactor,
        join(folder, '1.in'),
        pipe,
      ),
    };
  };
  const [long, short] = [commands(30_000), commands(1)];
  execute(short.ours);
  const times = race(
    { ours: () => execute(long.ours), pipes: () => execute(long.pipes), startUp: () => execute(short.ours) },
    9,
  );
  yield timesAsLong('30,000 exchanges, whole command: time over plain pipes', times.ours, times.pipes, 1.3);
  yield timesAsLong(
    'The same, less the time of the command on one exchange',
    times.ours - times.startUp,
    times.pipes,
    1.3,
  );
}
