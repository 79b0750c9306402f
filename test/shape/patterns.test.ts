// Each form that is built to break a program is held to a model of that program.
import { checkPrimeSync } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { defineProblem } from '../../src/index.ts';
import { Coverage } from '../../src/shape/draw/coverage.ts';
import { extremesOf } from '../../src/shape/draw/forms.ts';
import { Extents } from '../../src/shape/extents.ts';

const setOf = (shape, cases = 1) =>
  defineProblem({ name: 'p', sets: { s: { bounds: {}, cases } }, shape, reference: () => 0 }).sets[0];
const drawn = (set, form, plan) =>
  extremesOf(set, 1, plan)
    .find(({ name }) => name === form)
    .draw(1)[0];
const byN = ({ n }) => n;
const LENGTH = 4000;
const list = setOf((s) => s.int('n', 1, LENGTH).list('a', byN, (item) => item.int(1, 1e9)));

test('rows that must differ take a pattern as far as it has different items, at full size', () => {
  const point = (row) => row.int('x', 1, 100_000).int('y', 1, 100_000);
  const points = setOf((s) => s.int('n', 1, LENGTH).rows('points', byN, point, { distinct: true }));
  const { n, points: drawnPoints } = drawn(points, 'multiples of a bucket count');
  expect([n, new Set(drawnPoints.map(({ x, y }) => `${x} ${y}`)).size]).toEqual([LENGTH, LENGTH]);
});

test('a form keeps its size where single values must differ, and draws its long list only once', () => {
  let draws = 0;
  const counted = (row) => row.int('v', 1, 9).where('it is counted', () => ++draws > 0);
  const set = setOf((s) =>
    s
      .int('n', 3, LENGTH)
      .int('a', 1, byN)
      .int('b', 1, byN)
      .int('c', 1, byN)
      .rows('rows', byN, counted)
      .where('a, b and c differ', ({ a, b, c }) => new Set([a, b, c]).size === 3),
  );
  draws = 0;
  expect([drawn(set, 'every field at its maximum').n, draws]).toEqual([LENGTH, LENGTH]);
});

test('rows of two places form a chain and a star, with their other values at the maximum', () => {
  const edges = setOf((s) =>
    s
      .int('n', 2, 5)
      .int('m', 1, 5)
      .rows(
        'roads',
        ({ m }) => m,
        (row) => row.int('u', 1, byN).int('v', 1, byN).int('w', 1, 99),
      ),
  );
  const { roads } = drawn(edges, 'each row leading on to the next');
  expect(roads.map(({ u, v, w }) => `${u} ${v} ${w}`)).toEqual([
    '1 2 99',
    '2 3 99',
    '3 4 99',
    '4 5 99',
    '1 2 99',
  ]);
  const star = drawn(edges, 'every row starting at the same place').roads;
  expect(star.map(({ u, v }) => `${u} ${v}`)).toEqual(['1 2', '1 3', '1 4', '1 5', '1 2']);
});

test.each([
  [101, 7],
  [1000, 19],
  [1e4, 35],
  [1e5, 71],
  [1e6, 113],
  [1e7, 153],
  [1e8, 219],
  [1e9, 281],
  [1e10, 353],
  [1e12, 539],
  [10n ** 18n, 1441],
])('under %s, a number starts a run of %i that are not prime', (most, gap) => {
  const set = setOf((s) => s.bigint('n', 1n, BigInt(most)));
  const { n } = drawn(set, 'the start of a long gap between primes');
  const isPrime = Array.from({ length: gap + 1 }, (_, step) => checkPrimeSync(n + BigInt(step)));
  expect(isPrime.indexOf(true)).toBe(gap);
});

test('a grid has a path that winds through all of it', () => {
  const sized = (s) => s.int('n', 1, 5).line();
  const letters = setOf((s) => sized(s).grid('g', byN, 3, '#.'));
  expect(drawn(letters, 'a winding corridor of the last letter').g).toEqual([
    '...',
    '##.',
    '...',
    '.##',
    '...',
  ]);
  const heights = setOf((s) => sized(s).grid('g', 4, 3, (cell) => cell.int(1, 500)));
  expect(drawn(heights, 'values that fall along a winding corridor').g).toEqual([
    [499, 498, 497],
    [500, 500, 496],
    [493, 494, 495],
    [492, 500, 500],
  ]);
  expect(extremesOf(list, 1).filter(({ name }) => name.includes('winding'))).toEqual([]);
});

