// Which fields are words, how long, and of which letters. A few samples cannot tell "101" from a number, or a
// word from a keyword, so here the statement corrects what was read from them.

import { apply, type Expression, fieldOf, fieldsOf, isOperation } from '../expression.ts';
import { type Column, columnsOf, isIndex, isNumeric, nodesOf, sizeColumnsOf } from '../layout/columns.ts';
import { wordColumn } from '../layout/read-column.ts';
import { type Alphabets, alphabetWith } from '../statement/alphabets.ts';
import { ALPHABETS } from '../statement/listings.ts';
import { ANY_WORD } from '../statement/phrases.ts';
import type { ValueListing } from '../statement/predicates.ts';
import type { Statement } from '../statement/read-statement.ts';
import { type Claim, relationsOf } from './claims.ts';
import { datePatternOf } from './dates.ts';
import type { Evidence } from './evidence.ts';
import { patternOf } from './patterns.ts';

/** No more rows than this are read for a pattern, and it has to hold in all. */
const MAX_PATTERNED_ROWS = 2000;
/** Samples with so many letters for each one of an alphabet would have shown them all. */
const LETTERS_TO_SHOW_EACH = 8;
const EACH_ROW_HAS =
  /\b(?:each|every) (?:line|row) (?:contains|has) (?:exactly|at least|at most) (?:one|two)\b/i;

/** Whether a listing allows each value of a field as a whole, or letter by letter. */
export function coverOf(
  { values }: ValueListing,
  column: Column,
  evidence: Evidence,
): 'values' | 'letters' | undefined {
  const texts = evidence.texts(column);
  if (texts.every((text) => values.includes(text))) return 'values';
  const letters = new Set([...values, ' ']);
  return texts.every((text) => [...text].every((letter) => letters.has(letter))) ? 'letters' : undefined;
}

/** Those that name the field, and then those that name none. */
function listingsOf(column: Column, claims: readonly Claim[]): ValueListing[] {
  // The story may use a name for something else, so it comes last.
  const ranked = claims.toSorted((left, right) => Number(!!left.isHint) - Number(!!right.isHint));
  const about = (
    isWanted: (named: readonly Column[], inSentence: readonly Column[]) => boolean,
  ): ValueListing[] =>
    ranked.flatMap(({ listings, columnsOf, columns }) =>
      listings.filter(({ variables }) => isWanted(columnsOf(variables), columns)),
    );
  const isOfAnother = (inSentence: readonly Column[]): boolean =>
    column.kind === 'word' && !inSentence.includes(column) && inSentence.some(({ kind }) => kind === 'word');
  return [
    ...about((named) => named.includes(column)),
    ...about(
      (named, inSentence) =>
        named.every((each) => isNumeric(each) && each !== column) && !isOfAnother(inSentence),
    ),
  ];
}

/** Its least and its greatest value, where the statement gives them as numbers. */
function statedEnds(column: Column, claims: readonly Claim[]): (Expression<Column> | undefined)[] {
  const bounds = relationsOf(claims).filter(({ op }) => op === '<=');
  return [1, 0].map(
    (side) =>
      bounds.find(({ of }) => fieldOf(of[side]) === column && typeof of[1 - side] === 'number')?.of[1 - side],
  );
}

/** The values of a number that always has two digits, such as an hour from 00 to 23. */
function paddedNumbers(column: Column, claims: readonly Claim[], evidence: Evidence): string[] | undefined {
  const [least, most] = statedEnds(column, claims);
  if (typeof least !== 'number' || typeof most !== 'number' || least < 0 || most < 10 || most > 99)
    return undefined;
  const values = Array.from({ length: most - least + 1 }, (_, at) => String(least + at).padStart(2, '0'));
  return evidence.texts(column).every((text) => values.includes(text)) ? values : undefined;
}

/** Of a word that the format shows letter by letter, `1 ≤ c_{i,j} ≤ 9` lists the digits. */
function digitsOf(column: Column, claims: readonly Claim[]): ValueListing[] {
  const [least, most] = statedEnds(column, claims);
  if (!column.isSpeltOut || typeof least !== 'number' || typeof most !== 'number' || most > 9) return [];
  return [{ variables: [], values: [...ALPHABETS.digits.slice(least, most + 1)] }];
}

