// How often each value may occur in a list, as in "each of 1, …, N appears exactly twice".

import { type Expression, fieldOf, fieldsOf, type Operation } from '../expression.ts';
import { type Column, evaluator, memberColumns, type Table } from '../layout/columns.ts';
import { NUMBER_WORDS } from '../statement/phrases.ts';
import type { WrittenRelation } from '../statement/sentence.ts';
import type { Mention } from '../statement/terms.ts';
import type { Bounds } from './bounds.ts';
import type { Claim } from './claims.ts';
import type { Evidence } from './evidence.ts';
import { type Findings, isAbout } from './findings.ts';
import type { Structures } from './structures.ts';

export interface Occurrences {
  /**
   * Fields of one list, whose values are counted together. A list in each row is counted over all the rows.
   */
  readonly columns: readonly Column[];
  readonly least: number;
  readonly most?: number;
  /** The value that stands for an unknown item, and is not counted. */
  readonly blank?: number;
  /** The values that are to occur, where they are the same for every item. */
  readonly range?: readonly [Expression<Column>, Expression<Column>];
  readonly text: string;
}

type Times = Pick<Occurrences, 'least' | 'most' | 'blank'>;

/** A field with no more values than this tells kinds of item apart, and an input may need one of each. */
const FEW_KINDS = 3;
const OF_EVERY_VALUE = /\b(?:each|every|for all|for any|all (?:integers|numbers|values))\b/i;
const OCCURS =
  /\b(?:occurs?|appears?|is present|contains each|degree|number of \w+ (?:of|with) that)\b|\bthere (?:is|are|exists?)\b.*(?:such that|with) (?:.*≤.* and )?(?:\w_\S+ ?= ?\w|\w ?= ?\w_\S+)\.?$/;
export const TIMES = /\b(at most|at least|exactly) (\w+)|\b(once|twice)\b/;

/** Undefined if it gives a number that is not a plain one. With no number, once is enough. */
export function timesIn(text: string): Times | undefined {
  const [said, limit = 'exactly', count, adverb] = TIMES.exec(text) ?? [];
  if (!said) return { least: 1 };
  const word = count ?? adverb ?? '';
  const times = Number(word) || ['once', 'twice'].indexOf(word) + 1 || NUMBER_WORDS.indexOf(word) + 1;
  if (!times) return undefined;
  return { least: limit === 'at most' ? 0 : times, most: limit === 'at least' ? undefined : times };
}

export function timesText({ least, most }: Times): string {
  if (most === undefined) return `at least ${least}`;
  return least === most ? `exactly ${most}` : `at most ${most}`;
}

/** The first row of the table and the one after its last, in each case that has any. */
function stretchesOfCases(table: Table, evidence: Evidence): Iterable<readonly [number, number]> {
  const caseOf = table.rowIn(evidence.layout.cases.table);
  const stretches = new Map<number, [number, number]>();
  for (const row of evidence.rows(table))
    stretches.set(caseOf(row), [stretches.get(caseOf(row))?.[0] ?? row, row + 1]);
  return stretches.values();
}

/** Keeps the rule if the tests obey it. */
export function keepOccurrences(
  columns: readonly Column[],
  times: Times,
  bounds: Bounds,
  findings: Findings,
): boolean {
  const { evidence } = findings;
  const { least, most = Number.POSITIVE_INFINITY, blank } = times;
  const [first] = columns as [Column];
  const { table } = first;
  if (!bounds.has(first, 0) || !bounds.has(first, 1)) return false;
  const ends = [bounds.bound(first, 0), bounds.bound(first, 1)] as const;
  const isFixed =
    columns.every(
      (column) => column.kind === 'int' && String(bounds.range(column)) === String(bounds.range(first)),
    ) &&
    bounds.range(first).every(Number.isSafeInteger) &&
    ends.every((end) => fieldsOf(end).every((field) => field.table.depth < 2));
  // Chance does not give every value, and only a range that is fixed can be mended.
  if (least > 0 && !isFixed) return false;
  const counted = first.kind === 'int' ? columns : evidence.spellings(columns);
  const [min, max] = [evaluator(ends[0], table), evaluator(ends[1], table)];
  for (const [start, end] of stretchesOfCases(table, evidence)) {
    const counts = new Map<number, number>();
    for (const value of counted.flatMap(({ values }) => [...values.subarray(start, end)]))
      if (value !== blank) counts.set(value, (counts.get(value) ?? 0) + 1);
    const hasAll = least === 0 || counts.size === max(start) - min(start) + 1;
    if (!hasAll || [...counts.values()].some((count) => count < least || count > most)) return false;
  }
  const names = columns.map(({ name }) => name).join(' and ');
  const isDistinct = least === 0 && most === 1;
  const text = isDistinct
    ? `no ${names} ${blank === undefined ? '' : `but ${blank} `}occurs twice`
    : `the number of times that each value occurs in ${names} is ${timesText(times)}`;
  findings.occurrences.push({ columns, ...times, range: isFixed ? ends : undefined, text });
  findings.keep(text, isDistinct ? ['distinct', 'permutation'] : [], columns);
  return true;
}

/**
 * "A_1, …, A_N, B_1, …, B_N are all distinct", where A and B share their rows. As a count it can be mended,
 * while a rule about every pair of items can only be met by chance.
 */
