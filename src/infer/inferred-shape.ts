// What inference finds, as JSON: for each test set, the calls of the shape builder that declare it.
import type { Inference } from '../shape/problem.ts';
import type { FileFormat } from '../shape/types.ts';
import type { Expression } from './expression.ts';

/** Raise it whenever the same tests would give other data, since the cache is keyed by it. */
export const INFERENCE_VERSION = 37;

/**
 * How a formula reads a field. Of a word it reads the `length`, or the `spelling` to compare it with another.
 */
export interface FieldAccess {
  readonly name: string;
  readonly type: 'int' | 'bigint' | 'decimal' | 'length' | 'spelling' | 'letter';
  /**
   * Within a sum, the list whose items have this field. If it has the field's own name, they are the values.
   */
  readonly list?: string;
  /** The way from the field `name` to one item or letter: the names of members, and subscripts from 0. */
  readonly path?: readonly (string | Expression<FieldAccess>)[];
}

export interface Formula {
  readonly formula: Expression<FieldAccess>;
  readonly gives: 'number' | 'bigint' | 'boolean';
}

/** A rule that a word matches a regular expression. */
export interface WordRule {
  readonly word: string;
  readonly pattern: string;
}

/** A condition that holds for every value of its indexes. Each goes along a list or a word, from `first`. */
export interface ItemRule {
  readonly indexes: readonly { readonly name: string; readonly first: number; readonly list: FieldAccess }[];
  readonly condition: Expression<FieldAccess>;
  /**
   * With this, the condition need not hold everywhere. It is added up, with 1 for true, and this is what must
   * hold of the field `ITEM_TOTAL`.
   */
  readonly ofTotal?: Expression<FieldAccess>;
}

export const ITEM_TOTAL = 'totalOfItems';

/** How often each value occurs among the items of a list. */
export interface OccurrenceRule {
  readonly list: string;
  /** The fields of an item that are counted. With none, the items are the values. */
  readonly members: readonly string[];
  /** Each member is a list, and its items are counted with those of the other rows. */
  readonly isNested?: boolean;
  /** Above 0, every value of the range must occur. */
  readonly least: number;
  readonly most?: number;
  /** The value that stands for an unknown item, and may occur any number of times. */
  readonly blank?: number;
  readonly range?: readonly Expression<FieldAccess>[];
}

/** The commands with one keyword, and their field if a rule reads it. */
export interface CommandKind {
  readonly key: string;
  readonly field?: string;
}

/** That a list of variants has such a command, or else that each takes what an earlier one has put in. */
export interface CommandRule {
  readonly list: string;
  readonly command: CommandKind;
  readonly takesFrom?: CommandKind;
  /** No two such commands have the same value in their field. */
  readonly isDistinct?: boolean;
  /** There are at most so many such commands. */
  readonly most?: number;
}

/** A field of the case, or with `member` that field of each of its rows. */
export interface FormField {
  readonly name: string;
  readonly member?: string;
}

/** How a list of parents is written. Without `rootMark`, the list starts at node 2, and node 1 is the root. */
export interface ParentNotation {
  /** What stands for the parent of the root: a number, or the root's own. */
  readonly rootMark?: number | 'itself';
  readonly isRootFirst?: boolean;
  readonly hasSeveralRoots?: boolean;
}

/** A property of whole words or lists. form-rule.ts says which fields each takes. */
export interface FormRule extends ParentNotation {
  readonly form:
    | 'balanced'
    | 'palindrome'
    | 'powersOfTwo'
    | 'ascending'
    | 'descending'
    | 'noCommonDivisor'
    | 'laterWord'
    | 'noEarlierWord'
    | 'rearranged'
    | 'dealtOut'
    | 'subsequence'
    | 'notBelow'
    | 'withinSum'
    | 'parents'
    | 'variety'
    | 'border'
    | 'connected'
    | 'path';
  readonly fields: readonly FormField[];
  /** For lists that are dealt out: they have as many values as the first has places, and 0 in the other places. */
  readonly hasGaps?: boolean;
  /** For brackets: no pair is inside another. */
  readonly isFlat?: boolean;
  /** For a variety: how many different items there are, or that there are fewer than items. */
  readonly different?: { readonly least: number; readonly most?: number } | 'notAll';
  /** For a grid: what its border is made of, or the cells that are connected; and then another of its signs. */
  readonly signs?: string;
}

/** A function from a builder to what these calls make of it. */
export interface Nested {
  readonly calls: readonly Call[];
  readonly on: 'row' | 'item';
}

export interface CallOptions {
  readonly options: Readonly<Record<string, Argument>>;
}

export type Amount = number | Formula;
/** The function that checks a rule, or the one that makes a case obey it. */
export interface ItemFunction {
  readonly rule: ItemRule | OccurrenceRule | CommandRule | FormRule;
  readonly does: 'check' | 'mend';
}
export type Argument =
  string | boolean | Amount | WordRule | ItemFunction | Nested | CallOptions | readonly Argument[];

/** A single value has a name, unless it is the item of a list. */
type Named<Args extends unknown[]> = [name: string, ...Args] | Args;
type Repeated = [name: string, count: Amount, item: Nested, options?: CallOptions];

/** The methods of the builder that inference calls, with their arguments as data. */
export interface Signatures {
  int: Named<[min: Amount, max: Amount, options?: CallOptions]>;
  bigint: Named<[min: Amount, max: Amount]>;
  decimal: Named<[min: Amount, max: Amount, places: number]>;
  word: Named<[min: Amount, max: Amount, letters: string, options?: CallOptions]>;
  text: Named<[min: Amount, max: Amount, letters: string, options?: CallOptions]>;
  choice: Named<[options: readonly string[]]>;
  list: Repeated;
  lines: Repeated;
  tuples: Repeated;
  rows: Repeated;
  grid: [name: string, rows: Amount, columns: Amount, letters: string, options?: CallOptions];
  variants: [name: string, count: Amount, kinds: CallOptions];
  permutation: [name: string, length: Amount, options?: CallOptions];
  tree: [name: string, nodes: Amount, options: CallOptions];
  graph: [name: string, nodes: Amount, edges: Amount, options: CallOptions];
  where: [description: string, holds: Amount | WordRule | ItemFunction, mend?: ItemFunction];
  total: [description: string, amount: Amount, most: number];
  line: [];
  blankLine: [];
  eachCase: [];
}

export type Method = keyof Signatures;
export type Call = { [Each in Method]: { readonly method: Each; readonly args: Signatures[Each] } }[Method];

/** JSON has no place for an argument that is undefined, so those are left out. They come last. */
export function call<Each extends Method>(method: Each, ...args: Signatures[Each]): Call {
  return { method, args: (args as unknown[]).filter((each) => each !== undefined) } as Call;
}

export function argumentsOf({ args }: Call): readonly Argument[] {
  return args as readonly Argument[];
}

export interface InferredSet {
  readonly name: string;
  /** The most cases that a file has. */
  readonly cases: number;
  readonly calls: readonly Call[];
  /** Those of `TestSet.careful` and `TestSet.loose`, where they differ. */
  readonly careful?: readonly Call[];
  readonly loose?: readonly Call[];
}

export interface InferredShape extends Inference {
  readonly version: number;
  readonly format: Pick<FileFormat, 'count' | 'labels' | 'end'>;
  readonly sets: readonly InferredSet[];
  readonly quotedWords: readonly string[];
}
