// What the samples of a word or a text have in common in their spelling. A constraint that was not understood
// is often a small syntax, as that of a sum or a path, and to keep these habits keeps much of it.
import type { Column } from '../layout/columns.ts';
import { lettersText } from '../statement/listings.ts';
import { inBrackets } from '../statement/spellings.ts';
import { type Findings, isAbout } from './findings.ts';
import { alphabetOf } from './patterns.ts';

/** With more sorts, a few samples show too few of the pairs that are allowed. */
const MOST_SORTS = 10;

/** A whole alphabet is one sort, and any other character is a sort by itself. */
function sortOf(letter: string): string {
  return lettersText(alphabetOf(letter)) || inBrackets(letter);
}

function anyOf(sorts: readonly string[]): string {
  return `[${[...new Set(sorts)].join('')}]`;
}

/** Which sorts start and end it, which follow one another, and which signs it always has. */
function keepSorts(column: Column, words: readonly string[][], findings: Findings): void {
  const sorts = [...new Set(words.flat())];
  if (sorts.length < 2 || sorts.length > MOST_SORTS) return;
  const keep = (pattern: string, says: string): void => findings.spell(column, pattern, says, true);
  const [first, last] = [0, -1].map((at) => anyOf(words.flatMap((word) => word.at(at) ?? [])));
  keep(`^${first}`, `starts with one of ${first}`);
  keep(`${last}$`, `ends with one of ${last}`);
  for (const sort of sorts) {
    const next = anyOf(words.flatMap((word) => word.filter((_, at) => word[at - 1] === sort)));
    keep(`^(?!.*[${sort}](?!${next}|$))`, `has only ${next} after [${sort}]`);
    // A sample is seldom as short as an input may be, so it has letters and spaces that it need not have.
    if (/^\w-\w$| /.test(sort)) continue;
    const counts = words.map((word) => word.filter((each) => each === sort).length);
    if (words.length > 1 && counts.every((count) => count === 1))
      keep(`^[^${sort}]*[${sort}][^${sort}]*$`, `has exactly one of [${sort}]`);
    else if (!counts.includes(0)) keep(`[${sort}]`, `has at least one of [${sort}]`);
  }
}

/** The letters that a sentence names, and that every sample has. */
function keepNamedLetters(column: Column, texts: readonly string[], findings: Findings): void {
  const named = findings.claims
    .filter((claim) => claim.exceedsTopics && claim.hasWords && !claim.isHint && isAbout(claim, [column]))
    .flatMap(({ literals, numbers }) => [...literals, ...numbers.map(String)]);
  for (const letter of new Set(named))
    if (letter.length === 1 && texts.every((text) => text.includes(letter)))
      findings.spell(column, `[${inBrackets(letter)}]`, `has at least one of "${letter}"`, true);
}

export function guessHabits(column: Column, findings: Findings): void {
  const texts = findings.evidence.texts(column);
  if (texts.length === 0 || column.pattern) return;
  keepSorts(
    column,
    texts.map((text) => Array.from(text, sortOf)),
    findings,
  );
  keepNamedLetters(column, texts, findings);
}
