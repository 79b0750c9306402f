// A statement's sentences, with the fields of the tests in place of its variables.
import {
  type Expression,
  fieldOf,
  fieldsOf,
  isOperation,
  mapFields,
  type Operation,
  plusConstant,
} from '../expression.ts';
import { type Column, innermostTable, isNumeric, nodesOf } from '../layout/columns.ts';
import type { FittedLayout } from '../layout/fit.ts';
import { aliasOf, asMeant } from '../statement/aliases.ts';
import { CASES_COUNTED } from '../statement/format-prose.ts';
import type { Legend } from '../statement/legend.ts';
import type { Matches } from '../statement/names.ts';
import type { Statement } from '../statement/read-statement.ts';
import type { Sentence, WrittenRelation } from '../statement/sentence.ts';

/** The ways to take one of a sentence's relations as a relation between fields. */
export interface Interpretation {
  readonly ways: readonly Operation<Column>[];
  /**
   * A variable stands for several fields, and it holds of each. Otherwise the first way that holds counts.
   */
  readonly needsAll: boolean;
  /** The subscript, such as 1 or N, if it speaks of one item of a list. */
  readonly item?: string;
  readonly written?: WrittenRelation;
}

export interface Claim extends Sentence {
  /** The fields that it names. */
  readonly columns: readonly Column[];
  readonly interpretations: readonly Interpretation[];
  readonly columnsOf: (variables: readonly string[]) => Column[];
  /** These three are those of the whole statement. */
  readonly legend: Legend;
  readonly countedNouns: ReadonlySet<string>;
  readonly quotedWords: readonly string[];
}

/** `x_i` stands for x_1 and x_2 too, where those are fields of their own. */
function columnsNamed(variable: string, matches: Matches): readonly Column[] {
  const alias = aliasOf(variable, matches);
  if (alias) return matches.get(alias) as Column[];
  const isNumbered = (name: string): boolean => `${name.replace(/\d+[_i]?$/, '')}_` === variable;
  return [...matches].flatMap(([name, columns]) => (isNumbered(name) ? columns : []));
}

function interpreted(given: Operation, matches: Matches, written?: WrittenRelation): Interpretation {
  const sides = given.of.map((side) => asMeant(side, matches));
  const variables = sides.flatMap((side) => fieldsOf(side));
  const isIndex = (variable: string): boolean => /^[ijk]$/.test(variable) && !matches.has(variable);
  const isOfOneItem = (variable: string): boolean =>
    !isIndex(variable) && columnsNamed(variable, matches).length === 0;
  const candidates = (variable: string): readonly Column[] =>
    [variable, ...[-1, -2].map((end) => `${variable.replace(/_$/, '').slice(0, end)}_`)]
      .map((name) => columnsNamed(name, matches))
      .find((columns) => columns.length > 0) ?? [];
  const named = variables.filter((variable) => !isIndex(variable)).map(candidates);
  const widest = named.reduce((most, each) => (each.length > most.length ? each : most), []);
  const list = named.flat().find(({ table }) => table.depth > 1)?.table;
  // In "A_{i,j} < i", the i counts the rows, and not the items of a row.
  const isOfOuterIndex =
    !variables.includes('j') && fieldsOf(written?.relation ?? 0).some(({ index }) => index === 'i,j');
  const rows = isOfOuterIndex && list && list.depth > 2 ? list.parent : list;
  const hasIndex = variables.some(isIndex);
  if (named.some((each) => each.length === 0) || (hasIndex && !rows)) return { ways: [], needsAll: false };
  const way = (choice: number, offset: number): Operation<Column> | [] => {
    const { table } = widest[choice] as Column;
    const fieldFor = (variable: string): Column | undefined => {
      const all = candidates(variable);
      const meeting = all.filter((each) => innermostTable([each.table, table]));
      return all.length === widest.length ? all[choice] : all.length === 1 ? all[0] : meeting[0];
    };
    const term = (variable: string): Expression<Column> =>
      isIndex(variable)
        ? plusConstant({ field: rows?.index as Column }, offset)
        : { field: fieldFor(variable) as Column };
    const isWhole = variables.every((variable) => isIndex(variable) || fieldFor(variable));
    return isWhole ? { op: given.op, of: sides.map((side) => mapFields(side, term)) } : [];
  };
  const subscripts = new Set(variables.filter(isOfOneItem).map((variable) => variable.slice(-1)));
  const [subscript = ''] = subscripts;
  const isOfAnyItem = variables.some((variable) => variable.endsWith('_'));
  const isPlace = rows !== undefined && (/\d/.test(subscript) || matches.has(subscript));
  // Between two items, as in "A_1 < A_2", or one item and all, it would be taken for more than it says.
  if (isPlace && (subscripts.size > 1 || isOfAnyItem)) return { ways: [], needsAll: false };
  const item = isPlace ? subscript : undefined;
  if (!hasIndex) return { ways: widest.flatMap((_, choice) => way(choice, 0)), needsAll: !item, item };
  // An index may count from 0, 1 or 2.
  const offsets = [...(rows?.firstIndex === undefined ? [] : [rows.firstIndex - 1]), -1, 0, 1];
  return { ways: offsets.flatMap((offset) => way(0, offset)), needsAll: false };
}

