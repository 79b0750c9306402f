import { expect, test } from 'vitest';
import { asUtf8, decodeText } from '../../src/files/decode.ts';

const TEXT = 'José’s €5\n';
const WINDOWS = Buffer.from('Jos\xe9\x92s \x805\n', 'latin1');
const MARKED = [
  ['UTF-8 with a BOM', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16LE', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
];

test.each([['UTF-8', Buffer.from(TEXT)], ['Windows-1252', WINDOWS], ...MARKED])('text in %s', (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

test.each(MARKED)('data in %s', (_, bytes) => expect(asUtf8(bytes)).toEqual(Buffer.from(TEXT)));

test('data with no BOM keeps its bytes, valid or not', () => expect(asUtf8(WINDOWS)).toBe(WINDOWS));
