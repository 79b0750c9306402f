// Prose describes a layout in more ways than a grammar can know, but what was read of it is mostly right in
// all but one place. The outlines here differ from it in one place each, and the samples choose among them.
import { type Expression, fieldOf, fieldsOf } from '../expression.ts';
import { isNamed, type Outline, type OutlineLine } from './outline.ts';

type Item = Outline[number];

const ANY: Item = { kind: 'any' };

function lineOf(...parts: OutlineLine['parts']): OutlineLine {
  return { kind: 'line', parts };
}

function rowsOf(count: Expression, body: Outline): Item {
  return { kind: 'rows', count, first: 1, body };
}

/** The single values that some lines name. Any of them may count something later. */
function valuesIn(items: Outline): string[] {
  return items
    .flatMap((item) => (item.kind === 'line' ? item.parts : []))
    .flatMap((part) => (part.kind === 'value' && part.variable ? part.variable : []));
}

function countsIn(items: Outline): string[] {
  return items.flatMap((item) => {
    if (item.kind === 'rows') return [...fieldsOf(item.count), ...countsIn(item.body)];
    const parts = item.kind === 'line' ? item.parts : [];
    return parts.flatMap((part) => (part.kind === 'list' ? fieldsOf(part.count ?? 0) : []));
  });
}

/** The same values, with other line breaks between them. */
function rearranged(item: Item): Outline[] {
  const [line, other] = item.kind === 'rows' ? item.body : [item];
  if (line?.kind !== 'line' || other) return [];
  const [part, ...more] = line.parts;
  const lineEach = more.length > 0 ? [line.parts.map((each) => lineOf(each))] : [];
  const items = part?.kind === 'list' && more.length === 0 ? part.variables : [];
  const row =
    items.length > 0 ? [lineOf(...items.map((variable) => ({ kind: 'value' as const, variable })))] : [];
  if (item.kind === 'rows') return [...lineEach, [line], ...row.map((each) => [{ ...item, body: [each] }])];
  const count = part?.kind === 'list' ? part.count : undefined;
  return [...lineEach, ...(count === undefined ? [] : row.map((each) => [rowsOf(count, [each])]))];
}

/** Rows with no names, as in "the next 2T lines hold the cases", may only announce the lines that follow. */
function isAnnouncement(item: Item): boolean {
  const isNameless = (each: Item): boolean =>
    each.kind === 'any' || (each.kind === 'line' && !each.parts.some(isNamed));
  return item.kind === 'rows' && item.body.every(isNameless);
}

/** What may stand for the items from one place on. `counts` are the earlier values that count nothing yet. */
type Repair = (item: Item | undefined, later: Outline, counts: readonly Expression[]) => Outline[];

/** Those that keep the most of what was read come first. */
const REPAIRS: readonly Repair[] = [
  (item, later) => (item ? rearranged(item).map((each) => [...each, ...later]) : []),
  (item, later) => (item && isAnnouncement(item) && later.length > 0 ? [later] : []),
  // Rows that an item such as k_i counts come once for each of those items.
  (item, [next, ...later], counts) =>
    item && next?.kind === 'rows' && fieldOf(next.count)?.endsWith('_')
      ? counts.map((count) => [rowsOf(count, [item, next]), ...later])
      : [],
  (item, later, counts) => (item ? counts.map((count) => [rowsOf(count, [item, ...later])]) : []),
  (item, later, counts) => (item ? counts.map((count) => [rowsOf(count, [item]), ...later]) : []),
  (item, later) => [[ANY, ...(item ? [item] : []), ...later]],
  (item, later, counts) => counts.map((count) => [rowsOf(count, [ANY]), ...(item ? [item] : []), ...later]),
];

function repairedBy(repair: Repair, items: Outline, earlier: Outline, used: readonly string[]): Outline[] {
  return [...items, undefined].flatMap((item, at) => {
    const [before, later] = [items.slice(0, at), items.slice(at + 1)];
    const known = [...earlier, ...before];
    const counts = valuesIn(known).flatMap((field) => (used.includes(field) ? [] : { field }));
    const within =
      item?.kind === 'rows'
        ? repairedBy(repair, item.body, known, used).map((body) => [{ ...item, body }, ...later])
        : [];
    return [...repair(item, later, counts), ...within].map((rest) => [...before, ...rest]);
  });
}

/** The likeliest first. */
export function repairsOf(outline: Outline): Outline[] {
  return REPAIRS.flatMap((repair) => repairedBy(repair, outline, [], countsIn(outline)));
}