function isLengthOf(column: Column, side: Expression<Column> | undefined): boolean {
  return fieldOf(side !== undefined && isOperation(side) && side.op === 'abs' ? side.of[0] : side) === column;
}

function settleLength(
  column: Column,
  earlier: readonly Column[],
  claims: readonly Claim[],
  evidence: Evidence,
): void {
  const relations = relationsOf(claims).filter(({ of }) => of.some((side) => isLengthOf(column, side)));
  const stated = relations
    .filter(
      (relation) =>
        relation.op === '=' && fieldsOf(relation).every((field) => column.table.isWithin(field.table)),
    )
    .filter((relation) => evidence.holds(relation, column.table))
    .flatMap(({ of }) => of.filter((side) => fieldsOf(side).every((field) => earlier.includes(field))));
  const isBounded = relations.some(({ op, of }) => op !== '=' && isLengthOf(column, of[0]));
  const saysSameLength = claims.some(({ topics }) => topics.includes('sameLength'));
  const alike = earlier
    .filter(({ kind, table }) => saysSameLength && kind === 'word' && table === column.table)
    .map((field) => apply('abs', { field }))
    .find((length) => evidence.holds({ op: '=', of: [{ field: column }, length] }, column.table));
  // A number that no sentence names, and that equals the length in every sample, is that length.
  const counter = fieldOf(column.length);
  const isCounted =
    column.isSpeltOut || (counter && !claims.some(({ columns }) => columns.includes(counter)));
  // A statement that calls a field a string would say so if its length changed with the row's number.
  const isByChance =
    fieldsOf(column.length ?? 0).some(isIndex) &&
    claims.some(({ strings, columnsOf }) => columnsOf(strings).includes(column));
  column.length = stated[0] ?? alike ?? ((isBounded || isByChance) && !isCounted ? undefined : column.length);
}

/** The words that the statement quotes in the same way as those of the samples, if it quotes them all. */
function keywordsLike(
  texts: readonly string[],
  { phrases }: Alphabets,
  taken: ReadonlySet<string>,
): string[] | undefined {
  const own = phrases.find((words) => words.includes(texts[0] as string));
  const place = own?.indexOf(texts[0] as string) ?? 0;
  const alike = phrases.flatMap((words) => (words.length === own?.length ? (words[place] as string) : []));
  const isOwn = (word: string): boolean => texts.includes(word) || !taken.has(word);
  return own && texts.every((text) => alike.includes(text))
    ? [...new Set(alike)].filter(isOwn).sort()
    : undefined;
}

/** The words that the statement enumerates together with those of the samples, as in "S, M, L or XL". */
function keywordsAmong(texts: readonly string[], { enumerations }: Alphabets): string[] | undefined {
  // One word may be there by chance, and single letters may be a list of variables.
  if (texts.length < 2 || texts.every(({ length }) => length === 1)) return undefined;
  // A run may begin or end with a word of the sentence around it, which capitals tell from the keywords.
  const isCapitalised = (word: string): boolean => /[A-Z]/.test(word);
  return enumerations
    .find((words) => texts.every((text) => words.includes(text)))
    ?.filter((word) => isCapitalised(word) || !texts.every(isCapitalised))
    .sort();
}

/** For a word or a text whose letters are not listed as its own. */
function likelyLetters(texts: readonly string[], { stated, ofStory }: Alphabets): string | undefined {
  const seen = texts.join('').replaceAll(' ', '');
  const mayLackSome = seen.length < LETTERS_TO_SHOW_EACH * ofStory.length;
  const covering = alphabetWith(seen, stated) ?? alphabetWith(seen, mayLackSome ? [ofStory] : []);
  // Prose calls signs by all sorts of names, so a word may have some beside the alphabets that it is said to have.
  const named = alphabetWith(seen.replace(/[^A-Za-z\d]/g, ''), /[A-Za-z\d]/.test(seen) ? stated : []);
  return covering ?? (named && named + seen);
}

