// `stress` on a folder of samples. Each search ends at a failure, so its long budget costs nothing.
import { expect, test } from 'vitest';
import { resolveProblem, withShape } from '../../src/problem/resolve.ts';
import { TrustedFailure } from '../../src/reference/trusted-program.ts';
import { nonAnswerFinder } from '../../src/stress/checks/non-answers.ts';
import { Referee } from '../../src/stress/checks/referee.ts';
import { contradict } from '../../src/stress/checks/several-answers.ts';
import { refuseIfUnproven } from '../../src/stress/search/disagreement.ts';
import { doubtAbout, habitBrokenBy } from '../../src/stress/search/readings.ts';
import { pair } from '../judge/support.ts';
import { problemWith, referenceFailing, simulate } from '../stress/simulated.ts';
import { inProcess, inProcessJson, root } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { needsLanguage } from '../support/needs.ts';

/** A program that prints a formula of its input's numbers, `v`. */
function program(formula) {
  return `const v = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);\nconsole.log(${formula});`;
}

function statement(limits, output = '') {
  return {
    'p/statement.md': `## Constraints\n${limits}\n## Input\n\`\`\`\nA B\n\`\`\`\n## Output\n${output}\n`,
  };
}

const STRESS = ['stress', 'p', 'mine.js', '--reference', 'right.js', '--shrink-budget', '1s'];

test('the example of the README finds its bug within the bounds of the paste', async () => {
  const [problem, wrong, right] = ['problem', 'wrong.js', 'right.js'].map(
    (name) => `${root}datasets/lanterns/${name}`,
  );
  const args = ['stress', problem, wrong, '--reference', right, '--budget', '100s', '--shrink-budget', '1s'];
  const { result } = await inProcessJson(args, { cwd: folderWith() });
  expect(result).toMatchObject({ verdict: 'WA', layout: 'n L; x[n]', guesses: [], unread: [] });
  expect(result.ranges).toEqual(['1 <= n <= 200000', '1 <= L <= 1000000000']);
});

test('a word that the statement quotes is tried, though no sample has it', async () => {
  const finder = (words) =>
    `console.log(/^(${words})$/.test(require('fs').readFileSync(0, 'utf8').trim()) ? 'Yes' : 'No');`;
  const cwd = folderWith({
    'p/statement.md':
      'Is the word `heron` or `plover`?\n## Input\nA string $S$ of 1 to 20 lowercase letters ($1 \\le |S| \\le 20$).\n',
    ...pair('p/1', 'heron\n', 'Yes\n'),
    ...pair('p/2', 'quickbadger\n', 'No\n'),
    'right.js': finder('heron|plover'),
    'mine.js': finder('heron'),
  });
  const { result } = await inProcessJson([...STRESS, '--budget', '200s'], { cwd });
  expect(result.counterexample.input).toBe('plover\n');
});

test('a failure that keeps what the samples have in common is doubted, and any other gets no verdict', async () => {
  const cwd = folderWith({
    ...statement('- $1 \\le A, B \\le 50$\n- The first runner is the faster.'),
    ...pair('p/1', '3 9\n', '6\n'),
    ...pair('p/2', '10 11\n', '1\n'),
    ...pair('p/3', '1 40\n', '39\n'),
    'right.js': program('Math.abs(v[1] - v[0])'),
    'mine.js': program('v[1] - v[0]'),
    'worse.js': program('v[1] < v[0] || v[1] - v[0] === 2 ? -7 : v[1] - v[0]'),
  });
  const sure = await inProcessJson([...STRESS.with(2, 'worse.js'), '--budget', '100s'], { cwd });
  const [a, b] = sure.result.counterexample.input.split(' ').map(Number);
  expect([b - a, sure.result.doubt]).toEqual([2, expect.stringContaining('first runner')]);
  const { stdout } = await inProcess([...STRESS.with(2, 'worse.js'), '--budget', '100s'], { cwd });
  expect(stdout.split('\n')[0]).toMatch(
    /^worse\.js: WA on an input that may not be allowed: "The first runner is the faster\." was not understood/,
  );
  // The careful half of the budget must run out first.
  const { result } = await inProcessJson([...STRESS, '--budget', '4s'], { cwd });
  expect([result.verdict, result.counterexample]).toEqual(['JE', undefined]);
  expect(result.message).toMatch(
    /^it fails on inputs that may not be allowed: "The first runner is the faster\." .* breaks a rule that every sample keeps/,
  );
});

