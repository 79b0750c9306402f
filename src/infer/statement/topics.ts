// What a sentence claims of a whole list or graph, such as that it is sorted or is a tree.
import { fieldOf, fieldsOf, isOperation, type Operation } from '../expression.ts';
import { grammar } from './phrases.ts';
import type { Mention, Term } from './terms.ts';

const ONE_TO_A_PLACE =
  /at most one (?:\w+ ){1,2}(?:at|in|on) (?:each|every|any) (?:coordinate|point|position|cell)/;

export const EACH_LETTER_ONCE =
  /\b(?:each|every) (?:of the )?(?:\w+ ){0,2}(?:letter|character)s?\b.* (?:exactly|only|at most|more than) once/;

const EACH_NUMBER_ONCE = grammar(
  `\\b(?:each|every) (?:of the )?(?:integer|number|value)s? (?:from|between) (?:[a-z]+ )?TERM (?:to|and|through) TERM
  (?:[a-z]+ ){1,5}exactly once`,
  '',
);

export const OF_ITSELF = /(?:it|him|her)self/;
export const NOT_OF_ITSELF = new RegExp(`\\b(?:[Nn]o|not|never|[Nn]obody)\\b.*${OF_ITSELF.source}`);

export const SAME_LENGTH = /\b(?:same|equal) lengths?\b|\blengths of [a-z ]+ are (?:equal|the same)/;

/** The words say where to look: a rule is kept if the tests obey it. */
const TOPICS = {
  distinct: grammar(
    `(?<!not necessarily |not |number of )(?:distinct|different)|
      strict(?:ly)? (?:(?:in|de)creas|(?:a|de)scending)|\\bunique\\b|
      (?:\\bno\\b|\\bnot\\b|never).*(?:\\bsame\\b|identical|equal|coincide|match|more than on(?:ce|e)|twice|
      repeat|duplicat|${OF_ITSELF.source})|at most on(?:ce|e \\w+ (?:\\w+ )?(?:between|connect))|(?:by|with) at most one|
      ${ONE_TO_A_PLACE.source}|\\bbetween .* at most one|\\bpair .* (?:exactly|only) once|
      ${EACH_LETTER_ONCE.source}|^each \\w+ has (?:at most|no more than) one \\w+ \\.`,
    '',
  ),
  sorted: grammar(
    `(?<!non ?)increasing|strictly increase|non ?decreasing|ascending|(?<!reversed? )chronological|
      \\bsorted\\b(?!.*(?:creasing|descending|reverse))`,
    '',
  ),
  descending: /(?<!non ?)decreasing|non ?increasing|descending|reversed? chronological/,
  permutation: new RegExp(`permutation|${EACH_NUMBER_ONCE.source}`),
  tree: /\btree\b|\bare trees\b|(?:exactly one|unique) (?:such )?(?:simple )?(?:path|route|sequence of|way to (?:get|travel|go))/,
  connected: grammar(
    `(?<!not (?:necessarily |be )?)connected(?! by(?! (?:an?|some) (?:sequence|path|route|chain))| with| to(?! (?:all|every|each) ))|reachable from|(?:possible(?: .*)? to|can)
      (?:get|travel|go|reach|walk|move).*\\b(?:any|every|all)|\\b(?:each|any|every) .*can be reached from|
      there (?:is|exists) (?:an?|some) .*(?:path|route) .*between (?:any|each|every) (?:two|pair)|
      for (?:any|every) (?:two|pair|VAR and VAR) .*(?:there (?:is|exists) a (?:path|route)|possible to (?:get|travel|go))`,
    '',
  ),
  acyclic: /\bno (?:\w+ )?cycles?|acyclic|not (?:contain|have|form) (?:\w+ ){0,2}cycl(?:es?|ic)/,
  simple: grammar(
    `\\bsimple\\b(?! path| cycle| polygon)|(?:\\bno|\\b(?:can)?not|without|neither) .*(?:loops?|
      (?:multi|multiple|parallel) ?(?:edges|arcs|roads))`,
    '',
  ),
  symbols: grammar(
    `\\b(?:exactly|at least|at most) (?:one|once|two|twice|
      (?!VAR)[^\\sa-z])(?= )(?! (?:such )?(?:simple )?(?:path|route|sequence|way)| .*(?:between|
      connect)| road| street| edge)|number of \\S+ (?:symbols|characters)`,
    '',
  ),
  sameLength: SAME_LENGTH,
  sum: /\b(?:sum|total|altogether|combined)\b/,
} as const;

export type Topic = keyof typeof TOPICS;

/** Such a sentence is about edges, whichever way round they are written. */
export const OF_PAIRS = /\b(?:pair of|pair (?:\S+ ){1,6}once|(?:any|every|each) two)\b/i;

/** With one of these words, a sentence says more than any topic does. */
const BEYOND_TOPICS = grammar(
  `distance|overlap|intersect(?!ions)|same \\w+ (?:as|with) the|colli?near|\\bno three\\b|product|prime|solution|answer|\\bif\\b|\\bwhen|prefix|substring|
    adjacent|neighbou?ring|boundary|border|valid(?! tree| permutation)|(?<!using |with |through )\\bsome\\b(?! (?:number of )?(?:(?:rail)?road|edge|path|route))|palindrom|random|
    length of .*differ|consecutive|obtained|procedure|after each|at (?:any|every|each) (?:moment|time)|occup(?!\\w+ the same \\w+ \\.)|violate`,
  '',
);

/**
 * The topics of a relation between items of one list, such as `A_i < A_{i+1}`. None if it says anything else.
 */
export function topicsOfItems({ op, of }: Operation<Mention>): Topic[] {
  if (op === 'or') {
    const parts = of.map((each) => topicsOfItems(each as Operation<Mention>));
    const isCrossed = (each: Term): boolean =>
      new Set(fieldsOf(each).map(({ variable }) => variable)).size > 1;
    const isOneRow =
      new Set(
        of.map((each) =>
          String(
            fieldsOf(each)
              .map(({ variable }) => variable)
              .sort(),
          ),
        ),
      ).size === 1;
    if (isOneRow && of.every((each) => isOperation(each) && each.op === '!=' && isCrossed(each)))
      return ['simple'];
    return parts.every((topics) => topics.join() === 'distinct') ? ['distinct'] : [];
  }
  const [one, other] = of.map((side) => fieldOf(side));
  if (!one || one.variable !== other?.variable) return [];
  const areNeighbours = /[+-]/.test(one.index + other.index);
  const areMirrored = one.index.split(',').reverse().join() === other.index;
  if (op === '!=') return areNeighbours || areMirrored ? [] : ['distinct'];
  const ascends = /\+|^j/.test(other.index) || one.index.includes('-');
  return op === '=' || !ascends ? [] : op === '<' ? ['sorted', 'distinct'] : ['sorted'];
}

export const ORDERS: Readonly<Record<string, Topic[]>> = {
  '<': ['sorted', 'distinct'],
  '≤': ['sorted'],
  '>': ['descending', 'distinct'],
  '≥': ['descending'],
};

export function topicsIn(words: string): Topic[] {
  if (BEYOND_TOPICS.test(words)) return [];
  const isOfSymbols = ![
    TOPICS.sum,
    OF_PAIRS,
    ONE_TO_A_PLACE,
    EACH_LETTER_ONCE,
    EACH_NUMBER_ONCE,
    /\beach .* at most once/,
  ].some((other) => other.test(words));
  return (Object.keys(TOPICS) as Topic[]).filter(
    (topic) => TOPICS[topic].test(words) && (topic !== 'symbols' || isOfSymbols),
  );
}
