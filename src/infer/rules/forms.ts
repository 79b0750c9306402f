// What a statement promises of a whole word or list, such as that it is a palindrome. The words of a sentence
// tell the property, and the samples tell which fields have it.
import { fieldOf, isOperation, type Operation } from '../expression.ts';
import { formSource } from '../form-rule.ts';
import type { FormRule, ParentNotation } from '../inferred-shape.ts';
import { type Column, columnsOf, memberColumns, nodesOf } from '../layout/columns.ts';
import { ALPHABETS } from '../statement/listings.ts';
import type { Bounds } from './bounds.ts';
import type { Claim } from './claims.ts';
import { signMeant } from './counts.ts';
import type { Evidence } from './evidence.ts';
import { type Findings, isAbout } from './findings.ts';
import { onlyColumn, type Structures } from './structures.ts';

/** The shape has yet to give the rows their name. */
export interface FoundForm extends Omit<FormRule, 'fields'> {
  readonly columns: readonly Column[];
  readonly text: string;
}

/** The fields of a case that a sentence may be about. */
interface Fields {
  readonly words: readonly Column[];
  readonly lists: readonly Column[];
  readonly grids: readonly Column[];
  /** The two ends of some edges, and the number of nodes. */
  readonly graphs: readonly (readonly Column[])[];
}

interface Form {
  readonly form: FormRule['form'];
  readonly said: RegExp;
  readonly takes: (fields: Fields) => readonly (readonly Column[])[];
  /** For the report, where $0, $1 and $2 are the fields, $all lists them, and $sign is the first of its signs. */
  readonly says: string;
  /** That a few samples have it is no sign that every input does. */
  readonly isCommonByChance?: boolean;
  /** The ways to write it, the narrowest first. */
  readonly notations?: (
    tests: readonly string[],
    claim?: Claim,
  ) => readonly Pick<FormRule, keyof ParentNotation | 'signs' | 'hasGaps' | 'isFlat'>[];
}

const singly = (columns: readonly Column[]): Column[][] => columns.map((column) => [column]);
/** The later of the two comes first, since that is the one to be mended. */
const inPairs = (columns: readonly Column[]): Column[][] =>
  columns.flatMap((later, at) => columns.slice(0, at).map((earlier) => [later, earlier]));
const ROOT_MARKS = [0, -1, 'itself'] as const;

