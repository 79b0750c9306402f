// A number of thousands of digits is drawn and shrunk as a word of them, as its programs read it.
import { fieldOf, isOperation, type Operation } from '../expression.ts';
import { ANY_FORMULA, grammar, type Wording } from './phrases.ts';
import { GROUP } from './subjects.ts';
import type { Mention } from './terms.ts';

/** Past this power of ten, a double no longer holds a number's size. */
const MOST_DIGITS_OF_A_NUMBER = 300;
const HAS_DIGITS = grammar(
  `(${GROUP})(?:has|have|contains?|consists? of) (?:(?:[a-z]+|NUM) ){0,4}TERM digits (?!after|before|in |, VAR|VAR)|
  \\b(?:integer|number) (VAR )(?:has|contains|consists of) (?:[a-z]+ ){0,4}TERM (?:symbols|characters) |
  \\bnumbers? of digits (?:in|of) (?:the (?:integer|number) )?(${GROUP})(?:is|are|does|do) |
  \\b(?:integers|numbers) (${GROUP})of (?:the same|equal) length |
  \\bdecimal (?:representation|notation|record) of (?:[a-z]+ ){0,2}(VAR )(?:has|contains|consists of) |
  \\b(?:representation|notation|record) of (?:[a-z]+ ){0,2}(VAR )(?=.*NUM digits )|
  \\b(?:integer|number) (VAR )(?:, )?(?:written|given) (?:as|in) (?:its )?binary |
  \\blength of (?:the )?(?:number|integer|decimal (?:representation|notation) of) (VAR )`,
);

/** `x ≤ 10^5000` as a bound on the length of x. Undefined for any other relation. */
function asLength(
  { op, of: [left, right] }: Operation<Mention>,
  counted: readonly string[],
): Operation<Mention> | undefined {
  const [base, power] = right !== undefined && isOperation(right) && right.op === '^' ? right.of : [];
  const isCounted = counted.includes(fieldOf(left)?.variable ?? '');
  const isLong = base === 10 && typeof power === 'number' && (isCounted || power > MOST_DIGITS_OF_A_NUMBER);
  return isLong && op.startsWith('<') && left !== undefined && fieldOf(left)
    ? { op: '<=', of: [left, power] }
    : undefined;
}

/** Gives the variables that are such numbers, and turns their upper bounds into bounds on their lengths. */
export function readLongNumbers(phrase: Wording): string[] {
  const mentions = [...phrase.text.matchAll(HAS_DIGITS)].flatMap(([, ...found]) =>
    phrase.variablesIn(found.find(Boolean)),
  );
  const counted = mentions.map(({ variable }) => variable);
  phrase.use(ANY_FORMULA, ([whole]) => {
    const { relations = [] } = phrase.piecesIn(whole)[0] ?? {};
    const long = relations.flatMap((each) => fieldOf(asLength(each, counted)?.of[0]) ?? []);
    if (long.length === 0) return undefined;
    mentions.push(...long);
    return phrase.add('FORMULA', {
      tokens: [],
      relations: relations.map((each) => asLength(each, counted) ?? each),
    });
  });
  return mentions.map(({ variable }) => variable);
}
