import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAddress } from '../../src/queue/address.ts';
import { pack, split, unpack } from '../../src/queue/payload.ts';
import { loadsCode } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';

test('plain data comes out of a payload as it went in', async () => {
  const bytes = fc.uint8Array({ maxLength: 600, size: 'max' }).map((array) => Buffer.from(array));
  const leaves = [
    bytes,
    fc.string(),
    fc.constantFrom('chunks', 'list', 1.5, Number.NaN, Number.POSITIVE_INFINITY, null, true),
  ];
  await fc.assert(
    fc.asyncProperty(fc.anything({ values: leaves, maxDepth: 3 }), async (value) => {
      const stored = new Map();
      const store = async ({ read }) =>
        split(read()).map(({ hash, bytes }) => stored.set(hash, bytes) && hash);
      const payload = JSON.parse(JSON.stringify(await pack(value, store)));
      expect(await unpack(payload, async (hash) => stored.get(hash))).toEqual(value);
    }),
  );
});

test('an address is shown without its login, and a bad one is not shown at all', () => {
  expect(parseAddress('rediss://me:p%40ss@[::1]:7000/3')).toMatchObject({
    shown: 'rediss://[::1]:7000/3',
    options: { host: '::1', port: 7000, db: 3, username: 'me', password: 'p@ss', tls: {} },
  });
  for (const text of [
    'secret:6379',
    'http://secret',
    'redis://secret:1/2@host',
    'redis://:secret%@host',
    'redis://host?password=secret',
  ])
    expect(() => parseAddress(text)).toThrow(/^the queue must be(?!.*secret)/);
});

test('no command loads the queue or its libraries without --queue', async () => {
  const cwd = folderWith({ 'p/1.in': '1', 'p/1.ans': '1', 'one.js': 'console.log(1)' });
  const loadsQueue = (...args) => loadsCode(/node_modules\/(ioredis|bullmq)/, args, cwd);
  expect(await loadsQueue('run', 'snapper', '--cases', '5')).toBe(false);
  expect(await loadsQueue('judge', 'p', 'one.js')).toBe(false);
  expect(await loadsQueue('run', '--queue', 'nonsense')).toBe(true);
});