test('a program that fails on most small changes to the samples gets no verdict, and one that fails on few does', async () => {
  const cwd = folderWith({
    ...statement('- $1 \\le A, B \\le 900$\n- The loaves can be shared fairly.'),
    ...pair('p/1', '630 7\n', '90\n'),
    ...pair('p/2', '85 17\n', '5\n'),
    ...pair('p/3', '403 31\n', '13\n'),
    'right.js': program('Math.floor(v[0] / v[1])'),
    'mine.js': program('Math.ceil(v[0] / v[1])'),
    'worse.js': program('v[1] === 1 ? 0 : Math.floor(v[0] / v[1])'),
  });
  const args = ['stress', 'p', 'mine.js', 'worse.js', '--reference', 'right.js', '--json'];
  const { stdout } = await inProcess([...args, '--budget', '200s', '--shrink-budget', '200s'], { cwd });
  const [mine, worse] = JSON.parse(stdout).results;
  expect([mine.verdict, mine.counterexample, worse.verdict]).toEqual(['JE', undefined, 'WA']);
  expect(mine.message).toMatch(
    /^it fails on inputs that may not be allowed: "The loaves .* input:\n\d+ \d+\nThe reference printed:\n\d+\nThis program printed:\n\d+$/,
  );
});

test('while a constraint is not understood, only a validator lifts the doubt', async () => {
  const cwd = folderWith({
    'p/statement.md': `## Input\n\nThe first line contains n. The second line contains n integers a_1, ..., a_n.
\n## Constraints\n\n- 1 ≤ n ≤ 3000\n- 1 ≤ a_i ≤ 9\n- The numbers come from a fair game.`,
    ...pair('p/1', '3\n1 2 5\n', '3\n'),
    ...pair('p/2', '4\n2 3 6 8\n', '4\n'),
  });
  const problem = await withShape(await resolveProblem(`${cwd}/p`));
  const sets = problem.sets.map((set) => ({ ...set, careful: set }));
  const doubtAt = (n, isValidated) =>
    doubtAbout(Buffer.from(`${n}\n${'1 '.repeat(n).trim()}\n`), problem, sets, isValidated);
  expect(await doubtAt(5, false)).toContain('fair game');
  expect(await doubtAt(5, true)).toBeUndefined();
});

const ONE_LIST = 'The first line contains n and m. The second line contains n integers a_1, ..., a_n.';

test.for([
  [
    'steps of one size',
    'The log is consistent.',
    ['5 1|3 4 5 4 3', '4 2|7 8 7 6'],
    '4 2|7 8 9 8',
    '4 2|7 8 7 9',
    'differ by 1',
  ],
  [
    'one mark',
    'One of them is the host.',
    ['3 9|4 -1 4', '4 9|-1 7 7 2'],
    '3 9|7 7 -1',
    '3 9|7 7 4',
    'are -1 is 1',
  ],
  ['a sum', 'There is enough in total.', ['3 7|4 4 2', '2 9|6 6'], '2 8|4 4', '2 9|4 4', 'm <= sum(a)'],
  [
    'a form',
    'The coins are of the usual kinds.',
    ['3 3|8 4 8', '4 5|8 4 4 8'],
    '3 3|4 8 8',
    '3 3|6 8 8',
    'power of two',
  ],
])(
  'a promise that is not understood may be a habit of the samples: %s',
  async ([, promise, samples, like, unlike, rule]) => {
    const textOf = (lines) => `${lines.replaceAll('|', '\n')}\n`;
    const cwd = folderWith({
      'p/statement.md': `## Input\n\n${ONE_LIST}\n\n## Constraints\n\n- 1 ≤ n, m ≤ 30\n- -1 ≤ a_i ≤ 9\n- ${promise}`,
      ...pair('p/1', textOf(samples[0]), '1\n'),
      ...pair('p/2', textOf(samples[1]), '2\n'),
    });
    const { sets } = await withShape(await resolveProblem(`${cwd}/p`));
    expect(await habitBrokenBy(Buffer.from(textOf(like)), sets)).toBeUndefined();
    expect(await habitBrokenBy(Buffer.from(textOf(unlike)), sets)).toContain(rule);
  },
);

