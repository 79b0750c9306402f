// Bounds that prose gives in words: "is at most N", "between 1 and 100", "of length 3".
import { apply, fieldOf, joined, type Operation } from '../expression.ts';
import { ANY_NUMBER, grammar, textOf, type Wording } from './phrases.ts';
import { formulaOf, subjectTerms, UNIT } from './subjects.ts';
import { compared, type Mention, type Term } from './terms.ts';

const IS_LENGTH = /\b(?:lengths?|long(?:er)?|shorter|number of (?:characters|letters|digits))\b/;

const COMPARISONS = Object.entries({
  '≤': `at most|up to|(?:less|smaller) (?:than )?or equal(?: to)?|
    (?:no|not|never) (?:to )?(?:be |have |contain )?(?:(?:more|greater|larger|longer|bigger) than|
    exceed(?:s|ing)?)|none of (?:which|them) (?:exceeds?|is (?:greater|larger) than)`,
  '≥': `at least|(?:greater|larger) (?:than )?or equal(?: to)?|
    (?:no|not) (?:less|smaller|fewer|shorter) than`,
  '<': '(?:strictly )?(?:less|smaller) than',
  '>': '(?:strictly )?(?:greater|larger) than',
  '≠': '(?:is|are) not(?: equal to)?|differs? from|different from',
  '=': `(?:is |are )?equals?(?: to)?|(?<=^VAR )is(?= NUM \\. $)|
    (?:(?<!the )lengths?(?: of)?|length is|(?<=lengths? of (?:VAR|,|and| )+|^the length of (?:the|this|each) (?:string|word) )(?:is|are))(?: exactly)?`,
}).map(([sign, words]) => [sign, grammar(`\\b(?:${words}) (TERM) (${UNIT})?`)] as const);
const RANGE = grammar(
  `\\b(?:between|from|within \\[|in the range(?: from| \\[)?|(?:in|to) the (?:segment|interval) \\[|length) (TERM) (?:and|to|through|,) (TERM)
  (?:\\] )?(${UNIT})?`,
);
/** What follows a number that counts something, as "indices" follows "at most 4". */
const COUNTED_THING = grammar(
  `^(?!FORMULA|as well|too |in |inclusive|and |or |for |over |across |each|consist|where|with|that|which|whose|strings? |
  words? |such |satisfying |made|formed|composed|contain|by |when|if )(?:[a-z]{2}|[^\\s,.;()—])`,
  '',
);
const COUNTED_LETTERS = grammar(
  `\\b(?:of|with|contains?|has|have|is|an?) (?:exactly )?(TERM)
  (?:${UNIT}(?=string|word)|(?=${UNIT}(?!integer|number|positive|LIT , VAR)))`,
);
const EITHER_LENGTH = grammar('\\blength of (?:the string )?(VAR) is (?:either )?(NUM) or (NUM) ');
/** In a comparison a word stands for its length, so "at most that of S" is "at most S". */
const OTHER_LENGTH = grammar(
  '(?<=\\b(?:most|least|than|to|exceed|exceeds) )(?:that|the length) of (?:the )?(?:string |word )?(?=VAR)',
);
/** Then "n digits" are so many values, and not the length of one. */
const ARE_APART =
  /(?<!not )\bseparated by (?:a )?(?:single )?space|space separated (?:digit|letter|character)/;
/** Prose that is about values of the input, and not about something that is worked out from them. */
const OF_VALUES = /\b(?:(?:number|integer|element|value|coordinate)s?|each of them|none of)\b|^all [a-z]/;
const OF_A_RESULT =
  /\b(?:(?<!^each )number of|sum|total|differences?|distances?|products?|answer|result|if)\b/;
const CALLED_NUMBERS = /\b(?:are|is an?) (?:\w+ ){0,2}(?:integer|number)s? (?:and )?(?:do |does )?$/;
const ABSOLUTE = /^(?:in|by) (?:its |their )?(?:absolute value|magnitude)/;
const ITS_ABSOLUTE = /\b(?:its|their|whose) absolute values? (?:[a-z]+ )?$/;
/** What follows says how things are numbered, what may be, or what a value counts. */
const BOUNDS_NOTHING = grammar(
  `\\b(?:(?:can|may) (?:be|become)|difference|distance|permutations? of|in (?:the )?order) $|\\b(?:each digit is|(?:are|is) (?:numbered|indexed)) [a-z ]*$|
  — the number of [a-z ]+ of $|\\bthe number of (?:[a-z]+ ){2,3}VAR (?:is |does |do )?$|\\) — [a-z ]{20,}(?:\\( [^()]*\\) [a-z ]+)?\\( $|\\( FORMULA \\) — [a-z ]+ (?:every|each) [a-z]+ $`,
  '',
);

