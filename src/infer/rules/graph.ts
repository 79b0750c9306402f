// Rows that start with two nodes.
import { DisjointSets, type Ends, hasCycle } from '../../shape/kinds/edges.ts';
import {
  apply,
  constantOf,
  type Expression,
  fieldOf,
  isOperation,
  plusConstant,
  withoutOffset,
} from '../expression.ts';
import { type Column, evaluator, memberColumns, type Rows } from '../layout/columns.ts';
import { OF_PAIRS, type Topic } from '../statement/topics.ts';
import { isSame } from './bounds.ts';
import { relationsOf } from './claims.ts';
import { hasRepeats } from './distinct.ts';
import type { Findings } from './findings.ts';
import { SURPRISING } from './trust.ts';

const MAX_NODES = 5_000_000;

export interface Graph {
  readonly nodes: Expression<Column>;
  readonly ends: readonly [Column, Column];
  readonly isTree: boolean;
  /** As the builder takes them. */
  readonly options: Readonly<Record<string, boolean | number>>;
  /** No node is the second end of two edges, which no kind of shape says. */
  readonly isRooted: boolean;
}

function isConnected(nodes: number, ends: Ends): boolean {
  const sets = new DisjointSets(nodes);
  let parts = nodes;
  for (let at = 0; at < ends.length; at += 2)
    if (sets.join(ends[at] as number, ends[at + 1] as number)) parts--;
  return parts === 1;
}

/** What is true of every graph in the tests, and how surprising each trait would be by chance. */
function traitsOf(
  { table, count }: Rows,
  [u, v]: Graph['ends'],
  nodes: Expression<Column>,
  from: number,
  { evidence }: Findings,
) {
  const holds = (op: '<' | '!='): boolean => evidence.holds({ op, of: [{ field: u }, { field: v }] }, table);
  const [ascending, loops] = [holds('<'), !holds('!=')];
  const nodeCount = evaluator(nodes, table);
  const connected = evidence.holds(apply('<=', plusConstant(nodes, -1), count), table.parent ?? table);
  const seen = {
    ascending,
    loops,
    connected,
    twoWay: false,
    parallel: false,
    acyclic: !loops,
    isRooted: true,
  };
  const surprise = { ofSimple: 0, ofConnected: 0, ofAcyclic: 0 };
  for (const [first, end] of evidence.groups(table)) {
    const [n, m] = [nodeCount(first), end - first];
    const [us, vs] = [u.values.subarray(first, end), v.values.subarray(first, end)];
    const repeatsBy = (key: (one: number, other: number) => number): boolean =>
      hasRepeats(us.map((one, edge) => key(one, vs[edge] as number)));
    seen.twoWay ||= repeatsBy((one, other) => Math.min(one, other) * (n + 1) + Math.max(one, other));
    seen.parallel ||= seen.twoWay && repeatsBy((one, other) => one * (n + 1) + other);
    const pairs = new Int32Array(2 * m).map((_, at) => ((at % 2 ? vs : us)[at >> 1] as number) - from);
    seen.connected &&= isConnected(n, pairs);
    seen.acyclic &&= !hasCycle(n, pairs);
    seen.isRooted &&= !hasRepeats(vs.slice());
    surprise.ofSimple += (m * (m - 1)) / (n * n);
    surprise.ofConnected += n >= 4 ? Math.min(3, n * Math.exp((-2 * m) / n)) : 0;
    surprise.ofAcyclic += m > n ? Math.min(3, m / n) : 0;
  }
  return { seen, surprise };
}

/** How many nodes there are, and the number of the first. The tests need not reach a stated bound. */
function nodesOf(
  rows: Rows,
  [u, v]: Graph['ends'],
  earlier: readonly Column[],
  findings: Findings,
): [Expression<Column>, number] | undefined {
  const { evidence } = findings;
  const stated = relationsOf(findings.claims).filter(({ op }) => op === '<=' || op === '<');
  const least = stated.find(
    ({ op, of }) => op === '<=' && fieldOf(of[1]) === u && constantOf(of[0] ?? 0) <= 1,
  )?.of[0];
  const from = Math.min(evidence.range(u)[0], evidence.range(v)[0], typeof least === 'number' ? least : 2);
  const isStated = (field: Column): boolean =>
    stated.some(
      ({ of }) => fieldOf(of[0]) === v && fieldOf(withoutOffset(of[1] as Expression<Column>)[0]) === field,
    );
  const fitting = earlier.filter((field) => {
    const [, gap] = evidence.span(
      apply('-', apply('max', { field: u }, { field: v }), { field }),
      rows.table,
    );
    return evidence.range(field)[1] <= MAX_NODES && (gap === from - 1 || (gap < from && isStated(field)));
  });
  const nodes =
    fitting.find(isStated) ?? fitting.find((field) => !isSame(rows.count, { field })) ?? fitting[0];
  if (from !== 0 && from !== 1) return undefined;
  // The nodes of a tree may be counted by a formula, such as 2n, and then by no field.
  const ofTree = plusConstant(rows.count, 1);
  const isTree =
    isOperation(ofTree) &&
    ofTree.op !== 'abs' &&
    withoutOffset(rows.count)[1] < 0 &&
    findings.isClaimed('tree', [u, v]) &&
    evidence.span(apply('-', apply('max', { field: u }, { field: v }), ofTree), rows.table)[1] === from - 1;
  return isTree ? [ofTree, from] : nodes && [{ field: nodes }, from];
}

