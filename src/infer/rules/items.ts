// Rules that no bound can say, since they look along a list or a word: at an item's neighbour, at an item of
// another list, or at one place only. Each holds for every value of its indexes.
import {
  apply,
  type Expression,
  expressionText,
  fieldOf,
  fieldsOf,
  isOperation,
  joined,
  mapFields,
  negated,
  type Operation,
  plusConstant,
  withoutOffset,
} from '../expression.ts';
import type { FieldAccess, ItemRule } from '../inferred-shape.ts';
import { itemFunctionOf } from '../item-rule.ts';
import { type Column, columnsOf, isNumeric, nodesOf, type Table } from '../layout/columns.ts';
import type { WrittenRelation } from '../statement/sentence.ts';
import { type Mention, termOfText } from '../statement/terms.ts';
import type { Claim } from './claims.ts';
import type { Evidence } from './evidence.ts';
import type { Findings } from './findings.ts';

/**
 * An index, or a field with a subscript for each list round it. One more subscript picks a letter of a word.
 */
export type ItemPlace =
  | { readonly index: string }
  | { readonly column: Column; readonly subscripts: readonly Expression<ItemPlace>[] };

/** How a shape holds the fields. A list of plain values has its field's name, and no name of its own. */
export interface FieldNaming {
  readonly nameOfList: (table: Table) => string | undefined;
  readonly typeOf: (column: Column) => FieldAccess['type'];
}

const INDEX_NAMES = ['i', 'j', 'i2', 'i3'];
/** An index as a statement writes it. The p stands for a prime, as in i'. */
const WRITTEN_INDEX = /^[ijkl]p?$/;
const CODE_OF_ZERO = 48;

/** The lists and rows round a field within its case, the outermost first. */
function listsAround({ table }: Column): Table[] {
  const lists: Table[] = [];
  for (let each = table; each.depth > 1; each = each.parent as Table) lists.unshift(each);
  return lists;
}

function isLetter(place: ItemPlace | undefined): boolean {
  return !!place && 'column' in place && place.subscripts.length > listsAround(place.column).length;
}

function placesIn(term: Expression<ItemPlace>): ItemPlace[] {
  return fieldsOf(term).flatMap((place) =>
    'column' in place ? [place, ...place.subscripts.flatMap(placesIn)] : place,
  );
}

/** Undefined if some index is no subscript, so that nothing gives its range. */
export function itemRuleOf(
  relation: Operation<ItemPlace>,
  { nameOfList, typeOf }: FieldNaming,
): ItemRule | undefined {
  const names = [...new Set(placesIn(relation).flatMap((place) => ('index' in place ? place.index : [])))];
  const indexes: ItemRule['indexes'][number][] = [];
  const accessOf = (place: ItemPlace): FieldAccess => {
    if ('index' in place) return { name: INDEX_NAMES[names.indexOf(place.index)] as string, type: 'int' };
    const { column, subscripts } = place;
    const lists = listsAround(column);
    const steps: (string | Expression<FieldAccess>)[] = [];
    const reached = (type: FieldAccess['type']): FieldAccess => ({
      name: steps[0] as string,
      type,
      path: steps.length > 1 ? steps.slice(1) : undefined,
    });
    const enter = (subscript: Expression<ItemPlace>, first: number): void => {
      const term = mapFields(subscript, (each) => ({ field: accessOf(each) }));
      const [base, offset] = withoutOffset(subscript);
      const index = fieldOf(base);
      const name = index && 'index' in index && accessOf(index).name;
      if (name && !indexes.some((each) => each.name === name))
        indexes.push({ name, first: first - offset, list: reached('int') });
      steps.push(plusConstant(term, -first));
    };
    for (const [depth, list] of lists.entries()) {
      steps.push(nameOfList(list) ?? column.name);
      enter(subscripts[depth] as Expression<ItemPlace>, list.firstIndex ?? 1);
    }
    if (lists.length === 0 || nameOfList(column.table)) steps.push(column.name);
    if (isLetter(place)) enter(subscripts.at(-1) as Expression<ItemPlace>, 1);
    return reached(isLetter(place) ? 'letter' : typeOf(column));
  };
  if (names.length > INDEX_NAMES.length) return undefined;
  const condition = mapFields(relation, (place) => ({ field: accessOf(place) }));
  return indexes.length === names.length ? { indexes, condition } : undefined;
}

