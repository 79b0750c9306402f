// Tells which of a statement's variables is which field of the tests.
import { ANY, type Range } from '../evaluate.ts';
import {
  type Expression,
  fieldOf,
  fieldsOf,
  mapFields,
  type Operation,
  rangeOf,
  summedIn,
} from '../expression.ts';
import { type Column, columnsOf, isNumeric, MAX_SIZE, nodesOf, sizeColumnsOf } from '../layout/columns.ts';
import type { FittedLayout } from '../layout/fit.ts';
import type { Evidence } from '../rules/evidence.ts';
import { aliasOf } from './aliases.ts';
import { ANY_NUMBER, ANY_WORD } from './phrases.ts';
import type { Statement } from './read-statement.ts';

export type Matches = ReadonlyMap<string, readonly Column[]>;

export interface Matching {
  readonly matches: Matches;
  /** Higher where more variables and fields found each other, and more of the statement is true of them. */
  readonly quality: number;
}

const MAX_VARIABLES = 80;
/** Outweighs any likeness of ranges. */
const NAMED_FIRST = 6;
/** Names that problem.ts could not use as variables, or that mean something else in a shape. */
const RESERVED =
  /^(?:[ij]|i\d|at|sum|do|if|in|for|let|new|try|var|case|else|enum|eval|kind|null|this|true|void|with|Math)$/;

/** The widest range that any test set gives each variable. */
function statedRanges({ sentences, setCount }: Statement): Map<string, Range> {
  const widest = new Map<string, Range>();
  for (let set = 0; set < Math.max(1, setCount); set++) {
    const ranges = new Map<string, Range>();
    const known = (variable: string): Range => ranges.get(variable) ?? ANY;
    const narrow = (side: Expression, [min, max]: Range): void => {
      const variable = fieldOf(side);
      if (variable)
        ranges.set(variable, [Math.max(min, known(variable)[0]), Math.min(max, known(variable)[1])]);
    };
    const relations = sentences.flatMap((each) =>
      (each.set ?? set) === set && each.share !== 'rest'
        ? each.relations
            .map((relation): Operation => (each.share ? { ...relation, op: '<=' } : relation))
            .filter(({ of }) => !each.share || fieldOf(of[0]))
        : [],
    );
    for (let round = 0; round < 3; round++) {
      for (const { op, of } of relations) {
        // An equation of items is mostly about some of them only.
        if (
          !/[<=]/.test(op) ||
          op === '!=' ||
          (op === '=' && fieldsOf({ op, of }).some((each) => each.endsWith('_')))
        )
          continue;
        const [left, right] = of as [Expression, Expression];
        const [below, above] = [rangeOf(left, known), rangeOf(right, known)];
        narrow(left, [op === '=' ? above[0] : ANY[0], above[1]]);
        narrow(right, [below[0], op === '=' ? below[1] : ANY[1]]);
      }
    }
    for (const [variable, range] of ranges) {
      const [min, max] = widest.get(variable) ?? range;
      const finiteMax = Math.max(...[max, range[1]].filter(Number.isFinite));
      widest.set(variable, [Math.min(min, range[0]), Number.isFinite(finiteMax) ? finiteMax : ANY[1]]);
    }
  }
  return widest;
}

/** The input's variables as the limits spell them: `A_1, ..., A_N` there is `A_i` here. */
function inOrder({ variables }: Statement, bounded: ReadonlySet<string>): string[] {
  const spelled = variables.flatMap((variable) => {
    const bare = variable.replace(/_$/, '');
    const listed = [bare, bare.slice(0, -1), bare.slice(0, -2)]
      .map((base) => `${base}_`)
      .find((each) => bounded.has(each));
    if (bounded.has(variable)) return listed && /.[\dA-Z]$/.test(variable) ? [listed, variable] : [variable];
    if (listed && !(listed === `${variable}_` && variables.includes(listed))) return [listed];
    const alike = [...bounded].find(
      (each) => each.replace(/_$/, '').toLowerCase() === bare.toLowerCase() && !variables.includes(each),
    );
    return alike ?? (/^[ij]$/.test(variable) ? [] : [variable]);
  });
  return [...new Set(spelled)].slice(0, MAX_VARIABLES);
}

