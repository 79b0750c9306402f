// Restores what a page's formulas lose when they are copied from a browser as text.

const SUPERSCRIPTS = /[⁰¹²³⁴-⁹⁺⁻ⁿⁱ]+/g;
const SUBSCRIPTS = /[₀-₋ₐ-ₜᵢ-ᵥⱼ]+(?:,[₀-₋ₐ-ₜᵢ-ᵥⱼ]+)?/g;
const MATH_LETTERS = /[\u{1d400}-\u{1d7ff}ℎ]/gu;

/**
 * KaTeX lays out what is raised or lowered in boxes, and each box is copied as a line. A line that holds only
 * a zero-width space ends the boxes of a subscript, a fraction or a sum; a lone superscript has none.
 */
function withoutBoxes(text: string): string {
  return text
    .replace(/\s?\ue020\s?=/g, '≠')
    .replace(/\n[^\n\u200b]{1,20}\n∑\n(?:[^\n\u200b]{1,20}\n)?\u200b\n ?/g, (_, at) =>
      / /.test(text[at - 1] ?? '') ? '∑' : '\n∑',
    )
    .replace(/(\p{L}) \n([^\n\u200b]{1,12}) \n([^\n\u200b]{1,12})\n\u200b\n ?\n\u200b\n ?/gu, '$1_{$2_{$3}}')
    .replace(/(\S) ?\n([^\n\u200b]{1,20})\n\u200b\n ?/g, (whole, base: string, lowered: string) =>
      /[\p{L}\d)'∑]/u.test(base) && !/^\S+\n\S/.test(whole) ? `${base}_{${lowered}}` : whole,
    )
    .replace(/(\S) \n([^\n\u200b]{1,20})\n([^\n\u200b]{1,40})\n\u200b\n ?/g, (_, base, below, above) =>
      /[\p{L}∑]/u.test(base) ? `${base}_{${below}}^{${above}}` : `${base}(${above})/(${below})`,
    )
    .replace(/([\w)]) \n([^\s\u200b]{1,12})\n /g, '$1^{$2}')
    .replace(/(?<![\d.])10 ?\n([−-]?\d{1,2})(?: *\n ?(?=[ ).,;])|(?=[).,;]| *$))/gm, '10^{$1}');
}

/** Brings each way of writing a power or an index in plain text to that of TeX. */
export function withScripts(text: string): string {
  return withoutBoxes(text)
    .replace(SUPERSCRIPTS, (raised) => `^{${raised.normalize('NFKC')}}`)
    .replace(SUBSCRIPTS, (lowered) => `_{${lowered.normalize('NFKC')}}`)
    .replace(MATH_LETTERS, (letter) => letter.normalize('NFKC'))
    .replace(/(?<=\d)\*\*(?=\d)/g, '^')
    .replace(/\p{L}(?=[\dijNMn](?:[,−+-]?[\dijNMn])?\u200b)/gu, (letter) => `${letter}\u200c`)
    .replace(/\u200c([^\u200b]+)\u200b/g, '_{$1}')
    .replace(/[\u200b\u200c\u2061-\u2064]/g, '');
}

/** Words that look like a letter with an index. */
const WORDS = /^(?:[AaIi][mnst]|[Oo][nk]|[Hh]i)$/;
/** Powers that bounds are, whose digits have run together: 10^5 as 105, and 2^30 as 230. */
const POWER_OF_TEN = /(?<![\w.,]\d|[\w.])10([2-9]|1[0-8]|10{2,6}|[−-]\d{1,2})(?![\d^]|[.,]\d{3}| ?[−-]th)/g;
const POWER_OF_TWO = /(?<=< ?)2(1[1-9]|20|3[0-2]|6[0-4])\b|\b2(3[0-2]|6[0-4])(?= ?[−-] ?1\b)/g;
/** Where a statement speaks of bits, more of its bounds are powers of two. */
const BITS = /\bxor\b|bitwise|⊕/i;
const POWER_OF_TWO_IN_BITS = /(?<=< ?)2([3-9]|10|2[1-9])\b(?![.,]\d)|(?<=≤ ?)2(1[5-9]|3[0-2]|6[0-3])\b/g;

/** A power of a number, or a bound of a variable with a subscript. A name such as dfs_order is neither. */
const SCRIPT = /\d\^|\b\p{L}_\S{1,8} ?(?:[≤<]|\\le)|\$[^$\n]*\\[^$\n]*\$|<su[bp]/u;

/** Whether the text has formulas, yet nothing in them is raised or lowered. One that was typed has `<=`. */
function isFlattened(text: string): boolean {
  return !SCRIPT.test(text) && /[≤⩽≦]|[×·⋅*] ?10[1-9]|\b10−\d/.test(text);
}

/** Some pages hold each formula twice, once to be seen and once for screen readers. */
function withoutDoubles(text: string): string {
  const once = text.replace(/(?<![^\s(])([^\s]{0,40}[≤<…][^\s]{1,40})\1(?![^\s),.])/g, '$1');
  return once === text ? text : once.replace(/\b([A-Za-z][ij\d]?|\d+(?:[×·⋅]\d+)?)\1\b/g, '$1');
}

function withIndexes(text: string): string {
  const indexed = [...text.matchAll(/(?<![\p{L}\d])(\p{L})[ij1]\b/gu)].filter(
    ({ 0: name, index }) => !WORDS.test(name) || text[index - 1] === '≤',
  );
  const bases = new Set(indexed.map(([, base]) => base));
  const isSize = (letter: string): boolean => new RegExp(`[≤<] ?${letter}\\b|\\b${letter} ?[≤<,]`).test(text);
  return text.replace(
    /(?<![\p{L}\d'’])(\p{L})(\d{1,2}|\d?\p{L})((?:,(?:[ij\d]|[nmNMW])(?![\p{L}\d])(?<!\d(?=[≤<])))|[−+]1(?!\d))?(?![\p{L}\d])/gu,
    (whole, base: string, index: string, more: string | undefined, at: number) => {
      const endsRun = /(?:…|⋯|\.\.\.)[,<≤+\s]*$/.test(text.slice(Math.max(0, at - 8), at));
      const isIndex = /^[\dij]/.test(index) || (isSize(index) && (endsRun || !WORDS.test(base + index)));
      const isTag = /<\/?$/.test(text.slice(Math.max(0, at - 2), at)) && text[at + whole.length] === '>';
      return bases.has(base) && isIndex && !isTag ? `${base}_{${index}${more ?? ''}}` : whole;
    },
  );
}

/** Raises and lowers again what was copied flat. `readings` says so for each number that it changed. */
export function unflattened(source: string): { text: string; readings: string[] } {
  if (!isFlattened(source)) return { text: source, readings: [] };
  const readings = new Set<string>();
  const raised = (digits: string, base: number, power: string): string => {
    readings.add(`${digits} in the statement is read as ${base}^${power}`);
    return `${base}^{${power}}`;
  };
  const ofTwo = (digits: string, one?: string, other = ''): string => raised(digits, 2, one ?? other);
  const text = withIndexes(withoutDoubles(source))
    .replace(POWER_OF_TEN, (digits, power) => raised(digits, 10, power))
    .replace(POWER_OF_TWO, ofTwo);
  return {
    text: BITS.test(text) ? text.replace(POWER_OF_TWO_IN_BITS, ofTwo) : text,
    readings: [...readings],
  };
}
