// Applies a statement's formulas and listings, where the tests agree with them.
import {
  apply,
  constantOf,
  type Expression,
  fieldOf,
  fieldsOf,
  isOperation,
  joined,
  type Operation,
  operandsOf,
  plusConstant,
  summedIn,
  sumsIn,
} from '../expression.ts';
import {
  type Column,
  columnsOf,
  evaluator,
  innermostTable,
  isIndex,
  isNumeric,
  MAX_SIZE,
  nodesOf,
  sizeColumnsOf,
  type Table,
} from '../layout/columns.ts';
import type { ValueListing } from '../statement/predicates.ts';
import type { WrittenRelation } from '../statement/sentence.ts';
import type { SpellingRule } from '../statement/spellings.ts';
import type { Bounds, End } from './bounds.ts';
import { type Claim, type Interpretation, relationsOf } from './claims.ts';
import type { Corrections } from './corrections.ts';
import type { Evidence } from './evidence.ts';
import { type Findings, formulaText } from './findings.ts';
import { keepLongNumbersInOrder, keepWithinSum } from './forms.ts';
import { keepDistinctInRows, keepDistinctTogether } from './occurrences.ts';
import type { Structures } from './structures.ts';
import { applySum, plainField, sharesOf } from './sums.ts';
import { coverOf } from './words.ts';
import { applyToTotal, applyWritten, isOfLetters } from './written-items.ts';

/** Primes are told by trial division. */
const MAX_PRIME = 1e14;

export type RuleOutcome = 'applied' | 'unread' | 'broken';

export interface StatedContext {
  /** The set's own tests. */
  readonly own: Evidence;
  readonly all: Evidence;
  readonly bounds: Bounds;
  readonly corrections: Corrections;
  readonly findings: Findings;
  readonly structures: Structures;
}

/** Where each part of an expression has a value. That of a sum is in the table round its items. */
function tablesIn(expression: Expression<Column>): (Table | undefined)[] {
  if (!isOperation(expression)) return fieldsOf(expression).map(({ table }) => table);
  const tables = expression.of.flatMap(tablesIn);
  if (expression.op !== 'sum') return tables;
  return [summedIn(expression.of[0] ?? 0).length > 0 ? undefined : innermostTable(tables)?.parent];
}

/** The table in each of whose rows the relation must hold. Undefined if its fields never meet in one. */
function tableOf(relation: Operation<Column>): Table | undefined {
  const table = innermostTable(tablesIn(relation));
  return sumsIn(relation).every((sum) => tablesIn(sum)[0] === table) ? table : undefined;
}

/** Two words differ by their spelling, while in any other relation a word stands for its length. */
function withSpellings(relation: Operation<Column>, evidence: Evidence): Operation<Column> {
  const { op, of } = relation;
  if (op === 'or') return { op, of: of.map((each) => withSpellings(each as Operation<Column>, evidence)) };
  const words = of.flatMap((side) => fieldOf(side) ?? []).filter((field) => !isNumeric(field));
  return op === '!=' && words.length === 2
    ? { op, of: evidence.spellings(words).map((field) => ({ field })) }
    : relation;
}

/**
 * The relation with a number such as 230 raised to 2^30, as it may have been before it was copied as text.
 */
function withPowers({ op, of }: Operation<Column>): Operation<Column> {
  const [, base, power] = /^(10|2)([1-9]\d?)$/.exec(String(of[1])) ?? [];
  return { op, of: base ? [of[0] as Expression<Column>, apply('^', Number(base), Number(power))] : of };
}

function applyShared(
  relation: Operation<Column>,
  claim: Claim,
  context: StatedContext,
): RuleOutcome | undefined {
  const [left, right] = relation.of as [Expression<Column>, Expression<Column>];
  if (claim.share === 'rest' && Number.isFinite(constantOf(right)))
    return applyLarge(fieldOf(left), constantOf(right), context);
  if (typeof claim.share !== 'number') return undefined;
  if (relation.op === '<' && claim.relations.length === 1)
    return applyLarge(fieldOf(right), constantOf(left), context);
  // The few cases reach up to their bound; what they start from is not a bound of the others.
  if (!(relation.op === '=' || fieldsOf(left).length > 0)) return 'applied';
  return applyRelation({ op: '<=', of: relation.of }, { ...claim, share: undefined }, context);
}

