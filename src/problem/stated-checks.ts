// Reads how answers are checked in the English of a statement, as `statementText` gives it. A rule that is
// read wrongly passes wrong programs, so each pattern wants a whole phrase, and what is doubtful is not read.
import { asksForConstruction, startsWithOptimum } from './stated-output.ts';

export interface StatedChecks {
  /** The error allowed in a number. A statement that names only one kind allows only that kind. */
  readonly absoluteTolerance?: number;
  readonly relativeTolerance?: number;
  readonly anyCase: boolean;
  readonly severalAnswers: boolean;
  readonly isInteractive: boolean;
  /** It asks for an answer modulo some number. */
  readonly asksRemainder: boolean;
  /** The first value of the output is a minimum, a maximum or a winner, whichever answer follows it. */
  readonly startsWithOptimum: boolean;
}

/** No rule takes more words than this, and the patterns would be slow on a text with no full stops. */
const MAX_SENTENCE_LENGTH = 1000;
/** A larger number beside the word "error" is a part of the story. */
const MAX_TOLERANCE = 0.1;

/** In lower case, and without the braces and quotes that would break up a phrase. */
function sentencesOf(text: string): string[] {
  return text
    .toLowerCase()
    .replace(/[−–]/g, '-')
    .replace(/[`{}"“”]/g, '')
    .split(/(?<=[.!?])\s+|\n\s*\n/)
    .map((sentence) => sentence.replace(/\s+/g, ' ').trim().slice(0, MAX_SENTENCE_LENGTH));
}

function phrase(...parts: RegExp[]): RegExp {
  return new RegExp(parts.map(({ source }) => source).join(''));
}

const ERROR_WORD = /\b(?:errors?|precision|(?:in)?accuracy|tolerance|(?:absolute|relative) difference)\b/;
/** It says when an answer is near enough, though it has no word for the error. */
const NEAR_ENOUGH = /\banswers?\b.{0,80}\b(?:(?:correct|accepted) if|differs? from)\b/;
const ABOUT_THE_OUTPUT = /\b(?:absolute|relative|accept|correct|allowed|tolerated|print|output|answer|check)/;
/** Such a sentence is about the tests, or about a quantity in the story. */
const ABOUT_THE_INPUT = /\b(?:guaranteed?|given (?:with|to)|input|probability (?:of|that) (?:an? )?error)\b/;
/** Text that was copied from a page has lost its superscripts, so `10 - 6` is a power too. */
const POWER = /(?:(\d(?:\.\d+)?) ?[×·⋅*x] ?)?\b10 ?(?:\^|\*\*)? ?\(? ?- ?(\d\d?)\b/;
const SMALL_NUMBER = new RegExp(`${POWER.source}|\\b\\d(?:\\.\\d+)?e ?- ?\\d\\d?\\b|\\b0\\.0\\d+`, 'g');
/** Where more digits may be printed, two right answers need agree only in these. */
const LEAST_PLACES =
  /\b(?:print|output)\b.{0,120}\b(?:at least|not? (?:less|fewer) than) (\d\d?) (?:digits after|decimal (?:places|digits))/;

function toleranceIn(
  sentences: readonly string[],
): Pick<StatedChecks, 'absoluteTolerance' | 'relativeTolerance'> {
  const stated = sentences
    .filter((each) => NEAR_ENOUGH.test(each) || (ERROR_WORD.test(each) && ABOUT_THE_OUTPUT.test(each)))
    .filter((each) => !ABOUT_THE_INPUT.test(each))
    .flatMap((sentence) =>
      Array.from(sentence.matchAll(SMALL_NUMBER), ([text, factor = 1, places]) => ({
        error: Number(places ? `${factor}e-${places}` : text.replaceAll(' ', '')),
        isRelative: /\brelative/.test(sentence),
        isAbsolute: /\babsolute/.test(sentence) || !/\brelative/.test(sentence),
      })),
    )
    .filter(({ error }) => error > 0 && error <= MAX_TOLERANCE);
  const [places] = sentences.flatMap((each) => LEAST_PLACES.exec(each)?.[1] ?? []);
  if (stated.length === 0 && Number(places) > 0)
    return { absoluteTolerance: Number(`1e-${places}`), relativeTolerance: undefined };
  // Where a statement gives several, the smallest lets the fewest wrong answers pass.
  const error = stated.reduce((least, each) => Math.min(least, each.error), MAX_TOLERANCE);
  return {
    absoluteTolerance: stated.some(({ isAbsolute }) => isAbsolute) ? error : undefined,
    relativeTolerance: stated.some(({ isRelative }) => isRelative) ? error : undefined,
  };
}

const MAY_PRINT = /\b(?:can|may|allowed to|free to) (?:be )?(?:print|output|writ)/;
const IN_ANY_CASE = / (?:in|with|using) (?:any|arbitrary|either) (?:letter )?(?:case|register|capitali[sz])/;
const UPPER_OR_LOWER =
  / in (?:either |both )?(?:upper|lower)(?:[ -]?case)? (?:or|and) (?:upper|lower)[ -]?case/;
const INSENSITIVE = /(?:case[ -]insensitive|not case[ -]sensitive)/;
const ANY_CASE = [
  phrase(MAY_PRINT, /.{0,80}/, IN_ANY_CASE),
  phrase(MAY_PRINT, /.{0,30}\b(?:letters?|characters?|answers?|words?|yes|no)\b.{0,20}/, UPPER_OR_LOWER),
  phrase(/\b(?:print|output)\b.{0,80}\b(?:yes|no)\b.{0,30}/, IN_ANY_CASE),
  /\b(?:print|output)\b.{0,80}(?:\(in any (?:letter )?case\b| in any (?:register|letter case))/,
  phrase(/\b(?:print|output)\b.{0,80}\((?:without (?:the )?quotes, )?/, INSENSITIVE, /\)/),
  phrase(/\byes\b.{0,15}\bnos? (?:is|are) /, INSENSITIVE),
  phrase(/\b(?:judge|checker|grader|output|answers?) (?:is|are) /, INSENSITIVE),
];

const SEVERAL = /\b(?:multiple|several|many|more than one|not unique)\b/;
const ANY_ONE = /(?:any(?:one)?|either|an arbitrary|arbitrary|whichever|one of (?:them|these|those))\b/;
const SEVERAL_ANSWERS = [
  phrase(SEVERAL, /.{0,160}\b(?:print|output|return|report|find)(?: out| just| only| the \w+ of)? /, ANY_ONE),
  phrase(
    /\b(?:print|output)(?: out| either)? (?:any|an arbitrary)\b/,
    /(?! (?:letter|extra|other|more|spaces?)\b)/,
  ),
  /\b(?:any|either)\b.{0,80} (?:is|are|be) (?:\w+ (?:as )?)?(?:accepted|acceptable)\b/,
  /\b(?:any|either)\b.{0,40} (?:can|may) be printed\b/,
  /\b(?:any|either)\b.{0,80} (?:is|are|be) (?:considered|judged|regarded) (?:as |to be )?correct\b/,
  /\b(?:print(?:ed)?|output)\b.{0,100} in (?:any|an arbitrary|arbitrary) order\b/,
  /\b(?:print|output|find|construct|show) (?:.{0,30} of )?(?:any|one)(?: of the)? (?:such|possible|valid)\b/,
  /\b(?:find|construct|restore) any (?:\w+ )?(?:suitable|valid|correct|appropriate)\b/,
];
/** "Do not print any spaces" and "any answer within 1e-6 is accepted" leave only one right answer. */
const NOT_A_CHOICE = /(?:\bnot|n't|\bnever|\bwithout) (?:\w+ ){0,2}(?:print|output)|\bany case\b|\bwithin\b/;

const INTERACTIVE =
  /\b(?:this|it) is an interactive (?:problem|task)\b|\bthis (?:problem|task) is interactive\b|^interaction(?: protocol)?$/;

const REMAINDER = /\b(?:print|output|find|count|compute|calculate)\b.{0,200}\bmodulo\b/i;

export function statedChecks(text: string): StatedChecks {
  const sentences = sentencesOf(text);
  const says = (patterns: readonly RegExp[], sentence: string): boolean =>
    patterns.some((pattern) => pattern.test(sentence));
  const offersChoice = (sentence: string): boolean =>
    says(SEVERAL_ANSWERS, sentence) && !NOT_A_CHOICE.test(sentence) && !ERROR_WORD.test(sentence);
  return {
    ...toleranceIn(sentences),
    anyCase: sentences.some((each) => says(ANY_CASE, each)),
    isInteractive: sentences.some((each) => INTERACTIVE.test(each)),
    asksRemainder: sentences.some((each) => REMAINDER.test(each)),
    startsWithOptimum: startsWithOptimum(sentences),
    severalAnswers: sentences.some(offersChoice) || asksForConstruction(sentences),
  };
}
