// What one sentence of a statement says about the input.
import {
  constantOf,
  type Expression,
  fieldOf,
  fieldsOf,
  isOperation,
  type Operation,
} from '../expression.ts';
import { unmarked } from '../markup/paragraphs.ts';
import { FILLER, MEANING, PROMISE, SAYS_NOTHING } from './demands.ts';
import type { LetterCount } from './letter-counts.ts';
import { ALPHABETS, quotesIn } from './listings.ts';
import { readLogic, readNamedSums } from './logic.ts';
import { readLongNumbers } from './long-numbers.ts';
import { grammar, mentionsIn, Wording } from './phrases.ts';
import { Predicates, type ValueListing } from './predicates.ts';
import { readQualifiers } from './qualifiers.ts';
import { dropRestatements } from './restatements.ts';
import { NO_LEADING_ZERO, type SpellingRule } from './spellings.ts';
import { type Mention, ofVariables } from './terms.ts';
import { tokensOf } from './tokens.ts';
import { ORDERS, type Topic, topicsIn, topicsOfItems } from './topics.ts';

/** A remark at the end of a sentence, which repeats what is before it. A chain may say more: that an order is strict. */
const REMARK = grammar(
  `(?<=[.\\w\\u203a] )\\((?!.*[<>≤≥] ?(?:…|\\.\\.\\.))(?=[A-Z][a-z]*,? [a-z]|it has |\\S+ (?:is|denotes) the length|i\\. ?e\\.,? [a-z]|
      that is, [a-z]).*\\)\\.?$|,? where .{1,40} (?:is|are|denotes?) the lengths? of (?!.* and .* (?:is|are) (?!the |an? )).*$`,
  '',
);
const COUNT_OF_VALUES = grammar(
  'VAR (?=(?:pairwise )?(?:distinct|different) (?:[a-z]+ ){0,2}(?:integers|numbers) )',
);
const CONDITION = grammar('\\b((?:if|whether|unless) (?:(?:VAR|it|is|are|an?|number|integer) )*)FORMULA ');
const BRACKET_OF_FORMULAS = grammar('\\( FORMULA (?:[,;] FORMULA )+\\) ');
/** In "1 i x (1 ≤ i ≤ n): set a_i to x", the i is a field as well as a subscript. */
const COMMAND_WITH_INDEX = /^\S+ (?:[a-z] )*i (?:[a-z](?:_\S+)? |\.\.\. |… )*[(:—]|\binteger i \(/;
const OVER_ALL = grammar(
  `(?<=^[a-z ,]*(?:\\bsum|VAR) )(?:\\( length of VAR \\) )?(?:over|across|among) all
  (?:the )?(?:[a-z]+|VAR) (?:cases )?`,
);

/** A relation with its subscripts, and what the sentence asks of their indexes. */
export interface WrittenRelation {
  readonly relation: Operation<Mention>;
  readonly premises: readonly Operation<Mention>[];
}

export interface Sentence {
  readonly text: string;
  /** The test set that it is about, from 0. By default all. */
  readonly set?: number;
  readonly relations: readonly Operation[];
  /** The same relations as they are written. */
  readonly written: readonly WrittenRelation[];
  /** Those between items, which are not among the others. Some have topics that say as much. */
  readonly itemRelations: readonly (WrittenRelation & { readonly hasTopics: boolean })[];
  /** Bounds of i or j, which count only if the input has a field of that name. */
  readonly indexRanges: readonly Operation[];
  readonly listings: readonly ValueListing[];
  readonly spellings: readonly SpellingRule[];
  readonly letterCounts: readonly LetterCount[];
  readonly topics: readonly Topic[];
  /** Its words demand more than any topic says. */
  readonly exceedsTopics: boolean;
  readonly variables: readonly string[];
  /** The variables that it calls strings. */
  readonly strings: readonly string[];
  /** Those that count distinct values, as k does in "k distinct integers". */
  readonly counts: readonly string[];
  readonly numbers: readonly number[];
  /** Its runs of items, such as `s_1 … s_n`, each with its last subscript. */
  readonly runs: readonly { readonly variable: string; readonly last: string }[];
  /** Its pairs, such as (1, n). */
  readonly points: readonly (readonly Expression[])[];
  /** The sentence before it, if it says the same in other words. */
  readonly restates?: string;
  /** What it quotes, apart from its listings. */
  readonly literals: readonly string[];
  /** It demands something beyond the above: its topics if it has any, and else something unknown. */
  readonly hasProse: boolean;
  /** Its words or signs demand something, and not only its formulas. */
  readonly hasWords: boolean;
  /** It holds for so many cases of a file, or for the rest of them. */
  readonly share?: number | 'rest';
  /** It stands among the limits, where every sentence demands something. */
  readonly isLimit: boolean;
  /** Nothing in its statement is a power, so a number such as 230 may have been one. */
  readonly mayBeFlat?: boolean;
  /** It is part of the story, so it only hints at its topics. */
  readonly isHint?: boolean;
}

function shareOf(text: string): Sentence['share'] {
  if (
    /(?:remaining|other|rest of the|T ?[-−] ?\d+|\d% of(?: the)?) (?:T ?[-−] ?\d+ )?(?:test )?cases/.test(
      text,
    )
  )
    return 'rest';
  const few = /(?:for|in|there are) (?:at most |up to |exactly )?(\d+) (?:of the )?(?:test )?cases?\b/i.exec(
    text,
  );
  return few ? Number(few[1]) : undefined;
}

function comparesItems(relation: Operation<Mention>): boolean {
  const mentions = fieldsOf(relation);
  const indexes = new Set(mentions.map(({ index }) => index).filter(Boolean));
  return (
    (indexes.has('i') && indexes.has('j') && (relation.op === 'or' || relation.op === '!=')) ||
    /^(?:i,i\+1|i,i-1)$/.test([...indexes].sort().join()) ||
    mentions.some(({ letter }) => letter) ||
    mentions.some((each) =>
      mentions.some(({ variable, index }) => variable === each.variable && index !== each.index),
    )
  );
}

function withVariables({ op, of }: Operation<Mention>): Operation {
  return { op, of: of.map(ofVariables) };
}

function stringsIn(phrase: Wording): string[] {
  const group = 'VAR (?:(?:, )?(?:and )?VAR )*';
  const kind = '(?:strings?|words?)';
  const pattern = grammar(
    `\\b${kind} (${group})|(${group})(?:is|are) (?:[^\\s,.]+ ){0,4}?${kind} |(${group})(?:consists? of(?! the same)|as an? ${kind})|
      \\bcharacters? (?:of|in) (${group})(?!th )`,
  );
  return [...phrase.text.matchAll(pattern)].flatMap((match) =>
    phrase.variablesIn(match.slice(1).find(Boolean)).map(({ variable }) => variable),
  );
}

export function sentenceText(marked: string): string {
  return unmarked(marked).replaceAll('`', '');
}

/**
 * Undefined if it demands nothing. Among the limits every sentence does, and elsewhere only one with a
 * formula or a promise.
 */
export function readSentence(marked: string, isLimit: boolean): Omit<Sentence, 'set'> | undefined {
  const text = sentenceText(marked);
  const main = marked.replace(REMARK, '');
  const phrase = new Wording(tokensOf(main));
  const pieces = phrase.piecesIn(phrase.text);
  const isOfFileSize = /(?:input|output) file (?:is|will)|size of the input/.test(phrase.text);
  if (isOfFileSize && !pieces.some((piece) => mentionsIn(piece).length > 0)) return undefined;
  const saysNothing = SAYS_NOTHING.test(phrase.text);
  const isPromise = PROMISE.test(phrase.text);
  const subscripts = pieces.flatMap(({ tokens }) => tokens.flatMap((token) => token.subscripts ?? []));
  const premises = readQualifiers(phrase, subscripts);
  const indexRanges = subscripts.includes('i') && !COMMAND_WITH_INDEX.test(text) ? [] : premises;
  phrase.use(OVER_ALL, () => '');
  const longNumbers = readLongNumbers(phrase);
  const strings = [...stringsIn(phrase), ...longNumbers];
  const counts = phrase
    .variablesIn(phrase.text.match(COUNT_OF_VALUES)?.join(''))
    .map(({ variable }) => variable);
  const share = shareOf(text);
  const { listings, spellings, letterCounts } = new Predicates(phrase, isLimit && share === undefined);
  if (longNumbers.length > 0) {
    const digits = /\b(?:as|in) (?:its )?binary\b/.test(text) ? '01' : ALPHABETS.digits;
    listings.push({ variables: longNumbers, values: [...digits] });
    spellings.push(
      /\b0 ≤/.test(text)
        ? { variables: longNumbers, ...NO_LEADING_ZERO }
        : { variables: longNumbers, pattern: '^[^0]', says: 'does not start with 0' },
    );
  }
  readNamedSums(phrase);
  readLogic(phrase);
  // What is left of a condition is not itself promised.
  phrase.use(CONDITION, ([, words]) => `${words}so `);
  dropRestatements(phrase);
  const amongBounds = (phrase.text.match(BRACKET_OF_FORMULAS) ?? [])
    .flatMap((bracket) => phrase.piecesIn(bracket))
    .concat(pieces.filter((piece) => mentionsIn(piece).some(({ order }) => order === '<' || order === '≤')))
    .flatMap(({ relations = [] }) => relations);

  const inBrackets = phrase
    .piecesIn(phrase.text.match(/\( [^a-z]*\) /g)?.join(''))
    .flatMap(({ relations = [] }) => relations);

  const demanded = isLimit ? phrase.text : phrase.text.replace(MEANING, '');
  const topics = [phrase.text, demanded].map(topicsIn).find(({ length }) => length > 0) ?? [];
  const written: WrittenRelation[] = [];
  const itemRelations: Sentence['itemRelations'][number][] = [];
  const isBare = !/[a-z]/.test(phrase.text);
  const ofItems = pieces
    .flatMap(mentionsIn)
    .flatMap(({ order = '' }) => (ORDERS[order] ? [ORDERS[order]] : []));
  for (const relation of phrase.piecesIn(phrase.text).flatMap((piece) => piece.relations ?? [])) {
    const isSpelt = fieldsOf(relation).some(
      ({ variable }) => strings.includes(variable) || variable.startsWith('the'),
    );
    const isLength = relation.of.some((side) => isOperation(side) && (side.op === 'abs' || side.op === '%'));
    const isFixed =
      amongBounds.includes(relation) ||
      (fieldOf(relation.of[0])?.index === '' &&
        typeof relation.of[1] === 'number' &&
        inBrackets.includes(relation) &&
        /\bcontains /.test(phrase.text) &&
        !/\bif\b/.test(text));
    // Outside the limits an equation mostly defines something, unless it stands among a line's bounds.
    if (relation.op === '=' && !isLimit && !isPromise && !isSpelt && !isLength && !isBare && !isFixed)
      continue;
    if (comparesItems(relation)) {
      const own = topicsOfItems(relation);
      itemRelations.push({ relation, premises, hasTopics: own.length > 0 });
      if (own.length > 0) ofItems.push(own);
    } else if (fieldsOf(relation).length > 0) written.push({ relation, premises });
  }
  const relations = written.map(({ relation }) => withVariables(relation));
  const rest = (counts.length > 0 ? phrase.text : demanded).split(' ').filter(Boolean);
  const isCutShort = /(?:^| )[≤<≥>=≠∈∉⇒] /.test(phrase.text);
  // Though all its words are plain, a limit such as "if n > 1, then s is `a`" has not been understood.
  const mustSaySomething = isLimit
    ? /^(?:If|When) |\bat (?:most|least)\b/.test(text) && share === undefined
    : /guaranteed .*(?:contains|except) /.test(text);
  const isLeftUnread =
    mustSaySomething &&
    relations.length + itemRelations.length + listings.length + spellings.length + letterCounts.length === 0;
  const literals = quotesIn(phrase);
  const isQuoteUnread = literals.length > 0 && listings.length === 0 && /guaranteed/.test(demanded);
  const hasWords =
    !saysNothing &&
    (isLeftUnread || isQuoteUnread || rest.some((each) => !FILLER.test(each))) &&
    (isLimit || counts.length > 0 || PROMISE.test(demanded));
  const hasProse = ofItems.length > 0 || hasWords || (isCutShort && (isLimit || /[≤≥≠]/.test(phrase.text)));
  const runs = pieces.flatMap(mentionsIn).flatMap(({ variable, last }) => (last ? { variable, last } : []));
  const says =
    relations.length +
      itemRelations.length +
      indexRanges.length +
      listings.length +
      spellings.length +
      letterCounts.length +
      strings.length +
      topics.length >
    0;
  if (!hasProse && !says && share === undefined) return undefined;
  const isKnown = !isCutShort && (topics.length > 0 || !hasWords);
  return {
    text,
    relations,
    written,
    itemRelations,
    indexRanges: indexRanges.map((each) => withVariables(each)),
    listings,
    spellings,
    letterCounts,
    strings,
    counts,
    topics: [...new Set([...(isKnown ? topics : []), ...ofItems.flat()])],
    exceedsTopics: !isKnown,
    variables: pieces.flatMap(mentionsIn).map(({ variable }) => variable),
    numbers: pieces
      .flatMap(({ term }) => (term === undefined ? [] : constantOf(term)))
      .filter(Number.isFinite),
    runs,
    points: pieces.flatMap(({ tuple }) => (tuple?.terms.length === 2 ? [tuple.terms.map(ofVariables)] : [])),
    literals,
    hasProse,
    hasWords: hasWords || isCutShort,
    share,
    isLimit,
  };
}
