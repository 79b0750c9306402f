import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readCases } from '../../src/dataset/read-cases.ts';
import { tokenisePlainly } from '../../src/dataset/tokens.ts';
import { slotsOf } from '../../src/shape/conform.ts';
import { extremesOf } from '../../src/shape/forms.ts';
import { CaseGenerator } from '../../src/shape/generate.ts';
import { mutate } from '../../src/shape/mutate.ts';
import { SeededRandom } from '../../src/shape/random.ts';
import { simplerAt } from '../../src/shape/shrink.ts';
import { drawCases, SETS, textOf } from '../support/shapes.ts';

function shrink(set, start, fails) {
  let best = start;
  for (let before = null; before !== best; ) {
    before = best;
    for (let place = 0; place < slotsOf(set.shape, best).length; ) {
      const simpler = [...simplerAt(set.shape, best, slotsOf(set.shape, best), place)].find(fails);
      if (simpler) best = simpler;
      else place++;
    }
  }
  return textOf(set, [best]);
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
        const places = slotsOf(set.shape, testCase);
        const simpler = [...simplerAt(set.shape, testCase, places, pick % places.length)];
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
  expect(shrink(SETS[name], start, fails)).toBe(smallest);
});
