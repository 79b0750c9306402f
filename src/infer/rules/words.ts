// Which fields are words, how long, and of which letters. A few samples cannot tell "101" from a number, or a
// word from a keyword, so here the statement corrects what was read from them.
import { type Expression, fieldOf, fieldsOf, isOperation } from '../expression.ts';
import { type Column, columnsOf, isNumeric, nodesOf, sizeColumnsOf } from '../layout/columns.ts';
import { wordColumn } from '../layout/read-column.ts';
import { ALPHABETS } from '../statement/listings.ts';
import type { ValueListing } from '../statement/predicates.ts';
import { type Claim, relationsOf } from './claims.ts';
import type { Evidence } from './evidence.ts';
import { patternOf } from './patterns.ts';

/** No more rows than this are read for a pattern, and it has to hold in all. */
const MAX_PATTERNED_ROWS = 2000;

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
  const about = (isWanted: (named: Column[]) => boolean): ValueListing[] =>
    ranked.flatMap(({ listings, columnsOf }) =>
      listings.filter(({ variables }) => isWanted(columnsOf(variables))),
    );
  return [
    ...about((named) => named.includes(column)),
    ...about((named) => !named.some((each) => !isNumeric(each) || each === column)),
  ];
}

/** Of a word that the format shows letter by letter, `1 ≤ c_{i,j} ≤ 9` lists the digits. */
function digitsOf(column: Column, claims: readonly Claim[]): ValueListing[] {
  const bounds = relationsOf(claims).filter(({ op }) => op === '<=');
  const [least, most] = [1, 0].map(
    (side) =>
      bounds.find(({ of }) => fieldOf(of[side]) === column && typeof of[1 - side] === 'number')?.of[1 - side],
  );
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
  column.length = stated[0] ?? (isBounded && !column.isSpeltOut ? undefined : column.length);
}

function followStatement(
  evidence: Evidence,
  claims: readonly Claim[],
  inputWords: ReadonlySet<string>,
): void {
  const { head, cases, tokens } = evidence.layout;
  const columns = columnsOf([...head, cases]);
  const sizes = sizeColumnsOf(nodesOf([...head, cases]));
  const strings = claims.flatMap(({ strings, columnsOf, isHint }) =>
    // The story may use a name for something else.
    columnsOf(strings).filter(
      (column) =>
        !isHint ||
        !isNumeric(column) ||
        !claims.some((each) => !each.isHint && each.columns.includes(column)),
    ),
  );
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
    if (!isString && texts.length > 2 && texts.every((text) => inputWords.has(text))) {
      Object.assign(column, wordColumn(tokens, column), { kind: 'choice', options: texts.sort() });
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
    settleLength(column, columns.slice(0, columns.indexOf(column)), claims, evidence);
  }
}

/** Changes the columns in place. Full tests show their words better than a statement does. */
export function settleWords(
  evidence: Evidence,
  claims: readonly Claim[],
  onlySamples: boolean,
  inputWords: ReadonlySet<string> = new Set(),
): void {
  if (onlySamples) followStatement(evidence, claims, inputWords);
  for (const column of columnsOf(evidence.layout.cases.blocks)) {
    const isCounted = column.table.depth > 1 && column.length !== undefined;
    if (column.kind !== 'word' || column.isListed || isCounted || column.values.length > MAX_PATTERNED_ROWS)
      continue;
    column.pattern = patternOf(evidence.texts(column));
  }
}
