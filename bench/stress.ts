import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../src/base/locations.ts';
import { formatDuration } from '../src/base/units.ts';
import type { StressResult } from '../src/results/stress.ts';
import { type Figure, timesAsFast, timesAsLong } from './figure.ts';
import { runOnFiles } from './pipeline.ts';
import { race } from './race.ts';
import { execute, jamjudge, shell, type Workbench } from './workbench.ts';

const LOOP_CASES = 500;
const LOOP = `cd "$1" && for seed in $(seq "$2"); do
  "$3" 1 "$seed" in && "$4" < in > out && "$4" < in > ans && cmp out ans || exit 1
done`;

/** Against the usual loop, with the generator and the reference both compiled. */
export function* stress(workbench: Workbench): Generator<Figure> {
  const source = packageFile('bench/baselines/snapper-scanf.cpp');
  const saved = workbench.path('saved');
  const stressing = (path: string, status: number, ...flags: string[]): StressResult =>
    JSON.parse(execute(jamjudge('stress', 'snapper', path, '--out', saved, '--json', ...flags), status))
      .results[0];
  const loop = shell(
    LOOP,
    workbench.folder,
    String(LOOP_CASES),
    workbench.compile('snapper-generate.c'),
    workbench.compile('snapper-scanf.cpp'),
  );
  const msPerMillion = (work: () => number): number => {
    const started = performance.now();
    const cases = work();
    return ((performance.now() - started) / cases) * 1e6;
  };
  stressing(source, 0, '--budget', '1ms');
  const times = race(
    {
      ours: () => msPerMillion(() => stressing(source, 0, '--budget', '3s').cases),
      loop: () => msPerMillion(() => (execute(loop) === '' ? LOOP_CASES : Number.NaN)),
    },
    3,
  );
  yield timesAsFast(
    'stress, time for a million Snapper cases: speed over a shell loop',
    times.ours,
    times.loop,
    100,
  );

  const capped = workbench.path('capped.cpp');
  writeFileSync(capped, readFileSync(source, 'utf8').replace('1 << n', '1 << (n < 20 ? n : 20)'));
  const catchIt = (): void => {
    rmSync(saved, { recursive: true, force: true });
    if (stressing(capped, 1).counterexample?.input !== '1\n21 1048575\n')
      throw new Error('the case was not shrunk fully');
  };
  catchIt();
  const { ms } = race({ ms: catchIt }, 5);
  yield {
    what: 'stress: catching and shrinking a cap on N, once compiled',
    measured: formatDuration(ms),
    target: 'under 5 s',
    met: ms < 5000,
  };
}

/** The built-in problem's own source, loaded as a user's module. */
export function* userModule(workbench: Workbench): Generator<Figure> {
  const folder = workbench.path('own-snapper');
  cpSync(packageFile('src/built-in/snapper'), folder, { recursive: true });
  const path = join(folder, 'problem.ts');
  writeFileSync(path, readFileSync(path, 'utf8').replace('../../shape/declare/define.ts', 'jamjudge'));
  const files = workbench.dataset('snapper', '100M');
  const own = runOnFiles(path, 'bitwise', files);
  execute(own);
  // The target leaves less room than single runs differ by, so a median needs many.
  const times = race(
    {
      own: () => execute(own),
      builtIn: () => execute(runOnFiles('snapper', 'bitwise', files)),
    },
    21,
  );
  yield timesAsLong(
    "Snapper as a user's module, 100M cases: time over the built-in one's",
    times.own,
    times.builtIn,
    1.15,
  );
}
