// How a plain folder is checked: by its settings, by what lies beside its tests, and by default.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { saveProblem } from '../../src/problem/companion/save-problem.ts';
import { resolveProblem } from '../../src/problem/resolve.ts';
import { testsOf } from '../../src/problem/resolved-problem.ts';
import { inProcess, inProcessJson } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';

const prints = (text) => `console.log(${JSON.stringify(text)});`;
const json = (line, files) => inProcessJson(line.split(' '), { cwd: folderWith(files) });
const refusal = (line, files) => inProcess(line.split(' '), { cwd: folderWith(files) });
const folder = (answer, files = {}) => ({ 'p/1.in': '1\n', 'p/1.ans': `${answer}\n`, ...files });

const TOLERANT = { 'p/statement.md': 'An absolute or relative error of $10^{-6}$ is accepted.' };
const ANY_CASE = { 'p/statement.txt': 'You can print each letter in any case.' };
const ANY_ANSWER = { 'p/statement.md': 'If there are several answers, print any of them.' };
const yaml = (text) => ({ 'p/jamjudge.yaml': text });
const declared = (more) => ({
  'p/problem.ts': `import { defineProblem } from 'jamjudge';
export default defineProblem({ name: 'p', package: '.', sets: { all: { bounds: {} } }, reference: () => 0,
  format: { count: false, labels: false }, shape: (shape) => shape.int('n', 1, 9), ${more} });`,
});

test.for([
  ['letter case counts', 'HELLO', 'hello', {}, '', 'WA'],
  ['but not under labels', 'Case #1: HELLO', 'case #1: hello', {}, '', 'AC'],
  ['unless a setting says so', 'Case #1: A', 'Case #1: a', yaml('ignore_case: false'), '', 'WA'],
  ['--ignore-case', 'HELLO', 'hello', {}, ' --ignore-case', 'AC'],
  ['ignore_case', 'HELLO', 'hello', yaml('ignore_case: true'), '', 'AC'],
  ['ignoreCase', 'HELLO', 'hello', declared('ignoreCase: true'), '', 'AC'],
  ['a statement on case', 'YES', 'yes', ANY_CASE, '', 'AC'],
  ['which --tolerance leaves in force', 'YES', 'yes', ANY_CASE, ' --tolerance 1e-6', 'AC'],
  ['a setting goes before it', 'YES', 'yes', { ...ANY_CASE, ...yaml('ignore_case: false') }, '', 'WA'],
  ['a checker that is not named leaves a difference open', '1', '2', { 'p/checker.py': '' }, '', 'JE'],
  ['but a script that may be any does not', '1', '2', { 'p/check.py': '' }, '', 'WA'],
  ['tolerance', '0.333333', '0.3333333', yaml('tolerance: 1e-6'), '', 'AC'],
  ['a stated tolerance', '0.333333', '0.3333333', TOLERANT, '', 'AC'],
  ['and no more', '0.333333', '0.33334', TOLERANT, '', 'WA'],
  ['which passes no other integer', '1000000000', '1000000001', TOLERANT, '', 'WA'],
  ["as the user's own does", '1000000000', '1000000001', yaml('tolerance: 1e-6'), '', 'AC'],
  ['a setting goes before it', '0.5', '0.5000001', { ...TOLERANT, ...yaml('tolerance: 0') }, '', 'WA'],
  ['as does a problem.ts', '0.5', '0.5000001', { ...TOLERANT, ...declared('tolerance: 1e-9') }, '', 'WA'],
  ['several answers: the same', '1 2', '1 2', ANY_ANSWER, '', 'AC'],
  ['several answers: another', '1 2', '2 1', ANY_ANSWER, '', 'JE'],
  ['several answers: none', '1 2', '', ANY_ANSWER, '', 'WA'],
  ['several answers: overruled', '1 2', '2 1', { ...ANY_ANSWER, ...yaml('checker: none') }, '', 'WA'],
])('%s', async ([, answer, output, files, flags, verdict]) => {
  const all = folder(answer, { ...files, mine: `${output}\n` });
  expect((await json(`judge p --output mine${flags}`, all)).result.verdict).toBe(verdict);
  expect((await json(`diff p/1.ans mine --problem p${flags}`, all)).result.verdict).toBe(verdict);
});

