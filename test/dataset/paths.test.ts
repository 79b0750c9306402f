import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { AnswerColumns } from '../../src/dataset/answer-columns.ts';
import { CaseScanner } from '../../src/dataset/case-scanner.ts';
import { decimalAt } from '../../src/dataset/parse-scalar.ts';
import { readCases } from '../../src/dataset/read-cases.ts';
import { ShardSolver } from '../../src/dataset/shard-solver.ts';
import { ShardWriter } from '../../src/dataset/shard-writer.ts';
import { columnTable, plainText, Tokeniser, tokenisePlainly } from '../../src/dataset/tokens.ts';
import { inMemory } from '../../src/files/text-source.ts';
import { isThorough } from '../support/needs.ts';
import { drawCases, SETS, textOf } from '../support/shapes.ts';

const tokeniser = new Tokeniser();
const tuned = (bytes) => tokeniser.load(inMemory('test', bytes), 0, bytes.length);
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
  fc.assert(
    fc.property(fc.array(piece, { size: 'large' }), (pieces) => {
      const text = pieces.join('');
      const bytes = Buffer.from(text, 'latin1');
      const [fast, plain] = [tuned(bytes).tokens(), tokenisePlainly(bytes)];
      expect([...fast.marks]).toEqual([...plain.marks.subarray(0, plain.count)]);
      const tokens = text.split(/[\t-\r ]+/).filter(Boolean);
      expect([...fast.values]).toEqual(
        tokens.map((token) => (/^-?\d{1,15}$/.test(token) ? Number(token) + 0 : Number.NaN)),
      );
    }),
    { numRuns: isThorough ? 500 : 100 },
  );
});

