// What prose says of a variable. Its values and letters are read here, as in "consists of digits", and each other
// sort of predicate in a file of its own.
import { fieldsOf, joined } from '../expression.ts';
import { readComparisons } from './comparisons.ts';
import { readDistinct } from './distinct.ts';
import { type LetterCount, readCountOfEach, readLetterCounts } from './letter-counts.ts';
import { ALPHABETS, LISTING, listedValues, quotesIn } from './listings.ts';
import { type Fragment, grammar, NUMBER_WORDS, textOf, type Wording } from './phrases.ts';
import { readProperties } from './properties.ts';
import { readSpellings, type SpellingRule } from './spellings.ts';
import { formulaOf, GROUP, NOUN, subjectIn, subjectTerms, UNIT, variablesOf } from './subjects.ts';
import { compared, type Mention } from './terms.ts';

/**
 * The values that some variables take, or the letters that they are made of. With no variable, any word's.
 */
export interface ValueListing {
  readonly variables: readonly string[];
  readonly values: readonly string[];
  /** No letter occurs twice. */
  readonly isOnce?: boolean;
}

const REARRANGED = grammar('\\b(?:permutation|rearrangement|anagram) of (?:the (?:string|word) )?(LIT) ');
const PLACED_LETTER = grammar(
  `(${GROUP})(?:(?:is|are) (?:either |both |all |always )?|= )(not )?(LIT|[#*.](?= .))(?! or| ,) `,
);
const FEW = `(NUM|${NUMBER_WORDS.join('|')})`;
const FIRST_LETTERS = grammar(`\\b(?:first ${FEW}|${FEW} first) ${UNIT}(?=of the |[^a-z]|$)`);

/** Reads the predicates of one sentence. */
export class Predicates {
  readonly listings: ValueListing[] = [];
  readonly spellings: SpellingRule[];
  readonly letterCounts: LetterCount[];
  readonly #phrase: Wording;
  readonly #isLimit: boolean;

  constructor(phrase: Wording, isLimit: boolean) {
    this.#phrase = phrase;
    this.#isLimit = isLimit;
    this.spellings = readSpellings(phrase);
    this.#readFirstLetters();
    this.letterCounts = readLetterCounts(phrase);
    readComparisons(phrase, isLimit);
    readProperties(phrase, isLimit);
    this.#readRearrangements();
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

  #readRearrangements(): void {
    const phrase = this.#phrase;
    phrase.use(REARRANGED, ([, literal], before) => {
      const values = [...textOf(phrase.piecesIn(literal)[0] as Fragment)];
      const formula = formulaOf(
        phrase,
        subjectTerms(phrase, before, { isLimit: this.#isLimit, isLength: true }).flatMap((each) =>
          compared(each, '=', values.length),
        ),
      );
      if (new Set(values).size < values.length) return undefined;
      this.listings.push({ variables: variablesOf(phrase, before), values, isOnce: true });
      return formula;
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
