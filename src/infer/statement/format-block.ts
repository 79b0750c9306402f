// Reads the picture that some statements draw of their input, such as `N M`, then `A_1 … A_N`.
import { apply, type Expression, fieldOf, mapFields, plusConstant } from '../expression.ts';
import { CLOSE, OPEN, type Paragraph, unmarked } from '../markup/paragraphs.ts';
import type { Outline, OutlineLine, OutlineVariants } from './outline.ts';
import { ofVariables, termOfText } from './terms.ts';
import { DOTS, type Token, tokensOf, variableOf, wordToken } from './tokens.ts';

/** The most values in an item that is repeated, or lines in a row. */
const MAX_PERIOD = 6;

/** Within a sentence, as in "is given as 1 l r" and "contains three integers: 1, l and r". */
const SHOWN_COMMAND = new RegExp(
  `\\b(?:(?:as|form|format|line):?|(?:integers|numbers):) (${OPEN}?\\d${CLOSE}?(?:,? (?:and )?${OPEN}[\\w{}]+${CLOSE})+)`,
  'g',
);

/** A value or a line of the picture, or a run of them that has been found. */
interface Shown {
  /** What is the same in each item of a run. */
  readonly letters: string;
  /** Those of its first variable. */
  readonly subscripts: readonly string[];
  readonly token?: Token;
  readonly line?: readonly Shown[];
  readonly run?: {
    readonly count: Expression | undefined;
    readonly first: number;
    readonly items: readonly Shown[];
  };
}

function termOf(subscript: string | undefined): Expression | undefined {
  const term = termOfText(subscript);
  return term === undefined ? term : ofVariables(term);
}

function lettersOf(items: readonly Shown[]): string {
  return items.map(({ letters }) => letters).join('|');
}

/** The run that the groups make, counted by the subscript in which the first and the last differ. */
function runOf(groups: readonly (readonly Shown[])[]): Shown | undefined {
  const [items = [], lastItems = []] = [groups[0], groups.at(-1)];
  const [start = [], end = []] = [items, lastItems].map(
    (each) => each.find((item) => item.subscripts.length > 0)?.subscripts,
  );
  // No run starts at 11, so a_{11} … a_{1W} has two subscripts.
  const areJoined = /^[\dA-Za-z]1$/.test(start.join()) && /^\w\w$/.test(end.join());
  const [from = [], to = []] = [start, end].map((each) => (areJoined ? [...each.join()] : each));
  const place = from.findIndex((subscript, at) => subscript !== to[at]);
  const [first, last] = [termOf(from[place]), termOf(to[place])];
  if (place < 0) return undefined;
  const isCounted = first !== undefined && last !== undefined;
  const count = isCounted ? plusConstant(apply('-', last, first), 1) : undefined;
  // Where the lists of the rows start at different places, as in a triangle, the first row is not like the
  // others.
  const startsOf = (group: readonly Shown[]): string =>
    String(
      group.flatMap(({ line = [] }) => line.map(({ run }) => [run?.first, typeof run?.count === 'object'])),
    );
  const uncounted = (item: Shown): Shown =>
    item.run ? { ...item, run: { ...item.run, count: undefined } } : item;
  const isRagged = startsOf(items) !== startsOf(lastItems);
  const fullest = isRagged && !items.some(({ line }) => line?.some(({ run }) => run)) ? lastItems : items;
  const alike = isRagged ? fullest.map((item) => ({ ...item, line: item.line?.map(uncounted) })) : items;
  const run = { count, first: typeof first === 'number' ? first : 1, items: alike };
  return { letters: lettersOf(items).replaceAll('|', ' '), subscripts: start, run };
}

/**
 * The groups of `period` items, from `start` on in one direction, that have the same letters as the first.
 */
function groupsFrom(items: readonly Shown[], start: number, period: number, step: 1 | -1): Shown[][] {
  const groups: Shown[][] = [];
  for (let at = start; at >= 0 && at + period <= items.length; at += step * period) {
    const group = items.slice(at, at + period);
    if (
      group.some(({ run, letters }) => run || letters === DOTS) ||
      lettersOf(group) !== lettersOf(groups[0] ?? group)
    )
      break;
    groups.push(group);
  }
  return groups;
}

/**
 * Replaces each stretch round some dots by its run. Undefined if some dots stand for nothing that can be
 * told.
 */