const FORMS: readonly Form[] = [
  {
    form: 'balanced',
    said: /\ban? (?:regular|balanced|correct|valid) (?:bracket|parenthes[ei]s) sequence|(?:brackets|parentheses)\b.* are (?:\w+ly )?(?:matched|balanced)/,
    takes: ({ words }) => singly(words),
    says: 'the brackets of $0 are balanced',
    notations(words, claim) {
      const ways = claim ? [{}] : [{ isFlat: true }, {}];
      return words.some((word) => word.includes('(')) ? ways : [];
    },
  },
  {
    form: 'palindrome',
    said: /\bis a palindrome/,
    takes: ({ words }) => singly(words),
    says: '$0 is a palindrome',
  },
  {
    form: 'powersOfTwo',
    said: /\b(?:is an? (?:\w+ )?power|are (?:\w+ )?powers) of (?:two|2)\b/,
    takes: ({ lists }) => singly(lists),
    says: 'each $0 is a power of two',
  },
  {
    form: 'noCommonDivisor',
    said: /\b(?:greatest common divisor|GCD|gcd)\b.* (?:is|equals|=) (?:equal to )?1\b/,
    takes: ({ lists }) => singly(lists),
    says: 'the items of $0 have no common divisor',
    isCommonByChance: true,
  },
  {
    form: 'laterWord',
    said: /\bis (?:strictly )?lexicographically (?:less|smaller) than (?!or )/,
    takes: ({ words }) => inPairs(words),
    says: '$1 comes before $0 in the dictionary',
    isCommonByChance: true,
  },
  {
    form: 'noEarlierWord',
    said: /\bis lexicographically (?:not? (?:bigger|greater|larger) than|(?:less|smaller) than or equal)/,
    takes: ({ words }) => inPairs(words),
    says: '$1 does not come after $0 in the dictionary',
    isCommonByChance: true,
  },
  {
    form: 'rearranged',
    said: /\bis a (?:permutation|rearrangement) of (?:the array )?[A-Za-z]\.?$|\bequal as multisets\b|\bcontains all (?:the )?(?:numbers|elements) of\b/,
    takes: ({ lists }) => inPairs(lists),
    says: '$0 has only items of $1, each no more often',
  },
  {
    form: 'dealtOut',
    said: /\b(?:[Ee]ach|[Ee]very) (?:number|integer|value) (?:from|between) 1 (?:to|and) \w (?:appears|occurs) exactly once\b/,
    takes: ({ lists }) => (lists.length > 1 && lists.every(({ table }) => table.depth === 2) ? [lists] : []),
    says: '$all together hold each value from 1 up once',
    notations: () => [{}, { hasGaps: true }],
  },
  {
    form: 'subsequence',
    said: /\bis a subsequence of\b|\bcan be obtained (?:from \w )?by (?:removing|deleting)\b/,
    takes: ({ words }) => inPairs(words),
    says: '$0 is a subsequence of $1',
  },
  {
    form: 'parents',
    said: /\b(?:defines?|encodes?|describes?|forms?) (?:an?|some) (?:(?:correct|valid|rooted) )*tree\b|\b(?:reach|get to|go to) (?:any|every) \w+ from (?:any|every)\b/,
    takes: ({ lists }) => singly(lists),
    says: '$0 gives the parents in a tree',
    notations: () => [
      {},
      ...[true, false].flatMap((isRootFirst) => ROOT_MARKS.map((rootMark) => ({ rootMark, isRootFirst }))),
    ],
  },
  {
    form: 'parents',
    said: /\b(?:defines?|encodes?|describes?|forms?) (?:an?|some) (?:\w+ )?forest\b|\bthere (?:is|are|will be) no (?:\w+ )?cycles\b/,
    takes: ({ lists }) => singly(lists),
    says: '$0 gives the parents in a forest',
    notations: () => ROOT_MARKS.map((rootMark) => ({ rootMark, hasSeveralRoots: true })),
  },
  {
    form: 'connected',
    said: /\b(?:cell|square)s?\b.* (?:(?:is|are) (?:connected|reachable from (?:any|each|every))|can be reached from (?:any|each|every))\b/,
    takes: ({ grids }) => singly(grids),
    says: 'the cells of $0 with $sign are connected',
    isCommonByChance: true,
    notations(rows, claim) {
      const signs = [...new Set(rows.join(''))];
      const meant = claim
        ? signMeant(claim.text.replace(/ (?:cell|square)s?\b.*/, ''), signs, claim.legend)
        : [];
      return signs.length === 2
        ? meant.map((sign) => ({ signs: sign + signs.find((each) => each !== sign) }))
        : [];
    },
  },
  {
    form: 'border',
    said: /\b(?:[Aa]ll|[Ee]ach|[Ee]very)\b.* (?:perimeter|border|boundary)\b|\bsurrounded (?:by|with) walls/,
    takes: ({ grids }) => singly(grids),
    says: 'the border of $0 is all $sign',
    notations: ([firstRow = '']) => [{ signs: firstRow.charAt(0) }],
  },
  {
    form: 'path',
    said: /\b(?:path|route|way|possible)\b.* (?:from (?:\w+ )?1 to (?:\w+ )?[Nn]|to (?:\w+ )?[Nn] from (?:\w+ )?1)\b|\b(?:[Vv]ertex|[Nn]ode|[Cc]ity) [Nn] (?:is reachable|can be reached) from (?:\w+ )?1\b/,
    takes: ({ graphs }) => graphs,
    says: 'the edges ($0, $1) lead from node 1 to node $2',
    isCommonByChance: true,
  },
];
const DENIES =
  /\b(?:not|no|if|whether|might|may)\b(?! necessar| (?:\w+ )?cycles| (?:bigger|greater|larger) than)/;
const BRACKET_COUNTS = /consisting of .*opening.* closing/;
export const SAYS_MORE = /\b(?:and|such that)\b/;

function fieldsIn(
  isMeant: (column: Column) => boolean,
  structures: Structures,
  bounds: Bounds,
  { layout }: Evidence,
): Fields {
  const { table, blocks } = layout.cases;
  const repeats = structures.repeats.filter((node) => node.table.parent === table);
  const isPlain = (column: Column): boolean =>
    column.kind === 'int' &&
    !structures.decides([column]) &&
    bounds.range(column).every(Number.isSafeInteger);
  return {
    words: columnsOf(blocks).filter((each) => each.kind === 'word' && each.table === table && isMeant(each)),
    lists: repeats.flatMap((node) => onlyColumn(node) ?? []).filter((each) => isPlain(each) && isMeant(each)),
    grids: repeats
      .flatMap((node) => (node.kind === 'rows' && onlyColumn(node)) || [])
      .filter((each) => each.kind === 'word' && isMeant(each)),
    graphs: repeats.flatMap((node) => {
      const [start, end] = memberColumns(node);
      const nodes = end && bounds.has(end, 1) && fieldOf(bounds.bound(end, 1));
      return start && end && nodes && nodes.table === table ? [[start, end, nodes]] : [];
    }),
  };
}

function isObeyed(found: FoundForm, { layout }: Evidence): boolean {
  const { cases, tokens } = layout;
  const fields = found.columns.map(({ name }) => ({ name }));
  const holds = new Function(`return ${formSource({ ...found, fields }, 'check')}`)();
  const valueIn = ({ kind, table, values, tokens: places }: Column, row: number): unknown => {
    const valueAt = (at: number): unknown =>
      kind === 'word' ? tokens.text(places[at] as number) : values[at];
    if (table === cases.table) return valueAt(row);
    return [...table.parentRows.keys()].filter((item) => table.parentRows[item] === row).map(valueAt);
  };
  return [...cases.table.parentRows.keys()].every((row) =>
    holds(Object.fromEntries(found.columns.map((column) => [column.name, valueIn(column, row)]))),
  );
}