function statedMaximumOf(column: Column, { claims }: Findings): Expression<Column> | undefined {
  return relationsOf(claims).find(({ op, of }) => op.startsWith('<') && fieldOf(of[0]) === column)?.of[1];
}

/**
 * `earlier` holds the fields that might count the nodes. Undefined if nothing sets the rows apart from any
 * pairs.
 */
export function findGraph(
  rows: Rows,
  earlier: readonly Column[],
  findings: Findings,
  isDirected: boolean,
): Graph | undefined {
  const [u, v] = memberColumns(rows);
  const [line, more] = rows.blocks;
  if (u?.kind !== 'int' || v?.kind !== 'int' || more || line?.kind !== 'line') return undefined;
  const ends = [u, v] as const;
  const [nodes, from = 1] =
    (line.parts[0] === u && line.parts[1] === v && nodesOf(rows, ends, earlier, findings)) || [];
  const statedOrder = relationsOf(findings.claims).find(({ of }) =>
    of.every((side) => ends.includes(fieldOf(side) as Column)),
  )?.op;
  const isOrdered = (['sorted', 'permutation'] as const).some((topic) =>
    findings
      .claimsOf(topic, memberColumns(rows))
      .some(({ columns }) => columns.some(({ table }) => table === rows.table)),
  );
  // In "1 ≤ c ≤ 3, 1 ≤ v ≤ n", only one of the two is a node.
  const maxima = ends.map((end) => statedMaximumOf(end, findings));
  const isOneNode =
    !statedOrder && maxima.every(Boolean) && maxima.filter((each) => typeof each === 'number').length === 1;
  if (nodes === undefined || statedOrder === '<=' || isOrdered || isOneNode) return undefined;

  const { seen, surprise } = traitsOf(rows, ends, nodes, from, findings);
  const { onlySamples } = findings.trust;
  const isClaimed = (...topics: Topic[]): boolean => topics.some((topic) => findings.isClaimed(topic, ends));
  const needed = findings.needed(ends, 2 * SURPRISING, true) / 2;
  const mayGuess = Number.isFinite(needed);
  // There are too many ways to say that n - 1 roads join every place, and hardly any other use for so many.
  const isTree = seen.connected && isSame(rows.count, plusConstant(nodes, -1));
  const looksConnected =
    surprise.ofConnected >= needed ||
    (onlySamples &&
      mayGuess &&
      !seen.loops &&
      findings.evidence.span(nodes, rows.table.parent ?? rows.table)[1] > 2);
  const connected = isTree || (seen.connected && (looksConnected || isClaimed('connected', 'tree')));
  const ascending = seen.ascending && (statedOrder === '<' || mayGuess);
  const acyclic =
    seen.acyclic &&
    !ascending &&
    !isTree &&
    (isClaimed('acyclic') ||
      (mayGuess && surprise.ofAcyclic >= 2 * SURPRISING) ||
      (needed === 0 && isDirected));
  const isSimple = !seen.parallel && (surprise.ofSimple >= needed || isClaimed('distinct', 'simple'));
  const loops =
    seen.loops || !(mayGuess || statedOrder || isClaimed('simple', 'tree', 'acyclic', 'connected'));
  if (
    !connected &&
    !acyclic &&
    !(isSimple && !loops && (!seen.twoWay || onlySamples)) &&
    !(isSimple && !onlySamples && !seen.twoWay)
  )
    return undefined;
  const mayBeTwoWay =
    isDirected &&
    onlySamples &&
    !ascending &&
    !findings.claimsOf('distinct', ends).some(({ text }) => OF_PAIRS.test(text)) &&
    !findings
      .claimsOf('simple', ends)
      .some(({ relations, hasProse, text }) => hasProse && relations.length === 0 && /≠/.test(text));
  const directed = acyclic || (seen.twoWay && !seen.parallel) || mayBeTwoWay;
  const all = isTree
    ? { ascending }
    : { connected, directed, acyclic, loops, parallel: seen.parallel, ascending };
  const options = {
    ...(from === 0 && { from }),
    ...Object.fromEntries(Object.entries(all).filter(([, value]) => value)),
  };
  const isRooted =
    isTree && seen.isRooted && !ascending && surprise.ofConnected >= SURPRISING && !onlySamples;
  return { nodes, ends, isTree, options, isRooted };
}
