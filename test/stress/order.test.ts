// The order in which the search tries things.
import { expect, test } from 'vitest';
import { CaseGenerator } from '../../src/shape/draw/generate.ts';
import { CaseStream } from '../../src/stress/search/case-streams.ts';
import { FormRanking } from '../../src/stress/search/form-ranking.ts';
import { setOf } from '../support/shapes.ts';

const scale = (size, spread) => ({ set: 0, size, spread, cases: 1 });

test('a stream that has not run waits as long as the slowest of the smaller ones took', () => {
  const streams = [scale(3, 50), scale(8, 20), scale(8, 20), scale(50, 100)].map(
    (each) => new CaseStream({ scale: each, weight: 1 }, 0),
  );
  streams[1].observe(1, {}, false, 10, 10);
  for (const ms of [300, 900, 500]) for (const stream of streams) stream.presume(scale(8, 20), ms);
  expect(streams.map(({ turnMs }) => turnMs)).toEqual([0, 0, 900, 900]);
});

test('the sweep of a wide field soon meets the ends of 32-bit integers', () => {
  const generator = new CaseGenerator(
    setOf((s) => s.bigint('n', -(2n ** 63n), 2n ** 63n - 1n)),
    1,
  );
  const swept = Array.from({ length: 14 }, (_, index) => generator.sweep(index + 1).n);
  expect(swept).toEqual(expect.arrayContaining([2n ** 31n, 2n ** 31n - 1n, -(2n ** 31n), -(2n ** 31n) - 1n]));
});

test('the forms with the largest answers and times at a middle size go first at full size', () => {
  const runs = {
    first: [1, 1],
    plain: [2, 1],
    other: [3, 1],
    slow: [0, 90],
    large: [50, 1],
    largest: [99, 1],
  };
  const [ranking, middle] = [new FormRanking(), scale(300, 1000)];
  for (const [name, [answer, spentMs]] of Object.entries(runs))
    ranking.observe({ name }, middle, { output: Buffer.from(`${answer}\n`), spentMs });
  const ordered = ranking.ordered(Object.keys(runs).map((name) => ({ name })));
  expect(ordered.map(({ name }) => name)).toEqual(['first', 'largest', 'slow', 'large', 'plain', 'other']);
});