test.for([
  ['time limit per test2 seconds\nmemory limit per test256 megabytes', {}, {}, [2000, 256]],
  ['Time Limit: 2.5 sec / Memory Limit: 1024 MiB', {}, {}, [2500, 1024]],
  ['CPU Time limit\n500 ms\nMemory limit\n2 GB', {}, {}, [500, 2048]],
  ['Time limit (C++): 1.00 s. Time limit (Python): 4 s.', {}, {}, [4000, undefined]],
  ['The exam has a time limit of 3 seconds, and a memory limit.', {}, {}, [undefined, undefined]],
  ['Time limit: 1 second. Memory limit: 64 MB', yaml('time_limit_ms: 3000'), {}, [3000, 64]],
  ['Time limit: 1 second. Memory limit: 64 MB', {}, { memoryLimitBytes: 2 ** 27 }, [1000, 128]],
])('the limits of a folder whose statement says %j', async ([statement, files, flags, expected]) => {
  const top = folderWith(folder('1', { 'p/statement.txt': statement, ...files }));
  const { root, warnings } = await resolveProblem(join(top, 'p'), flags);
  const [{ limits }] = testsOf(root);
  expect([limits.cpuMs, limits.memoryBytes && limits.memoryBytes / 2 ** 20]).toEqual(expected);
  expect(/limit is .*, as statement.txt says/.test(warnings.join())).toBe(expected[0] !== undefined);
});

test('the samples of a statement that says it is interactive are not taken for tests', async () => {
  const files = folder('? 1', {
    'p/statement.md': 'This is an interactive problem.',
    'mine.js': prints('? 2'),
    'other.js': prints('? 1'),
  });
  for (const line of [
    'judge p mine.js',
    'judge p mine.js --tolerance 1e-6',
    'stress p mine.js --reference other.js',
    'gen p --out made',
  ])
    expect(await refusal(line, files)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('interactive'),
    });
  const overruled = await json('judge p mine.js', { ...files, ...yaml('interactive: false') });
  expect(overruled.result.verdict).toBe('WA');
});

test("a package's format ignores letter case", async () => {
  const files = { 'p/data/secret/1.in': '1', 'p/data/secret/1.ans': 'YES', mine: 'yes' };
  expect((await json('judge p --output mine --time-limit 1s', files)).result.verdict).toBe('AC');
});

test.for([
  ['YES NO', 'Yes No', 'only letter case differs', /--ignore-case/],
  ['YES NO', 'Yes Yes', undefined, /^$/],
  ['14.285714285714286', '14.2857142857', undefined, /--tolerance/],
  ['14.285714285714286 1', '14.2857142857 2', undefined, /^$/],
])('the likely cause of %s against %s', async ([answer, output, message, hint]) => {
  const files = folder(answer, { 'mine.js': prints(output), mine: output });
  const [judged] = (await json('judge p mine.js', files)).result.tests;
  for (const result of [judged, (await json('diff p/1.ans mine', files)).result]) {
    expect([result.verdict, result.message]).toEqual(['WA', message]);
    expect(result.hint ?? '').toMatch(hint);
  }
});

