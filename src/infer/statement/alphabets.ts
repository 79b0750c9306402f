// The sets of letters and of keywords that a statement names anywhere. Prose ties them to a field or a place
// in too many ways to be read, so the samples decide which set a word is made from.
import type { Paragraph } from '../markup/paragraphs.ts';
import { lettersNamedIn, quotesIn } from './listings.ts';
import { Wording } from './phrases.ts';
import { tokensOf } from './tokens.ts';

export interface Alphabets {
  /** Each is one range, class or list of letters, such as `a` to `h`, from the story too. */
  readonly single: readonly string[];
  /** Those of the input and the limits, and all that one of their sentences names. What they all quote is one too, alone or with one of those. */
  readonly stated: readonly string[];
  /** All the letters that the story quotes. Some of them may belong to the output. */
  readonly ofStory: string;
  /** The words of each phrase that the input or the limits quote. */
  readonly phrases: readonly (readonly string[])[];
  /**
   * Each run of three or more words with commas between them, quoted or not, from the story too, and each
   * column of a table in the story.
   */
  readonly enumerations: readonly (readonly string[])[];
}

const SEPARATOR = /,? (?:and|or) |, ?/;
const ENUMERATION = /\b\w+(?:, ?(?!(?:and|or) )\w+)+(?:,? (?:and|or) \w+)?/g;

function enumerationsIn(sentence: string): string[][] {
  const runs = sentence.replace(/[^\w\s,.:;()]/g, '').match(ENUMERATION) ?? [];
  return runs.map((run) => run.split(SEPARATOR)).filter(({ length }) => length > 2);
}

function united(letters: readonly string[]): string {
  return [...new Set(letters.join(''))].filter((letter) => /[!-~]/.test(letter)).join('');
}

/** The words of each column of each table or block of lines. */
function tableColumnsIn(paragraphs: readonly Paragraph[]): string[][] {
  const tables: string[][][] = [];
  for (const [at, { kind, text }] of paragraphs.entries()) {
    if (kind !== 'row' && kind !== 'verbatim') continue;
    if (paragraphs[at - 1]?.kind !== kind) tables.push([]);
    tables.at(-1)?.push(text.match(/\w+/g) ?? []);
  }
  return tables.flatMap((rows) => {
    const [first = []] = rows;
    const isRegular = rows.length > 2 && rows.every(({ length }) => length === first.length);
    return isRegular ? first.map((_, place) => [...new Set(rows.map((row) => row[place] as string))]) : [];
  });
}

/** `stated` and `story` are sentences, and `told` the paragraphs of the story. */
export function alphabetsOf(
  stated: readonly string[],
  story: readonly string[],
  told: readonly Paragraph[],
): Alphabets {
  const [own = [], others = []] = [stated, story].map((sentences) =>
    sentences.map((sentence) => {
      const phrase = new Wording(tokensOf(sentence));
      return { named: lettersNamedIn(phrase), quoted: quotesIn(phrase).filter(({ length }) => length === 1) };
    }),
  );
  const quotedIn = (sentences: typeof own): string => united(sentences.flatMap(({ quoted }) => quoted));
  const named = own.flatMap((each) => each.named);
  const quoted = quotedIn(own);
  return {
    single: [...named, ...others.flatMap((each) => each.named)],
    stated: [
      ...named,
      ...own.map((each) => united([...each.named, ...each.quoted])),
      quoted,
      ...named.map((letters) => united([letters, quoted])),
    ],
    ofStory: quotedIn(others),
    phrases: stated
      .flatMap(tokensOf)
      .flatMap(({ kind, text }) => (kind === 'literal' && /^\w[\w ]+$/.test(text) ? [text.split(' ')] : [])),
    enumerations: [...[...stated, ...story].flatMap(enumerationsIn), ...tableColumnsIn(told)],
  };
}

/** The smallest of the sets that has all these letters. */
export function alphabetWith(letters: string, sets: readonly string[]): string | undefined {
  const wanted = [...new Set(letters)];
  return sets
    .filter((set) => wanted.every((letter) => set.includes(letter)))
    .sort((left, right) => left.length - right.length)[0];
}
