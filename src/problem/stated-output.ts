// What a statement's section on the output asks for: an optimum, or a construction of which several are right.
// It reads the lower-case sentences that stated-checks.ts makes.

const OUTPUT_HEADING = /^output(?: format| specification)?:?$/;
const NO_ANSWER = /^(?:if|print|output)\b.{0,80}\b(?:no|not|impossible|cannot)\b/;
const PLAIN_WORDS = [
  'for|each|all|tests?|(?:test)?cases?|sets?|otherwise|you|should|print|output|the|answers?|to|on|it',
  'of|t|as|follows|in|following|format|two|three|\\d|lines',
];
/** A sentence that names no value, such as "For each test case, print the answer as follows:". */
const PREAMBLE = new RegExp(`^(?:(?:${PLAIN_WORDS.join('|')})\\b[,:.]? ?)+$`);
const ANNOUNCES_FORMAT = /^(?:print|output) (?:the|a) description .* in the following form(?:at)?[.:]$/;
const FIRST_LINE = 'the first (?:output )?line(?: of (?:the output|output|each answer))?';
const FOR_A_CASE = 'for each test ?(?:case|set)?|print the answer(?: as follows| in the following format)?:';
const OPENING = `(?:(?:${FOR_A_CASE}|otherwise|if the solution exists|first|-|(?:in|on) ${FIRST_LINE})[,:]? )*`;
const PRINT = `(?:you should )?(?:print|output|write)(?: (?:in|on|to) ${FIRST_LINE}| (?:a|one) line (?:with|containing))?`;
const LINE_HOLDS = `${FIRST_LINE} (?:should |must )?contains?`;
const NAME =
  /(?: (?:an?|one|two|and|the|only|single|positive|non-negative|real|integers?|numbers?|answer to the problem|res|ans|sum|\d?\w)){0,6}/;
const AFTER_NAME =
  /(?: \([^()]*\))?(?: in the first line)?(?: ?[—:,-]+)?(?: denoting| that denotes| representing| (?:which (?:is|should be) )?equal to)?/;
/** Such as "In the first line print a single integer k (0 ≤ k ≤ n) —". */
const ASKS_FIRST = `^${OPENING}(?:${PRINT}|${LINE_HOLDS})${NAME.source}${AFTER_NAME.source}`;
const BEST = '(?:minim(?:um|al)|maxim(?:um|al)|smallest|largest|least|greatest|highest|shortest|longest)';
const MEASURE =
  '(?:number|amount|length|size|cost|sum|total|time|score|value|distance|profit|weight|level|capacity|duration|budget|quality|penalty|price|area|height|beauty|day|difference|efficiency|rating)';
/** "The number of the largest" thing is its index, and several may be the largest. */
const OPTIMUM = `${BEST} (?:\\w+ ){0,2}${MEASURE}|(?!number)${MEASURE} (?:\\w )?of the ${BEST}`;
const WINNER = 'outcome|winner|number of the winning';
/** What is printed must be the optimum itself, and not a thing "with the minimum cost". */
const PRINTS_OPTIMUM = new RegExp(`${ASKS_FIRST} (?:the )?(?:required |sought )?(?:${OPTIMUM}|${WINNER})\\b`);