function keepForm(found: FoundForm, findings: Findings): void {
  if (findings.forms.some(({ text }) => text === found.text)) return;
  findings.forms.push(found);
  findings.keep(found.text, [], found.columns);
}

export function keepIfObeyed(found: FoundForm, findings: Findings): boolean {
  const holds = isObeyed(found, findings.evidence);
  if (holds) keepForm(found, findings);
  return holds;
}

/** For a plain list in an order that the builder's own option cannot give it. */
export function keepInOrder(list: Column, form: 'ascending' | 'descending', findings: Findings): boolean {
  const { evidence, trust } = findings;
  const isPlain = list.kind === 'int' && list.table.parent === evidence.layout.cases.table;
  const found: FoundForm = { form, columns: [list], text: `${list.name} is in ${form} order` };
  return trust.onlySamples && isPlain && keepIfObeyed(found, findings);
}

/** Between two numbers that are drawn as words of digits, `a ≤ b` says more than that a is no longer. */
export function keepLongNumbersInOrder({ op, of }: Operation<Column>, findings: Findings): void {
  const { evidence } = findings;
  const [low, high] = of.map((side) => fieldOf(side));
  const isLongNumber = (column: Column | undefined): column is Column =>
    column?.kind === 'word' &&
    column.table === evidence.layout.cases.table &&
    column.letters === ALPHABETS.digits;
  if (op !== '<=' || !isLongNumber(low) || !isLongNumber(high)) return;
  const found: FoundForm = { form: 'notBelow', columns: [high, low], text: `${low.name} <= ${high.name}` };
  keepIfObeyed(found, findings);
}

/** `b_j ≤ a_1 + … + a_n`, for two plain lists of a case. False for any other relation. */
export function keepWithinSum({ op, of: [left, sum = 0] }: Operation<Column>, findings: Findings): boolean {
  const { evidence, trust } = findings;
  const lists = nodesOf([evidence.layout.cases])
    .flatMap((node) => ('count' in node && node.table.depth === 2 && onlyColumn(node)) || [])
    .filter(({ kind }) => kind === 'int');
  const summed = isOperation(sum) && sum.op === 'sum' ? sum.of[0] : undefined;
  const [list, parts] = [left, summed].map((side) => lists.find((each) => each === fieldOf(side)));
  if (op !== '<=' || !trust.onlySamples || !list || !parts || list === parts) return false;
  const found: FoundForm = {
    form: 'withinSum',
    columns: [list, parts],
    text: `${list.name} <= sum(${parts.name})`,
  };
  return keepIfObeyed(found, findings);
}

/** Each choice of fields that has the form in the tests, in the first notation that fits. */
function obeyedForms(
  { form, takes, says, notations = () => [{ signs: undefined }] }: Form,
  fields: Fields,
  evidence: Evidence,
  claim?: Claim,
): FoundForm[] {
  return takes(fields).flatMap((columns) => {
    const textWith = (signs = ''): string =>
      says
        .replace('$all', columns.map(({ name }) => name).join(' and '))
        .replace(/\$(\d|sign)/g, (_, at) => columns[Number(at)]?.name ?? `"${signs.charAt(0)}"`);
    const ways = notations(evidence.texts(columns[0] as Column), claim).map(
      (notation): FoundForm => ({ ...notation, form, columns, text: textWith(notation.signs) }),
    );
    return ways.find((each) => isObeyed(each, evidence)) ?? [];
  });
}

/** Keeps what a sentence promises of this sort, where the samples obey it. True if it promises nothing else. */
export function applyForm(claim: Claim, structures: Structures, bounds: Bounds, findings: Findings): boolean {
  const { evidence, trust } = findings;
  const stated = FORMS.find(({ said }) => said.test(claim.text));
  if (!stated || !trust.onlySamples || DENIES.test(claim.text)) return false;
  const fields = fieldsIn((column) => isAbout(claim, [column]), structures, bounds, evidence);
  const kept = obeyedForms(stated, fields, evidence, claim);
  for (const found of kept) keepForm(found, findings);
  return kept.length > 0 && !SAYS_MORE.test(claim.text.replace(BRACKET_COUNTS, ''));
}

/** A sentence that was not understood may promise one of the forms in other words. */
export function guessForms(structures: Structures, bounds: Bounds, findings: Findings): void {
  const { evidence, trust } = findings;
  const fields = fieldsIn((column) => !!trust.doubted?.has(column), structures, bounds, evidence);
  for (const form of FORMS.filter(({ isCommonByChance }) => !isCommonByChance))
    for (const found of obeyedForms(form, fields, evidence)) keepForm(found, findings);
}
