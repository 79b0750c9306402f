// Words that are dates or times of day.
import type { Range } from '../evaluate.ts';
import type { WordPattern } from '../layout/columns.ts';
import { inBrackets } from '../statement/spellings.ts';
import type { Template } from '../statement/templates.ts';

/** Tried where the statement has none. */
const USUAL_TEMPLATES = ['hh:mm', 'hh:mm:ss'];
const CLOCK: Readonly<Record<string, Range>> = { hh: [0, 23], mm: [0, 59], ss: [0, 59] };
const CALENDAR: Readonly<Record<string, Range>> = {
  yyyy: [1900, 2099],
  yy: [1, 99],
  mm: [1, 12],
  dd: [1, 31],
};

const FOURTH = '(?:0[48]|[2468][048]|[13579][26])';
/** The days that the calendar does not have, each by its parts. */
const MISSING_DAYS: readonly Readonly<Record<string, string>>[] = [
  { dd: '31', mm: '(?:0[2469]|11)' },
  { dd: '30', mm: '02' },
  { dd: '29', mm: '02', yy: `(?!${FOURTH})..`, yyyy: `(?!..${FOURTH}|${FOURTH}00)....` },
];

/** Each number of a range, with zeros before it up to the width. */
function numbersIn([min, max]: Range, width: number): string[] {
  const length = Math.min(max, 10 ** width - 1) - min + 1;
  return Array.from({ length }, (_, at) => String(min + at).padStart(width, '0'));
}

/** A regular expression for some numbers that are all as long. */
function anyOf(numbers: readonly string[]): string {
  if (!numbers[0]) return '';
  const digitsByRest = new Map<string, string>();
  for (const digit of new Set(numbers.map((number) => number.charAt(0)))) {
    const rest = anyOf(numbers.flatMap((number) => (number.startsWith(digit) ? number.slice(1) : [])));
    digitsByRest.set(rest, (digitsByRest.get(rest) ?? '') + digit);
  }
  return `(?:${Array.from(digitsByRest, ([rest, digits]) => `[${digits}]${rest}`).join('|')})`;
}

function patternBy({ text, ranges }: Template): Required<WordPattern> {
  const isDate = /dd|yy/.test(text);
  const usual = isDate ? { ...CLOCK, ...CALENDAR } : CLOCK;
  // Between the parts stand signs, each of which is the only value of its place.
  const pieces = text.split(/(\W)/);
  const values = pieces.map((piece) => {
    const range = ranges.get(piece) ?? usual[piece];
    return range ? numbersIn(range, piece.length) : undefined;
  });
  const spelt = (given: Readonly<Record<string, string>> = {}): string =>
    pieces
      .map((piece, at) => given[piece] ?? (values[at] ? anyOf(values[at]) : `[${inBrackets(piece)}]`))
      .join('');
  const missing = /dd/.test(text) && /mm/.test(text) ? `(?!${MISSING_DAYS.map(spelt).join('|')})` : '';
  return {
    places: pieces.flatMap((piece, at) =>
      Array.from(piece, (sign, place) =>
        [...new Set(values[at]?.map((each) => each[place]) ?? sign)].sort().join(''),
      ),
    ),
    repeats: false,
    rule: { pattern: `^${missing}${spelt()}$`, says: isDate ? `is a date, as ${text}` : 'is a time of day' },
  };
}

/** Undefined unless all the words fit the statement's template, or are times of day. */
export function datePatternOf(
  words: readonly string[],
  stated: Template | undefined,
): WordPattern | undefined {
  const usual = USUAL_TEMPLATES.map((text): Template => ({ text, ranges: new Map() }));
  return [...(stated ? [stated] : []), ...usual]
    .filter(({ text }) => text.length === words[0]?.length)
    .map(patternBy)
    .find(({ rule }) => words.every((word) => new RegExp(rule.pattern).test(word)));
}
