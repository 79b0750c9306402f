// Everything that is known of one test set.
import { constantOf, fieldOf, fieldsOf, joined, type Operation, rangeOf } from '../expression.ts';
import { type Column, columnsOf, isIndex, isNumeric, type Rows, type Table } from '../layout/columns.ts';
import { lettersText } from '../statement/listings.ts';
import { Bounds } from './bounds.ts';
import { type Claim, relationsOf } from './claims.ts';
import { applyToCommands, guessCommandRules } from './commands.ts';
import { type Corrections, correctedCases, MAX_CASES } from './corrections.ts';
import { applyCount } from './counts.ts';
import { findDistinct, findDistinctFields, keepPointsApart, keepWordsApart } from './distinct.ts';
import type { Evidence } from './evidence.ts';
import { Findings, formulaText, type KeptRule } from './findings.ts';
import { applyForm, guessForms } from './forms.ts';
import { applyToPoints } from './geometry.ts';
import {
  guessHabits,
  guessItemRules,
  guessKinds,
  guessListHabits,
  guessOrderOfLists,
  guessTotals,
} from './habits.ts';
import {
  applyShortAlphabet,
  findFirstLetters,
  findSymbolCounts,
  keepOneLength,
  lettersOf,
} from './letters.ts';
import { addObservedRanges, addObservedRelations, addObservedVolumes } from './observed.ts';
import { applyOccurrences } from './occurrences.ts';
import { findAscending, findDescending } from './order.ts';
import { keepPattern } from './patterns.ts';
import { applyStated, type RuleOutcome } from './stated.ts';
import { onlyColumn, type Structures } from './structures.ts';
import { OVER_FILE } from './sums.ts';
import type { Trust } from './trust.ts';
import { settleProse, settleRestatements } from './understood.ts';
import { applyVariety } from './variety.ts';

/** Samples have fewer cases than the tests, and hardly any problem allows fewer than this. */
const GUESSED_CASES = 10;

export interface SetRules {
  readonly bounds: Bounds;
  readonly findings: Findings;
  readonly letters: ReadonlyMap<Column, string>;
  /** The most cases that a file has. */
  readonly cases: number;
  /** The bounds that are plain numbers, and the letters of words, as the report gives them. */
  readonly ranges: readonly Pick<KeptRule, 'text' | 'isGuess'>[];
  readonly outcomes: ReadonlyMap<Claim, RuleOutcome>;
}

export interface SetSources {
  readonly claims: readonly Claim[];
  readonly corrections: Corrections;
  readonly structures: Structures;
  /** The set's own tests, those that its rules are learned from, and all. */
  readonly own: Evidence;
  readonly evidence: Evidence;
  readonly all: Evidence;
  readonly trust: Trust;
  /** The line that ends an input, if there is one. */
  readonly marker: string | undefined;
  /** It is not the widest set, and the statement does not say how it differs. */
  readonly isUndescribed: boolean;
}

/** Rows of words that are all as long as an earlier field says. */
export function isGrid(rows: Rows): boolean {
  const length = onlyColumn(rows)?.length;
  return (
    onlyColumn(rows)?.kind === 'word' &&
    length !== undefined &&
    !fieldsOf(length).some(isIndex) &&
    !onlyColumn(rows)?.pattern &&
    !onlyColumn(rows)?.isOnce &&
    !onlyColumn(rows)?.isCountedByRow
  );
}

/**
 * "The total number of circles in all test cases is at most 6000" caps whichever field's sum comes closest.
 */
function findCappedSums(
  columns: readonly Column[],
  structures: Structures,
  bounds: Bounds,
  findings: Findings,
): void {
  const { cases, files } = findings.evidence.layout;
  for (const { text, numbers, topics, hasProse } of findings.claims) {
    const most = numbers.at(-1) as number;
    if (!hasProse || !topics.includes('sum') || !Number.isSafeInteger(most) || /at least|≥/.test(text))
      continue;
    const isOverFile = OVER_FILE.test(text);
    // Samples come nowhere near the limit, but it is usually also the bound of the field that is meant.
    const alike = columns.filter(
      (field) =>
        findings.trust.onlySamples &&
        (isOverFile
          ? field.table === cases.table && cases.count !== 1
          : field.table.parent === cases.table) &&
        bounds.range(field)[1] === most,
    );
    const [best] = columns
      .filter(
        (field) =>
          field.kind !== 'decimal' && (isOverFile ? field.table : field.table.parent) === cases.table,
      )
      .map((field) => ({
        field,
        sum: findings.evidence.span({ op: 'sum', of: [{ field }] }, isOverFile ? files : cases.table)[1],
      }))
      .filter(
        ({ sum, field }) =>
          sum <= most && (2 * sum > most || new RegExp(`sum of (?:all )?${field.name}\\b`).test(text)),
      )
      .sort((left, right) => right.sum - left.sum);
    for (const field of best ? [best.field] : alike) {
      if (isOverFile) {
        findings.setOptions(field, { total: most });
        findings.keep(`the sum of ${field.name} over a file <= ${most}`, ['sum'], [field]);
      } else if (!structures.capSum(field, most, findings))
        findings.require(cases.table, { op: '<=', of: [{ op: 'sum', of: [{ field }] }, most] }, ['sum']);
    }
  }
}

