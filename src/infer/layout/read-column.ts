import { apply, type Expression, fieldsOf, plusConstant } from '../expression.ts';
import { type Column, evaluator, isIndex, type Table } from './columns.ts';
import { sizesOver } from './sizes.ts';
import type { SampleTokens } from './tokens.ts';

const MAX_OPTIONS = 16;
/** Words that follow a pattern are drawn from those in the tests, if there are no more than this. */
const MAX_PATTERNED = 1500;

/** The first size over the columns, latest first, that equals `wanted` in every row. */
export function matchingSize(
  wanted: ArrayLike<number>,
  table: Table,
  columns: readonly Column[],
  maxCost: number,
): Expression<Column> | undefined {
  const counts = columns.filter(({ kind }) => kind === 'int').reverse();
  const sizes = sizesOver(counts.slice(0, 12), maxCost).map(({ form, n, m }) =>
    form.expression({ field: n }, { field: m }),
  );
  const isConstant = Array.prototype.every.call(wanted, (each) => each === wanted[0]);
  if (table.depth > 1 && !isConstant) {
    const index = { field: table.index };
    const rising = sizesOver([index], 2).map(({ form, n }) => form.expression(n, n));
    const falling = counts.map((field) => apply('-', { field }, index));
    sizes.push(...rising, ...falling.flatMap((size) => [size, plusConstant(size, 1), apply('^', 2, size)]));
    sizes.push(
      ...counts
        .map((field) => apply('-', apply('*', 2, { field }), index))
        .flatMap((size) => [size, plusConstant(size, -1)]),
    );
  }
  return sizes.find((size) => {
    const value = evaluator(size, table);
    for (let row = 0; row < wanted.length; row++) if (value(row) !== wanted[row]) return false;
    return true;
  });
}

function distinctTexts(source: SampleTokens, tokens: Int32Array, most: number): string[] {
  const texts = new Set<string>();
  for (let row = 0; row < tokens.length && texts.size <= most; row++)
    texts.add(source.text(tokens[row] as number));
  return [...texts].sort();
}

/** Whether digits, letters and signs come in one order in all of them, as in 12:30, A1-K or Name. */
function arePatterned(texts: readonly string[]): boolean {
  const patterns = new Set(
    texts.map((text) =>
      text
        .replace(/\d+/g, '0')
        .replace(/[a-z]+/g, 'a')
        .replace(/[A-Z]+/g, 'A'),
    ),
  );
  const [pattern = ''] = patterns;
  return patterns.size === 1 && /\w/.test(pattern) && pattern.length > (texts.length > 8 ? 1 : 2);
}

function readWords(source: SampleTokens, base: Omit<Column, 'kind'>, earlier: readonly Column[]): Column {
  const { tokens, values: lengths, table } = base;
  const longest = lengths.reduce((most, length) => Math.max(most, length), 0);
  // A formula such as n + 1 fits a few short words by chance, unless their lengths differ.
  const maxCost = Math.min(3, new Set(lengths.subarray(0, 100)).size + (longest > 8 ? 1 : -1));
  const length = longest > 1 ? matchingSize(lengths, table, earlier, maxCost) : undefined;
  if (length !== undefined) return { ...base, kind: 'word', length };
  let options = distinctTexts(source, tokens, MAX_OPTIONS);
  const isPatterned = arePatterned(options);
  if (isPatterned) options = distinctTexts(source, tokens, MAX_PATTERNED);
  const recur = options.length <= MAX_OPTIONS && tokens.length >= (longest === 1 ? 0 : 3 * options.length);
  const isChoice =
    (recur || (isPatterned && options.length <= MAX_PATTERNED)) &&
    options.every((option) => /^[!-~]{1,40}$/.test(option));
  return isChoice
    ? { ...base, kind: 'choice', options }
    : { ...base, kind: 'word', example: isPatterned ? options[0] : undefined };
}

/** The tokens as words, whatever they look like. */
export function wordColumn(
  source: SampleTokens,
  { table, tokens, name = '' }: Pick<Column, 'table' | 'tokens'> & { name?: string },
): Column {
  const values = Float64Array.from(tokens, (token) => source.end(token) - source.start(token));
  return {
    name,
    kind: 'word',
    table,
    tokens,
    values,
    options: undefined,
    places: undefined,
    length: undefined,
  };
}

/** Tells what kind of value the tokens, one for each row of the table, are. */
export function readColumn(
  source: SampleTokens,
  table: Table,
  tokens: Int32Array,
  earlier: readonly Column[],
): Column {
  const { bytes } = source;
  const values = new Float64Array(tokens.length);
  const lengths = new Float64Array(tokens.length);
  let [places, longest, digits, isNumber] = [0, 0, 0, true];
  for (let row = 0; row < tokens.length; row++) {
    const token = tokens[row] as number;
    const start = source.start(token);
    let [at, point] = [start, 0];
    for (let byte = bytes[at] as number; byte > 32; byte = bytes[++at] as number) {
      if (byte === 46) point = at + 1;
      digits |= 1 << (byte - 48);
    }
    values[row] = source.values[token] as number;
    lengths[row] = at - start;
    isNumber &&= Number.isFinite(values[row]);
    if (point) places = Math.max(places, at - point);
    longest = Math.max(longest, at - start);
  }
  const base = { name: '', table, tokens, values };
  if (isNumber && places > 0) return { ...base, kind: 'decimal', places };
  // In a few rows, numbers grow by a digit a row by chance.
  const isCounted = (size: Expression<Column> | undefined): boolean =>
    size !== undefined && (tokens.length > 5 || !fieldsOf(size).some(isIndex));
  // A string of digits looks like a number until one starts with a zero.
  const isString =
    !isNumber ||
    (longest > 2 &&
      digits < 1024 &&
      digits > 0 &&
      isCounted(matchingSize(lengths, table, earlier, 0)) &&
      varies(lengths)) ||
    (longest > 4 && digits === 3 && distinctTexts(source, tokens, 12).length > 12);
  return isString ? readWords(source, { ...base, values: lengths }, earlier) : { ...base, kind: 'int' };
}

export function varies(values: Float64Array | Int32Array): boolean {
  return values.some((value) => value !== values[0]);
}