/** Above 0 if they may be the same, and 3 or more if the tests come close to the stated bound. */
function likeness([min, max]: Range, [least, most]: Range, { kind }: Column): number {
  if (kind === 'choice') return Number.isFinite(max) && max > 40 ? -2 : 0.5;
  if (least < min - 1 || most > max * 1.2 + 1) return -3;
  if (!Number.isFinite(max)) return 0.5 + Number(least === min);
  const reach = (most - Math.min(least, 0) + 1) / (max - Math.min(least, 0) + 1);
  return (reach > 0.95 ? 4 : reach > 0.45 ? 3 : reach > 0.01 ? 2 : 1) + (least === min ? 0.5 : 0);
}

/** The pairing of the two sequences, each in its order, with the highest score. */
function aligned(
  variables: readonly string[],
  columns: readonly Column[],
  score: (variable: string, column: Column) => number,
): [string, Column][] {
  type Best = { readonly total: number; readonly pairs: [string, Column][] };
  let previous: Best[] = Array.from({ length: columns.length + 1 }, () => ({ total: 0, pairs: [] }));
  for (const variable of variables) {
    const row = [previous[0] as Best];
    columns.forEach((column, place) => {
      const { total, pairs } = previous[place] as Best;
      const paired: Best = { total: total + score(variable, column), pairs: [...pairs, [variable, column]] };
      row.push(
        [previous[place + 1] as Best, row[place] as Best, paired].reduce((best, each) =>
          each.total > best.total ? each : best,
        ),
      );
    });
    previous = row;
  }
  return (previous.at(-1) as Best).pairs;
}

/**
 * 1 for each relation between variables that the tests obey under this pairing, less 2 for each that they
 * break.
 */
function agreement({ sentences }: Statement, matches: Matches, evidence: Evidence): number {
  let total = 0;
  for (const relation of sentences.flatMap((each) => each.relations)) {
    const columns = fieldsOf(relation).map((variable) => matches.get(variable)?.[0]);
    const table = columns.find((one) =>
      columns.every((other) => other && one?.table.isWithin(other.table)),
    )?.table;
    if (columns.length < 2 || columns.includes(undefined) || summedIn(relation).length > 0) continue;
    if (table)
      total += evidence.holds(
        mapFields(relation, (variable) => ({ field: matches.get(variable)?.[0] as Column })),
        table,
      )
        ? 1
        : -2;
    else total -= 0.5;
  }
  return total;
}

/**
 * The fields that each variable stands for. One in words, such as "each weight", may stand for several.
 * `given` are those that came with the layout.
 */
export function matchVariables(statement: Statement, evidence: Evidence, given?: Matches): Matching {
  if (!given) return matchBy(statement, evidence);
  const variables = [
    ...new Set(statement.sentences.flatMap(({ relations }) => relations.flatMap((each) => fieldsOf(each)))),
  ];
  const placed = ({ matches }: Matching): number =>
    variables.filter((each) => aliasOf(each, matches)).length + agreement(statement, matches, evidence);
  const own = matchBy(statement, evidence, given);
  // Sentences may give the layout and leave some of its values unnamed.
  const { head, cases } = evidence.layout;
  const isWhole = new Set([...given.values()].flat()).size === columnsOf([...head, cases]).length;
  const other = isWhole ? own : matchBy(statement, evidence);
  return placed(other) > placed(own) ? other : own;
}

/**
 * A statement whose layout could not be read to its end has mostly still named the values of the first line.
 */