describe('a list', () => {
  test('ends with the longest run in which no three items make a triangle', () => {
    const run = drawn(list, 'items that grow like Fibonacci numbers').a.slice(-44);
    expect(run.slice(2).every((item, at) => item === run[at] + run[at + 1])).toBe(true);
    expect(run.at(-1)).toBe(701_408_733);
  });

  test('holds the common modulus that its bounds allow, its neighbours, and small values', () => {
    const large = new Set(drawn(list, 'a common modulus and its neighbours').a.filter((item) => item > 9));
    expect([...large].sort()).toEqual([998_244_352, 998_244_353, 998_244_354]);
  });

  test('holds every power of two', () => {
    const exponents = new Set(drawn(list, 'powers of two of every size').a.map(Math.log2));
    expect(exponents).toEqual(new Set(Array(30).keys()));
  });

  test('is random beside places that are at their maximum', () => {
    const both = setOf((s) =>
      s
        .int('n', 1, 50)
        .list('a', byN, (item) => item.int(1, 1e9))
        .list('p', byN, (item) => item.int(1, byN)),
    );
    const { a, p } = drawn(both, 'p at the maximum, other items random');
    expect([new Set(a).size, new Set(p)]).toEqual([50, new Set([50])]);
  });

  test('puts most keys in one bucket of a table that grows as that of libstdc++ does', () => {
    const keys = [...new Set(drawn(list, 'multiples of a bucket count').a)];
    const buckets = [1109, 2357, 5087].find((count) => count >= keys.length);
    expect(keys.filter((key) => key % buckets === 0).length).toBeGreaterThan(LENGTH / 2);
  });

  test.each([
    ['dict', 1, (keys, slots) => keys > Math.floor((2 * slots) / 3), 2],
    ['set', 10, (keys, slots) => 5 * keys >= 3 * (slots - 1), 4],
  ])("makes Python's %s probe every key", (table, run, isFull, growth) => {
    const { a } = drawn(list, `keys on one probe sequence of Python's ${table}`);
    const keys = new Set(a);
    let slots = 8;
    while (isFull(keys.size, slots)) slots *= growth;
    const taken = new Set();
    const probesFor = (key) => {
      for (let probes = 0, at = key % slots, perturb = key; ; at = (5 * at + 1 + perturb) % slots) {
        for (let slot = at; slot < at + (at + run <= slots ? run : 1); slot++, probes++)
          if (!taken.has(slot)) return taken.add(slot) && probes;
        perturb >>= 5;
      }
    };
    expect([...keys].map(probesFor).at(-1)).toBeGreaterThan(LENGTH / 3);
    expect(a.filter((key) => key === a.at(-1)).length).toBeGreaterThan(LENGTH / 3);
  });

  const median = (a, low, high) => [a[low], a[(low + high + 1) >> 1], a[high]].sort((x, y) => x - y)[1];
  test.each([
    ['a middle pivot', (a, low, high) => a[(low + high) >> 1]],
    ['a median of three', median],
  ])('makes a quicksort with %s quadratic, as a permutation too', (name, pivotOf) => {
    for (const set of [list, setOf((s) => s.int('n', 1, LENGTH).permutation('a', byN))]) {
      const { a } = drawn(set, `the worst order for ${name}`);
      let work = 0;
      for (const parts = [[0, LENGTH - 1]]; parts.length > 0; ) {
        const [low, high] = parts.pop();
        if (low >= high) continue;
        const pivot = pivotOf(a, low, high);
        let [left, right] = [low, high];
        while (left <= right) {
          while (a[left] < pivot) left++;
          while (a[right] > pivot) right--;
          if (left <= right) [a[left++], a[right--]] = [a[right], a[left]];
        }
        work += high - low;
        parts.push([low, right], [left, high]);
      }
      expect(work).toBeGreaterThan(LENGTH ** 2 / 10);
    }
  });

  test('is a palindrome but for one pair, in a column of rows too', () => {
    const rows = setOf((s) => s.int('n', 1, 100).rows('r', byN, (row) => row.bigint('x', 0n, 10n ** 18n)));
    const column = drawn(rows, 'a palindrome but for its innermost pair').r.map(({ x }) => x);
    expect(column.flatMap((x, at) => (x === column[99 - at] ? [] : at))).toEqual([49, 50]);
  });
});