/** A case must not start as the line that ends the input does. */
function keepClearOfMarker(marker: string | undefined, bounds: Bounds, findings: Findings): void {
  const { cases } = findings.evidence.layout;
  const values = marker ? marker.split(/ +/).map(Number) : [];
  const fields = columnsOf(cases.blocks).slice(0, values.length);
  const mayMatch = (field: Column, at: number): boolean =>
    field.kind === 'int' && field.table === cases.table && bounds.range(field)[0] <= (values[at] as number);
  if (fields.length === 0 || !fields.every(mayMatch)) return;
  const differences = fields.map(
    (field, at): Operation<Column> => ({ op: '!=', of: [{ field }, values[at] as number] }),
  );
  findings.require(cases.table, joined('or', differences), []);
}

/** T's bound: the user's, the statement's if the tests keep to it, or else the most that they have. */
function caseLimit(
  { claims, corrections, own, evidence, trust }: SetSources,
  { sharingCases }: Findings,
): {
  cases: number;
  isGuess: boolean;
} {
  const { cases, files } = own.layout;
  const total = fieldOf(cases.count);
  const tests = own.rows(files).length > 0 ? own : evidence;
  const seen = [...tests.groups(cases.table)].reduce((most, [first, end]) => Math.max(most, end - first), 1);
  if (cases.count === 1) return { cases: 1, isGuess: false };
  const corrected = correctedCases(corrections, cases.count);
  if (corrected !== undefined) return { cases: corrected, isGuess: false };
  if (sharingCases) return { cases: sharingCases, isGuess: true };
  const stated = relationsOf(claims)
    .filter(({ op, of }) => total && fieldOf(of[0]) === total && op !== '!=')
    .map(({ op, of }) => Math.floor(constantOf(of[1] ?? 0)) - Number(op === '<'))
    .filter((most) => most >= seen && most <= MAX_CASES);
  if (stated.length > 0) return { cases: Math.min(...stated), isGuess: false };
  return { cases: trust.onlySamples ? Math.max(seen, GUESSED_CASES) : seen, isGuess: true };
}

function findLetters(
  words: readonly Column[],
  grids: ReadonlySet<Table>,
  findings: Findings,
  { structures }: SetSources,
): Map<Column, string> {
  const letters = new Map<Column, string>();
  for (const column of words) {
    const seen = lettersOf(column, findings) || lettersOf(column, structures.findings) || 'a';
    letters.set(column, column.kind === 'text' ? `${seen} ` : seen);
    if (findings.trust.doubted?.has(column) && !grids.has(column.table)) guessHabits(column, findings);
    if (column.kind !== 'word') continue;
    const mayMatchRows = column.length === undefined && column.table.depth === 2;
    if (
      fieldsOf(column.length ?? 0).some(({ kind }) => kind === 'word') ||
      (mayMatchRows && findings.isClaimed('sameLength', [column]) && keepOneLength(column, findings))
    )
      findings.keep('', ['sameLength'], [column]);
    if (column.pattern) keepPattern(column, findings);
    else if (!grids.has(column.table)) findFirstLetters(column, findings);
    if (!column.pattern && !findings.options.has(column.table))
      findSymbolCounts(column, grids.has(column.table), seen, findings);
  }
  return letters;
}

/** The ranges of the fields. One that depends on another field counts as a rule, and is kept among those. */
function rangesOf(
  fields: readonly Column[],
  { bounds, findings, letters }: Omit<SetRules, 'ranges' | 'cases' | 'outcomes'>,
): SetRules['ranges'] {
  return fields.flatMap((column) => {
    const { name, options, isListed } = column;
    if (options)
      return {
        text: `${name} is one of ${options.slice(0, 26).join(' ')}${options.length > 26 ? ' ...' : ''}`,
        isGuess: !isListed,
      };
    const spelt =
      letters.has(column) && !column.pattern
        ? [{ text: `${name} is made of ${lettersText(letters.get(column) as string)}`, isGuess: !isListed }]
        : [];
    if (column.length !== undefined) return spelt;
    const [min, max] = [bounds.bound(column, 0), bounds.bound(column, 1)];
    const text = [min, { field: column }, max].map(formulaText).join(' <= ');
    const isGuess = bounds.isGuessed(column);
    if (!Number.isNaN(constantOf(min) + constantOf(max))) return [{ text, isGuess }, ...spelt];
    findings.keep(text, [], [column], isGuess);
    return spelt;
  });
}

