// A sentence as a string of words in which each formula, term and literal is a single private character. The
// grammar of prose is then a few regular expressions, each of which uses up what it has understood.
import { fieldOf, fieldsOf, type Operation } from '../expression.ts';
import { chainAt, type Mention, type Term, TermParser, type Tuple } from './terms.ts';
import { isRelation, signToken, type Token, variableOf, withRuns, wordToken } from './tokens.ts';

export interface Fragment {
  readonly tokens: readonly Token[];
  /** The comparisons of a formula. */
  readonly relations?: readonly Operation<Mention>[];
  readonly term?: Term;
  readonly tuple?: Tuple;
}

/**
 * In a pattern, each of these names stands for any piece of its sort. `VAR` is a term that has a variable.
 */
const SORTS = ['VAR', 'NUM', 'LIT', 'TUPLE', 'FORMULA'] as const;
type Sort = (typeof SORTS)[number];
const [FIRST_CODE, CODES_PER_SORT] = [0xe100, 0x200];

function codeOf(sort: Sort, place: number): string {
  return String.fromCharCode(FIRST_CODE + SORTS.indexOf(sort) * CODES_PER_SORT + place);
}

/**
 * `TERM` is a `VAR` or a `NUM`, and `PIECE` is anything but a word or a sign. A line break in the pattern is
 * a space, except after `|`.
 */
export function grammar(pattern: string, flags = 'g'): RegExp {
  const range = (first: Sort, last: Sort): string =>
    `[${codeOf(first, 0)}-${codeOf(last, CODES_PER_SORT - 1)}]`;
  const source = pattern
    .replace(/\|\n\s*/g, '|')
    .replace(/\n\s*/g, ' ')
    .replace(/TERM/g, range('VAR', 'NUM'))
    .replace(/PIECE/g, range('VAR', 'FORMULA'))
    .replace(new RegExp(SORTS.join('|'), 'g'), (sort) => range(sort as Sort, sort as Sort));
  return new RegExp(source, flags);
}

export const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
/** Where a number in words is a length. "At most three characters `?`" counts some letters only. */
const COUNTS_LETTERS =
  /^(?:(?:with|of|an?) \w+ (?:characters|letters|symbols|digits?)\b|(?:exceed|than|most) \w+ (?:characters|letters|symbols|digits) \.)/;
const ANY_PIECE = grammar('PIECE');
export const ANY_FORMULA = grammar('FORMULA ');

