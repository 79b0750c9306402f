import { expect, test } from 'vitest';
import { NotInferred } from '../../src/infer/budget.ts';
import { inferCutting } from '../../src/infer/cut-cases.ts';
import { inferShape } from '../../src/infer/infer.ts';
import { material } from './support.ts';

test.for([
  ['a b', '3|1 2|30 4|5 60'],
  ['n; a[n]', '3|2|7 8|4|1 1 2 9|1|5'],
  ['n; a[n]', '3|2|7 8|0||1|5'],
  ['n; a[n + 1]', '3|2|7 8 9|4|1 1 2 9 3|1|5 6'],
  ['n a[n]', '3|2 7 8|4 1 1 2 9|1 5'],
  ['n a[n] m b[m]', '3|2 7 8 1 3|1 9 3 4 5 6|0 2 8 8'],
  ['n (s a)[n]', '3|2 O 8 B 1|1 B 4|3 O 5 O 6 B 9'],
  ['n; a[2^n]', '3|1|7 8|3|1 1 2 9 4 4 4 4|0|5'],
  ['n m; n x (s:word(m))', '3|2 3|.#.|###|1 4|..#.|3 2|..|#.|##'],
  ['n; s:word(n)', '3|3|101|5|11010|4|1001'],
  ['n; (n - 1) x (a b)', '3|3|7 8|9 9|2|8 7|4|7 7|8 9|9 7'],
  ['n m k; m x (a b); k x (c)', '3|9 1 2|7 7|5|6|8 2 0|6 6|7 5|9 3 1|5 5|6 7|8 8|9'],
  ['n; n x (a[i])', '2|3|5|6 7|8 9 5|4|7|5 5|6 6 6|9 8 7 6'],
  ['n; n x (m; m x (a b))', '2|2|1|7 8|3|5 5|6 6|7 9|3|2|8 8|9 5|1|6 7|1|5 8'],
  ['n; n x ("ADD" a b | "POP")', '2|3|ADD 7 8|POP|ADD 5 9|4|ADD 6 6|POP|POP|ADD 8 1'],
  ['s:text', '3|one two|three|four five six'],
  ['4 x (s:word); blank', '2|abcd|bbcd|cbcd|dbca||abca|bdcd|cacd|dbcb|'],
])('a case of %s', ([layout, input]) => {
  const shape = inferShape(material([input], { labelled: true }));
  expect(shape).toMatchObject({ layout: `T; T x (${layout})`, format: { count: true, labels: true } });
});

test('T is the number that the labels agree with, and the rest before the cases is a preamble', () => {
  const shape = inferShape(material(['3 2 4|abc|bca|7|8|9|5', '2 3 4|ab|ba|cc|6|6|9|7'], { labelled: 4 }));
  expect(shape.layout).toBe('n m T; m x (s:word(n)); T x (a)');
});

test.for([
  ['one answer', { answerLines: () => 1 }, 'n; n x (a b)'],
  ['an answer a line', { answerLines: Number.parseInt }, 'T; T x (a b)'],
  [
    'a statement that has no test cases',
    { answerLines: Number.parseInt, statement: { text: '# Input\nA count, then pairs.', extension: '.md' } },
    'n; n x (a b)',
  ],
])('without labels, %s tells whether the first number is T', ([, options, layout]) => {
  const { format, ...shape } = inferShape(material(['2|7 8|9 5', '3|6 6|5 9|8 7'], options));
  expect([shape.layout, format]).toEqual([layout, { count: layout.startsWith('T'), labels: false }]);
});

test('it says why there is no layout', () => {
  const ragged = [3, 17, 41, 29].map((lines) => new Array(lines).fill('x').join('|'));
  expect(() => inferShape(material(ragged))).toThrow(/no arrangement of lines/);
  expect(() => inferShape(material(['1', '']))).toThrow(/an input is empty/);
});

test('it keeps to its time limit, and to its count of steps where the time would allow more', () => {
  const lines = Array.from({ length: 3001 }, (_, line) =>
    Array.from({ length: 10 }, (_, at) => (line * at) % 7).join(' '),
  );
  const endless = material([lines.join('|'), lines.slice(1500).join('|'), lines.slice(2200).join('|')]);
  expect(() => inferShape(endless, 1)).toThrow(/took longer than its limit/);
  expect(() => inferShape(endless, Number.POSITIVE_INFINITY)).toThrow(/no arrangement of lines/);
});

test.for([
  ['3|1|7|2|8|9|1|5', true, ['2|1|7|2|8|9|', '1|1|5|']],
  ['3|2|7 8|0||1|5', true, ['2|2|7 8|0||', '1|1|5|']],
  ['3||é è|1||b|2||c d e|3', true, ['2||é è|1||b|2|', '1||c d e|3|']],
  ['2 3|ab|cd|7|8|9', 3, ['2 2|ab|cd|7|8|', '2 1|ab|cd|9|']],
])('%s is cut into files that are laid out as it is', ([input, labelled, expected]) => {
  const { files } = material([input], { labelled });
  const pieces = inferCutting(files)(files[0].input);
  const texts = pieces.split(pieces.whole(), 2).map((piece) => pieces.file(piece).toString());
  expect(texts).toEqual(expected.map((text) => text.replaceAll('|', '\n')));
  expect(() => inferCutting(files)(Buffer.from('9\n1\n'))).toThrow(NotInferred);
});
