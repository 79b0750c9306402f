import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inProcess, inProcessJson, root, start } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { needsCommand } from '../support/needs.ts';
import { RIGHT, snapperSolver } from './support.ts';

const QUICK = ['--samples', '6', '--cases', '2000'];
const program = (name) => join(root, 'test/fixtures', name);

test('bench times every solver of the set, and naive against the others', async () => {
  const { code, results, skipped } = await inProcessJson(['bench', 'snapper', ...QUICK]);
  expect(code).toBe(0);
  expect(results.map((result) => result.name)).toEqual(['naive', 'bitwise']);
  expect(skipped).toMatchObject([{ name: 'simulate' }]);
  for (const result of results) {
    expect(result).toMatchObject({
      verdict: 'AC',
      set: 'large',
      cases: 2000,
      seed: 1,
      dataset: results[0].dataset,
    });
    expect(result.samplesMs).toHaveLength(6);
    expect(result.lowMs).toBeLessThanOrEqual(result.medianMs);
    expect(result.highMs).toBeGreaterThanOrEqual(result.medianMs);
    expect(result.casesPerSecond * result.medianMs).toBeCloseTo(2000 * 1000);
    expect(result.peakBytes).toBeGreaterThan(2 ** 20);
  }
  const { over, low, ratio, high } = results[1].speedup;
  expect([over, low <= ratio, ratio <= high]).toEqual(['naive', true, true]);
});

test.for([
  ['is wrong at one bound', `return n === 30 ? 'X' : ${RIGHT};`, 'WA', undefined],
  ['goes wrong when run again', `return ++calls > 2000 ? 'X' : ${RIGHT};`, 'WA', /right at first/],
  [
    'throws',
    `if (n === 30) throw new Error('oops'); return ${RIGHT};`,
    'RE',
    /^case 2: Error: oops \(bad\.ts:\d\)/,
  ],
  ['exits', 'process.exit(0);', 'RE', /^case 1: it ended its thread/],
  ['kills its process', `process.kill(process.pid, 'SIGKILL');`, 'RE', /ended the whole process/],
  ['hangs', `while (n === 30); return ${RIGHT};`, 'TLE', /^case 2: the time limit of 300 ms/],
])('a solver that %s gets no time, and the others do', async ([, body, verdict, message]) => {
  const cwd = folderWith({ 'bad.ts': snapperSolver(body) });
  const args = [
    'bench',
    'snapper',
    '--solver',
    'bad.ts',
    '--solver',
    'bitwise',
    '--time-limit',
    '300ms',
    '--save',
    ...QUICK,
  ];
  const { code, results } = await inProcessJson(args, { cwd });
  expect([code, results[0].verdict, results[1].verdict]).toEqual([1, verdict, 'AC']);
  expect(results[0]).not.toHaveProperty('medianMs');
  expect(results[1].samplesMs).toHaveLength(6);
  if (message) expect(results[0].message).toMatch(message);
  else expect(results[0].mismatches[0]).toEqual({ case: 2, input: '30 0', expected: 'OFF', actual: 'X' });
  expect(JSON.parse(readFileSync(join(cwd, '.jamjudge/history.jsonl'), 'utf8')).name).toBe('bitwise');
});

test('a solver that fills memory is MLE', async () => {
  const cwd = folderWith({
    'bad.ts': snapperSolver('for (const kept = []; ; ) kept.push(new Uint8Array(2 ** 24).fill(1));'),
  });
  const { code, result } = await inProcessJson(['bench', 'snapper', '--solver', 'bad.ts'], { cwd });
  expect([code, result.verdict]).toEqual([1, 'MLE']);
});

test("a user's problem is timed, with a solver that changes its argument and prints", async () => {
  const cwd = folderWith({
    'problem.ts': `import { defineProblem } from 'jamjudge';
      export default defineProblem({
        name: 'last',
        sets: { only: { cases: 5, bounds: {} } },
        shape: (shape) => shape.int('n', 1, 5).line().list('values', ({ n }) => n, (item) => item.int(0, 9)),
        reference: ({ values }) => values.at(-1),
        solvers: { pops: ({ values }) => { console.log('chatter'); return values.pop(); } },
      });`,
  });
  const { result, stderr } = await inProcessJson(['bench', '.', '--samples', '6'], { cwd });
  expect(result).toMatchObject({ problem: 'last', name: 'pops', verdict: 'AC' });
  expect(stderr).not.toContain('chatter');
});

