import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readCases } from '../../src/dataset/read/read-cases.ts';
import { tokenisePlainly } from '../../src/dataset/read/tokens.ts';

import { extremesOf } from '../../src/shape/draw/forms.ts';
import { CaseGenerator } from '../../src/shape/draw/generate.ts';
import { SeededRandom } from '../../src/shape/draw/random.ts';
import { mutate } from '../../src/shape/shrink/mutate.ts';
import { simplerCases } from '../../src/shape/shrink/shrink.ts';
import { drawCases, SETS, setOf, textOf } from '../support/shapes.ts';
import { balancedBrackets } from './kinds.ts';

/** Takes the first simpler case that still fails, until there is none. */
function shrink(set, start, fails) {
  let best = { testCase: start, step: 0 };
  for (let before = null; before !== best; ) {
    before = best;
    for (const simpler of simplerCases(set.shape, best.testCase, best.step)) {
      if (!fails(simpler.testCase)) continue;
      best = simpler;
      break;
    }
  }
  return best.testCase;
}

describe.each(Object.entries(SETS))('the shape %s', (_, set) => {
  const expectValid = (cases) =>
    expect(readCases(set.shape, tokenisePlainly(Buffer.from(textOf(set, cases))), cases.length)).toEqual(
      cases,
    );

  test('has valid sweeps, extremes and mutants', () => {
    const generator = new CaseGenerator(set, 1);
    expectValid(Array.from({ length: 300 }, (_, index) => generator.sweep(1 + 13 * index)));
    expectValid(extremesOf(set, 1).flatMap((extreme) => extreme.draw(3)));
    const random = new SeededRandom(1);
    const mutants = drawCases(set, 1, 200).flatMap((testCase) => mutate(set.shape, testCase, random) ?? []);
    expect(mutants.length).toBeGreaterThan(50);
    expectValid(mutants);
  });

  test('shrinks to valid cases that differ from the first', () => {
    let candidates = 0;
    fc.assert(
      fc.property(fc.nat(), fc.nat(), (seed, pick) => {
        const [testCase] = drawCases(set, seed, 1, 50);
        const simpler = [];
        for (const each of simplerCases(set.shape, testCase, pick % 20))
          if (simpler.push(each.testCase) === 60) break;
        expectValid(simpler);
        candidates += simpler.length;
        expect(simpler).not.toContainEqual(testCase);
      }),
      { numRuns: 15, seed: 1 },
    );
    expect(candidates).toBeGreaterThan(15);
  });
});

test.each([
  [
    'list',
    { n: 6, xs: [5, -9, 700, 3, -700, 8] },
    ({ xs }) => xs.includes(700) && xs.includes(-700),
    '2\n700 -700\n',
  ],
  [
    'list',
    { n: 4, xs: [1, 999, 2, 999] },
    ({ xs }) => new Set(xs).size < xs.length && !xs.includes(0),
    '2\n1 1\n',
  ],
  [
    'grids',
    {
      h: 3,
      w: 3,
      map: ['...', '..#', '...'],
      heights: [
        [1, 2, 3],
        [4, 5, 6],
        [7, 8, 9],
      ],
    },
    ({ map }) => map.join().includes('#'),
    '1 1\n#\n0\n',
  ],
  [
    'exact',
    { big: 2n ** 63n + 12345n, name: 'shrinking' },
    ({ big, name }) => big > 2n ** 53n && name.includes('k'),
    '9007199254740993 k\n',
  ],
  [
    'mixedColumns',
    { x: -41.237, way: 'down', n: 5 },
    ({ x, way }) => x < -1.5 && way !== 'up',
    '-1.501 upper 0\n',
  ],
  [
    'ordered',
    { n: 5, order: [2, 5, 1, 4, 3], names: ['a', 'b', 'c'] },
    ({ order }) => order[0] > order[1] || order[1] > order[2],
    '2\n2 1\na b c\n',
  ],
])('a failing %s case shrinks to the smallest', (name, start, fails, smallest) => {
  expect(textOf(SETS[name], [shrink(SETS[name], start, fails)])).toBe(smallest);
});

test('a number of thousands of digits has no more simpler cases than one of hundreds', () => {
  const set = setOf((s) => s.bigint('x', 1n, 10n ** 5000n));
  const countFor = (x) => [...simplerCases(set.shape, { x }, 0)].length;
  expect(countFor(7n ** 5000n)).toBeLessThan(1.5 * countFor(7n ** 500n));
  expect(shrink(set, { x: 7n ** 5000n }, ({ x }) => x > 1000n)).toEqual({ x: 1001n });
});

