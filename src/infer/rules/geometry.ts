// What a statement promises of a list of points or of boxes: that they form a convex polygon, that no three
// are on a line, that none is at some place, or that no two overlap.
import {
  apply,
  type Expression,
  expressionText,
  fieldsOf,
  joined,
  mapFields,
  type Operation,
} from '../expression.ts';
import { type Column, memberColumns } from '../layout/columns.ts';
import { grammar } from '../statement/phrases.ts';
import type { Bounds } from './bounds.ts';
import type { Claim } from './claims.ts';
import { boundByChoices } from './distinct.ts';
import { type Findings, isAbout } from './findings.ts';
import { I, type ItemPlace, item, J, K, keepItemRule } from './items.ts';
import { onlyColumn, type Structures } from './structures.ts';

type Term = Expression<ItemPlace>;

const CONVEX = /\b(?:forms?|is|are|(?:vertices|corners) (?:of|in)) (?:(?!not |non )[\w']+ ){0,4}convex\b/;
const NO_THREE_IN_LINE =
  /\bno three (?!consecutive|adjacent).*(?:colli?near|(?:same|one|single|straight) line)/i;

const NONE_THERE = grammar(
  `^(?:It.{1,11}guaranteed,? that )?(?:(?:[Tt]here (?:is|are) no \\w+|[Nn]o \\w+ \\w+s(?: located)?) (?:at|in|on) (?:\\w+ ){0,2}\\(.*\\)|
  (?:the )?\\w+ \\(.*\\) (?:is not|(?:is|are) empty|never appears?|does(?: not|n.t) (?:contain|have))[a-z ]*)\\.$`,
  '',
);
const CELLS_ARE = grammar(
  `^(?:It.{1,11}guaranteed,? that )?(?:[Tt]he )?(?:\\w+ )?\\([^()]*\\)(?: and \\([^()]*\\))?
  (?:is|are) (?!not |different|distinct)(?:an? )?\\w+(?: (?:cell|square)s?)?\\.$`,
  '',
);
const LINES = /\b(?:segment|interval|range)s\b|^\[/;
const NO_OVERLAP = grammar(
  '(?:\\b[Nn]o two (?:\\w+ )?\\w+s|(?:\\ws|\\]) do(?: not|n.t)) (?:intersect|overlap)',
  '',
);

function less(left: Term, right: Term): Operation<ItemPlace> {
  return { op: '<', of: [left, right] };
}

function atMost(left: Term, right: Term): Operation<ItemPlace> {
  return { op: '<=', of: [left, right] };
}

/** The fields of the only list that a sentence can mean whose rows are so many integers. */
function onlyRows(claim: Claim, { repeats }: Structures, widths: readonly number[]): Column[] {
  const [only = [], other] = repeats
    .filter(({ table }) => table.depth === 2)
    .map(memberColumns)
    .filter((members) => widths.includes(members.length) && isAbout(claim, members));
  return !other && only.every(({ kind }) => kind === 'int') ? only : [];
}

function singleNamed(claim: Claim, variable: string): Column | undefined {
  return claim.columnsOf([variable]).find(({ table }) => table.depth === 1);
}

/** A point may have a weight after it. As a rule of one row, this is met however long the list is. */
function keepAwayFromPoints(
  claim: Claim,
  structures: Structures,
  bounds: Bounds,
  findings: Findings,
): boolean {
  const [x, y] = onlyRows(claim, structures, [2, 3]);
  const singleOf = (variable: string): Column | undefined => singleNamed(claim, variable);
  const { points } = claim;
  if (!x || !y || points.length === 0 || !points.flat().flatMap(fieldsOf).every(singleOf)) return false;
  const rules = points.map((point) => {
    const differences = [x, y].map((field, axis): Operation<Column> => {
      const coordinate = mapFields(point[axis] ?? 0, (each) => ({ field: singleOf(each) as Column }));
      return { op: '!=', of: [{ field }, coordinate] };
    });
    return joined('or', differences);
  });
  const holds = rules.every((rule) => findings.evidence.holds(rule, x.table));
  if (!holds) return false;
  for (const rule of rules) findings.require(x.table, rule, []);
  const rows = structures.repeats.find(({ table }) => table === x.table);
  if (rows && findings.options.get(x.table)?.distinct)
    boundByChoices(rows, [x, y], bounds, findings, points.length);
  return true;
}

/** "The cells (1, 1) and (n, m) are free": each has the one sign that all the samples have there. */
function keepSignsOfCells(claim: Claim, { repeats }: Structures, findings: Findings): boolean {
  const [grid, other] = repeats.flatMap((node) => (node.kind === 'rows' && onlyColumn(node)) || []);
  const singleOf = (variable: string): Column | undefined => singleNamed(claim, variable);
  const { points } = claim;
  if (grid?.kind !== 'word' || other || !points.flat().flatMap(fieldsOf).every(singleOf)) return false;
  const signs = [...new Set(findings.evidence.texts(grid).join(''))];
  const keep = (point: readonly Expression[], sign: string): boolean => {
    const place = point.map((each) => mapFields(each, (variable) => item(singleOf(variable) as Column)));
    const text = `${grid.name} has "${sign}" at (${point.map((each) => expressionText(each)).join(', ')})`;
    return keepItemRule({ op: '=', of: [item(grid, ...place), sign.charCodeAt(0)] }, text, findings);
  };
  return points.length > 0 && signs.some((sign) => points.every((point) => keep(point, sign)));
}

/** A row has a box's lower ends and then its upper ones. Boxes may touch only if those of a sample do. */
function keepBoxesApart(ends: readonly Column[], bounds: Bounds, findings: Findings): boolean {
  const [lower, upper] = [ends.slice(0, ends.length / 2), ends.slice(ends.length / 2)];
  const name = `(${ends.map((end) => end.name).join(', ')})`;
  const keep = (isBefore: typeof less, says: string): boolean => {
    const gaps = lower.flatMap((start, axis) => [
      isBefore(item(upper[axis] as Column, I), item(start, J)),
      isBefore(item(upper[axis] as Column, J), item(start, I)),
    ]);
    return keepItemRule(joined('or', [atMost(J, I), ...gaps]), `no two ${name} ${says}`, findings);
  };
  // Four values may as well be the ends of a slanted line, which are in no order.
  const areBoxes = upper.every(
    (end, axis) => ends.length === 2 || bounds.isKnown(end, 0, { field: lower[axis] as Column }),
  );
  return ends.length > 0 && areBoxes && (keep(less, 'have a point in common') || keep(atMost, 'overlap'));
}

/** Whether a sentence is such a rule, about one list, which the samples obey. */
export function applyToPoints(
  claim: Claim,
  structures: Structures,
  bounds: Bounds,
  findings: Findings,
): boolean {
  const { text } = claim;
  if (CELLS_ARE.test(text) && keepSignsOfCells(claim, structures, findings)) return true;
  if (NONE_THERE.test(text)) return keepAwayFromPoints(claim, structures, bounds, findings);
  if (NO_OVERLAP.test(text) && !/(?<!\]) and /.test(text))
    return keepBoxesApart(onlyRows(claim, structures, [LINES.test(text) ? 2 : 4]), bounds, findings);
  const [x, y] = CONVEX.test(text) || NO_THREE_IN_LINE.test(text) ? onlyRows(claim, structures, [2]) : [];
  if (!x || !y) return false;
  /** Positive where the way through the three points turns left, and 0 where they are on a line. */
  const turn = (from: Term, over: Term, to: Term): Term => {
    const area = (alongX: Term, alongY: Term): Term =>
      apply('*', apply('-', item(x, alongX), item(x, from)), apply('-', item(y, alongY), item(y, from)));
    return apply('-', area(over, to), area(to, over));
  };
  const name = `(${x.name}, ${y.name})`;
  const isOutOfOrder = [atMost(J, I), atMost(K, J)];
  // The corners of a polygon are convex exactly if every three of them, taken in order, turn the same way.
  const keep = (rule: Operation<ItemPlace>, says: string): boolean =>
    keepItemRule(joined('or', [...isOutOfOrder, rule]), says, findings);
  if (!CONVEX.test(text)) return keep({ op: '!=', of: [turn(I, J, K), 0] }, `no three ${name} are on a line`);
  return (
    keep(less(0, turn(I, J, K)), `${name} form a convex polygon, counterclockwise`) ||
    keep(less(turn(I, J, K), 0), `${name} form a convex polygon, clockwise`) ||
    keep(less(0, apply('*', turn(I, J, K), turn(1, 2, 3))), `${name} form a convex polygon`)
  );
}