/** That a number which is drawn as a word of digits is odd, or even, is a rule about its last digit. */
function applyParityOfDigits({ op, of }: Operation<Column>, claim: Claim, context: StatedContext): boolean {
  const [left = 0, rest] = of;
  const [column] = fieldsOf(left);
  const isParity = op === '=' && isOperation(left) && left.op === '%' && left.of[1] === 2;
  if (!isParity || column?.kind !== 'word' || /length|\||string/.test(claim.text)) return false;
  const [pattern, says] = rest === 1 ? ['[13579]$', 'is odd'] : ['[02468]$', 'is even'];
  const holds = context.own.texts(column).every((text) => new RegExp(pattern).test(text));
  if (holds) context.findings.spell(column, pattern, says, false);
  return holds;
}

function applyRelation(given: Operation<Column>, claim: Claim, context: StatedContext): RuleOutcome {
  const { own, bounds, findings, structures } = context;
  const { cases, files, head } = own.layout;
  const fields = fieldsOf(given);
  const table = tableOf(given);
  if (fields.includes(fieldOf(cases.count) as Column)) return 'applied';
  if (!table) return keepWithinSum(given, findings) ? 'applied' : 'unread';
  if (given.op === '=' && new Set(given.of.map(formulaText)).size === 1) return 'applied';
  if (applyParityOfDigits(given, claim, context)) return 'applied';
  const relation = withSpellings(given, own);
  const isSpelt = fieldsOf(relation).some((field) => !fields.includes(field));
  if (!isSpelt && fields.some(({ kind }) => kind === 'choice'))
    return fields.every(({ kind }) => kind === 'choice') ? 'applied' : 'unread';
  const [single, most] = [fieldOf(relation.of[0]), constantOf(relation.of[1] ?? 0)];
  if (relation.op === 'prime' && fields.some((field) => bounds.range(field)[1] > MAX_PRIME)) return 'unread';
  if (
    single &&
    most > MAX_SIZE &&
    (single.kind === 'word' || sizeColumnsOf(nodesOf([...head, cases])).has(single))
  )
    return 'unread';
  const shared = applyShared(relation, claim, context);
  if (shared) return shared;
  if (!own.holds(relation, table)) {
    if (applyToTotal(relation, findings)) return 'applied';
    const raised = claim.mayBeFlat && single && withPowers(relation);
    if (!raised || constantOf(raised.of[1] ?? 0) <= most || !own.holds(raised, table)) return 'broken';
    findings.keep(
      `${most} in the statement is read as ${constantOf(raised.of[1] ?? 0)}, since a test exceeds it`,
      [],
      [],
    );
    return applyRelation(raised, claim, context);
  }
  if (findings.trust.onlySamples) keepLongNumbersInOrder(relation, findings);
  if (structures.decides(fields)) return structures.implies(relation) ? 'applied' : 'unread';
  if (summedIn(relation).length > 0) return applySum(relation, table, context) ? 'applied' : 'unread';
  // Each node's parent comes before it.
  if (fields.some(isIndex) && relation.op.startsWith('<'))
    findings.keep('', ['tree', 'connected', 'acyclic'], fields);
  if (bounds.addRelation(relation) || (addLowerBounds(fields, context) && bounds.addRelation(relation)))
    return 'applied';
  // A row is drawn before any field that follows it.
  const last = columnsOf([...head, cases]).findLast((column) => fields.includes(column));
  if (table === files || last?.table !== table) return 'unread';
  const keepsApart = fields.length > 1 && (relation.op === '!=' || relation.op === 'or');
  findings.require(table, relation, keepsApart ? ['distinct'] : []);
  return 'applied';
}

/** A product is solved only if its other factor is positive, which a statement may leave unsaid. */
function addLowerBounds(fields: readonly Column[], { bounds, all }: StatedContext): boolean {
  const unbounded = fields.filter((field) => !bounds.has(field, 0) && all.range(field)[0] >= 1);
  return fields.length > 1 && unbounded.filter((field) => bounds.add(field, 0, 1)).length > 0;
}

