// What trees and graphs share: rows that start with two nodes, checked, repaired and shrunk as a whole.
// Here nodes are numbered from 0.

import { demand, firstLabel, plus } from '../bounds.ts';
import type { Draft, DraftRow } from '../declare/draft.ts';
import {
  type Bound,
  type Case,
  type Change,
  type ItemSource,
  type RowStart,
  resolve,
  type Scope,
  type Structure,
} from '../types.ts';
import { int } from './int.ts';

export interface EdgeRules {
  readonly connected?: boolean;
  readonly directed?: boolean;
  /** No cycle follows the edges' directions. It implies `directed`. */
  readonly acyclic?: boolean;
  /** An edge may join a node to itself. */
  readonly loops?: boolean;
  /** Several edges may join the same two nodes. */
  readonly parallel?: boolean;
  /** The first node of an edge is never above the second. */
  readonly ascending?: boolean;
}

export interface Numbering {
  /** The number of the first node: 1 by default. */
  readonly from?: 0 | 1;
}

/** The nodes of each edge in turn. */
export type Ends = ArrayLike<number>;

export class DisjointSets {
  readonly #parents: Int32Array;

  constructor(size: number) {
    this.#parents = new Int32Array(size);
    for (let node = 0; node < size; node++) this.#parents[node] = node;
  }

  find(start: number): number {
    const parents = this.#parents;
    let node = start;
    while (parents[node] !== node) node = parents[node] = parents[parents[node] as number] as number;
    return node;
  }

  /** False if they were one set already. The set of `kept` keeps its representative. */
  join(kept: number, other: number): boolean {
    const keptRoot = this.find(kept);
    const otherRoot = this.find(other);
    this.#parents[otherRoot] = keptRoot;
    return keptRoot !== otherRoot;
  }
}

/** Admits edges one by one, as far as the rules on loops and repeats allow. */
export class EdgeFilter {
  readonly #nodes: number;
  readonly #rules: EdgeRules;
  readonly #isOriented: boolean;
  /** An open-addressed table of keys plus one. A `Set` of so many large numbers is several times slower. */
  readonly #table: Float64Array;

  constructor(nodes: number, mostEdges: number, rules: EdgeRules) {
    this.#nodes = nodes;
    this.#rules = rules;
    this.#isOriented = isOriented(rules);
    this.#table = new Float64Array(rules.parallel ? 0 : 2 ** Math.ceil(Math.log2(2 * mostEdges + 2)));
  }

