// The values or letters that prose lists, as in "consists of digits, `+` and `-`".
import { grammar, textOf, type Wording } from './phrases.ts';

export const ALPHABETS = {
  lower: 'abcdefghijklmnopqrstuvwxyz',
  upper: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ',
  digits: '0123456789',
};

/** A run such as a to z is written a-z. */
export function lettersText(letters: string): string {
  return Object.values(ALPHABETS).reduce(
    (text, all) => text.replace(all, `${all[0]}-${all.at(-1)}`),
    letters.trim(),
  );
}

/** The signs that prose calls by a name. */
const SIGN_NAMES: Readonly<Record<string, string>> = {
  period: '.',
  dot: '.',
  comma: ',',
  underscore: '_',
  underline: '_',
  hyphen: '-',
  asterisk: '*',
  'question mark': '?',
};
const NAMED_SIGN = `(?:${Object.keys(SIGN_NAMES).join('|')})s?\\b`;
const CLASS = `${NAMED_SIGN}|(?:lower|upper) ?case|small|capital|large(?= english| latin| letter| and small| or small)|digits?|numerals|binary|zero(?:e?s)? and ones|
  (?:latin|english) (?=letters?|alphabet)`;
const RANGE_OF_LETTERS = `(?:(?:from |between )PIECE (?:to|through|and) PIECE|
  (?:LIT|TERM) (?:-|(?:, )?… (?:, )?(?:or |and )?) ?(?:LIT|TERM))`;
const LIST_FILLER = `\\( [a-z]+ \\)|[,{}()]|and|or|an?|the|only|of|either|one|each|entirely|just|letters?|
  characters?|symbols?|signs?|english|latin|alphabet|strings?|from the set|VAR is either|\\w+ kinds of|(?:(?:three|four|five|six|seven|eight|nine|ten) )?following(?: (?:numbers|integers|values)(?= :))?|:|all`;
export const LISTING =
  grammar(`\\b(?:consist(?:s|ing)?|composed|made up|formed|contain(?:s|ing)?|is|are|be|strings?|with)
  (?:(?:${LIST_FILLER}) )*((?:(?:${RANGE_OF_LETTERS}|${CLASS}|LIT|TERM|[#*?+@<>^=_/-]|
  \\.(?= .)) ?(?:(?:${LIST_FILLER}) )*)+)(exactly once )?`);
const LIST_ITEM = grammar(`VAR is either|${RANGE_OF_LETTERS}|${CLASS}|PIECE|[^\\sa-z,{}():]`);

const ALPHABET = grammar(`${RANGE_OF_LETTERS}|${CLASS}|
  (?:LIT|TERM) (?:(?:\\( [a-z ]+\\) )?(?:, (?:or |and )?|or |and )(?:LIT|TERM) )+`);

function lettersBetween(first: string, last: string): string[] {
  const alphabet = Object.values(ALPHABETS).find((all) => all.includes(first) && all.includes(last)) ?? '';
  return [...alphabet].filter((letter) => letter >= first && letter <= last);
}

function valuesOf(phrase: Wording, item: string, list: string): string[] {
  const texts = phrase.piecesIn(item).map(textOf);
  const [one, other] = /^(\w)-(\w)$/.exec(texts.join())?.slice(1) ?? texts;

  if (item.endsWith('either')) return [];
  if (one !== undefined && other !== undefined) return lettersBetween(one, other);
  if (one !== undefined || item.length === 1) return [one ?? item];
  const sign = SIGN_NAMES[item.replace(/s$/, '')];
  if (sign) return [sign];
  // "The digits 0 and 1" names its own.
  const namesItsOwn = `${item} ?(?:(?:english|latin|letters?|characters(?= (?:, )?(?:from|between) )) )*(?:(?:, )?(?:from|between) )?(?:LIT|TERM)`;
  if (grammar(namesItsOwn, '').test(list)) return [];
  if (/^(?:binary|zero)/.test(item)) return ['0', '1'];
  if (/^(?:latin|english)/.test(item))
    return /case|small|capital|large/.test(list) ? [] : [...ALPHABETS.lower, ...ALPHABETS.upper];
  return [
    ...(/^[dn]/.test(item)
      ? ALPHABETS.digits
      : /^(?:lower|small)/.test(item)
        ? ALPHABETS.lower
        : ALPHABETS.upper),
  ];
}

/** Each range, class and list of letters that a sentence has, wherever it stands. */
export function lettersNamedIn(phrase: Wording): string[] {
  return (phrase.text.match(ALPHABET) ?? [])
    .map((item) => (item.match(LIST_ITEM) ?? [item]).flatMap((each) => valuesOf(phrase, each, phrase.text)))
    .filter((values) => values.every((value) => /^[!-~]$/.test(value)))
    .map((values) => [...new Set(values)].join(''))
    .filter(Boolean);
}

export function quotesIn(phrase: Wording): string[] {
  const quoted = phrase.piecesIn(phrase.text).filter(({ tokens }) => tokens[0]?.kind === 'literal');
  return quoted.map(textOf);
}

/** One pair of quotes may hold a whole list, as in `?, 0-9, A-J` and `<^>`. Otherwise it holds one value. */
function valuesInQuote(quote: string): string[] {
  if (/^[^\w\s]{3,}$/.test(quote) && new Set(quote).size === quote.length) return [...quote];
  if (!/^(?:\S|\w-\w)(?:, (?:\S|\w-\w))+$/.test(quote)) return [quote];
  return quote
    .split(', ')
    .flatMap((item) => (item.length === 1 ? item : lettersBetween(item.charAt(0), item.charAt(2))));
}

export function listedValues(phrase: Wording, list: string): string[] {
  const values = (list.match(LIST_ITEM) ?? []).flatMap((item) => valuesOf(phrase, item, list));
  // After a class of letters, a name such as l_i starts the next clause.
  if (values.length > ALPHABETS.digits.length) return values.filter((value) => !/^[a-z]_/i.test(value));
  return values.length === 1 ? valuesInQuote(values[0] as string) : values;
}