/** Each case of the tests with these fields, in which every list is an array of objects. */
function casesWith(columns: readonly Column[], { layout }: Evidence, naming: FieldNaming): object[] {
  const { cases, tokens } = layout;
  const rows = new Map<Table, Record<string, unknown>[]>();
  const rowsOf = (table: Table): Record<string, unknown>[] => {
    if (rows.has(table)) return rows.get(table) as Record<string, unknown>[];
    const own = Array.from(table.parentRows, () => ({}));
    rows.set(table, own);
    if (table === cases.table) return own;
    const [outer, name] = [rowsOf(table.parent as Table), naming.nameOfList(table) as string];
    const lists = outer.map((row) => Object.assign(row, { [name]: [] })[name] as object[]);
    for (const [row, item] of own.entries()) lists[table.parentRows[row] as number]?.push(item);
    return own;
  };
  for (const column of columns)
    for (const [row, item] of rowsOf(column.table).entries())
      item[column.name] = isNumeric(column) ? column.values[row] : tokens.text(column.tokens[row] as number);
  return rowsOf(cases.table);
}

/**
 * Keeps the rule if it says something of the tests and they obey it. Only samples are small enough for this.
 */
export function keepItemRule(
  relation: Operation<ItemPlace>,
  text: string,
  findings: Findings,
  isGuess = false,
): boolean {
  const { evidence, trust } = findings;
  const { cases } = evidence.layout;
  const columns = placesIn(relation).flatMap((place) => ('column' in place ? place.column : []));
  const tables = [...new Set(columns.flatMap(listsAround))];
  const naming: FieldNaming = {
    nameOfList: (table) => (table.depth > 1 ? `list_${tables.indexOf(table)}` : undefined),
    typeOf: ({ kind }) => (kind === 'word' ? 'length' : kind === 'decimal' ? kind : 'int'),
  };
  // The fields of a command stand in some rows only, so no subscript reaches them.
  const isReachable = (column: Column): boolean =>
    columnsOf(cases.blocks).includes(column) &&
    (isNumeric(column) || column.kind === 'word') &&
    listsAround(column).every((table) =>
      nodesOf([cases]).some((node) => 'count' in node && node.table === table),
    );
  if (!trust.onlySamples || columns.length === 0 || !columns.every(isReachable)) return false;
  const tests = casesWith(columns, evidence, naming);
  const holds = (each: Operation<ItemPlace>): boolean => {
    const rule = itemRuleOf(each, naming);
    return rule !== undefined && tests.every(itemFunctionOf({ rule, does: 'check' }));
  };
  const never = joined('and', [relation, negated(relation)]);
  if (!holds(relation) || holds(never)) return false;
  if (findings.itemRules.some((each) => each.text === text)) return true;
  findings.itemRules.push({ relation, text });
  findings.keep(text, [], columns, isGuess);
  return true;
}

/** Ends the reading of a relation, from any depth. */
class Unplaced extends Error {}

function placeOf({ variable, base = variable, subscripts = [] }: Mention, claim: Claim): ItemPlace {
  const [own] = variable.endsWith('_') ? [] : claim.columnsOf([variable]);
  if (own && listsAround(own).length === 0) return { column: own, subscripts: [] };
  if (subscripts.length === 0 && WRITTEN_INDEX.test(variable)) return { index: variable };
  const [column, other] = claim.columnsOf([`${base}_`]);
  if (!column || other) throw new Unplaced();
  const depth = listsAround(column).length;
  const parts = /^[ij]{2}$/.test(subscripts.join()) ? [...subscripts.join()] : subscripts;
  if (parts.length !== depth + Number(column.kind === 'word')) throw new Unplaced();
  const subscriptOf = (text: string): Expression<ItemPlace> => {
    const term = termOfText(text);
    if (term === undefined) throw new Unplaced();
    return mapFields(term, (mention) => ({ field: placeOf(mention, claim) }));
  };
  return { column, subscripts: parts.map(subscriptOf) };
}

