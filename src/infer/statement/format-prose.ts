// Reads the layout from sentences such as "Each of the next m lines contains two integers u and v".
import { isDeepStrictEqual } from 'node:util';
import { type Expression, fieldOf } from '../expression.ts';
import { isNamed, type Outline, type OutlineLine, type OutlineList, type OutlineValue } from './outline.ts';
import { grammar, mentionsIn, NUMBER_WORDS, Wording } from './phrases.ts';
import { GROUP, NOUN } from './subjects.ts';
import { ofVariables } from './terms.ts';
import { tokensOf } from './tokens.ts';

const COUNT = `(TERM|${NUMBER_WORDS.join('|')})`;
const ROWS = grammar(
  `(?:\\b(?:next|following|subsequent|remaining|first|last|then|follows?|followed by|are|contains?|of|given in|on|
  after (?:that|this|them)) (?:, )?|^)(?:the )?(?:exactly )?${COUNT}
  (?:(?:more |other |following |next |subsequent )?(?:lines|rows|(?<!one )line) |
  (?=(?:[a-z]+ ){1,3}(?:, )?(?:one|each) (?:per|(?:on|in) an?(?: separate| new)?) line ))`,
  '',
);
/** Goes on about the rows that the sentence before has counted. */
const EACH_ROW = grammar(
  `(?:VAR th (?:\\( FORMULA \\) )?(?:(?:of|from) (?:them|these|the|those|which)|line|one|row|such|
  \\w+(?= contains))|
  \\b(?:each|every) (?:of (?:them|these|those|which|the lines)|line|one|row|such|
  \\w+ is (?:described|given|written)(?= (?:by|with|(?:in|on) (?:a|one)) ))|
  ^(?:each|it|this line|the description(?: of each \\w+)?|\\w+ VAR)
  (?=(?:contains|consists of|is \\w+ (?:by|with)) (?:exactly )?${COUNT}))\\b`,
  '',
);
const LINE = grammar(
  `\\b(?:first|second|third|fourth|fifth|next|following|last|final|only|single|one|a)
    (?:\\w+ )?(?:line|row)\\b|^the (?:\\w+ )?(?:input )?line(?= contains)|^you are given(?= ${COUNT} ${NOUN})|
    ^the (?:first|second|third|fourth|next|last) one(?= contains)|
    ^the description of (?:[a-z]+ |VAR ){1,4}(?:starts|begins) with|^each of the (?:next|following|remaining) lines|
    ^(?:the )?(?:first|second|third|input(?: data| file)?|(?:first|only) string|
    each (?:test ?)?case(?: description)?)
    (?:will )?(?:contains?|consists? of|is|starts with) (?!(?:\\S+ ){0,2}(?:test|cases|lines))`,
  '',
);
const ORDINAL_LINE = /^the (?:second|third|fourth|next|last) line (?:contains|has|consists) /;
const COUNTED = grammar(
  `(?:${COUNT}|\\ban?) (?:(?!(?:of|th|lines?|contains?|in|is|are|the|where|and (?:an?|one|two|three)) )[a-z]+ |
  FORMULA ){0,4}?(pairs|${NOUN}|symbols?) `,
  '',
);
/** Where a sentence goes on to describe another line. */
const NEXT_CLAUSE = grammar(
  `(?:[,;]| and|(?<=\\))) (?=(?:[Tt]he (?:second|third|fourth|next|last) (?:line|one|contains)|
  [Ee]ach of the (?:next|following)) )|,? followed by (?=a line )`,
  '',
);
const LISTED_LINES =
  /^(?:the )?(?:(first|second) , )?(?:first|second|third) and (?:the )?(?:second|third|fourth) lines? (?:of (?:the )?input )?(?=contain )/;
