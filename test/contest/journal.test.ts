import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contest } from '../../src/contest/contest.ts';
import { InputError, MachineFault } from '../../src/model/errors.ts';
import { pair, SUMS } from '../judge/support.ts';
import { jamjudge } from '../support/cli.ts';
import { needsCommand } from '../support/needs.ts';
import { contestIn, FILES, HEADER } from './support.ts';

const NO_CASES = { cases: 0, wrongCases: 0, mismatches: [] };

/** The verdict of every result in the journal, and of each of their tests. */
function journalled(cwd) {
  const path = `${cwd}/out/journal.jsonl`;
  return existsSync(path)
    ? Array.from(readFileSync(path, 'utf8').matchAll(/"verdict":"(\w+)"/g), ([, each]) => each)
    : [];
}

/** Judges one right program on a runner that calls `run` for its tests. */
async function judgeWith(files, run) {
  const { cwd } = contestIn({
    ...FILES,
    ...files,
    'c/r.csv': `${HEADER}ann,${files['c/k/problem.yaml'] ? 'k' : 'p'},s/full\n`,
  });
  const runner = { tier: 'test', setting: 'test', slots: 1, run: async (job) => run(cwd, job) };
  const report = await contest({ roster: `${cwd}/c/r.csv`, out: `${cwd}/out`, runner });
  return { cwd, report, submission: report.results[0].submissions[0] };
}

const throwing = (error) => () => {
  throw error;
};

test.each([
  ['a fault is thrown', throwing(new MachineFault('no space left')), 'no space left'],
  ['a fault comes back as JE', () => ({ verdict: 'JE', ...NO_CASES, message: 'it died' }), 'it died'],
  ['a file of the problem cannot be read', throwing(new InputError('cannot read')), 'cannot read'],
  ['an answer changes', (cwd) => writeFileSync(`${cwd}/c/p/2.ans`, 'other\n'), '2.ans changed or vanished'],
  [
    'an answer changes and is put back',
    (cwd) => writeFileSync(`${cwd}/c/p/2.ans`, SUMS.ans),
    '2.ans changed',
  ],
  ['an input vanishes', (cwd) => rmSync(`${cwd}/c/p/1.in`, { force: true }), '1.in changed or vanished'],
])('when %s, the row is JE and nothing is journalled', async (_, fault, cause) => {
  const { cwd, submission } = await judgeWith(
    {},
    (folder) => fault(folder) ?? { verdict: 'WA', ...NO_CASES },
  );
  expect(submission).toMatchObject({
    verdict: 'JE',
    unjudged: true,
    message: expect.stringContaining(cause),
  });
  expect(journalled(cwd)).toEqual([]);
});

test('a fault on a sample that does not count keeps the result out of the journal too', async () => {
  const files = {
    'c/k/problem.yaml': 'type: scoring\n',
    'c/k/.timelimit': '1',
    'c/k/data/testdata.yaml': 'on_reject: continue\ngrader_flags: ignore_sample\n',
    ...pair('c/k/data/sample/1'),
    ...pair('c/k/data/secret/1'),
  };
  const run = (_, { input }) => ({ verdict: /sample/.test(input.paths[0]) ? 'JE' : 'AC', ...NO_CASES });
  const { cwd, submission } = await judgeWith(files, run);
  expect([submission.tests.map(({ verdict }) => verdict), journalled(cwd)]).toEqual([['JE', 'AC'], []]);
  // The control: with no fault, the same runner's results are kept.
  expect(journalled((await judgeWith(files, () => ({ verdict: 'AC', ...NO_CASES }))).cwd)).toContain('AC');
});

test('a read-only --out is named as that', async (context) => {
  needsCommand(context, 'bwrap');
  const { cwd } = contestIn({ ...FILES, 'c/r.csv': `${HEADER}ann,p,s/full\n` });
  const prefix = ['bwrap', '--dev-bind', '/', '/', '--ro-bind', cwd, cwd];
  expect(
    await jamjudge(['contest', 'c/r.csv', '--out', 'new/out', '--no-sandbox'], { cwd, prefix }),
  ).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('new/out/journal.jsonl: cannot write: the file system is read-only'),
  });
});
