// The parts of a sentence that say which items it is about.
import { fieldsOf, type Operation } from '../expression.ts';
import { type Fragment, grammar, mentionsIn, type Wording } from './phrases.ts';
import type { Mention } from './terms.ts';

/** Says for which items something holds, as "(1 ≤ i ≤ N)" and "for all i = 1, …, N" do. */
const QUALIFIER =
  grammar(`(?:\\b(?:for|if|when|whenever|where|such that|with) (?:all |each |every |any )?|\\( )?(FORMULA|
  VAR is either (?:\\{ )?(?:NUM|,|…|VAR| )+(?:\\} )?)(?: ?, … , TERM)? ?(?:\\) |⇒ |, then )?|
  \\bfor (?:all|each|every|any) (?:(?:positive |valid )?(?:integer|index) )?(VAR) (?:, VAR )?(?:from TERM to TERM )?`);
const MORE_CONDITIONS = grammar(
  '^(?:\\( FORMULA \\) )?(?:and FORMULA |, FORMULA and FORMULA )(?:\\. )?$',
  '',
);

/** Whether a piece only gives the range of an index. A bound such as `p_i < i` mentions a list too. */
function isOfIndexes(piece: Fragment | undefined, indexes: readonly string[]): boolean {
  const isIndex = ({ variable }: Mention): boolean => indexes.includes(variable);
  if (!piece?.relations) return mentionsIn(piece ?? { tokens: [] }).some(isIndex);
  const sides = piece.relations.flatMap(({ of }) => of);
  const [first] = piece.relations;
  const isItemBounded = piece.relations.length > 1 ? fieldsOf(first?.of[1] ?? 0) : mentionsIn(piece);
  return sides.some((side) => fieldsOf(side).some(isIndex)) && !isItemBounded.some(({ index }) => index);
}

/** Takes them out of the phrase, and gives what they ask of the indexes. */
export function readQualifiers(phrase: Wording, subscripts: readonly string[]): Operation<Mention>[] {
  const indexes = ['i', 'j', ...subscripts.filter((each) => /^[klqtxy]$/.test(each))];
  const premises: Operation<Mention>[] = [];
  phrase.use(QUALIFIER, ([whole, range, index], _, after) => {
    const [piece] = phrase.piecesIn(range ?? index);
    if (!isOfIndexes(piece, indexes)) return undefined;
    premises.push(...(piece?.relations ?? []));
    if (whole.startsWith('if ') && MORE_CONDITIONS.test(after)) return 'if ';
    // The bracket may have more in it.
    return whole.startsWith('(') && !whole.endsWith(') ') ? '( ' : '';
  });
  return premises;
}