export function keepDistinctTogether(claim: Claim, bounds: Bounds, findings: Findings): boolean {
  const pairs = claim.itemRelations.flatMap(({ relation }) =>
    relation.op === '!=' ? relation.of.flatMap((side) => fieldOf(side)?.variable ?? []) : [],
  );
  const columns = claim.columnsOf(pairs);
  return (
    findings.trust.onlySamples &&
    claim.topics.includes('distinct') &&
    claim.hasWords &&
    columns.length > 1 &&
    columns.every(({ kind, table }) => kind === 'int' && table === columns[0]?.table && table.depth === 2) &&
    keepOccurrences(columns, { least: 0, most: 1 }, bounds, findings)
  );
}

/** `A_{i,j} ≠ A_{k,l}` for any two places: no value is twice in the rows, taken together. */
export function keepDistinctInRows(
  { relation }: WrittenRelation,
  claim: Claim,
  { structures, bounds, findings }: { structures: Structures; bounds: Bounds; findings: Findings },
): boolean {
  // Under a condition, it is the last of the alternatives.
  const { op, of } = relation.op === 'or' ? (relation.of[1] as Operation<Mention>) : relation;
  const sides = op === '!=' ? of.flatMap((side) => fieldOf(side) ?? []) : [];
  const subscripts = new Set(sides.flatMap((each) => each.subscripts ?? []));
  const [column, other] = claim.columnsOf(sides.map(({ base }) => `${base}_`));
  if (
    !column ||
    other ||
    subscripts.size !== 4 ||
    [...subscripts].some((each) => !/^[i-lxy](?:'|_\d)?$/.test(each))
  )
    return false;
  return (
    isInEachRow(column, structures, findings) &&
    keepOccurrences([column], { least: 0, most: 1 }, bounds, findings)
  );
}

/** Whether it is the one field of a list that each row of the case has. */
function isInEachRow(column: Column, { repeats }: Structures, { trust }: Findings): boolean {
  const [list, rows] = [column.table, column.table.parent].map((table) =>
    repeats.find((node) => node.table === table),
  );
  return (
    trust.onlySamples &&
    column.kind === 'int' &&
    list?.kind === 'list' &&
    list.columns.length === 1 &&
    rows?.table.depth === 2
  );
}

/** For a field that a sentence may speak of in a way that was not understood. */
export function guessOccurrences(
  field: Column,
  isDistinct: boolean,
  bounds: Bounds,
  findings: Findings,
): void {
  const { evidence } = findings;
  const isCounted = findings.occurrences.some(({ columns }) => columns.includes(field));
  if (isDistinct || isCounted || ![...evidence.groups(field.table)].some(([first, end]) => end - first > 1))
    return;
  const [least, most] = bounds.range(field);
  const butGaps = least === 0 || least === -1 ? [{ least: 0, most: 1, blank: least }] : [];
  const ofKinds = most - least < FEW_KINDS ? [{ least: 1 }] : [];
  const ofFewValues = fieldOf(bounds.bound(field, 1))
    ? [{ least: 2, most: 2 }, { least: 1 }, ...butGaps]
    : ofKinds;
  [{ least: 0, most: 1 }, ...ofFewValues].some((times) => keepOccurrences([field], times, bounds, findings));
}

/** Whether a sentence is such a rule, about the list that it names or else the only one. */
export function applyOccurrences(
  claim: Claim,
  structures: Structures,
  bounds: Bounds,
  findings: Findings,
): boolean {
  const { text } = claim;
  const isNamedSo = OCCURS.test(text);
  const times =
    OF_EVERY_VALUE.test(text) &&
    (isNamedSo || /\bat least\b|\bexactly \w+ \w+ of each\b/.test(text)) &&
    timesIn(text);
  if (!times || !findings.trust.onlySamples) return false;
  const isOfPermutation = structures.repeats.some(
    (node) => structures.permutations.has(node.table) && isAbout(claim, memberColumns(node)),
  );
  if (isOfPermutation && times.least === 1 && times.most === 1 && isNamedSo) return true;
  const { table } = findings.evidence.layout.cases;
  const lists = structures.repeats.filter((node) => node.table.parent === table);
  const isItem = (column: Column): boolean =>
    column.kind === 'int' &&
    !structures.permutations.has(column.table) &&
    (lists.some((node) => node.table === column.table) || isInEachRow(column, structures, findings));
  const [graph] = structures.graphs.values();
  const unnamed = /degree/.test(text)
    ? (graph?.ends ?? [])
    : structures.repeats.flatMap((node) => (node.kind === 'list' ? node.columns : []));
  const named = claim.columns.filter(isItem);
  // A row's count is named to give the range of an index.
  const inRows = named.filter(({ table }) => table.depth > 2);
  // "For each genre there is at least one book" is about the field that picks one of so many things.
  const picks = structures.repeats
    .flatMap(memberColumns)
    .filter((column) => isItem(column) && bounds.has(column, 1) && fieldOf(bounds.bound(column, 1)));
  const candidates = isNamedSo ? [inRows, named, unnamed.filter(isItem)] : [picks];
  const columns = candidates.find(({ length }) => length > 0) ?? [];
  const distinct = [...new Set(columns)];
  const isOneList = new Set(distinct.map((column) => column.table)).size === 1;
  return isOneList && keepOccurrences(distinct, times, bounds, findings);
}