export function findSetRules(sources: SetSources): SetRules {
  const { claims, structures, evidence, all, trust } = sources;
  const { head, cases } = all.layout;
  const fields = columnsOf([...head, cases]).filter((column) => column !== fieldOf(cases.count));
  const columns = fields.filter(({ kind }) => kind !== 'choice');
  const drawn = columns.filter((column) => !structures.decides([column]));
  const bounds = new Bounds(columns, sources.corrections);
  const findings = new Findings(evidence, claims, trust);
  for (const { table, count } of structures.repeats) bounds.addIndex(table.index, count);

  const outcomes = applyStated({ ...sources, bounds, findings });
  bounds.leaveRoom(sources.own);
  structures.addRanges(bounds);
  const isNarrower =
    sources.isUndescribed ||
    claims.some((claim) => claim.set !== undefined && (claim.hasProse || outcomes.get(claim) !== 'applied'));
  const stated = addObservedRanges(columns, bounds, {
    ...sources,
    isNarrower: isNarrower && !trust.onlySamples && evidence !== all,
  });
  // Samples have few edges, to be short, and a graph's own rules bound their number.
  const isFreeEdgeCount = (column: Column): boolean =>
    trust.onlySamples &&
    !trust.doubted?.has(column) &&
    structures.repeats.some(({ table, count }) => fieldOf(count) === column && structures.graphs.has(table));
  const related = drawn.filter((column) => !isFreeEdgeCount(column));
  addObservedRelations(related, columns, bounds, findings, isNarrower ? new Set() : stated);
  findCappedSums(drawn, structures, bounds, findings);
  keepClearOfMarker(sources.marker, bounds, findings);
  // A count such as n - 2 must not come out negative.
  for (const { count } of structures.repeats)
    if (rangeOf(count, bounds.range)[0] < 0) bounds.addRelation({ op: '<=', of: [0, count] });
  if (!trust.onlySamples) addObservedVolumes(bounds, findings, stated);
  bounds.leaveRoom(evidence);

  const grids = new Set<Table>();
  for (const node of structures.repeats) {
    if (node.kind === 'rows' && isGrid(node)) grids.add(node.table);
    const isDecided = [
      structures.graphs,
      structures.permutations,
      structures.findings.options,
      findings.options,
    ].some((decided) => decided.has(node.table));
    if (!isDecided) {
      findAscending(node, bounds, findings);
      findDistinct(node, bounds, findings);
    }
    // These rules are met by drawing again, which does not reach the sizes of a package's secret tests.
    if (!trust.onlySamples || node.table.parent !== cases.table) continue;
    findDistinctFields(node, bounds, findings, structures.findings.kept);
    findDescending(node, bounds, findings);
  }
  const letters = findLetters(
    columns.filter((column) => !isNumeric(column)),
    grids,
    findings,
    sources,
  );
  keepWordsApart(columns, findings);
  keepPointsApart(columns, bounds, findings);
  settleProse(outcomes, findings, structures);
  for (const claim of claims)
    if (
      !claim.isHint &&
      (applyToCommands(claim, findings) ||
        applyForm(claim, structures, bounds, findings) ||
        applyVariety(claim, structures, findings) ||
        applyToPoints(claim, structures, bounds, findings) ||
        applyShortAlphabet(claim, [...letters.keys()], findings) ||
        applyOccurrences(claim, structures, bounds, findings) ||
        (outcomes.get(claim) === 'unread' && applyCount(claim, findings)))
    )
      outcomes.set(claim, 'applied');
  settleRestatements(outcomes);
  for (const column of drawn.filter((each) => trust.doubted?.has(each))) {
    guessKinds(column, bounds, findings);
    guessItemRules(column, findings);
    guessListHabits(column, findings);
    guessTotals(column, columns, findings);
    if (bounds.isGuessed(column))
      guessOrderOfLists(column, columns.slice(0, columns.indexOf(column)), findings);
  }
  if (trust.doubted) {
    guessForms(structures, bounds, findings);
    guessCommandRules(findings);
  }
  const limit = caseLimit(sources, findings);
  const ranges = [
    ...(cases.count === 1 ? [] : [{ text: `1 <= T <= ${limit.cases}`, isGuess: limit.isGuess }]),
    ...rangesOf(
      fields.filter((column) => !structures.decides([column])),
      { bounds, findings, letters },
    ),
  ];
  return { bounds, findings, letters, cases: limit.cases, ranges, outcomes };
}