/** A letter of a word is compared by its code, with another letter, a quoted one or a digit. */
function placed({ op, of }: Operation<Mention>, claim: Claim): Operation<ItemPlace> {
  if (op === 'and' || op === 'or')
    return { op, of: of.map((each) => placed(each as Operation<Mention>, claim)) };
  const hasAggregate = (term: Expression<Mention>): boolean =>
    isOperation(term) && (term.op === 'sum' || term.of.some(hasAggregate));
  if (op === 'prime' || of.some(hasAggregate)) throw new Unplaced();
  const sides = of.map((side) =>
    mapFields(side, (mention): Expression<ItemPlace> => {
      const code = mention.letter?.charCodeAt(0);
      return code === undefined ? { field: placeOf(mention, claim) } : code - CODE_OF_ZERO;
    }),
  );
  if (!sides.flatMap((side) => fieldsOf(side)).some(isLetter)) return { op, of: sides };
  if (!sides.every((side) => typeof side === 'number' || isLetter(fieldOf(side)))) throw new Unplaced();
  return { op, of: sides.map((side) => (typeof side === 'number' ? side + CODE_OF_ZERO : side)) };
}

function placedIfAble(relation: Operation<Mention>, claim: Claim): Operation<ItemPlace> | undefined {
  try {
    return placed(relation, claim);
  } catch (error) {
    if (error instanceof Unplaced) return undefined;
    throw error;
  }
}

/** Whether it speaks of single letters, where any other relation of a word speaks of its length. */
export function isOfLetters({ relation }: WrittenRelation, claim: Claim): boolean {
  return fieldsOf(placedIfAble(relation, claim) ?? 0).some(isLetter);
}

function writtenText(relation: Operation<Mention>): string {
  const nameOf = ({ variable, base = variable, subscripts = [], letter }: Mention): string =>
    letter ? `"${letter}"` : base + subscripts.map((each) => `[${each}]`).join('');
  return expressionText(mapFields(relation, (mention) => ({ field: nameOf(mention) })));
}

/** False if the subscripts fit no field, or the tests break it. */
export function applyWritten(
  { relation, premises }: WrittenRelation,
  claim: Claim,
  findings: Findings,
): boolean {
  const result = placedIfAble(relation, claim);
  if (!result || !fieldsOf(result).some((place) => 'column' in place && place.subscripts.length > 0))
    return false;
  const isUsed = (place: ItemPlace): boolean =>
    !('index' in place) || placesIn(result).some((each) => 'index' in each && each.index === place.index);
  const rule = premises
    .flatMap((premise) => placedIfAble(premise, claim) ?? [])
    .filter((premise) => placesIn(premise).every(isUsed))
    .reduce((rest, premise) => joined('or', [negated(premise), rest]), result);
  // A premise about one index only gives its range.
  const conditions = premises.filter(
    (premise) => fieldsOf(premise).filter(({ variable }) => WRITTEN_INDEX.test(variable)).length > 1,
  );
  const text = [relation, ...conditions].map(writtenText).join(' where ');
  return keepItemRule(rule, text, findings);
}

function item(column: Column, ...subscripts: Expression<ItemPlace>[]): Expression<ItemPlace> {
  return { field: { column, subscripts } };
}

const indexNamed = (index: string): Expression<ItemPlace> => ({ field: { index } });
const [I, J, K, L] = [indexNamed('i'), indexNamed('j'), indexNamed('k'), indexNamed('l')];

export function keepDescending(column: Column, findings: Findings): boolean {
  const falls = { op: '<=', of: [item(column, plusConstant(I, 1)), item(column, I)] } as const;
  return keepItemRule(falls, `${column.name} is in descending order`, findings);
}

/** For rows in the order of one field: that those which tie are in the order of the next, as times are. */
export function keepTiesInOrder(sorted: Column, next: Column, findings: Findings): boolean {
  const rises = (op: '<' | '<=', column: Column): Operation<ItemPlace> => ({
    op,
    of: [item(column, I), item(column, plusConstant(I, 1))],
  });
  const text = `${next.name} is in ascending order where ${sorted.name} is the same`;
  return keepItemRule(joined('or', [rises('<', sorted), rises('<=', next)]), text, findings);
}

