// The bugs that only large or rare inputs show, where the reference is a brute force that cannot answer them.
import { once } from 'node:events';
import { describe, expect, test, vi } from 'vitest';
import { TimedOut } from '../../src/base/time-box.ts';
import { writeInput } from '../../src/dataset/file-format.ts';
import { readInput } from '../../src/dataset/read/input-file.ts';
import { definedSet } from '../../src/problem/resolve.ts';
import { TrustedFailure } from '../../src/reference/trusted-program.ts';
import { extremesOf } from '../../src/shape/draw/forms.ts';
import { ReferenceReach } from '../../src/stress/checks/reach.ts';
import { inProcessJson, start } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { needsLanguage, onlyIfThorough } from '../support/needs.ts';
import { byN, problemWith, referenceFailing, simulate } from './simulated.ts';

vi.setConfig({ testTimeout: 300_000 });

const listOf = (most, options) => (s) =>
  s
    .int('n', 1, most, options)
    .line()
    .list('a', byN, (item) => item.int(1, 1e9));
const distinct = ({ a }) => new Set(a).size;
const FORMAT = { labels: false };
/** Where only the verdict matters. */
const UNSHRUNK = { shrinkBudgetMs: 1 };
/** For a bug that shows only once the small cases have had their time. */
const LATE = { ...UNSHRUNK, launchMs: 40 };

function bruteUpTo(bytes, problem) {
  return referenceFailing(problem, (_, input) => input.length > bytes && 'TLE');
}

function samplesOf({ sets: [set], reference }, ...files) {
  return files.map((cases) => ({
    set: definedSet({ timeLimitMs: 1000 }, set),
    cases,
    input: writeInput(set.shape, cases),
    answer: Buffer.from(`${cases.map(reference).join('\n')}\n`),
  }));
}

describe('an input that is built to break a program', () => {
  test('floods a hash table, and the report names the form and what it exposes', async () => {
    const problem = problemWith({
      format: FORMAT,
      shape: listOf(3000, { total: 3000 }),
      reference: distinct,
    });
    const hashing = (testCase, { work }) => {
      work(testCase.a.filter((key) => key % 2357 === 0 || key % 5087 === 0).length ** 2 / 2000);
      return distinct(testCase);
    };
    const result = await simulate(problem, hashing, { standards: bruteUpTo(1000, problem), ...LATE });
    expect(result).toMatchObject({
      verdict: 'TLE',
      counterexample: {
        foundBy: 'run',
        form: 'multiples of a bucket count',
        exposes: expect.stringContaining('unordered_map'),
      },
    });
  });

  test('is tried at a middle size, where the reference can still answer', async () => {
    const outerPairs =
      (pairs) =>
      ({ a }) =>
        Number(a.slice(0, pairs).every((x, at) => x === a.at(-1 - at)));
    const problem = problemWith({ format: FORMAT, shape: listOf(200_000), reference: outerPairs(Infinity) });
    const result = await simulate(problem, outerPairs(200), {
      standards: bruteUpTo(30_000, problem),
      ...LATE,
    });
    expect(result.counterexample).toMatchObject({
      foundBy: 'reference',
      exposes: expect.stringContaining('stops early'),
    });
  });

  test('is all zeros, where the bounds lie on both sides of zero', async () => {
    const shape = (s) =>
      s
        .int('n', 1, 3000)
        .line()
        .list('a', byN, (item) => item.int(-50, 50));
    const fewZeros = ({ a }) => Number(a.filter((value) => value === 0).length > 2000);
    const { counterexample } = await simulate(
      problemWith({ cases: 1, format: FORMAT, shape }),
      fewZeros,
      LATE,
    );
    expect(counterexample.foundBy).toBe('reference');
  });

  test('has the most divisors', async () => {
    const problem = problemWith({ format: FORMAT, shape: (s) => s.int('n', 2, 1e12) });
    const tooFewSlots = ({ n }) => {
      if (n % (2 ** 6 * 3 ** 4 * 5 ** 2 * 7 * 11 * 13 * 17) === 0) throw new Error('out of range');
      return 0;
    };
    const { verdict, counterexample } = await simulate(problem, tooFewSlots, LATE);
    expect([verdict, counterexample.input]).toEqual(['RE', expect.stringContaining('963761198400')]);
  });
});

