// Several programs at once. Every problem here is to double a number, and the programs are shell scripts.
import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { OncePerInput } from '../../src/stress/checks/once-per-input.ts';
import { smallCover } from '../../src/stress/panel/cover.ts';
import { contestIn } from '../contest/support.ts';

const script = (body) => `#!/bin/sh\n${body}\n`;
const answering = (formula, comment = '') => script(`read n; echo $((${formula})) # ${comment}`);
const right = (comment) => answering('2 * n', comment);
/** Right but for one number. */
const slipAt = (n, wrong = 0, comment = '') => answering(`n == ${n} ? ${wrong} : 2 * n`, comment);

const PROBLEM = {
  'p/statement.md':
    '# Double\n\nPrint twice n.\n\n## Input\n\nThe only line has one integer n.\n\n## Constraints\n\n- 1 <= n <= 1000000\n',
  'p/1.in': '20\n',
  'p/1.ans': '40\n',
  'p/2.in': '31\n',
  'p/2.ans': '62\n',
};
/**
 * Inputs that were saved are tried whatever the budget, so a test that has them needs no luck and no time.
 */
const saved = (...numbers) => Object.fromEntries(numbers.map((n) => [`kept/${n}.in`, `${n}\n`]));

function stressIn(files) {
  const place = contestIn(files);
  const words = (line) => ['stress', ...line.split(' ')];
  return { ...place, stress: (line) => place.json(words(line)), shown: (line) => place.text(words(line)) };
}

const verdicts = ({ results }) => results.map(({ verdict }) => verdict).join(' ');

test('the tests that are saved are few, and break every program that fell', async () => {
  const { stress, json, cwd } = stressIn({
    ...PROBLEM,
    'ref.sh': right(),
    'a.sh': answering('n > 5 ? 0 : 2 * n'),
    'b.sh': answering('n > 2 ? 0 : 2 * n'),
    'c.sh': script('read n; [ $n -gt 1 ] || exit 3; echo $((2 * n))'),
    'copy.sh': answering('n > 5 ? 0 : 2 * n'),
  });
  const report = await stress('p a.sh b.sh c.sh copy.sh --reference ref.sh --budget 100s --out o');
  const rows = report.results.map(({ name, verdict, counterexample: found }) => [
    name,
    verdict,
    found.input,
    found.foundBy,
  ]);
  expect([report.code, ...rows]).toEqual([
    1,
    ['a.sh', 'WA', '6\n', 'reference'],
    ['b.sh', 'WA', '6\n', 'reference'],
    ['c.sh', 'RE', '1\n', 'run'],
    ['copy.sh', 'WA', '6\n', 'reference'],
  ]);
  expect(readdirSync(`${cwd}/o`).filter((name) => name.endsWith('.in'))).toHaveLength(2);
  const judged = await json('judge p ref.sh a.sh b.sh c.sh --extra-tests o'.split(' '));
  expect(verdicts(judged)).toBe('AC WA WA RE');
});

test('a program that hangs is found out after the search, and holds up no other', async () => {
  const { stress } = stressIn({
    ...PROBLEM,
    'ref.sh': right(),
    'hangs.sh': script('read n; while [ $n = 1 ]; do :; done; echo $((2 * n))'),
    'a.sh': slipAt(3),
    'b.sh': slipAt(3, 1),
  });
  const limits = '--time-limit 500ms --budget 100s --shrink-budget 1ms';
  expect(verdicts(await stress(`p hangs.sh a.sh b.sh --reference ref.sh ${limits} --out o`))).toBe(
    'TLE WA WA',
  );
});