/** "For the remaining cases, N <= 1000": only so many cases of a file go above that. */
function applyLarge(
  column: Column | undefined,
  above: number,
  { own, findings }: StatedContext,
): RuleOutcome {
  const { cases, files } = own.layout;
  if (column?.table !== cases.table || column.kind === 'decimal' || !Number.isSafeInteger(above))
    return 'unread';
  const stated = findings.claims.flatMap(({ share }) => (typeof share === 'number' ? share : []));
  const [value, fileOf] = [evaluator({ field: column }, cases.table), cases.table.rowIn(files)];
  const counts = new Int32Array(files.size);
  for (const row of own.rows(cases.table)) if (value(row) > above) (counts[fileOf(row)] as number)++;
  const count = Math.max(1, ...counts, ...stated.slice(0, 1));
  findings.setOptions(column, { large: { options: { above, cases: count } } });
  findings.keep(`${column.name} > ${above} in at most ${count} cases of a file`, [], [column]);
  return 'applied';
}

/**
 * A field that is bounded only under conditions, or in alternatives, lies within the widest of those bounds.
 */
function addAlternativeBounds({ own, bounds, findings }: StatedContext): void {
  const comparisonsIn = (each: Operation<Column>): Operation<Column>[] =>
    each.op === 'or' || each.op === 'and'
      ? (operandsOf(each) as Operation<Column>[]).flatMap(comparisonsIn)
      : [each];
  const comparisons = relationsOf(findings.claims)
    .filter((each) => each.op === 'or')
    .flatMap(comparisonsIn);
  for (const column of new Set(comparisons.flatMap((each) => fieldsOf(each)))) {
    for (const end of [0, 1] as End[]) {
      const limits = comparisons.flatMap(({ op, of }) => {
        const other =
          fieldOf(of[1 - end]) === column
            ? of[end]
            : op === '=' && fieldOf(of[end]) === column
              ? of[1 - end]
              : undefined;
        return other === undefined || op === '!=' ? [] : [plusConstant(other, op === '<' ? 1 - 2 * end : 0)];
      });
      if (limits.length === 0 || bounds.has(column, end) || !isNumeric(column)) continue;
      const widest = limits.reduce((left, right) => apply(end ? 'max' : 'min', left, right));
      const relation: Operation<Column> = {
        op: '<=',
        of: end ? [{ field: column }, widest] : [widest, { field: column }],
      };
      if (tableOf(relation) === column.table && own.holds(relation, column.table))
        bounds.addRelation(relation);
    }
  }
}

function applyListing(listing: ValueListing, claim: Claim, context: StatedContext): RuleOutcome {
  const { own, bounds } = context;
  const named = claim.columnsOf(listing.variables);
  const fields = named.length > 0 ? named : columnsOf(own.layout.cases.blocks);
  const covered = fields.filter((column) => coverOf(listing, column, own));
  const numbers = listing.values.map(Number).sort((left, right) => left - right);
  const outcomes = covered.flatMap((column) => {
    const isListed = coverOf(listing, column, own) === 'values' && numbers.every(Number.isInteger);
    if (!isNumeric(column) || (named.length === 0 && (bounds.has(column, 1) || !isListed))) return [];
    const [field, least, most] = [{ field: column }, numbers[0] as number, numbers.at(-1) as number];
    if (!isListed) return 'unread';
    const isEach = joined<Column>(
      'or',
      numbers.map((number) => ({ op: '=', of: [field, number] })),
    );
    const range: Operation<Column>[] = [
      { op: '<=', of: [least, field] },
      { op: '<=', of: [field, most] },
    ];
    return [...range, ...(most - least < numbers.length ? [] : [isEach])].map((each) =>
      applyRelation(each, claim, context),
    );
  });
  const isMet = covered.length >= Math.max(1, named.length) && outcomes.every((each) => each === 'applied');
  return isMet || !claim.isLimit ? 'applied' : 'unread';
}

function applySpelling(
  { variables, pattern, says, without }: SpellingRule,
  claim: Claim,
  { own, findings, structures }: StatedContext,
): RuleOutcome {
  const named = claim.columnsOf(variables);
  const fields = named.length > 0 ? named : columnsOf(own.layout.cases.blocks);
  const words = fields.filter(({ kind }) => kind === 'word');
  const expression = new RegExp(pattern);
  // A number is written with no leading zero anyway.
  const holdsOfAnyNumber = without === undefined && [...'123456789'].every((digit) => expression.test(digit));
  if (words.length === 0 && !holdsOfAnyNumber) {
    const numbers = fields.filter((field) => field.kind === 'int' && !structures.decides([field]));
    if (numbers.length === 0 || (named.length === 0 && numbers.length > 1)) return 'unread';
    words.push(...numbers);
  }
  const obeying = words.filter((column) => own.texts(column).every((text) => expression.test(text)));
  for (const column of obeying) findings.spell(column, pattern, says, false);
  if (without) findings.absentLetters.push(...obeying.map((column) => ({ column, letter: without })));
  return obeying.length < (named.length > 0 ? words.length : Math.min(1, words.length))
    ? 'broken'
    : 'applied';
}