test('too small a value for infinity is caught by a form that sets columns apart', async () => {
  const row = (each) => each.int('low', 0, 1e9).int('high', 0, 1e9);
  const gain = ({ rows }) => rows.reduce((sum, { low, high }) => sum + Math.max(0, high - low), 0);
  const shape = (s) => s.int('n', 1, 5000).rows('rows', byN, row);
  const problem = problemWith({ cases: 1, format: FORMAT, shape, reference: gain });
  const smallInfinity = (testCase) => Math.min(gain(testCase), 4.9e12);
  // The search may also meet such rows by chance, so the form that it names is left open.
  expect((await simulate(problem, smallInfinity, LATE)).verdict).toBe('WA');
  const form = extremesOf(problem.sets[0], 1).find(({ name }) => name.startsWith('every low at its minimum'));
  expect(form.draw(1).map(gain)).toEqual([5e12]);
});

test('a field is checked over its whole range, though another makes the reference slow', async () => {
  const problem = problemWith({ format: FORMAT, shape: (s) => s.int('base', 1, 1e9).int('steps', 1, 1e9) });
  const standards = referenceFailing(problem, (cases) => cases.some(({ steps }) => steps > 1e5) && 'TLE');
  const noInverse = ({ base }) => Number(base === 998_244_354);
  const { counterexample } = await simulate(problem, noInverse, { standards, ...LATE });
  expect(counterexample.input).toContain('998244354');
});

test('a reference has more time where the submission is slow too', async () => {
  const problem = problemWith({ cases: 1, timeLimitMs: 50_000, shape: (s) => s.int('n', 1, 1000) });
  const { reference } = referenceFailing(problem, () => undefined);
  const standards = {
    reference(set, input, { limitMs }) {
      if (input.includes('1000') && limitMs < 30_000) throw new TrustedFailure('TLE', 'too slow');
      return reference(set, input);
    },
  };
  const wrongAtTheTop = ({ n }, { work }) => (n === 1000 ? (work(20_000) ?? 1) : 0);
  expect((await simulate(problem, wrongAtTheTop, { standards, ...LATE })).verdict).toBe('WA');
});

test('T is at its bound, with tiny cases', async () => {
  const problem = problemWith({ cases: 10_000, format: FORMAT, shape: listOf(500), reference: distinct });
  const clearing = (testCase, { work }) => work(0.11) ?? distinct(testCase);
  const { verdict, counterexample } = await simulate(problem, clearing, LATE);
  expect([verdict, Number.parseInt(counterexample.input, 10) > 9000]).toEqual(['TLE', true]);
});

test.each([
  [900, [expect.stringMatching(/^one input took 9\d\d ms of the 1 s allowed/)]],
  [500, []],
])('a pass says so if it came near the time limit: %i ms', async (ms, expected) => {
  const problem = problemWith({ cases: 1, shape: (s) => s.int('n', 1, 3) });
  const slowAtThree = ({ n }, { work }) => work(n === 3 ? ms : 0) ?? 0;
  const { verdict, warnings } = await simulate(problem, slowAtThree, { launchMs: 1000 });
  expect([verdict, warnings.filter((warning) => warning.includes('TLE'))]).toEqual(['AC', expected]);
});

test('T is at its bound with large cases too, though their time gives no cause', async () => {
  const problem = problemWith({ cases: 60, shape: (s) => s.word('text', 1, 20_000, 'a') });
  const neverFreed = ({ text }, { state, work }) => {
    work(text.length / 10_000);
    state.held = (state.held ?? 0) + text.length;
    if (state.held === 60 * 20_000) throw new Error('out of memory');
    return 0;
  };
  expect((await simulate(problem, neverFreed, LATE)).message).toBe('out of memory');
});

test('a sanitized run ends with the budget, and what it did not check is a gap', async () => {
  const problem = problemWith({ cases: 1, shape: (s) => s.int('n', 1, 3) });
  let stops = 0;
  const check = async (_, use, signal) => {
    if (use !== 'always') return undefined;
    if (!signal.aborted) await once(signal, 'abort');
    stops++;
    throw signal.reason;
  };
  // On a busy machine a short budget may end before the first form.
  for (let budgetMs = 200; stops === 0; budgetMs *= 2) {
    const { warnings } = await simulate(problem, () => 0, {
      budgetMs,
      sanitizing: { isReady: true, check, startBuild() {} },
    });
    if (stops > 0) expect(warnings.join()).toContain('not checked for undefined behaviour');
  }
});

