// Some names of fields would be read as something else, so they are written as capitals before anything is read.
import { CLOSE, OPEN, type Paragraph, unmarked } from '../markup/paragraphs.ts';

const INDEX_FIELDS = /\b(?:integers|numbers),? (?:\W?\w\W?, ?){0,4}\W?i\W?(?:, ?| and )\W?[b-z]\b(?!_)/;
const BARE_INDEX = /\b[ij]\b(?!\W?-?th|\.e\.)/g;
const DOUBLED_FIELD = /\bcontains (?:[\w-]+ ){0,3}(?:integer|number)s? 2([a-z])(?=,| \(| and |\.)/;

/** Where the input holds "two integers i and j", those are no indexes, unless an item has them as such. */
function withIndexesAsFields(text: string): string {
  const hasIndexes = /_\{?[ij]\b/.test(text) || (/\b[ij]\W?-th\b/.test(text) && !INDEX_FIELDS.test(text));
  return hasIndexes ? text : text.replace(BARE_INDEX, (name) => name.toUpperCase());
}

/** Where the input holds "the integer 2n", that is one even value, and n is not given. */
function withDoubleAsField(text: string, letter: string): string {
  const name = letter.toUpperCase();
  const renamed = text.replace(new RegExp(`\\b2(${OPEN}?)${letter}\\b`, 'g'), `$1${name}`);
  const isDeclaration = DOUBLED_FIELD.test(unmarked(text));
  return isDeclaration ? `${renamed} It is guaranteed that ${OPEN}${name}${CLOSE} is even.` : renamed;
}

/** `input` is the section on the input. The function is for each paragraph of the statement. */
export function renamerFor(input: readonly Paragraph[]): (text: string) => string {
  const hasIndexFields = input.some(({ text }) => INDEX_FIELDS.test(text));
  const [doubled] = input.flatMap(({ text }) => DOUBLED_FIELD.exec(unmarked(text))?.[1] ?? []);
  return (given) => {
    const text = hasIndexFields ? withIndexesAsFields(given) : given;
    return doubled ? withDoubleAsField(text, doubled) : text;
  };
}
