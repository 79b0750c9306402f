// Properties that prose gives to a value: "is odd", "is a power of two", "are coprime", "is a multiple of 3".
import { apply, fieldOf, fieldsOf, isOperation, negated, type Operation } from '../expression.ts';
import { grammar, type Wording } from './phrases.ts';
import { formulaOf, SUBJECT_AFTER, subjectTerms } from './subjects.ts';
import { compared, type Mention, type Term } from './terms.ts';

const DIGITS = grammar('\\ban? (NUM) digit (?:positive )?(?:integer|number) ');
const SAME_LENGTH =
  /\b(?:(?:the )?(?:same|equal) lengths?|(?<=(?:lengths of|digits (?:in|of)) [^a-z]*(?:and [^a-z]*)?)(?:is|are) (?:equal|the same)) /g;
const SIGNS = grammar(
  '\\b(positive|natural(?= numbers? )|non negative|nonnegative|negative|non ?zero|(?:non ?|not )empty|odd|even|(?<!relatively |mutually |co )prime|composite) ',
);
/** The formula is `n = 2^k`, and the last variable `2^k`. */
const SOME_POWER = grammar(
  `(?:(FORMULA)|(VAR) (?:can be (?:represented|written) as|is) (VAR)) for some (?:[a-z]+ )*(?:VAR|FORMULA)
  (?:\\( FORMULA \\) )?|(VAR) is a power of (two|NUM) `,
);
const COPRIME = /(?<=\bare (?:pairwise )?)(?:co ?prime|(?:relatively|mutually) prime) /g;
const MULTIPLE = grammar('\\b(not |neither |nor )?(?:(?:a )?multiples? of|divisible by|(divides)) (TERM) ');

function mayBeZero(phrase: Wording, term: Term): boolean {
  const { variable } = fieldOf(term) ?? {};
  return phrase
    .piecesIn(phrase.text)
    .flatMap(({ relations = [] }) => relations)
    .some(({ op, of }) => op === '<=' && of[0] === 0 && fieldOf(of[1])?.variable === variable);
}

/** Each property takes its place in the phrase as a formula. */
export function readProperties(phrase: Wording, isLimit: boolean): void {
  const remainder = (term: Term, divisor: Term, rest: number): Operation<Mention>[] =>
    compared(apply('%', rest ? apply('abs', term) : term, divisor), '=', rest);
  phrase.use(SIGNS, ([, property = ''], before, after) => {
    if (/empty/.test(property)) return '';
    const isSaidOfAll =
      /\b(?:is|are|be) (?:all |both |an? |always )*$/.test(before) || SUBJECT_AFTER.test(after);
    if (!isSaidOfAll || /\b(?:can|may) be $/.test(before) || after.startsWith('power ')) return undefined;
    const subjects = subjectTerms(phrase, before, { after, isLimit });
    // Statements call integers positive out of habit, and then give 0 as their least value.
    if (property === 'positive' && subjects.some((each) => mayBeZero(phrase, each))) return '';
    return formulaOf(
      phrase,
      subjects.flatMap((term) => {
        if (property === 'odd' || property === 'even') return remainder(term, 2, Number(property === 'odd'));
        if (property === 'prime') return [{ op: 'prime', of: [term] } as const];
        if (property === 'composite') return compared(apply('prime', term), '=', 0);
        if (property.endsWith('zero')) return compared(term, '≠', 0);
        return compared(
          term,
          /^(?:positive|natural)/.test(property) ? '>' : property === 'negative' ? '<' : '≥',
          0,
        );
      }),
    );
  });
  phrase.use(SOME_POWER, ([, equation, subject, power, named, said]) => {
    const [value, term] = phrase.piecesIn(equation)[0]?.relations?.find(({ op }) => op === '=')?.of ?? [
      phrase.termIn(subject ?? named),
      phrase.termIn(power),
    ];
    const base = term && isOperation(term) && term.op === '^' ? term.of[0] : (phrase.termIn(said) ?? said);
    if ((base !== 2 && base !== 'two') || value === undefined || fieldsOf(value).some(({ index }) => index))
      return undefined;
    return formulaOf(phrase, [{ op: 'powerOfTwo', of: [value as Term] }]);
  });
  phrase.use(COPRIME, (_, before) => {
    const terms = subjectTerms(phrase, before, { isLimit });
    const pairs = terms.flatMap((one, at) => terms.slice(at + 1).map((other) => apply('gcd', one, other)));
    const isOfPairs = terms.length === 2 || /\b(?:pairwise|any two)\b/.test(phrase.text);
    return formulaOf(phrase, isOfPairs ? pairs.flatMap((each) => compared(each, '=', 1)) : []);
  });
  phrase.use(DIGITS, ([, count], before) => {
    const most = apply('^', 10, phrase.termIn(count) as Term);
    const subjects = subjectTerms(phrase, before, { isLimit });
    return formulaOf(
      phrase,
      subjects.flatMap((each) => [
        ...compared(apply('/', most, 10), '≤', each),
        ...compared(each, '<', most),
      ]),
    );
  });
  phrase.use(SAME_LENGTH, (_, before) => {
    const [first = 0, ...others] = subjectTerms(phrase, before, { isLimit }).map((each) =>
      apply('abs', each),
    );
    return formulaOf(
      phrase,
      others.flatMap((each) => compared(each, '=', first)),
    );
  });
  phrase.use(MULTIPLE, ([, denial, divides, other], before) => {
    const term = phrase.termIn(other) as Term;
    // That the denominator of an answer is no multiple of the modulus says nothing of the input.
    if (/\bfractions?\b/.test(before)) return undefined;
    const isDenied = denial !== undefined || /^none of /.test(before);
    const subjects = subjectTerms(phrase, before, { isLimit });
    const relations = subjects.flatMap((each) =>
      divides ? remainder(term, each, 0) : remainder(each, term, 0),
    );
    return formulaOf(phrase, isDenied ? relations.map(negated) : relations);
  });
}