test.each([{}, { max: true }])('a size that other fields hold down is reached, given %j', async (request) => {
  const shape = (s) =>
    s
      .int('n', 1, 20_000)
      .int('k', 1, byN)
      .int('x', 0, ({ n, k }) => n - k)
      .line()
      .list(
        'a',
        ({ x }) => x,
        (item) => item.int(1, 1e9),
      );
  const problem = problemWith({ cases: 1, format: FORMAT, shape, reference: distinct });
  const quadratic = (testCase, { work }) => work(distinct(testCase) ** 2 / 399_000) ?? distinct(testCase);
  const options = { request, standards: bruteUpTo(1000, problem), ...LATE };
  expect((await simulate(problem, quadratic, options)).verdict).toBe('TLE');
});

test('a checker that needs no answer goes on where the reference has stopped', async () => {
  const upTo =
    (most) =>
    ({ n }) =>
      Array.from({ length: Math.min(n, most) }, (_, at) => at + 1);
  const check = ({ n }, actual) => new Set(actual.split(' ')).size === n;
  const problem = problemWith({
    format: FORMAT,
    shape: (s) => s.int('n', 1, 999),
    reference: upTo(999),
    check,
  });
  const samples = samplesOf({ ...problem, reference: () => '2 1' }, [{ n: 2 }]);
  const standards = { reference: undefined, samples };
  expect((await simulate(problem, upTo(500), { standards })).counterexample).toMatchObject({
    foundBy: 'checker',
    input: '1\n501\n',
  });
  const right = await simulate(problem, upTo(999), { standards, budgetMs: 1 });
  expect([right.checks[0].by, right.warnings.join()]).toEqual([
    'checker',
    expect.not.stringContaining('answers'),
  ]);
});

describe('a case alone and among others', () => {
  const problem = problemWith({ format: FORMAT, shape: listOf(50), reference: distinct });
  const neverCleared = ({ a }, { state }) => {
    state.seen = new Set([...(state.seen ?? []), ...a]);
    return state.seen.size;
  };

  test('shows state that is kept, with no reference', async () => {
    const { counterexample } = await simulate(problem, neverCleared, { standards: { reference: undefined } });
    expect(counterexample).toMatchObject({ foundBy: 'consistency', case: 2, expected: '1', actual: '2' });
    expect(counterexample.input).toMatch(/^2\n1\n\d\n1\n\d\n$/);
  });

  const numbered = (testCase, { state }) => {
    state.number = (state.number ?? 0) + 1;
    return [state.number, distinct(testCase)];
  };

  test.each([
    ['plain', distinct, 'WA'],
    ['numbered', numbered, 'AC'],
  ])(
    'is compared beyond a brute force if a right output shows that it can be: %s',
    async (_, right, verdict) => {
      const large = problemWith({ format: FORMAT, shape: listOf(1500, { total: 1500 }) });
      const reference = async ({ shape }, input) => {
        const [cases, run] = [readInput(shape, input), { state: {} }];
        if (cases.some(({ n }) => n > 100)) throw new TrustedFailure('TLE', 'too slow');
        return Buffer.from(cases.map((each) => `${[right(each, run)].flat().join(' ')}\n`).join(''));
      };
      const halfCleared = (testCase, run) => {
        const { isDirty } = run.state;
        run.state.isDirty = testCase.n > 100;
        return isDirty && right === distinct ? 0 : right(testCase, run);
      };
      const standards = { reference, areCasesIndependent: false };
      const budgetMs = verdict === 'WA' ? 100_000 : 4000;
      const result = await simulate(large, halfCleared, { standards, budgetMs, ...LATE });
      expect([result.verdict, result.checks.some(({ by }) => by === 'consistency')]).toEqual([
        verdict,
        verdict === 'WA',
      ]);
    },
  );

  test("is not compared where a sample's answers depend on the cases before them", async () => {
    const [sample] = samplesOf(problem, [
      { n: 1, a: [1] },
      { n: 1, a: [2] },
    ]);
    const samples = [{ ...sample, answer: Buffer.from('1\n2\n') }];
    const standards = { reference: undefined, areCasesIndependent: false, samples };
    const { verdict, checks } = await simulate(problem, neverCleared, { standards, budgetMs: 100 });
    expect([verdict, checks.map(({ by }) => by)]).toEqual(['AC', ['run']]);
  });
});