const PRINTS_SIZE = new RegExp(
  `${ASKS_FIRST} (?:the )?(?:length|size|number) of (?:(?:the|an?|your|such|desired|required|resulting|found|chosen|added) )*(\\w+?)s?\\b`,
);
const NEED_NOT_BE_BEST = /(?:\bnot|n't|\bno)\b.{0,40}\b(?:minim|maxim|shortest|smallest|longest|optimal)/;

/** It prints the size of a thing, and another sentence asks for the thing of the least or the greatest size. */
function printsSizeOfBest(first: string, sentences: readonly string[]): boolean {
  const [, thing] = PRINTS_SIZE.exec(first) ?? [];
  if (!thing || thing.length < 3) return false;
  const asked = new RegExp(
    `\\b(?:find|several|multiple)\\b.{0,60}?(?:\\b(?:shortest|longest) (?:simple )?${thing}|${BEST} (?:possible )?number of ${thing}|` +
      `\\b${thing}s? (?:of \\w+ )?(?:of|with) (?:the )?${BEST} (?:possible )?(?:length|size))`,
  );
  return sentences.some((each) => asked.test(each));
}

const PRINTS_MEASURE = new RegExp(
  `${ASKS_FIRST} the (?:final |total |\\w+'s )?(?!number|length|size|value|amount)(${MEASURE})\\b`,
);

/** It prints a measure, such as a height, which another sentence wants to be the least or the greatest. */
function printsMeasureOfBest(first: string, sentences: readonly string[]): boolean {
  const [, measure] = PRINTS_MEASURE.exec(first) ?? [];
  if (!measure) return false;
  const asked = new RegExp(
    `\\b(?:of|with|has|have) (?:the )?${BEST} (?:possible )?(?:total )?${measure}|` +
      `\\b${measure}\\b[^,]{0,60} (?:is|be) (?:the )?(?:${BEST}|as (?:small|large) as possible)`,
  );
  return sentences.some((each) => asked.test(each));
}

const NEXT_HEADING = /^(?:notes?|examples?|samples?|scoring|input|explanation)\b.{0,12}$/;
const MOST_SENTENCES = 12;

/** The sentences of each section on the output. */
function outputSections(sentences: readonly string[]): string[][] {
  return sentences.flatMap((heading, at) => {
    if (!OUTPUT_HEADING.test(heading)) return [];
    const following = sentences.slice(at + 1, at + 1 + MOST_SENTENCES);
    const end = following.findIndex((each) => NEXT_HEADING.test(each));
    return [end < 0 ? following : following.slice(0, end)];
  });
}

/** By the first thing that the section asks for, other than a word for "no answer". */
function opensWithOptimum(section: readonly string[], sentences: readonly string[]): boolean {
  const isPassedOver = (each: string): boolean =>
    PREAMBLE.test(each) ||
    ANNOUNCES_FORMAT.test(each) ||
    (NO_ANSWER.test(each) && !PRINTS_OPTIMUM.test(each));
  const first = section.slice(0, 5).find((each) => !isPassedOver(each)) ?? '';
  if (PRINTS_OPTIMUM.test(first)) return true;
  const isAskedElsewhere = printsSizeOfBest(first, sentences) || printsMeasureOfBest(first, sentences);
  return isAskedElsewhere && !sentences.some((each) => NEED_NOT_BE_BEST.test(each));
}

export function startsWithOptimum(sentences: readonly string[]): boolean {
  return outputSections(sentences).some((section) => opensWithOptimum(section, sentences));
}

const THEN_A_LIST =
  /\bfirst\b.*\b(?:(?:next|following) \w+ lines|\w+ (?:next|following) lines|(?:second|next) line\b.{0,40}\b\d?[a-z] (?:[\w-]+ ){0,2}(?:integers|numbers))\b/;
/** Such words single out one answer, or make each line the answer to a question of its own. */
const FIXES_THE_LIST =
  /(?:in|de)creasing|(?:a|de)scending|lexicograph|alphabetic|\bsorted\b|left to right|\bunique\b|\bquer(?:y|ies)\b|\bafter (?:each|the (?:first )?i\b|\w+ing)/;
const OWN_CHOICE = [
  /\byour (?:solution|answer|construction)\b|\b(?:you|to) (?:want|wish|decide|choose)\b/,
  /\bnumber of (?:\w+ ){0,2}(?:operations|moves|swaps|actions|steps)\b/,
  /\b[a-z] \((?:\d ≤ )?[a-z] ≤ [\d ·×^]+\)/,
];
const WISHES_FOR_MOST = /\bas (?:many|few) \w+ as possible/;
const MAY_BE_LONGER =
  /(?:(?:\bnot|n't|\bno) (?:have|need|required|necessary|asked) to|(?:should|need) not) (?:minimi|maximi)[sz]e\b/;
const FINDS_ANY = /(?:^|, |\b(?:is|are|want|need|have) to |\bhelp \w+ (?:to )?)(?:find|construct) any\b/;
/** The plan is then a part of the story, and what is printed is still one value. */
const ASKS_FOR_ONE = new RegExp(`^[^.]*\\b${BEST}|lexicograph|\\bquer(?:y|ies)\\b`);

/**
 * Many statements ask for a plan, such as a list of moves, and never say that any may be printed. One sign
 * is that any is to be found, or that it need not be the shortest. Another is a count and then a list that
 * nothing singles out, where the count is an optimum or the solver's own choice.
 */
export function asksForConstruction(sentences: readonly string[]): boolean {
  const says = (pattern: RegExp): boolean => sentences.some((each) => pattern.test(each));
  return outputSections(sentences).some((section) => {
    const text = section.join(' ');
    if ((says(MAY_BE_LONGER) || says(FINDS_ANY)) && !ASKS_FOR_ONE.test(text)) return true;
    if (!THEN_A_LIST.test(text) || FIXES_THE_LIST.test(text)) return false;
    return (
      OWN_CHOICE.some((sign) => sign.test(text)) ||
      says(WISHES_FOR_MOST) ||
      opensWithOptimum(section, sentences)
    );
  });
}
