// What prose says of how often a letter occurs in a word, as in "contains n letters `a`".
import { type Fragment, grammar, textOf, type Wording } from './phrases.ts';
import { UNIT } from './subjects.ts';

/** How often a letter occurs, by the value of a variable. */
export interface LetterCount {
  readonly letter: string;
  readonly variable: string;
  readonly isLeast: boolean;
}

const LETTER_COUNT = grammar(
  `(at least )?(VAR) (?:(?:letters|characters|occurrences of|copies of) )?(LIT|NUM|(?<=letters )VAR)
  (?:' )?(?:VAR )?(?=$|[,.] |and )(?!(?:, |and )+(?:LIT|NUM))`,
);

const COUNT_OF_EACH = grammar(
  `(?:\\beach of )?\\b(?:them |which |these ${UNIT})(?:occurs|appears) (?:exactly )?(VAR) times `,
);

export function readLetterCounts(phrase: Wording): LetterCount[] {
  const counts: LetterCount[] = [];
  phrase.use(LETTER_COUNT, ([, least, count, literal], before) => {
    const [variable] = phrase.variablesIn(count).map((each) => each.variable);
    const letter = textOf(phrase.piecesIn(literal)[0] as Fragment);
    if (!variable || letter.length !== 1 || /\b(?:most|than|length) $/.test(before)) return undefined;
    counts.push({ letter, variable, isLeast: least !== undefined });
    return '';
  });
  return counts;
}

/** "Each of these letters occurs n times" counts the `letters` that the sentence has listed. */
export function readCountOfEach(phrase: Wording, letters: readonly string[]): LetterCount[] {
  const counts: LetterCount[] = [];
  phrase.use(COUNT_OF_EACH, ([, count]) => {
    const [variable] = phrase.variablesIn(count).map((each) => each.variable);
    if (!variable || letters.length === 0) return undefined;
    counts.push(...letters.map((letter) => ({ letter, variable, isLeast: false })));
    return '';
  });
  return counts;
}
