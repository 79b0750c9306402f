// What the whole problem's lists and rows are: graphs, permutations, or parts of a total.
import {
  apply,
  constantOf,
  type Expression,
  fieldOf,
  fieldsOf,
  joined,
  type Operation,
  plusConstant,
  summedIn,
} from '../expression.ts';
import {
  type Column,
  columnsOf,
  evaluator,
  type InferredList,
  memberColumns,
  type Node,
  nodesOf,
  type Rows,
  type Table,
} from '../layout/columns.ts';
import type { Topic } from '../statement/topics.ts';
import type { Bounds } from './bounds.ts';
import { relationsOf } from './claims.ts';
import { areDistinct } from './distinct.ts';
import { type Findings, formulaText } from './findings.ts';
import { findGraph, type Graph } from './graph.ts';
import { SURPRISING } from './trust.ts';

/** The one field of a list, or of rows that are a single value each. */
export function onlyColumn(node: InferredList | Rows): Column | undefined {
  const [only, other] = columnsOf([node]);
  return only?.table === node.table && !other && (node.kind === 'list' || node.blocks.length === 1)
    ? only
    : undefined;
}

export class Structures {
  /** The lists and rows within the cases and the preamble. */
  readonly repeats: (InferredList | Rows)[];
  readonly graphs = new Map<Table, Graph>();
  /** The number that each starts from. */
  readonly permutations = new Map<Table, number>();
  readonly findings: Findings;

  constructor(findings: Findings, hasDirectedEdges: boolean) {
    const { head, cases } = findings.evidence.layout;
    const nodes: Node[] = nodesOf([...head, ...cases.blocks]);
    this.findings = findings;
    this.repeats = nodes.filter((node) => node.kind === 'list' || node.kind === 'rows');
    for (const node of this.repeats) {
      const earlier = columnsOf(
        nodes.slice(0, nodes.indexOf(node)).filter((each) => 'values' in each),
      ).filter(
        (column) =>
          column.kind === 'int' && node.table.isWithin(column.table) && column !== fieldOf(cases.count),
      );
      const graph = node.kind === 'rows' && findGraph(node, earlier, findings, hasDirectedEdges);
      const only = onlyColumn(node);
      if (graph) this.#keepGraph(node.table, graph);
      else if (only?.kind === 'int' && !(node.kind === 'list' && this.#findPermutation(node, only)))
        this.#findTotal(node, only, earlier);
    }
  }

  /** Whether a structure draws one of these fields, so that they take no bounds. */
  decides(columns: readonly Column[]): boolean {
    return columns.some(
      (column) => this.permutations.has(column.table) || this.graphs.get(column.table)?.ends.includes(column),
    );
  }

  /** Whether a relation that the tests obey says no more than the structure does. */
  implies(relation: Operation<Column>): boolean {
    const fields = fieldsOf(relation);
    const graph = fields.map(({ table }) => this.graphs.get(table)).find(Boolean);
    const size = this.repeats.find(({ table }) => fields.some((field) => field.table === table))?.count ?? 0;
    const own = graph
      ? [...graph.ends, ...fieldsOf(graph.nodes)]
      : [...fields.filter((field) => this.decides([field])), ...fieldsOf(size)];
    const [left, right] = relation.of.map((side) => fieldOf(side));
    if (graph && left && right && graph.ends.includes(left) && graph.ends.includes(right))
      return relation.op === '!=' ? !graph.options.loops : !!graph.options.ascending;
    return (
      relation.op.startsWith('<') &&
      summedIn(relation).length === 0 &&
      fields.every((field) => own.includes(field)) &&
      !(constantOf(relation.of[0] as Expression<Column>) > 1)
    );
  }

  /** False if the field is not one whose sum a shape can cap. */
  capSum(column: Column, most: Expression<Column>, findings: Findings): boolean {
    const node = this.repeats.find(({ table }) => table === column.table);
    if (
      !node ||
      onlyColumn(node) !== column ||
      column.kind !== 'int' ||
      !(constantOf(most) < 2 ** 53 || fieldOf(most))
    )
      return false;
    findings.setOptions(node.table, { maxSum: most });
    findings.keep(`sum(${column.name}) <= ${formulaText(most)}`, ['sum'], [column]);
    return true;
  }

  /** The range of each field that a structure draws, for the bounds of later fields. */
  addRanges(bounds: Bounds): void {
    for (const node of this.repeats) {
      for (const field of memberColumns(node)) {
        const isPermuted = this.findings
          .claimsOf('permutation', [field])
          .some(({ columns, hasProse }) => hasProse && columns.includes(field));
        const within = joined<Column>('and', [
          { op: '<=', of: [1, { field }] },
          { op: '<=', of: [{ field }, node.count] },
        ]);
        if (!isPermuted || field.kind !== 'int' || !this.findings.evidence.holds(within, node.table))
          continue;
        bounds.add(field, 0, 1);
        bounds.add(field, 1, node.count);
      }
      const graph = this.graphs.get(node.table);
      const from = graph ? Number(graph.options.from ?? 1) : this.permutations.get(node.table);
      if (from === undefined) continue;
      for (const column of graph?.ends ?? memberColumns(node)) {
        bounds.add(column, 0, from);
        bounds.add(column, 1, plusConstant(graph?.nodes ?? node.count, from - 1));
      }
    }
  }

  #keepGraph(table: Table, graph: Graph): void {
    const { ends, nodes, isTree, options } = graph;
    const isSimple = !options.parallel && !options.loops;
    const traits = [
      isSimple && 'simple',
      ...['connected', 'directed', 'acyclic'].map((trait) => options[trait] && trait),
    ];
    const topics: (Topic | false)[] = [
      isTree && 'tree',
      // Of a directed graph, a statement may mean that every node can be reached from every other.
      (isTree || (!!options.connected && !options.directed)) && 'connected',
      !options.parallel && 'distinct',
      !options.parallel && !options.loops && 'simple',
      (isTree || !!options.acyclic || !!options.ascending) && 'acyclic',
    ];
    const met = topics.filter((topic) => topic !== false);
    const what = isTree ? 'tree' : [...traits.filter(Boolean), 'graph'].join(' ');
    this.graphs.set(table, graph);
    this.findings.keep(
      `(${ends[0].name}, ${ends[1].name}) are the edges of a ${what} on ${formulaText(nodes)} nodes`,
      met,
      ends,
      !met.some((topic) => this.findings.isClaimed(topic, ends)),
    );
  }

  #findPermutation({ table, count }: InferredList, field: Column): boolean {
    const { evidence } = this.findings;
    const [from] = evidence.range(field);
    if (
      (from !== 0 && from !== 1) ||
      !evidence.holds(apply('<', { field }, plusConstant(count, from)), table)
    )
      return false;
    const isBoundedByCount = relationsOf(this.findings.claims).some(
      ({ of }) =>
        fieldOf(of[0]) === field && fieldsOf(of[1] ?? 0).some((each) => fieldsOf(count).includes(each)),
    );
    const isClaimed =
      this.findings.isClaimed('permutation', [field]) ||
      (isBoundedByCount && this.findings.isClaimed('distinct', [field]));
    const needed = this.findings.needed([field], SURPRISING, true);
    const isLikely =
      evidence.rows(table).length >= (needed && Math.max(needed, SURPRISING)) &&
      evidence.range(field)[1] >= 3;
    if (!(isClaimed || isLikely) || !areDistinct(this.findings, [field])) return false;
    this.permutations.set(table, from);
    this.findings.keep(`${field.name} is a permutation`, ['permutation', 'distinct'], [field], !isClaimed);
    return true;
  }

