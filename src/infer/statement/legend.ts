// What the signs of an input stand for, as in "`#` if the square is black, and `.` if it is white". A promise
// mostly speaks of the meaning, and not of the sign.
import { tokensOf } from './tokens.ts';

/** Each sign, with the stems of the words that stand in a clause with it alone. */
export type Legend = ReadonlyMap<string, ReadonlySet<string>>;

/** Two signs with only "and" between them stay in one clause, which then tells of neither. */
const NEXT_CLAUSE = /;|(?:,|(?<!\W\S\W)) (?:and|or|while|whereas) |, (?=\W\S\W)|\botherwise\b/;
const STEM_LENGTH = 5;
/** Shorter words, such as "is" and "the", tell nothing apart. */
const SHORTEST_WORD = 4;

export function stemsIn(text: string): string[] {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  return words.filter(({ length }) => length >= SHORTEST_WORD).map((word) => word.slice(0, STEM_LENGTH));
}

export function legendOf(sentences: readonly string[]): Legend {
  const legend = new Map<string, Set<string>>();
  for (const clause of sentences.flatMap((sentence) => sentence.split(NEXT_CLAUSE))) {
    const isSign = ({ kind, text }: { kind: string; text: string }): boolean =>
      kind === 'literal'
        ? text.length === 1
        : kind === 'number' && /^[01]$/.test(text) && !/[≤<]/.test(clause);
    const [sign, other] = new Set(tokensOf(clause).flatMap((token) => (isSign(token) ? token.text : [])));
    // What a clause denies is no meaning of its sign.
    const meaning = clause.replace(/(?:\b(?:no|non|not|without)|n['’]t)\b.*/, '');
    if (sign && !other) legend.set(sign, new Set([...(legend.get(sign) ?? []), ...stemsIn(meaning)]));
  }
  return legend;
}