/** In "s is a string of length n" and `s_1 … s_n`, an n that is not in the input stands for that length. */
function withNamedLengths(sentences: readonly Sentence[], given: Matches): Matches {
  const matches = new Map(given);
  for (const { op, of } of sentences.flatMap(({ relations }) => relations)) {
    const [word = '', length] = of.map((side) =>
      fieldOf(isOperation(side) && side.op === 'abs' ? side.of[0] : side),
    );
    const isString = op === '=' && sentences.some(({ strings }) => strings.includes(word));
    if (isString && length && !aliasOf(length, matches) && matches.has(word))
      matches.set(length, matches.get(word) as Column[]);
  }
  for (const { variable, last } of sentences.flatMap(({ runs }) => runs)) {
    const words = columnsNamed(variable, matches).filter((column) => !isNumeric(column));
    if (words.length > 0 && /^[a-z]$/i.test(last) && !aliasOf(last, matches)) matches.set(last, words);
  }
  return matches;
}

/** A t may be both the number of cases and a field. It is the first only in a sentence about that number. */
function matchesIn({ text }: Sentence, matches: Matches): Matches {
  const isOfCases = CASES_COUNTED.test(text);
  const meant = (columns: readonly Column[]): readonly Column[] => {
    const some = columns.filter(({ table }) => (table.depth === 0) === isOfCases);
    return columns.some(({ table }) => table.depth === 0) && some.length > 0 ? some : columns;
  };
  return new Map([...matches].map(([variable, columns]) => [variable, meant(columns)]));
}

/** A sentence that counts some values by a field of their row speaks of the list that the field counts. */
function withCountedLists(claim: Claim, { cases }: FittedLayout): Claim {
  const counters = claim.columnsOf(claim.counts).filter(({ table }) => table.depth > 1);
  const items = nodesOf([cases]).flatMap((node) =>
    node.kind === 'list' && counters.includes(fieldOf(node.count) as Column) ? node.columns : [],
  );
  if (items.length === 0) return claim;
  return { ...claim, columns: [...claim.columns.filter((each) => !counters.includes(each)), ...items] };
}

export function claimsOf(statement: Statement, given: Matches, layout: FittedLayout): Claim[] {
  const { sentences } = statement;
  const matches = withNamedLengths(sentences, given);
  return sentences.map((sentence) =>
    withCountedLists(claimOf(sentence, matchesIn(sentence, matches), statement), layout),
  );
}

function claimOf(
  sentence: Sentence,
  matches: Matches,
  { legend, countedNouns, quotedWords }: Statement,
): Claim {
  const columnsOf = (variables: readonly string[]): Column[] => [
    ...new Set(variables.flatMap((variable) => columnsNamed(variable, matches))),
  ];
  return {
    ...sentence,
    columns: columnsOf(sentence.variables),
    interpretations: [
      ...sentence.relations,
      ...sentence.indexRanges.filter((range) => fieldsOf(range).every((variable) => matches.has(variable))),
    ].map((relation, at) => ({
      ...interpreted(relation, matches, sentence.written[at]),
      written: sentence.written[at],
    })),
    columnsOf,
    legend,
    countedNouns,
    quotedWords,
  };
}

/** The relations that the sentences state, each in its likeliest way. */
export function relationsOf(claims: readonly Claim[]): Operation<Column>[] {
  return claims.flatMap(({ interpretations }) =>
    interpretations.flatMap(({ ways, needsAll, item }) => (needsAll ? ways : item ? [] : ways.slice(0, 1))),
  );
}
