// What prose says of how a word starts or ends.
import { type Fragment, grammar, textOf, type Wording } from './phrases.ts';
import { UNIT, variablesOf } from './subjects.ts';

/** A regular expression that some words match, and how the report puts it. */
export interface SpellingRule {
  readonly variables: readonly string[];
  readonly pattern: string;
  readonly says: string;
  /** The letter that it rules out everywhere. */
  readonly without?: string;
}

const EDGE =
  grammar(`\\b(not |never )?(starts?|begins?|ends?) (?:with|from) (?:an? |the |at least one )?(?:${UNIT})?(LIT|TERM) |
  \\b(first and (?:the )?last|first|initial|last) ${UNIT}(?:(?:of|in) (?:[a-z]+ |VAR ){1,3}?)?(?:(?:is |are )?equals? to|equals?|(?:is|are) guaranteed to be|will(?: always)? be|is|are|does(?= not)) (?:always |both )?(not )?(?:equal (?:to )?)?(?:an? (?=LIT))?(?:${UNIT})?(LIT|TERM) (?:and (LIT|TERM) (?:, )?respectively )?`);
const ABSENT = grammar(
  `\\bnone of (?:the|its|whose) ${UNIT}(?:(?:of|in) (VAR) )?(?:is|are) (?:equal to )?(LIT|NUM) |
  \\b(?:not (?:contain|have)|contains no|has no) (?:the |any |an? )?${UNIT}(?:equal to )?(LIT|NUM) (?=[.,]|in its|$)`,
);
const NEITHER = grammar('\\bneither (VAR) nor (VAR) (start|begin|end|contain)s ');
const LEADING_ZERO =
  /\b(?:without|no|not (?:be|have|contain|start with)) (?:any |an? |extra |unnecessary )*leading zero(?:e?s)? /g;

export const NO_LEADING_ZERO = { pattern: '^(?!0.)', says: 'has no leading zero' };

export function inBrackets(letters: string): string {
  return letters.replace(/[\\\]^/-]/g, '\\$&');
}

export function readSpellings(phrase: Wording): SpellingRule[] {
  const spellings: SpellingRule[] = [];
  // "Neither a nor b starts with 0" says of each that it does not.
  phrase.use(NEITHER, ([, one, other, verb]) => `${one} and ${other} do not ${verb} `);
  phrase.use(LEADING_ZERO, (_, before) => {
    spellings.push({ variables: variablesOf(phrase, before), ...NO_LEADING_ZERO });
    return '';
  });
  const letterIn = (text: string | undefined): string => textOf(phrase.piecesIn(text)[0] as Fragment);
  phrase.use(ABSENT, ([, named = '', one, other], before) => {
    const without = letterIn(one ?? other);
    if (without.length !== 1 || /\b(?:if|may|can)\b/.test(before)) return undefined;
    const [pattern, says] = [`^[^${inBrackets(without)}]*$`, `has no "${without}"`];
    spellings.push({ variables: variablesOf(phrase, `${before}${named} `), pattern, says, without });
    return '';
  });
  phrase.use(EDGE, ([whole, not, verb, one, place, isNot, other, atEnd], before) => {
    const letter = letterIn(one ?? other);
    const isOnlyAllowed =
      (/\b(?:can|may) $/.test(before) && !not) || /^(?:if|it is allowed) [^,]*$/.test(before);
    if (
      isOnlyAllowed ||
      (letter.length !== 1 && (!verb || not || (one && phrase.variablesIn(one).length > 0))) ||
      grammar(' (?:or|,) PIECE', '').test(phrase.text.slice(before.length))
    )
      return undefined;
    const [isDenied, said] = [not ?? isNot ?? /^no(?:ne)? /.test(before), verb ?? place ?? ''];
    const subject = before + whole.slice(0, whole.indexOf(one ?? other ?? ''));
    const edges = [
      ...(/start|begin|first|initial/.test(said) ? ['start'] : []),
      ...(/end|last/.test(said) ? ['end'] : []),
    ];
    for (const edge of edges) {
      const own = edge === 'end' && atEnd ? letterIn(atEnd) : letter;
      const letters = [...own].map((each) => `[${isDenied ? '^' : ''}${inBrackets(each)}]`).join('');
      spellings.push({
        variables: variablesOf(phrase, subject),
        pattern: edge === 'start' ? `^${letters}` : `${letters}$`,
        says: `${isDenied ? `does not ${edge}` : `${edge}s`} with ${own}`,
      });
    }
    return '';
  });
  return spellings;
}
