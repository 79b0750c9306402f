// The bounds that the tests show: where the statement gives none, and between fields.
import {
  apply,
  type Expression,
  fieldOf,
  fieldsOf,
  isOperation,
  type Operation,
  plusConstant,
  rangeOf,
} from '../expression.ts';
import {
  type Column,
  columnsOf,
  evaluator,
  isIndex,
  nodesOf,
  sizeColumnsOf,
  sizesOf,
} from '../layout/columns.ts';
import { OF_ITSELF } from '../statement/topics.ts';
import type { Bounds, End } from './bounds.ts';
import type { Evidence } from './evidence.ts';
import type { Findings } from './findings.ts';
import { surpriseOfOrder } from './order.ts';
import { SUGGESTIVE, SURPRISING, type Trust } from './trust.ts';

type Term = Expression<Column>;

/** A field is compared with at most so many earlier ones, the nearest and the first. */
const NEIGHBOURS = 8;

function roundedUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}

/** Words that are all as long in the samples mostly must be. The loose reading tries other lengths. */
function hasOneLength(column: Column, evidence: Evidence, { isLoose }: Trust): boolean {
  const [min, max] = evidence.range(column);
  const isAlike = column.kind === 'word' && min === max && evidence.rows(column.table).length > 1;
  return column.pattern?.repeats === false || (isAlike && !isLoose);
}

/**
 * Samples are small on purpose, so their range is widened: sizes about fourfold, values to a power of ten.
 */
function widened(column: Column, evidence: Evidence, end: End, trust: Trust): Term {
  const { head, cases } = evidence.layout;
  const nodes = nodesOf([...head, cases]);
  const [min, max] = evidence.range(column);
  const reach = Math.max(max, -min);
  if (min > max) return end ? 10 : 1;
  const isFlag =
    reach <= 3 &&
    evidence.rows(column.table).length >= (min > 0 ? 12 : 6) &&
    !sizeColumnsOf(nodes).has(column);
  if (isFlag || reach > 1e15 || hasOneLength(column, evidence, trust)) return evidence.extreme(column, end);
  const top = 10 ** Math.max(column.kind === 'decimal' ? 0 : 1, Math.ceil(Math.log10(reach)));
  if (end === 0) return min < 0 ? (min === -1 ? min : -top) : Math.min(min, 1);
  const isPower = (size: Term): boolean =>
    isOperation(size) && (size.op === '^' ? fieldsOf(size).includes(column) : size.of.some(isPower));
  if (sizesOf(nodes).some(isPower)) return max + 1;
  const isFirst = columnsOf(cases.blocks)[0] === column && sizesOf(cases.blocks).length > 0;
  return isFirst || sizeColumnsOf(nodes).has(column) || column.kind === 'word' || column.kind === 'text'
    ? roundedUp(4 * Math.max(max, 1))
    : top;
}

interface Sources {
  /** The tests of the set, and those of the whole problem. */
  readonly evidence: Evidence;
  readonly all: Evidence;
  readonly trust: Trust;
  /**
   * The set has limits of its own that were not understood, so its tests say more than the statement does.
   */
  readonly isNarrower: boolean;
}

/** Returns the fields for which the statement gave both bounds, or with only samples the maximum. */
export function addObservedRanges(columns: readonly Column[], bounds: Bounds, sources: Sources): Set<Column> {
  const { all, isNarrower, trust } = sources;
  const { onlySamples } = trust;
  const stated = new Set<Column>();
  for (const column of columns) {
    const rows = sources.evidence.rows(column.table).length;
    const evidence = rows > 0 ? sources.evidence : all;
    if (column.length !== undefined)
      for (const end of [0, 1] as const) bounds.add(column, end, column.length);
    if (isLength(column)) {
      const [shortest] = all.range(column);
      const isAlwaysLong = onlySamples
        ? column.pattern?.repeats === false || (!bounds.has(column, 1) && hasOneLength(column, all, trust))
        : bounds.has(column, 1);
      bounds.add(
        column,
        0,
        isAlwaysLong && !bounds.has(column, 0) && Number.isFinite(shortest) ? Math.max(1, shortest) : 1,
      );
    }
    if (bounds.has(column, 1) && (onlySamples || bounds.has(column, 0))) stated.add(column);
    const [min, max] = evidence.range(column);
    const isConstant = min === max && rows >= 5 && !onlySamples;
    const endOf = (tests: Evidence, end: End): Term =>
      onlySamples || min > max ? widened(column, evidence, end, trust) : tests.extreme(column, end);
    if (trust.doubted?.has(column) && min >= 0 && min <= max)
      bounds.guess(column, 0, Math.min(min, isLength(column) ? 2 : 1));
    if (
      !bounds.has(column, 0) ||
      (isNarrower && isConstant) ||
      (isLength(column) && !stated.has(column) && !onlySamples)
    )
      bounds.guess(column, 0, endOf(isConstant ? evidence : all, 0));
    if (!bounds.has(column, 1) || (isNarrower && (isConstant || 2 * max < bounds.range(column)[1])))
      bounds.addObserved(column, endOf(evidence, 1));
  }
  return stated;
}

