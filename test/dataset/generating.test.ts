// The compiled generator against the plain way: draw a case, write it, and read it back.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sharedFields } from '../../src/dataset/file-header.ts';
import { readCases } from '../../src/dataset/read/read-cases.ts';
import { tokenisePlainly } from '../../src/dataset/read/tokens.ts';
import { ShardSolver } from '../../src/dataset/shard-solver.ts';
import { ShardWriter } from '../../src/dataset/write/shard-writer.ts';
import { SeededRandom } from '../../src/shape/draw/random.ts';
import { KINDS } from '../shape/kinds.ts';
import { isThorough } from '../support/needs.ts';
import { drawCases, SETS, setOf, textOf } from '../support/shapes.ts';

const PRINTABLE = String.fromCharCode(...Array.from({ length: 94 }, (_, at) => 33 + at));
const n = (c) => c.n;

/** Each is at the edge of something that the compiled code does by itself. */
const EDGES = {
  'a bound of -0': setOf((s) => s.int('n', 0, 1).list('xs', 20, (item) => item.int((c) => -c.n, n))),
  'spans about 2^20 and 2^31': setOf((s) =>
    s.rows('rows', 9, (row) =>
      row
        .int('a', 1, 2 ** 20)
        .int('b', 0, 2 ** 20)
        .int('c', -1e9, 1e9)
        .int('d', -(2 ** 31), 2 ** 31 - 1),
    ),
  ),
  'large alphabets and long words': setOf((s) =>
    s.word('a', 1, 70, PRINTABLE).lines('b', 2, (item) => item.word(15, 40)),
  ),
  'decimals of every precision': setOf((s) =>
    s.decimal('a', -9, 9, 0).decimal('b', -1e7, 1e7, 7).decimal('c', -1, 1, 9),
  ),
  'many and long options': setOf((s) =>
    s.choice('a', [...'abcdefghij']).choice('b', ['x'.repeat(15), 'y'.repeat(16)]),
  ),
  'rows that are drawn again': setOf((s) =>
    s.rows('rows', 9, (row) =>
      row
        .int('u', 1, 3)
        .int('v', (c) => c.u + 1, 3)
        .where('odd', (c) => (c.u + c.v) % 2 === 1),
    ),
  ),
};

function plainly(set, seed, { firstCase, cases }, preamble) {
  const shared = sharedFields(set.shape.format, preamble);
  const texts = drawCases(set, seed, cases, firstCase).map((each) => textOf(set, [each]));
  const read = (text) => {
    try {
      return readCases(set.shape, tokenisePlainly(Buffer.from(text)), 1, shared)[0];
    } catch ({ message }) {
      throw new Error(`an aim made an invalid case: ${message}`);
    }
  };
  return { text: texts.join(''), cases: texts.map(read) };
}

/** The cases are those that a reference is given, whether they were drawn as objects or as columns. */
function compiled(writer, range) {
  const [cases, progress] = [[], new Int32Array(1)];
  const solver = new ShardSolver(writer.set.shape, (testCase) => cases.push(testCase));
  solver.solveBatches((take) => writer.writeBatches(range, progress, take), range, progress, {});
  return { text: writer.bytes.toString(), cases };
}

function firstBatch(writer, range) {
  const batches = [];
  writer.writeBatches(range, new Int32Array(1), (batch) => !batches.push(batch));
  return batches[0];
}

/** With the order of fields, and the types of values, since a reference can see both. */
function outcome(make) {
  const marked = (_, value) => (typeof value === 'bigint' || Object.is(value, -0) ? `${value}n` : value);
  try {
    return JSON.stringify(make(), marked);
  } catch ({ message }) {
    return message;
  }
}

const ODD_VALUES = [undefined, 0, -0, -1, 1.5, 1e21, 3n, '2', '', 'a b', Number.NaN, 0.123456];