/** The letters of a word are among so many at the start of their alphabet. */
export function keepShortAlphabet(column: Column, count: Column, first: string, findings: Findings): boolean {
  const letter = item(column, ...listsAround(column).map(() => I), J);
  const isEarly = { op: '<', of: [letter, plusConstant(item(count), first.charCodeAt(0))] } as const;
  return keepItemRule(isEarly, `${column.name} has only the first ${count.name} letters`, findings);
}

/** For words that stand one to a row. Two bounds say it, since an equation would be mended as one of numbers. */
export function keepOneLength(column: Column, findings: Findings): boolean {
  const lengths = [item(column, I), item(column, plusConstant(I, 1))];
  const areEqual = joined<ItemPlace>('and', [
    { op: '<=', of: lengths },
    { op: '<=', of: lengths.toReversed() },
  ]);
  return keepItemRule(areEqual, `each ${column.name} has the same length`, findings);
}

/** For a field of a list within rows: that no value is in two rows. */
export function keepRowsApart(column: Column, findings: Findings): boolean {
  const apart = joined<ItemPlace>('or', [
    { op: '<=', of: [K, I] },
    { op: '!=', of: [item(column, I, J), item(column, K, L)] },
  ]);
  return keepItemRule(apart, `no ${column.name} is in two rows`, findings);
}

/** For two fields of a row: that no row has the values of another, the other way round. */
export function keepPairsUnordered([one, other]: readonly [Column, Column], findings: Findings): boolean {
  const apart = joined<ItemPlace>('or', [
    { op: '<=', of: [J, I] },
    { op: '!=', of: [item(one, I), item(other, J)] },
    { op: '!=', of: [item(other, I), item(one, J)] },
  ]);
  return keepItemRule(apart, `no (${one.name}, ${other.name}) occurs the other way round too`, findings);
}

/** What the samples of a grid or a word may have in common, where a sentence about it was not understood. */
export function guessItemRules(column: Column, findings: Findings): void {
  const { name, kind, values, tokens } = column;
  const lists = listsAround(column);
  const equal = (one: Expression<ItemPlace>, other: Expression<ItemPlace>, text: string): boolean =>
    keepItemRule({ op: '=', of: [one, other] }, `${name} ${text}`, findings, true);
  if (kind === 'word' && lists.length === 0) {
    const mirrored = apply<ItemPlace>('-', plusConstant(item(column), 1), I);
    equal(item(column, I), item(column, mirrored), 'is a palindrome');
  }
  if (lists.length + Number(kind === 'word') !== 2 || values.length === 0) return;
  const { bytes } = findings.evidence.layout.tokens;
  const corner =
    kind === 'word' ? bytes[findings.evidence.layout.tokens.start(tokens[0] as number)] : values[0];
  const first = lists.map(({ firstIndex = 1 }) => firstIndex);
  const rows = nodesOf([findings.evidence.layout.cases]).find(
    (node) => 'count' in node && node.table === lists[0],
  );
  const [height, width] = [rows && 'count' in rows ? rows.count : 0, column.length ?? 0].map((size) =>
    mapFields(size, (field) => item(field)),
  ) as [Expression<ItemPlace>, Expression<ItemPlace>];
  const sides = {
    top: item(column, 1, J),
    bottom: item(column, height, J),
    left: item(column, I, 1),
    right: item(column, I, width),
  };
  if (kind === 'word' && column.length !== undefined)
    for (const [side, cells] of Object.entries(sides))
      equal(cells, corner as number, `has one letter all along its ${side} side`);
  const isSymmetric = equal(item(column, I, J), item(column, J, I), 'is symmetric');
  if (!(isSymmetric && equal(item(column, I, I), corner as number, 'has one value along its diagonal')))
    equal(item(column, first[0] ?? 1, first[1] ?? 1), corner as number, 'always starts with the same value');
}