function isLength({ kind }: Column): boolean {
  return kind === 'word' || kind === 'text';
}

/** What a field might be bounded by. */
function candidatesFor(column: Column, columns: readonly Column[], withIndex: boolean): Term[] {
  const visible = columns
    .slice(0, columns.indexOf(column))
    .filter(
      (each) =>
        column.table.isWithin(each.table) &&
        each.length === undefined &&
        (each.kind === column.kind || each.kind === 'int' || (isLength(each) && column.kind === 'int')),
    );
  const near = [...new Set([...visible.slice(0, NEIGHBOURS / 2), ...visible.slice(-NEIGHBOURS)])];
  const [n, m] = near.filter(({ kind }) => kind === 'int').map((field) => ({ field }));
  const isRow = withIndex && column.table.depth > 1 && column.kind === 'int';
  return [
    ...near.map((field) => ({ field })),
    ...(isRow ? [{ field: column.table.index }] : []),
    ...(n && m && column.kind === 'int' && column.table.depth < 2 ? [apply('*', n, m)] : []),
  ];
}

/** The relations between one field and those before it. */
class RelationFinder {
  readonly #column: Column;
  readonly #bounds: Bounds;
  readonly #findings: Findings;
  /** The statement gave its bounds. */
  readonly #isStated: boolean;
  readonly #step: number;

  constructor(column: Column, bounds: Bounds, findings: Findings, isStated: boolean) {
    this.#column = column;
    this.#bounds = bounds;
    this.#findings = findings;
    this.#isStated = isStated;
    this.#step = 10 ** -(column.places ?? 0);
  }

  #rowBounds(): [min: (row: number) => number, max: (row: number) => number] {
    const end = (which: End) => evaluator(this.#bounds.bound(this.#column, which), this.#column.table);
    return [end(0), end(1)];
  }