describe('programs', () => {
  test('are checked, and timed only if right', async (context) => {
    needsCommand(context, 'g++');
    const paths = [
      'submissions/AC/snapper.c',
      'wrong/caps-n.cpp',
      'submissions/CE/syntax.cpp',
      'submissions/RE/segfault.c',
    ];
    const { code, results } = await inProcessJson([
      'bench',
      'snapper',
      ...paths.flatMap((path) => ['--submission', program(path)]),
      ...QUICK,
    ]);
    expect(code).toBe(1);
    expect(results.map((result) => [result.verdict, result.medianMs > 0])).toEqual([
      ['AC', true],
      ['WA', false],
      ['CE', false],
      ['RE', false],
    ]);
  });

  test('are timed on a plain folder of tests', async (context) => {
    needsCommand(context, 'cc');
    const files = { 'a.in': '2\n1 0\n1 1\n', 'a.ans': 'Case #1: OFF\nCase #2: ON\n', 'b.in': '1\n2 3\n' };
    const bench = (answer) =>
      inProcessJson([
        'bench',
        folderWith({ ...files, 'b.ans': answer }),
        '--submission',
        program('submissions/AC/snapper.c'),
        '--samples',
        '6',
      ]);
    expect((await bench('Case #1: ON\n')).result).toMatchObject({ verdict: 'AC', kind: 'program', cases: 3 });
    expect((await bench('Case #1: OFF\n')).result).toMatchObject({
      verdict: 'WA',
      message: 'b: wrong answer',
    });
  });
});

test.for([
  [['bench', 'snapper', '--solver', 'nope'], /has no solver "nope"/],
  [['bench', 'snapper', '--solver', 'simulate', '--set', 'large'], /declared for small only/],
  [['bench', '--submission', 'a.cpp'], /name exactly one problem/],
  [['bench', 'snapper', '--submission', 'gone.cpp'], /gone\.cpp: cannot read/],
  [['bench', 'snapper', '--cases', '1G'], /at most 2M cases/],
  [['bench', 'snapper', '--samples', '2'], /from 6 to 1000/],
  [['bench', 'snapper', '--history', 'h'], /--history needs --save/],
  [['bench', 'snapper', '--save', '--history', '.'], /it is a folder/],
  [['bench', 'snapper', '--growth', '--save'], /cannot be used with/],
  [['bench', 'snapper', '--growth', '--field', 'z'], /those are k, n/],
  [['bench', 'snapper', '--export', 'xml'], /Allowed choices/],
  [['bench', '.'], /name a program to time with --submission/],
  [['compare', 'snapper', 'naive'], /name a baseline and a candidate/],
  [['compare', 'snapper', 'naive', 'bitwise', '--against', 'HEAD'], /name a baseline and a candidate/],
  [['compare', 'snapper', 'naive', '--against', 'HEAD'], /built-in solver/],
  [['compare', 'snapper', 'naive', 'bitwise', '--threshold', '0.1'], /write 10% or 0\.1%/],
  [['history'], /no history yet/],
])('%j is refused in one line', async ([args, message]) => {
  const { code, stdout, stderr } = await inProcess(args, { cwd: folderWith() });
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
  expect(stderr.trim().split('\n')).toHaveLength(1);
});

test.for([
  ['SIGINT', 130],
  ['SIGKILL', null],
])("after %s, a solver's process does not stay", async ([signal, code]) => {
  const body = `writeFileSync('pid.tmp', String(process.pid)); renameSync('pid.tmp', 'pid'); for (;;);`;
  const cwd = folderWith({
    'spins.ts': `import { renameSync, writeFileSync } from 'node:fs';\n${snapperSolver(body)}`,
  });
  const { child, done } = start(['bench', 'snapper', '--solver', 'spins.ts'], { cwd });
  await expect.poll(() => existsSync(join(cwd, 'pid')), { timeout: 60_000 }).toBe(true);
  const pid = Number(readFileSync(join(cwd, 'pid'), 'utf8'));
  child.kill(signal);
  expect((await done).code).toBe(code);
  const isAlive = () => {
    try {
      // An orphan that has ended may wait to be reaped.
      return process.kill(pid, 0) && !/^State:\s*Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
    } catch {
      return false;
    }
  };
  await expect.poll(isAlive, { timeout: 30_000 }).toBe(false);
});
