// The letters of words, and the symbols that a word or a grid has a set number of.

import { joined, plusConstant } from '../expression.ts';
import { type Column, columnsOf } from '../layout/columns.ts';
import { ALPHABETS } from '../statement/listings.ts';
import { inBrackets } from '../statement/spellings.ts';
import { EACH_LETTER_ONCE } from '../statement/topics.ts';
import type { Claim } from './claims.ts';
import type { Evidence } from './evidence.ts';
import { type Findings, isAbout, type Options } from './findings.ts';
import { I, type ItemPlace, item, J, keepItemRule, listsAround } from './items.ts';
import { timesIn } from './occurrences.ts';
import { SURPRISING } from './trust.ts';

const PRINTABLE = Array.from({ length: 94 }, (_, at) => String.fromCharCode(33 + at));
/** Stands for no upper limit on a count. */
const MANY = 10 ** 9;
const OF_LETTERS = /letter|character|digit|symbol/;
const OF_WHOLE_WORDS = /\b(?:names|strings|words)\b/;
const SHORT_ALPHABET = /\b(?:first (\w)|(\w) first) (?:\w+ ){0,3}letters\b/;

function tally(counts: Int32Array, { layout }: Evidence, { tokens, values }: Column, row: number): void {
  const { bytes } = layout.tokens;
  const start = layout.tokens.start(tokens[row] as number);
  for (let at = start + (values[row] as number) - 1; at >= start; at--)
    (counts[bytes[at] as number] as number)++;
}

/**
 * Those that the statement lists, or the tests use. Samples that use much of an alphabet stand for all of it.
 */
export function lettersOf(column: Column, { evidence, trust, absentLetters }: Findings): string {
  const counts = new Int32Array(256);
  for (const row of evidence.rows(column.table)) tally(counts, evidence, column, row);
  const seen = PRINTABLE.filter((letter) => counts[letter.charCodeAt(0)]);
  const whole = Object.values(ALPHABETS).filter(
    (letters) =>
      trust.onlySamples &&
      seen.filter((letter) => letters.includes(letter)).length > Math.min(5, letters.length / 3),
  );
  const patterned = column.pattern?.places.join('').replace(/\d/, trust.isLoose ? ALPHABETS.digits : '$&');
  const likely = trust.doubted?.has(column) ? undefined : column.likelyLetters;
  const allowed = column.letters ?? patterned ?? likely ?? seen.join('') + whole.join('');
  const absent = absentLetters.flatMap((each) => (each.column === column ? each.letter : []));
  return PRINTABLE.filter((letter) => allowed.includes(letter) && !absent.includes(letter)).join('');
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
  const needed = findings.needed([column], SURPRISING) && Math.max(SURPRISING, findings.needed([column], 0));
  const isShunned = (code: number): boolean =>
    !first[code] && (rows.length * (anywhere[code] as number)) / total > needed;
  const letters = PRINTABLE.filter((letter) => isShunned(letter.charCodeAt(0)));
  // Drawing again finds only a start that is common.
  if (letters.length === 0 || letters.length > 3) return;
  findings.spell(
    column,
    `^[^${inBrackets(letters.join(''))}]`,
    `does not start with ${letters.join(' or ')}`,
    true,
  );
}

/** The letters of a word are among so many at the start of their alphabet. */
function keepShortAlphabet(column: Column, count: Column, first: string, findings: Findings): boolean {
  const letter = item(column, ...listsAround(column).map(() => I), J);
  const isEarly = { op: '<', of: [letter, plusConstant(item(count), first.charCodeAt(0))] } as const;
  return keepItemRule(isEarly, `${column.name} has only the first ${count.name} letters`, findings);
}

/**
 * For words that stand one to a row. Two bounds say it, since an equation would be mended as one of numbers.
 */
export function keepOneLength(column: Column, findings: Findings): boolean {
  const lengths = [item(column, I), item(column, plusConstant(I, 1))];
  const areEqual = joined<ItemPlace>('and', [
    { op: '<=', of: lengths },
    { op: '<=', of: lengths.toReversed() },
  ]);
  return keepItemRule(areEqual, `each ${column.name} has the same length`, findings);
}

/** Whether a sentence says that words have only the first k letters of an alphabet, as the samples do. */
export function applyShortAlphabet(claim: Claim, words: readonly Column[], findings: Findings): boolean {
  const [count] = claim.columnsOf(SHORT_ALPHABET.exec(claim.text)?.slice(1).filter(Boolean) ?? []);
  if (count?.kind !== 'int' || count.table.depth > 1) return false;
  const kept = words.filter((column) => {
    const first = /[a-z]/.test(findings.evidence.texts(column).join('')) ? 'a' : 'A';
    return column.table.depth < 3 && keepShortAlphabet(column, count, first, findings);
  });
  return kept.length > 0;
}