describe('where a file is one case', () => {
  const format = { count: false, labels: false };

  test('small cases come before the large, and none is run twice', async () => {
    const problem = problemWith({ format, shape: listOf(6000) });
    const rare = ({ n, a }) => Number(n === 3 && a[0] === a[2] && a[0] === a[1] + 2);
    const { counterexample, cases, coverage } = await simulate(problem, rare);
    expect([counterexample.input, cases < 900, coverage[0].reachedMax <= 300]).toEqual([
      '3\n3 1 3\n',
      true,
      true,
    ]);
  });

  test('a rare answer is reached by changing a sample', async () => {
    const isWhole = ({ a }) => a.reduce((sum, value) => sum + value) === 1e9;
    const problem = problemWith({ format, shape: listOf(100), reference: (each) => Number(isWhole(each)) });
    const samples = samplesOf(problem, [{ n: 3, a: [25e7, 75e7 - 1, 1] }]);
    const atMostThree = (testCase) => Number(isWhole(testCase) && testCase.n <= 3);
    expect((await simulate(problem, atMostThree, { standards: { samples }, ...UNSHRUNK })).verdict).toBe(
      'WA',
    );
  });

  test('what only a warm run shows is no failure', async () => {
    const problem = problemWith({ format, shape: listOf(5) });
    let warmRuns = 0;
    const result = await simulate(problem, (_, { warm }) => Number(warm && ++warmRuns > 0), {
      budgetMs: 500,
    });
    expect([result.verdict, warmRuns > 0]).toEqual(['AC', true]);
  });
});

test('a case that is too large to draw is capped, and the report says so', async () => {
  const shape = (s) => s.int('n', 1, 100_000).grid('rows', byN, byN, '.#');
  const problem = problemWith({ cases: 1, shape });
  const { verdict, warnings, coverage } = await simulate(problem, () => 0, {
    request: { max: true },
    budgetMs: 1,
  });
  expect([verdict, coverage[0].reachedMax < 3000]).toEqual(['AC', true]);
  expect(warnings.join()).toContain(`too large to draw, so the search kept n to ${coverage[0].reachedMax}`);
});

test('a case that takes too long to draw is made smaller, so that large ones are still tried', async () => {
  const slowWhenHuge = ({ text }) => {
    if (text.length > 5e6) throw new TimedOut();
    return true;
  };
  const shape = (s) => s.word('text', 1, 2e7, 'a').where('it can be drawn', slowWhenHuge);
  const program = ({ text }) => {
    if (text.length > 1e6) throw new Error('too long');
    return 0;
  };
  const options = { request: { max: true }, budgetMs: 6000, ...UNSHRUNK };
  expect((await simulate(problemWith({ cases: 1, shape }), program, options)).verdict).toBe('RE');
});

test('a pass says what was checked by what, and a reference that answers nothing gives no pass', async () => {
  const problem = problemWith({ format: FORMAT, shape: listOf(500), reference: distinct });
  const standards = bruteUpTo(0, problem);
  const { cases, checks, warnings } = await simulate(problem, distinct, {
    standards,
    request: { max: true },
    budgetMs: 1,
  });
  expect(checks.at(-1)).toEqual({ by: 'run', cases, largest: { n: 500 } });
  expect([cases > 0, warnings.join()]).toEqual([true, expect.stringContaining('answers were not checked')]);
  await expect(simulate(problem, distinct, { standards, budgetMs: 1 })).rejects.toThrow(
    /^no case could be tested: the reference answered no input within .* stuck in a loop/,
  );
});

test('the reference is spared only what is at least as large as where it timed out', () => {
  const reach = new ReferenceReach();
  const scale = (size, spread, cases = 1) => ({ set: 0, size, spread, cases });
  reach.record(scale(100, 50), false);
  reach.record(scale(10, 5, 400), false);
  const asked = [scale(100, 50), scale(200, 99), scale(200, 5), scale(10, 5), scale(20, 5, 400)];
  expect(asked.map((each) => reach.isBeyond(each))).toEqual([true, true, false, false, true]);
});

const LIST_PROBLEM = `import { defineProblem } from 'jamjudge';
  export default defineProblem({ name: 'sum', sets: { all: { cases: 1, bounds: {} } },
    format: { labels: false },
    shape: (s) => s.int('n', 1, 100).line().list('a', ({ n }) => n, (item) => item.int(0, 1e9)),
    reference: ({ a }) => a.reduce((x, y) => x + y) % 2 });`;

