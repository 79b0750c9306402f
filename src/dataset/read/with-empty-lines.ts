// Empty lines mean nothing to the judge's own readers, but a program that reads line by line needs them: the
// line of a list with no items, or the one that a shape puts before each case.

import { readRange, type TextSource } from '../../files/text-source.ts';
import { type Layout, mayBeBlank } from '../../shape/types.ts';
import { skipSpace, trimmed } from '../ascii.ts';

const GAP_BYTES = 4096;

function mayEndBlank(layout: Layout): boolean {
  const last = layout.at(-1);
  if (!last) return false;
  // With no rows, a repeat leaves the line before it as the last.
  return last.kind === 'line'
    ? mayBeBlank(last)
    : mayEndBlank(last.layout) || mayEndBlank(layout.slice(0, -1));
}

/** The whole copies of a layout that a stretch holds, with the empty lines that belong at either end. */
export function withEmptyLines(source: TextSource, start: number, end: number, layout: Layout): Buffer[] {
  const stretch = readRange(source, start, end);
  const text = trimmed(stretch);
  const leading = layout.findIndex((block) => block.kind !== 'line' || block.fields.length > 0);
  let breaks = 1;
  if (mayEndBlank(layout)) {
    const textEnd = start + text.byteOffset - stretch.byteOffset + text.length;
    const after = readRange(source, textEnd, textEnd + GAP_BYTES);
    const gap = after.toString('latin1', 0, skipSpace(after, 0, after.length));
    const ofNextCopy = gap.length < after.length ? leading : 0;
    breaks = Math.max(1, (gap.match(/\r\n?|\n/g)?.length ?? 0) - ofNextCopy);
  }
  return [Buffer.alloc(Math.max(0, leading), '\n'), text, Buffer.alloc(breaks, '\n')];
}
