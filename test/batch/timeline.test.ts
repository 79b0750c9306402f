import { expect, test } from 'vitest';
import { run } from '../../src/batch/run.ts';
import { Timeline } from '../../src/batch/timeline.ts';

const total = (spans, key) => spans.reduce((sum, span) => sum + span[key], 0);

test('a timeline stays small and loses no shard', () => {
  const timeline = new Timeline();
  for (let shard = 0; shard < 100_000; shard++) timeline.add(7 + (shard % 3), shard, shard + 1, 5);
  const { spans } = timeline;
  expect(spans.length).toBeLessThanOrEqual(400);
  expect(spans.length).toBeGreaterThan(150);
  expect([total(spans, 'shards'), total(spans, 'cases')]).toEqual([100_000, 500_000]);
  expect(new Set(spans.map((span) => span.worker))).toEqual(new Set([1, 2, 3]));
});

test('run records one only when asked', async () => {
  const request = { problems: ['snapper'], set: 'large', cases: 50_000, solvers: ['bitwise'], workers: 2 };
  expect((await run(request)).results[0].timeline).toBeUndefined();
  const [{ timeline, wallMs }] = (await run({ ...request, timeline: true })).results;
  expect(total(timeline, 'cases')).toBe(50_000);
  for (const { startMs, endMs } of timeline) {
    expect(startMs).toBeGreaterThan(-1);
    expect(endMs).toBeLessThan(wallMs + 1);
  }
});
