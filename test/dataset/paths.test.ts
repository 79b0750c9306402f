import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeInput, writeOutput } from '../../src/dataset/file-format.ts';
import { allocate } from '../../src/dataset/kernel.ts';
import { BATCH_WINDOW_BYTES, batchesOf } from '../../src/dataset/read/case-batches.ts';
import { CaseScanner } from '../../src/dataset/read/case-scanner.ts';
import { decimalAt } from '../../src/dataset/read/parse-scalar.ts';
import { Malformed } from '../../src/dataset/read/read-cases.ts';
import { NO_INTEGER, tokenise, tokenSpace } from '../../src/dataset/read/token-space.ts';
import { TokenWindow } from '../../src/dataset/read/token-window.ts';
import { tokenisePlainly } from '../../src/dataset/read/tokens.ts';
import { ShardSolver } from '../../src/dataset/shard-solver.ts';
import { AnswerWriter } from '../../src/dataset/write/answer-writer.ts';
import { ByteWriter, putDecimal } from '../../src/dataset/write/byte-writer.ts';
import { ShardWriter } from '../../src/dataset/write/shard-writer.ts';
import { inMemory } from '../../src/files/text-source.ts';
import { KINDS } from '../shape/kinds.ts';
import { isThorough } from '../support/needs.ts';
import { drawCases, SETS, setOf, textOf } from '../support/shapes.ts';

const space = tokenSpace(BATCH_WINDOW_BYTES);
const shardOf = (text, cases) => ({ ...inMemory('test', Buffer.from(text, 'latin1')), firstCase: 1, cases });
const solved = (solver, shard, options) => solver.solve(shard, shard, new Int32Array(1), options);
const PIECES = [
  ' ',
  '\t',
  '\n',
  '\r\n',
  '\r',
  '\v',
  '\f',
  '-',
  '+',
  '0',
  '7',
  '.',
  'x',
  '\0',
  '\xff',
  '/',
  ':',
  '000000000000000',
];
const echo = (testCase) =>
  JSON.stringify(testCase, (_, value) =>
    typeof value === 'bigint' || Object.is(value, -0) ? `${value}n` : value,
  );

test('the kernel finds the same tokens as the plain path, and the value of every short integer', () => {
  const piece = fc.oneof(
    fc.constantFrom(...PIECES, ' '.repeat(70)),
    fc.maxSafeInteger().map(String),
    fc.nat().map(String),
  );
  // Text with single separators, and short tokens with no sign, each take a way of their own.
  const token = fc.oneof(
    fc.stringMatching(/^[0189]{1,9}[x/:]?$/, { size: 'max' }),
    fc.constantFrom('2147483647', '2147483648', '7', '42'),
  );
  const tidy = fc.tuple(token, fc.constantFrom(' ', '\n')).map((pair) => pair.join(''));
  const texts = fc.oneof(...[piece, tidy].map((each) => fc.array(each, { size: 'large' })));
  fc.assert(
    fc.property(texts, (pieces) => {
      const text = pieces.join('');
      const bytes = Buffer.from(text, 'latin1');
      const plain = tokenisePlainly(bytes);
      const count = tokenise(space, space.input.subarray(0, bytes.copy(space.input)), { values: true });
      expect([...space.marks.subarray(0, count)]).toEqual([...plain.marks.subarray(0, plain.count)]);
      const tokens = [...text.matchAll(/[^\t-\r ]+/g)];
      const values = tokens.map(([each]) => (/^-?\d{1,15}$/.test(each) ? Number(each) + 0 : Number.NaN));
      expect(
        [space.ends, space.values, space.integers].map((column) => [...column.subarray(0, count)]),
      ).toEqual([
        tokens.map((each) => each.index + each[0].length),
        values,
        values.map((value) => (Math.abs(value) < 2 ** 31 ? value : NO_INTEGER)),
      ]);
    }),
    { numRuns: isThorough ? 500 : 100 },
  );
});