test.for([
  [
    'the order of signs',
    'The line contains a string s (5 ≤ |s| ≤ 20).',
    ['x+xx=xxx', 'xx+x=x'],
    'x+x=x',
    'x=x+x',
    'before',
  ],
  [
    'the words that it ends with',
    'The line contains a string s (3 ≤ |s| ≤ 20) of lowercase letters. A verb has `ing` or `ed`.',
    ['walking', 'talked', 'sailing'],
    'mailed',
    'mailer',
    'ends with a word',
  ],
  [
    'each kind of row',
    'The first line contains n (2 ≤ n ≤ 9). Each of the next n lines contains t_i and x_i (1 ≤ t_i ≤ 2, 5 ≤ x_i ≤ 9).',
    ['3\n1 5\n2 5\n1 5', '3\n2 7\n2 7\n1 9'],
    '3\n2 5\n1 5\n1 5',
    '3\n2 5\n2 5\n2 5',
    'at least 1',
  ],
])('the samples have a habit in %s', async ([, layout, samples, like, unlike, rule]) => {
  const cwd = folderWith({
    'p/statement.md': `## Input\n\n${layout} It is guaranteed that the record is genuine.`,
    ...Object.assign({}, ...samples.map((sample, at) => pair(`p/${at}`, `${sample}\n`, `${at + 1}\n`))),
  });
  const { sets } = await withShape(await resolveProblem(`${cwd}/p`));
  const [kept, broken] = await Promise.all(
    [like, unlike].map((text) => habitBrokenBy(Buffer.from(`${text}\n`), sets)),
  );
  expect([kept, broken]).toEqual([undefined, expect.stringContaining(rule)]);
});

test('a reference is given the empty line of a list with no items', async () => {
  const counter = (ofNone) =>
    `const [, line] = require('fs').readFileSync(0, 'utf8').match(/.*\\n/g);\nconsole.log(line.match(/\\d+/g)?.length ?? ${ofNone});`;
  const cwd = folderWith({
    'p/statement.md':
      '## Input\n\nThe first line contains n (0 ≤ n ≤ 5). The second line contains n integers a_1, ..., a_n (1 ≤ a_i ≤ 9).',
    ...pair('p/1', '3\n1 2 5\n', '3\n'),
    ...pair('p/2', '2\n8 3\n', '2\n'),
    'right.js': counter(0),
    'mine.js': counter(1),
  });
  const { result } = await inProcessJson([...STRESS, '--budget', '200s'], { cwd });
  expect(result.counterexample).toMatchObject({ input: '0\n\n', expected: '0' });
});

test('while a promise is not understood, an input to which the reference has no answer is set aside', async () => {
  const cwd = folderWith({
    ...statement('- $1 \\le A, B \\le 6$\n- The loaves can be shared fairly.'),
    ...pair('p/1', '6 3\n', '2\n'),
    ...pair('p/2', '4 1\n', '4\n'),
    'right.js': program('v[0] % v[1] ? -1 : v[0] / v[1]'),
    'mine.js': program('Math.floor(v[0] / v[1])'),
    'worse.js': program('v[0] === 5 ? 0 : Math.floor(v[0] / v[1])'),
  });
  const { result } = await inProcessJson([...STRESS.with(2, 'worse.js'), '--budget', '200s'], { cwd });
  expect(result.counterexample.input).toMatch(/^5 [15]\n$/);
  const other = await inProcessJson([...STRESS, '--budget', '3s'], { cwd });
  expect(other.result.counterexample).toBeUndefined();
});

