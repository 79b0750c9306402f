// What the samples of a word, a list or a grid have in common. A constraint that was not understood is often a
// small syntax, as that of a sum or a path, and to keep these habits keeps much of it.
import { apply, type Expression, fieldsOf, mapFields, type Operation, plusConstant } from '../expression.ts';
import { type Column, columnsOf, nodesOf } from '../layout/columns.ts';
import { lettersText } from '../statement/listings.ts';
import { inBrackets } from '../statement/spellings.ts';
import type { Bounds } from './bounds.ts';
import { type Findings, isAbout } from './findings.ts';
import { I, type ItemPlace, item, J, keepItemRule, listsAround, TOTAL } from './items.ts';
import { alphabetOf } from './patterns.ts';

/** With more sorts, a few samples show too few of the pairs that are allowed. */
const MOST_SORTS = 10;
/** Fewer steps are often alike by chance. */
const FEWEST_STEPS = 6;
const FEWEST_WORDS = 3;
const MOST_KINDS = 4;
const SPEAKS_OF_SUM = /\b(?:sums?|total)\b(?!.*\b(?:test ?cases|queries|sets)\b)|\+ ?(?:…|\.\.\.)/;

/** A whole alphabet is one sort, and any other character is a sort by itself. */
function sortOf(letter: string): string {
  return lettersText(alphabetOf(letter)) || inBrackets(letter);
}

function anyOf(sorts: readonly string[]): string {
  return `[${[...new Set(sorts)].join('')}]`;
}

function countOf(word: readonly string[], sort: string): number {
  return word.filter((each) => each === sort).length;
}

/** Which sorts start and end it, which follow one another, which signs it always has, and in what order. */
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
    const counts = words.map((word) => countOf(word, sort));
    if (words.length > 1 && counts.every((count) => count === 1))
      keep(`^[^${sort}]*[${sort}][^${sort}]*$`, `has exactly one of [${sort}]`);
    else if (!counts.includes(0)) keep(`[${sort}]`, `has at least one of [${sort}]`);
  }
  const singles = sorts.filter((sort) => words.every((word) => countOf(word, sort) === 1));
  const [order = '', other] = new Set(
    words.map((word) => word.flatMap((sort) => (singles.includes(sort) ? `[${sort}]` : [])).join('.*')),
  );
  if (words.length > 1 && singles.length > 1 && !other)
    keep(order, `has ${order.replaceAll('].*[', '] before [')}`);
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

/** That it starts or ends with one of the words that the statement quotes, as with a suffix of a language. */
function keepQuotedEnds(column: Column, texts: readonly string[], findings: Findings): void {
  const quoted = findings.claims[0]?.quotedWords.filter((word) => /^\w+$/.test(word)) ?? [];
  // A statement also quotes whole samples, to explain them.
  const affixes = quoted.filter((word) => !texts.includes(word));
  if (affixes.length === 0 || new Set(texts).size < FEWEST_WORDS) return;
  const any = `(?:${affixes.join('|')})`;
  for (const [pattern, verb] of [
    [`^${any}`, 'starts'],
    [`${any}$`, 'ends'],
  ] as const)
    if (texts.every((text) => new RegExp(pattern).test(text)))
      findings.spell(column, pattern, `${verb} with a word that the statement quotes`, true);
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
  keepQuotedEnds(column, texts, findings);
}

/** That no item of a list is above, or below, any of an earlier list, where some sample has the two touch. */
export function guessOrderOfLists(column: Column, earlier: readonly Column[], findings: Findings): void {
  const isItem = ({ kind, table }: Column): boolean => kind === 'int' && table.depth === 2;
  const others = earlier.filter((other) => isItem(other) && other.table !== column.table);
  for (const other of isItem(column) ? others : []) {
    const [own, its] = [findings.evidence.range(column), findings.evidence.range(other)];
    if (own[0] >= its[1] + 2 || its[0] >= own[1] + 2 || own[0] === own[1] || its[0] === its[1]) continue;
    for (const [low, high] of [
      [other, column],
      [column, other],
    ] as const)
      keepItemRule(
        { op: '<=', of: [item(low, I), item(high, J)] },
        `no ${low.name} is above any ${high.name}`,
        findings,
        true,
      );
  }
}

/** That a number which starts each row, and has few values, tells kinds of row apart and has no others. */
export function guessKinds(column: Column, bounds: Bounds, { evidence }: Findings): void {
  const [first, second] = columnsOf(evidence.layout.cases.blocks).filter(
    ({ table }) => table === column.table,
  );
  if (column !== first || !second || column.kind !== 'int' || column.table.depth !== 2) return;
  const [least, most] = evidence.range(column);
  const isKind =
    least >= 0 && most <= MOST_KINDS && evidence.rows(column.table).length > 2 * (most - least + 1);
  // A number that is said to be at most n names a row or a node.
  const isOpen = bounds.isGuessed(column) || fieldsOf(bounds.bound(column, 1)).length === 0;
  if (!isKind || !isOpen) return;
  bounds.guess(column, 0, least);
  bounds.guess(column, 1, most);
}

