// How often each value may occur in a list, as in "each of 1, …, N appears exactly twice".
import { type Expression, fieldOf, fieldsOf } from '../expression.ts';
import { type Column, evaluator } from '../layout/columns.ts';
import { NUMBER_WORDS } from '../statement/phrases.ts';
import type { Bounds } from './bounds.ts';
import type { Claim } from './claims.ts';
import type { Findings } from './findings.ts';
import type { Structures } from './structures.ts';

export interface Occurrences {
  /** Fields of one list, whose values are counted together. */
  readonly columns: readonly Column[];
  readonly least: number;
  readonly most?: number;
  /** The values that are to occur, where they are the same for every item. */
  readonly range?: readonly [Expression<Column>, Expression<Column>];
  readonly text: string;
}

type Times = Pick<Occurrences, 'least' | 'most'>;

const OF_EVERY_VALUE = /\b(?:each|every|for all|for any)\b/i;
const OCCURS =
  /\b(?:occurs|appears|is present|contains each|degree|number of \w+ (?:of|with) that)\b|\bthere (?:is|are|exists?)\b.*(?:such that|with) (?:\w_\S+ ?= ?\w|\w ?= ?\w_\S+)\.?$/;
const TIMES = /\b(at most|at least|exactly) (\w+)|\b(once|twice)\b/;

/** Undefined if it gives a number that is not a plain one. With no number, once is enough. */
function timesIn(text: string): Times | undefined {
  const [said, limit = 'exactly', count, adverb] = TIMES.exec(text) ?? [];
  if (!said) return { least: 1 };
  const word = count ?? adverb ?? '';
  const times = Number(word) || ['once', 'twice'].indexOf(word) + 1 || NUMBER_WORDS.indexOf(word) + 1;
  if (!times) return undefined;
  return { least: limit === 'at most' ? 0 : times, most: limit === 'at least' ? undefined : times };
}

function timesText({ least, most }: Times): string {
  if (most === undefined) return `at least ${least}`;
  return least === most ? `exactly ${most}` : `at most ${most}`;
}

/** Keeps the rule if the tests obey it. */
export function keepOccurrences(
  columns: readonly Column[],
  times: Times,
  bounds: Bounds,
  findings: Findings,
): boolean {
  const { evidence } = findings;
  const { least, most = Number.POSITIVE_INFINITY } = times;
  const [first] = columns as [Column];
  const { table } = first;
  const ends = [bounds.bound(first, 0), bounds.bound(first, 1)] as const;
  const isFixed =
    columns.every(
      (column) => column.kind === 'int' && String(bounds.range(column)) === String(bounds.range(first)),
    ) &&
    bounds.range(first).every(Number.isSafeInteger) &&
    ends.every((end) => fieldsOf(end).every((field) => field.table.depth < table.depth));
  // Chance does not give every value, and only a range that is fixed can be mended.
  if (least > 0 && !isFixed) return false;
  const counted = first.kind === 'int' ? columns : evidence.spellings(columns);
  const [min, max] = [evaluator(ends[0], table), evaluator(ends[1], table)];
  for (const [start, end] of evidence.groups(table)) {
    const counts = new Map<number, number>();
    for (const value of counted.flatMap(({ values }) => [...values.subarray(start, end)]))
      counts.set(value, (counts.get(value) ?? 0) + 1);
    const hasAll = least === 0 || counts.size === max(start) - min(start) + 1;
    if (!hasAll || [...counts.values()].some((count) => count < least || count > most)) return false;
  }
  const names = columns.map(({ name }) => name).join(' and ');
  const isDistinct = least === 0 && most === 1;
  const text = isDistinct
    ? `no ${names} occurs twice`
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
  if (!keepOccurrences([field], { least: 0, most: 1 }, bounds, findings) && fieldOf(bounds.bound(field, 1)))
    keepOccurrences([field], { least: 1 }, bounds, findings);
}

/** Whether a sentence is such a rule, about the list that it names or else the only one. */
export function applyOccurrences(
  claim: Claim,
  structures: Structures,
  bounds: Bounds,
  findings: Findings,
): boolean {
  const { text } = claim;
  const times = OF_EVERY_VALUE.test(text) && OCCURS.test(text) && timesIn(text);
  if (!times || !findings.trust.onlySamples) return false;
  const { table } = findings.evidence.layout.cases;
  const lists = structures.repeats.filter((node) => node.table.parent === table);
  const isItem = (column: Column): boolean =>
    column.kind === 'int' &&
    !structures.permutations.has(column.table) &&
    lists.some((node) => node.table === column.table);
  const [graph] = structures.graphs.values();
  const unnamed = /degree/.test(text)
    ? (graph?.ends ?? [])
    : lists.flatMap((node) => (node.kind === 'list' ? node.columns : []));
  const columns = (claim.columns.some(isItem) ? claim.columns : unnamed).filter(isItem);
  const distinct = [...new Set(columns)];
  const isOneList = new Set(distinct.map((column) => column.table)).size === 1;
  return isOneList && keepOccurrences(distinct, times, bounds, findings);
}