test('a contest checks each problem as its folder says, and reports what it took', async () => {
  const { result, warnings, code } = await json('contest class --problems all --ignore-case', {
    'all/mean/1.in': '1 3',
    'all/mean/1.ans': '0.333333',
    'all/mean/statement.md': 'An error of 10^-6 is accepted.',
    'all/word/1.in': '1',
    'all/word/1.ans': 'YES',
    'all/split/1.in': '3',
    'all/split/1.ans': '1 2',
    'all/split/statement.md': ANY_ANSWER['p/statement.md'],
    'class/ada/mean.js': prints('0.3333333333'),
    'class/ada/word.js': prints('yes'),
    'class/ada/split.js': prints('2 1'),
  });
  expect(
    result.submissions.map(({ problem, verdict, message }) => [problem, verdict, message]).sort(),
  ).toEqual([
    ['mean', 'AC', undefined],
    ['split', 'JE', expect.stringContaining('a checker is needed')],
    ['word', 'AC', undefined],
  ]);
  expect(warnings).toContain('mean: numbers may have an absolute error of 1e-6, as statement.md says');
  expect(code).toBe(3);
});

test('stress accuses nobody where several answers are right', async () => {
  const programs = { 'gen.js': prints('3'), 'right.js': prints('1 2'), 'mine.js': prints('2 1') };
  const line = 'stress p mine.js --generator gen.js --reference right.js --budget 1ms';
  const { result } = await json(line, folder('1 2', { ...ANY_ANSWER, ...programs }));
  expect(result).toMatchObject({ verdict: 'JE', message: expect.stringContaining('a checker is needed') });
});

test('the settings name an interactor, whose tests need no answers', async () => {
  const files = {
    'p/1.in': '21',
    'p/talk.js': `console.log(require('fs').readFileSync(process.argv[2], 'utf8').trim());
process.stdin.once('data', (heard) => process.exit(Number(heard) === 42 ? 42 : 43));`,
    ...yaml('interactive: true\ninteractor: talk.js\nchecker_protocol: icpc'),
    'right.js':
      "process.stdin.once('data', (n) => process.stdout.write(2 * n + '\\n', () => process.exit()));",
    'wrong.js':
      "process.stdin.once('data', (n) => process.stdout.write(3 * n + '\\n', () => process.exit()));",
  };
  const { results } = await json('judge p right.js wrong.js', files);
  expect(results.map(({ verdict }) => verdict)).toEqual(['AC', 'WA']);
});

test('a rejected program that has exited is WA, though its pipes are still open', async () => {
  const files = {
    'p/1.in': '21',
    'p/talk.js': "process.stdin.once('data', () => setTimeout(() => process.exit(43), 200));",
    ...yaml('interactor: talk.js\nchecker_protocol: icpc'),
    'wrong.js': `const lingering = ['-e', 'setTimeout(() => {}, 900)'];
require('child_process').spawn(process.execPath, lingering, { detached: true, stdio: 'inherit' });
process.stdout.write('0\\n', () => process.exit());`,
  };
  expect((await json('judge p wrong.js', files)).result.verdict).toBe('WA');
});

const TESTLIB = { 'p/testlib.h': '', 'p/check.cpp': '#include "testlib.h"\nregisterTestlibCmd(argc, argv);' };

test.for([
  [
    { ...TESTLIB, ...ANY_ANSWER },
    'testlib',
    ['p: outputs are checked by check.cpp, which lies beside the tests'],
  ],
  [{ ...TESTLIB, ...yaml('tolerance: 1e-6') }, undefined, []],
  [
    { 'p/t/2.in': '1', 'p/t/2.ans': '1', 'p/testlib.h': '', 'p/t/chk.cpp': TESTLIB['p/check.cpp'] },
    'testlib',
    ['p: outputs are checked by t/chk.cpp, which lies beside the tests'],
  ],
  [{ 'p/checker.py': '' }, undefined, ['p: checker.py is not used; to use it, name it in jamjudge.yaml']],
])('a checker beside the tests: %#', async ([files, protocol, warnings]) => {
  const problem = await resolveProblem(join(folderWith(folder('1', files)), 'p'));
  expect(testsOf(problem.root)[0].check.checker?.protocol).toBe(protocol);
  expect(problem.warnings).toEqual(warnings);
});

