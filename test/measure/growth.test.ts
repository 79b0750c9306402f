import { describe, expect, test } from 'vitest';
import { validateInput } from '../../src/dataset/input-file.ts';
import { inMemory } from '../../src/files/text-source.ts';
import { defineProblem } from '../../src/index.ts';
import { generateInput } from '../../src/judge/generated-input.ts';
import { fitGrowth } from '../../src/measure/growth-law.ts';
import { setOfSize, sizeFields, sizesOf } from '../../src/measure/sizes.ts';
import { BUILT_IN } from '../../src/problems/built-in.ts';
import { SeededRandom } from '../../src/shape/random.ts';
import { inProcess, inProcessJson } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { normal, snapperSolver } from './support.ts';

function fitTo(sizes, law) {
  const random = new SeededRandom(1);
  return fitGrowth(sizes.map((size) => ({ size, ms: law(size) * Math.exp(0.03 * normal(random)) })));
}

describe('the fit', () => {
  const doubling = Array.from({ length: 12 }, (_, power) => 8 << power);

  test.each([0, 0.5, 1, 2, 3])('finds the exponent %f behind a fixed cost', (exponent) => {
    const { law, predictMs } = fitTo(doubling, (size) => 20 + 2000 * (size / 16384) ** exponent);
    expect(Math.abs(law.exponent - exponent)).toBeLessThan(0.15);
    expect(Math.abs(Math.log(predictMs(1e5) / (20 + 2000 * (1e5 / 16384) ** exponent)))).toBeLessThan(0.3);
  });

  test('knows an exponential, and never predicts infinity', () => {
    const { law, predictMs } = fitTo([4, 6, 8, 10, 12, 14, 16], (size) => 0.01 * 2 ** size);
    expect(law.base).toBeCloseTo(2, 1);
    expect(predictMs(1e6)).toBe(Number.MAX_VALUE);
  });

  test('takes no fixed cost off times that have none', () => {
    expect(fitTo([100, 200, 400, 800], (size) => size).law.exponent).toBeCloseTo(1, 1);
  });

  test('needs three points', () => expect(fitTo([1, 2], () => 1)).toBeUndefined());
});

describe('sizes', () => {
  const setOf = (shape) =>
    defineProblem({ name: 'p', sets: { s: { bounds: {} } }, shape, reference: () => 0 }).sets[0];

  test.each([
    ['snapper', BUILT_IN[0].sets[1], ['k']],
    ['locker', BUILT_IN[1].sets[1], ['n']],
    ['hats', BUILT_IN[2].sets[1], ['n']],
    [
      'a list beside a wider number',
      setOf((shape) =>
        shape
          .int('n', 1, 500)
          .int('x', 1, 1e9)
          .line()
          .list(
            'a',
            ({ n }) => n,
            (item) => item.int(0, 9),
          ),
      ),
      ['n'],
    ],
    [
      'a grid',
      setOf((shape) =>
        shape
          .int('r', 1, 20)
          .int('c', 1, 40)
          .grid(
            'g',
            ({ r }) => r,
            ({ c }) => c,
            '.#',
          ),
      ),
      ['c', 'r'],
    ],
    ['a bigint', setOf((shape) => shape.bigint('x', 1n, 10n ** 18n - 1n)), ['x']],
  ])('of %s rise to the bound, and every case is valid for the set', async (_, set, names) => {
    const fields = sizeFields(set, undefined);
    expect(fields.map(({ name }) => name)).toEqual(names);
    const sizes = sizesOf(fields[0]);
    expect(sizes.at(-1)).toBe(fields[0].max);
    expect(sizes).toEqual([...new Set(sizes)].sort((left, right) => left - right));
    for (const size of sizes) {
      const input = generateInput(setOfSize(set, fields, size), 1, 5);
      expect(await validateInput(inMemory('input', input), set)).toBe(5);
      if (size < 2 ** 53) expect(input.toString().split('\n')[1].split(' ')).toContain(String(size));
    }
  });
});

test('snapping one by one is unlikely to fit the large set, and the mask is likely to', async () => {
  const args = [
    'bench',
    'snapper',
    '--growth',
    '--solver',
    'simulate',
    '--solver',
    'bitwise',
    '--cases',
    '2000',
  ];
  const { code, results } = await inProcessJson(args);
  expect([code, ...results.map((result) => result.outlook)]).toEqual([0, 'unlikely', 'likely']);
  expect(results[0].points.at(-1).size).toBeLessThan(1e8);
  expect(results[1].points.at(-1).size).toBe(1e8);
});

test('the report is labelled as an estimate, and a wrong solver gets none', async () => {
  const cwd = folderWith({ 'off.ts': snapperSolver(`return 'OFF';`) });
  const { code, stdout } = await inProcess(['bench', 'snapper', '--growth', '--solver', 'off.ts'], { cwd });
  expect(code).toBe(1);
  expect(stdout).toMatch(/off\.ts +WA +- +- +-\n\nAn estimate, not a verdict.*\n\noff\.ts: WA, at size \d+/);
});
