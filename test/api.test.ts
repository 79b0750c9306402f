import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as api from '../dist/index.js';
import { root } from './support/cli.ts';
import { folderWith } from './support/folder.ts';

test('the exports are these and no others', () => {
  expect(Object.keys(api).sort()).toEqual([
    'InputError',
    'JudgeError',
    'compare',
    'defineProblem',
    'judge',
    'run',
    'stress',
  ]);
});

test('a call prints nothing, and leaves nothing to keep the process alive', () => {
  const cwd = folderWith({ 'mine.ts': "export default () => { console.log('noise'); return 'ON'; };" });
  const script = `
    import { run, stress } from '${root}dist/index.js';
    const { results } = await run({ problems: ['snapper'], set: 'small', cases: 9, solvers: ['bitwise', 'mine.ts'] });
    const found = await stress({ problem: 'snapper', submission: 'mine.ts' });
    console.log(results.map((result) => result.verdict).join(), found.verdict);`;
  const output = execFileSync(
    'sh',
    ['-c', '"$0" --input-type=module -e "$1" 2>&1', process.execPath, script],
    { cwd, encoding: 'utf8' },
  );
  expect(output).toBe('AC,WA WA\n');
});

test.each([
  ['run', api.run, (folder) => ({ problems: ['locker'], cases: 1e9, out: folder })],
  [
    'stress',
    api.stress,
    (folder) => ({
      problem: 'snapper',
      submission: `${root}test/fixtures/submissions/AC/snapper.js`,
      budgetMs: 1e6,
      out: folder,
    }),
  ],
  ['compare', api.compare, () => ({ problem: 'snapper', baseline: 'naive', candidate: 'bitwise' })],
  [
    'judge',
    api.judge,
    () => ({
      problem: 'snapper',
      submissions: new Array(50).fill(`${root}test/fixtures/submissions/AC/snapper.js`),
    }),
  ],
])("%s reports progress, and stops with the signal's reason", async (_, call, request) => {
  const folder = folderWith();
  const controller = new AbortController();
  const reason = new Error('enough');
  await expect(
    call(request(folder), { signal: controller.signal, onProgress: () => controller.abort(reason) }),
  ).rejects.toBe(reason);
  expect(readdirSync(folder)).toEqual([]);
});

test.each([{ workers: 0 }, { cases: 1.5 }, { timeLimitMs: Number.NaN }, { problems: ['none'] }])(
  '%j is an InputError',
  async (request) => {
    await expect(api.run(request)).rejects.toBeInstanceOf(api.InputError);
  },
);
