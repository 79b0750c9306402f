import { expect, test } from 'vitest';
import { csvRows } from '../../src/report/csv.ts';

test('text stays text in a spreadsheet, and numbers stay numbers', () => {
  expect(csvRows([['=1+1', '@x', '-1', '-1+2', 'a;=b', '\x1b[2J', -2, undefined]])).toBe(
    `'=1+1,'@x,-1,'-1+2,"a;=b",\\x1b[2J,-2,\n`,
  );
});
