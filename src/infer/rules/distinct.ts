// Lists and rows that hold nothing twice, and single words or points that differ.
import { apply, fieldsOf, joined, plusConstant, rangeOf } from '../expression.ts';
import {
  type Column,
  evaluator,
  type InferredList,
  isNumeric,
  memberColumns,
  type Rows,
} from '../layout/columns.ts';
import type { SampleTokens } from '../layout/tokens.ts';
import { EACH_LETTER_ONCE, OF_PAIRS } from '../statement/topics.ts';
import { type Bounds, isSame } from './bounds.ts';
import type { Claim } from './claims.ts';
import { type Findings, isAbout, isSaidOf, type KeptRule } from './findings.ts';
import { I, type ItemPlace, item, J, K, keepItemRule, L } from './items.ts';
import { guessOccurrences, keepOccurrences } from './occurrences.ts';
import { SURPRISING } from './trust.ts';

/** A point in a row of three values is mostly the first two, with a weight after it. */
const OF_POINTS = /\b(?:points?|coordinates?|positions?|locations?|cells?|fields?|squares?)\b/;
/** In a row with a word, these are that word. */
const OF_NAMES = /\b(?:\w*names?|handles|titles|logins)\b/;
const MOST_COORDINATES = 3;
const MOST_SINGLE_POINTS = 4;
/** Such things are whole rows. */
const OF_ROWS =
  /\b(?:pairs?|segments|intervals|edges?|roads?|arcs|lines|intersections|both|simultaneously|same \w+ and)\b/;