test.each(['a Thue-Morse word', 'two Thue-Morse blocks'])('%s has two stretches with one hash', (form) => {
  const set = setOf((s) => s.int('n', 1, 1e5).int('k', 1, byN).word('w', byN, byN));
  const { w, k } = drawn(set, form, { size: 2048 });
  const hash = (text) =>
    [...text].reduce((sum, letter) => BigInt.asUintN(64, sum * 131n + BigInt(letter.charCodeAt(0))), 0n);
  expect([k, w.slice(0, k) === w.slice(k), hash(w.slice(0, k))]).toEqual([1024, false, hash(w.slice(k))]);
});

test.each([
  ['the number with the most divisors', 963_761_198_400, 897_612_484_786_617_600n],
  ['the largest prime', 999_999_999_989, 999_999_999_999_999_989n],
  ['the square of a prime', 999_983 ** 2, 999_999_937n ** 2n],
  ['the product of the first primes', 200_560_490_130, 614_889_782_588_491_410n],
  ['neighbouring Fibonacci numbers', 591_286_729_879, 679_891_637_638_612_258n],
])('%s is the largest within the bounds', (form, x, y) => {
  const set = setOf((s) => s.int('x', 1, 1e12).bigint('y', 1n, 10n ** 18n));
  expect(drawn(set, form)).toEqual({ x, y });
});

test('every query of one form covers the whole range', () => {
  const query = (row) => row.int('l', 1, byN).int('r', ({ l }) => l, byN);
  const set = setOf((s) => s.int('n', 1, 50).rows('queries', 3, query));
  expect(drawn(set, 'the widest ranges').queries).toEqual(Array(3).fill({ l: 1, r: 50 }));
});

describe('a size that depends on other fields', () => {
  const sized = (most) =>
    setOf((s) =>
      s
        .int('n', 1, 2000)
        .int('k', 1, byN)
        .int('x', 0, most)
        .list(
          'a',
          ({ x }) => x,
          (item) => item.int(1, 9),
        ),
    );

  test.each([
    [({ n, k }) => n - k, 1999],
    [({ n, k }) => Math.min(k, n - k), 1000],
  ])('has its true maximum, and forms that reach it: %s', (most, max) => {
    const set = sized(most);
    expect(new Coverage(set.shape).rows[2]).toMatchObject({ field: 'x', max });
    expect(drawn(set, 'sizes at their maximum, items all different').a).toHaveLength(max);
  });

  test('is known for the items of a list too', () => {
    const set = setOf((s) =>
      s
        .int('n', 1, 2000)
        .int('k', 1, byN)
        .list('a', byN, (item) => item.int(0, ({ n, k }) => n - k)),
    );
    expect(new Coverage(set.shape).rows[2]).toMatchObject({ field: 'a', max: 1999 });
  });

  test('is reached by a form of its own where another size crowds it out', () => {
    const set = setOf((s) =>
      s
        .int('n', 1, 900)
        .int('m', 1, ({ n }) => Math.floor(900 / n))
        .grid('g', byN, ({ m }) => m, '.#'),
    );
    expect(drawn(set, 'm as large as it can be')).toMatchObject({ n: 1, m: 900 });
  });
});

test('a case that would be too large is known to be so before it is drawn, and only its size is cut', () => {
  const arcs = (s) =>
    s
      .int('n', 2, 1e4)
      .int('m', 1, ({ n }) => n * n)
      .rows(
        'arcs',
        ({ m }) => m,
        (row) => row.int('u', 1, byN).int('v', 1, byN),
      );
  const set = setOf(arcs);
  const ceilings = Extents.of(set.shape).ceilings(120_000);
  const { n, m } = drawn(set, 'every field at its maximum', { ceilings });
  expect([n, m > 9000 && m <= 10_000]).toEqual([1e4, true]);
  expect(Extents.of(list.shape).ceilings(120_000)).toBeUndefined();
});
