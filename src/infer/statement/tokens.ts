// A sentence as tokens, in which variables are told from words, and a run such as `A_1, …, A_N` is one token.
import { CLOSE, OPEN } from '../markup/paragraphs.ts';

export interface Token {
  readonly text: string;
  /** A `literal` was quoted. Its text is what stood between the quotes. */
  readonly kind: 'number' | 'variable' | 'word' | 'literal' | 'sign';
  readonly followsSpace: boolean;
  /** A variable's letters, and each part of its subscript. */
  readonly base?: string;
  readonly subscripts?: readonly string[];
  /** Set where it stands for a run of items: their first and last subscripts, and the sign between them. */
  readonly run?: { readonly first: string; readonly last: string; readonly sign: string };
}

export const RELATIONS = ['≤', '<', '≥', '>', '=', '≠'];
export const DOTS = '…';
const MAX_TOKENS = 400;

const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/=>|⟹|→/g, '⇒'],
  [/<=|⩽|≦/g, '≤'],
  [/>=|⩾|≧/g, '≥'],
  [/!=/g, '≠'],
  [/, ?(?=[≤<] ?\d)/g, ' '],
  // The marks of a list within a list are no minus signs.
  [/(?<=^|[,.:] ?)(?:- +)+(?=\u2039)/g, ' '],
  [/[−–]/g, '-'],
  [/[×·⋅∗]/g, '*'],
  [/∣/g, '|'],
  [/Σ/g, '∑'],
  [/\.(?: ?\.){2,}|(?<=[\s\u2039])\.\.(?=[\s\u203a])|[⋯⋮⋱︙]/g, DOTS],
  [/\bwon['’]t(?= (?:exceed|be|contain|have) )/g, 'will not'],
  [/n['’]t\b/g, ' not'],
  // A translation may keep the Russian "and" between two variables.
  [/(?<=\u203a) и (?=\u2039)/g, ' and '],
  [/(?<=\p{L}\p{L})['’]s\b|['’]s (?:representation|notation)\b/gu, ''],
  [/\b01\u203a?[- ](?:sequence|string)/g, 'binary string'],
  [/,? \(?as well as ([^()]{1,60}?)(?:\)|,|(?= (?:does|is) ))/g, ' and $1'],
  [/\band\/or\b/g, 'or'],
  // What is only allowed must not hide the promise before it.
  [/(?<=\b(?:distinct|different|connected|unique)),? (?:and|but) (?:are |is )?not necessarily [^,.]*/g, ''],
  // Its two letters would be taken for variables.
  [/\bi\. ?e\b\.?,?/g, 'that is'],
  [/\bnot (?=(?:in|de)creasing\b)/g, 'non'],
  // The values that an index runs through are no list of terms.
  [
    /(?<=\b(?:[Ff]or (?:all|each|every|any)|Each \w+) \u2039?[a-z]) ?= ?(?:\d ?, ?)+… ?,? ?\w\b\u203a?,?/g,
    '\u203a',
  ],
  // Where a formula is a picture, a range of indexes is all that can stand here.
  [/(?<=\bfor (?:all|each|every|any) )\[picture\]/g, 'i'],
  // Two places in one row, whatever they are called.
  [
    /(\w)_\{i,? ?[^{},]+\} ?≠ ?\1_\{i,? ?[^{},]+\}\W{0,3}\([^(),≠]{1,8}≠[^(),≠]{1,8}\)/g,
    '$1_{i,j} ≠ $1_{i,k}',
  ],
  [/(?<=_\{)([ij])_1, ?([ij])_1(\}.{0,9}≠.{0,9}_\{)\1_2, ?\2_2\}[^a-z]*\(\(.*\)\)/g, 'i,j$3k,l}'],
  [/`([yYmMdDhHsS]{2,4})`(?= ?[≤<] ?\d)/g, '\u2039$1\u203a'],
  [/\b(?:total number|sum of the numbers?) of (?:characters|letters) in\b/g, 'total length of'],
  [/(?<=\b(?:integer|number)s? \()(?=\W?\d+\W? or )/g, 'each is '],
  [/= ?± ?(\d+)/g, '∈ {-$1, $1}'],
  [/\bopening and (.{1,9}) closing (?:brackets|parentheses)/g, '`(` and $1 `)`'],
  [/(?<=\b(?:greater|less|more) )that\b/g, 'than'],
  [/(?<=\b(?:than|digit|equals?(?: to)?) )zero\b/g, '0'],
  [/(?<=\bdigits )zero (and|or) one\b/g, '0 $1 1'],
  [/(?<=\bequals? to )one\b(?! of| another)/g, '1'],
  [/(?<=\d)['’](?=\d{3}\b)/g, ''],
  [/(?<=_\{\w)\}\u203a?_\{?(\w)\}?/g, ',$1}'],
  // Markup may part an index in brackets from its list.
  [/\u203a((?:\[[^[\]]{1,8}\])+)/g, '$1\u203a'],
  [/(?<=(?<!\p{L})\p{L})(\u203a?)\(\u2039?([ij])\u203a?\)/gu, '_$2$1'],
  // Markup may part a subscript from its letter, or a number at its thousands.
  [/\u203a\u2039(?=_)/g, ''],
  [/(?<=\d)\u203a \u2039(?=\d{3}\b)/g, ' '],
  // In min(n - 1, 100), the only comma parts the operands, and not the thousands of 1100.
  [/(?<=\b(?:min|max|gcd) ?[({][^,()]{0,40}\d), ?(?=\d{3} ?[)}])/g, ' , '],
  [/not ∈/g, '∉'],
  [/(?<=\(\u2039?(?:-?\d+|\w));(?= ?(?:-?\d+|\w)\u203a?\))/g, ','],
  [/(?<=[≤<] ?)(?:each|every|all) (?=\u2039?\w_)/g, ''],
  [/(?<=\b[01][`\u203a]?)['’]?s\b/g, ''],
  // In a paste, only the space tells a letter or a keyword from more of the formula.
  [/(?<=[^\s≤<>!]=) (\p{Lu}\p{Ll}+|[#*?.])(?=[ .,]|$)/gu, ' `$1`'],
  [/(?<=\p{L} )(\p{L})['’]s\b/gu, '`$1`'],
  [/["'“‘«]`([^`]*)`["'”’»]|`["'“‘«]([^`"']{1,24})["'”’»]`/g, '`$1$2`'],
  [/(?<![\p{L}\d}])["'“‘«]{1,2}([^"'“”‘’«»`]{1,24})["'”’»]{1,2}(?!\p{L})/gu, '`$1`'],
  // The hyphens of "non-empty", "length-3" and "i-th" are no minus signs.
  [/(?<=(?<![\p{L}_{])\p{Ll}{3,})-|(?<=[\p{L}\d)\u203a])-(?=\p{Ll}{2,}(?![\p{L}_(]))/gu, ' '],
];

const SUBSCRIPT = String.raw`_\{(?:[^{}]|\{[^{}]*\}){0,40}\}|_(?:\d+|\p{L}+(?![_\p{L}])|\p{L})|\[[^[\]]{1,8}\]`;
/** The comma of `[1, 100]` parts two numbers, and not the thousands of one. */
const INTERVAL = String.raw`(?<=\[)\d+, ?\d+\]`;
const TOKEN = new RegExp(
  [
    '`(?<literal>[^`]{1,40})`',
    String.raw`(?<number>(?!${INTERVAL})\d{1,3}(?<gap>[, ] ?)\d{3}(?:\k<gap>\d{3})*(?![\d^]|(?<!\k<gap>\d{3}\k<gap>\d{3}) \d{3})|\d+(?:\.\d+)?(?:e\d{1,2}\b)?)`,
    String.raw`(?<base>\p{L}[\p{L}\d]*(?:'(?!\p{L}))?)(?<subscripts>(?:${SUBSCRIPT})*)`,
    String.raw`\S`,
  ].join('|'),
  'gu',
);

/** Even in a formula these are words. */
const NEVER_VARIABLES =
  /^(?:min|max|gcd|sum|abs|floor|ceil|ceiling|mod|or|and|for|all|if|not|is|th|no|of|one|two)$/i;
/** After one of these, "a" is a variable and not the article. */
const FOLLOWS_VARIABLE =
  /^(?:is|are|and|or|has|have|contains?|consists?|does|of|must|will|denotes|in|to|divides)$/;

function digitsOf(number: string): string {
  const [digits = '', power] = number.replace(/[, ]/g, '').split('e');
  if (power === undefined) return digits;
  const [whole, fraction = ''] = digits.split('.');
  return fraction.length > Number(power)
    ? String(Number(number))
    : whole + fraction.padEnd(Number(power), '0');
}

function subscriptsIn(text: string): string[] {
  return text
    .replace(/[\u2039\u203a\s]/g, '')
    .replace(/\]\[/g, ',')
    .replace(/^[_[]|\]$/g, '')
    .replace(/^\{(.*)\}$/, '$1')
    .split(/,(?![^{]*\})/)
    .filter(Boolean);
}

function isVariable(tokens: readonly Token[], at: number, isMarked: boolean): boolean {
  const { text, subscripts = [] } = tokens[at] as Token;
  const [before, next] = [tokens[at - 1], tokens[at + 1]];
  if (subscripts.length > 0) return true;
  // In `1 ≤ n, max, m ≤ 9` it is no function.
  const isListed = /^[,:≤]$/.test(before?.text ?? '') && /^[,≤<a]/.test(next?.text ?? '');
  if (isMarked && /^(?:min|max|sum)$/.test(text) && isListed) return true;
  if (NEVER_VARIABLES.test(text)) return false;
  if (isMarked) return !/^\p{L}?\p{Ll}{3,}$/u.test(text) || tokens.length === 1 || isCompared(before, next);
  if (/^[aAI]$/.test(text))
    return (
      !next ||
      next.kind === 'sign' ||
      (/^\p{L}$/u.test(next.text) && tokens[at + 2]?.text !== 'th') ||
      FOLLOWS_VARIABLE.test(next.text)
    );
  return (
    /^\p{L}[\d']*$/u.test(text) || (/^\p{L}\p{Lu}/u.test(text) && text.length < 3) || isCompared(before, next)
  );
}

export function isRelation(token: Token | undefined): boolean {
  return token?.kind === 'sign' && RELATIONS.includes(token.text);
}

function isCompared(before: Token | undefined, next: Token | undefined): boolean {
  return isRelation(next) && (!before || before.kind === 'sign');
}

export function tokensOf(sentence: string): Token[] {
  const spelt = SPELLINGS.reduce((text, [pattern, spelling]) => text.replace(pattern, spelling), sentence);
  const tokens: Token[] = [];
  const marked = new Set<number>();
  let depth = 0;
  for (const { 0: text, groups = {}, index } of spelt.matchAll(TOKEN)) {
    const { literal, number, base, subscripts = '' } = groups;
    // Markup may part the 2 of "2n" from its n.
    const isAfterDigit = spelt[index - 1] === OPEN && /\d/.test(spelt[index - 2] ?? '');
    const followsSpace = !isAfterDigit && !/[\p{L}\d)}]/u.test(spelt[index - 1] ?? '');
    if (text === OPEN || text === CLOSE) depth = Math.max(0, depth + (text === OPEN ? 1 : -1));
    else if (literal)
      tokens.push({ text: literal.replace(/[\u2039\u203a]/g, ''), kind: 'literal', followsSpace });
    else if (number) tokens.push({ text: digitsOf(number), kind: 'number', followsSpace });
    else if (!base) tokens.push({ text, kind: 'sign', followsSpace });
    else {
      // Prose has a space after a comma or a sign, so what is squeezed between them is part of a formula.
      const isSqueezed = /^[,≤<]\p{L}{2,3}[,≤<) ]$/u.test(
        spelt.slice(Math.max(0, index - 1), index + text.length + 1),
      );
      if (depth > 0 || isSqueezed) marked.add(tokens.length);
      tokens.push({ text, kind: 'word', base, subscripts: subscriptsIn(subscripts), followsSpace });
    }
    if (tokens.length === MAX_TOKENS) break;
  }
  // Even a word such as "mod" is a variable in a sentence that bounds it on both sides. An "a" may be both.
  const isBoundedOn = (side: 1 | -1, at: number): boolean =>
    isRelation(tokens[at + side]) ||
    (marked.has(at) &&
      tokens[at + side]?.text === ',' &&
      marked.has(at + 2 * side) &&
      isBoundedOn(side, at + 2 * side));
  // So is a word of a formula that is added or taken away.
  const isOperand = (at: number): boolean =>
    marked.has(at) &&
    /^[-+]$/.test(tokens[at - 1]?.text ?? '') &&
    !NEVER_VARIABLES.test(tokens[at]?.text ?? '') &&
    /^[;,)≤<]$/.test(tokens[at + 1]?.text ?? '');
  const bounded = tokens.filter(
    ({ text }, at) => text !== 'a' && (isOperand(at) || (isBoundedOn(-1, at) && isBoundedOn(1, at))),
  );
  return tokens.map((token, at) =>
    token.kind === 'word' &&
    (bounded.some(({ text }) => text === token.text) || isVariable(tokens, at, marked.has(at)))
      ? { ...token, kind: 'variable' }
      : token,
  );
}

const INDEX = /^[ijkl]{1,2}(?:[+-]1)?$/;

/**
 * One name for every item of a list: `A_` for A_i and A_{i,j}. What is no index stays, as in `x1` and `rs`.
 */
export function variableOf({ base = '', subscripts = [] }: Token): string {
  const fixed = subscripts.filter((each) => !INDEX.test(each));
  const name = (base.replace("'", 'p') + fixed.join('')).replace(/[^\p{L}\d]/gu, '');
  return fixed.length < subscripts.length ? `${name}_` : name;
}

export function indexOf({ subscripts = [] }: Token): string {
  return subscripts.filter((each) => INDEX.test(each)).join();
}

export function wordToken(text: string): Token {
  return { text, kind: 'word', followsSpace: true };
}

export function signToken(text: string): Token {
  return { text, kind: 'sign', followsSpace: true };
}

/** The run round the dots at this place, as the tokens that replace it and the range that they replace. */
function runAt(tokens: readonly Token[], dots: number): [start: number, end: number, Token[]] | undefined {
  const [before, after] = [tokens[dots - 1], tokens[dots + 1]].map((token) =>
    token?.kind === 'sign' && token.text !== '|' ? token.text : '',
  );
  // The sign after the dots is often forgotten.
  const separator = after || (before === ',' || before === '+' ? before : '');
  const lastAt = dots + (after ? 2 : 1) + Number(tokens[dots + 2]?.text === 'and');
  const bars = Number(tokens[lastAt]?.text === '|');
  const last = tokens[lastAt + bars];
  if (!last?.subscripts?.length) return undefined;
  let start = dots;
  for (;;) {
    const itemAt =
      start - (tokens[start - 1]?.text === separator || tokens[start - 1]?.text === ',' ? 2 : 1) - bars;
    if (tokens[itemAt]?.base !== last.base || !tokens[itemAt]?.subscripts?.length) break;
    start = itemAt - bars;
  }
  if (start === dots) return undefined;
  const first = tokens[start + bars]?.subscripts?.at(-1) as string;
  let end = lastAt + 2 * bars + 1;
  // A run may show more than one item at its end, too.
  const isNextItem = ({ base, subscripts = [] }: Token): boolean =>
    base === last.base && !INDEX.test(subscripts[0] ?? 'i');
  if (
    tokens[end]?.text === separator &&
    /-1$/.test(last.subscripts.join()) &&
    tokens.slice(end + 1, end + 2).some(isNextItem)
  )
    end += 2;
  const run = { first, last: tokens[end - 1 - bars]?.subscripts?.at(-1) ?? '', sign: separator ?? '' };
  const item: Token = { ...last, text: `${last.base}_i`, subscripts: ['i'], run, followsSpace: true };
  return [start, end, separator === '+' ? [signToken('∑'), item] : [item]];
}

export function withRuns(given: readonly Token[]): Token[] {
  const tokens = [...given];
  for (let at = 0; at < tokens.length; at++) {
    const [start, end, replacement] = (tokens[at]?.text === DOTS && runAt(tokens, at)) || [];
    if (start === undefined || end === undefined || !replacement) continue;
    tokens.splice(start, end - start, ...replacement);
    at = start;
  }
  return tokens;
}
