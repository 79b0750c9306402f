// A statement's formula with subscripts, such as `A_{i,j} = A_{j,i}`, as a rule about the items of lists.
import {
  type Expression,
  expressionText,
  fieldOf,
  fieldsOf,
  isOperation,
  joined,
  mapFields,
  negated,
  type Operation,
  summedIn,
  sumsIn,
} from '../expression.ts';
import type { Column } from '../layout/columns.ts';
import type { WrittenRelation } from '../statement/sentence.ts';
import { type Mention, termOfText } from '../statement/terms.ts';
import type { Claim } from './claims.ts';
import { type Findings, formulaText } from './findings.ts';
import { I, type ItemPlace, isLetter, item, J, keepItemRule, listsAround, placesIn, TOTAL } from './items.ts';

/** An index as a statement writes it. The p stands for a prime, as in i'. */
const WRITTEN_INDEX = /^[ijkl]p?$/;
const CODE_OF_ZERO = 48;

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
  if (op === 'prime' || op === 'powerOfTwo' || of.some(hasAggregate)) throw new Unplaced();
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

/** A relation of one sum over all the items of a list within rows, such as that the sum of a grid is odd. */
export function applyToTotal(relation: Operation<Column>, findings: Findings): boolean {
  const [sum, other] = sumsIn(relation);
  const isSingle = (column: Column): boolean => listsAround(column).length === 0;
  const ofItems = (term: Expression<Column>): Expression<ItemPlace> => {
    if (term === sum) return TOTAL;
    if (isOperation(term)) return { op: term.op, of: term.of.map(ofItems) };
    return mapFields(term, (column) => item(column, ...[I, J].slice(0, listsAround(column).length)));
  };
  const [column, more] = summedIn(relation);
  if (!sum || other || more || column?.kind !== 'int' || listsAround(column).length !== 2) return false;
  if (fieldsOf(relation).some((each) => each !== column && !isSingle(each))) return false;
  const rule = { relation: ofItems(sum.of[0] ?? 0), ofTotal: ofItems(relation) as Operation<ItemPlace> };
  return keepItemRule(rule, `over all rows, ${formulaText(relation)}`, findings);
}

/** "There is an i with a_i ≠ b_i", where a and b need not share their rows. */
function applyToSomeItem(
  { op, of: [least, sum = 0] }: Operation<Mention>,
  claim: Claim,
  findings: Findings,
): boolean {
  const [test = 0] = isOperation(sum) && sum.op === 'sum' ? sum.of : [];
  if (op !== '<=' || least !== 1 || !isOperation(test) || !/^(?:[<!]?=|<|and|or)$/.test(test.op))
    return false;
  const [relation, text] = [placedIfAble(test, claim), `${writtenText(test)} for some i`];
  return !!relation && keepItemRule({ relation, ofTotal: { op, of: [least, TOTAL] } }, text, findings);
}

/** False if the subscripts fit no field, or the tests break it. */
export function applyWritten(
  { relation, premises }: WrittenRelation,
  claim: Claim,
  findings: Findings,
): boolean {
  if (applyToSomeItem(relation, claim, findings)) return true;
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