test.for([
  ['', '3', '', 'nothing'],
  ['4 null', '3', '', 'null'],
  ['-1', '3', 'There are n - 1 roads.', '-1'],
  ['-1', '3', 'If there is none, print -1.', undefined],
  ['-1', '-3', '', undefined],
  ['-7', '3', '', undefined],
  ['0', '3', 'The tap is above an empty cell.', '0'],
  ['0 4', '3', '', undefined],
  ['0', '3', 'A cutting exists. If it needs no cut, print 0.', undefined],
  ['-47722152', '3', '', '-47722152'],
  ['Ann (null)', '3', '', '(null)'],
  ['ab\0\0', '3', '', 'control characters'],
  ['1061109567', '3', '', '1061109567'],
  ['1000000000', '3', '', '1000000000'],
  ['1000000', '3', '', '1000000'],
  ['2147483647', '2147483647', '', undefined],
  ['None', '3', 'Print None if it is empty.', undefined],
])('the answer "%s" to "%s" under "%s" looks like none: %s', ([answer, input, text, printed]) => {
  const why = nonAnswerFinder([{ answer: Buffer.from('5\n') }], text)(
    Buffer.from(input),
    Buffer.from(answer),
  );
  expect(why?.match(/printed (.+?),/)[1]).toBe(printed);
});

test.for([
  ['0', ['2\n0 7\n', '1\n4\n'], 1, '0'],
  ['0', ['3\n0\n', '1\n4\n'], 9, undefined],
  ['wren\nrook\n', ['tern\n', 'gull\n'], 1, 'several values'],
  ['wren\nrook\n', ['tern\n', 'gull\n'], 9, undefined],
  ['wren\nrook\n', ['tern\n', 'gull kite\n'], 1, undefined],
])(
  'the answer %j beside %j, with up to %i cases a file, looks like none: %s',
  ([answer, shown, cases, printed]) => {
    const samples = shown.map((text) => ({ set: { cases }, answer: Buffer.from(text) }));
    const why = nonAnswerFinder(samples, '')(Buffer.from('3'), Buffer.from(answer));
    expect(why?.match(/printed (.+?),/)[1]).toBe(printed);
  },
);

test('while a promise is not understood, a program is not given an input on which the reference hangs', async () => {
  const problem = problemWith({ cases: 1, shape: (s) => s.int('n', 100, 999) });
  const hangs = ({ n }) => n % 4 === 3 && n > 103 && n < 900;
  const given = [];
  const solve = (testCase) => {
    given.push(testCase);
    return Number(given.length > 20);
  };
  const reference = referenceFailing(problem, ([testCase]) => (hangs(testCase) ? 'TLE' : undefined));
  const standards = { ...reference, mayBreakPromises: true, doubtsInputs: true };
  const { verdict } = await simulate(problem, solve, { standards });
  expect([verdict, given.slice(5, 20).filter(hangs)]).toEqual(['WA', []]);
});

test.for([
  [true, 'WA'],
  [false, 'TLE'],
])(
  'a short input is too slow for both programs, and a promise is not understood: %s',
  async ([isUnread, verdict]) => {
    const problem = problemWith({ cases: 1, shape: (s) => s.int('n', 1, 999_999) });
    const isLong = ({ n }) => n > 99_999;
    let longOnes = 0;
    const solve = (testCase, run) => {
      if (isLong(testCase) && ++longOnes > 0) run.work(1e6);
      return Number(longOnes > 40 && testCase.n < 1000);
    };
    const reference = referenceFailing(problem, ([testCase]) => (isLong(testCase) ? 'TLE' : undefined));
    const standards = { ...reference, mayBreakPromises: isUnread, doubtsInputs: true };
    expect((await simulate(problem, solve, { standards })).verdict).toBe(verdict);
  },
);

test.for([
  [true, /^it fails on inputs that may not be allowed: .* so is the reference/],
  [false, /^TLE$/],
])(
  'a long input is too slow for both programs, and a cap is not understood: %s',
  async ([mayPassCap, outcome]) => {
    const tester = { standards: { mayBreakPromises: true, reference() {}, mayPassCap } };
    const attempt = { verdict: 'TLE', isReferenceSlow: true, checkedBy: ['run'] };
    const refusal = refuseIfUnproven(tester, { input: Buffer.alloc(9000, '7\n'), attempt }, 'a doubt', {});
    expect(
      await refusal.then(
        () => attempt.verdict,
        ({ message }) => message,
      ),
    ).toMatch(outcome);
  },
);

