// `run` and `gen` on the kinds of input that most real problems have. Each is a user's module, in its child
// process.
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { packageFile } from '../src/base/locations.ts';
import {
  type Benchmark,
  type Figure,
  peakUnder,
  timesAsFast,
  timesAsLong,
  timesAsLongForScale,
} from './figure.ts';
import { genFigures } from './generating.ts';
import { runOnFiles } from './pipeline.ts';
import { race } from './race.ts';
import { type Command, execute, FIRST_RELEASE, shell, type Workbench } from './workbench.ts';

interface Shape {
  /** Its export in shapes.mjs. */
  readonly name: string;
  readonly title: string;
  readonly cases: string;
  /** The least speed of `run` over scanf. Without it, `run` must be no slower than in version 0.1. */
  readonly overScanf?: number;
  /** The least speed of `gen` over fprintf. */
  readonly overFprintf?: number;
}

const SHAPES: readonly Shape[] = [
  { name: 'edges', title: 'Edge lists', cases: '25k', overScanf: 4, overFprintf: 1.8 },
  { name: 'trees', title: 'Trees', cases: '13k', overScanf: 3, overFprintf: 1.5 },
  { name: 'keywords', title: 'Rows with a keyword', cases: '32k', overScanf: 3 },
  { name: 'grids', title: 'Grids', cases: '200k', overScanf: 0.7 },
  { name: 'words', title: 'Words with text answers', cases: '15M', overScanf: 1.8, overFprintf: 1.6 },
  { name: 'int64', title: '64-bit integers', cases: '7M' },
  { name: 'decimals', title: 'Decimals', cases: '5M' },
];

/** With five, a slow spell of the machine has to cover three rounds to move a median. */
const ROUNDS = 5;

function problemFile(workbench: Workbench, name: string, labels: boolean): string {
  const path = workbench.path(`${name}${labels ? '' : '-unlabelled'}.mjs`);
  const source = `import { defineProblem } from 'jamjudge';
import { ${name} } from ${JSON.stringify(packageFile('bench/shapes.mjs'))};
export default defineProblem({ ...${name}, format: { labels: ${labels} } });
`;
  writeFileSync(path, source);
  return path;
}

function* measure(workbench: Workbench, shape: Shape): Generator<Figure> {
  const { name, title, cases, overScanf, overFprintf } = shape;
  const problem = problemFile(workbench, name, true);
  const files = workbench.dataset(problem, cases);
  const bytes = statSync(files.input).size;
  const bare = workbench.rewrite(files.answers, 'unlabelled', (text) => text.replace(/^Case #\d+: /gm, ''));
  const ours = runOnFiles(problem, 'solve', files);
  const unlabelled = runOnFiles(problemFile(workbench, name, false), 'solve', { ...files, answers: bare });
  const pipedToCmp = (source: string): Command =>
    shell('"$1" "$2" < "$3" | cmp - "$4"', workbench.compile(source), name, files.input, files.answers);
  const [baseline, tuned] = [
    overScanf ? pipedToCmp('shapes-scanf.cpp') : workbench.jamjudgeAt(FIRST_RELEASE, ...ours.slice(2)),
    pipedToCmp('shapes-tuned.c'),
  ];
  const times = race(
    {
      ours: () => execute(ours),
      unlabelled: () => execute(unlabelled),
      baseline: () => execute(baseline),
      tuned: () => execute(tuned),
    },
    ROUNDS,
  );
  const rival = overScanf ? 'C++ scanf/printf piped to cmp' : 'version 0.1';
  const what = `${title}, run on ${Math.round(bytes / 1e6)} MB: speed over ${rival}`;
  yield timesAsFast(what, times.ours, times.baseline, overScanf ?? 1);
  yield timesAsLongForScale('The same: time over hand-tuned C piped to cmp', times.ours, times.tuned);
  yield timesAsLong(
    'The same with no labels: time over the labelled time',
    times.unlabelled,
    times.ours,
    1.2,
  );
  yield peakUnder('The same: peak memory', workbench.peakMegabytes(ours), 250);
  for (const path of [files.input, files.answers, bare]) rmSync(path);

  const command = [workbench.compile('shapes-generate.c'), name, String(bytes)] as const;
  yield* genFigures(
    workbench,
    title,
    problem,
    cases,
    overFprintf ? { command, atLeast: overFprintf } : undefined,
    overFprintf ? ROUNDS : undefined,
  );
}

/** One benchmark a shape, by its name. */
export const shapes: Readonly<Record<string, Benchmark>> = Object.fromEntries(
  SHAPES.map((shape) => [shape.name, (workbench: Workbench) => measure(workbench, shape)]),
);