/** Changes, drops or repeats one value somewhere in a case. Some of what it makes is still valid. */
function meddle(part, random) {
  const key = random.pick([...Object.keys(part), 'extra']);
  if (typeof part[key] === 'object') {
    if (!Object.isFrozen(part[key])) meddle(part[key], random);
  } else if (Array.isArray(part) && key === 'extra')
    part.splice(0, random.int(0, 1), ...part.slice(-random.int(1, 2)));
  else
    part[key] = random.pick(
      [...ODD_VALUES, String(part[key]), Object.values(part).at(-1)].filter(
        (value) => typeof value !== 'object',
      ),
    );
}

const ALL = {
  ...SETS,
  ...EDGES,
  ...Object.fromEntries(Object.entries(KINDS).map(([name, { set }]) => [name, set])),
};

describe.each(Object.entries(ALL))('the shape %s', (_, set) => {
  test('gives the same bytes, and the cases that a reader would', () => {
    for (const seed of isThorough ? [1, 8, 2 ** 40] : [8]) {
      const writer = new ShardWriter(set, seed);
      for (const range of [
        { firstCase: 3, cases: isThorough ? 2000 : 120 },
        { firstCase: 2 ** 32 - 5, cases: 10 },
      ]) {
        const expected = outcome(() => plainly(set, seed, range, writer.preamble));
        expect(expected).toMatch(/^\{"text"/);
        expect(outcome(() => compiled(writer, range))).toBe(expected);
      }
    }
  });

  test('takes or refuses whatever an aim makes, with the same words', () => {
    const spoil = (drawn, random) => {
      const own = structuredClone(drawn);
      meddle(own, random);
      return own;
    };
    const aimed = { ...set, aims: [spoil, spoil, (drawn) => drawn, () => undefined] };
    const writer = new ShardWriter(aimed, 5);
    for (let firstCase = 40; firstCase < (isThorough ? 1000 : 80); firstCase++) {
      const range = { firstCase, cases: 1 };
      expect(outcome(() => compiled(writer, range))).toBe(
        outcome(() => plainly(aimed, 5, range, writer.preamble)),
      );
    }
  });
});

test.each([
  ['a word', (s) => s.word('a', 1, (c) => c.n / 2)],
  ['distinct items', (s) => s.list('a', 1, (item) => item.int(1, (c) => c.n / 2), { distinct: true })],
  ['an integer', (s) => s.int('a', 0, (c) => (c.n === 7 ? 1e22 : 5))],
])('bounds that %s cannot keep stop the generator, as they would a reader', (_, declare) => {
  const set = setOf((s) => declare(s.int('n', 3, 9)));
  const range = { firstCase: 40, cases: 300 };
  const expected = outcome(() => plainly(set, 1, range));
  expect(expected).toMatch(/invalid case/);
  expect(outcome(() => compiled(new ShardWriter(set, 1), range))).toBe(expected);
});

const nearPower = fc
  .tuple(
    fc.constantFrom(1, -1),
    fc.oneof(
      fc.nat(31).map((bits) => 2 ** bits),
      fc.nat(9).map((digits) => 10 ** digits),
    ),
    fc.integer({ min: -2, max: 2 }),
  )
  .map(([sign, power, step]) => sign * power + step);
const bound = fc.oneof(nearPower, fc.integer({ min: -3, max: 3 }), fc.integer());
const range = fc.tuple(bound, bound).map((ends) => ends.sort((left, right) => left - right));

function expectAsPlainly(set, cases) {
  expect(outcome(() => compiled(new ShardWriter(set, 3), cases))).toBe(outcome(() => plainly(set, 3, cases)));
}

test('the kernel draws the rest of a list of integers with any bounds, in every style', () => {
  fc.assert(
    fc.property(fc.array(range, { minLength: 1, maxLength: 3 }), (ranges) => {
      const fields = (row) => ranges.reduce((shape, ends, at) => shape.int(`x${at}`, ...ends), row);
      const named = (prefix) => (row) =>
        row
          .int(`${prefix}a`, ...ranges[0])
          .line()
          .int(`${prefix}b`, ...ranges.at(-1));
      const set = setOf((s) =>
        s
          .list('items', 25, (item) => item.int(...ranges[0]))
          .tuples('pairs', 26, (row) => row.int('p', ...ranges[0]).int('q', ...ranges.at(-1)))
          .lines('single', 27, (item) => item.int(...ranges.at(-1)))
          .rows('rows', 28, fields)
          .rows('tall', 24, named('t')),
      );
      expectAsPlainly(set, { firstCase: 999, cases: 12 });
    }),
    { numRuns: isThorough ? 500 : 40 },
  );
});

test.each([
  ['are longer than one batch', 9000, (row) => row.int('u', 1, n).int('v', 0, 1e9)],
  ['have bounds that follow a field', 40, (row) => row.int('u', 1, n).int('v', (c) => c.u, n)],
  [
    'change their bounds far down',
    60,
    (row) => row.int('u', 0, 9).int('v', 1, (c) => (c.i < 50 ? 7 : 2 ** 21)),
  ],
])('rows that %s are drawn as they are plainly', (_, count, fields) => {
  const set = setOf((s) => s.int('n', 1, 50).rows('rows', count, fields, { index: 'i' }).int('last', 1, 1e6));
  for (let firstCase = 999; firstCase < (count > 100 ? 1011 : 1060); firstCase++)
    expectAsPlainly(set, { firstCase, cases: 1 });
});

test('the kernel draws cases of short words, integers and decimals, however many there are of each', () => {
  const word = fc.tuple(
    fc.integer({ min: 1, max: 24 }),
    fc.nat(23),
    fc.constantFrom('a', '01', 'xyzw-', PRINTABLE),
  );
  const decimal = fc.record({ steps: range, places: fc.nat(8) });
  const withField = (shape, field, at) => {
    const line = at % 3 === 2 ? shape.line() : shape;
    if (field.steps)
      return line.decimal(`x${at}`, ...field.steps.map((each) => each / 10 ** field.places), field.places);
    if (field.length === 2) return line.int(`x${at}`, ...field);
    return line.word(`x${at}`, field[0], Math.min(24, field[0] + field[1]), field[2]);
  };
  fc.assert(
    fc.property(
      fc.oneof(word, decimal),
      fc.array(fc.oneof(word, range, decimal), { maxLength: 12 }),
      (first, rest) => {
        const set = setOf((s) => [first, ...rest].reduce(withField, s));
        expectAsPlainly(set, { firstCase: 999, cases: rest.length === 1 ? 2100 : 50 });
      },
    ),
    { numRuns: isThorough ? 500 : 40 },
  );
});

test.each([1, 2, 3, 4, 5, 6, 7])(
  'the kernel writes decimals of %i places and up to eight digits',
  (places) => {
    const most = (10 ** 8 - 1) / 10 ** places;
    const set = setOf((s) => s.decimal('a', -most, most, places).decimal('b', 0, 1, places));
    const cases = { firstCase: 999, cases: 2000 };
    expectAsPlainly(set, cases);
    expect(firstBatch(new ShardWriter(set, 3), cases).columns).toHaveLength(2);
  },
);

test('the kernel draws and writes 64-bit integers with any fixed bounds, beside fields of other kinds', () => {
  const near = fc
    .tuple(
      fc.constantFrom(1n, -1n),
      fc.oneof(
        fc.bigInt(0n, 63n).map((bits) => 2n ** bits),
        fc.bigInt(0n, 19n).map((digits) => 10n ** digits),
      ),
      fc.bigInt(-2n, 2n),
    )
    .map(([sign, power, step]) => sign * power + step);
  const end = fc.oneof(near, fc.bigInt(-3n, 3n), fc.bigInt(-(2n ** 61n), 2n ** 61n));
  const ends = fc.tuple(end, end).map(([one, other]) => (one < other ? [one, other] : [other, one]));
  const setWith = (a, b) =>
    setOf((s) =>
      s
        .bigint('a', ...a)
        .int('n', -9, 9)
        .line()
        .word('w', 1, 5)
        .bigint('b', ...b),
    );
  const cases = { firstCase: 999, cases: 300 };
  fc.assert(
    fc.property(ends, ends, (a, b) => expectAsPlainly(setWith(a, b), cases)),
    { numRuns: isThorough ? 2000 : 80 },
  );
  const usual = setWith([0n, 10n ** 18n], [-(10n ** 18n), 10n ** 18n]);
  expect(firstBatch(new ShardWriter(usual, 3), cases).columns).toHaveLength(4);
});

test('every seed of a shape gives its cases in the same columns, so a solver keeps one loop for them', () => {
  const set = setOf((s) => s.int('a', 1, 9).word('b', 1, 5));
  const range = { firstCase: 999, cases: 5 };
  const [one, other] = [1, 2].map((seed) => firstBatch(new ShardWriter(set, seed), range).columns);
  expect(one).toHaveLength(2);
  expect(other).toBe(one);
});

test('of two aims that throw, the one with the earlier case is heard', () => {
  const throwing = (name) => (drawn) => {
    throw new Error(`${name} at ${drawn.a}`);
  };
  const set = setOf((s) => s.int('a', 1, 1e6), { aims: [throwing('one'), throwing('other')] });
  for (let firstCase = 999; firstCase < 1010; firstCase++) expectAsPlainly(set, { firstCase, cases: 40 });
});

test('the kernel draws integers with any fixed bounds, and hands their streams on to aims', () => {
  let inColumns = 0;
  fc.assert(
    fc.property(fc.array(range, { minLength: 1, maxLength: 3 }), fc.nat(3), (ranges, aimCount) => {
      const declare = (s) => ranges.reduce((shape, ends, at) => shape.int(`x${at}`, ...ends), s);
      const aims = [
        (drawn, random) => ({ ...drawn, x0: random.int(...ranges[0]) }),
        () => undefined,
        (drawn) => ({ ...drawn, x0: ranges[0][1] }),
      ];
      const set = setOf(declare, { aims: aims.slice(0, aimCount) });
      const [writer, cases] = [new ShardWriter(set, 3), { firstCase: 99, cases: 201 }];
      expect(outcome(() => compiled(writer, cases))).toBe(outcome(() => plainly(set, 3, cases)));
      if (!firstBatch(writer, cases).cases) inColumns++;
    }),
    { numRuns: isThorough ? 1000 : 60 },
  );
  expect(inColumns).toBeGreaterThan(20);
});

test('numbers drawn in bulk are those drawn one by one, on both sides of the wide spans', () => {
  const spans = [1, 2, 2 ** 20, 2 ** 20 + 1, 7, 2 ** 31 - 1, 3];
  const [inBulk, singly] = [new SeededRandom(4), new SeededRandom(4)];
  expect([...inBulk.belowEach(Int32Array.from(spans)), inBulk.bits()]).toEqual([
    ...spans.map((span) => singly.int(0, span - 1)),
    singly.bits(),
  ]);
});

test('a large integer is the remainder of its random words, whatever the span', () => {
  const span = fc
    .tuple(fc.bigInt(0n, 66n), fc.bigInt(-2n, 2n ** 66n))
    .map(([bits, extra]) => 2n ** bits + (extra < 0n ? extra : extra % 2n ** bits));
  fc.assert(
    fc.property(
      span.filter((each) => each > 0n),
      fc.nat(),
      (size, seed) => {
        const words = new SeededRandom(seed);
        let value = 0n;
        for (let needed = size << 32n; needed > 0n; needed >>= 32n)
          value = (value << 32n) | BigInt(words.bits() >>> 0);
        expect(new SeededRandom(seed).bigint(-5n, size - 6n)).toBe((value % size) - 5n);
      },
    ),
    { numRuns: 2000 },
  );
});
