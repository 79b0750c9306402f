// Reads rows that each start with a keyword. The kernel sorts them by kind, a stretch at a time, and each kind
// then has a loop of its own, in which nothing depends on what the next row will be.
import type { Repeat } from '../../shape/types.ts';
import type { TokenSpace } from '../read/token-space.ts';
import { type Code, type Member, membersOf } from './code.ts';

const [MAX_KINDS, MAX_KEYWORD_BYTES] = [8, 7];
const STRETCH_ROWS = 2048;
/** Where the kernel's lists lie in a space's spare room, in words. It writes a little past the end of each. */
const [STARTS, LIST, KEYWORDS] = [0, 2 * STRETCH_ROWS, 4 * STRETCH_ROWS];

export interface RowKind {
  readonly keyword: string;
  /** Those after the keyword. */
  readonly members: readonly Member[];
}

/** Undefined unless the rows are of a few short kinds, and can be read in any order. */
export function rowKindsOf(block: Repeat): RowKind[] | undefined {
  const [key, ...others] = membersOf(block);
  if (block.structure?.rowStart?.kind !== 'variants' || key?.type.kind !== 'choice') return undefined;
  const { options } = key.type;
  // The letters of words are checked in one sweep from the start of the input to its end.
  const hasWords = others.some(({ type }) => type.kind === 'word' || type.kind === 'list');
  const areShort = options.every((each) => Buffer.byteLength(each) <= MAX_KEYWORD_BYTES);
  if (hasWords || !areShort || options.length > MAX_KINDS) return undefined;
  return options.map((keyword) => ({
    keyword,
    members: others.flatMap((member) => (member.when?.is === keyword ? { ...member, when: undefined } : [])),
  }));
}

/**
 * Statements in a reader that pass `length` rows. `readRow` gives those that read the row at a place, from the
 * token after its keyword.
 */
export function keywordRowsSource(
  code: Code,
  { kernel, input, marks, ends, spare }: TokenSpace,
  kinds: readonly RowKind[],
  length: string,
  readRow: (kind: RowKind, place: string) => string,
): string {
  const [done, rows, after, unread, place] = code.variables();
  const words = code.constant(new Int32Array(spare.buffer, spare.byteOffset, KEYWORDS));
  const [starts, list, keywords] = [STARTS, LIST, KEYWORDS].map((word) => spare.byteOffset + 4 * word);
  const listKeyword = code.constant(kernel.listKeyword);
  const loops = kinds.map((kind) => {
    const bytes = Buffer.from(kind.keyword.padEnd(8));
    return `{
      const listed = ${listKeyword}(${rows}, ${keywords}, ${bytes.readInt32LE(0)}, ${bytes.readInt32LE(4)}, ${list});
      ${unread} -= listed;
      for (let entry = 0; entry < listed; entry++) {
        const row = ${words}[${LIST} + entry], ${place} = (${done} + row) | 0;
        line = ${words}[${STARTS} + row]; t = (line + 1) | 0;
        ${readRow(kind, place)}
      }
    }`;
  });
  const addresses = [input, marks, ends].map(({ byteOffset }) => byteOffset).join(', ');
  return `
    for (let ${done} = 0; ${done} < ${length}; ${done} += ${STRETCH_ROWS}) {
      const ${rows} = Math.min(${length} - ${done}, ${STRETCH_ROWS});
      const ${after} = ${code.constant(kernel.findKeywords)}(${addresses}, t, tokens, ${rows}, ${starts}, ${keywords});
      if (${after} === 0 || (marks[t] & 1) === 0) break stop;
      let ${unread} = ${rows};
      ${loops.join('')}
      if (${unread} !== 0) break stop;
      t = ${after};
    }`;
}