  admits(a: number, b: number): boolean {
    if (a === b && !this.#rules.loops) return false;
    if (this.#rules.parallel) return true;
    const [first, second] = this.#isOriented || a < b ? [a, b] : [b, a];
    const key = first * this.#nodes + second + 1;
    const table = this.#table;
    const hash = Math.imul(first, 0x9e3779b1) ^ Math.imul(second, 0x85ebca6b);
    let at = (hash ^ (hash >>> 15)) & (table.length - 1);
    for (; table[at] !== 0; at = (at + 1) & (table.length - 1)) if (table[at] === key) return false;
    table[at] = key;
    return true;
  }
}

/** Whether two nodes can be joined once in each direction. */
export function isOriented({ directed, acyclic, ascending }: EdgeRules): boolean {
  return Boolean(directed && !acyclic && !ascending);
}

/** Every edge that there can be, those of the lowest nodes first; with parallel edges, over and over. */
export function* allPairs(nodes: number, rules: EdgeRules): Generator<[number, number]> {
  do {
    for (let b = 1; b < nodes; b++) for (let a = 0; a < b; a++) yield [a, b];
    for (let b = 1; b < nodes && isOriented(rules); b++) for (let a = 0; a < b; a++) yield [b, a];
    for (let a = 0; a < nodes && rules.loops; a++) yield [a, a];
  } while (rules.parallel && nodes > (rules.loops ? 0 : 1));
}

export function hasCycle(nodes: number, ends: Ends): boolean {
  const [waiting, firstOut, nextOut] = [
    new Int32Array(nodes),
    new Int32Array(nodes).fill(-1),
    new Int32Array(ends.length),
  ];
  for (let at = 0; at < ends.length; at += 2) {
    (waiting[ends[at + 1] as number] as number)++;
    nextOut[at] = firstOut[ends[at] as number] as number;
    firstOut[ends[at] as number] = at;
  }
  const ready = [...waiting.keys()].filter((node) => waiting[node] === 0);
  for (const node of ready) {
    for (let at = firstOut[node] as number; at >= 0; at = nextOut[at] as number)
      if (--(waiting[ends[at + 1] as number] as number) === 0) ready.push(ends[at + 1] as number);
  }
  return ready.length < nodes;
}

function faultOf(nodes: number, ends: Ends, rules: EdgeRules, from: number): string | undefined {
  const filter = new EdgeFilter(nodes, ends.length / 2, rules);
  const sets = new DisjointSets(rules.connected ? nodes : 0);
  let parts = nodes;
  for (let at = 0; at < ends.length; at += 2) {
    const a = ends[at] as number;
    const b = ends[at + 1] as number;
    if (!filter.admits(a, b))
      return a === b
        ? `must not join ${a + from} to itself`
        : `must not join ${a + from} and ${b + from} twice`;
    if (rules.ascending && a > b) return `must give the lower node first, unlike ${a + from} ${b + from}`;
    if (rules.connected && sets.join(a, b)) parts--;
  }
  for (let node = 1; node < nodes && rules.connected && parts > 1; node++)
    if (sets.find(node) !== sets.find(0))
      return `must connect all nodes, but nothing leads from ${from} to ${node + from}`;
  return rules.acyclic && hasCycle(nodes, ends) ? 'must have no cycle' : undefined;
}

/**
 * The new number of each node once `width` are taken out at `at`. Each of those merges into a neighbour, so a
 * path stays a path and a star a star. One that reaches no remaining node gets -1.
 */
export function merged(nodes: number, ends: Ends, at: number, width: number): Int32Array {
  const sets = new DisjointSets(nodes);
  const goes = (node: number): boolean => node >= at && node < at + width;
  for (let place = 0; place < ends.length; place += 2) {
    const [a, b] = [sets.find(ends[place] as number), sets.find(ends[place + 1] as number)];
    if (goes(b)) sets.join(a, b);
    else if (goes(a)) sets.join(b, a);
  }
  return new Int32Array(nodes).map((_, node) => {
    const root = sets.find(node);
    if (goes(root)) return -1;
    return root < at ? root : root - width;
  });
}

interface Edge {
  readonly a: number;
  readonly b: number;
  /** Its other fields. */
  readonly row?: Case;
}

/**
 * Exactly `length` edges, if there can be so many: the given ones as far as the rules allow, the earlier ones
 * by preference.
 */
function fitted(given: readonly Edge[], nodes: number, length: number, rules: EdgeRules): Set<Edge> {
  const filter = new EdgeFilter(nodes, length + nodes, rules);
  const kept = new Set<Edge>();
  const keep = (edge: Edge): unknown => filter.admits(edge.a, edge.b) && kept.add(edge);
  if (rules.connected) {
    const sets = new DisjointSets(nodes);
    for (const edge of given) if (sets.join(edge.a, edge.b)) keep(edge);
    for (let b = 1; b < nodes; b++) if (sets.join(b - 1, b)) keep({ a: b - 1, b });
  }
  for (const edge of given) if (kept.size < length) keep(edge);
  for (const [a, b] of allPairs(nodes, rules)) {
    if (kept.size >= length) break;
    keep({ a, b });
  }
  return kept;
}

export type EdgeSource = Pick<ItemSource<Case>, 'random' | 'length' | 'form'>;

export interface EdgeKind {
  readonly nodes: Bound<number>;
  readonly count: Bound<number>;
  readonly rules: EdgeRules;
  readonly isTree?: boolean;
  readonly forms: readonly string[];
  draw(source: EdgeSource, nodes: number): Int32Array;
}

export function addEdges(
  start: Draft,
  name: string,
  kind: EdgeKind,
  options: Numbering & { readonly ends?: readonly string[] },
  extra: DraftRow = (row) => row,
): Draft {
  const { count, rules, forms } = kind;
  const from = firstLabel(options.from);
  const { ends: names = ['u', 'v'] } = options;
  demand(Array.isArray(names) && names.length === 2, "ends takes two names, such as ['a', 'b']");
  const [u, v] = names as [string, string];
  const draft = start.sizedBy(kind.nodes);
  const countField = draft.samples.fieldOf(count);
  const labels = [u, v].map(() => int(from, plus(kind.nodes, from - 1)));
  const nodesIn = (scope: Scope): number => resolve(kind.nodes, scope);
  const endsOf = (rows: readonly Case[]): Ends => {
    const ends = new Int32Array(2 * rows.length);
    for (let at = 0; at < rows.length; at++) {
      ends[2 * at] = ((rows[at] as Case)[u] as number) - from;
      ends[2 * at + 1] = ((rows[at] as Case)[v] as number) - from;
    }
    return ends;
  };
  const rowOf = ({ a, b, row }: Edge): Case => {
    const [first, second] = rules.ascending && a > b ? [b, a] : [a, b];
    return { ...row, [u]: first + from, [v]: second + from };
  };

  const resize = (
    rows: readonly Case[],
    { length, scope, before, cutAt, recount }: Change,
  ): readonly Case[] => {
    const [nodes, oldNodes] = [nodesIn(scope), rows.length > 0 ? nodesIn(before) : 0];
    if (nodes === oldNodes && length === rows.length) return rows;
    const ends = endsOf(rows);
    let edges = rows.map(
      (row, at): Edge => ({ a: ends[2 * at] as number, b: ends[2 * at + 1] as number, row }),
    );
    if (nodes < oldNodes) {
      const numbers = merged(oldNodes, ends, Math.min(cutAt ?? nodes, nodes), oldNodes - nodes);
      const filter = new EdgeFilter(nodes, edges.length, rules);
      edges = edges.flatMap((edge) => {
        const [a, b] = [numbers[edge.a] as number, numbers[edge.b] as number];
        return a >= 0 && (a !== b || edge.a === edge.b) && filter.admits(a, b) ? { ...edge, a, b } : [];
      });
      recount(countField, edges.length);
    }
    // The edges to be cut come last, and so stay only if they hold the graph together.
    const [at, surplus] = [Math.min(cutAt ?? length, length), Math.max(0, edges.length - length)];
    const kept = fitted(
      [...edges.toSpliced(at, surplus), ...edges.slice(at, at + surplus)],
      nodes,
      length,
      rules,
    );
    return [...edges.filter((edge) => kept.has(edge)), ...[...kept].filter(({ row }) => !row)].map(rowOf);
  };

  const rowStart: RowStart = {
    kind: 'edges',
    from,
    isAnyTree: kind.isTree === true && !rules.ascending,
    fault: (ends, scope) => faultOf(nodesIn(scope), ends, rules, from),
    draw(source) {
      const nodes = nodesIn(source.scope);
      demand(Number.isInteger(nodes), `the number of nodes of ${name} came out as ${nodes}`);
      const ends = kind.draw(source, nodes);
      for (let at = 0; rules.ascending && at < ends.length; at += 2) {
        const [a, b] = [ends[at] as number, ends[at + 1] as number];
        ends[at] = Math.min(a, b);
        ends[at + 1] = Math.max(a, b);
      }
      return ends;
    },
  };
  const structure: Structure<Case> = {
    forms,
    labels,
    resize,
    rowStart,
    fault: (rows, scope) => rowStart.fault(endsOf(rows), scope),
    draw(source) {
      const ends = rowStart.draw(source);
      const rows = new Array<Case>(source.length);
      for (let at = 0; at < source.length; at++) {
        const pair: Case = { [u]: (ends[2 * at] as number) + from, [v]: (ends[2 * at + 1] as number) + from };
        rows[at] = isBare ? pair : source.item(at, source.style, pair);
      }
      return rows;
    },
  };
  const row = extra(
    draft
      .row(count)
      .value(u, labels[0] as never)
      .value(v, labels[1] as never),
  );
  const isBare = row.fields.length === 2 && row.rules.length === 0;
  return draft.repeat(name, count, row, { structure });
}
