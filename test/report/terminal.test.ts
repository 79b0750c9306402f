import picocolors from 'picocolors';
import { expect, test } from 'vitest';
import { table } from '../../src/report/terminal.ts';

test('columns line up round wide characters and colours, and a short row runs on', () => {
  const columns = [{ title: 'name' }, { title: 'n', align: 'right' }, { title: 'note' }];
  const rows = [
    ['观郡妒', '\x1b[31m10\x1b[39m', ''],
    ['b', '2', 'x'],
    ['c', 'was skipped'],
  ];
  expect(table(columns, rows, picocolors.createColors(false))).toBe(
    'name     n  note\n观郡妒  \x1b[31m10\x1b[39m\nb        2  x\nc       was skipped\n',
  );
});