describe('large structures shrink to the smallest that fails', () => {
  const n = (c) => c.n;
  const tree = setOf((s) => s.int('n', 1, 2000).tree('edges', n));
  const graph = (options) =>
    setOf((s) =>
      s
        .int('n', 1, 60)
        .int('m', 0, 150)
        .graph('edges', n, (c) => c.m, options),
    );
  const neighbours = ({ n, edges }) => {
    const lists = Array.from({ length: n + 1 }, () => []);
    for (const { u, v } of edges) {
      lists[u].push(v);
      lists[v].push(u);
    }
    return lists;
  };
  const distances = (testCase, start) => {
    const [lists, found] = [neighbours(testCase), new Map([[start, 0]])];
    for (const [node, far] of found)
      for (const next of lists[node]) if (!found.has(next)) found.set(next, far + 1);
    return found;
  };
  const hasTriangle = (testCase) => {
    const lists = neighbours(testCase);
    return testCase.edges.some(({ u, v }) => lists[u].some((node) => lists[v].includes(node)));
  };
  const depthOf = (s) =>
    Math.max(...[...s].map((_, at) => 2 * s.slice(0, at).replaceAll(')', '').length - at));

  test.each([
    ['a node of degree 11', tree, (c) => neighbours(c).some(({ length }) => length >= 11), { n: 12 }],
    ['a node 11 edges from the first', tree, (c) => [...distances(c, 1).values()].at(-1) >= 11, { n: 12 }],
    [
      'two asked nodes 5 apart',
      setOf((s) => s.int('n', 1, 300).tree('edges', n).int('a', 1, n).int('b', 1, n)),
      (c) => distances(c, c.a).get(c.b) >= 5,
      { n: 6 },
    ],
    [
      'a parent array 7 deep',
      setOf((s) => s.int('n', 1, 500).line().parents('p', n)),
      ({ n, p }) =>
        [...distances({ n, edges: p.map((u, at) => ({ u, v: at + 2 })) }, 1).values()].includes(7),
      { n: 8, p: [1, 2, 3, 4, 5, 6, 7] },
    ],
    ['a triangle', graph({}), hasTriangle, { n: 3, m: 3 }],
    ['a triangle in a connected graph', graph({ connected: true }), hasTriangle, { n: 3, m: 3 }],
    [
      'a long shortest path',
      graph({ connected: true }),
      (c) => [...distances(c, 1).values()].at(-1) >= 4,
      { n: 5, m: 4 },
    ],
    [
      'three falling values in a permutation',
      setOf((s) => s.int('n', 1, 500).line().permutation('p', n)),
      ({ p }) => p.some((value, at) => value > p[at + 1] && p[at + 1] > p[at + 2]),
      { p: [3, 2, 1] },
    ],
    [
      'a wall beside the start',
      setOf((s) =>
        s
          .int('h', 1, 20)
          .int('w', 1, 20)
          .grid(
            'g',
            (c) => c.h,
            (c) => c.w,
            '.#',
            { counts: { S: 1, T: 1 } },
          ),
      ),
      ({ g }) => g.some((row) => row.includes('S#')),
      { h: 1, w: 3 },
    ],
    [
      'brackets 4 deep',
      setOf(
        (s) =>
          s
            .int('n', 1, 200)
            .line()
            .word(
              's',
              (c) => 2 * c.n,
              (c) => 2 * c.n,
              '()',
            ),
        { generate: balancedBrackets },
      ),
      ({ s }) => depthOf(s) >= 4,
      { s: '(((())))' },
    ],
  ])('%s', (_, set, fails, smallest) => {
    const failing = drawCases(set, 1, 60, 33).filter(fails).slice(0, 3);
    expect(failing).toHaveLength(3);
    for (const start of failing) expect(shrink(set, start, fails)).toMatchObject(smallest);
  });

  test('a case that a function made is not edited, unless a rule can vouch for the result', () => {
    const shape = (s) => s.word('s', 2, 20, '()');
    const generate = (random, size) => ({ s: balancedBrackets(random, size >> 1).s });
    const isBalanced = ({ s }) => s === '' || (s.includes('()') && isBalanced({ s: s.replace('()', '') }));
    expect([...simplerCases(setOf(shape, { generate }).shape, { s: '(())()' })]).toEqual([]);
    const ruled = setOf((s) => shape(s).where('it is balanced', isBalanced), { generate });
    expect(shrink(ruled, { s: '()(())()' }, ({ s }) => s.includes('(('))).toEqual({ s: '(())' });
  });
});
