import { closeSync, existsSync, lstatSync, openSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { BUILT_IN } from '../../src/built-in/problems.ts';
import { validateAgainstSet } from '../../src/dataset/read/input-file.ts';
import { withFiles } from '../../src/files/open-files.ts';
import { inMemory } from '../../src/files/text-source.ts';
import { findByName, findSet } from '../../src/shape/problem.ts';
import { inProcess, jamjudge, start } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { isThorough, needs, needsCommand } from '../support/needs.ts';

const INPUT = '2\n1 1\n4 0\n';
const ANSWERS = 'Case #1: ON\nCase #2: OFF\n';
const largeSet = (problem) => findSet(findByName(BUILT_IN, problem), 'large');

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['trailing spaces', (text) => text.replaceAll('\n', ' \t\n')],
  ['blank lines', (text) => `\n${text.replaceAll('\n', '\n\n')}`],
  ['no final newline', (text) => text.trimEnd()],
  ['a UTF-8 BOM', (text) => `\ufeff${text}`],
  ['UTF-16LE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
])('%s is the same as the clean file, except to --strict', async (name, save) => {
  const cwd = folderWith({ 'a.in': save(INPUT), 'a.ans': save(ANSWERS), clean: ANSWERS });
  const codes = [];
  for (const files of ['clean a.ans', 'a.ans clean', 'a.ans a.ans --strict', 'clean a.ans --strict'])
    codes.push((await inProcess(`diff ${files}`.split(' '), { cwd })).code);
  expect(codes).toEqual([0, 0, 0, 1]);
  const cases = withFiles(undefined, async (files) =>
    validateAgainstSet(await files.text(`${cwd}/a.in`), largeSet('snapper')),
  );
  expect(await cases).toBe(2);
  if (!isThorough && name !== 'UTF-16BE') return;
  expect((await jamjudge(['solve', 'snapper'], { input: save(INPUT) })).stdout).toBe(ANSWERS);
  expect((await jamjudge('run snapper --input a.in --answers a.ans'.split(' '), { cwd })).code).toBe(0);
});

test.each([
  ['snapper', '', '1: the file is empty; it must start with the number of cases'],
  ['snapper', '0\n', '1: the first line is "0" but must be T, the number of cases, at least 1'],
  ['snapper', '1 1\n4 0\n', '1: the first line is "1 1" but must be T, the number of cases, at least 1'],
  ['snapper', '3\n1 1\n4 0\n', '3: T is 3, but the file ends before case 3'],
  ['snapper', '1\n1 1\n\n4 0\n', '4: T is 1, but the file goes on with case 2'],
  ['snapper', '2\n1 1\n4', '3: case 2: the line ends before k'],
  ['snapper', '2\n1 1 1\n4 0\n', '2: case 1: unexpected "1" after k'],
  ['snapper', '2\r\n1 1\r\n\r\n31 0\r\n', '4: case 2: n is "31" but must be from 1 to 30 in the set large'],
  ['snapper', '9\n1 one\n', '2: case 1: k is "one" but must be an integer'],
  ['snapper', '1\n1 1.0\n', '2: case 1: k is "1.0" but must be an integer'],
  [
    'snapper',
    '1\n1 18446744073709551617\n',
    '2: case 1: k is "18446744073709551617" but must be from 0 to 100000000 in the set large',
  ],
  [
    'snapper',
    '1\n1 \x1b[2J\n',
    '2: case 1: k is "\\x1b[2J" but must be an integer; the line has an invisible character, U+001B',
  ],
  ['locker', '1\n5 6\n', '2: case 1: s is "6" but must be from 1 to 5 in the set large'],
  ['hats', '1\n2\nred 0\n', '3: case 1: the file ends before colour'],
  ['hats', '1\n2\nred 0\nblue 0\n', '4: case 1: colour is "blue" but must be one of red, green'],
  [
    'hats',
    '2\n99999999999\nred 0\n',
    '2: case 1: n is "99999999999" but must be from 2 to 16 in the set large',
  ],
])('%s input %j is refused with its line', async (problem, input, message) => {
  await expect(
    validateAgainstSet(inMemory('a.in', Buffer.from(input)), largeSet(problem)),
  ).rejects.toMatchObject({
    name: 'InputError',
    message: `a.in:${message}`,
  });
  if (!isThorough && !input.includes('\r')) return;
  const cwd = folderWith({ 'a.in': input });
  expect(await jamjudge(['solve', problem, 'a.in'], { cwd })).toEqual({
    code: 2,
    stdout: '',
    stderr: `jamjudge: a.in:${message}\n`,
  });
});

test('signs, leading zeros and the letter case of a choice are accepted', async () => {
  expect((await jamjudge(['solve', 'snapper'], { input: '+1\n+04 00000000000000000047' })).stdout).toBe(
    'Case #1: ON\n',
  );
  expect((await jamjudge(['solve', 'hats'], { input: '1\n3\nGREEN 1\nRed 1\nred 1' })).stdout).toBe(
    'Case #1: 8\n',
  );
});