test.for([
  [yaml('title: x\ntolerance: 10^-6'), 'jamjudge.yaml:2: tolerance must be a number such as 1e-6'],
  [yaml('tolerance:\xa00.1\ntitle: x'), 'jamjudge.yaml:1: not valid YAML: the line has a no-break space'],
  [yaml('ignore_case: yes'), 'jamjudge.yaml:1: ignore_case must be true or false'],
  [yaml('checker: gone.py'), 'jamjudge.yaml:1: the checker "gone.py" does not exist'],
  [yaml('checker: 1.in\ntolerance: 0.1'), 'jamjudge.yaml:2: tolerance cannot go with checker'],
  [yaml('checker_protocol: testlib'), 'checker_protocol needs checker or interactor'],
  [{ 'p/jamjudge.yml': 'tolerance: 1e-6' }, 'jamjudge.yml: settings are read only from jamjudge.yaml'],
  [{ ...TESTLIB, 'p/checker.cpp': TESTLIB['p/check.cpp'] }, 'both check.cpp and checker.cpp are checkers'],
  [{ 'p/tests/jamjudge.yaml': '' }, 'the settings of an inner folder are not read'],
  [{ ...yaml(''), 'p/problem.yaml': 'name: p' }, 'hold only for a plain folder of tests'],
  [{ 'p/tests/jamjudge.yaml': '', ...declared('') }, 'hold only for a plain folder of tests'],
  [{ 'p/1.ans': '\n' }, 'every answer of p is empty, so nothing would be checked'],
])('refused: %j', async ([files, message]) => {
  expect(await refusal('judge p mine.js', folder('1', { 'mine.js': '', ...files }))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test.for([
  ['run snapper --input none.in', 2],
  ['run snapper --input none.in --answers empty', 2],
  ['run snapper --cases 0', 2],
  ['judge snapper --input none.in --output empty', 2],
  ['diff empty empty', 2],
  ['diff header.csv header.csv', 2],
  ['inspect broken --verify', 1],
  ['inspect blank --verify', 1],
])('what checked nothing is no pass: %s', async ([line, code]) => {
  const files = {
    'none.in': '0\n',
    empty: '',
    'header.csv': 'case,answer\n',
    'broken/problem.yaml': 'name: x',
  };
  expect((await refusal(line, { ...files, 'blank/1.in': '', 'blank/1.ans': '' })).code).toBe(code);
});

test('a problem whose input is downloaded, as in Hacker Cup, uses the standard streams', async () => {
  const task = {
    name: 'Cup',
    tests: [{ input: '1\n', output: 'Case #1: 2\n' }],
    input: { type: 'regex', pattern: 'cup_.*input[.]txt' },
    output: { type: 'file', fileName: 'cup_output.txt' },
  };
  const cwd = folderWith({ 'mine.js': prints('Case #1: 2') });
  const { path } = saveProblem(cwd, JSON.stringify(task));
  expect((await inProcessJson(['judge', path, 'mine.js'], { cwd })).result.verdict).toBe('AC');
});

const TWINS = `import { defineProblem } from 'jamjudge';
const same = ({ n }) => n;
export default defineProblem({ name: 't', sets: { all: { bounds: {} } }, shape: (s) => s.int('n', 1, 9),
  reference: same, solvers: { same } });`;

test.for([
  ['snapper --set small --solver reference', 3, [true]],
  ['snapper --set small --solver reference --solver naive', 0, [true, undefined]],
  ['twins', 3, [true]],
])('the reference is not checked by its own answers: run %s', async ([words, code, unchecked]) => {
  const run = await json(`run ${words} --cases 1 --workers 1`, { 'twins/problem.ts': TWINS });
  expect([run.code, run.results.map((result) => result.unchecked)]).toEqual([code, unchecked]);
});

test('given answers do check the reference, and without them its row is no AC', async () => {
  const line = 'run snapper --solver reference --workers 1 --input a.in';
  const files = { 'a.in': '1\n1 1\n', 'a.ans': 'Case #1: ON\n' };
  expect((await json(`${line} --answers a.ans`, files)).code).toBe(0);
  expect((await refusal(line, files)).stdout).toMatch(/reference +unchecked/);
});
