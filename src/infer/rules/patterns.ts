// Words in which each place takes its own sort of letter, as in 12:30 or 5+2*6.
import type { Column, WordPattern } from '../layout/columns.ts';
import { alphabetWith } from '../statement/alphabets.ts';
import { ALPHABETS, lettersText } from '../statement/listings.ts';
import { inBrackets } from '../statement/spellings.ts';
import type { Findings } from './findings.ts';

const MAX_PERIOD = 40;
/** So many letters must follow the pattern beyond those that first showed it. */
const LETTERS_NEEDED = 5;
const LONGEST_CODE = 3;
/** A letter that so many words all have in one place is taken to belong there. */
const WORDS_FOR_A_CONSTANT = 3;

export function alphabetOf(letter: string): string {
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

/** With the letters between those that were seen. */
function filledIn(seen: string): string {
  const sorted = [...seen].sort().join('');
  const alphabet = alphabetOf(sorted.charAt(0));
  return alphabet
    ? alphabet.slice(alphabet.indexOf(sorted.charAt(0)), alphabet.indexOf(sorted.slice(-1)) + 1)
    : sorted;
}

/**
 * `named` are the sets of letters that the statement names, of which each place takes the smallest that fits.
 */
export function patternOf(words: readonly string[], named: readonly string[]): WordPattern | undefined {
  const stated = (seen: string): string | undefined =>
    words.length >= WORDS_FOR_A_CONSTANT && /^\D$/.test(seen) ? seen : alphabetWith(seen, named);
  const longest = words.reduce((most, { length }) => Math.max(most, length), 0);
  const total = words.reduce((sum, { length }) => sum + length, 0);
  const isOneLength = total === longest * words.length && (words.length > 1 || longest <= LONGEST_CODE);
  for (
    let period = 2;
    period <= Math.min(longest, MAX_PERIOD) && total >= period + LETTERS_NEEDED;
    period++
  ) {
    const places = period === longest || 2 * period <= longest ? placesOf(words, period) : undefined;
    if (!places) continue;
    const isMixed = new Set(places.map((seen) => alphabetOf(seen.charAt(0)))).size > 1;
    // Names start with a capital, but their other places are alike.
    const areNames = !isOneLength && period === longest && places.every((seen) => /^[a-z]/i.test(seen));
    if (!isMixed || areNames) return undefined;
    const filled = places.map((seen) => stated(seen) ?? filledIn(seen));
    // Words such as 12-34-56 that are all as long do not go on.
    return isOneLength
      ? { places: Array.from({ length: longest }, (_, at) => filled[at % period] as string), repeats: false }
      : { places: filled, repeats: period < longest };
  }
  const code = isOneLength && longest <= LONGEST_CODE ? placesOfCode(words) : undefined;
  return code && { places: code.map((seen) => stated(seen) ?? seen), repeats: false };
}

/** A short word that mixes digits with other letters, as a card or a square does, keeps each place's own. */
function placesOfCode(words: readonly string[]): string[] | undefined {
  if (!words.some((word) => /\d/.test(word) && /\D/.test(word))) return undefined;
  return Array.from(words[0] as string, (_, at) =>
    [...new Set(words.map((word) => word.charAt(at)))].sort().join(''),
  );
}

export function keepPattern(column: Column, findings: Findings): void {
  const { places: seen = [], repeats, rule } = column.pattern ?? {};
  if (rule) {
    findings.setOptions(column, { pattern: seen });
    findings.spell(column, rule.pattern, rule.says, true);
    return;
  }
  // Only the form is likely to be a rule, and not the few digits that the samples have in each place.
  const places = seen.map((letters) =>
    findings.trust.isLoose && /^\d+$/.test(letters) ? ALPHABETS.digits : letters,
  );
  const shown = places
    .map((letters) => (letters.length === 1 ? letters : `[${lettersText(letters)}]`))
    .join('');
  findings.setOptions(column, { pattern: places });
  findings.guess(`${column.name} has the form ${shown}${repeats ? ', repeated' : ''}`, [], [column]);
  const [last, other] = new Set(
    findings.evidence.texts(column).map(({ length }) => (length - 1) % places.length),
  );
  if (!repeats || column.length !== undefined || last === undefined || other !== undefined) return;
  const letters = places[last] as string;
  findings.spell(column, `[${inBrackets(letters)}]$`, `ends with one of ${letters}`, true);
}