test('the kernel reads a decimal or a 64-bit integer exactly, or leaves it alone', () => {
  const { kernel, input, bigint } = space;
  const token = fc.oneof(
    fc.stringMatching(/^-?[0189]{0,20}(\.[0189]{0,9})?[x.:/]?$/, { size: 'max' }),
    fc.bigInt(-(2n ** 64n), 2n ** 64n).map(String),
    fc.nat().map((steps) => (steps / 1e4).toFixed(4)),
  );
  fc.assert(
    fc.property(token.filter(Boolean), (text) => {
      const [start, end] = [input.byteOffset, input.byteOffset + input.write(`${text} 1.5`) - 4];
      const isShort = /^-?\d+(\.\d*)?$/.test(text) && text.replace(/\D/g, '').length <= 15;
      expect(kernel.decimalValue(start, end)).toBe(isShort ? Number(text) + 0 : Number.NaN);
      const fits = /^-?\d{1,19}$/.test(text) && BigInt(text) < 2n ** 63n && BigInt(text) > -(2n ** 63n);
      expect(kernel.storeBigint(start, end, bigint.byteOffset) ? bigint[0] : undefined).toBe(
        fits ? BigInt(text) : undefined,
      );
    }),
    { numRuns: 1000 },
  );
});

const edit = fc.tuple(fc.nat(), fc.nat(1), fc.constantFrom('', ...PIECES));
const edited = (clean, edits) =>
  edits.reduce((text, [place, removed, inserted]) => {
    const at = place % text.length;
    return text.slice(0, at) + inserted + text.slice(at + removed);
  }, clean);
const lineSpaces = { tuned: allocate({ home: 8192 }), plain: allocate({ home: 8192 }, 'plain') };

test('the kernel takes just the trees among edges, as the plain path does', () => {
  const { shape } = setOf((s) =>
    s.int('n', 1, 9).tree('edges', (c) => c.n, { from: 0, edge: (row) => row.int('w', 0, 9) }),
  );
  const solver = new ShardSolver(shape, () => 0);
  const isRead = (text, path) => {
    try {
      return !solved(solver, shardOf(text, 1), { path }).failure;
    } catch {
      return false;
    }
  };
  const { kernel, integers, spare } = space;
  let trees = 0;
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 6 }), (pairs) => {
      const nodes = pairs.length + 1;
      const rows = pairs.map(([a, b]) => [a % nodes, b % nodes, 1]);
      const text = [[nodes], ...rows].map((row) => `${row.join(' ')}\n`).join('');
      const isTree = isRead(text, 'plain');
      trees += Number(isTree && nodes > 2);
      expect(isRead(text, 'tuned')).toBe(isTree);
      integers.set(rows.flat());
      expect(kernel.isTree(nodes, integers.byteOffset, 12, 0, spare.byteOffset)).toBe(Number(isTree));
    }),
    { numRuns: 2000 },
  );
  expect(trees).toBeGreaterThan(50);
  expect(isRead('3\n0 +1 5\n2 1 5\n', 'tuned')).toBe(true);
});

const keywordRows = (most) =>
  setOf((s) =>
    s
      .int('n', 1, 9)
      .int('q', 0, most)
      .variants('queries', (c) => c.q, {
        A: (row) => row,
        ADD: (row) => row.int('x', -5, (c) => c.n),
        ADDITIO: (row) =>
          row
            .int('l', 1, 9)
            .int('r', (c) => c.l, 9)
            .where('odd', (c) => c.r % 2 === 1),
        '+': (row) => row.choice('side', ['A', 'ADD']).decimal('y', 0, 1, 2),
      }),
  );
const KEYWORD_ROWS = keywordRows(5000);
const WORD_COLUMNS = setOf((s) => s.word('w', 2, 24, 'ab1').int('k', -3, 1e12).line().word('t', 1, 3, '1#'));

test('rows that the kernel has sorted by keyword come back in their order, however many there are', () => {
  const cases = drawCases(KEYWORD_ROWS, 3, 12, 100);
  expect(Math.max(...cases.map(({ q }) => q))).toBeGreaterThan(4096);
  const text = shardOf(textOf(KEYWORD_ROWS, cases));
  const window = new TokenWindow(KEYWORD_ROWS.shape, space);
  window.moveTo(text, 0, text.end);
  const read = [];
  for (let some = window.take(5); some.length > 0; some = window.take(5)) read.push(...some);
  expect(read).toEqual(cases);
});