  /** Keeps a bound if the tests obey it, and values drawn from the field's range would not. */
  addBoundsBy(other: Term, isSize: boolean): void {
    const [column, bounds, step, isStated] = [this.#column, this.#bounds, this.#step, this.#isStated];
    const { table } = column;
    const { evidence, trust } = this.#findings;
    const { onlySamples } = trust;
    const [[min, max], value, field] = [this.#rowBounds(), evaluator(other, table), fieldOf(other)];
    const [least, most] = evidence.range(column);
    const [otherLeast, otherMost] = field ? evidence.range(field) : [least, most];
    const isApart = otherLeast === otherMost || least > otherMost + 2 || most + 2 < otherLeast;
    if (isApart && !onlySamples) return;
    const isByIndex = field !== undefined && isIndex(field);
    const isPeer = field?.table === table && !isByIndex;
    const overlaps = isPeer && least < otherMost && otherLeast < most;
    const gaps = evidence.span(apply('-', { field: column }, other), table);
    // A few short words are shorter than some count by chance.
    if (onlySamples && isLength(column) && gaps[0] !== gaps[1] && !trust.doubted?.has(column)) return;
    const isUsual = gaps[0] !== gaps[1] && (isSize || isByIndex || (isPeer && table.depth > 1));
    const forAnyField = this.#findings.needed([column], (isStated ? 3 : 1) * SURPRISING, isUsual);
    // A field with no stated maximum is better bounded by a size than by a number that is made up.
    const needed =
      onlySamples && !isStated && isSize && isUsual ? Math.min(forAnyField, SUGGESTIVE) : forAnyField;
    for (const end of isPeer || isByIndex ? ([1, 0] as const) : ([1] as const)) {
      const gap = end ? gaps[1] : -gaps[0];
      // A bound that no test comes near is believed only between two fields that are alike.
      const isReached = gap >= -step && gap <= Number(isByIndex);
      const mayBeFar = overlaps || needed === 0 || (end === 1 && field && onlySamples && !isStated);
      if (!isReached && !(gap < 0 && mayBeFar)) continue;
      // Samples that count from 1 and stop short of n may do so by chance.
      const mayReach = onlySamples && !isPeer && least > 0 && gap < 0;
      const offset = mayReach ? 0 : isReached && step === 1 ? gap : gap < 0 ? -step : 0;
      const bound = plusConstant(other, end ? offset : -offset);
      if (bounds.isKnown(column, end, bound)) continue;
      const chance = (row: number): number => {
        const room = end ? value(row) + offset - min(row) : max(row) - value(row) + offset;
        return Math.min((room + step) / (max(row) - min(row) + step), onlySamples && overlaps ? 0.5 : 1);
      };
      // A bound by the index rules out drawing a list as distinct, so it always needs some evidence.
      const wanted = isByIndex ? Math.max(needed, SUGGESTIVE) : needed;
      if (evidence.surprise(table, chance) < wanted * (isReached ? 1 : 2)) continue;
      // The tests' largest value was only the largest that this bound allowed.
      // A careful reading keeps it, since it must allow nothing that the usual one does not.
      const isReplaced = end && !isStated && !trust.doubted?.has(column);
      if (isReplaced && (onlySamples ? Number.MAX_VALUE : 2 * most) > rangeOf(bound, bounds.range)[1])
        bounds.dropObserved(column);
      bounds.guess(column, end, bound);
      if (!end && !isStated && onlySamples && !trust.doubted?.has(column)) this.#makeRoomAbove(bound);
    }
    if (field && (isPeer || isByIndex) && gaps[0] < 0 && gaps[1] > 0) this.#addDifference(field);
  }

  /** A made-up maximum must not lower the stated one of a field that this one is at least. */
  #makeRoomAbove(least: Term): void {
    const [column, bounds] = [this.#column, this.#bounds];
    const [, most] = rangeOf(least, bounds.range);
    const isStated = fieldsOf(least).every((field) => !isIndex(field) && !bounds.isGuessed(field));
    if (!isStated || !Number.isSafeInteger(most) || most <= bounds.range(column)[1]) return;
    bounds.dropObserved(column);
    bounds.addObserved(column, most);
  }

  #addDifference(field: Column): void {
    const [column, findings] = [this.#column, this.#findings];
    const { table } = column;
    if (this.#step < 1 || isLength(column) || table.depth === 0) return;
    // Only a value that may be the number of some row is kept apart from that of its own.
    const namesRow = fieldsOf(this.#bounds.bound(column, 1)).length > 0;
    if (isIndex(field) && findings.trust.onlySamples && !namesRow) return;
    const [[min, max], value] = [this.#rowBounds(), evaluator({ field }, table)];
    const misses = (row: number): number =>
      value(row) >= min(row) && value(row) <= max(row) ? 1 - 1 / (max(row) - min(row) + 1) : 1;
    const isOfEnds = !isIndex(field) && table.depth > 1;
    const isClaimed = findings.trust.onlySamples
      ? isOfEnds &&
        findings.claims.some(
          ({ topics, text, isHint }) =>
            !isHint && topics.length > 0 && (OF_ITSELF.test(text) || /loop/.test(text)),
        )
      : findings.isClaimed('distinct', [column]);
    const needed = isClaimed ? 1 : findings.needed([column], 2 * SURPRISING, isOfEnds) / 2;
    const differs = { op: '!=', of: [{ field }, { field: column }] } as const;
    if (findings.evidence.surprise(table, misses) >= needed && findings.evidence.holds(differs, table))
      findings.require(table, differs, ['distinct'], { isGuess: true });
  }

  /** Samples that have both signs and no 0 mostly mean something by the sign, as a literal of a clause does. */
  addSigns(): void {
    const [column, bounds, findings] = [this.#column, this.#bounds, this.#findings];
    const { evidence, trust } = findings;
    const [least, most] = evidence.range(column);
    const isOpen = trust.doubted?.has(column) || !(this.#isStated || trust.isLoose);
    if (!trust.onlySamples || !isOpen || column.kind !== 'int' || least >= -1 || most <= 0) return;
    const mirrored = apply('-', 0, bounds.bound(column, 1));
    if (!this.#isStated && evidence.holds({ op: '<=', of: [mirrored, { field: column }] }, column.table))
      bounds.guess(column, 0, mirrored);
    const nonZero: Operation<Column> = { op: '!=', of: [{ field: column }, 0] };
    const surprise = evidence.surprise(column.table, () => 1 - 1 / (most - least + 1));
    if (surprise >= SUGGESTIVE / 2 && evidence.holds(nonZero, column.table))
      findings.require(column.table, nonZero, [], { isGuess: true });
  }

  /** That all are multiples of one number, where a sentence that was not understood may say so. */
  addCommonDivisor(): void {
    const [column, findings] = [this.#column, this.#findings];
    if (!findings.trust.doubted?.has(column) || column.kind !== 'int') return;
    const divisors = findings.claims.flatMap(({ text, numbers }) =>
      /divisible|multiple/.test(text) ? numbers : [],
    );
    for (const divisor of new Set(divisors.filter((each) => Number.isInteger(each) && each > 1))) {
      const divides: Operation<Column> = { op: '=', of: [apply('%', { field: column }, divisor), 0] };
      if (findings.evidence.holds(divides, column.table))
        findings.require(column.table, divides, [], { isGuess: true });
    }
  }

  addParity(): void {
    const [column, findings] = [this.#column, this.#findings];
    const { evidence } = findings;
    const [least, most] = evidence.range(column);
    if (this.#step < 1 || least < 0 || most >= 2 ** 53 || column.table !== evidence.layout.cases.table)
      return;
    const parity = apply('%', { field: column }, 2);
    const [even, odd] = evidence.span(parity, column.table);
    const values = new Set(Array.from(evidence.rows(column.table), (row) => column.values[row])).size;
    // Of many fields with three samples each, some are all even by chance.
    const needed = findings.needed([column], SURPRISING) === 0 ? 3 : 4 * SURPRISING;
    if (even === odd && values > needed)
      findings.require(column.table, { op: '=', of: [parity, even] }, [], { isGuess: true });
  }
}

export function addObservedRelations(
  drawn: readonly Column[],
  columns: readonly Column[],
  bounds: Bounds,
  findings: Findings,
  stated: ReadonlySet<Column>,
): void {
  const { evidence } = findings;
  const nodes = nodesOf([evidence.layout.cases]);
  const sizes = sizeColumnsOf(nodes);
  const fixedLists = nodes.flatMap((node) =>
    'count' in node && typeof node.count === 'number' ? node.table : [],
  );
  for (const column of drawn) {
    const [least, most] = evidence.range(column);
    if (column.length !== undefined || (least >= most && !findings.trust.doubted?.has(column))) continue;
    // What is in order keeps pace with its index, and the order says more.
    const isInOrder = columns.some((each) => each.table === column.table && surpriseOfOrder(findings, each));
    const finder = new RelationFinder(column, bounds, findings, stated.has(column));
    const isOfFixedList = findings.trust.onlySamples && fixedLists.includes(column.table);
    for (const other of candidatesFor(column, columns, !isInOrder && !isOfFixedList))
      finder.addBoundsBy(
        other,
        fieldsOf(other).every((field) => sizes.has(field) || field === columns[0]),
      );
    finder.addSigns();
    finder.addCommonDivisor();
    finder.addParity();
  }
}

/** Where only the tests bound the sizes, a generated file is no larger than they are. */
export function addObservedVolumes(bounds: Bounds, findings: Findings, stated: ReadonlySet<Column>): void {
  const { evidence } = findings;
  const { cases, files } = evidence.layout;
  for (const node of nodesOf(cases.blocks)) {
    const rows = 'count' in node ? fieldOf(node.count) : undefined;
    if (!rows || !('count' in node) || rows.table !== cases.table || stated.has(rows)) continue;
    for (const field of sizeColumnsOf(nodesOf([node]))) {
      if (field === rows || field.table !== cases.table) continue;
      const area = apply('*', { field: rows }, { field });
      const [, most] = evidence.span(area, cases.table);
      if (most > 0 && 4 * most < bounds.range(rows)[1] * bounds.range(field)[1])
        bounds.addRelation({ op: '<=', of: [area, most] });
    }
    const [, total] = evidence.span({ op: 'sum', of: [{ field: rows }] }, files);
    const fullFile = bounds.range(rows)[1] * Math.min(evidence.span(cases.count, files)[1], cases.table.size);
    if (total < 10_000 || 10 * total > fullFile || findings.options.get(rows)?.total) continue;
    findings.setOptions(rows, { total });
    findings.keep(`the sum of ${rows.name} over a file <= ${total}`, [], [rows]);
  }
}
