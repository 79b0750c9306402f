// JAMJUDGE_THOROUGH=1 runs this with five seeds and the problems' own time limits, which takes many minutes.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { jamjudge, jamjudgeJson, root } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { needsCommand } from '../support/needs.ts';

const THOROUGH = Boolean(process.env.JAMJUDGE_THOROUGH);
const SPIN = 'for (volatile int forever = 1; forever;);';

// Each is a change to a right program: its name, the text before and after, the verdict, and the smallest input.
const BUGS = {
  snapper: [
    ['N capped at 20', '(1 << n)', '(1 << (n > 20 ? 20 : n))', 'WA', '1\n21 1048575\n'],
    ['a mask of 16 bits', 'int mask', 'unsigned short mask', 'WA', '1\n17 65535\n'],
    ['K through a float', 'k & mask', '(int)(float)k & mask', 'WA', '1\n1 16777217\n'],
    ['K equal to the mask', '(k & mask) == mask', 'k == mask', 'WA', '1\n1 3\n'],
    [
      'wrong at the upper bound of K',
      'int mask',
      'if (k >= 100000000) k--; int mask',
      'WA',
      '1\n1 100000000\n',
    ],
    ['a lamp that is never put out', 'lit = (k', 'lit |= (k', 'WA', '2\n1 1\n1 0\n'],
    ['a crash on one N', 'int mask', 'if (n == 17) abort(); int mask', 'RE', '1\n17 0\n'],
    ['a crash on one K', 'int mask', 'if (k == 65536) abort(); int mask', 'RE', '1\n1 65536\n'],
    ['a hang at the largest N', 'int mask', `if (n == 30) ${SPIN} int mask`, 'TLE', '1\n30 0\n'],
  ],
  locker: [
    ['the last student stays home', 'student <= s', 'student < s', 'WA', '1\n1 1\n'],
    [
      'the last locker is missed at the bound',
      'locker <= n; locker++) count',
      'locker <= n && locker < 100000; locker++) count',
      'WA',
      '1\n100000 1\n',
    ],
    ['a count of 16 bits', 'int count', 'short count', 'WA', '1\n32768 1\n'],
    ['nine lockers listed', 'count - 10', 'count - 9', 'WA', '1\n10 1\n'],
    ['lockers left as they were', 'memset(open, 0, n + 1);', '', 'WA', '2\n1 1\n1 1\n'],
    [
      'a division by zero when all come',
      'int count = 0;',
      'volatile int all = n / (n - s); int count = 0;',
      'RE',
      '1\n1 1\n',
    ],
    [
      'every locker visited by every student',
      'locker += student) open[locker] ^= 1',
      'locker++) open[locker] ^= locker % student == 0',
      'TLE',
    ],
  ],
  hats: [
    ['the all-red world is left out', 'world < 1 << n', 'world < (1 << n) - 1', 'WA'],
    ['a dwarf sees his own hat', ' - own;', ';', 'WA'],
    ['a count of 8 bits', 'int worlds = 0, hats', 'unsigned char worlds = 0; int hats', 'WA'],
    ['hats in reverse', 'hats >> i', 'hats >> (n - 1 - i)', 'WA'],
    ['the sixteenth dwarf is always green', 'world < 1 << n', 'world < 1 << (n > 15 ? 15 : n)', 'WA'],
  ],
  sums: [
    [
      'a sum of 32 bits',
      'here = (here > 0 ? here : 0) + value',
      'here = (int)((here > 0 ? here : 0) + value)',
      'WA',
      expect.stringMatching(/^1\n3\n/),
    ],
    ['an empty run allowed', 'best = -2000000000', 'best = 0', 'WA', '1\n1\n-1\n'],
    ['a run carried over', ', here = 0;\n    for', ';\n    for', 'WA', '2\n1\n1\n1\n0\n'],
    [
      'a crash on the longest list',
      'scanf("%d", &value);',
      'if (i > 998) return 3; scanf("%d", &value);',
      'RE',
      `1\n1000\n${'0 '.repeat(999)}0\n`,
    ],
  ],
};

async function stress(problem, source, flags) {
  const cwd = folderWith({ 'mine.c': source });
  if (problem === 'sums') await jamjudge(['init', 'sums'], { cwd });
  return jamjudgeJson(['stress', problem, 'mine.c', ...flags], { cwd });
}

describe.each(THOROUGH ? ['1', '2', '3', '4', '5'] : ['1'])('seed %s', (seed) => {
  describe.each(Object.entries(BUGS))('%s', (problem, bugs) => {
    const right = readFileSync(`${root}test/fixtures/stress/${problem}.c`, 'utf8');

    test.for(bugs)('catches and shrinks: %s', async ([, before, after, verdict, smallest], context) => {
      needsCommand(context, 'cc');
      expect(right).toContain(before);
      const limit = verdict === 'TLE' && !THOROUGH ? ['--time-limit', '1s'] : [];
      const { code, result } = await stress(problem, right.replace(before, after), [
        '--seed',
        seed,
        ...limit,
      ]);
      expect([code, result.verdict, result.flaky]).toEqual([1, verdict, undefined]);
      const { input } = result.counterexample;
      if (smallest) expect(input).toEqual(smallest);
      expect(Number.parseInt(input, 10)).toBeLessThanOrEqual(2);
    });

    test('does not accuse the right program', async (context) => {
      needsCommand(context, 'cc');
      const { code, result } = await stress(problem, right, [
        '--seed',
        seed,
        ...(THOROUGH ? [] : ['--budget', '1s']),
      ]);
      expect([code, result.verdict]).toEqual([0, 'AC']);
      expect(result.cases).toBeGreaterThan(7);
    });
  });
});
