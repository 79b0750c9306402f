// How many items or letters have some property, as in "at least one square is black" or "S has exactly one
// uppercase letter". Cases are drawn again until they obey it.
import { apply, type Expression, joined, negated, type Operation } from '../expression.ts';
import { type Column, columnsOf } from '../layout/columns.ts';
import { type Legend, stemsIn } from '../statement/legend.ts';
import { grammar } from '../statement/phrases.ts';
import type { Claim } from './claims.ts';
import { type Findings, isAbout } from './findings.ts';
import { I, type ItemPlace, item, J, K, keepItemRule, listsAround, TOTAL } from './items.ts';
import { TIMES, timesIn, timesText } from './occurrences.ts';

type Term = Expression<ItemPlace>;
type Test = Operation<ItemPlace>;

interface Property {
  readonly says: string;
  readonly of: (value: Term) => Test;
}

const isEqual = (value: Term, other: Term): Test => ({ op: '=', of: [value, other] });
const parityOf = (value: Term): Term => apply('%', apply('abs', value), 2);
const isWithin = (value: Term, range: string): Test =>
  joined('and', [
    { op: '<=', of: [range.charCodeAt(0), value] },
    { op: '<=', of: [value, range.charCodeAt(1)] },
  ]);

const OF_NUMBERS: Readonly<Record<string, Property['of']>> = {
  even: (value) => isEqual(parityOf(value), 0),
  odd: (value) => isEqual(parityOf(value), 1),
  positive: (value) => ({ op: '<', of: [0, value] }),
  negative: (value) => ({ op: '<', of: [value, 0] }),
  zero: (value) => isEqual(value, 0),
};
const OF_LETTERS: Readonly<Record<string, Property['of']>> = {
  uppercase: (value) => isWithin(value, 'AZ'),
  lowercase: (value) => isWithin(value, 'az'),
  zero: (value) => isWithin(value, '00'),
};
const DENIED = /\b(?:not|non|without|other than)\b/;
const EVEN_NUMBER = /\ban (even|odd) number of\b/;
/** The sentence then counts something else, or in each of several things, or says more besides. */
const BEYOND_COUNTING = grammar(
  `\\b(?:each|every|any|if|when|such|and|adjacent|between|solution|answer|way|path|pair|quer\\w+|after|
  before)\\b|, there `,
  '',
);
const TELLS_NOTHING = /\b(?:least|most|exactly|squares?|cells?|letters?|characters?|symbols?|grid|string)\b/g;

/** The one sign whose meaning has the last telling word of the text, such as "black" or "shaded". */
export function signMeant(text: string, signs: readonly string[], legend: Legend): string[] {
  const stem = stemsIn(text.replace(TELLS_NOTHING, '')).at(-1) ?? '';
  const meant = signs.filter((sign) => legend.get(sign)?.has(stem));
  return meant.length === 1 ? meant : [];
}

function propertyIn(text: string, claim: Claim, column: Column, findings: Findings): Property | undefined {
  const isWord = column.kind === 'word';
  const named = Object.entries(isWord ? OF_LETTERS : OF_NUMBERS).filter(([word]) =>
    new RegExp(`\\b${word}\\b`).test(text),
  );
  const [first, second] = named.map(([says, of]) => ({ says, of }));
  if (first) return second ? undefined : first;
  const seen = findings.evidence.texts(column).flatMap((each) => (isWord ? [...each] : each));
  const quoted = claim.literals.filter(({ length }) => length === 1 && isWord);
  const mayBeSigns = isWord || seen.every((value) => /^[01]$/.test(value));
  const signs = quoted.length > 0 ? quoted : signMeant(text, [...new Set(seen)], claim.legend);
  const isSign = (value: Term, sign: string): Test =>
    isEqual(value, isWord ? sign.charCodeAt(0) : Number(sign));
  if (!mayBeSigns || signs.length === 0) return undefined;
  return {
    says: signs.map((sign) => `"${sign}"`).join(' or '),
    of: (value) =>
      joined(
        'or',
        signs.map((sign) => isSign(value, sign)),
      ),
  };
}

function demandIn(text: string): { readonly ofTotal: Test; readonly says: string } | undefined {
  const [, parity] = EVEN_NUMBER.exec(text) ?? [];
  if (parity) return { ofTotal: isEqual(apply('%', TOTAL, 2), Number(parity === 'odd')), says: parity };
  const times = TIMES.test(text) ? timesIn(text) : undefined;
  if (!times) return undefined;
  const limits: Test[] = [{ op: '<=', of: [times.least, TOTAL] }];
  if (times.most !== undefined) limits.push({ op: '<=', of: [TOTAL, times.most] });
  return { ofTotal: joined('and', limits), says: timesText(times) };
}

/** Whether a sentence is such a rule, which the samples obey, about the one field that it can mean. */
export function applyCount(claim: Claim, findings: Findings): boolean {
  const demand = demandIn(claim.text);
  if (!demand || claim.relations.length > 0 || BEYOND_COUNTING.test(claim.text)) return false;
  const text = claim.text.replace(EVEN_NUMBER, '');
  const [only, other] = columnsOf(findings.evidence.layout.cases.blocks).flatMap((column) => {
    const hasItems = column.kind === 'word' || (column.kind === 'int' && column.table.depth > 1);
    const property = hasItems && isAbout(claim, [column]) && propertyIn(text, claim, column, findings);
    return property ? { column, property } : [];
  });
  if (!only || other) return false;
  const { column, property } = only;
  const isDenied = DENIED.test(text);
  const subscripts = [I, J, K].slice(0, listsAround(column).length + Number(column.kind === 'word'));
  const test = property.of(item(column, ...subscripts));
  const counted = `${column.kind === 'word' ? 'letters' : 'items'} of ${column.name}`;
  return keepItemRule(
    { relation: isDenied ? negated(test) : test, ofTotal: demand.ofTotal },
    `the number of ${counted} that are ${isDenied ? 'not ' : ''}${property.says} is ${demand.says}`,
    findings,
  );
}
