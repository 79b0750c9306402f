// What a statement promises of a list of points: that they form a convex polygon, or that no three are on a
// line.
import { apply, type Expression, joined, type Operation } from '../expression.ts';
import { memberColumns } from '../layout/columns.ts';
import type { Claim } from './claims.ts';
import { type Findings, isAbout } from './findings.ts';
import { I, type ItemPlace, item, J, K, keepItemRule } from './items.ts';
import type { Structures } from './structures.ts';

type Term = Expression<ItemPlace>;

const CONVEX = /\b(?:forms?|is|are) (?:(?!not |non )\w+ ){0,4}convex\b/;
const NO_THREE_IN_LINE = /\bno three (?!consecutive|adjacent).*(?:colli?near|(?:same|one|straight) line)/i;

function less(left: Term, right: Term): Operation<ItemPlace> {
  return { op: '<', of: [left, right] };
}

function atMost(left: Term, right: Term): Operation<ItemPlace> {
  return { op: '<=', of: [left, right] };
}

/** Whether a sentence is such a rule, about one list of points, which the samples obey. */
export function applyToPoints(claim: Claim, { repeats }: Structures, findings: Findings): boolean {
  const { text } = claim;
  if (!CONVEX.test(text) && !NO_THREE_IN_LINE.test(text)) return false;
  const [[x, y] = [], other] = repeats
    .filter(({ table }) => table.depth === 2)
    .map(memberColumns)
    .filter((members) => members.length === 2 && isAbout(claim, members));
  if (other || x?.kind !== 'int' || y?.kind !== 'int') return false;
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
    keep(less(turn(I, J, K), 0), `${name} form a convex polygon, clockwise`)
  );
}