/** In "non-negative integers, at most 100", the bound that names no variable has a lower end too. */
function signOf(subject: Term, before: string): Operation<Mention>[] {
  const sign = /\b(?:non ?negative|positive)\b(?!.*(?:negative|positive))/.exec(before)?.[0];
  return sign && fieldOf(subject) ? compared(subject, '≥', Number(sign === 'positive')) : [];
}

/** For "all the numbers are at most 100". Each such bound has a variable of its own. */
function unnamedSubject(phrase: Wording, before: string, [said]: RegExpExecArray): Term[] {
  const clause = `${before.replace(/\( [^()]*\) /g, '').replace(/.*[(:;] /, '')}${said}`;
  if (!OF_VALUES.test(clause) || OF_A_RESULT.test(clause)) return [];
  const limits = phrase.piecesIn(said).map(textOf).join('');
  return [{ field: { variable: ANY_NUMBER + limits.replace(/\W/g, ''), index: '' } }];
}

/** Each comparison takes its place in the phrase as a formula. */
export function readComparisons(phrase: Wording, isLimit: boolean): void {
  const read = (pattern: RegExp, signs: readonly string[]): void =>
    phrase.use(pattern, (match, before, after) => {
      const hasUnit = match[signs.length + 1] !== undefined || pattern === COUNTED_LETTERS;
      const bounds = signs.map((_, place) => phrase.termIn(match[place + 1]) as Term);
      // "At most 4 indices" counts something, and "digits from 0 to 9" lists letters.
      const isCount = !hasUnit && COUNTED_THING.test(after);
      if (BOUNDS_NOTHING.test(before)) return undefined;
      if (isCount || (pattern === RANGE && grammar(`${UNIT}(?:\\( )?$`, '').test(before))) return undefined;
      const isLength = hasUnit || (IS_LENGTH.test(before + match[0]) && !CALLED_NUMBERS.test(before));
      const named = subjectTerms(phrase, before, { isLimit, isLength });
      const isBound = !signs.some((sign) => '=≠'.includes(sign));
      const subjects = (named.length === 0 && isBound ? unnamedSubject(phrase, before, match) : named).map(
        (each) => (ABSOLUTE.test(after) || ITS_ABSOLUTE.test(before) ? apply('abs', each) : each),
      );
      // "An edge from u_i to v_i" gives no range.
      const variables = bounds.map((bound) => fieldOf(bound)?.variable);
      if (
        pattern === RANGE &&
        subjects.some((each) => fieldOf(each) && variables.includes(fieldOf(each)?.variable))
      )
        return undefined;
      // "Strings S and T of length N and M" gives each its own.
      const areOwn = subjects.length === 2 && /^length \S+ and /.test(match[0]);
      const formula = formulaOf(
        phrase,
        subjects
          .flatMap((subject, at) =>
            areOwn
              ? compared(subject, '=', bounds[at] as Term)
              : signs.flatMap((sign, place) => compared(subject, sign, bounds[place] as Term)),
          )
          .concat(named.length === 0 ? subjects.flatMap((each) => signOf(each, before)) : []),
      );
      // The unit may go on to say which letters they are.
      return formula && `${formula}${hasUnit ? `consisting of ${match[signs.length + 1] ?? ''}` : ''}`;
    });
  phrase.use(OTHER_LENGTH, (_, before) => (IS_LENGTH.test(before) ? '' : undefined));
  phrase.use(EITHER_LENGTH, ([, subject, ...lengths]) => {
    const term = phrase.termIn(subject) as Term;
    const options = lengths.map((each) => phrase.termIn(each) as Term);
    return formulaOf(phrase, [
      joined(
        'or',
        options.flatMap((each) => compared(term, '=', each)),
      ),
    ]);
  });
  read(RANGE, ['≥', '≤']);
  for (const [sign, pattern] of COMPARISONS) read(pattern, [sign]);
  if (ARE_APART.test(phrase.text)) phrase.use(COUNTED_LETTERS, () => 'consisting of ');
  else read(COUNTED_LETTERS, ['=']);
}