test.for([
  ['int a[101], sum', 'signed integer overflow', '3'],
  ['int a[100], spare[2]; long sum', 'index 100 out of bounds', '100'],
])('undefined behaviour is RE with its line, though the answer is right: %s', async (row, context) => {
  const [declaration, error, smallest] = row;
  if (smallest === '100') onlyIfThorough(context);
  await needsLanguage(context, 'c');
  const cwd = folderWith({
    'p/problem.ts': LIST_PROBLEM,
    'mine.c': `#include <stdio.h>
      struct { ${declaration}; } s;
      int main(void) {
        int t, n; scanf("%d %d", &t, &n);
        for (int i = 1, x; i <= n; i++) scanf("%d", &x), s.a[i] = x, s.sum += x;
        printf("%d\\n", (int)(s.sum & 1));
      }`,
  });
  const stress = (flags) => inProcessJson(`stress p mine.c ${flags}`.split(' '), { cwd });
  const { result } = await stress('--budget 200s --shrink-budget 200ms');
  expect([result.verdict, result.counterexample.foundBy]).toEqual(['RE', 'sanitizer']);
  expect(result.message).toMatch(
    new RegExp(`^${error}.* at mine.c:5\n.*\nthe usual build gives the right answer`),
  );
  expect(Number(result.counterexample.input.split('\n')[1])).toBeGreaterThanOrEqual(Number(smallest));
  // The saved input is tried first, and passes without the second build.
  expect((await stress('--budget 1ms --no-sanitize')).result.verdict).toBe('AC');
});

describe('an overflow in Rust', () => {
  const LARGE = `1\n8\n${'1000000000 '.repeat(7)}1000000000\n`;
  const HASH = 'values.fold(0, |hash: u64, value: u64| hash * 1_000_000_007 + value) % 2';
  const SUM = 'values.fold(0, |sum: i32, value: i32| sum + value)';

  /**
   * The reference of `declared` cannot answer the saved input, so only shrinking can tell. `tests` has none.
   */
  async function stressRust(context, problem, answer) {
    await needsLanguage(context, 'rust');
    const reference = `{ while (a.length > 7); return a.reduce((x, y) => x + y)${answer === HASH ? ' % 2' : ''}; }`;
    const cwd = folderWith({
      // A panic's backtrace is slow to make, so the values leave nothing to shrink.
      'declared/problem.ts': LIST_PROBLEM.replace('int(0,', 'int(1e9,').replace(
        'a.reduce((x, y) => x + y) % 2',
        reference,
      ),
      'tests/1.in': `3\n1\n5\n3\n1 2 7\n${LARGE.slice(2)}`,
      'tests/1.ans': answer === HASH ? '1\n0\n0\n' : '5\n10\n8000000000\n',
      'saved/large.in': LARGE,
      'mine.rs': `fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        for line in text.lines().skip(2).step_by(2) {
          let values = line.split(' ').map(|word| word.parse().unwrap());
          println!("{}", ${answer});
        }
      }`,
    });
    const flags = `--out saved --budget 1ms --shrink-budget ${problem === 'tests' ? '1ms' : '100s'}`;
    return (await inProcessJson(`stress ${problem} mine.rs ${flags}`.split(' '), { cwd })).result;
  }

  test.for(['declared', 'tests'])('that a hash relies on is no failure: %s', async (problem, context) => {
    const { verdict, warnings } = await stressRust(context, problem, HASH);
    expect([verdict, warnings.join()]).toEqual([
      'AC',
      expect.stringContaining('at line 5 was taken to be meant'),
    ]);
  });

  test.for([
    ['declared', 'gives a wrong answer'],
    ['tests', 'could not be checked'],
  ])('of a sum is RE: %s', async ([problem, usualBuild], context) => {
    if (problem === 'declared') onlyIfThorough(context);
    const { verdict, message } = await stressRust(context, problem, SUM);
    expect([verdict, message]).toEqual(['RE', expect.stringMatching(`at mine.rs:5\n.*\n.*${usualBuild}`)]);
  });
});

