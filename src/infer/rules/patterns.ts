// Words in which each place takes its own sort of letter, as in 12:30 or 5+2*6.
import type { Column } from '../layout/columns.ts';
import { ALPHABETS } from '../statement/listings.ts';
import { inBrackets } from '../statement/spellings.ts';
import type { Findings } from './findings.ts';

const MAX_PERIOD = 40;
/** So many letters must follow the pattern beyond those that first showed it. */
const LETTERS_NEEDED = 5;
const LONGEST_CODE = 3;
const HOURS = '^(?:[01]\\d|2[0-3])';
const TIME_OF_DAY = new RegExp(`${HOURS}(?::[0-5]\\d){1,2}$`);

function alphabetOf(letter: string): string {
  return Object.values(ALPHABETS).find((letters) => letters.includes(letter)) ?? '';
}

/** The letters seen at each place of a period, if each place has one sort only. */
function placesOf(words: readonly string[], period: number): string[] | undefined {
  const places = new Array<string>(period).fill('');
  for (const word of words) {
    for (const [at, letter] of [...word].entries()) {
      const seen = places[at % period] as string;
      if (seen.includes(letter)) continue;
      if (seen && alphabetOf(seen.charAt(0)) !== alphabetOf(letter)) return undefined;
      places[at % period] = seen + letter;
    }
  }
  return places;
}

function areTimes(words: readonly string[]): boolean {
  return words.length > 0 && words.every((word) => TIME_OF_DAY.test(word));
}

/** With the letters between those that were seen. */
function filledIn(seen: string): string {
  const sorted = [...seen].sort().join('');
  const alphabet = alphabetOf(sorted.charAt(0));
  return alphabet
    ? alphabet.slice(alphabet.indexOf(sorted.charAt(0)), alphabet.indexOf(sorted.slice(-1)) + 1)
    : sorted;
}

/**
 * The letters that each place may take, over and over. `repeats` is false if it only covers the longest word.
 */
export function patternOf(words: readonly string[]): { places: string[]; repeats: boolean } | undefined {
  const longest = words.reduce((most, { length }) => Math.max(most, length), 0);
  const total = words.reduce((sum, { length }) => sum + length, 0);
  const areEquallyLong = total === longest * words.length;
  const isOneLength = areEquallyLong && (words.length > 1 || longest <= LONGEST_CODE);
  if (areEquallyLong && areTimes(words)) {
    const sixty = [':', '012345', ALPHABETS.digits];
    return { places: ['012', ALPHABETS.digits, ...sixty, ...sixty].slice(0, longest), repeats: false };
  }
  for (
    let period = 2;
    period <= Math.min(longest, MAX_PERIOD) && total >= period + LETTERS_NEEDED;
    period++
  ) {
    const places = period === longest || 2 * period <= longest ? placesOf(words, period) : undefined;
    if (!places) continue;
    const isMixed = new Set(places.map((seen) => alphabetOf(seen.charAt(0)))).size > 1;
    if (!isMixed) return undefined;
    const filled = places.map(filledIn);
    // Words such as 12-34-56 that are all as long do not go on.
    return isOneLength
      ? { places: Array.from({ length: longest }, (_, at) => filled[at % period] as string), repeats: false }
      : { places: filled, repeats: period < longest };
  }
  return isOneLength && longest <= LONGEST_CODE ? placesOfCode(words) : undefined;
}

/** A short word that mixes letters and digits, as a card or a square does, keeps each place's own. */
function placesOfCode(words: readonly string[]): { places: string[]; repeats: boolean } | undefined {
  if (!words.some((word) => /\d/.test(word) && /[a-z]/i.test(word))) return undefined;
  const places = Array.from(words[0] as string, (_, at) =>
    [...new Set(words.map((word) => word.charAt(at)))].sort().join(''),
  );
  return { places, repeats: false };
}

export function keepPattern(column: Column, findings: Findings): void {
  const { places: seen = [], repeats } = column.pattern ?? {};
  if (areTimes(findings.evidence.texts(column))) {
    findings.setOptions(column, { pattern: seen });
    findings.spell(column, HOURS, 'is a time of day', true);
    return;
  }
  // Only the form is likely to be a rule, and not the few digits that the samples have in each place.
  const places = seen.map((letters) =>
    findings.trust.isLoose && /^\d+$/.test(letters) ? ALPHABETS.digits : letters,
  );
  const shown = places.map((letters) => (letters.length === 1 ? letters : `[${letters}]`)).join('');
  findings.setOptions(column, { pattern: places });
  findings.guess(`${column.name} has the form ${shown}${repeats ? ', repeated' : ''}`, [], [column]);
  const [last, other] = new Set(
    findings.evidence.texts(column).map(({ length }) => (length - 1) % places.length),
  );
  if (!repeats || column.length !== undefined || last === undefined || other !== undefined) return;
  const letters = places[last] as string;
  findings.spell(column, `[${inBrackets(letters)}]$`, `ends with one of ${letters}`, true);
}