test.for([
  'AD 1',
  'ADDD 1',
  'ADDITION 1 1',
  'ADDITIO\0 1 1',
  'A\0',
  'A A',
  'ADD',
  'ADD 3',
  'ADDITIO 1 2',
  'ADD 1\nA\nA',
])('the row %j is refused among others with keywords', (row) => {
  const solver = new ShardSolver(KEYWORD_ROWS.shape, echo);
  expect(() => solved(solver, shardOf(`2 3\nA\n${row}\nADD 2\n`, 1))).toThrow(Malformed);
});

test('short words and integers are read as columns', () => {
  const text = shardOf(textOf(WORD_COLUMNS, drawCases(WORD_COLUMNS, 3, 20_000)), 20_000);
  const areColumns = [];
  batchesOf(WORD_COLUMNS.shape).read(text, text, ({ cases }) => areColumns.push(cases === undefined) > 0);
  expect(new Set(areColumns)).toEqual(new Set([true]));
  const solver = new ShardSolver(WORD_COLUMNS.shape, echo);
  expect(solved(solver, text).output.toString()).toBe(
    solved(solver, text, { path: 'plain' }).output.toString(),
  );
});

const KIND_SETS = Object.entries(KINDS).map(([name, { set }]) => [name, set]);

describe.each([
  ...Object.entries({ ...SETS, 'word columns': WORD_COLUMNS, 'sorted rows': keywordRows(12) }),
  ...KIND_SETS,
])('the shape %s', (_, set) => {
  const solver = new ShardSolver(set.shape, echo);
  const { preamble } = new ShardWriter(set, 8);
  const outcome = (text, cases, path) => {
    try {
      return solved(solver, { ...shardOf(text, cases), preamble }, { path }).output.toString();
    } catch ({ message, index, offset }) {
      // The scanner never hands on a shard that lacks a whole case, so where such a one ends does not matter.
      return { message, index, offset: message.includes('file ends') || offset };
    }
  };

  test('has the same cases or the same fault on the tuned and the plain path', () => {
    const seen = new Set();
    fc.assert(
      fc.property(fc.nat(10_000), fc.array(edit, { maxLength: 3 }), (first, edits) => {
        const count = 3 + (first % 10);
        const text = edited(textOf(set, drawCases(set, 8, count, first + 1)), edits);
        const expected = outcome(text, count, 'plain');
        seen.add(typeof expected);
        if (typeof expected === 'object') expect(expected.index).toBeTypeOf('number');
        expect(outcome(text, count, 'tuned')).toEqual(expected);
      }),
      { numRuns: isThorough ? 300 : 40 },
    );
    expect(seen).toEqual(new Set(['string', 'object']));
  });

  test('is read where it lies in the memory of the kernel, window after window', () => {
    const count = 40;
    const clean = textOf(set, drawCases(set, 8, count, 50));
    const padding = ' '.repeat((3 * BATCH_WINDOW_BYTES) / clean.split('\n').length);
    const shard = { ...shardOf(clean.replaceAll('\n', `${padding}\n`), count), preamble };
    const held = space.input.subarray(7, 7 + shard.bytes.copy(space.input, 7));
    const output = solved(solver, { ...shard, bytes: held }).output.toString();
    expect(output).toBe(solved(solver, shard, { path: 'plain' }).output.toString());
  });

  test('is cut at the same places on both paths, whatever has been done to its text', () => {
    const range = { firstCase: 1, cases: 30, preamble };
    const cuts = (text, size, path) => {
      const source = inMemory('test', Buffer.from(text, 'latin1'));
      const scanner = new CaseScanner(source, set.shape, range, lineSpaces[path]);
      const shards = [];
      try {
        while (scanner.remaining > 0) shards.push(scanner.take(size, 10 * size ** 2));
      } catch ({ message }) {
        shards.push(message);
      }
      return shards;
    };
    const clean = textOf(set, drawCases(set, 8, range.cases, 50));
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 30 }), fc.array(edit, { maxLength: 4 }), (size, edits) => {
        const text = edited(clean, edits);
        expect(cuts(text, size, 'tuned')).toEqual(cuts(text, size, 'plain'));
      }),
      { numRuns: isThorough ? 300 : 30 },
    );
  });

  test('is cut into shards of whole cases, whatever its whitespace', () => {
    const lineEnd = fc.constantFrom('\n', '\r\n', '\r', ' \n\n\t', `${' '.repeat(70)}\n`);
    const cases = drawCases(set, 5, set.shape.format.count ? (isThorough ? 6000 : 200) : 1);
    const clean = writeInput(set.shape, cases).toString();
    const answers = (source, size, moves, path) => {
      const scanner = new CaseScanner(source, set.shape);
      let output = '';
      while (scanner.remaining > 0) {
        // As a worker does when another has cut the last shard.
        if (moves) scanner.moveTo({ firstCase: scanner.nextCase, start: scanner.offset });
        const shard = scanner.take(size, 200_000);
        const text = moves && scanner.heldText(shard);
        const [from, range] = text ? [inMemory('held', text), { start: 0, end: text.length }] : [source];
        output += solver.solve(from, { ...shard, ...range }, new Int32Array(1), { path }).output;
      }
      scanner.checkEnd();
      return output;
    };
    const expected = answers(inMemory('clean', Buffer.from(clean)), cases.length, false, 'plain');
    fc.assert(
      fc.property(
        lineEnd,
        fc.integer({ min: 1, max: cases.length }),
        fc.boolean(),
        fc.boolean(),
        (end, size, trim, moves) => {
          const text = clean.replaceAll('\n', end);
          expect(
            answers(inMemory('test', Buffer.from(trim ? text.trimEnd() : text)), size, moves) === expected,
          ).toBe(true);
        },
      ),
      { numRuns: isThorough ? 6 : 2 },
    );
  });
});