const LISTS_NAMED = grammar('\\b(?:arrays|sequences|lists|permutations) VAR (?:, VAR )*(?:, )?and VAR ', '');
const OF_ONE_KIND = /\bof the (?:first|second|third|fourth) (?:type|kind)\b/;
const GOES_ON = /^(?:[a-z ]*\b(?:is|are) followed by|after (?:that|it|this)|then|next) (?:, )?(?:follows? )?/;
const SEQUENCE = grammar('^(?:contains|has|is|consists of) (?:an?|the) (?:array|permutation) VAR ', '');
const LIKE_THE_LAST =
  /\bin the same (?:format|way|manner) (?:\. )?$|\bline (?:analogously|similarly) contains /;
const STRING_FIRST = /^ ?(?:[a-z]+ ){0,4}(?:string|word) /;
/** What follows the names only says what they mean. */
const DESCRIPTION = /(?:where|—|-(?= the )|denoting|indicating|representing|describing|which) .*/;
const INTRODUCED = grammar(`^ ?(?:(?:[a-z]+|TERM|[,:]) ){1,8}?${NOUN} (${GROUP})(?!${NOUN})`, '');
export const CASES_COUNTED = grammar(
  `(?:number|amount) of (?:test ?|input )*(?:cases|data ?sets|scenarios)|number test cases|test ?cases follow|
    (?:number|amount) of (?:tests|sets of input)`,
  'i',
);
export const CASES = grammar(
  `${CASES_COUNTED.source}|first line of (?:(?:each|a) test ?case|(?:each|the|a) query)|
    ^each description (?:contains|consists of) \\w+ lines`,
  'i',
);

type Part = OutlineValue | OutlineList;

function widthOf(parts: readonly Part[]): Expression | undefined {
  const [first, other] = parts;
  return first?.kind === 'list' && !other ? first.count : parts.length;
}

/** "The line contains the integers a_i" gives a list, and leaves its length to the tests. */
function withItemsAsList(line: OutlineLine): OutlineLine {
  const [only, other] = line.parts;
  return only?.kind === 'value' && !other && only.variable.endsWith('_') && !only.isString
    ? { ...line, parts: [{ kind: 'list', variables: [only.variable], count: undefined, first: 1 }] }
    : line;
}

class ProseReader {
  readonly items: Outline[number][] = [];
  readonly #declared = new Set(['i', 'j']);
  readonly #rowNames: string[] = [];
  /** Rows have been counted, and what they hold is still to come. */
  #pending: Expression | undefined;
  readonly #keepsUntoldLines: boolean;
  readonly #variants: () => Outline | undefined;

  constructor(variants: () => Outline | undefined, keepsUntoldLines: boolean) {
    this.#variants = variants;
    this.#keepsUntoldLines = keepsUntoldLines;
  }

