import { expect, test } from 'vitest';
import { readCsv } from '../../src/files/csv.ts';
import { withFiles } from '../../src/files/open-files.ts';
import { folderWith } from '../support/folder.ts';

function read(content) {
  return withFiles(undefined, async (files) => {
    const file = { ...(await files.text(`${folderWith({ 'a.csv': content })}/a.csv`)), name: 'a.csv' };
    const rows = [];
    for await (const row of readCsv(file, { required: ['case', 'answer'] })) rows.push(row);
    return rows;
  });
}

const CLEAN = 'case,answer\n1,José’s\n2,"a, ""b"""\n';

test.each([
  ['clean', CLEAN],
  ['CRLF and a BOM', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['Windows-1252', Buffer.from(CLEAN.replace('’', '\x92'), 'latin1')],
  ['semicolons', 'sep=;\ncase;answer\n1;José’s\n2;a, "b"'],
  ['tabs', 'case\tanswer\tnote\n1\tJosé’s\t\n2\ta, "b"\tx\n'],
  ['tabs and an empty first cell', 'note\tcase\tanswer\n\t1\tJosé’s\n\t2\t"a, ""b"""\n'],
  [
    'a title, other case and order, empty rows',
    '"Round 1, results\n,\n ANSWER , Case\n\nJosé’s ,1,\n,\n"a, ""b""", 2\n\n',
  ],
])('%s', async (_, content) => {
  expect((await read(content)).map(({ cells, fault }) => fault ?? cells)).toEqual([
    { case: '1', answer: 'José’s' },
    { case: '2', answer: 'a, "b"' },
  ]);
});

test('rows know their lines, past empty rows, quoted line breaks and chunk edges', async () => {
  const rows = await read(`title\r\ncase,answer\r\n\r\n1,"a\r\nb"\r\n${'2,abc\r\n'.repeat(20_000)}3,c,d`);
  expect([rows[0].line, rows[1].line]).toEqual([4, 6]);
  expect(rows.at(-1)).toMatchObject({
    line: 20_006,
    fault: expect.stringContaining('3 cells and the header 2'),
  });
});

test.each([
  ['', 'a.csv:1: no header row with the columns case, answer'],
  ['title\ncase,result\n', 'a.csv:2: the header lacks the column answer'],
  ['case,answer,Answer\n', 'a.csv:1: two columns are headed "answer"'],
  ['case,answer\n1,a\n2,"b\n3,c\n', 'a.csv:3: a quoted cell is not closed'],
  [`case,answer\n${`${'x'.repeat(63)},`.repeat(5 * 2 ** 14)}`, 'a.csv:2: the row is longer than the limit'],
])('fault %# is named with its line', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('no character is cut at the edge of a chunk', async () => {
  const answer = '语😀é'.repeat(30_000);
  expect((await read(`case,answer\n1,${answer}\n`))[0].cells.answer).toBe(answer);
});