function followStatement(
  evidence: Evidence,
  claims: readonly Claim[],
  statement: Statement | undefined,
): void {
  const { head, cases, tokens } = evidence.layout;
  const columns = columnsOf([...head, cases]);
  const sizes = sizeColumnsOf(nodesOf([...head, cases]));
  const strings = claims.flatMap(({ strings, columnsOf, isHint }) =>
    // The story may use a name for something else.
    [...columnsOf(strings), ...columnsOf([ANY_WORD]).filter(isNumeric)].filter(
      (column) =>
        !isHint ||
        !isNumeric(column) ||
        !claims.some((each) => !each.isHint && each.columns.includes(column)),
    ),
  );
  const taken = new Set(columns.flatMap((column) => (isNumeric(column) ? [] : evidence.texts(column))));
  for (const column of columns.filter(({ kind }) => kind === 'text'))
    column.likelyLetters = statement && likelyLetters(evidence.texts(column), statement.alphabets);
  for (const column of columns.filter((each) => !sizes.has(each) && each.kind !== 'text')) {
    const isString = strings.includes(column) || column.isSpeltOut;
    if (isNumeric(column) && !isString) continue;
    const numbers = Float64Array.from(column.tokens, (token) => tokens.values[token] as number);
    const isCompared = claims.some(
      (claim) => claim.columns.includes(column) && /[≤<]/.test(claim.text) && !/[|∣]|length/.test(claim.text),
    );
    if (!isString && isCompared && numbers.every(Number.isInteger)) {
      Object.assign(column, wordColumn(tokens, column), { kind: 'int', values: numbers });
      continue;
    }
    const padded = isCompared ? paddedNumbers(column, claims, evidence) : undefined;
    if (padded) {
      Object.assign(column, wordColumn(tokens, column), { kind: 'choice', options: padded, isListed: true });
      continue;
    }
    const listing = [...listingsOf(column, claims), ...digitsOf(column, claims)].find((each) =>
      coverOf(each, column, evidence),
    );
    const hasLength =
      column.isSpeltOut ||
      relationsOf(claims).some(
        ({ op, of }) => op !== '!=' && op !== 'or' && fieldsOf({ op, of }).includes(column),
      );
    if (listing && coverOf(listing, column, evidence) === 'values' && !hasLength) {
      const options = listing.values.filter((value) => /^[!-~]+$/.test(value));
      Object.assign(column, wordColumn(tokens, column), { kind: 'choice', options, isListed: true });
      continue;
    }
    // Values that the statement itself spells out are keywords, however it lists them.
    const texts = evidence.texts(column);
    const isSpelt = !isString && texts.length > 2 && texts.every((text) => statement?.inputWords.has(text));
    const alphabets = listing || column.isSpeltOut ? undefined : statement?.alphabets;
    const keywords =
      alphabets &&
      (keywordsLike(texts, alphabets, taken) ?? (hasLength ? undefined : keywordsAmong(texts, alphabets)));
    if (keywords || isSpelt) {
      const options = [...new Set(keywords ?? texts.sort())];
      Object.assign(column, wordColumn(tokens, column), { kind: 'choice', options });
      continue;
    }
    // A keyword is a word that keeps coming back.
    const isKeyword =
      column.options &&
      (2 * column.options.length <= column.values.length || column.values.every((length) => length === 1));
    if (isKeyword && !listing && !hasLength) continue;
    if (column.kind !== 'word') Object.assign(column, wordColumn(tokens, column));
    const letters = listing?.values.filter((value) => /^[!-~]$/.test(value)).join('');
    if (letters)
      Object.assign(column, { letters, isListed: true, isOnce: listing?.isOnce, example: undefined });
    else column.likelyLetters = statement && likelyLetters(texts, statement.alphabets);
    column.isCountedByRow = claims.some(
      ({ topics, text }) => topics.includes('symbols') && EACH_ROW_HAS.test(text),
    );
    settleLength(column, columns.slice(0, columns.indexOf(column)), claims, evidence);
  }
}

/** Changes the columns in place. Full tests show their words better than a statement does. */
export function settleWords(
  evidence: Evidence,
  claims: readonly Claim[],
  onlySamples: boolean,
  statement: Statement | undefined,
): void {
  if (onlySamples) followStatement(evidence, claims, statement);
  for (const column of columnsOf(evidence.layout.cases.blocks)) {
    if (column.kind !== 'word' || column.isListed || column.values.length > MAX_PATTERNED_ROWS) continue;
    const texts = evidence.texts(column);
    const date = datePatternOf(texts, statement?.template);
    // Some count is as large as a date is long only by chance.
    if (date && onlySamples) column.length = undefined;
    if (column.table.depth > 1 && column.length !== undefined) continue;
    const named = (onlySamples && statement?.alphabets.single) || [];
    column.pattern = date ?? patternOf(texts, named);
  }
}