test('the kernel takes columns whole exactly when they are plain digits, well separated and in bounds', () => {
  const digits = fc.stringMatching(/^\d{1,16}$/, { size: 'max' });
  const column = fc.record({
    min: fc.constantFrom(-3, 0, 0, 0, 2),
    max: fc.constantFrom(10 ** 15, Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
    startsLine: fc.boolean(),
  });
  const edit = fc.option(fc.tuple(fc.nat(), fc.nat(1), fc.constantFrom('', ...PIECES)), { freq: 2 });
  const seen = new Set();
  fc.assert(
    fc.property(
      fc.array(column, { minLength: 1, maxLength: 5 }),
      fc.array(digits, { minLength: 5, maxLength: 40 }),
      edit,
      ([first, ...others], numbers, change) => {
        const columns = [{ ...first, startsLine: true }, ...others];
        const count = numbers.length - (numbers.length % columns.length);
        const at = (token) => columns[token % columns.length];
        const joined = (tokens) =>
          tokens.map((token, i) => token + (at(i + 1).startsLine ? '\n' : ' ')).join('');
        let text = joined(numbers.slice(0, count));
        if (change) {
          const place = change[0] % (text.length + 1);
          text = text.slice(0, place) + change[2] + text.slice(place + change[1]);
        }
        const tokens = text.match(/\d{1,16}/g) ?? [];
        const isPlain =
          tokens.length === count &&
          joined(tokens) === text &&
          tokens.every((token, i) => BigInt(token) >= at(i).min && BigInt(token) <= at(i).max);
        seen.add(isPlain);
        const values = tuned(Buffer.from(text, 'latin1')).validColumns(columnTable(columns), count);
        expect(values && [...values]).toEqual(isPlain ? tokens.map(Number) : undefined);
      },
    ),
    { numRuns: isThorough ? 3000 : 600 },
  );
  expect(seen.size).toBe(2);
});

describe.each(Object.entries(SETS))('the shape %s', (_, set) => {
  const solver = new ShardSolver(set.shape, echo);
  const outcome = (text, cases) => {
    try {
      return solver.solve(text, { firstCase: 1, cases }, new Int32Array(1)).output.toString();
    } catch ({ message, index, offset }) {
      return { message, index, offset };
    }
  };

  test('has the same cases or the same fault on the tuned and the plain path', () => {
    const edit = fc.tuple(fc.nat(), fc.nat(1), fc.constantFrom('', ...PIECES));
    const seen = new Set();
    fc.assert(
      fc.property(fc.nat(), fc.array(edit, { maxLength: 3 }), (seed, edits) => {
        const count = 3 + (seed % 10);
        let text = textOf(set, drawCases(set, seed, count, 30));
        for (const [place, removed, inserted] of edits) {
          const at = place % text.length;
          text = text.slice(0, at) + inserted + text.slice(at + removed);
        }
        const bytes = Buffer.from(text, 'latin1');
        const expected = outcome(plainText(bytes), count);
        seen.add(typeof expected);
        if (typeof expected === 'object') expect(expected.index).toBeTypeOf('number');
        expect(outcome(tuned(bytes), count)).toEqual(expected);
      }),
      { numRuns: isThorough ? 300 : 80 },
    );
    expect(seen).toEqual(new Set(['string', 'object']));
  });

  test('is generated as the same bytes on the tuned and the plain path', () => {
    const { bytes } = new ShardWriter(set, tokeniser).write(
      { firstCase: 3, cases: 2000, seed: 8 },
      new Int32Array(1),
    );
    expect(bytes.toString()).toBe(textOf(set, drawCases(set, 8, 2000, 3)));
  });

  test('is cut into shards of whole cases, whatever its whitespace', () => {
    const lineEnd = fc.constantFrom('\n', '\r\n', '\r', ' \n\n\t', `${' '.repeat(70)}\n`);
    fc.assert(
      fc.property(
        fc.constantFrom(3, isThorough ? 12_000 : 2000),
        lineEnd,
        fc.integer({ min: 1, max: 3000 }),
        fc.boolean(),
        (count, end, size, trim) => {
          const cases = drawCases(set, size, count);
          const text = `${count}\n${textOf(set, cases)}`.replaceAll('\n', end);
          const source = inMemory('test', Buffer.from(trim ? text.trimEnd() : text));
          const scanner = new CaseScanner(source, set.shape);
          const read = [];
          while (scanner.remaining > 0) {
            const shard = scanner.take(size, 100_000);
            expect(shard.firstCase).toBe(read.length + 1);
            read.push(
              ...readCases(set.shape, tokeniser.load(source, shard.start, shard.end).tokens(), shard.cases),
            );
          }
          scanner.checkEnd();
          expect(echo(read) === echo(cases)).toBe(true);
        },
      ),
      { numRuns: isThorough ? 6 : 3 },
    );
  });
});

test('a case of numbers and choices makes no object of its own', () => {
  const objects = new Set();
  const solver = new ShardSolver(SETS.mixedColumns.shape, (testCase) => objects.add(testCase).size);
  solver.solve(
    tuned(Buffer.from('1.5 up 1\r\n-2 down 2\r\n3e0 upper 3')),
    { firstCase: 1, cases: 3 },
    new Int32Array(1),
  );
  expect(objects.size).toBe(1);
});

test('a case longer than every buffer is read', () => {
  const text = `2\n1\n${' '.repeat(17 * 2 ** 20)}5\n2\n6 7`;
  const source = inMemory('test', Buffer.from(text));
  const shard = new CaseScanner(source, SETS.list.shape).take(2);
  expect(readCases(SETS.list.shape, tokeniser.load(source, shard.start, shard.end).tokens(), 2)).toEqual([
    { n: 1, xs: [5] },
    { n: 2, xs: [6, 7] },
  ]);
});

test('the kernel formats answers as the plain path does, across every carry of the case number', () => {
  const [fast, plain] = [new AnswerColumns(), new AnswerColumns('plain')];
  const answer = fc.oneof(
    fc.maxSafeInteger(),
    fc.integer(),
    fc.constantFrom('ON', 'OFF', 'IMPOSSIBLE', 'thirteen wide', 'é'),
  );
  fc.assert(
    fc.property(
      fc.nat(12),
      fc.nat(30),
      fc.array(answer, { maxLength: 60, size: 'max' }),
      (exponent, before, answers) => {
        const first = Math.max(1, 10 ** exponent - before);
        const expected = answers.map((text, index) => `Case #${first + index}: ${text}\n`).join('');
        for (const columns of [fast, plain]) {
          for (const [index, value] of answers.entries()) columns.put(index, value);
          expect(columns.format(first, answers.length).toString()).toBe(expected);
        }
      },
    ),
  );
});

test('answers may be empty, long, of several lines, arrays, decimals or bigints', () => {
  const columns = new AnswerColumns();
  const answers = ['', '\na b\nc d', [1, 'x', 2n], 0.5, 2n ** 64n, 'fourteen  wide'];
  for (const [index, value] of answers.entries()) columns.put(index, value);
  expect(columns.format(1, 6).toString()).toBe(
    'Case #1:\nCase #2:\na b\nc d\nCase #3: 1 x 2\nCase #4: 0.5\nCase #5: 18446744073709551616\nCase #6: fourteen  wide\n',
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
