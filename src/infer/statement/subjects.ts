// Which variables a predicate of a sentence is about.
import { fieldsOf, type Operation } from '../expression.ts';
import { ANY_WORD, type Fragment, grammar, inWords, type Wording } from './phrases.ts';
import type { Mention, Term } from './terms.ts';
import { variableOf } from './tokens.ts';

export const NOUN = '(?:integers?|numbers?|values?|elements?|strings?|words?|characters?|letters?|digits?)';
const ADJECTIVE = `(?:space|separated|distinct|different|pairwise|unique|positive|non|negative|natural|whole|
  real|integer|binary)`;
export const UNIT = `(?:(?:lower|upper|lowercase|uppercase|case|latin|english|small|capital|large) (?:(?:and|or) )?)*(?:characters?|
  letters?|digits?|symbols?) `;
export const GROUP = '(?:VAR|TUPLE) (?:(?:, )?(?:and )?(?:VAR|TUPLE) )*';
/** A variable before a noun counts, as in "n integers", and is not what the sentence is about. */
const COUNTS = `(?!(?:${ADJECTIVE} )*(?:(?!values)${NOUN}|lines|th|pairs) )`;
const SUBJECT = grammar(`(?!(?<=\\b(?:the|these|those|all) )VAR values )${GROUP}${COUNTS}`);
const VERB = / (?:is|are|will|has|have|contains?|consists?|does|do|doesn|must) .*/;
export const SUBJECT_AFTER = grammar(`^(?:(?:${ADJECTIVE}|${NOUN}|:) )+(${GROUP})`, '');

/** The nearest variables before a predicate, unless it is an adjective of those that follow. */
export function subjectIn(phrase: Wording, before: string, after = ''): Fragment[] {
  const text =
    SUBJECT_AFTER.exec(after)?.[1] ??
    before
      .replace(/\([^()]*\) /g, '')
      .match(SUBJECT)
      ?.at(-1);
  return phrase.piecesIn(text);
}

/** Among the limits, a sentence may be about something that it names only in words. So may one about a length. */
export function subjectTerms(
  phrase: Wording,
  before: string,
  {
    after = '',
    isLimit,
    isLength,
  }: { readonly after?: string; readonly isLimit: boolean; readonly isLength?: boolean },
): Term[] {
  const named = subjectIn(phrase, before, after).flatMap(({ term, tuple }) => tuple?.terms ?? [term as Term]);
  if (named.length > 0) return named;
  const words = before.replace(VERB, '').trim();
  const isPlain = isLimit && /^[a-z ]+$/.test(words) && !/^there\b|^all (?:input )?values\b/.test(words);
  if (!isPlain && !isLength) return [];
  const variable = isLength && !/\b(?:sum|total)\b/.test(before) ? ANY_WORD : variableOf(inWords(words));
  return [{ field: { variable, index: '' } }];
}

export function variablesOf(phrase: Wording, before: string, after = ''): string[] {
  return subjectIn(phrase, before, after).flatMap(({ term = 0 }) =>
    fieldsOf(term).map((each) => each.variable),
  );
}

/** What stands in the phrase for these relations. */
export function formulaOf(phrase: Wording, relations: readonly Operation<Mention>[]): string | undefined {
  return relations.length > 0 ? phrase.add('FORMULA', { tokens: [], relations }) : undefined;
}