test('answers that wait for a flush keep their order and their labels, up to a crash', () => {
  const { shape } = setOf((s) => s.int('n', 1, 50_000).word('w', 1, 1));
  const answerTo = (n) => (n % 9000 === 0 ? `the text of case ${n}` : n % 7 === 0 ? 'ON' : n);
  const numbers = Array.from({ length: 50_000 }, (_, at) => at + 1);
  const solver = new ShardSolver(shape, ({ n }) => (n === 45_678 ? expect.unreachable() : answerTo(n)));
  const { output, failure } = solved(solver, shardOf(numbers.map((n) => `${n} a\n`).join(''), 50_000));
  const expected = numbers.slice(0, 45_677).map((n) => `Case #${n}: ${answerTo(n)}\n`);
  expect([output.toString() === expected.join(''), failure.case]).toEqual([true, 45_678]);
});

test('valid cases never fall back to the plain reader', () => {
  const shard = shardOf(textOf(SETS.fixed, drawCases(SETS.fixed, 1, 50)).replace(/-/g, ''), 50);
  const batches = [];
  batchesOf(SETS.fixed.shape).read(shard, shard, (batch) => batches.push(batch));
  expect(batches).toEqual([{ count: 50, columns: expect.any(Array) }]);
  const { shape } = setOf((s) =>
    s.int('a', 0, 9).bigint('b', 0n, 99n).decimal('c', 0, 9, 1).word('d', 1, 3).choice('e', ['x']),
  );
  for (const { type } of shape.layout[0].fields) type.parse = () => expect.unreachable();
  expect(solved(new ShardSolver(shape, echo), shardOf('1 2 3.5 abc x\r\n', 1)).output.toString()).toBe(
    'Case #1: {"a":1,"b":"2n","c":3.5,"d":"abc","e":"x"}\n',
  );
});

test.each(['fixed', 'dependent'])('a field that a solver adds to a case of %s is not in the next', (name) => {
  const solver = new ShardSolver(SETS[name].shape, (testCase) => {
    testCase.seen = (testCase.seen ?? 0) + 1;
    return testCase.seen;
  });
  const text = name === 'fixed' ? '1\n2 3\n' : '1\n1\n';
  expect(solved(solver, shardOf(text.repeat(3), 3), { labels: false }).output.toString()).toBe('1\n1\n1\n');
});

test('a case longer than the usual window is read', () => {
  const shard = shardOf(`1\n${' '.repeat((isThorough ? 65 : 2) * 2 ** 20)}5\n2\n6 7`, 2);
  const solver = new ShardSolver(SETS.list.shape, ({ xs }) => xs);
  expect(solved(solver, shard).output.toString()).toBe('Case #1: 5\nCase #2: 6 7\n');
});

