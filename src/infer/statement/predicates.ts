// What prose says of a variable: "is at most N", "of length 3", "consists of digits", "are distinct".
import { apply, fieldOf, fieldsOf, isOperation, joined, negated, type Operation } from '../expression.ts';
import { readDistinct } from './distinct.ts';
import { type LetterCount, readCountOfEach, readLetterCounts } from './letter-counts.ts';
import { ALPHABETS, LISTING, listedValues, quotesIn } from './listings.ts';
import {
  ANY_NUMBER,
  ANY_WORD,
  type Fragment,
  grammar,
  inWords,
  NUMBER_WORDS,
  textOf,
  type Wording,
} from './phrases.ts';
import { readSpellings, type SpellingRule } from './spellings.ts';
import { formulaOf, GROUP, NOUN, SUBJECT_AFTER, subjectIn, UNIT, variablesOf } from './subjects.ts';
import { compared, type Mention, type Term } from './terms.ts';
import { variableOf } from './tokens.ts';

/**
 * The values that some variables take, or the letters that they are made of. With no variable, any word's.
 */
export interface ValueListing {
  readonly variables: readonly string[];
  readonly values: readonly string[];
  /** No letter occurs twice. */
  readonly isOnce?: boolean;
}

const VERB = / (?:is|are|will|has|have|contains?|consists?|does|do|doesn|must) .*/;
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
  '=': `(?:is |are )?equals?(?: to)?|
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
  — the number of [a-z ]+ of $|\\) — [a-z ]{20,}(?:\\( [^()]*\\) [a-z ]+)?\\( $|\\( FORMULA \\) — [a-z ]+ (?:every|each) [a-z]+ $`,
  '',
);
const DIGITS = grammar('\\ban? (NUM) digit (?:positive )?(?:integer|number) ');
const SAME_LENGTH =
  /\b(?:(?:the )?(?:same|equal) lengths?|(?<=(?:lengths of|digits (?:in|of)) [^a-z]*(?:and [^a-z]*)?)(?:is|are) (?:equal|the same)) /g;
const REARRANGED = grammar('\\b(?:permutation|rearrangement|anagram) of (?:the (?:string|word) )?(LIT) ');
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
const PLACED_LETTER = grammar(
  `(${GROUP})(?:(?:is|are) (?:either |both |all |always )?|= )(not )?(LIT|[#*.](?= .))(?! or| ,) `,
);
const FEW = `(NUM|${NUMBER_WORDS.join('|')})`;
const FIRST_LETTERS = grammar(`\\b(?:first ${FEW}|${FEW} first) ${UNIT}(?=of the |[^a-z]|$)`);

/** In "non-negative integers, at most 100", the bound that names no variable has a lower end too. */
function signOf(subject: Term, before: string): Operation<Mention>[] {
  const sign = /\b(?:non ?negative|positive)\b(?!.*(?:negative|positive))/.exec(before)?.[0];
  return sign && fieldOf(subject) ? compared(subject, '≥', Number(sign === 'positive')) : [];
}

/** Reads the predicates of one sentence. Each comparison takes its place in the phrase as a formula. */
export class Predicates {
  readonly listings: ValueListing[] = [];
  readonly spellings: SpellingRule[];
  readonly letterCounts: LetterCount[];
  readonly #phrase: Wording;
  /** Among the limits, a sentence may be about something that it names only in words. */
  readonly #isLimit: boolean;

  constructor(phrase: Wording, isLimit: boolean) {
    this.#phrase = phrase;
    this.#isLimit = isLimit;
    this.spellings = readSpellings(phrase);
    this.#readFirstLetters();
    this.letterCounts = readLetterCounts(phrase);
    this.#readComparisons();
    this.#readProperties();
    this.#readListings();
    this.letterCounts.push(
      ...readCountOfEach(
        phrase,
        this.listings.flatMap(({ values }) => values),
      ),
    );
    this.#readPlacedLetters();
    this.#readQuotedLetters();
    readDistinct(phrase);
  }