describe('with no reference', () => {
  const voting = (programs, inputs) => {
    const names = programs.map((_, index) => `${index}.sh`);
    const place = stressIn({
      ...PROBLEM,
      ...inputs,
      ...Object.fromEntries(names.map((name, at) => [name, programs[at]])),
    });
    return { ...place, line: `p ${names.join(' ')} --budget 1ms --out kept` };
  };

  test('a clear majority stands as the answer, and the report says so', async () => {
    const { stress, shown, read, line } = voting([slipAt(700), right('a'), right('b')], saved(700));
    const report = await stress(line);
    const found = report.result.counterexample;
    expect(verdicts(report)).toBe('WA AC AC');
    expect(found).toMatchObject({ foundBy: 'majority', expected: '1400', votes: { agreed: 2, of: 3 } });
    expect([read(found.path.replace('.in', '.ans')), found.replay]).toEqual([
      '1400\n',
      expect.stringContaining('0.sh 1.sh 2.sh'),
    ]);
    expect((await shown(line)).stdout).toMatch(
      /^0\.sh +WA +\d+ +counterexample-\w+\.in +a majority, 2 of 3$/m,
    );
  });

  test('the count of a vote on a drawn input has those who were outvoted', async () => {
    const { stress, line } = voting([answering('0', 'a'), answering('0', 'b'), ...[...'abc'].map(right)]);
    const { results } = await stress(`${line} --shrink-budget 1ms`);
    expect(results.map(({ counterexample }) => counterexample?.votes)).toEqual([
      ...Array(2).fill({ agreed: 3, of: 5 }),
      ...Array(3),
    ]);
  });

  test.for([
    ['two against two', [slipAt(700, 0, 'a'), slipAt(700, 0, 'b'), right('a'), right('b')]],
    [
      'four against three',
      [...[...'abcd'].map((author) => slipAt(700, 0, author)), ...[...'abc'].map(right)],
    ],
    ['three answers', [slipAt(700, 1), slipAt(700, 2), right()]],
    [
      'copies, which have one vote,',
      [slipAt(700), slipAt(700), slipAt(700), slipAt(700), slipAt(700, 0, 'b'), right('a'), right('b')],
    ],
  ])('%s is a split, which is shown and accuses no one', async ([, programs]) => {
    const { stress, line } = voting(programs, saved(700));
    const { code, tests, split, result } = await stress(line);
    expect([code, tests, split.input]).toEqual([0, [], '700\n']);
    expect(result.warnings.join()).toContain('none had a clear majority');
  });

  test('a split is decided once one of its voters has fallen elsewhere', async () => {
    const twice = answering('n == 70 || n == 700 ? 0 : 2 * n');
    const { stress, line } = voting(
      [twice, slipAt(70), slipAt(70, 0, 'b'), ...[...'abcd'].map(right)],
      saved(70, 700),
    );
    const report = await stress(line);
    expect([verdicts(report), report.tests.length, report.split]).toEqual([
      'WA WA WA AC AC AC AC',
      1,
      undefined,
    ]);
  });

  test.for([
    ['being outvoted', 'echo $((a == 901 ? 1 : b - a))'],
    ['a crash', '[ $a = 901 ] && exit 3; echo $((b - a))'],
  ])('%s where a constraint was not understood is a gap', async ([, odd]) => {
    const summing = (body) => script(`read n; read a b rest; ${body}`);
    const { stress } = stressIn({
      'p/statement.md':
        '## Input\n\nThe first line has n. The second has the n integers a_i.\n\n## Constraints\n\n' +
        '- 2 <= n <= 100\n- 1 <= a_i <= 1000\n- The sequence is a harmonious one.\n',
      'p/1.in': '5\n1 3 4 8 9\n',
      'p/1.ans': '2\n',
      'p/2.in': '6\n2 3 5 7 8 20\n',
      'p/2.ans': '1\n',
      'kept/1.in': '2\n901 900\n',
      'a.sh': summing(odd),
      'b.sh': summing('echo $((b - a))'),
      'c.sh': summing('echo $((-a + b))'),
    });
    const { code, tests, result } = await stress(
      'p a.sh b.sh c.sh --budget 1ms --shrink-budget 1ms --out kept',
    );
    expect([code, tests, result.warnings.join()]).toEqual([
      0,
      [],
      expect.stringMatching(/unlike most of the others.*harmonious.*\n2\n901 900/),
    ]);
  });

  test('where several answers are right, only whether there is one is voted on', async () => {
    const { stress } = stressIn({
      'p/statement.md':
        'Print a number above n. If there are multiple solutions, print any of them.\n\n' +
        '## Input\n\nThe only line has one integer n (1 <= n <= 1000).\n',
      'p/1.in': '20\n',
      'p/1.ans': '21\n',
      ...saved(600, 700),
      'a.sh': answering('n + 1'),
      'b.sh': answering('n > 100 ? n + 2 : n + 1'),
      'c.sh': script('read n; [ $n = 700 ] && echo No || echo $((n + 1))'),
    });
    const report = await stress('p a.sh b.sh c.sh --budget 1ms --shrink-budget 1ms --out kept');
    expect([verdicts(report), report.results[2].counterexample.input]).toEqual(['AC AC WA', '700\n']);
    expect(report.result.warnings.join()).toContain('answers were not checked');
  });

  test('two programs do not judge each other', async () => {
    const { stress, line } = voting([slipAt(700), right()], saved(700));
    const report = await stress(line);
    expect([verdicts(report), report.result.warnings[0]]).toEqual([
      'AC AC',
      expect.stringContaining('answers were not checked'),
    ]);
  });
});

