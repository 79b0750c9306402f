// The rules that have been found, other than bounds. This folder finds them, and the bounds, for one test set
// (set-rules.ts): from the statement (stated.ts), and from what the tests show (observed.ts and the others).
import { type Expression, expressionText, fieldsOf, mapFields, type Operation } from '../expression.ts';
import type { Column, Table } from '../layout/columns.ts';
import { type Topic, topicsOfItems } from '../statement/topics.ts';
import type { Claim } from './claims.ts';
import type { FoundCommandRule } from './commands.ts';
import type { Evidence } from './evidence.ts';
import type { FoundForm } from './forms.ts';
import type { ItemRelation } from './items.ts';
import type { Occurrences } from './occurrences.ts';
import { surpriseNeeded, type Trust } from './trust.ts';

/** An option of one of the builder's methods. */
export type Option =
  string | boolean | Expression<Column> | readonly Option[] | { readonly options: Options };
export type Options = Record<string, Option>;

export interface KeptRule {
  /** Empty if it only notes that the shape meets these topics. */
  readonly text: string;
  readonly topics: readonly Topic[];
  readonly columns: readonly Column[];
  /** It rests on the tests alone. */
  readonly isGuess: boolean;
}

export function formulaText(expression: Expression<Column>): string {
  const text = expressionText(
    mapFields(expression, ({ name, kind }) => ({
      field: kind === 'word' || kind === 'text' ? `length(${name})` : name,
    })),
  );
  return text.replace(/abs\((length\(\w+\))\)/g, '$1');
}

export class Findings {
  readonly evidence: Evidence;
  readonly claims: readonly Claim[];
  readonly trust: Trust;
  /** For a field, or for the list or the rows that a table holds. */
  readonly options = new Map<Column | Table, Options>();
  /** The regular expressions that words match. */
  readonly spellings: { readonly column: Column; readonly pattern: string; readonly text: string }[] = [];
  /** What a row, or a case, is drawn again until it obeys. */
  readonly conditions = new Map<Table, Operation<Column>[]>();
  readonly itemRules: (ItemRelation & { readonly text: string })[] = [];
  readonly occurrences: Occurrences[] = [];
  readonly commandRules: FoundCommandRule[] = [];
  readonly forms: FoundForm[] = [];
  /** Limits on the sum of a formula over a file. */
  readonly totals: { readonly term: Expression<Column>; readonly most: number }[] = [];
  /** The letters whose number a field gives. */
  readonly countedLetters = new Set<string>();
  /** The letters that a sentence rules out for a word. */
  readonly absentLetters: { readonly column: Column; readonly letter: string }[] = [];
  readonly kept: KeptRule[] = [];
  /** A limit over the file has been divided among so many cases, so it must have no more. */
  sharingCases: number | undefined;
  readonly #texts = new Map<Operation<Column>, string>();

  constructor(evidence: Evidence, claims: readonly Claim[], trust: Trust) {
    this.evidence = evidence;
    this.claims = claims;
    this.trust = trust;
  }

  /** The sentences that may be saying this of these fields, or hinting at it. */
  claimsOf(topic: Topic, columns: readonly Column[]): Claim[] {
    return this.claims.filter((claim) => claim.topics.includes(topic) && isAbout(claim, columns));
  }

  isClaimed(topic: Topic, columns: readonly Column[]): boolean {
    return this.claimsOf(topic, columns).length > 0;
  }

  /**
   * How surprising the tests must be for a rule that no sentence gives. `ofFullTests` is for more than
   * samples.
   */
  needed(columns: readonly Column[], ofFullTests: number, isUsual = false): number {
    return this.trust.onlySamples ? surpriseNeeded(this.trust, columns, this.claims, isUsual) : ofFullTests;
  }

  keep(text: string, topics: readonly Topic[], columns: readonly Column[], isGuess = false): void {
    this.kept.push({ text, topics, columns, isGuess });
  }

  /** Keeps what the tests show. It is a guess unless a sentence says the first of its topics. */
  guess(text: string, topics: readonly Topic[], columns: readonly Column[]): void {
    this.keep(text, topics, columns, !(topics[0] && this.isClaimed(topics[0], columns)));
  }

  setOptions(subject: Column | Table, options: Options): void {
    this.options.set(subject, { ...this.options.get(subject), ...options });
  }

  spell(column: Column, pattern: string, says: string, isGuess: boolean): void {
    const text = `${column.name} ${says}`;
    this.spellings.push({ column, pattern, text });
    this.keep(text, [], [column], isGuess);
  }

  textOf(condition: Operation<Column>): string {
    return this.#texts.get(condition) ?? formulaText(condition);
  }

  /** `says` is for a condition whose formula is hard to read. */
  require(
    table: Table,
    condition: Operation<Column>,
    topics: readonly Topic[],
    { isGuess = false, says = '' } = {},
  ): void {
    if (says) this.#texts.set(condition, says);
    const text = this.textOf(condition);
    const known = this.conditions.get(table) ?? [];
    const mirrored = condition.op === '!=' ? formulaText({ op: '!=', of: condition.of.toReversed() }) : text;
    if (known.some((each) => [text, mirrored].includes(this.textOf(each)))) return;
    this.conditions.set(table, [...known, condition]);
    this.keep(text, topics, fieldsOf(says ? (condition.of[0] ?? 0) : condition), isGuess);
  }
}

/** One that names only single values, as in "the N points are distinct", may be about any field. */
export function isAbout(claim: Claim, columns: readonly Column[], needs: 'some' | 'every' = 'some'): boolean {
  const named = claim.columns.filter((column) => column.table.depth > 1 || column.kind !== 'int');
  return named.length === 0 || columns[needs]((column) => named.includes(column));
}

/** Whether a sentence says this of one field of a list, and of no other field of that list. */
export function isSaidOf(field: Column, topic: Topic, findings: Findings): boolean {
  const isOfField = ({ columns, itemRelations, columnsOf }: Claim): boolean =>
    (columns.includes(field) && columns.every((each) => each === field || each.table !== field.table)) ||
    itemRelations.some(
      ({ relation }) =>
        topicsOfItems(relation).includes(topic) &&
        columnsOf(fieldsOf(relation).map(({ variable }) => variable)).every((each) => each === field),
    );
  return findings.claimsOf(topic, [field]).some((claim) => claim.hasProse && isOfField(claim));
}
