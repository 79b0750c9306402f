import { spawnSync } from 'node:child_process';
import {
  closeSync,
  existsSync,
  linkSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { describe, expect, test } from 'vitest';
import * as api from '../../dist/index.js';
import { inProcess, jamjudge, root } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';

const SUM = "console.log(require('fs').readFileSync(0, 'utf8').trim().split(' ').reduce((a, b) => +a + +b));";
const MODULE = `import { defineProblem } from 'jamjudge';
export default defineProblem({ name: 'm', sets: { all: { cases: 2, bounds: {} } },
  shape: (s) => s.int('n', 1, 9), reference: ({ n }) => n });`;
const FILES = {
  'sum/1.in': '1 2\n',
  'sum/1.ans': '3\n',
  'sum/notes': 'Add them.\n',
  'module/problem.ts': MODULE,
  'module/tests/1.in': '1\n5\n',
  'module/tests/1.ans': 'Case #1: 5\n',
  'package/problem.yaml': 'name: p\n',
  'package/data/secret/1.in': '1 2\n',
  'package/data/secret/1.ans': '3\n',
  'a.js': SUM,
  'other.py': 'print(3)\n',
  'other.h': '#define N 3\n',
  script: '#!/bin/sh\necho 3\n',
  'statement.html': '<p>Add them.</p>\n',
  'contest.yaml': 'duration: 5:00:00\n',
  given: '1\n1 1\n',
  answers: 'Case #1: ON\n',
  'roster.csv': 'contestant,problem,submission\nann,sum,a.js\n',
  'suite.csv': 'problem,set,cases\nsnapper,small,1\n',
  'official.ans': 'Case #1: ON\n',
  records: '',
};

/** Each command with an input of every kind that it takes, those inputs, and its output flags. */
const COMMANDS = {
  run: [
    'module --input given --answers answers --solver a.js --suite suite.csv',
    'given answers suite.csv module/tests/1.in',
    '--out --csv --html',
  ],
  gen: ['module', 'module/tests/1.in', '--out'],
  solve: ['module given --solver a.js', 'given module/tests/1.ans', '--out --csv'],
  diff: ['answers records --input given --problem module', 'answers records given', '--csv'],
  judge: [
    'sum a.js --checker given --reference answers',
    'given answers sum/1.ans sum/notes',
    '--csv --junit --html',
  ],
  contest: [
    'roster.csv --problems sum',
    'roster.csv sum/1.ans sum/notes',
    '--out --public --csv --junit --html',
  ],
  inspect: ['sum', 'sum/1.ans sum/notes', '--csv'],
  stress: ['sum a.js --generator given --reference answers', 'given answers sum/1.ans', '--out'],
  bench: ['module --solver given --save', 'given module/tests/1.ans', '--history --profile --html'],
  compare: ['module given answers --suite suite.csv', 'given answers suite.csv', '--html'],
  history: ['--history records', 'records', '--html'],
  export: ['module', 'module/tests/1.ans', '--out'],
};
/** No command may write over these, whether or not it names them. */
const ALWAYS_KEPT =
  'a.js other.py other.h script module/problem.ts statement.html contest.yaml ' +
  'package/data/secret/1.ans sum/1.ans';

function contents(folder) {
  const files = readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`);
  return files.filter((path) => statSync(path).isFile()).map((path) => [path, readFileSync(path, 'utf8')]);
}

async function expectRefused(cwd, args, cause = 'would write') {
  const before = contents(cwd);
  const words = typeof args === 'string' ? args.split(' ') : args;
  expect({ args, ...(await inProcess(words, { cwd })) }).toEqual({
    args,
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
  expect(contents(cwd)).toEqual(before);
}

async function expectAccepted(cwd, args) {
  expect({ args, ...(await inProcess(args.split(' '), { cwd })) }).toMatchObject({ args, code: 0 });
}

test('every path in the tables is an input or an output, and every output is tried below', async () => {
  const outputs = {};
  for (const file of readdirSync(`${root}src/options`))
    for (const table of Object.values(await import(`${root}src/options/${file}`)))
      for (const { flag, value } of table.description ? Object.values(table.entries) : []) {
        if (/<.*(file|dir|folder|path|csv|prefix).*>/.test(flag))
          expect(value.names, `${table.name} ${flag}`).toBeDefined();
        if (value.names === 'output')
          outputs[table.name] = `${outputs[table.name] ?? ''} ${flag.split(' ')[0]}`.trim();
      }
  expect(outputs).toEqual(
    Object.fromEntries(Object.entries(COMMANDS).map(([name, [, , flags]]) => [name, flags])),
  );
});

describe.each(Object.entries(COMMANDS))('%s', (name, [operands, inputs, flags]) => {
  test.each(flags.split(' '))('%s writes over no input, by its name or by a link', async (flag) => {
    const cwd = folderWith(FILES);
    // The flag of gen is the start of a name, so there only a link can lead to most files.
    const pointAt = (path) =>
      `${name} ${operands} ${flag} ${name === 'gen' ? path.replace(/\.(in|ans)$/, '') : path}`;
    for (const [index, path] of `${inputs} ${ALWAYS_KEPT}`.split(' ').entries()) {
      if (name !== 'gen' || /\.(in|ans)$/.test(path)) await expectRefused(cwd, pointAt(path));
      const link = `link-${index}${name === 'gen' ? '.in' : ''}`;
      symlinkSync(path, `${cwd}/${link}`);
      await expectRefused(cwd, pointAt(link));
    }
    for (const [index, path] of inputs.split(' ').entries()) {
      const link = `hard-${index}${name === 'gen' ? '.in' : ''}`;
      linkSync(`${cwd}/${path}`, `${cwd}/${link}`);
      await expectRefused(cwd, pointAt(link));
    }
  });
});

test.each([
  ['judge sum --csv other.py a.js', 'other.py: --csv would write over a source file'],
  ['contest roster.csv --csv sum/1.in', 'a test'],
  ['contest roster.csv --public b.html --html ./sum/../b.html', 'both --public and --html'],
  ['solve snapper given --out x --csv x', 'both --out and --csv'],
  ['solve snapper given --out sum/1.in', 'a test'],
  ['gen sum --out sum/1', 'a test'],
  ['solve snapper given --out official.ans', 'a test'],
  ['run snapper --set small --solver naive --out o --csv o/snapper-small-naive.out', 'both --out and --csv'],
])('%s is refused', (args, cause) => expectRefused(folderWith(FILES), args, cause));

test.each([
  ['run snapper --set small --solver naive --out o', 'snapper-small-naive.out'],
  ['bench snapper --solver bitwise --profile o', 'snapper-large-bitwise.cpuprofile'],
  ...[
    'grades.csv',
    'scoreboard.csv',
    'scoreboard.json',
    'submissions.csv',
    'journal.jsonl',
    'feedback/ann.txt',
  ].map((file) => ['contest roster.csv --out o', file]),
])('%s keeps a file of the user that is called %s', (args, file) =>
  expectRefused(folderWith({ ...FILES, [`o/${file}`]: 'mine\n' }), args, 'did not write'),
);

test('run does not replace the answers that it is given, though it wrote them', async () => {
  const cwd = folderWith({ ...FILES, 'snapper-small-naive.out': FILES.answers });
  const args = 'run snapper --set small --input given --answers snapper-small-naive.out --out . --solver';
  await expectRefused(cwd, `${args} naive`, 'reads');
  await expectAccepted(cwd, `${args} bitwise`);
});

test('a roster that is called as an output of contest is kept', () =>
  expectRefused(
    folderWith({ ...FILES, 'submissions.csv': FILES['roster.csv'] }),
    'contest submissions.csv --out .',
    'reads',
  ));

test('the library refuses too', async () => {
  const cwd = folderWith(FILES);
  const roster = `${cwd}/roster.csv`;
  await expect(api.contest({ roster, public: roster })).rejects.toThrow('a file that this command reads');
  await expect(api.generate({ problem: `${cwd}/module`, out: `${cwd}/module/tests/1` })).rejects.toThrow(
    api.InputError,
  );
  expect(readFileSync(roster, 'utf8')).toBe(FILES['roster.csv']);
});

test.each([
  'judge sum a.js --csv sum/a --junit sum/b --html sum/c',
  'contest roster.csv --problems . --out . --csv a --junit b --html c --public d',
  'inspect sum --csv sum/a',
  'diff answers answers --csv 1.out',
  'run snapper --set small --cases 1 --solver naive --out . --csv 1.out',
  'gen module --out module/big',
  'gen module --out module/tests/2',
  'gen snapper --cases 1 --out package/data/secret/2',
  'solve snapper given --out package/data/secret/3.ans',
  'solve snapper given --out mine.ans --csv mine.out',
])('%s writes over its own earlier output', async (args) => {
  const cwd = folderWith(FILES);
  await expectAccepted(cwd, args);
  await expectAccepted(cwd, args);
});

test('gen keeps a test of its own that has since been edited', async () => {
  const cwd = folderWith(FILES);
  await expectAccepted(cwd, 'gen snapper --cases 1 --out t/1');
  writeFileSync(`${cwd}/t/1.in`, '1\n2 3\n');
  await expectRefused(cwd, 'gen snapper --cases 1 --out t/1', 'a test');
});

test('the standard streams are inputs and outputs too, and /dev/stdout replaces nothing', async () => {
  const cwd = folderWith({ ...FILES, log: 'earlier\n' });
  const stdout = openSync(`${cwd}/log`, 'a');
  const diff = (csv) => jamjudge(['diff', 'answers', 'answers', '--csv', csv], { cwd, stdout });
  expect((await diff('log')).code).toBe(2);
  expect((await diff('/dev/stdout')).code).toBe(0);
  closeSync(stdout);
  expect(readFileSync(`${cwd}/log`, 'utf8')).toMatch(/^earlier\nname,verdict.*\nanswers,AC.*\n.*AC/);
  const prefix = ['sh', '-c', 'exec "$@" < given', 'sh'];
  expect((await jamjudge(['solve', 'snapper', '--out', 'given'], { cwd, prefix })).code).toBe(2);
  await expectAccepted(cwd, 'solve snapper given --out /dev/null --csv /dev/null');
});

test("gen keeps a test that is named after a problem's letter", async () => {
  const cwd = folderWith({ 'A.in': FILES.given, 'A.ans': FILES.answers });
  expect((await jamjudge(['gen', 'snapper', '--out', 'A'], { cwd })).code).toBe(2);
  expect(readFileSync(`${cwd}/A.in`, 'utf8')).toBe(FILES.given);
});

test('gen with no reference leaves no earlier answers beside its input', async () => {
  const tests = { 't/1.in': '2\n1 2\n3 4\n', 't/1.ans': '3\n7\n', 't/2.in': '1\n5 6\n', 't/2.ans': '11\n' };
  const cwd = folderWith({ ...tests, 'big.in': FILES.given, 'big.ans': FILES.answers });
  await expectAccepted(cwd, 'gen t --out big');
  expect(readdirSync(cwd).filter((name) => name.startsWith('big'))).toEqual(['big.in']);
});

test('the draft of a killed export is gone after the next one', async () => {
  const endedPid = spawnSync('sh', ['-c', ':']).pid;
  const draft = `.jamjudge-${endedPid}-${hostname().replace(/\W/g, '')}-abc.tmp`;
  const cwd = folderWith({ ...FILES, [`${draft}/data/1.in`]: '1\n' });
  await expectAccepted(cwd, 'export module --out m');
  expect(existsSync(`${cwd}/${draft}`)).toBe(false);
});