test('while a promise is not understood, an answer that changes from run to run accuses nobody', async () => {
  const cwd = folderWith({
    ...statement('- $1 \\le A, B \\le 6$\n- The loaves can be shared fairly.'),
    ...pair('p/1', '6 3\n', '2\n'),
    ...pair('p/2', '4 1\n', '4\n'),
    'right.js': program('v[0] % v[1] ? Math.floor(Math.random() * 2 ** 50) : v[0] / v[1]'),
    'mine.js': program('v[0] === 6 && v[1] === 1 ? 0 : Math.floor(v[0] / v[1])'),
  });
  const { result } = await inProcessJson([...STRESS, '--budget', '200s'], { cwd });
  expect(result.counterexample.input).toBe('6 1\n');
});

test('while a promise is not understood, an input that sends the reference out of bounds is set aside', async (context) => {
  await needsLanguage(context, 'c');
  const cwd = folderWith({
    ...statement('- $1 \\le A, B \\le 6$\n- The shelf is long enough for both.'),
    ...pair('p/1', '1 3\n', '0\n'),
    ...pair('p/2', '2 1\n', '0\n'),
    'right.c': `#include <stdio.h>
struct { int shelf[5], floor[20]; } room;
int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", room.shelf[a + b]); }`,
    'mine.js': program('Number(v[0] + v[1] > 4 || (v[0] === 3 && v[1] === 1))'),
  });
  const { result } = await inProcessJson([...STRESS.with(4, 'right.c'), '--budget', '200s'], { cwd });
  expect(result.counterexample.input).toBe('3 1\n');
});

test('a failure in doubt gives way to one on a sample', async () => {
  const cwd = folderWith({
    ...statement('- $1 \\le A, B \\le 50$\n- The first runner is the faster.'),
    ...pair('p/1', '13 29\n', '16\n'),
    'right.js': program('Math.abs(v[1] - v[0])'),
    'mine.js': program('0'),
  });
  const { result } = await inProcessJson([...STRESS, '--budget', '100s'], { cwd });
  expect([result.counterexample.input, result.doubt]).toEqual(['13 29\n', undefined]);
});