  #countOf(phrase: Wording, text = ''): Expression | undefined {
    const term = phrase.termIn(text);
    if (term === undefined) return NUMBER_WORDS.indexOf(text) + 1 || undefined;
    return ofVariables(term);
  }

  /** The variables that a text is the first to name. Those in its brackets count only if it has no other. */
  #newIn(phrase: Wording, text: string, expected: number): { variable: string; first?: number }[] {
    const namesakes = (variable: string): string[] => [variable, variable.replace(/_$/, ''), `${variable}_`];
    const named = (part: string, withFormulas: boolean, spellingsOf = namesakes) =>
      phrase.piecesIn(part).flatMap((piece) => {
        const run = piece.tokens.find((token) => token.run)?.run;
        if (piece.relations && !run && !withFormulas) return [];
        const first = run && (Number(run.first) || Number(run.first !== '0'));
        const isNew = (variable: string): boolean =>
          !spellingsOf(variable).some((each) => this.#declared.has(each)) && !variable.startsWith('the');
        return mentionsIn(piece).flatMap(({ variable }) => (isNew(variable) ? { variable, first } : []));
      });
    // "The integer |s|" is the length of a word that is yet to come, and has no name of its own.
    if (expected === 1 && phrase.piecesIn(text)[0]?.tokens[0]?.text === '|') return [];
    const unbracketed = text.replace(/\([^()]*\) /g, '');
    const tries = [
      named(unbracketed.replace(DESCRIPTION, ''), false),
      named(unbracketed, false),
      named(text, true),
      // Where the names fall short of the count, r_i is not the r of an earlier line.
      ...(expected > 1 ? [named(unbracketed.replace(DESCRIPTION, ''), false, (variable) => [variable])] : []),
      // A name that follows its noun, as in "the string t", may be one that an earlier line has too.
      named(INTRODUCED.exec(unbracketed)?.[1] ?? '', false, () => []),
    ].map((some) =>
      some
        .filter(({ variable }, at) => some.findIndex((each) => each.variable === variable) === at)
        // In "the sequence a: a_1, …, a_n", the a is not a value before its items.
        .filter(
          ({ variable }) =>
            !some.some((each) => each.variable === `${variable}_` && each.first !== undefined),
        ),
    );
    const isEnough = (some: (typeof tries)[number]): boolean =>
      some.length >= expected || some.some(({ first }) => first !== undefined);
    return tries.find(isEnough) ?? tries.find(({ length }) => length > 0) ?? [];
  }

  /** A run `a_1, …, a_n` has n items, if an earlier line has the n. */
  #lengthOfRun(phrase: Wording, text: string): Expression | undefined {
    const { first, last = '' } =
      phrase
        .piecesIn(text)
        .flatMap(mentionsIn)
        .find(({ last }) => last) ?? {};
    return first === '1' && !/^[ij]$/.test(last) && this.#declared.has(last) ? { field: last } : undefined;
  }

  /** Where the text is about so many `lines`, and names a list for each, it gives all those lists. */
  #parts(phrase: Wording, text: string, lines?: Expression): Part[] {
    const [said = '', counted, noun = ''] = COUNTED.exec(text) ?? [];
    const count = this.#countOf(phrase, counted);
    const expected = typeof count === 'number' && count <= NUMBER_WORDS.length ? count : 1;
    // In "the elements of P: two integers a and b", the names are those that follow the count.
    const [, lead = ''] = expected > 1 ? (/^(.* : )/.exec(text.slice(0, text.indexOf(said))) ?? []) : [];
    const named = this.#newIn(phrase, text.slice(lead.length), expected);
    const isString =
      (said
        ? /string|word/.test(text.slice(0, text.indexOf(said) + said.length))
        : STRING_FIRST.test(text)) && !/^(?:strings|words)$/.test(noun);
    const countsItself = named.some(({ variable }) => variable === fieldOf(count));
    const isList =
      !isString && count !== undefined && (typeof count !== 'number' || (count > named.length && count > 1));
    for (const { variable } of named) this.#declared.add(variable);
    const values = (some: typeof named): Part[] => some.map(({ variable }) => ({ kind: 'value', variable }));
    const list = (some: typeof named, length: Expression | undefined): Part => ({
      kind: 'list',
      variables: Array.from({ length: noun === 'pairs' ? 2 : 1 }, (_, at) => some[at]?.variable ?? ''),
      count: length,
      first: some[0]?.first ?? 1,
    });
    // "An integer k, followed by k integers".
    const runAt = named.findIndex(({ first }) => first !== undefined);
    if (!isString && (isList ? countsItself : runAt > 0)) {
      const at = runAt > 0 ? runAt : named.findIndex(({ variable }) => variable === fieldOf(count)) + 1;
      return [...values(named.slice(0, at)), list(named.slice(at), undefined)];
    }
    // Two values with no names are mostly the ends of an edge or a range, and no list.
    if (isList && count === 2 && named.length === 0 && noun !== 'pairs')
      return values([{ variable: '' }, { variable: '' }]);
    // In "n integers, the coefficients of P: a_1, …, a_n", the run is what names the items.
    const items = runAt > 0 && noun !== 'pairs' ? named.slice(runAt) : named;
    if (isList && items.length === lines && LISTS_NAMED.test(text))
      return items.map((each) => list([each], count));
    if (isList || (!isString && (runAt === 0 || SEQUENCE.test(text))))
      return [
        list(items, isList ? count : lines === undefined ? this.#lengthOfRun(phrase, text) : undefined),
      ];
    if (isString && !/ and /.test(text))
      return [{ kind: 'value', variable: named[0]?.variable ?? '', isString }];
    const most = / single /.test(said) ? 1 : count;
    const isCountedAlone =
      typeof most === 'number' &&
      !grammar('VAR (?:, )?and $', '').test(text.slice(0, text.indexOf(said))) &&
      !grammar(`(?:and|,|by) (?:an?|one|two) (?:\\w+ ){0,2}${NOUN} VAR`, '').test(text);
    return values(
      named.length > 0 ? named.slice(0, isCountedAlone ? most : undefined) : said ? [{ variable: '' }] : [],
    );
  }

  #add(given: Outline[number], count: Expression | undefined): void {
    const line = count === undefined && given.kind === 'line' ? withItemsAsList(given) : given;
    this.items.push(count === undefined ? line : { kind: 'rows', count, first: 1, body: [line] });
    this.#pending = undefined;
    if (count !== undefined && line.kind === 'line')
      this.#rowNames.push(
        ...line.parts.flatMap((part) =>
          part.kind === 'value' && !part.variable.endsWith('_') ? part.variable : [],
        ),
      );
  }

  /** One sentence may count the values of each row, and leave it to the next to name them. */
  #nameLastRows(phrase: Wording, text: string): void {
    const rows = this.items.at(-1);
    const [line] = rows?.kind === 'rows' && this.#pending === undefined ? rows.body : [];
    if (rows?.kind !== 'rows' || line?.kind !== 'line' || line.parts.some(isNamed)) return;
    const parts = this.#parts(phrase, text);
    if (parts.some(isNamed) && isDeepStrictEqual(widthOf(parts), widthOf(line.parts)))
      this.items.splice(-1, 1, { ...rows, body: [{ kind: 'line', parts }] });
  }

  /** Lines that are described together have one of the values each, or else the same. */
  #addListedLines(parts: readonly Part[], count: number): void {
    this.finish();
    if (parts.length !== count)
      this.#add(parts.length > 0 ? { kind: 'line', parts } : { kind: 'any' }, count);
    else for (const part of parts) this.#add({ kind: 'line', parts: [part] }, undefined);
  }

  /** "It is followed by k integers" goes on with the line that has the k. */
  #continueLastRows(phrase: Wording, text: string): boolean {
    const rows = this.items.at(-1);
    const [line, other] = rows?.kind === 'rows' ? rows.body : [];
    const count = fieldOf(this.#countOf(phrase, COUNTED.exec(text)?.[1]));
    const isCounter = (part: Part): boolean => part.kind === 'value' && part.variable === count;
    if (rows?.kind !== 'rows' || line?.kind !== 'line' || other || !line.parts.some(isCounter)) return false;
    if (line.parts.some(({ kind }) => kind === 'list')) return false;
    const parts = [...line.parts, ...this.#parts(phrase, text)];
    this.items.splice(-1, 1, { ...rows, body: [{ kind: 'line', parts }] });
    return true;
  }

  /** Rows that were counted and never described are lines of whatever the tests show. */
  finish(): void {
    if (this.#pending !== undefined) this.#add({ kind: 'any' }, this.#pending);
  }

  /** If such rows end the input, they are the commands that the statement lists, if it lists any. */
  end(): void {
    if (this.#pending !== undefined) this.#add(this.#variants()?.[0] ?? { kind: 'any' }, this.#pending);
  }

  read(sentence: string): void {
    const phrase = new Wording(tokensOf(sentence));
    const { text } = phrase;
    const [listed, third] = LISTED_LINES.exec(text) ?? [];
    if (listed) {
      this.#addListedLines(this.#parts(phrase, text.slice(listed.length)), third ? 3 : 2);
      return;
    }
    const [rows, line] = [ROWS.exec(text), LINE.exec(text)];
    if (!rows && !line && GOES_ON.test(text) && this.#continueLastRows(phrase, text.replace(GOES_ON, '')))
      return;
    const isRows =
      rows &&
      !(line && line.index < rows.index) &&
      (!/^each \w+ contains|described|consist(?:s|ing) of|given in/.test(text.slice(0, rows.index + 9)) ||
        text.startsWith(', each ', rows.index + rows[0].length));
    const eachRow = EACH_ROW.exec(text);
    if (eachRow && !isRows) this.#nameLastRows(phrase, text.slice(eachRow.index + eachRow[0].length));
    const start = isRows ? rows : this.#pending !== undefined && eachRow ? eachRow : line;
    // "A line of the first type" is one of the commands, which are read apart.
    if (!start || (start === line && OF_ONE_KIND.test(text) && this.#variants())) return;
    const count = isRows ? this.#countOf(phrase, rows[1]) : start === eachRow ? this.#pending : undefined;
    if (start === line && !/\b(?:case|query|block|description)/.test(text)) this.finish();
    // The names of one block's rows may be used again for the next.
    if (isRows && /\b(?:contains?|has|have|lines follow) /.test(text))
      for (const name of this.#rowNames.splice(0)) this.#declared.delete(name);
    const keyed =
      count !== undefined && /quer|operation|event|command|types?\b|format/.test(text) && this.#variants();
    const [before, after] = [text.slice(0, start.index), text.slice(start.index + start[0].length)];
    // "There are two integers n and m in the first line" tells what a line holds before it names the line.
    const isToldFirst = start === line && COUNTED.test(before) && /\b(?:in|on) the $/.test(before);
    const parts = keyed ? [] : this.#parts(phrase, isToldFirst ? before + after : after, count);
    const last = this.items.at(-1);
    const isAgain = start === line && LIKE_THE_LAST.test(text) && !COUNTED.test(text);
    const isUntold = this.#keepsUntoldLines && start === line && ORDINAL_LINE.test(text);
    const isOneValue = start === line && /^the description/.test(text) && parts.length === 1;
    if (keyed) this.items.push({ kind: 'rows', count, first: 1, body: keyed });
    else if (isAgain && last?.kind === 'line') this.#add(last, undefined);
    else if (parts.length === count && parts.every(({ kind }) => kind === 'list'))
      this.#addListedLines(parts, count);
    else if (isOneValue) this.items.push({ kind: 'line', parts });
    else if (parts.length > 0) this.#add({ kind: 'line', parts }, count);
    else if (isUntold) this.#add({ kind: 'any' }, undefined);
    else this.#pending = count ?? this.#pending;
  }
}

/**
 * `variants` gives the kinds of command that the statement lists. A sentence that does not tell what values
 * its line has may announce the next, or be all that is said of the line: `keepsUntoldLines` takes it for
 * that. Undefined if no line is described.
 */
export function readProse(
  sentences: readonly string[],
  variants: () => Outline | undefined,
  keepsUntoldLines: boolean,
): Outline | undefined {
  const reader = new ProseReader(variants, keepsUntoldLines);
  for (const clause of sentences.flatMap((each) => each.split(NEXT_CLAUSE))) reader.read(clause);
  reader.end();
  const [first, ...rest] = reader.items;
  const [total, more] = first?.kind === 'line' ? first.parts : [];
  if (!first || !sentences.some((each) => CASES.test(each)) || total?.kind !== 'value' || more)
    return first && reader.items;
  // "Each of the next t lines" has counted the cases itself.
  const [only] = rest;
  const isCounted = rest.length === 1 && only?.kind === 'rows' && fieldOf(only.count) === total.variable;
  return isCounted
    ? reader.items
    : [first, { kind: 'rows', count: { field: total.variable }, first: 1, body: rest }];
}