/** A constant bound on the length of a word is one on the field that gives that length, if one does. */
function onCounter(relation: Operation<Column>): Operation<Column> {
  const { op, of } = relation;
  if (!op.startsWith('<') || fieldsOf(relation).length > 1) return relation;
  const counters = of.map((side) => fieldOf(plainField(side)?.length));
  return { op, of: of.map((side, at) => (counters[at] ? { field: counters[at] } : side)) };
}

function applyInterpretation(
  { ways, needsAll, item, written }: Interpretation,
  claim: Claim,
  context: StatedContext,
): RuleOutcome {
  const isOfOnePlace = item !== undefined && context.findings.trust.onlySamples;
  if (ways.length === 0 || isOfOnePlace || (written && isOfLetters(written, claim))) return 'unread';
  const outcomeOf = (way: Operation<Column>): RuleOutcome => applyRelation(onCounter(way), claim, context);
  if (!needsAll) return ways.some((way) => outcomeOf(way) === 'applied') ? 'applied' : 'unread';
  const shares = sharesOf(ways, claim, context);
  const outcomes = (shares ?? ways).map(outcomeOf);
  // Each of several lists has been held to a total that they may have to share.
  if (!shares && ways.length > 1 && summedIn(ways[0] ?? 0).length > 0) return 'unread';
  // A variable may have one range in one kind of line, and another in the next.
  if (new Set(ways.map(tableOf)).size > 1) return outcomes.includes('applied') ? 'applied' : 'broken';
  return outcomes.findLast((outcome) => outcome !== 'applied') ?? 'applied';
}

function applyToItems(written: WrittenRelation, claim: Claim, context: StatedContext): boolean {
  return keepDistinctInRows(written, claim, context) || applyWritten(written, claim, context.findings);
}

/** What became of each sentence. Plain bounds go first, since solving a product or a sum needs them. */
export function applyStated(context: StatedContext): Map<Claim, RuleOutcome> {
  const { claims } = context.findings;
  const outcomes = new Map<Claim, RuleOutcome>(claims.map((claim) => [claim, 'applied']));
  const note = (claim: Claim, outcome: RuleOutcome): void => {
    if (outcome !== 'applied' && !claim.isHint) outcomes.set(claim, outcome);
  };
  // With no test of its own, a set would obey any sentence. The other sets' tests can check one that is for
  // all.
  const isUntested = context.own.rows(context.own.layout.files).length === 0;
  const contextOf = ({ set }: Claim): StatedContext =>
    isUntested && set === undefined ? { ...context, own: context.all } : context;
  const all = claims.flatMap((claim) => claim.interpretations.map((each) => ({ claim, ...each })));
  const sizeOf = ({ ways }: (typeof all)[number]): number =>
    fieldsOf(ways[0] ?? 0).length + 10 * summedIn(ways[0] ?? 0).length + Number(ways[0]?.op === 'prime');
  const tried = all
    .sort((left, right) => sizeOf(left) - sizeOf(right))
    .map(({ claim, ...each }) => ({
      claim,
      ...each,
      outcome: applyInterpretation(each, claim, contextOf(claim)),
    }));
  for (const { claim, written, outcome } of tried)
    if (outcome !== 'applied' && !(written && applyToItems(written, claim, contextOf(claim))))
      note(claim, outcome);
  for (const claim of claims.filter(({ isHint }) => !isHint)) {
    if (!keepDistinctTogether(claim, context.bounds, context.findings))
      for (const each of claim.itemRelations) {
        // Its topic alone would keep the values apart only within each row.
        if (each.hasTopics) keepDistinctInRows(each, claim, contextOf(claim));
        else if (!applyToItems(each, claim, contextOf(claim))) note(claim, 'unread');
      }
    for (const listing of claim.listings) note(claim, applyListing(listing, claim, contextOf(claim)));
    for (const spelling of claim.spellings) note(claim, applySpelling(spelling, claim, contextOf(claim)));
  }
  addAlternativeBounds(context);
  return outcomes;
}