/** `x ∈ {1, 2}`, `x = 1, 2` and a comparison with a literal list values as prose does. */
function withListsInWords(tokens: readonly Token[]): Token[] {
  const kinds = (at: number, count: number): string =>
    tokens
      .slice(at, at + count)
      .map(({ kind, text }) => (kind === 'sign' || kind === 'word' ? text : kind))
      .join(' ');
  return tokens.flatMap((token, at) => {
    const number = NUMBER_WORDS.indexOf(token.text) + 1;
    if (number > 0 && COUNTS_LETTERS.test(kinds(at - 1, 4)))
      return { ...token, kind: 'number', text: String(number) };
    if (token.text === 'equals' && /^(?:to )?number (?:,|or) number/.test(kinds(at + 1, 4)))
      return [wordToken('is'), wordToken('either')];
    if (token.kind !== 'sign') return token;
    if (token.text === '∈' && kinds(at + 1, 1) === '[') return [wordToken('is'), wordToken('within')];
    const isList = /^(?:∈ \{|= literal|[=∈] number (?:,|or) number(?! [≤<]))/.test(kinds(at, 5));
    return isList ? [wordToken('is'), wordToken('either')] : token;
  });
}

const SUM =
  /^(?:the )?(?:sums?|total)(?: (?:sum|of|over|all|the|values?|lengths?|strings?|integers|numbers))*$/;
const SUM_OF_LENGTHS = grammar(
  `^(?:the )?(?:(?:sum of (?:the )?lengths?|total length) of(?: (?:all|the|given|these))*
    (?:[a-z]+s of (?:all )?)?(?:[a-z]*[a-rt-z] (?!does|is))?(?!arrays|lists|(?<!bracket )sequences|permutations|segments)[a-z]{3,}s|
    their total length|(?:the )?(?:total )?sum of (?:the )?(?:string|word|their) lengths)\\b(?!$)`,
  '',
);

const LENGTH_AS_LIMIT =
  /(?<=\b(?:exceeds?|than|at most|at least|equal to|and|to) )the length of(?: (?:the|string|word))*$/;

/** "The length of S" is |S|, and "the sum of n" is ∑ n, so that they can stand in a formula. */
function withMeasures(given: readonly Token[]): Token[] {
  const tokens = [...given];
  for (let at = 0; at < tokens.length; at++) {
    const end = tokens.findIndex(({ kind }, place) => place >= at && kind !== 'word');
    const words = tokens
      .slice(at, end < 0 ? at : end)
      .map(({ text }) => text.toLowerCase())
      .join(' ');
    const next = tokens[end];
    const isBetweenSigns = [tokens[at - 1], next].every(isRelation);
    if (isBetweenSigns && words) tokens.splice(at, end - at, inWords(words));
    const ofLengths = SUM_OF_LENGTHS.exec(words)?.[0];
    if (ofLengths) tokens.splice(at, ofLengths.split(' ').length, signToken('∑'), ANY_WORD_TOKEN);
    if (ofLengths || (next?.kind !== 'variable' && next?.text !== '|')) continue;
    if (SUM.test(words)) tokens.splice(at, end - at, wordToken('∑'));
    else if (/^(?:the )?absolute values? of(?: each)?$/.test(words))
      tokens.splice(at, end - at + 1, signToken('|'), next, signToken('|'));
    else if (
      /^(?:the )?(?:lengths?|size) of(?: (?:each|the|string))*$/.test(words) &&
      isNearSign(tokens, at, end)
    )
      tokens.splice(at, end - at);
    else if (LENGTH_AS_LIMIT.test(words) && next.kind === 'variable' && tokens[at - 1]?.kind !== 'word') {
      const kept = words.replace(LENGTH_AS_LIMIT, '').trim().split(' ').length;
      tokens.splice(at + kept, end - at - kept + 1, signToken('|'), next, signToken('|'));
    }
  }
  return tokens;
}

/** "The j-th letter of S_i" is S_{i,j}. */
function withPlacedItems(given: readonly Token[]): Token[] {
  const tokens = [...given];
  for (let at = 0; at < tokens.length; at++) {
    const [the, place, ...rest] = tokens.slice(at, at + 6);
    const list = rest.pop();
    if (place?.kind !== 'variable' || list?.kind !== 'variable') continue;
    const words = [the, ...rest].map((token) => token?.text.toLowerCase()).join(' ');
    if (/^the th (?:character|letter|element) of$/.test(words))
      tokens.splice(at, 6, { ...list, subscripts: [...(list.subscripts ?? []), place.text] });
  }
  return tokens;
}

function isNearSign(tokens: readonly Token[], start: number, end: number): boolean {
  return [tokens[start - 1], tokens[end + 1]].some(isRelation);
}

/** What is named in words becomes one variable, to be matched to a field by its range. */
export function inWords(words: string): Token {
  const base = `the${words.replace(/[^a-z]/gi, '')}`;
  return { text: words, kind: 'variable', base, followsSpace: true };
}

const ANY_WORD_TOKEN = inWords('length of a word');
/** The variable of a length that is stated with no name: that of any word. */
export const ANY_WORD = variableOf(ANY_WORD_TOKEN);

/** How the variable of a bound starts that is stated with no name: it is of any number that has no other. */
export const ANY_NUMBER = variableOf(inWords('unnamed value'));

export function textOf({ tokens }: Fragment): string {
  return tokens.map(({ text }) => text).join('');
}

export function mentionsIn({ relations = [], term, tuple }: Fragment): Mention[] {
  return [...relations, ...(tuple?.terms ?? []), term ?? 0].flatMap((each) => fieldsOf(each));
}

export class Wording {
  /** What has not been understood yet: words in lower case, signs and pieces, with a space after each. */
  text = '';
  readonly #pieces = new Map<string, Fragment>();

  constructor(given: readonly Token[]) {
    const tokens = withListsInWords(withMeasures(withPlacedItems(withRuns(given))));
    const parser = new TermParser(tokens);
    for (let at = 0; at < tokens.length; ) {
      const token = tokens[at] as Token;
      const [relations, chainEnd] = chainAt(tokens, at);
      parser.at = at;
      const isListed = token.text === '{' && tokens[at - 1]?.text === 'either';
      const tuple = relations.length > 0 || isListed ? undefined : parser.tuple();
      const term = relations.length > 0 || tuple || isListed ? undefined : parser.term();
      const end = Math.max(chainEnd, parser.at, at + 1);
      const own = tokens.slice(at, end);
      if (relations.length > 0) this.text += this.add('FORMULA', { tokens: own, relations });
      else if (tuple) this.text += this.add('TUPLE', { tokens: own, tuple });
      else if (term !== undefined)
        this.text += this.add(fieldsOf(term).length > 0 ? 'VAR' : 'NUM', { tokens: own, term });
      else if (token.kind === 'literal') this.text += this.add('LIT', { tokens: own });
      else
        this.text += this.#isCapitalised(token, at)
          ? this.add('LIT', { tokens: own })
          : `${token.text.toLowerCase()} `;
      at = end;
    }
  }

  /** In a paste, only its capitals tell that a word such as YES is meant letter for letter. */
  #isCapitalised({ kind, text }: Token, at: number): boolean {
    return (
      at > 0 &&
      kind === 'word' &&
      /^\p{Lu}/u.test(text) &&
      !/^(?:English|Latin|Arabic|ASCII)$/.test(text) &&
      grammar('(?:either|one of|(?:is|are)|LIT (?:, )?(?:or|and)|LIT ,) $', '').test(this.text)
    );
  }

  /** Returns the text that stands for the piece. */
  add(sort: Sort, piece: Fragment): string {
    const code = codeOf(sort, this.#pieces.size % CODES_PER_SORT);
    this.#pieces.set(code, piece);
    return `${code} `;
  }

  piecesIn(text = ''): Fragment[] {
    return (text.match(ANY_PIECE) ?? []).map((code) => this.#pieces.get(code) ?? { tokens: [] });
  }

  termIn(text: string | undefined): Term | undefined {
    return this.piecesIn(text)[0]?.term;
  }

  /** The variables that stand alone in a text, or in its tuples. */
  variablesIn(text: string | undefined): Mention[] {
    return this.piecesIn(text).flatMap(({ term, tuple }) =>
      (tuple?.terms ?? [term]).flatMap((each) => fieldOf(each) ?? []),
    );
  }

  /**
   * Gives `read` each match of a pattern, with the text before and after it. What `read` returns takes the
   * match's place, and undefined leaves it.
   */
  use(
    pattern: RegExp,
    read: (match: RegExpExecArray, before: string, after: string) => string | undefined,
  ): void {
    for (let from = 0; from < this.text.length; ) {
      pattern.lastIndex = from;
      const match = pattern.exec(this.text);
      if (!match) return;
      const [before, after] = [
        this.text.slice(0, match.index),
        this.text.slice(match.index + match[0].length),
      ];
      const replacement = read(match, before, after);
      if (replacement !== undefined) this.text = before + replacement + after;
      from = match.index + (replacement === undefined ? 1 : replacement.length + Number(match[0] === ''));
    }
  }
}
