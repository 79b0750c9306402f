import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import hats from '../../src/built-in/hats/problem.ts';
import snapper from '../../src/built-in/snapper/problem.ts';
import { readCases } from '../../src/dataset/read/read-cases.ts';
import { tokenisePlainly } from '../../src/dataset/read/tokens.ts';
import { CaseGenerator } from '../../src/shape/draw/generate.ts';
import { SeededRandom } from '../../src/shape/draw/random.ts';
import { drawCases, SETS, setOf, textOf } from '../support/shapes.ts';

describe.each(Object.entries(SETS))('the shape %s', (_, set) => {
  test('gives valid cases that read back as they were drawn', () => {
    fc.assert(
      fc.property(fc.maxSafeNat(), (seed) => {
        const cases = drawCases(set, seed, 80);
        expect(readCases(set.shape, tokenisePlainly(Buffer.from(textOf(set, cases))), 80)).toEqual(cases);
      }),
      { numRuns: 15 },
    );
  });

  test('gives case i from the seed and i alone', () => {
    expect(drawCases(set, 5, 30, 21)).toEqual(drawCases(set, 5, 50).slice(20));
    expect(drawCases(set, 6, 30, 21)).not.toEqual(drawCases(set, 5, 30, 21));
  });
});

test('the first cases put every field at each bound', () => {
  expect(drawCases(snapper.sets[1], 9, 4)).toEqual([
    { n: 1, k: 0 },
    { n: 30, k: 0 },
    { n: 1, k: 1e8 },
    { n: 30, k: 1e8 },
  ]);
  expect(drawCases(SETS.exact, 9, 2).map(({ big }) => big)).toEqual([-(2n ** 63n), 2n ** 64n - 1n]);
});

test.each([1, 2, 3])('snapper aims at lit cases and catches a cap on N, seed %i', (seed) => {
  const cases = drawCases(snapper.sets[1], seed, 10_000);
  expect(cases.filter((testCase) => snapper.reference(testCase) === 'ON').length).toBeGreaterThan(2000);
  for (const cap of [20, 25, 26]) {
    expect(
      cases.some(({ n, k }) => snapper.reference({ n: Math.min(n, cap), k }) !== snapper.reference({ n, k })),
    ).toBe(true);
  }
});

test.each(hats.sets)('hats aims at cases with one world in the set $name', (set) => {
  const single = drawCases(set, 1, 1000).filter((testCase) => typeof hats.reference(testCase) === 'string');
  expect(single.length).toBeGreaterThan(100);
  expect(single.some(({ n }) => n >= 7)).toBe(true);
});

test('a rule that no case obeys is named', () => {
  const set = setOf((s) => s.int('a', 1, 9).where('a is ten', ({ a }) => a === 10));
  expect(() => drawCases(set, 1, 1)).toThrow('broke the rule "a is ten"');
});

describe('a form draws few values to spare', () => {
  const drawn = (declare) => {
    let draws = 0;
    const counted = (bound) => (scope) => {
      draws++;
      return bound(scope);
    };
    const set = setOf((s) => declare(s, counted));
    const form = 'every field at its maximum';
    draws = 0;
    const testCase = new CaseGenerator(set, 1, { form }).generate(1);
    const perItem = draws / testCase.n;
    expect(readCases(set.shape, tokenisePlainly(Buffer.from(textOf(set, [testCase]))), 1)).toEqual([
      testCase,
    ]);
    return { n: testCase.n, perItem };
  };

  test('where rows take every value of a distinct field', () => {
    const { n, perItem } = drawn((s, counted) =>
      s.int('n', 1, 5000).rows(
        'rows',
        (c) => c.n,
        (row) =>
          row
            .int('p', 1, (c) => c.n)
            .int(
              'h',
              1,
              counted((c) => c.n),
            ),
        { distinct: ['p'] },
      ),
    );
    expect(n).toBe(5000);
    expect(perItem).toBeLessThan(3);
  });

  test('where it leaves a distinct list too few', () => {
    const { n, perItem } = drawn((s, counted) =>
      s
        .int('n', 1, 5000)
        .bigint('w', 1n, 10n ** 18n)
        .line()
        .list(
          'a',
          (c) => c.n,
          (item) =>
            item.bigint(
              0n,
              counted((c) => 10n ** 18n - c.w),
            ),
          { distinct: true },
        ),
    );
    expect(n).toBe(5000);
    expect(perItem).toBeLessThan(30);
  });
});

test('a plan that leaves no valid case gives way', () => {
  const set = setOf((s) =>
    s
      .int('n', 1, 1000)
      .int('m', 1, 1000)
      .graph(
        'edges',
        (c) => c.n,
        (c) => c.m,
      )
      .int('x', 0, 1e12)
      .where('x is large', ({ x }) => x > 1e9),
  );
  const { n, x } = new CaseGenerator(set, 1, { size: 1, spread: 0 }).generate(40);
  expect(n).toBeGreaterThan(1);
  expect(x).toBeGreaterThan(1e9);
});

test('random integers are even, and seeds that differ only above 32 bits differ', () => {
  const random = new SeededRandom(1);
  const counts = new Array(10).fill(0);
  for (let stream = 0; stream < 100_000; stream++) {
    random.startStream(stream);
    counts[random.int(0, 9)]++;
  }
  for (const count of counts) expect(Math.abs(count - 10_000)).toBeLessThan(400);
  expect(new SeededRandom(2 ** 32 + 1).bits()).not.toBe(new SeededRandom(1).bits());
});