test('the kernel formats any answers as the plain path does, across every carry of the case number', () => {
  const writers = [new AnswerWriter(), new AnswerWriter('plain')];
  const integer = fc.oneof(
    fc.maxSafeInteger(),
    fc.integer(),
    fc.bigInt(-(2n ** 64n), 2n ** 64n),
    fc.constant(-(2n ** 63n)),
  );
  const text = fc.constantFrom(
    'ON',
    'OFF',
    'IMPOSSIBLE',
    'fourteen  wide',
    'a text longer than a vector',
    '',
    '\na b\nc',
    'd\n',
  );
  const answer = fc.oneof(integer, text, fc.array(integer), fc.constantFrom(0.5, [1, 'x', 2n]));
  fc.assert(
    fc.property(
      fc.nat(12),
      fc.nat(30),
      fc.array(answer, { maxLength: 60, size: 'max' }),
      fc.boolean(),
      fc.boolean(),
      (exponent, before, ascii, labels, accent) => {
        const [first, format] = [Math.max(1, 10 ** exponent - before), { labels }];
        const answers = accent && before < 8 ? [...ascii, 'é'] : ascii;
        const expected = writeOutput(
          format,
          answers.map((each) => [each].flat().join(' ')),
          first,
        ).toString();
        for (const writer of writers) {
          writer.begin(false);
          for (const [index, value] of answers.entries()) writer.put(index, value);
          writer.flush(format, first, answers.length);
          expect(writer.output.toString()).toBe(expected);
        }
      },
    ),
  );
});

test('answers may be empty, long, of several lines, arrays, decimals or bigints', () => {
  const long = 'x'.repeat(5 << 20);
  const answers = ['', '\na b\nc d', [1, 'x', 2n], 0.5, 2n ** 64n, long];
  const solver = new ShardSolver(SETS.ruled.shape, ({ a }) => answers[a - 1]);
  const { output } = solved(solver, shardOf('1 9\n2 9\n3 9\n4 9\n5 9\n6 9\n', 6));
  expect(output.toString().replace(long, 'long')).toBe(
    'Case #1:\nCase #2:\na b\nc d\nCase #3: 1 x 2\nCase #4: 0.5\nCase #5: 18446744073709551616\nCase #6: long\n',
  );
});

test.each([
  [Number.NaN, true, /returned NaN; return a number/],
  [[1, Number.NaN], false, /returned NaN/],
  [2 ** 53, false, /past 2\^53.*return a bigint/],
  [[-(2 ** 62)], false, /return a bigint/],
  [2 ** 62, true, undefined],
])('the answer %s, with a tolerance: %s', (answer, isTolerant, cause) => {
  const { failure } = solved(new ShardSolver(SETS.ruled.shape, () => answer), shardOf('1 2\n', 1), {
    isTolerant,
  });
  expect(failure).toEqual(cause && { verdict: 'RE', case: 1, cause: expect.stringMatching(cause) });
});

test('numbers are written as JavaScript writes them', () => {
  const written = (method, ...values) => {
    const writer = new ByteWriter();
    writer[method](...values);
    return writer.bytes.toString();
  };
  const nearPower = fc
    .tuple(fc.nat(19), fc.integer({ min: -1, max: 1 }), fc.nat(9))
    .map(([power, step, times]) => BigInt(times) * 10n ** BigInt(power) + BigInt(step));
  fc.assert(
    fc.property(
      fc.oneof(nearPower, fc.bigInt(-(2n ** 64n), 2n ** 64n), fc.integer().map(BigInt)),
      fc.integer({ min: 1, max: 7 }),
      (value, places) => {
        expect(written('bigint', value)).toBe(String(value));
        expect(written('number', Number(value))).toBe(String(Number(value)));
        const [steps, scale] = [Number(value % 10n ** 9n), 10 ** places];
        const bytes = Buffer.alloc(32);
        const end = putDecimal(new DataView(bytes.buffer), 0, steps, scale);
        expect(bytes.toString('latin1', 0, end)).toBe((steps / scale).toFixed(places));
      },
    ),
    { numRuns: 1000 },
  );
});

test('decimals are parsed to the nearest double', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^-?\d{1,12}\.\d{0,12}$/), (text) => {
      expect(decimalAt(Buffer.from(text), 0)).toBe(Number(text) + 0);
    }),
    { numRuns: 1000 },
  );
});