function withDotsFolded(given: readonly Shown[]): Shown[] | undefined {
  const items = given.filter((item, at) => item.letters !== DOTS || given[at - 1]?.letters !== DOTS);
  for (let dots = 0; dots < items.length; dots++) {
    if (items[dots]?.letters !== DOTS) continue;
    const period = Array.from({ length: MAX_PERIOD }, (_, at) => at + 1).find(
      (size) =>
        size <= dots &&
        lettersOf(items.slice(dots - size, dots)) === lettersOf(items.slice(dots + 1, dots + 1 + size)),
    );
    if (!period) return undefined;
    const before = groupsFrom(items, dots - period, period, -1).reverse();
    // After A_{1,N} may come A_{2,1}, which starts another run.
    const after = groupsFrom(items, dots + 1, period, 1).filter(
      (group, at) => at === 0 || !/^\d+$/.test(group[0]?.subscripts.join('') ?? ''),
    );
    const run = runOf([...before, ...after]);
    if (!run) return undefined;
    dots -= before.length * period;
    items.splice(dots, (before.length + after.length) * period + 1, run);
  }
  return items;
}

class FormatReader {
  /** The variables of which the statement's other sentences speak. */
  readonly #mentioned: ReadonlySet<string>;

  constructor(mentioned: ReadonlySet<string>) {
    this.#mentioned = mentioned;
  }