function firstLineOf({ outlines }: Statement, { head, cases }: FittedLayout): Map<string, Column> {
  const [[said] = [], seen] = [outlines[0], head[0] ?? cases.blocks[0]];
  const names = said?.kind === 'line' ? said.parts.map((part) => part.kind === 'value' && part.variable) : [];
  const parts = seen?.kind === 'line' && seen.parts.length === names.length ? seen.parts : [];
  return new Map(
    parts.flatMap((part, at) => (part.kind === 'int' && names[at] ? [[names[at], part] as const] : [])),
  );
}

function matchBy(statement: Statement, evidence: Evidence, given?: Matches): Matching {
  const { head, cases } = evidence.layout;
  const total = fieldOf(cases.count);
  const columns = columnsOf([...head, cases]);
  const sizes = sizeColumnsOf(nodesOf([...head, cases]));
  const ranges = statedRanges(statement);
  const bounded = new Set(
    statement.sentences.flatMap(({ relations }) => relations.flatMap((each) => fieldsOf(each))),
  );
  for (const index of 'ij') bounded.delete(index);
  const items = statement.sentences.flatMap((each) =>
    each.variables.filter((variable) => variable.endsWith('_')),
  );
  const variables = inOrder(statement, new Set([...bounded, ...items]));
  const firstLine = firstLineOf(statement, evidence.layout);
  const mayBeDigits = statement.sentences.some(({ listings }) =>
    listings.some(({ values }) => values.includes('1')),
  );
  const score = (variable: string, column: Column, trust = 1): number => {
    const fit = likeness(ranges.get(variable) ?? ANY, evidence.range(column), column);
    if (column === total && columns[0] === total)
      return variable === variables[0] && /^[TCNt]$/.test(variable) ? Math.max(fit, 0) + 2 : fit - 3;
    if (firstLine.get(variable) === column) return fit + NAMED_FIRST;
    const isRepeated = column.table.depth > 1 || (column.table.depth === 1 && column.table !== cases.table);
    const isItem = variable.endsWith('_');
    const place = isItem === isRepeated ? 0.5 : column.kind === 'word' ? 0 : -0.4;
    return (
      (fit > 0 ? fit * trust + (bounded.has(variable) ? 2 : 1) * (1 - trust) : fit) +
      place +
      (sizes.has(column) && !isItem ? 0.4 : 0)
    );
  };
  const hasUnnamedBound = [...bounded].some((variable) => variable.startsWith(ANY_NUMBER));
  const matching = (trust: number): Matching => {
    const pairs = given
      ? []
      : aligned(variables, columns, (variable, column) => score(variable, column, trust));
    const matches = new Map(given ?? pairs.map(([variable, column]) => [variable, [column]]));
    const isFree = (column: Column): boolean =>
      column !== total &&
      ![...matches].some(([variable, held]) => aliasOf(variable, bounded) && held.includes(column));
    const hasMaximum = (column: Column): boolean =>
      column === total ||
      [...matches].some(
        ([variable, held]) =>
          held.includes(column) &&
          !variable.startsWith(ANY_NUMBER) &&
          Number.isFinite(ranges.get(aliasOf(variable, ranges) ?? '')?.[1]),
      );
    const unmatched = [...bounded]
      .filter((each) => (given ? !aliasOf(each, matches) : !matches.has(each)))
      .sort((left, right) => Number(left.startsWith(ANY_NUMBER)) - Number(right.startsWith(ANY_NUMBER)));
    for (const variable of unmatched.slice(0, MAX_VARIABLES)) {
      const isWords = /^the\w{4}/.test(variable);
      const isUnnamed = (column: Column): boolean => ![...(given?.values() ?? [])].flat().includes(column);
      // What is counted or added up is no field.
      if (isWords && /numberof|sum|total/i.test(variable)) continue;
      const fitting = columns.filter((column) => {
        const fit = score(variable, column);
        // A number that nothing bounds, where the statement lists digits as letters, is a word of them.
        if (variable === ANY_WORD && column.kind === 'int')
          return mayBeDigits && !sizes.has(column) && !hasMaximum(column) && !hasUnnamedBound;
        // A word of mixed letters passes for a keyword, though it has been seen only once.
        if (variable === ANY_WORD && column.kind === 'choice')
          return (
            column.options?.length === column.values.length && column.values.every((length) => length > 2)
          );
        if (variable === ANY_WORD) return !isNumeric(column) && fit > 0;
        if (variable.startsWith(ANY_NUMBER)) return isNumeric(column) && !hasMaximum(column) && fit > 0;
        return isFree(column) && (isWords || isUnnamed(column)) && fit > (isWords ? 2.5 : 1.5);
      });
      fitting.sort((left, right) => score(variable, right) - score(variable, left));
      if (fitting.length > 0) matches.set(variable, isWords ? fitting : fitting.slice(0, 1));
    }
    // The items of a matrix may be named only by a rule about them, such as `a_{i,j} = a_{j,i}`.
    const [matrix, another] = columns.filter(({ table }) => table.depth === 3);
    const [item] = statement.sentences
      .flatMap(({ itemRelations }) => itemRelations.flatMap(({ relation }) => fieldsOf(relation)))
      .filter(({ variable, index }) => index === 'i,j' && !aliasOf(variable, matches));
    if (item && matrix && !another && ![...matches.values()].flat().includes(matrix))
      matches.set(item.variable, [matrix]);
    const placed = pairs.filter(([variable]) => bounded.has(variable)).length;
    if (total && !given && !matches.has('T')) matches.set('T', [total]);
    const oversized = pairs.filter(([variable, column]) => {
      const [, most] = ranges.get(variable) ?? ANY;
      return sizes.has(column) && most > MAX_SIZE && Number.isFinite(most);
    });
    return {
      matches,
      quality:
        placed -
        2 * oversized.length -
        (columns.length - pairs.length) / 2 +
        agreement(statement, matches, evidence),
    };
  };
  if (given) return matching(1);
  // By how closely the tests reach the bounds, and else, since they need not reach them, by order alone.
  const [byRange, byOrder] = [matching(1), matching(0.1)];
  return byOrder.quality > byRange.quality ? byOrder : byRange;
}

