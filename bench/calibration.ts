// How often `compare` is wrong, counted over real runs of the command with its default settings.
// With CALIBRATION_SECONDS set it stops after that long, and the next run goes on from there.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { writeWhole } from '../src/files/output-file.ts';
import { median } from '../src/measure/statistics.ts';
import { packageFile } from '../src/model/locations.ts';
import type { CompareResult, Decision } from '../src/model/measurement.ts';
import { formatDuration } from '../src/model/units.ts';
import type { Figure } from './figure.ts';
import { jamjudge, type Workbench } from './workbench.ts';

const TRIALS = 150;
const PROGRESS_FILE = packageFile('.jamjudge/calibration.json');
/** It is killed after each comparison. The bound is for when this process is killed first. */
const BUSY_LOOP = 'for (const end = Date.now() + 120000; Date.now() < end; );';

interface Subject {
  readonly name: string;
  readonly args: readonly string[];
  readonly extension: string;
  /** The same work, done this many times for each case. */
  source(repeats: number): string;
}

function repeatedSolver(problem: string, solver: string, cases: number): Subject {
  const path = JSON.stringify(packageFile('src/problems', problem, 'solvers.ts'));
  return {
    name: `${problem} ${solver}`,
    args: [problem, '--set', 'small', '--cases', String(cases)],
    extension: 'ts',
    source: (repeats) => `import { ${solver} } from ${path};
      const answers = [];
      export default (testCase) => {
        for (let repeat = 0; repeat < ${repeats}; repeat++) answers[repeat] = ${solver}(testCase);
        return answers[${repeats - 1}];
      };`,
  };
}

const PROGRAM: Subject = {
  name: 'locker in C++',
  args: ['locker', '--cases', '6'],
  extension: 'cpp',
  source: (repeats) =>
    `#define REPEATS ${repeats}\n${readFileSync(packageFile('bench/baselines/locker-repeated.cpp'))}`,
};

/** Solvers get a third of the trials, which takes most of the time: each of their samples starts a worker. */
const SUBJECTS: readonly Subject[] = [
  repeatedSolver('locker', 'naive', 100),
  repeatedSolver('hats', 'bitwise', 300),
].flatMap((solver) => [solver, PROGRAM, PROGRAM]);

interface Trial {
  readonly subject: string;
  readonly isBusy: boolean;
  readonly isSlower: boolean;
  readonly decision: Decision;
  readonly ratio?: number;
  readonly pairs: number;
  readonly ms: number;
}

/** Every six trials hold each mix of a busy core with identical code, twice, and with slower code. */
async function runTrial(workbench: Workbench, index: number): Promise<Trial> {
  const [isBusy, isSlower] = [index % 2 === 1, index % 6 >= 4];
  const subject = SUBJECTS[Math.floor(index / 6) % SUBJECTS.length] as Subject;
  const files = Object.entries({ baseline: 10, candidate: isSlower ? 11 : 10 }).map(([side, repeats]) => {
    const path = workbench.path(`${side}.${subject.extension}`);
    writeFileSync(path, subject.source(repeats));
    return path;
  });
  const [node, ...args] = jamjudge(
    'compare',
    ...subject.args,
    ...files,
    '--seed',
    String(index + 1),
    '--json',
  );
  const busy = isBusy ? spawn(process.execPath, ['-e', BUSY_LOOP], { stdio: 'ignore' }) : undefined;
  const started = performance.now();
  const { stdout, stderr } = spawnSync(node, args, { encoding: 'utf8' });
  const ms = performance.now() - started;
  if (busy?.kill()) await once(busy, 'exit');
  const result: CompareResult | undefined = stdout ? JSON.parse(stdout).results[0] : undefined;
  if (!result?.pairs) throw new Error(`compare timed nothing:\n${stderr}${stdout}`);
  return {
    subject: subject.name,
    isBusy,
    isSlower,
    decision: result.decision,
    ratio: result.ratio,
    pairs: result.pairs,
    ms,
  };
}

/** Trials of another build say nothing of this one. */
function earlierTrials(build: string): Trial[] {
  const saved = existsSync(PROGRESS_FILE) ? JSON.parse(readFileSync(PROGRESS_FILE, 'utf8')) : undefined;
  return saved?.build === build && saved.trials.length < TRIALS ? saved.trials : [];
}

function tally(trials: readonly Trial[]): string {
  const count = (wanted: Decision, among = trials): number =>
    among.filter(({ decision }) => decision === wanted).length;
  const busy = trials.filter(({ isBusy }) => isBusy);
  const others = (['unchanged', 'improved', 'inconclusive'] as const).map(
    (decision) => `${count(decision)} ${decision}`,
  );
  return `${count('regressed')} of ${trials.length} (${count('regressed', busy)} of ${busy.length} with a busy core); ${others.join(', ')}`;
}

export async function* calibration(workbench: Workbench): AsyncGenerator<Figure> {
  const build = readFileSync(packageFile('dist/.sources'), 'utf8');
  const deadline =
    performance.now() + 1000 * Number(process.env.CALIBRATION_SECONDS ?? Number.POSITIVE_INFINITY);
  const trials = earlierTrials(build);
  do {
    trials.push(await runTrial(workbench, trials.length));
    writeWhole(PROGRESS_FILE, JSON.stringify({ build, trials }));
  } while (trials.length < TRIALS && performance.now() < deadline);

  const isWhole = trials.length === TRIALS;
  const [same, slower] = [
    trials.filter((trial) => !trial.isSlower),
    trials.filter((trial) => trial.isSlower),
  ];
  const alarms = (among: readonly Trial[]): number =>
    among.filter(({ decision }) => decision === 'regressed').length;
  const times = trials.map(({ ms }) => ms);
  if (!isWhole)
    yield {
      what: 'Comparisons so far; run it again to go on',
      measured: String(trials.length),
      target: String(TRIALS),
      met: false,
    };
  yield {
    what: 'Identical code: false alarms',
    measured: tally(same),
    target: 'at most 1 of 100',
    met: isWhole && alarms(same) <= 1,
  };
  yield {
    what: '10% more work: caught',
    measured: tally(slower),
    target: 'at least 45 of 50',
    met: isWhole && alarms(slower) >= 45,
  };
  yield {
    what: 'Median time for a comparison, whole process',
    measured: `${formatDuration(median(times))} (the longest took ${formatDuration(Math.max(...times))})`,
    target: 'under 20 s',
    met: isWhole && median(times) < 20_000,
  };
}
