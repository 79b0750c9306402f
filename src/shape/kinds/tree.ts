import { checkOptions, demand, plus } from '../bounds.ts';
import type { Draft, DraftRow } from '../declare/draft.ts';
import type { Bound, Drawing } from '../types.ts';
import { addEdges, type EdgeRules, type Numbering } from './edges.ts';

export type TreeOptions = Numbering & Pick<EdgeRules, 'ascending'>;

type Random = Drawing['random'];

/** Gives the parent of each node from 1 up, which is a lower node. */
type ParentOf = (node: number, nodes: number) => number;

export const TREE_FORMS: Readonly<Record<string, ParentOf>> = {
  'a path': (node) => node - 1,
  'a star': () => 0,
  'a binary tree': (node) => (node - 1) >> 1,
  'a caterpillar': (node) => Math.max(0, node - 2 + (node % 2)),
  'a broom': (node, nodes) => Math.min(node - 1, nodes >> 1),
};

/** Shallow trees, and ones as deep as a given share of their size. */
function fillRandomly(parents: Int32Array, nodes: number, random: Random): void {
  const reach = random.pick([nodes, nodes, nodes, 3, Math.ceil(Math.sqrt(nodes))]);
  for (let node = 1; node < nodes; node++) parents[node - 1] = Math.min(node, reach);
  random.belowEach(parents);
  for (let node = reach + 1; node < nodes; node++) (parents[node - 1] as number) += node - reach;
}

/** The parent of each node but the first, in the form that is named; or else mostly in none. */
export function drawParents(random: Random, nodes: number, form: string | undefined): Int32Array {
  const parentOf = TREE_FORMS[form ?? (random.chance(0.3) ? random.pick(Object.keys(TREE_FORMS)) : '')];
  const parents = new Int32Array(Math.max(0, nodes - 1));
  if (!parentOf) fillRandomly(parents, nodes, random);
  else for (let node = 1; node < nodes; node++) parents[node - 1] = parentOf(node, nodes);
  return parents;
}

function renumber(random: Random, nodes: number, ends: Int32Array): void {
  const numbers = new Int32Array(nodes);
  for (let node = 0; node < nodes; node++) numbers[node] = node + 1;
  random.belowEach(numbers);
  for (let node = 0; node < nodes; node++) {
    const other = numbers[node] as number;
    numbers[node] = numbers[other] as number;
    numbers[other] = node;
  }
  // A pass of its own lets the processor wait for many of these scattered reads at once.
  for (let at = 0; at < ends.length; at++) ends[at] = numbers[ends[at] as number] as number;
}

function reorder(random: Random, ends: Int32Array, turns: boolean): void {
  // For each edge, whether it keeps its direction, if it may turn, and then its new place.
  const drawsPerEdge = turns ? 2 : 1;
  const choices = new Int32Array((ends.length >> 1) * drawsPerEdge).fill(2);
  for (let edge = 1; 2 * edge <= ends.length; edge++) choices[edge * drawsPerEdge - 1] = edge;
  random.belowEach(choices);
  for (let at = 0, next = 0; at < ends.length; at += 2) {
    const turn = turns ? 1 - (choices[next++] as number) : 0;
    const a = ends[at + turn] as number;
    const b = ends[at + 1 - turn] as number;
    const other = 2 * (choices[next++] as number);
    ends[at] = ends[other] as number;
    ends[at + 1] = ends[other + 1] as number;
    ends[other] = a;
    ends[other + 1] = b;
  }
}

/**
 * Gives the nodes other numbers and the edges another order, in place, and with `turns`, the other direction
 * to some.
 */
export function scramble(random: Random, nodes: number, ends: Int32Array, turns: boolean): void {
  renumber(random, nodes, ends);
  reorder(random, ends, turns);
}

/** Programs that merge sets or climb to a root are slow on a path only if its edges come in one direction. */
const BACKWARDS = 'a path, each edge the other way round';
const SHUFFLED = ', shuffled';

export function addTree(
  draft: Draft,
  name: string,
  nodes: Bound<number>,
  options: TreeOptions & { readonly ends?: readonly string[] },
  extra?: DraftRow,
): Draft {
  checkOptions('tree', options, ['from', 'ends', 'edge', 'ascending']);
  draft.sizedBy(nodes);
  demand(nodes !== 0, 'a tree needs at least one node');
  const forms = [...Object.keys(TREE_FORMS), BACKWARDS, `a path${SHUFFLED}`, `a star${SHUFFLED}`];
  return addEdges(
    draft,
    name,
    {
      nodes,
      count: plus(nodes, -1),
      // With n - 1 edges, a repeated one leaves some node unconnected, so it need not be looked for.
      rules: { connected: true, parallel: true, ascending: options.ascending },
      isTree: true,
      forms,
      draw({ random, form }, size) {
        const parents = drawParents(
          random,
          size,
          form === BACKWARDS ? 'a path' : form?.replace(SHUFFLED, ''),
        );
        const child = form === BACKWARDS ? 0 : 1;
        const ends = new Int32Array(2 * parents.length);
        for (let at = 0; at < parents.length; at++) {
          ends[2 * at + child] = at + 1;
          ends[2 * at + 1 - child] = parents[at] as number;
        }
        if (form ? form.endsWith(SHUFFLED) : random.chance(0.8)) scramble(random, size, ends, true);
        return ends;
      },
    },
    options,
    extra,
  );
}