test('a guess is marked, is never "both bounds", and gives way to --bound and to bounds:', async () => {
  const files = {
    ...pair('p/1', '7\n', '7\n'),
    'right.js': program('v[0]'),
    'mine.js': program('v[0] % 500'),
  };
  const cwd = folderWith(files);
  const { stdout } = await inProcess([...STRESS, '--budget', '300ms'], { cwd });
  expect(stdout).toMatch(/AC with gaps[\s\S]*--bound NAME=MAX[\s\S]*1 <= a <= 10 \(a guess/);
  expect(stdout).not.toContain('both bounds');
  const corrected = await inProcessJson([...STRESS, '--bound', 'a=2..900', '--budget', '100s'], { cwd });
  expect(corrected.result).toMatchObject({ verdict: 'WA', ranges: ['2 <= a <= 900'], guesses: [] });
  const settled = folderWith({ ...files, 'p/jamjudge.yaml': 'format: 1\nbounds:\n  a: [2, 900]\n' });
  const { result } = await inProcessJson(['inspect', 'p', '--shapes'], { cwd: settled });
  expect(result.shape.ranges).toEqual(['2 <= a <= 900']);
});

test('a reference that crashes on a layout sends the search to the next', async () => {
  const reading =
    "if (require('fs').readFileSync(0, 'utf8').trim().split('\\n').at(-1).split(' ').length !== 3) process.exit(1);";
  const cwd = folderWith({
    ...pair('p/1', '3\n50 70 20\n60 90 85\n15 40 30\n', '1\n'),
    'right.js': `${reading}console.log(1);`,
    'mine.js': 'console.log(2);',
  });
  const resultOf = async (args) => (await inProcessJson(args, { cwd })).result;
  expect((await resultOf(['inspect', 'p', '--shapes'])).shape.layout).toBe('n; n x (a[n])');
  expect((await resultOf(STRESS)).layout).toMatch(/x \(a b c\)$/);
});

test('with several right answers and no checker, only a wrong refusal is WA', async () => {
  const cwd = folderWith({
    ...statement(
      '- $1 \\le A, B \\le 20$',
      'Print a number strictly between them, or `-1`. If there are several, print any of them.',
    ),
    ...pair('p/1', '3 5\n', '4\n'),
    ...pair('p/2', '7 2\n', '-1\n'),
    'right.js': program('v[0] + 1 < v[1] ? v[0] + 1 : -1'),
    'mine.js': program('v[0] < v[1] ? v[1] - 1 : -1'),
    'other.js': program('v[0] + 1 < v[1] ? v[1] - 1 : -1'),
    // It is tried first, so that the two differ however few inputs a busy machine has time for.
    'saved/counterexample-0123456789.in': '2 19\n',
  });
  const wrong = await inProcessJson([...STRESS, '--budget', '100s'], { cwd });
  expect(wrong.result).toMatchObject({ verdict: 'WA', counterexample: { expected: '-1' } });
  const { result } = await inProcessJson(
    [...STRESS.with(2, 'other.js'), '--budget', '1500ms', '--out', 'saved'],
    { cwd },
  );
  expect(result.verdict).toBe('JE');
  const [, low, high, expected, actual] =
    /The smallest is:\n(\d+) (\d+)\nThe reference printed:\n(\d+)\nThis program printed:\n(\d+)$/.exec(
      result.message,
    );
  expect([+expected, +actual]).toEqual([+low + 1, high - 1]);
});

test('a difference that has no verdict is shown on one case, and not on a file of many', async () => {
  const cwd = folderWith({
    'p/statement.md':
      '## Input\n\nThe first line contains t (1 ≤ t ≤ 50), the number of test cases. Each test case contains one integer n (2 ≤ n ≤ 999).\n\n' +
      '## Output\n\nPrint a divisor of n. If there are several, print any of them.',
    ...pair('p/1', '2\n6\n35\n', '1\n1\n'),
    'right.js': program("v.slice(1).map(() => 1).join('\\n')"),
    'mine.js': program("v.slice(1).map((n) => (n === 777 ? 7 : 1)).join('\\n')"),
    'saved/counterexample-0123456789.in': '5\n4\n9\n777\n12\n8\n',
  });
  const args = [...STRESS.with(-1, '200s'), '--budget', '300ms', '--out', 'saved'];
  const { result } = await inProcessJson(args, { cwd });
  expect(result.message).toContain(
    'The smallest is:\n1\n777\nThe reference printed:\n1\nThis program printed:\n7',
  );
});

test.for([
  ['Yes\n1 2\n', 'NO\n', '', true],
  ['Yes\n1 2\n', 'Yes\n2 1\n', '', false],
  ['No\n', 'No\n', '', false],
  ['No such word\n', 'abc\n', '', true],
  ['-1\n', '4\n', '-1\n', true],
  ['-1\n', '4\n', '5\n', false],
  ['-1\n', '4\n', '-1\n-6\n', false],
  ['1\n2\n', '1\nu\n', '2\n3 1\n', true],
  ['0.5\n', '5e-1\n', '0.25\n', false],
  ['1 2\n-1\n', '1 2-1\n', '3\n', true],
  ['12\n', '1a\n', 'b7\n', false],
  ['2\n', ':(\n', '400\n|:(\n', true],
  ['ab\n', 'ba\n', 'ab\n|cd\n', false],
])('%j and %j, where the samples have %j, cannot both be right: %s', ([answer, output, shown, differ]) => {
  const samples = shown.split('|').map((sample) => ({ answer: Buffer.from(sample) }));
  expect(contradict(Buffer.from(answer), Buffer.from(output), { samples })).toBe(differ);
});

test.for([
  ['3\n1 2 5\n', '4\n1 2 3 4\n', true],
  ['3\n1 2 5\n', '03\n1 2 4\n', false],
  ['FIRST\n2\n', 'DRAW\n', true],
  ['FIRST\n2\n', 'first\n3\n', false],
  ['Case #1: 2\nab\n', 'Case #1: 3\nabc\n', true],
  ['0.5\n1\n', '0.50\n2\n', false],
])('%j and %j start with different optima: %s', ([answer, output, differ]) => {
  const [one, other] = [answer, output].map((text) => Buffer.from(text));
  expect([true, false].map((startsWithOptimum) => contradict(one, other, { startsWithOptimum }))).toEqual([
    differ,
    false,
  ]);
});

test('with several right answers, a refusal still has one spelling', async () => {
  const cwd = folderWith({
    ...statement(
      '- $1 \\le A, B \\le 20$',
      'Print a number strictly between them, or `No`. If there are several, print any of them.',
    ),
    ...pair('p/1', '3 5\n', '4\n'),
    'right.js': program('v[0] + 1 < v[1] ? v[0] + 1 : "No"'),
    'mine.js': program('v[0] + 1 < v[1] ? v[1] - 1 : "NO"'),
  });
  const { result } = await inProcessJson([...STRESS, '--budget', '100s'], { cwd });
  expect(result).toMatchObject({ verdict: 'WA', counterexample: { expected: 'No', actual: 'NO' } });
});

test('with several right answers, a worse optimum is WA, and another way to reach it is not', async () => {
  const cwd = folderWith({
    ...statement(
      '- $1 \\le A, B \\le 20$',
      'In the first line print the minimum number of sacks of size B that hold A nuts. In the second, print ' +
        'the sack that may be the least full. If there are several, print any of them.',
    ),
    ...pair('p/1', '7 2\n', '4\n1\n'),
    'right.js': program('Math.ceil(v[0] / v[1]) + "\\n1"'),
    'mine.js': program('Math.floor(v[0] / v[1]) + 1 + "\\n1"'),
    'other.js': program('Math.ceil(v[0] / v[1]) + "\\n" + Math.ceil(v[0] / v[1])'),
  });
  const wrong = await inProcessJson([...STRESS, '--budget', '100s'], { cwd });
  expect(wrong.result).toMatchObject({ verdict: 'WA', counterexample: { input: '1 1\n' } });
  const { result } = await inProcessJson([...STRESS.with(2, 'other.js'), '--budget', '1500ms'], { cwd });
  expect(result.verdict).toBe('JE');
});

test('with several right answers, a count must be followed by as many values as in the samples', async () => {
  const printing = (values) =>
    program(`v[0] + "\\n" + Array.from({ length: v[0] }, (_, at) => at + 1)${values}`);
  const cwd = folderWith({
    ...statement(
      '- $1 \\le A, B \\le 20$',
      'Print the number of stops, and then the stops. If there are several routes, print any of them.',
    ),
    ...pair('p/1', '3 2\n', '3\n1 2 3\n'),
    ...pair('p/2', '2 5\n', '2\n1 2\n'),
    'right.js': printing('.join(" ")'),
    'mine.js': printing('.map((stop) => String(stop).padStart(2)).join("")'),
    'other.js': printing('.reverse().join("\\n")'),
  });
  const wrong = await inProcessJson([...STRESS, '--budget', '100s'], { cwd });
  // Two digits fill their column, so the stops run together from the tenth on.
  expect(wrong.result).toMatchObject({
    verdict: 'WA',
    counterexample: { input: expect.stringMatching(/^\d\d /) },
  });
  const { result } = await inProcessJson([...STRESS.with(2, 'other.js'), '--budget', '1500ms'], { cwd });
  expect(result.verdict).toBe('JE');
});

test('while a promise is not understood, a failure is looked for beside a sample, and left as it is', async () => {
  const cwd = folderWith({
    ...statement('- $1 \\le A, B \\le 10^9$\n- The two towns lie on the same river.'),
    ...pair('p/1', '700000 900000\n', '1\n'),
    ...pair('p/2', '500000 800000\n', '1\n'),
    'right.js': program('1'),
    'mine.js': program('v[0] % 100000 === 1 ? 0 : 1'),
  });
  const { result } = await inProcessJson([...STRESS, '--budget', '200s'], { cwd });
  const kept = result.counterexample.input.split(/\s/).filter((value) => /^[5789]00000$/.test(value));
  expect(kept).toHaveLength(1);
});

test.for([
  ['a wrong one accuses nobody', 'v[0] * v[1]', '', 'JE'],
  ['nor where several answers are right', "'no'", 'If there are several answers, print any of them.', 'JE'],
  ['one that differs only in its last digits is trusted', '(v[0] + v[1] + 1e-6).toFixed(6)', '', 'WA'],
  [
    'and so is one that does not end on a sample',
    '(() => { while (v[0] === 97 && v[1] === 53); return -1; })()',
    '',
    'WA',
  ],
])('the reference is tried on the samples: %s', async ([, formula, output, verdict]) => {
  const cwd = folderWith({
    ...statement('- $1 \\le A, B \\le 100$', output),
    'p/1.in': '97 53\n',
    'p/1.ans': '150\n',
    'mine.js': program('v[0] + v[1]'),
    'right.js': program(formula),
  });
  const { result } = await inProcessJson([...STRESS, '--budget', '100s'], { cwd });
  expect(result.verdict).toBe(verdict);
  expect(/the reference fails one of .*\n97 53\nThe answer is:\n150/.test(result.message)).toBe(
    verdict === 'JE',
  );
});

test.for([
  ['a wrong one accuses nobody', 'v[0] * v[1]', 'JE'],
  ['one that crashes on a sample is trusted', 'v[0] === 97 ? v.none.none : -1', 'WA'],
])('the reference for a generator is tried on the samples: %s', async ([, formula, verdict]) => {
  const cwd = folderWith({
    'p/1.in': '97 53\n',
    'p/1.ans': '150\n',
    'gen.js': 'console.log(3, 4)',
    'mine.js': program('v[0] + v[1]'),
    'right.js': program(formula),
  });
  const { result } = await inProcessJson([...STRESS, '--generator', 'gen.js', '--budget', '100s'], { cwd });
  expect(result.verdict).toBe(verdict);
  expect(/the reference fails one of .*\n97 53\n/.test(result.message)).toBe(verdict === 'JE');
});

test('a sample is given to a program as it is written', async () => {
  const cwd = folderWith({
    ...statement('- $0 < A, B \\le 100$\n- $A$ is written as its maker likes.'),
    ...pair('p/1', '10 2\n', '2\n'),
    ...pair('p/2', '0.25 7\n', '7\n'),
    'right.js': program('v[1]'),
    'mine.js': `const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ');\nconsole.log(a.endsWith('.00') ? 0 : +b);`,
  });
  const { result } = await inProcessJson([...STRESS, '--budget', '100s'], { cwd });
  expect(result.doubt ?? result.message).toContain('as its maker likes');
});

test('a reference that writes the samples in another letter case does not impose it', async () => {
  const cwd = folderWith({
    ...statement('- $1 \\le A, B \\le 100$'),
    ...pair('p/1', '1 2\n', 'NO\n'),
    'right.js': program("v[0] > v[1] ? 'yes' : 'no'"),
    'mine.js': program("v[0] > v[1] && v[0] < 100 ? 'YES' : 'NO'"),
  });
  const { result } = await inProcessJson([...STRESS, '--budget', '100s'], { cwd });
  expect(result.counterexample).toMatchObject({ input: expect.stringMatching(/^100 /), actual: 'NO' });
});

test('a program in another letter case has the same vote, where the reference has shown that to be allowed', async () => {
  const set = { check: { comparison: {} } };
  const asked = [];
  const referee = new Referee({
    referenceMs: 1,
    reference: () => Promise.reject(new TrustedFailure('TLE', 'too slow')),
    vote: async ({ check }) => ({ votes: asked.push(check.comparison.caseSensitive) }),
  });
  await referee.rule(set, Buffer.from('1'));
  referee.hasOtherLetterCase = true;
  await referee.rule(set, Buffer.from('2'));
  expect(asked).toEqual([undefined, false]);
});