test("with no program named, a package's accepted ones are stressed, and the first is not trusted", async () => {
  const { stress } = stressIn({
    ...saved(700),
    'p/problem.yaml': 'problem_format_version: 2025-09\nlimits: {time_limit: 9}',
    'p/statement/problem.en.md': PROBLEM['p/statement.md'],
    'p/data/secret/1.in': '20\n',
    'p/data/secret/1.ans': '40\n',
    'p/submissions/accepted/a.js':
      "const n = +require('fs').readFileSync(0, 'utf8'); console.log(n === 700 ? 0 : 2 * n)",
    'p/submissions/accepted/b.sh': right('b'),
    'p/submissions/accepted/c.sh': right('c'),
    'p/submissions/wrong_answer/d.sh': answering('0'),
  });
  expect(verdicts(await stress('p --budget 1ms --shrink-budget 1ms --out kept'))).toBe('WA AC AC');
});

describe('a generator', () => {
  test('takes its arguments in turn, with the seed in its place', async () => {
    const { stress, cwd } = stressIn({
      'gen.sh': script('echo "$1$2"'),
      'ref.sh': right(),
      'a.sh': slipAt(74),
      'b.sh': slipAt(59),
    });
    const args = '--generator-args 7 --generator-args {seed}9 --seed 4';
    const report = await stress(
      `a.sh b.sh --generator gen.sh --reference ref.sh ${args} --out o --budget 100s --shrink-budget 1ms`,
    );
    expect(report.results.map(({ message }) => message)).toEqual([
      'found by the arguments 7 4',
      'found by the arguments 59',
    ]);
    expect(existsSync(`${cwd}/${report.tests[1]}`)).toBe(true);
  });

  test("of a package's own reaches what the inferred shape does not", async () => {
    const { stress } = stressIn({
      'p/problem.yaml': 'problem_format_version: 2025-09\nlimits: {time_limit: 9}',
      'p/generators/generators.yaml': 'data: {secret: {data: {a: "gen.sh {seed}"}}}',
      'p/generators/gen.sh': script('if [ $1 -lt 9 ]; then echo "3 3"; else echo 5; fi'),
      'p/submissions/accepted/ref.sh': script('read n m; echo $((2 * n))'),
      'a.sh': script('read n m; echo $((2 * n + m))'),
    });
    const { result } = await stress('p a.sh --budget 1ms --shrink-budget 1ms --out o');
    expect([result.verdict, result.message]).toEqual(['WA', 'found by `gen.sh 1`']);
  });

  test('lets an interactive problem be stressed', async () => {
    const { stress, shown, json } = stressIn({
      'p/problem.yaml': 'problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 9}',
      'p/data/secret/1.in': '20\n',
      'p/data/secret/1.ans': '',
      'p/output_validator/talk.sh': script(
        'read n < $1; echo $n; read m; [ "$m" = $((2 * n)) ] && exit 42; exit 43',
      ),
      'gen.sh': script('echo $(($1 % 9))'),
      'a.sh': slipAt(2),
      'b.sh': right(),
    });
    const report = await stress('p a.sh b.sh --generator gen.sh --budget 1ms --out o');
    expect([verdicts(report), report.results[1].warnings]).toEqual(['WA AC', []]);
    expect(report.result.counterexample).toMatchObject({
      input: '2\n',
      foundBy: 'checker',
      transcript: [
        { from: 'interactor', text: '2' },
        { from: 'program', text: '0' },
      ],
    });
    expect(verdicts(await json('judge p a.sh b.sh --extra-tests o'.split(' ')))).toBe('WA AC');
    expect(await shown('p a.sh')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('needs --generator'),
    });
  });
});

test('a cover drops a set that later ones make needless', () => {
  const sets = new Map(Object.entries({ middle: [2, 3, 4, 5], left: [1, 2, 3], right: [4, 5, 6] }));
  expect(smallCover(sets)).toEqual(['left', 'right']);
});

test('work on an input is shared, and taken over when the one who began it is stopped', async () => {
  const [once, input, first] = [new OncePerInput(), Buffer.from('1'), new AbortController()];
  const stopped = () =>
    new Promise((_, reject) => first.signal.addEventListener('abort', () => reject('stopped')));
  let runs = 0;
  const asked = [
    once.get(input, '', first.signal, stopped),
    ...[1, 2].map(() => once.get(input, '', undefined, async () => ++runs)),
  ];
  first.abort();
  expect((await Promise.allSettled(asked)).map(({ value, reason }) => value ?? reason)).toEqual([
    'stopped',
    1,
    1,
  ]);
});