/** Gives the name that is wanted, or one like it that is still free, and takes it. */
function claimer(taken: Set<string>): (wanted: string) => string {
  return (wanted) => {
    let name = wanted;
    for (let number = 2; taken.has(name) || RESERVED.test(name); number++)
      name = `${wanted}${/\d$|^i$/.test(wanted) ? '_' : ''}${number}`;
    taken.add(name);
    return name;
  };
}

/**
 * Gives each field its variable's name, or a usual one. Each shape then gets a source of names that are free.
 */
export function nameColumns(
  { head, cases }: FittedLayout,
  matches: Matches,
): () => (wanted: string) => string {
  const taken = new Set<string>(cases.count === 1 ? [] : ['T']);
  const claim = claimer(taken);
  const total = fieldOf(cases.count);
  if (total) total.name = 'T';
  for (const [variable, columns] of matches) {
    const name = variable.replace(/_$/, '');
    if (!/^(?!the)[A-Za-z][A-Za-z\d]{0,5}$/.test(name)) continue;
    for (const column of columns) column.name ||= claim(name);
  }
  const nodes = nodesOf([...head, cases]);
  const sizes = sizeColumnsOf(nodes);
  // In `n m`, before m edges, n sets no size but is one.
  for (const node of nodes) {
    const [first, second] = node.kind === 'line' ? node.parts : [];
    if (first?.kind === 'int' && second?.kind === 'int' && second !== total && sizes.has(second))
      sizes.add(first);
  }
  for (const column of columnsOf([...head, cases])) {
    const usual = sizes.has(column)
      ? 'nmkqr'
      : column.kind === 'int' || column.kind === 'decimal'
        ? 'abcdefghxyz'
        : 'stw';
    column.name ||= claim(
      [...usual].find((name) => !taken.has(name) && !taken.has(name.toUpperCase())) ?? (usual[0] as string),
    );
  }
  return () => claimer(new Set(taken));
}
