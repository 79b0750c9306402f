import fc from 'fast-check';
import { expect, test } from 'vitest';
import { publicScoreboard, RULES, scoreboard } from '../../src/contest/scoreboard.ts';
import { board } from './support.ts';

const PROBLEMS = ['A', 'B'];

/** Each try is [contestant, problem, minute, verdict, the scores of its subtasks]. */
function rank(rules, tries, names = [...new Set(tries.map(([name]) => name))]) {
  const entrants = names.map((contestant) => ({
    contestant,
    submissions: tries.flatMap(([name, problem, minute, verdict, setScores = [], score], line) => {
      const points = score ?? setScores.reduce((a, b) => a + b, 0);
      return name === contestant
        ? { problem, line, timeMs: minute * 60_000, verdict, setScores, score: points }
        : [];
    }),
  }));
  const setting = { problems: PROBLEMS, maxScores: [100, 100], rules, wrongTryMs: RULES[rules].wrongTryMs };
  return { ...setting, results: scoreboard(entrants, setting) };
}

const ICPC = [
  ...[
    ['ann', 'A', 5, 'WA'],
    ['ann', 'A', 10.9, 'AC'],
    ['ann', 'B', 70, 'AC'],
    ['ann', 'B', 80, 'WA'],
  ],
  ...[
    ['bob', 'A', 30, 'CE'],
    ['bob', 'A', 40, 'AC'],
    ['bob', 'B', 60, 'AC'],
  ],
  ...[
    ['cy', 'B', 40.5, 'AC'],
    ['cy', 'A', 60.5, 'AC'],
  ],
  ...[
    ['dee', 'A', 1, 'AC'],
    ['dee', 'B', 2, 'TLE'],
    ['dee', 'B', 65, 'RE'],
  ],
  ['eve', 'A', 3, 'WA', [90]],
];

test('ICPC: whole minutes, 20 for a wrong try, CE free, and a tie goes to the earlier last solve', () => {
  // ann 10 + 20 + 70, last at 70. bob 40 + 60 and cy 60 + 40, both last at 60. dee's tries at B cost nothing.
  expect(board(rank('icpc', ICPC))).toEqual([
    [1, 'bob', 2, 100],
    [1, 'cy', 2, 100],
    [3, 'ann', 2, 100],
    [4, 'dee', 1, 1],
    [5, 'eve', 0, 0],
  ]);
});

test('a freeze ranks on what came before it, and counts the rest', () => {
  const frozen = publicScoreboard(rank('icpc', ICPC), 60 * 60_000);
  expect(board(frozen)).toEqual([
    [1, 'dee', 1, 1],
    [2, 'ann', 1, 30],
    [3, 'bob', 1, 40],
    [3, 'cy', 1, 40],
    [5, 'eve', 0, 0],
  ]);
  expect(frozen.results.map(({ pending }) => pending.join())).toEqual(['0,1', '0,2', '0,1', '1,0', '0,0']);
});

test('IOI: the best of each subtask, with no regard to time', () => {
  const tries = [
    ...[
      ['ann', 'A', 1, 'WA', [20, 0, 10]],
      ['ann', 'A', 2, 'WA', [0, 30, 25]],
      ['ann', 'A', 3, 'CE', [0, 0, 0]],
    ],
    ['bob', 'B', 200, 'WA', [75]],
    ...[
      ['cy', 'A', 1, 'WA', [20, 30, 0]],
      ['cy', 'A', 2, 'WA', [0, 0, 50]],
    ],
    // Each passes one set of a problem that gives points only for both.
    ...[
      ['dee', 'B', 1, 'WA', [100, 0], 0],
      ['dee', 'B', 2, 'WA', [0, 100], 0],
    ],
  ];
  const report = rank('ioi', tries);
  expect(board(report)).toEqual([
    [1, 'cy', 100, 0],
    [2, 'ann', 75, 0],
    [2, 'bob', 75, 0],
    [4, 'dee', 0, 0],
  ]);
  expect(report.results[0].problems[0]).toMatchObject({ solved: true, timeMs: 120_000 });
});

const NAMES = ['a', 'b', 'c', 'd'];

/** Another way to the same ranks: replay the contest try by try, then count who is ahead. */
function replay(rules, tries) {
  const teams = Object.fromEntries(NAMES.map((name) => [name, { seen: {}, best: {}, key: [0, 0, 0] }]));
  for (const [name, problem, minute, verdict, sets] of tries.toSorted((a, b) => a[2] - b[2])) {
    const { seen, best, key } = teams[name];
    if (rules === 'ioi') {
      for (const [index, points] of sets.entries()) {
        const gain = Math.max(0, points - (best[problem + index] ?? 0));
        best[problem + index] = (best[problem + index] ?? 0) + gain;
        key[0] += gain;
      }
    } else if (verdict !== 'CE' && !best[problem]) {
      if (verdict === 'AC')
        teams[name].key = [
          key[0] + 1,
          key[1] + Math.floor(minute) + 20 * (seen[problem] ?? 0),
          Math.floor(minute),
        ];
      best[problem] = verdict === 'AC';
      seen[problem] = (seen[problem] ?? 0) + 1;
    }
  }
  const worth = ({ key }) => key[0] * 1e8 - key[1] * 1e4 - key[2];
  return NAMES.map((name) => {
    const ahead = Object.values(teams).filter((other) => worth(other) > worth(teams[name]));
    return [ahead.length + 1, name, ...teams[name].key.slice(0, 2)];
  }).sort((a, b) => a[0] - b[0]);
}

test.each(['icpc', 'ioi'])('%s agrees with a replay of random contests, frozen or not', (rules) => {
  const oneTry = fc.tuple(
    fc.constantFrom(...NAMES),
    fc.constantFrom(...PROBLEMS),
    fc.constantFrom(0, 10, 10.5, 20, 30, 40, 50.25),
    fc.constantFrom('AC', 'AC', 'WA', 'TLE', 'CE'),
    fc.tuple(fc.constantFrom(0, 25), fc.constantFrom(0, 25, 75)),
  );
  fc.assert(
    fc.property(fc.array(oneTry, { maxLength: 25, size: 'max' }), (tries) => {
      const report = rank(rules, tries, NAMES);
      expect(board(report)).toEqual(replay(rules, tries));
      expect(board(publicScoreboard(report, 30 * 60_000))).toEqual(
        replay(
          rules,
          tries.filter((each) => each[2] < 30),
        ),
      );
    }),
    { numRuns: 300 },
  );
});