test('an overflow in Java is RE where no answer is checked, and costs no build where all are', async (context) => {
  await needsLanguage(context, 'java');
  const cwd = folderWith({
    'p/problem.ts': LIST_PROBLEM.replace('int(0,', 'int(1e9,').replace(
      'reduce((x, y) => x + y) % 2',
      'length',
    ),
    'saved/large.in': `1\n3\n${'1000000000 '.repeat(2)}1000000000\n`,
    'tests/1.in': '2\n1\n5\n3\n1 2 1000000000\n',
    'tests/1.ans': '1\n3\n',
    'Main.java': `public class Main { public static void main(String[] args) {
      java.util.Scanner in = new java.util.Scanner(System.in);
      for (int t = in.nextInt(); t > 0; t--) {
        int n = in.nextInt(), sum = 0;
        for (int i = 0; i < n; i++) sum += in.nextInt();
        System.out.println(n);
      } } }`,
  });
  const stress = async (problem) =>
    (
      await inProcessJson(
        `stress ${problem} Main.java --out saved --budget 1ms --shrink-budget 1ms`.split(' '),
        { cwd },
      )
    ).result;
  const checked = await stress('p');
  expect([checked.verdict, checked.checks.map(({ by }) => by)]).toEqual(['AC', ['reference', 'run']]);
  expect((await stress('tests')).message).toMatch(
    /integer overflow at Main\.java:5\n.*\n.*could not be checked/,
  );
});

test('an exception that leaves the output empty is WA with no answer, unless the answer is empty too', async () => {
  const cwd = folderWith({
    'tests/1.in': '1\n',
    'tests/1.ans': '1\n',
    'tests/2.in': '3\n',
    'tests/2.ans': '3\n',
    'saved/seven.in': '7\n',
    'quiet.js': `const n = Number(require('fs').readFileSync(0, 'utf8')); if (n !== 7) console.log(n);`,
    'mine.js': `const n = Number(require('fs').readFileSync(0, 'utf8'));
      try { console.log(n === 7 ? n.missing.value : n); } catch (error) { console.error(error); }`,
  });
  const stress = async (...flags) =>
    (
      await inProcessJson(['stress', 'tests', 'mine.js', '--out', 'saved', '--budget', '1ms', ...flags], {
        cwd,
      })
    ).result;
  expect((await stress('--reference', 'quiet.js')).verdict).toBe('AC');
  expect(await stress('--shrink-budget', '1ms')).toMatchObject({
    verdict: 'WA',
    message: expect.stringMatching(/^it printed nothing, after TypeError.* at mine\.js:2/),
  });
});

test.for([
  ['modulo 97', '5', 'WA'],
  ['as it is', '5', 'AC'],
  ['modulo 97, with its sign', '-5', 'AC'],
])('a negative answer with no reference, where it is to be printed %s', async ([how, answer, verdict]) => {
  const cwd = folderWith({
    'tests/statement.md': `## Input\n\nThe line contains n (1 ≤ n ≤ 99).\n\n## Output\n\nPrint it ${how}.`,
    'tests/1.in': '1\n',
    'tests/1.ans': `${answer}\n`,
    'saved/large.in': '70\n',
    'mine.js': `console.log(6 - Number(require('fs').readFileSync(0, 'utf8')));`,
  });
  const args = 'stress tests mine.js --out saved --budget 1ms --shrink-budget 1ms'.split(' ');
  const { result } = await inProcessJson(args, { cwd });
  expect([result.verdict, result.counterexample?.foundBy]).toEqual([
    verdict,
    verdict === 'WA' ? 'remainder' : undefined,
  ]);
});

test('Ctrl-C is obeyed while a case is being drawn', async () => {
  const cwd = folderWith({
    'p/problem.ts': LIST_PROBLEM.replace(
      'reference:',
      "generate: () => { console.error('drawing'); for (;;); }, $&",
    ),
    'mine.js': '',
  });
  const { child, done } = start(['stress', 'p', 'mine.js'], { cwd });
  child.stderr.once('data', () => child.kill('SIGINT'));
  expect((await done).code).toBe(130);
});

test('once the inputs near the samples have overrun the whole budget, no others are begun, and the report says so', async () => {
  const problem = problemWith({ cases: 1, shape: (s) => s.int('n', 1, 1000) });
  const set = definedSet(problem, problem.sets[0]);
  const samples = [
    { set, cases: [{ n: 5 }], input: Buffer.from('1\n5\n'), answer: Buffer.from('Case #1: 0\n') },
  ];
  const skipsRest = async (launchMs) => {
    const standards = { mayBreakPromises: true, samples };
    const { warnings } = await simulate(problem, () => 0, { standards, launchMs, budgetMs: 1e7 });
    return warnings.some((warning) => warning.includes('less like the samples'));
  };
  expect([await skipsRest(1e8), await skipsRest(1e5)]).toEqual([true, false]);
});