test.each([
  ['run nothing', 'there is no problem "nothing"; the built-in ones are snapper, locker, hats'],
  ['run snapper --set huge', 'snapper has no set "huge"; it has small, large'],
  ['run hats --solver simulate', 'hats has no solver "simulate"'],
  ['run snapper --set large --solver simulate', 'the solver simulate is declared for small only'],
  ['run --cases lots', '"lots" is not a count'],
  ['run --workers 0', 'from 1 to 256'],
  ['run --answers a.ans', '--answers needs --input'],
  ['run --sed 1', "unknown option '--sed'"],
  ['run snapper --input none.in', 'none.in: cannot read: no such file or folder'],
  ['run snapper --input . ', '.: cannot read: it is a folder, not a file'],
  ['run snapper --input a.in --answers a.in', 'a.in:1: the answers must be "Case #n:" lines'],
  ['run --suite s.csv', 's.csv:3: snapper has no set "huge"'],
  ['diff a.ans none.out', 'none.out: cannot read: no such file or folder'],
  ['diff a.ans bad.csv', 'bad.csv:2: "one" is not a case number'],
  ['gen snapper --out a.in/x', 'a.in/x.in: cannot write: part of the path is not a folder'],
  ['gen snapper --out data/', 'such as data/big, and not a folder'],
  ['explain snapper 10', 'not a case of snapper: the line ends before k'],
])('%s exits 2 with one line', async (line, message) => {
  const cwd = folderWith({
    'a.in': INPUT,
    'a.ans': ANSWERS,
    's.csv': 'problem,set,cases,seed\nhats,small,1,1\nsnapper,huge,1,1',
    'bad.csv': 'case,answer\none,ON',
  });
  const { code, stdout, stderr } = await inProcess(line.trim().split(' '), { cwd });
  expect([code, stdout, stderr.split('\n').length]).toEqual([2, '', 2]);
  expect(stderr).toContain(message);
});

test('a truncated input leaves no output behind', async () => {
  const cwd = folderWith({ 'a.in': `300000\n${'4 47\n'.repeat(299_999)}4`, 'a.ans': ANSWERS });
  const { code, stderr } = await jamjudge(
    'run snapper --input a.in --answers a.ans --out . --csv t.csv'.split(' '),
    { cwd },
  );
  expect([code, stderr]).toEqual([2, 'jamjudge: a.in:300001: case 300000: the line ends before k\n']);
  expect(readdirSync(cwd)).toEqual(['a.ans', 'a.in']);
});

test('a full disk is named, and the files that were there stay as they were', async (context) => {
  needs(context, existsSync('/dev/full'), '/dev/full');
  const cwd = folderWith({ 'big.in': INPUT });
  symlinkSync('/dev/full', `${cwd}/big.ans`);
  expect(await jamjudge('gen snapper --out big'.split(' '), { cwd })).toMatchObject({
    code: 3,
    stderr: 'jamjudge: big.ans: cannot write: no space left on the disk\n',
  });
  expect([
    readdirSync(cwd),
    readFileSync(`${cwd}/big.in`, 'utf8'),
    lstatSync(`${cwd}/big.ans`).isSymbolicLink(),
  ]).toEqual([['big.ans', 'big.in'], INPUT, true]);

  const stdout = openSync('/dev/full', 'w');
  expect(await jamjudge(['solve', 'snapper'], { input: INPUT, stdout })).toMatchObject({
    code: 3,
    stderr: 'jamjudge: stdout: cannot write: no space left on the disk\n',
  });
  closeSync(stdout);
});

test('a write that fails half way leaves nothing', async (context) => {
  needsCommand(context, 'prlimit');
  const cwd = folderWith();
  for (const line of ['gen snapper --cases 1M --out a', 'run snapper --cases 1M --out .']) {
    const { code, stderr } = await jamjudge(line.split(' '), { cwd, prefix: ['prlimit', '--fsize=100000'] });
    expect([code, readdirSync(cwd)]).toEqual([3, []]);
    expect(stderr).toMatch(/^jamjudge: .*cannot write: the file is larger than this system allows\n$/);
  }
});

test.each(['gen snapper --cases 1G --out a', 'run locker --cases 1G --out .', 'solve snapper --out a'])(
  'Ctrl-C in %s exits 130 and leaves nothing',
  async (line) => {
    const cwd = folderWith();
    const { child, done } = start(line.split(' '), { cwd, input: null });
    await vi.waitUntil(() => readdirSync(cwd).length > 0, { timeout: 30_000 });
    child.kill('SIGINT');
    expect(await done).toEqual({ code: 130, stdout: '', stderr: 'jamjudge: interrupted\n' });
    expect(readdirSync(cwd)).toEqual([]);
  },
);

test('a closed pipe ends the command quietly', async () => {
  const { child, done } = start(['solve', 'snapper'], { input: `1000000\n${'4 47\n'.repeat(1_000_000)}` });
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await done).toMatchObject({ code: 0, stderr: '' });
});

test.each(['run', 'gen', 'solve', 'diff', 'explain'])('%s --help has examples', async (command) => {
  expect(await inProcess([command, '--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`Examples:\n  jamjudge ${command}`),
  });
});

test('threads that cannot start are an error and not a wait', async () => {
  const cwd = folderWith({
    'no-threads.cjs': "if (!require('node:worker_threads').isMainThread) throw new Error('no threads');",
  });
  const { code, stderr } = await jamjudge('gen snapper --out a'.split(' '), {
    cwd,
    env: { NODE_OPTIONS: '--require ./no-threads.cjs' },
  });
  expect([code, stderr]).toEqual([3, 'jamjudge: a worker failed: no threads\n']);
});
