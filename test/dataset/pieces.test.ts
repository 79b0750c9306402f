// A program that reads line by line needs every empty line of its cases, also at the ends of a piece.
import { expect, test } from 'vitest';
import { InputPieces } from '../../src/dataset/file-format.ts';
import { inMemory } from '../../src/files/text-source.ts';
import { problemWith } from '../stress/simulated.ts';

const listed = (s) =>
  s
    .int('n', 0, 9)
    .line()
    .list(
      'a',
      ({ n }) => n,
      (item) => item.int(1, 9),
    );

test.for([
  ['an empty list ends a case', listed, '3\n0\n\n1\n7\n0\n\n', ['1\n0\n\n', '1\n1\n7\n', '1\n0\n\n']],
  ['the lines end with CRLF', listed, '2\r\n0\r\n\r\n1\r\n7\r\n', ['1\n0\n\n', '1\n1\r\n7\n']],
  [
    'an empty line starts a case',
    (s) => s.blankLine().int('n', 0, 9),
    '2\n\n4\n\n5\n',
    ['1\n\n4\n', '1\n\n5\n'],
  ],
  ['both', (s) => listed(s.blankLine()), '2\n\n0\n\n\n1\n7\n', ['1\n\n0\n\n', '1\n\n1\n7\n']],
  [
    'an empty list ends the preamble',
    (s) => listed(s).eachCase().int('x', 1, 9),
    '1\n0\n\n4\n',
    ['1\n0\n\n4\n'],
  ],
  ['the shape has none', (s) => s.int('n', 0, 9), '2\n\n4\n\n5\n\n\n', ['1\n4\n', '1\n5\n']],
])('a piece has the empty lines of its shape: %s', ([, shape, text, expected]) => {
  const [set] = problemWith({ cases: 5, shape }).sets;
  const pieces = new InputPieces(inMemory('the input', Buffer.from(text)), set.shape);
  expect(Array.from(pieces.ofAtMost(1), (piece) => pieces.file(piece).toString())).toEqual(expected);
});
