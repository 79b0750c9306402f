// The letters of words, and the symbols that a word or a grid has a set number of.
import type { Column } from '../layout/columns.ts';
import type { Evidence } from './evidence.ts';
import { type Claim, type Findings, type Options, SURPRISING } from './findings.ts';

const PRINTABLE = Array.from({ length: 94 }, (_, at) => String.fromCharCode(33 + at));
const ALPHABETS = [
  { letters: 'abcdefghijklmnopqrstuvwxyz', name: /lower[- ]?case/i },
  { letters: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', name: /upper[- ]?case/i },
  { letters: '0123456789', name: /digits/i },
];

function tally(counts: Int32Array, { layout }: Evidence, { tokens, values }: Column, row: number): void {
  const { bytes } = layout.tokens;
  const start = layout.tokens.start(tokens[row] as number);
  for (let at = start + (values[row] as number) - 1; at >= start; at--)
    (counts[bytes[at] as number] as number)++;
}

/** Those that the tests use. Samples that use much of an alphabet, or whose statement names it, stand for all of it. */
export function lettersOf(column: Column, findings: Findings, onlySamples: boolean): string {
  const { evidence } = findings;
  const counts = new Int32Array(256);
  for (const row of evidence.rows(column.table)) tally(counts, evidence, column, row);

  const seen = PRINTABLE.filter((letter) => counts[letter.charCodeAt(0)]).join('');
  const whole = ALPHABETS.filter(({ letters, name }) => {
    const used = [...letters].filter((letter) => seen.includes(letter)).length;
    return (
      onlySamples &&
      (used > 5 || (used > 0 && findings.claimsOf('letters', [column]).some(({ text }) => name.test(text))))
    );
  });
  return PRINTABLE.filter(
    (letter) => seen.includes(letter) || whole.some(({ letters }) => letters.includes(letter)),
  ).join('');
}

/** Such as the zero that no long number starts with. */
export function findFirstLetters(column: Column, findings: Findings): void {
  const { evidence } = findings;
  const { tokens } = evidence.layout;
  const [anywhere, first, rows] = [new Int32Array(256), new Int32Array(256), evidence.rows(column.table)];
  for (const row of rows) {
    tally(anywhere, evidence, column, row);
    (first[tokens.bytes[tokens.start(column.tokens[row] as number)] as number] as number)++;
  }
  const total = anywhere.reduce((sum, count) => sum + count, 0);
  const isClaimed = findings.isClaimed('first', [column]);
  const isShunned = (code: number): boolean =>
    !first[code] &&
    (anywhere[code] as number) > 0 &&
    (isClaimed || (rows.length * (anywhere[code] as number)) / total > SURPRISING);
  const letters = PRINTABLE.filter((letter) => isShunned(letter.charCodeAt(0))).join('');
  // Drawing again finds only a start that is common.
  if (letters === '' || letters.length > 3 || (isClaimed && letters.length > 2)) return;
  findings.notFirst.set(column, letters);
  findings.keep(`${column.name} does not start with ${[...letters].join(' or ')}`, ['first'], [column]);
}

function mentions({ text }: Claim, letter: string): boolean {
  const words = text.replace(/\b(?:exactly|least|most|between|and) \d+|\.$/g, '').split(/[\s"'`]+/);
  return words.includes(letter) || (letter !== 'a' && words.includes(`${letter},`));
}

/** The symbols of a grid are counted over all its rows, and otherwise in each word. */
export function findSymbolCounts(column: Column, isGrid: boolean, letters: string, findings: Findings): void {
  const { evidence } = findings;
  const ranges = [...letters].map((letter) => ({
    letter,
    code: letter.charCodeAt(0),
    min: Number.POSITIVE_INFINITY,
    max: 0,
    holders: 0,
  }));
  const groups = isGrid
    ? evidence.groups(column.table)
    : Array.from(evidence.rows(column.table), (row) => [row, row + 1] as const);
  const counts = new Int32Array(256);
  let [units, cells, largest] = [0, 0, 0];
  for (const [first, end] of groups) {
    for (let row = first; row < end; row++) tally(counts, evidence, column, row);
    let size = 0;
    for (const range of ranges) {
      const count = counts[range.code] as number;
      counts[range.code] = 0;
      size += count;
      if (count > 0) range.holders++;
      if (count < range.min) range.min = count;
      if (count > range.max) range.max = count;
    }
    [units, cells, largest] = [units + 1, cells + size, Math.max(largest, size)];
  }
  if (units === 0 || letters.length < 2) return;
  const claims = findings.claimsOf('symbols', [column]);
  const isRare = isGrid ? cells >= 6 * units : units >= 5 && cells >= 3 * units * Math.min(letters.length, 4);
  if (
    !isGrid &&
    ranges.every(({ max }) => max === 1) &&
    (isRare || findings.isClaimed('distinct', [column])) &&
    largest > 1
  ) {
    findings.setOptions(column, {
      counts: { options: Object.fromEntries(ranges.map(({ letter }) => [letter, [0, 1]])) },
    });
    findings.keep(`no letter of ${column.name} occurs twice`, ['distinct'], [column]);
    return;
  }
  const options: Options = {};
  for (const { letter, min, max, holders } of ranges) {
    const own = claims.filter((claim) => mentions(claim, letter));
    const cap = own.flatMap(({ numbers }) => numbers).find((number) => number >= max && number < largest);
    const isWanted =
      own.length > 0 || (letters.length <= 4 && claims.some(({ text }) => /at least one/i.test(text)));
    if (
      max <= 2 &&
      (own.length > 0 ||
        (max === 1 && findings.isClaimed('distinct', [column]) && isGrid) ||
        (isRare &&
          ((min === max && (units > 1 || max === 1)) ||
            (holders >= 20 && ((max === 1 && isGrid) || letters.length < 10)))))
    )
      options[letter] = min === max ? min : [min, max];
    else if (cap !== undefined || (isWanted && min > 0)) options[letter] = [Math.min(min, 1), cap ?? 10 ** 9];
    else continue;
    const [least, most] = [options[letter]].flat() as number[];
    const count =
      most === undefined
        ? `exactly ${least}`
        : most === 10 ** 9
          ? `at least ${least}`
          : `${least} to ${most}`;
    findings.keep(`${column.name} has ${count} of "${letter}"`, ['symbols', 'distinct'], [column]);
  }
  if (Object.keys(options).length > 0) findings.setOptions(column, { counts: { options } });
}