function mentions({ text, literals, columns }: Claim, letter: string): boolean {
  const words = text.replace(/\b(?:exactly|least|most|between|and) \d+|\.$/g, '').split(/[\s"'`]+/);
  if (literals.length > 0) return literals.includes(letter);
  const isName = columns.some(({ name }) => name === letter);
  return letter !== 'a' && !isName && (words.includes(letter) || words.includes(`${letter},`));
}

/**
 * The field that a sentence gives as a letter's count, as in "at least K `o`". `counts` has one for each
 * case.
 */
function statedCount(
  letter: string,
  column: Column,
  counts: readonly number[],
  { claims, evidence }: Findings,
): { field: Column; isLeast: boolean } | undefined {
  const { cases } = evidence.layout;
  const earlier = columnsOf(cases.blocks).slice(0, columnsOf(cases.blocks).indexOf(column));
  const rows = evidence.rows(cases.table);
  return claims
    .flatMap((claim) =>
      claim.letterCounts
        .filter((each) => each.letter === letter && isAbout(claim, [column]))
        .flatMap(({ variable, isLeast }) => claim.columnsOf([variable]).map((field) => ({ field, isLeast }))),
    )
    .find(({ field, isLeast }) => {
      const isMet = (count: number, at: number): boolean =>
        isLeast
          ? count >= (field.values[rows[at] as number] as number)
          : count === field.values[rows[at] as number];
      return (
        earlier.includes(field) &&
        field.table === cases.table &&
        counts.length === rows.length &&
        counts.every(isMet)
      );
    });
}

/** With only samples, a sentence that names no field must speak of letters, since any word may lack repeats by chance. */
function mayBeOfLetters({ text, columns }: Claim, { trust }: Findings): boolean {
  if (OF_LETTERS.test(text)) return true;
  return !OF_WHOLE_WORDS.test(text) && (!trust.onlySamples || columns.length > 0);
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
  const tallies = new Map([...letters].map((letter) => [letter, [] as number[]]));
  let [units, cells, largest] = [0, 0, 0];
  for (const [first, end] of groups) {
    for (let row = first; row < end; row++) tally(counts, evidence, column, row);
    let size = 0;
    for (const range of ranges) {
      const count = counts[range.code] as number;
      counts[range.code] = 0;
      size += count;
      if (findings.trust.onlySamples) tallies.get(range.letter)?.push(count);
      if (count > 0) range.holders++;
      if (count < range.min) range.min = count;
      if (count > range.max) range.max = count;
    }
    [units, cells, largest] = [units + 1, cells + size, Math.max(largest, size)];
  }
  if (units === 0 || letters.length < 2) return;
  const claims = findings.claimsOf('symbols', [column]);
  const needed = findings.needed([column], SURPRISING, true);
  const isRoomy = isGrid
    ? cells >= 6 * units
    : units >= 5 && cells >= 3 * units * Math.min(letters.length, 4);
  const isRare = Number.isFinite(needed) && (isRoomy || (needed === 0 && units > 1));
  // Of a list of words, "distinct" says that no two words are the same.
  const isAlone = isGrid || column.table.depth < 2 || !findings.trust.onlySamples;
  const isDistinct = findings
    .claimsOf('distinct', [column])
    .some((claim) => (isAlone && mayBeOfLetters(claim, findings)) || EACH_LETTER_ONCE.test(claim.text));
  if (
    !isGrid &&
    ranges.every(({ max }) => max <= 1) &&
    (isRare || isDistinct || column.isOnce) &&
    largest > 1
  ) {
    const counts = Object.fromEntries(ranges.map(({ letter }) => [letter, [0, 1]]));
    findings.setOptions(column, { counts: { options: counts } });
    findings.keep(
      `no letter of ${column.name} occurs twice`,
      ['distinct'],
      [column],
      !isDistinct && !column.isOnce,
    );
    return;
  }
  // Among many letters, some occur once in a few samples by chance, and most of all those of a whole alphabet.
  const mayBeMarks = letters.length < 10 || !findings.trust.onlySamples;
  const plainLetters = Object.values(ALPHABETS)
    .filter((all) => !mayBeMarks && letters.includes(all))
    .join('');
  const options: Options = {};
  for (const { letter, min, max, holders } of ranges) {
    const own = claims.filter((claim) => mentions(claim, letter));
    const count = statedCount(letter, column, tallies.get(letter) as number[], findings);
    if (count) {
      options[letter] = count.isLeast ? [{ field: count.field }, MANY] : { field: count.field };
      const text = `${column.name} has ${count.isLeast ? 'at least' : 'exactly'} ${count.field.name} of "${letter}"`;
      findings.keep(text, ['symbols'], [column]);
      findings.countedLetters.add(letter);
      continue;
    }
    const saysLeast = (each: readonly Claim[]): boolean => each.some(({ text }) => /at least/i.test(text));
    const cap = own.flatMap(({ numbers }) => numbers).find((number) => number >= max && number < largest);
    const statedLeast = Math.max(
      1,
      ...own.map(({ text }) => (/at least/.test(text) && timesIn(text)?.least) || 1),
    );
    const isAlwaysFew =
      (min === max && units >= 2 * max - 1 && !plainLetters.includes(letter)) ||
      (holders >= 20 && ((max === 1 && isGrid) || letters.length < 10));
    const isFew =
      own.length > 0
        ? !saysLeast(own)
        : max > 0 && ((max === 1 && isDistinct && isGrid && mayBeMarks) || (isRare && isAlwaysFew));
    const isWanted =
      own.length > 0 ||
      (letters.length <= 4 && (needed === 0 || (saysLeast(claims) && !findings.trust.onlySamples)));
    if (max <= 2 && isFew) options[letter] = min === max ? min : [min, max];
    else if (cap !== undefined || (isWanted && min > 0))
      options[letter] = [
        cap !== undefined && !saysLeast(own) && findings.trust.onlySamples ? 0 : Math.min(min, statedLeast),
        cap ?? MANY,
      ];
    else continue;
    const [least, most] = [options[letter]].flat() as number[];
    const amount =
      most === undefined ? `exactly ${least}` : most === MANY ? `at least ${least}` : `${least} to ${most}`;
    findings.guess(`${column.name} has ${amount} of "${letter}"`, ['symbols', 'distinct'], [column]);
  }
  if (Object.keys(options).length > 0) findings.setOptions(column, { counts: { options } });
}
