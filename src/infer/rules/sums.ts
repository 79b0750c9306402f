// Limits on a sum: over the items of a list, or over the cases of a file.
import {
  apply,
  constantOf,
  type Expression,
  fieldOf,
  fieldsOf,
  isOperation,
  type Operation,
  rangeOf,
  summedIn,
} from '../expression.ts';
import { type Column, columnsOf, isIndex, isNumeric, type Table } from '../layout/columns.ts';
import type { Claim } from './claims.ts';
import { correctedCases } from './corrections.ts';
import { formulaText } from './findings.ts';
import type { StatedContext } from './stated.ts';

type Term = Expression<Column>;

/**
 * Drawing again and again will not bring a long list under a limit, so above this each item gets its share.
 */
const SHARED_OUT = 1000;

const SHARING_CASES = 4;
export const OVER_FILE =
  /\b(?:all|across|over) (?:the )?(?:T )?(?:(?:test ?)?cases|tests)|in (?:one|a|each) test\b(?! ?case)/;

/** The field that a term is, or whose length it is. */
export function plainField(term: Term): Column | undefined {
  const inner = isOperation(term) && term.op === 'abs' ? fieldOf(term.of[0]) : undefined;
  return inner && !isNumeric(inner) ? inner : fieldOf(term);
}

function capOverFile(term: Term, most: number, { findings, bounds }: StatedContext): boolean {
  const [column, fields] = [plainField(term), fieldsOf(term)];
  const { cases } = findings.evidence.layout;
  const isWhole = fields.every(({ kind, table }) => kind !== 'decimal' && table === cases.table);
  // A difference, such as the length r - l + 1 of a range, only adds to the total if it is never negative.
  const grows = (each: Term): boolean =>
    !isOperation(each) ||
    (each.op === '-'
      ? findings.evidence.span(each, cases.table)[0] >= 0
      : /^(?:[+*^]|abs)$/.test(each.op) && each.of.every(grows));
  if (
    !Number.isSafeInteger(most) ||
    !isWhole ||
    !grows(term) ||
    fields.some((each) => findings.evidence.range(each)[0] < 0)
  )
    return false;
  if (column) findings.setOptions(column, { total: most });
  else findings.totals.push({ term, most });
  bounds.addRelation({ op: '<=', of: [term, most] });
  findings.keep(`the sum of ${column?.name ?? formulaText(term)} over a file <= ${most}`, ['sum'], fields);
  return true;
}

/** No item is above the sum, and if each is at least 1 there are no more of them than that. */
function boundItems(term: Term, most: Term, count: Term, { bounds }: StatedContext): void {
  const column = plainField(term);
  const least = column && (isNumeric(column) ? bounds.range(column)[0] : 1);
  if (!column || !(least !== undefined && least >= 0)) return;
  bounds.addRelation({ op: '<=', of: [{ field: column }, most] });
  if (least >= 1) bounds.addRelation({ op: '<=', of: [count, most] });
}

/** From `k <= sum(a)` or `k = sum(a)`: k is at most what the items can add up to. */
function boundBySum({ op, of }: Operation<Column>, count: Term, { bounds }: StatedContext): void {
  const [left = 0, right = 0] = op === '=' && fieldOf(of[1]) ? of.toReversed() : of;
  const isSum = op !== '!=' && fieldOf(left) && isOperation(right) && right.op === 'sum';
  const mostEach = isSum ? rangeOf(right.of[0] as Term, bounds.range)[1] : 0;
  if (Number.isSafeInteger(mostEach) && mostEach > 0)
    bounds.addRelation({ op: '<=', of: [left, apply('*', count, mostEach)] });
}

/**
 * Several fields keep to a limit on their common total if each keeps to an equal share of it. The same goes
 * for the lists of several cases, and a file then has only a few, unless the user has said how many.
 * Undefined for any other relations.
 */
export function sharesOf(
  ways: readonly Operation<Column>[],
  { text }: Claim,
  { findings, corrections }: StatedContext,
): Operation<Column>[] | undefined {
  const { evidence, trust } = findings;
  const { cases } = evidence.layout;
  const isCap = ({ op, of: [sum = 0, most] }: Operation<Column>): boolean =>
    op === '<=' && isOperation(sum) && sum.op === 'sum' && typeof most === 'number';
  if (!trust.onlySamples || !ways.every(isCap)) return undefined;
  const isOverFile = cases.count !== 1 && OVER_FILE.test(text);
  const seen = Array.from(evidence.groups(cases.table), ([first, end]) => end - first);
  const sharingCases = correctedCases(corrections, cases.count) ?? Math.max(SHARING_CASES, ...seen);
  return ways.map(({ op, of: [sum = 0, most = 0] }) => {
    const isOfLists = isOverFile && fieldsOf(sum).some(({ table }) => table.depth > 1);
    if (isOfLists) findings.sharingCases = sharingCases;
    return { op, of: [sum, Math.floor(constantOf(most) / ways.length / (isOfLists ? sharingCases : 1))] };
  });
}

/** `table` is the one round the items. False if no shape can say it. */
export function applySum(relation: Operation<Column>, table: Table, context: StatedContext): boolean {
  const { bounds, findings, structures } = context;
  const { cases, files } = findings.evidence.layout;
  const [left, right] = relation.of as [Term, Term];
  const isCap =
    relation.op.startsWith('<') && isOperation(left) && left.op === 'sum' && summedIn(right).length === 0;
  const term = isCap ? (left.of[0] as Term) : undefined;
  const most = apply('-', right, Number(relation.op === '<'));
  if (table === files) return term !== undefined && capOverFile(term, constantOf(most), context);
  const fields = fieldsOf(relation);
  const items = structures.repeats.find((each) =>
    summedIn(relation).some((field) => field.table === each.table),
  );
  if (!items || fields.some(isIndex)) return false;
  if (table !== cases.table) {
    // Each row that has the list is drawn again until it obeys.
    const isOfRow = findings.trust.onlySamples && items.kind === 'list' && table.parent === cases.table;
    if (isOfRow) findings.require(table, relation, ['sum']);
    return isOfRow;
  }
  boundBySum(relation, items.count, context);
  if (relation.op === '=' && structures.findings.options.get(items.table)?.sum !== undefined) return true;
  if (relation.op === '=' && isOperation(left) && left.op === 'sum' && summedIn(right).length === 0)
    boundItems(left.of[0] as Term, right, items.count, context);
  const column = term === undefined ? undefined : plainField(term);
  if (column && column.kind !== 'decimal') {
    boundItems(term as Term, most, items.count, context);
    const isLast = columnsOf(cases.blocks).findLast((each) => fields.includes(each)) === column;
    if (isLast && structures.capSum(column, most, findings)) return true;
    if (
      constantOf(most) > SHARED_OUT &&
      findings.trust.onlySamples &&
      bounds.range(column)[1] * rangeOf(items.count, bounds.range)[1] > 2 * constantOf(most)
    )
      bounds.add(column, 1, apply('/', most, apply('max', 1, items.count)));
  }
  findings.require(table, relation, ['sum']);
  return true;
}