  #findTotal({ table, count }: InferredList | Rows, field: Column, earlier: readonly Column[]): void {
    const { evidence } = this.findings;
    const parent = table.parent as Table;
    const sum: Expression<Column> = { op: 'sum', of: [{ field }] };
    const length = evaluator(count, parent);
    const [min, max] = evidence.range(field);
    const lists = evidence.rows(parent).filter((row) => length(row) > 1).length;
    const stated = relationsOf(this.findings.claims)
      .filter((each) => each.op === '=' && summedIn(each).includes(field))
      .flatMap(({ of }) => of.filter((side) => fieldsOf(side).every((each) => earlier.includes(each))));
    const isClaimed =
      stated.length > 0 || this.findings.claimsOf('sum', [field]).some(({ hasProse }) => hasProse);
    const isLikely = Number.isFinite(this.findings.needed([field], SURPRISING)) && lists >= 3;
    if (
      min < 0 ||
      max > 1e12 ||
      (stated.length === 0 && (min === max || !(isLikely || (isClaimed && lists > 0))))
    )
      return;
    const [constant] = evidence.span(sum, parent);
    // Any one sample has some sum.
    const isConstant = lists > 1 || this.findings.claims.some(({ numbers }) => numbers.includes(constant));
    const seen = [...(isConstant ? [constant] : []), ...earlier.map((each) => ({ field: each }))];
    const total = (stated.length > 0 ? stated : seen).find((each) =>
      evidence.holds({ op: '=', of: [sum, each] }, parent),
    );
    if (total === undefined) return;
    this.findings.setOptions(table, { sum: total });
    this.findings.keep(`sum(${field.name}) = ${formulaText(total)}`, ['sum'], [field], !isClaimed);
  }
}
