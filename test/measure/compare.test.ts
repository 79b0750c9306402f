import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inProcess, inProcessJson, root } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { needsCommand } from '../support/needs.ts';
import { RIGHT, snapperSolver } from './support.ts';

// Every difference here is tenfold or more, so that no load on the machine can turn a decision.

test('a much slower candidate regresses, and exits 1', async () => {
  const { code, ok, result } = await inProcessJson(['compare', 'snapper', 'bitwise', 'naive']);
  expect([code, ok, result.decision]).toEqual([1, false, 'regressed']);
  expect(result.low).toBeGreaterThan(1);
  expect(result.high).toBeGreaterThanOrEqual(result.ratio);
  expect(result.candidate.samplesMs).toHaveLength(result.pairs);
});

test('the same slowdown under a wide threshold passes', async () => {
  const { code, result } = await inProcessJson([
    'compare',
    'snapper',
    'bitwise',
    'naive',
    '--threshold',
    '9000%',
  ]);
  expect([code, result.decision, result.threshold]).toEqual([0, 'unchanged', 90]);
});

test('with no time to decide, it exits 0 and says what to try', async () => {
  const { code, stdout, stderr } = await inProcess([
    'compare',
    'snapper',
    'bitwise',
    'naive',
    '--budget',
    '1ms',
    '--export',
    'markdown',
  ]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^### naive: inconclusive\n/);
  expect(stderr).toMatch(/inconclusive.*raise --budget/);
});

test.for([
  ['candidate', ['naive', 'wrong.ts']],
  ['baseline', ['wrong.ts', 'naive']],
])('a wrong %s exits 1 with no ratio', async ([side, operands]) => {
  const cwd = folderWith({ 'wrong.ts': snapperSolver(`return 'OFF';`) });
  const { code, result } = await inProcessJson(['compare', 'snapper', ...operands], { cwd });
  expect([code, result[side].verdict, result.pairs, result.ratio]).toEqual([1, 'WA', 0, undefined]);
});

describe('--against', () => {
  const waste = (steps) =>
    `export function waste(k) { for (let i = 0; i < ${steps}; i++) k = Math.imul(k, 31) ^ i; return k; }`;

  function repository(context, files) {
    needsCommand(context, 'git');
    const cwd = folderWith(files);
    const git = (...args) =>
      execFileSync(
        'git',
        ['-c', 'user.name=a', '-c', 'user.email=a@example.com', '-c', 'commit.gpgsign=false', ...args],
        { cwd, stdio: 'pipe' },
      );
    git('init');
    git('add', '.');
    git('commit', '-m', 'first');
    return cwd;
  }

  function snapshot(folder) {
    return readdirSync(folder, { recursive: true }).map((name) => {
      const stats = statSync(join(folder, name));
      return [name, stats.isFile() && [stats.mtimeMs, stats.size]];
    });
  }

  test('takes imports from the revision too, and touches nothing', async (context) => {
    const cwd = repository(context, {
      'my solvers/mine.ts': `import { waste } from '../lib/waste.ts';\nimport { on } from 'lamp';\n${snapperSolver(`calls ^= waste(k); return (${RIGHT}).replace('ON', on);`)}`,
      'lib/waste.ts': waste(0),
      'node_modules/lamp/index.js': `exports.on = 'ON';`,
      '.gitignore': 'node_modules',
    });
    writeFileSync(join(cwd, 'lib/waste.ts'), waste(5000));
    const [before, temporary] = [snapshot(cwd), folderWith()];
    const args = ['compare', 'snapper', 'mine.ts', '--against', 'HEAD', '--cases', '300'];
    const { code, result } = await inProcessJson(args, {
      cwd: join(cwd, 'my solvers'),
      env: { TMPDIR: temporary },
    });
    expect([code, result.decision, result.baseline.name]).toEqual([1, 'regressed', 'mine.ts@HEAD']);
    expect(snapshot(cwd)).toEqual(before);
    expect(readdirSync(temporary)).toEqual([]);
  });

  test("takes a problem's own solver from its file as it was", async (context) => {
    const cwd = repository(context, {
      'problem.ts': `import { defineProblem } from 'jamjudge';
        import { waste } from './waste.ts';
        let sink = 0;
        export default defineProblem({
          name: 'echo',
          sets: { only: { bounds: {} } },
          shape: (shape) => shape.int('n', 1, 9),
          reference: ({ n }) => n,
          solvers: { mine: ({ n }) => { sink ^= waste(n); return n; } },
        });`,
      'waste.ts': waste(5000),
    });
    writeFileSync(join(cwd, 'waste.ts'), waste(0));
    const { code, result } = await inProcessJson(['compare', '.', 'mine', '--against', 'HEAD'], { cwd });
    expect([code, result.decision]).toEqual([0, 'improved']);
  });

  test("takes a program's folder from the revision", async (context) => {
    needsCommand(context, 'cc');
    const source = readFileSync(join(root, 'test/fixtures/submissions/AC/snapper.c'), 'utf8');
    const header = (steps) =>
      `__attribute__((constructor)) static void waste(void) { for (volatile long i = 0; i < ${steps}; i++); }\n`;
    const cwd = repository(context, {
      'mine/main.c': `#include "waste.h"\n${source}`,
      'mine/waste.h': header(0),
    });
    writeFileSync(join(cwd, 'mine/waste.h'), header(3e7));
    const { code, result } = await inProcessJson(
      ['compare', 'snapper', 'mine', '--against', 'HEAD', '--cases', '10'],
      { cwd },
    );
    expect([code, result.decision, result.baseline.kind]).toEqual([1, 'regressed', 'program']);
  });

  test('names what is missing', async (context) => {
    const right = snapperSolver(`return ${RIGHT};`);
    const cwd = repository(context, { 'old.ts': `import './gone.ts';\n${right}` });
    for (const name of ['old.ts', 'new.ts']) writeFileSync(join(cwd, name), right);
    const complaint = async (file, revision, folder = cwd) => {
      const { code, stderr } = await inProcess(['compare', 'snapper', file, `--against=${revision}`], {
        cwd: folder,
      });
      expect(code).toBe(2);
      return stderr;
    };
    expect(await complaint('new.ts', 'HEAD')).toBe('jamjudge: new.ts: it is not in git at HEAD\n');
    expect(await complaint('old.ts', 'HEAD')).toMatch(
      /^jamjudge: at HEAD: old\.ts:1: Could not resolve "\.\/gone\.ts"/,
    );
    expect(await complaint('old.ts', '--all')).toMatch(/git knows no revision "--all"/);
    expect(await complaint('a.ts', 'HEAD', folderWith({ 'a.ts': right }))).toMatch(/not a git repository/);
  });
});