  #subjectTerms(before: string, after: string, isLength: boolean): Term[] {
    const named = subjectIn(this.#phrase, before, after).flatMap(
      ({ term, tuple }) => tuple?.terms ?? [term as Term],
    );
    if (named.length > 0) return named;
    const words = before.replace(VERB, '').trim();
    const isPlain =
      this.#isLimit && /^[a-z ]+$/.test(words) && !/^there\b|^all (?:input )?values\b/.test(words);
    if (!isPlain && !isLength) return [];
    const variable = isLength && !/\b(?:sum|total)\b/.test(before) ? ANY_WORD : variableOf(inWords(words));
    return [{ field: { variable, index: '' } }];
  }

  /** For "all the numbers are at most 100". Each such bound has a variable of its own. */
  #unnamedSubject(before: string, [said]: RegExpExecArray): Term[] {
    const clause = `${before.replace(/\( [^()]*\) /g, '').replace(/.*[(:;] /, '')}${said}`;
    if (!OF_VALUES.test(clause) || OF_A_RESULT.test(clause)) return [];
    const limits = this.#phrase.piecesIn(said).map(textOf).join('');
    return [{ field: { variable: ANY_NUMBER + limits.replace(/\W/g, ''), index: '' } }];
  }

  /** "The first three letters of the alphabet", as against the first three of a word. */
  #readFirstLetters(): void {
    const phrase = this.#phrase;
    phrase.use(FIRST_LETTERS, ([whole, one, other = one ?? ''], before, after) => {
      const count = phrase.termIn(other) ?? NUMBER_WORDS.indexOf(other) + 1;
      if (typeof count !== 'number' || !/latin|english|alphabet/.test(whole + after)) return undefined;
      const alphabet = /upper|capital/.test(phrase.text) ? ALPHABETS.upper : ALPHABETS.lower;
      this.listings.push({ variables: variablesOf(phrase, before), values: [...alphabet.slice(0, count)] });
      return '';
    });
  }

  #readComparisons(): void {
    const phrase = this.#phrase;
    const read = (pattern: RegExp, signs: readonly string[]): void =>
      phrase.use(pattern, (match, before, after) => {
        const hasUnit = match[signs.length + 1] !== undefined || pattern === COUNTED_LETTERS;
        const bounds = signs.map((_, place) => phrase.termIn(match[place + 1]) as Term);
        // "At most 4 indices" counts something, and "digits from 0 to 9" lists letters.
        const isCount = !hasUnit && COUNTED_THING.test(after);
        if (BOUNDS_NOTHING.test(before)) return undefined;
        if (isCount || (pattern === RANGE && grammar(`${UNIT}(?:\\( )?$`, '').test(before))) return undefined;
        const isLength = hasUnit || (IS_LENGTH.test(before + match[0]) && !CALLED_NUMBERS.test(before));
        const named = this.#subjectTerms(before, '', isLength);
        const isBound = !signs.some((sign) => '=≠'.includes(sign));
        const subjects = (named.length === 0 && isBound ? this.#unnamedSubject(before, match) : named).map(
          (each) => (ABSOLUTE.test(after) || ITS_ABSOLUTE.test(before) ? apply('abs', each) : each),
        );
        // "An edge from u_i to v_i" gives no range.
        const variables = bounds.map((bound) => fieldOf(bound)?.variable);
        if (
          pattern === RANGE &&
          subjects.some((each) => fieldOf(each) && variables.includes(fieldOf(each)?.variable))
        )
          return undefined;
        const formula = formulaOf(
          this.#phrase,
          subjects
            .flatMap((subject) =>
              signs.flatMap((sign, place) => compared(subject, sign, bounds[place] as Term)),
            )
            .concat(named.length === 0 ? subjects.flatMap((each) => signOf(each, before)) : []),
        );
        // The unit may go on to say which letters they are.
        return formula && `${formula}${hasUnit ? `consisting of ${match[signs.length + 1] ?? ''}` : ''}`;
      });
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

  #mayBeZero(term: Term): boolean {
    const { variable } = fieldOf(term) ?? {};
    return this.#phrase
      .piecesIn(this.#phrase.text)
      .flatMap(({ relations = [] }) => relations)
      .some(({ op, of }) => op === '<=' && of[0] === 0 && fieldOf(of[1])?.variable === variable);
  }

  #readProperties(): void {
    const phrase = this.#phrase;
    const remainder = (term: Term, divisor: Term, rest: number): Operation<Mention>[] =>
      compared(apply('%', rest ? apply('abs', term) : term, divisor), '=', rest);
    phrase.use(SIGNS, ([, property = ''], before, after) => {
      if (/empty/.test(property)) return '';
      const isSaidOfAll =
        /\b(?:is|are|be) (?:all |both |an? |always )*$/.test(before) || SUBJECT_AFTER.test(after);
      if (!isSaidOfAll || /\b(?:can|may) be $/.test(before) || after.startsWith('power ')) return undefined;
      const subjects = this.#subjectTerms(before, after, false);
      // Statements call integers positive out of habit, and then give 0 as their least value.
      if (property === 'positive' && subjects.some((each) => this.#mayBeZero(each))) return '';
      const formula = formulaOf(
        this.#phrase,
        subjects.flatMap((term) => {
          if (property === 'odd' || property === 'even')
            return remainder(term, 2, Number(property === 'odd'));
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
      return formula;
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
      const terms = this.#subjectTerms(before, '', false);
      const pairs = terms.flatMap((one, at) => terms.slice(at + 1).map((other) => apply('gcd', one, other)));
      const isOfPairs = terms.length === 2 || /\b(?:pairwise|any two)\b/.test(phrase.text);
      return formulaOf(phrase, isOfPairs ? pairs.flatMap((each) => compared(each, '=', 1)) : []);
    });
    phrase.use(DIGITS, ([, count], before) => {
      const most = apply('^', 10, phrase.termIn(count) as Term);
      const subjects = this.#subjectTerms(before, '', false);
      return formulaOf(
        this.#phrase,
        subjects.flatMap((each) => [
          ...compared(apply('/', most, 10), '≤', each),
          ...compared(each, '<', most),
        ]),
      );
    });
    phrase.use(SAME_LENGTH, (_, before) => {
      const [first = 0, ...others] = this.#subjectTerms(before, '', false).map((each) => apply('abs', each));
      return formulaOf(
        this.#phrase,
        others.flatMap((each) => compared(each, '=', first)),
      );
    });
    phrase.use(REARRANGED, ([, literal], before) => {
      const values = [...textOf(phrase.piecesIn(literal)[0] as Fragment)];
      const formula = formulaOf(
        this.#phrase,
        this.#subjectTerms(before, '', true).flatMap((each) => compared(each, '=', values.length)),
      );
      if (new Set(values).size < values.length) return undefined;
      this.listings.push({ variables: variablesOf(this.#phrase, before), values, isOnce: true });
      return formula;
    });
    phrase.use(MULTIPLE, ([, denial, divides, other], before) => {
      const term = phrase.termIn(other) as Term;
      // That the denominator of an answer is no multiple of the modulus says nothing of the input.
      if (/\bfractions?\b/.test(before)) return undefined;
      const isDenied = denial !== undefined || /^none of /.test(before);
      const subjects = this.#subjectTerms(before, '', false);
      const relations = subjects.flatMap((each) =>
        divides ? remainder(term, each, 0) : remainder(each, term, 0),
      );
      return formulaOf(this.#phrase, isDenied ? relations.map(negated) : relations);
    });
  }

  /** "S_{1,1} and S_{H,W} are `.`" speaks of some letters of a word or a grid. */
  #readPlacedLetters(): void {
    this.#phrase.use(PLACED_LETTER, ([, group, not, literal = ''], before, after) => {
      const [quoted] = this.#phrase.piecesIn(literal);
      const letter = quoted ? textOf(quoted) : literal;
      const subjects = this.#phrase.variablesIn(group);
      const isPlaced = ({ index, subscripts = [] }: Mention): boolean =>
        new Set(index.split(',').filter(Boolean)).size < subscripts.length;
      // That every letter is this one can be said only under a condition, and then ends the sentence.
      const isConditional = /^(?:\. )?$/.test(after) && subjects.every(({ index }) => index.includes(','));
      const hasOtherWords = /[a-z]/.test(
        before.replace(/\b(?:and|if|when|then|it is guaranteed that)\b/g, ''),
      );
      if (letter.length !== 1 || !(isConditional || subjects.every(isPlaced)) || hasOtherWords)
        return undefined;
      const value = { field: { variable: '', index: '', letter } };
      return formulaOf(
        this.#phrase,
        subjects.flatMap((field) => compared({ field }, not ? '≠' : '=', value)),
      );
    });
  }

  /** Prose that quotes several letters lists them in some way, unless it gives each place its own. */
  #readQuotedLetters(): void {
    const { text } = this.#phrase;
    const values = [...new Set(quotesIn(this.#phrase))];
    const isOfPlaces = /\b(?:first|second|last) (?:one|symbol|character|letter)/.test(text);
    if (!this.#isLimit && !isOfPlaces && values.length > 1 && values.every(({ length }) => length === 1))
      this.listings.push({ variables: [], values });
  }

  #readListings(): void {
    this.#phrase.use(LISTING, ([whole, listed = '', once], before, after) => {
      // A list may run on into "a string s", whose name is no letter.
      const isNameFirst = grammar('strings? $', '').test(whole.slice(0, whole.indexOf(listed)));
      const list = listed.replace(grammar(`(?<=strings? )VAR.*${isNameFirst ? '|^VAR of' : ''}`, ''), '');
      const values = listedValues(this.#phrase, list);
      const isOnce = once !== undefined;
      const isOfLetters =
        isOnce || /consist|composed|made up|formed|only|letter|character|string/.test(whole);
      const isVariable = ({ term }: Fragment): boolean => term !== undefined && fieldsOf(term).length > 0;
      const areTerms = !/binary|zero/.test(list) && this.#phrase.piecesIn(list).every(isVariable);
      // "Contains two integers a and b" lists variables, and "contains n digits" counts.
      const isListed = isOfLetters
        ? !(areTerms && (isNameFirst || (/^(?:contain|string)/.test(whole) && values.length < 3)))
        : /^(?:is|are|be) /.test(whole);
      const isDeclared = areTerms && values.length < 3 && !isOfLetters && !/ or /.test(list);
      const isCounted = grammar(`TERM ${UNIT}LIT`, '').test(whole);
      if (values.length < 2 || isCounted || !isListed || isDeclared || grammar(`^${NOUN} `, '').test(after))
        return undefined;
      const ofTerm = this.#listedTerm(before, values);
      if (ofTerm) return ofTerm;
      this.listings.push({
        variables: variablesOf(this.#phrase, before),
        values: [...new Set(values)],
        isOnce,
      });
      return '';
    });
  }

  /** "a - b is 0 or 1" lists the values of a formula, and not those of its variables. */
  #listedTerm(before: string, values: readonly string[]): string | undefined {
    const [{ term = 0 } = {}, other] = subjectIn(this.#phrase, before);
    if (other || fieldsOf(term).length < 2 || !values.every((value) => /^-?\d{1,9}$/.test(value)))
      return undefined;
    const alternatives = values.flatMap((value) => compared(term, '=', Number(value)));
    return formulaOf(this.#phrase, [joined('or', alternatives)]);
  }
}