const OF_ALL_ITEMS =
  /\ball (?:the )?(?:numbers|values|elements|integers|\w_\{i,? ?j\})|^\w_\{i,? ?j\}(?:'s)? are /i;
const OF_ONE_ROW = /\b(?:each|every|same|one) (?:row|line)/;

const OF_ONE_EDGE = /\b(?:edge|road)\b/;
/** The things themselves differ, and not some property of theirs. */
const ALL_DIFFER =
  /(?:^|that,? )[Aa]ll (?:(?:of|the|these|given|\w) )*(\w+s) (?:in the input )?(?:are|will be) (?:pairwise )?(?:distinct|different)\.$/;

/** It says that things differ in one respect, and names no field. */
function isOfOneProperty(claim: Claim): boolean {
  return (
    claim.topics.includes('distinct') &&
    isAbout(claim, []) &&
    /\bhave (?:pairwise )?(?:different|distinct) (?!coord|pos|loc)/.test(claim.text)
  );
}

/** 52 bits from the row's tokens. A collision can only lose a rule. */
function hashOf(tokens: SampleTokens, columns: readonly Column[], row: number): number {
  let [low, high] = [0, 0];
  for (const column of columns) {
    let at = tokens.start(column.tokens[row] as number);
    for (let byte = 33; byte > 32; at++) {
      byte = Math.max(32, tokens.bytes[at] as number);
      low = Math.imul(low ^ byte, 16_777_619);
      high = Math.imul(high + byte, 0x5bd1e995) ^ (high >>> 13);
    }
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

export function hasRepeats(keys: Float64Array): boolean {
  return keys.sort().some((key, at) => key === keys[at - 1]);
}

export function areDistinct({ evidence }: Findings, columns: readonly Column[]): boolean {
  const { tokens } = evidence.layout;
  for (const [first, end] of evidence.groups((columns[0] as Column).table))
    if (hasRepeats(new Float64Array(end - first).map((_, at) => hashOf(tokens, columns, first + at))))
      return false;
  return true;
}

/** How many pairs of equal rows chance would have given. */
function expectedRepeats({ evidence }: Findings, bounds: Bounds, columns: readonly Column[]): number {
  const { table } = columns[0] as Column;
  const choices = columns.map((column) => {
    if (column.options) return () => column.options?.length as number;
    const [min, max] = [evaluator(bounds.bound(column, 0), table), evaluator(bounds.bound(column, 1), table)];
    if (column.kind === 'word') return (row: number) => 4 ** (column.values[row] as number);
    return (row: number) => (max(row) - min(row)) * 10 ** (column.places ?? 0) + 1;
  });
  let repeats = 0;
  for (const [first, end] of evidence.groups(table))
    repeats +=
      ((end - first) * (end - first - 1)) /
      2 /
      choices.reduce((product, count) => product * Math.max(1, count(end - 1)), 1);
  return repeats;
}

/** For a field of a list within rows: that no value is in two rows. */
function keepRowsApart(column: Column, findings: Findings): boolean {
  const apart = joined<ItemPlace>('or', [
    { op: '<=', of: [K, I] },
    { op: '!=', of: [item(column, I, J), item(column, K, L)] },
  ]);
  return keepItemRule(apart, `no ${column.name} is in two rows`, findings);
}

/** For two fields of a row: that no row has the values of another, the other way round. */
function keepPairsUnordered([one, other]: readonly [Column, Column], findings: Findings): boolean {
  const apart = joined<ItemPlace>('or', [
    { op: '<=', of: [J, I] },
    { op: '!=', of: [item(one, I), item(other, J)] },
    { op: '!=', of: [item(other, I), item(one, J)] },
  ]);
  return keepItemRule(apart, `no (${one.name}, ${other.name}) occurs the other way round too`, findings);
}

/** Rows that are edges, though no graph could be declared for them, as where the nodes are always five. */
function keepAsEdges(ends: readonly [Column, Column], bounds: Bounds, findings: Findings): void {
  const [one, other] = ends;
  const isAscending = bounds.isKnown(other, 0, plusConstant({ field: one }, 1));
  const areAlike = isSame(bounds.bound(one, 1), bounds.bound(other, 1));
  if (areAlike && !isAscending) keepPairsUnordered(ends, findings);
  const differ = { op: '!=', of: ends.map((field) => ({ field })) } as const;
  const forbidsLoops = findings.claimsOf('simple', ends).some(({ text }) => /loop|simple/.test(text));
  if (forbidsLoops && !findings.evidence.holds(differ, one.table)) return;
  if (forbidsLoops && !isAscending) findings.require(one.table, differ, []);
  findings.keep('', ['simple'], ends);
}

/**
 * A list has no more distinct items than there are to choose from, less any that are `excluded`. Without this
 * bound, each list that is too long would be drawn to its end before it is given up.
 */
export function boundByChoices(
  { table, count }: InferredList | Rows,
  key: readonly Column[],
  bounds: Bounds,
  findings: Findings,
  excluded = 0,
): void {
  if (
    !findings.trust.onlySamples ||
    !key.every((column) => column.kind === 'int' && bounds.has(column, 1) && !bounds.isGuessed(column))
  )
    return;
  const choices = key
    .map((column) => plusConstant(apply('-', bounds.bound(column, 1), bounds.bound(column, 0)), 1))
    .reduce((product, each) => apply('*', product, each));
  const fits = { op: '<=', of: [count, plusConstant(choices, -excluded)] } as const;
  const { parent } = table;
  const isOfCase = fieldsOf(fits).every((field) => field.table === parent);
  const isImplied = rangeOf(fits, bounds.range)[0] === 1;
  if (parent && isOfCase && !isImplied && findings.evidence.holds(fits, parent)) bounds.addRelation(fits);
}

export function findDistinct(node: InferredList | Rows, bounds: Bounds, findings: Findings): void {
  const members = memberColumns(node).filter(({ kind }) => kind !== 'text');
  if (findings.evidence.rows(node.table).length === 0) return;
  // What is said of the letters within a word does not make the words differ.
  const isOfWords = members.some(
    ({ kind, values }) => kind === 'word' && values.some((length) => length > 1),
  );
  const claims = [
    ...findings.claimsOf('distinct', members),
    ...findings.claimsOf('permutation', members),
    ...(members.length > 1 ? findings.claimsOf('simple', members) : []),
  ].filter(({ hasProse, text }) => hasProse && !(isOfWords && EACH_LETTER_ONCE.test(text)));
  // "All names are different" speaks of a field in the plural.
  const named = claims.map(({ columns, text }) =>
    members.filter(
      (member) => columns.includes(member) || (member.name.length > 2 && text.includes(` ${member.name}s `)),
    ),
  );
  const pairs = members.slice(1).map((member, place) => [members[place] as Column, member]);
  const keys = [...members.map((member) => [member]), ...pairs, members].filter((key) => key.length > 0);
  const isWeighted = members.length === 3 && !/^z/i.test(members[2]?.name ?? '');
  // A place on a line is x alone, whatever else its row has.
  const onLine = members.some(({ name }) => /^y/i.test(name))
    ? []
    : members.filter(({ name }) => /^x$/i.test(name));
  const inPlane = members.filter(({ name }) => /^[xy]$/i.test(name));
  const isFlat = inPlane.length === 2 && !members.some(({ name }) => /^z/i.test(name));
  const places = [
    ...(onLine.length > 0 ? [onLine] : []),
    ...(isFlat ? [inPlane] : []),
    ...(isWeighted ? pairs.slice(0, 1) : []),
  ];
  const isOfPairs = claims.some(
    ({ text, topics }) => OF_PAIRS.test(text) || OF_ONE_EDGE.test(text) || topics.includes('simple'),
  );
  const isSurprising = (key: Column[]): boolean =>
    expectedRepeats(findings, bounds, key) >= findings.needed(key, SURPRISING / 1.5) * 1.5;
  // In large values a single field is distinct by chance, so a vague claim is taken for the whole row.
  const key = [
    ...named.filter((each) => each.length > 0).sort((left, right) => left.length - right.length),
    ...(claims.some(({ text }) => OF_NAMES.test(text))
      ? members
          .filter(({ kind }) => kind === 'word')
          .slice(0, 1)
          .map((each) => [each])
      : []),
    ...keys.filter((each) => !findings.trust.doubted && isSurprising(each)),
    ...(claims.some(({ text }) => OF_POINTS.test(text)) ? places : []),
    ...(isOfPairs ? pairs.slice(0, 1).filter((pair) => pair.every(isNumeric)) : []),
    ...(claims.length > 0 ? keys.slice(-1) : []),
    ...keys.filter((each) => each.length === members.length && isSurprising(each)),
  ].find((each) => areDistinct(findings, each));
  if (!key) return;
  const names = key.map(({ name }) => name);
  findings.setOptions(node.table, { distinct: names });
  if (key.length > 1) boundByChoices(node, key, bounds, findings);
  const [only, other] = key;
  const isInRows = node.table.depth === 3;
  const isOfAllRows = claims.some(({ text }) => OF_ALL_ITEMS.test(text) && !OF_ONE_ROW.test(text));
  if (only && !other && isInRows && isOfAllRows) keepRowsApart(only, findings);
  if (isOfPairs && only?.kind === 'int' && other?.kind === 'int')
    keepAsEdges([only, other], bounds, findings);
  const text = `no ${names.length > 1 ? `(${names.join(', ')})` : names[0]} occurs twice${isInRows ? ' in one row' : ''}`;
  // That whole rows differ is the least that a sentence can mean, and it may be about one of their fields.
  const isAllThatIsSaid = (claim: Claim): boolean =>
    claim.topics.includes('simple') ||
    (key.every((field) => claim.columns.includes(field)) &&
      !/\bif\b/.test(claim.text.replace(/\(.*\)/, ''))) ||
    !claim.hasWords ||
    OF_ROWS.test(claim.text) ||
    claim.countedNouns.has(ALL_DIFFER.exec(claim.text)?.[1] ?? '') ||
    (key.length <= MOST_COORDINATES && (OF_POINTS.test(claim.text) || /coincide/.test(claim.text)));
  if (key.length > 1 && findings.trust.onlySamples && claims.length > 0 && !claims.some(isAllThatIsSaid))
    findings.keep(text, [], key);
  else findings.guess(text, ['distinct', 'permutation'], key);
}

/** A list that is called distinct and has a -1 or a 0 twice, as its least value, writes a gap so. */
function keepDistinctButBlanks(field: Column, bounds: Bounds, findings: Findings): void {
  const [blank] = findings.evidence.range(field);
  const isSaid = findings.claimsOf('distinct', [field]).some(({ hasWords }) => hasWords);
  const mayBeGap = field.kind === 'int' && (blank === 0 || blank === -1) && blank === bounds.range(field)[0];
  if (isSaid && mayBeGap && !areDistinct(findings, [field]))
    keepOccurrences([field], { least: 0, most: 1, blank }, bounds, findings);
}

/** For a field that a sentence calls distinct, where the structure of its list does not say so. */
export function findDistinctFields(
  node: InferredList | Rows,
  bounds: Bounds,
  findings: Findings,
  kept: readonly KeptRule[],
): void {
  for (const field of memberColumns(node).filter(({ kind }) => kind === 'int' || kind === 'word')) {
    const isKept = [...kept, ...findings.kept].some(
      ({ topics, columns }) => topics.includes('distinct') && columns.every((each) => each === field),
    );
    // "All the parts have different prices" does not say which of a row's fields is the price.
    const mayBeMeant = findings.claims.some(isOfOneProperty) && memberColumns(node).length > 1;
    if (
      !isKept &&
      (isSaidOf(field, 'distinct', findings) ||
        mayBeMeant ||
        (field.kind === 'int' && isSaidOf(field, 'permutation', findings)))
    )
      keepOccurrences([field], { least: 0, most: 1 }, bounds, findings);
    if (!isKept && memberColumns(node).length === 1) keepDistinctButBlanks(field, bounds, findings);
    if (findings.trust.doubted?.has(field)) guessOccurrences(field, isKept, bounds, findings);
  }
}

/** "The names of the teams are distinct" names no field, so it may be about two words that stand together. */
export function keepWordsApart(columns: readonly Column[], findings: Findings): void {
  const { claims, evidence, trust } = findings;
  const isSaid = claims.some(
    (claim) =>
      claim.hasWords &&
      claim.topics.includes('distinct') &&
      isAbout(claim, []) &&
      !EACH_LETTER_ONCE.test(claim.text),
  );
  const words = columns.filter(({ kind }) => kind === 'word');
  for (const table of new Set(isSaid && trust.onlySamples ? words.map((word) => word.table) : [])) {
    const pair = words.filter((word) => word.table === table);
    if (pair.length !== 2) continue;
    const differs = { op: '!=', of: evidence.spellings(pair).map((field) => ({ field })) } as const;
    if (evidence.holds(differs, table)) findings.require(table, differs, ['distinct']);
  }
}

/** "The start does not coincide with the end", where the input has no list, is about its last points. */
export function keepPointsApart(columns: readonly Column[], bounds: Bounds, findings: Findings): void {
  const { claims, evidence, trust } = findings;
  const { table } = evidence.layout.cases;
  const said = claims.filter(
    ({ hasWords, topics, text }) => hasWords && topics.includes('distinct') && OF_POINTS.test(text),
  );
  const numbers = columns.filter(({ kind }) => kind === 'int');
  const isOfAll = said.some(({ text }) => /\b(?:[Aa]ll|pairwise|three|four|[Nn]o two)\b/.test(text));
  const points = numbers.flatMap((x, at) =>
    (numbers.length - at) % 2 === 0 ? [[x, numbers[at + 1] as Column] as const] : [],
  );
  const areAlike = [0, 1].every(
    (axis) => new Set(points.map((point) => String(bounds.range(point[axis] as Column)))).size === 1,
  );
  if (said.length === 0 || !trust.onlySamples || columns.some((column) => column.table !== table)) return;
  if (!areAlike || points.length > (isOfAll ? MOST_SINGLE_POINTS : 2)) return;
  const differences = points.flatMap((one, at) =>
    points.slice(at + 1).map((other) =>
      joined<Column>(
        'or',
        one.map((field, axis) => ({ op: '!=', of: [{ field }, { field: other[axis] as Column }] })),
      ),
    ),
  );
  if (differences.every((each) => evidence.holds(each, table)))
    for (const each of differences) findings.require(table, each, ['distinct']);
}