  /** `A_1 A_2 A_3` is a list too, if the statement speaks of A_i and of none of them alone. */
  #folded(given: readonly Shown[]): Shown[] | undefined {
    const items = withDotsFolded(given);
    const isGeneral = ({ token, line, run }: Shown): boolean =>
      token
        ? !!token.subscripts?.length &&
          this.#mentioned.has(`${token.base}_`) &&
          !this.#mentioned.has(variableOf(token))
        : (line ?? run?.items ?? []).every(isGeneral);
    for (let at = 0; items && at < items.length; at++) {
      const groups = groupsFrom(items, at, 1, 1);
      const run = groups.length > 1 && groups.flat().every(isGeneral) && runOf(groups);
      if (run && run.run?.count === groups.length) items.splice(at, groups.length, run);
    }
    return items;
  }

  #shownLine(tokens: readonly Token[]): Shown | undefined {
    if (tokens.every(({ text }) => /^[….:]$/.test(text))) return { letters: DOTS, subscripts: [] };
    const values = tokens.filter(({ text }) => text !== ',');
    if (values.some(({ base, text }) => !base && text !== DOTS)) return undefined;
    const line = this.#folded(
      values.map((token) => ({ letters: token.base ?? DOTS, subscripts: token.subscripts ?? [], token })),
    );
    const letters = [...new Set(line?.flatMap((item) => item.letters.split(' ')))].join(' ');
    return line && { letters, subscripts: line[0]?.subscripts ?? [], line };
  }

  /**
   * `repeated` holds the letters of the variables that the enclosing rows declare, such as L in `a_{1,L_1}`.
   */
  #line(items: readonly Shown[], repeated: ReadonlySet<string>): OutlineLine {
    const nameOf = (token: Token): string =>
      repeated.has(token.base as string) && token.subscripts?.length ? `${token.base}_` : variableOf(token);
    const inRow = (variable: string): Expression => {
      const base = [...repeated].find(
        (each) => variable.startsWith(each) && /^\d+$/.test(variable.slice(each.length)),
      );
      return { field: base ? `${base}_` : variable };
    };
    return {
      kind: 'line',
      parts: items.map(({ token, run }) => {
        if (!run) return { kind: 'value', variable: nameOf(token as Token) };
        const count = run.count === undefined ? undefined : mapFields(run.count, inRow);
        return {
          kind: 'list',
          variables: run.items.map(({ letters }) => `${letters}_`),
          count,
          first: run.first,
        };
      }),
    };
  }

  variants(lines: readonly (readonly Token[])[]): OutlineVariants | undefined {
    const keyed = new Map<string, OutlineLine>();
    for (const [key, ...rest] of lines) {
      const line = rest.length === 0 ? [] : this.#shownLine(rest)?.line;
      if (key && line && isKey(key) && !keyed.has(key.text)) keyed.set(key.text, this.#line(line, new Set()));
    }
    return keyed.size > 1
      ? { kind: 'variants', lines: [...keyed].map(([key, line]) => ({ key, line })) }
      : undefined;
  }

  /** `described` gives what a line such as `query_i` stands for. */
  outline(lines: readonly (readonly Token[])[], described: () => Outline | undefined): Outline | undefined {
    const shown = lines.map((tokens) => this.#shownLine(tokens));
    const items = shown.every((each) => each !== undefined) ? this.#folded(shown) : undefined;
    const outline = items?.map(({ line, run, letters }): Outline[number] | undefined => {
      if (!run) return this.#line(line ?? [], new Set());
      const isPlaceholder =
        !letters.includes(' ') &&
        !run.items[0]?.line?.[0]?.run &&
        (/^(?:case|test|quer|event|op)/i.test(letters) || !this.#mentioned.has(`${letters}_`));
      const repeated = new Set(letters.split(' '));
      const body =
        (isPlaceholder && described()) || run.items.map((item) => this.#line(item.line ?? [], repeated));
      return run.count === undefined ? undefined : { kind: 'rows', count: run.count, first: run.first, body };
    });
    return outline?.every((each) => each !== undefined) ? outline : undefined;
  }
}

function isKey({ kind, text }: Token): boolean {
  return kind === 'number' || kind === 'literal' || /^(?:[+?!-]|\p{Lu}{2,})$/u.test(text);
}

/** Undefined for a line of prose. */
function formatTokens({ kind, text }: Paragraph): Token[] | undefined {
  const tokens = tokensOf(kind === 'verbatim' ? text.replace(/^\s*`([^`]* [^`]*)`\s*$/, '$1') : text);
  const isProse = tokens.some(
    ({ kind, text }) => (kind === 'word' && /^\p{L}?\p{Ll}+$/u.test(text)) || /^[≤<=]$/.test(text),
  );
  return tokens.length > 0 && (kind === 'verbatim' || !isProse) ? tokens : undefined;
}

export function isFormatLine(paragraph: Paragraph): boolean {
  return formatTokens(paragraph) !== undefined;
}

/** The kinds of command that a statement lists, as in "`1 x`: add x", if they are not in a block. */
function commandsIn(paragraphs: readonly Paragraph[]): Token[][] {
  return paragraphs.flatMap(({ text }) => {
    const quoted = [...text.matchAll(/[`"]([^`"]{1,40})[`"]/g)].map(([, command]) => command as string);
    const leading = /^(?:(?:Type|Query) \S+ ?: )?([^:—]{1,60}?) ?(?::|—| - |, for | \(|$)/.exec(
      text.replace(/[`"]/g, ''),
    )?.[1];
    const shown = [...text.matchAll(SHOWN_COMMAND)].map(([, command = '']) =>
      command.replace(/,| and\b/g, ''),
    );
    const tokensIn = (command: string): Token[] =>
      // Only a name that stands alone in a formula may have several letters.
      unmarked(command)
        .replaceAll('$', '')
        .split(/ (?![^{]*\})/)
        .flatMap((each) => tokensOf(`${OPEN}${each}${CLOSE}`));
    // Within quotes, a word or a capital before the names of values is a keyword, as in "A x y".
    const keyed = (command: string): Token[] => {
      const [, key, values = ''] = /^([A-Z]|[A-Za-z]{3,}) (\W?[a-z].*)/.exec(command) ?? [];
      return key ? [{ ...wordToken(key), kind: 'literal' }, ...tokensIn(values)] : tokensIn(command);
    };
    return [
      ...[...(leading ? [leading] : []), ...shown].map(tokensIn),
      ...quoted.filter((each) => each.includes(' ')).map(keyed),
    ].filter(([, ...rest]) => rest.every(({ kind, text }) => kind === 'variable' || text === DOTS));
  });
}

/** The kinds of line that these paragraphs list, if they list any. */
export function variantsIn(
  paragraphs: readonly Paragraph[],
  mentioned: ReadonlySet<string>,
): Outline | undefined {
  const variants = new FormatReader(mentioned).variants(commandsIn(paragraphs));
  return variants && [variants];
}

/** `input` is the section on the input, and `story` is what comes before it. */
export function readFormat(
  input: readonly Paragraph[],
  story: readonly Paragraph[],
  mentioned: ReadonlySet<string>,
): Outline | undefined {
  const blocks: Token[][][] = [[]];
  for (const paragraph of input) {
    const tokens = formatTokens(paragraph);
    if (tokens) blocks.at(-1)?.push(tokens);
    else if (blocks.at(-1)?.length) blocks.push([]);
  }
  const reader = new FormatReader(mentioned);
  const from = (at: number): Outline | undefined => {
    const [block = [], next = []] = blocks.slice(at);
    if (at > 0 && (block.length === 0 || isKey(block[0]?.[0] as Token))) {
      const variants = reader.variants(blocks.slice(at).flat());
      return variants ? [variants] : (variantsIn(input, mentioned) ?? variantsIn(story, mentioned));
    }
    const outline = block.length > 0 ? reader.outline(block, () => from(at + 1)) : undefined;
    // A count alone, and then the format of each thing that it counts.
    const count =
      block.length === 1 && block[0]?.length === 1 && next.length > 0 && termOf(block[0][0]?.text);
    const body = count && fieldOf(count) && from(at + 1);
    return outline && count && body ? [...outline, { kind: 'rows', count, first: 1, body }] : outline;
  };
  return from(0);
}