/** That a list moves in steps of one size, and that it has as many of its one negative value in each sample. */
export function guessListHabits(column: Column, findings: Findings): void {
  const { name, kind, table, values } = column;
  if (kind !== 'int' || table.depth !== 2) return;
  const lists = Array.from(findings.evidence.groups(table), ([first, end]) => [
    ...values.subarray(first, end),
  ]);
  const steps = lists.flatMap((list) =>
    list.slice(1).map((value, at) => Math.abs(value - (list[at] as number))),
  );
  const [step = 0] = steps;
  const gap = apply('abs', apply('-', item(column, plusConstant(I, 1)), item(column, I)));
  if (steps.length >= FEWEST_STEPS)
    keepItemRule({ op: '=', of: [gap, step] }, `neighbours in ${name} differ by ${step}`, findings, true);
  const marks = lists[0]?.filter((value) => value < 0).length ?? 0;
  if (marks === 0 || findings.evidence.range(column)[0] !== -1) return;
  const counted = {
    relation: { op: '=', of: [item(column, I), -1] },
    ofTotal: { op: '=', of: [TOTAL, marks] },
  } as const;
  keepItemRule(counted, `the number of items of ${name} that are -1 is ${marks}`, findings, true);
}

/** How the sum of a list compares with each single number, and which other list has the same sum, where a sentence speaks of a sum. */
export function guessTotals(column: Column, columns: readonly Column[], findings: Findings): void {
  const { cases } = findings.evidence.layout;
  const isSaid = findings.claims.some(({ text, isHint }) => !isHint && SPEAKS_OF_SUM.test(text));
  if (!isSaid || column.kind !== 'int' || column.table.parent !== cases.table) return;
  const counts = nodesOf([cases]).flatMap((node) => ('count' in node ? fieldsOf(node.count) : []));
  const singles = columns.filter(
    (each) => each.kind === 'int' && each.table === cases.table && !counts.includes(each),
  );
  const sum = apply<Column>('sum', { field: column });
  const lists = columns
    .slice(0, columns.indexOf(column))
    .filter((each) => each.kind === 'int' && each.table.parent === cases.table);
  const relations: Operation<Column>[] = [
    ...singles.flatMap((field): Operation<Column>[] => [
      { op: '<=', of: [{ field }, sum] },
      { op: '<=', of: [sum, { field }] },
    ]),
    ...lists.map((field): Operation<Column> => ({ op: '=', of: [apply('sum', { field }), sum] })),
  ];
  for (const relation of relations)
    if (findings.evidence.holds(relation, cases.table))
      findings.require(cases.table, relation, [], { isGuess: true });
}

/** What the samples of a grid may have in common, where a sentence about it was not understood. */
export function guessItemRules(column: Column, findings: Findings): void {
  const { name, kind, values, tokens } = column;
  const lists = listsAround(column);
  const equal = (one: Expression<ItemPlace>, other: Expression<ItemPlace>, text: string): boolean =>
    keepItemRule({ op: '=', of: [one, other] }, `${name} ${text}`, findings, true);
  if (lists.length + Number(kind === 'word') !== 2 || values.length === 0) return;
  const { bytes } = findings.evidence.layout.tokens;
  const corner =
    kind === 'word' ? bytes[findings.evidence.layout.tokens.start(tokens[0] as number)] : values[0];
  const first = lists.map(({ firstIndex = 1 }) => firstIndex);
  const rows = nodesOf([findings.evidence.layout.cases]).find(
    (node) => 'count' in node && node.table === lists[0],
  );
  const [height, width] = [rows && 'count' in rows ? rows.count : 0, column.length ?? 0].map((size) =>
    mapFields(size, (field) => item(field)),
  ) as [Expression<ItemPlace>, Expression<ItemPlace>];
  const sides = {
    top: item(column, 1, J),
    bottom: item(column, height, J),
    left: item(column, I, 1),
    right: item(column, I, width),
  };
  if (kind === 'word' && column.length !== undefined)
    for (const [side, cells] of Object.entries(sides))
      equal(cells, corner as number, `has one letter all along its ${side} side`);
  const isSymmetric = equal(item(column, I, J), item(column, J, I), 'is symmetric');
  if (!(isSymmetric && equal(item(column, I, I), corner as number, 'has one value along its diagonal')))
    equal(item(column, first[0] ?? 1, first[1] ?? 1), corner as number, 'always starts with the same value');
}
