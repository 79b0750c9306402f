// Lists and rows that are sorted.
import { fieldsOf, joined, type Operation, plusConstant } from '../expression.ts';
import { type Column, type InferredList, memberColumns, type Rows } from '../layout/columns.ts';
import type { Bounds } from './bounds.ts';
import { areDistinct } from './distinct.ts';
import { type Findings, isSaidOf } from './findings.ts';
import { keepInOrder } from './forms.ts';
import { I, type ItemPlace, item, keepItemRule } from './items.ts';
import { onlyColumn } from './structures.ts';
import { SURPRISING } from './trust.ts';

const RISES = /^(?!.*(?:\bnon|\bnot |weakly|≤ ?…)).*(?:ascending|increasing) order/;

/** Undefined if some list is out of order. */
export function surpriseOfOrder({ evidence }: Findings, { values, table }: Column): number | undefined {
  let surprise = 0;
  for (const [first, end] of evidence.groups(table)) {
    for (let row = first + 1, steps = 1; row < end; row++) {
      if ((values[row] as number) < (values[row - 1] as number)) return undefined;
      if (values[row] !== values[row - 1]) surprise += Math.log(++steps);
    }
  }
  return surprise;
}

/** For rows in the order of one field: that those which tie are in the order of the next, as times are. */
function keepTiesInOrder(sorted: Column, next: Column, findings: Findings): boolean {
  const rises = (op: '<' | '<=', column: Column): Operation<ItemPlace> => ({
    op,
    of: [item(column, I), item(column, plusConstant(I, 1))],
  });
  const text = `${next.name} is in ascending order where ${sorted.name} is the same`;
  return keepItemRule(joined('or', [rises('<', sorted), rises('<=', next)]), text, findings);
}

/** Whether it is one list of integers that doubles hold. */
function isSortable(node: InferredList | Rows, bounds: Bounds): boolean {
  const only = onlyColumn(node);
  return only !== undefined && bounds.range(only).every(Number.isSafeInteger);
}

/** "In ascending order" is said both of lists that may repeat a value and of lists that may not. */
function mayRiseStrictly(sorted: Column, findings: Findings): boolean {
  const { onlySamples, isLoose } = findings.trust;
  const said = findings.claimsOf('sorted', [sorted]).filter(({ isHint }) => !isHint);
  return (
    onlySamples &&
    !isLoose &&
    said.length > 0 &&
    said.every(({ text }) => RISES.test(text)) &&
    !findings.claims.some(({ topics, isHint }) => !isHint && topics.includes('distinct')) &&
    areDistinct(findings, [sorted])
  );
}

export function findAscending(node: InferredList | Rows, bounds: Bounds, findings: Findings): void {
  const members = memberColumns(node).filter(({ kind }) => kind !== 'text');
  if (findings.evidence.rows(node.table).length === 0) return;
  const sorted = members.find((column) => {
    const surprise =
      column.kind === 'int' || column.kind === 'decimal' ? surpriseOfOrder(findings, column) : undefined;
    if (findings.isClaimed('sorted', [column]))
      return surprise !== undefined && (surprise > 0 || members.length === 1);
    // People write samples in order, so it takes much more of them.
    return (
      surprise &&
      surprise >= findings.needed([column], 1.5 * SURPRISING) * (findings.trust.onlySamples ? 10 : 1)
    );
  });
  // The builder sorts a list after drawing it, so it cannot also bound each item by its place.
  const hasIndex = bounds.all().some((bound) => fieldsOf(bound).includes(node.table.index));
  if (sorted && hasIndex && isSortable(node, bounds) && keepInOrder(sorted, 'ascending', findings))
    findings.keep('', ['sorted'], [sorted]);
  else if (sorted) {
    findings.setOptions(node.table, { sorted: sorted.name });
    findings.guess(`${sorted.name} is in ascending order`, ['sorted'], [sorted]);
    if (mayRiseStrictly(sorted, findings)) {
      findings.setOptions(node.table, { distinct: [sorted.name] });
      findings.keep(`no ${sorted.name} occurs twice`, [], [sorted], true);
    }
    const next = members[members.indexOf(sorted) + 1];
    const isOfTime = findings.claimsOf('sorted', [sorted]).some(({ text }) => /chronolog/.test(text));
    if (isOfTime && next?.kind === 'int' && !areDistinct(findings, [sorted]))
      keepTiesInOrder(sorted, next, findings);
  }
}

export function findDescending(node: InferredList | Rows, bounds: Bounds, findings: Findings): void {
  const members = memberColumns(node);
  const isSaidOfList = members.length === 1 && findings.isClaimed('descending', []);
  for (const field of members) {
    if (field.kind !== 'int' || !(isSaidOfList || isSaidOf(field, 'descending', findings))) continue;
    const falls = { op: '<=', of: [item(field, plusConstant(I, 1)), item(field, I)] } as const;
    const isKept = isSortable(node, bounds)
      ? keepInOrder(field, 'descending', findings)
      : keepItemRule(falls, `${field.name} is in descending order`, findings);
    if (isKept) findings.keep('', ['descending'], [field]);
  }
}
