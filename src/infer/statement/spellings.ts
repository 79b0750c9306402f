// What prose says of how a word starts or ends.
import { type Fragment, grammar, textOf, type Wording } from './phrases.ts';
import { UNIT, variablesOf } from './subjects.ts';

/** A regular expression that some words match, and how the report puts it. */
export interface SpellingRule {
  readonly variables: readonly string[];
  readonly pattern: string;
  readonly says: string;
}

const EDGE =
  grammar(`\\b(not |never )?(starts?|begins?|ends?) (?:with|from) (?:an? |the |at least one )?(?:${UNIT})?(LIT|TERM) |
  \\b(first and (?:the )?last|first|last) ${UNIT}(?:(?:of|in) (?:[a-z]+ |VAR ){1,3}?)?(?:(?:is |are )?equals? to|equals?|(?:is|are) guaranteed to be|will(?: always)? be|is|are|does(?= not)) (?:always |both )?(not )?(?:equal (?:to )?)?(?:${UNIT})?(LIT|TERM) `);
const LEADING_ZERO =
  /\b(?:without|no|not (?:be|have|contain|start with)) (?:any |an? |extra |unnecessary )*leading zero(?:e?s)? /g;

export const NO_LEADING_ZERO = { pattern: '^(?!0.)', says: 'has no leading zero' };

export function inBrackets(letters: string): string {
  return letters.replace(/[\\\]^/-]/g, '\\$&');
}

export function readSpellings(phrase: Wording): SpellingRule[] {
  const spellings: SpellingRule[] = [];
  phrase.use(LEADING_ZERO, (_, before) => {
    spellings.push({ variables: variablesOf(phrase, before), ...NO_LEADING_ZERO });
    return '';
  });
  phrase.use(EDGE, ([whole, not, verb, one, place, isNot, other], before) => {
    const letter = textOf(phrase.piecesIn(one ?? other)[0] as Fragment);
    const isOnlyAllowed =
      (/\b(?:can|may) $/.test(before) && !not) || /^(?:if|it is allowed) [^,]*$/.test(before);
    if (
      isOnlyAllowed ||
      (letter.length !== 1 && (!verb || not || (one && phrase.variablesIn(one).length > 0))) ||
      grammar(' (?:or|,) PIECE', '').test(phrase.text.slice(before.length))
    )
      return undefined;
    const [isDenied, said] = [not ?? isNot ?? /^no(?:ne)? /.test(before), verb ?? place ?? ''];
    const letters = [...letter].map((each) => `[${isDenied ? '^' : ''}${inBrackets(each)}]`).join('');
    const edges = [
      ...(/start|begin|first/.test(said) ? ['start'] : []),
      ...(/end|last/.test(said) ? ['end'] : []),
    ];
    for (const edge of edges)
      spellings.push({
        variables: variablesOf(phrase, before + whole.slice(0, -2)),
        pattern: edge === 'start' ? `^${letters}` : `${letters}$`,
        says: `${isDenied ? `does not ${edge}` : `${edge}s`} with ${letter}`,
      });
    return '';
  });
  return spellings;
}
