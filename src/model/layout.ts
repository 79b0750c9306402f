import type { Random } from './problem.ts';

/** The single values read so far in a case, by field name. */
export type Scope = Record<string, unknown>;

/** A limit that is fixed, or that depends on earlier fields. */
export type Bound<Value, Earlier = Scope> = Value | ((earlier: Earlier) => Value);

export type ScalarValue = number | bigint | string;

/**
 * How values are drawn from their range. `mixed` is mostly even, but favours the places where bugs live.
 * `rising` and `falling` order a list. A number picks the landmark of that rank.
 */
export type Style =
  'min' | 'max' | 'even' | 'mixed' | 'ends' | 'low' | 'high' | 'rising' | 'falling' | number;

export interface Drawing {
  readonly random: Random & { bits(): number };
  readonly scope: Scope;
}

/** What a kind of single value can do. Each is a file of shape/kinds. */
export interface ScalarKind<Limit extends number | bigint = number> {
  /** They bound a number's value, a word's length, or a choice's place among its options. */
  readonly min: Bound<Limit>;
  readonly max: Bound<Limit>;
  /** What a token that does not parse should have been. */
  readonly noun: string;
  /** The value whatever its bounds, or undefined. */
  parse(token: string): ScalarValue | undefined;
  print(value: ScalarValue): string;
  /** Why the value is out of bounds, worded to follow the field's name. */
  fault(value: ScalarValue, scope: Scope): string | undefined;
  draw(drawing: Drawing, style: Style): ScalarValue;
  /** The bounds in whole steps, the unit in which every kind is shrunk and mutated. */
  range(scope: Scope): [bigint, bigint];
  stepsOf(value: ScalarValue): bigint;
  /** The inverse of `stepsOf`. A word is `like`, cut at `cutAt` or padded. */
  valueAt(steps: bigint, like?: ScalarValue, cutAt?: number): ScalarValue;
  /** For a kind whose steps are its length: simpler values, and another value, that are as long. */
  readonly spelling?: {
    simpler(value: string): Iterable<string>;
    varied(value: string, random: Random): string;
  };
}

/** `kind`, and the data beside it, are what the generated loops of src/dataset compile from. */
export type Scalar =
  | (ScalarKind & { readonly kind: 'int' })
  | (ScalarKind<number | bigint> & { readonly kind: 'bigint' })
  | (ScalarKind & { readonly kind: 'decimal'; readonly places: number })
  | (ScalarKind & { readonly kind: 'word'; readonly letters: string })
  | (ScalarKind & { readonly kind: 'choice'; readonly options: readonly string[] });

export interface ItemSource<Item> extends Drawing {
  readonly length: number;
  readonly style: Style;
  item(style: Style): Item;
}

/** What holds between the items of a list or the rows of a repeat, which are read and written plainly. */
export interface Structure<Item = unknown> {
  /** Why items that are each in bounds do not make the whole, worded to follow its name. */
  fault(items: readonly Item[], scope: Scope): string | undefined;
  draw(source: ItemSource<Item>): Item[];
  /** Whether the items may be sorted either way. */
  readonly anyOrder?: boolean;
  /** The items that are worth keeping, now that earlier fields have changed. */
  resize?(items: readonly Item[], length: number, scope: Scope): readonly Item[];
  /** Repairs the whole, in place, after items have changed. */
  settle?(items: Item[], scope: Scope): void;
}

export interface List {
  readonly kind: 'list';
  readonly length: Bound<number>;
  readonly item: Scalar;
  readonly structure?: Structure;
}

export interface Field {
  readonly name: string;
  readonly type: Scalar | List;
}

export interface Line {
  readonly kind: 'line';
  readonly fields: readonly Field[];
}

/** `count` copies of a layout, each starting on a line of its own. Grids are repeats too. */
export interface Repeat {
  readonly kind: 'repeat';
  readonly name: string;
  readonly count: Bound<number>;
  readonly layout: Layout;
  /** Set when each copy is one field's value and not an object: the name of that field. */
  readonly only?: string;
  readonly structure?: Structure;
}

export type Layout = readonly (Line | Repeat)[];

export type Case = Record<string, unknown>;

/** A rule about a whole case that bounds cannot express. */
export interface Rule {
  readonly holds: (testCase: Case) => boolean;
  readonly description: string;
}

/** What surrounds the cases of a file. */
export interface FileFormat {
  /** The input begins with T, the number of cases. Without it, a file is one case. */
  readonly count: boolean;
  /** Each answer follows a `Case #n:`. */
  readonly labels: boolean;
  /**
   * Lines before the first case, whose fields every case shares. They follow T, unless T is one of them:
   * an integer named `CASE_COUNT`.
   */
  readonly preamble?: Layout;
  readonly totals?: readonly FileTotal[];
}

export const CASE_COUNT = 'T';

/** A limit on a sum over the cases of one file. A longer dataset counts as one file for every T cases. */
export interface FileTotal {
  /** What is added up, such as "the sum of n". */
  readonly description: string;
  readonly most: number;
  readonly weight: (testCase: Case) => number;
}

export const CODE_JAM_FORMAT: FileFormat = { count: true, labels: true };

/** What is known of a value or a list's items before any case exists. */
export interface FieldSummary {
  readonly name: string;
  readonly type: Scalar;
  /** A case has exactly one such value, unlike the items of lists and the fields of rows. */
  readonly isSingle: boolean;
  /** It has a length, or some length depends on it. */
  readonly setsLength: boolean;
}

export interface CaseShape {
  /** In the order of the input. */
  readonly fields: readonly FieldSummary[];
  readonly format: FileFormat;
  readonly layout: Layout;
  readonly rules: readonly Rule[];
}

export function resolve<Value extends number | bigint>(bound: Bound<Value>, scope: Scope): Value {
  return typeof bound === 'function' ? bound(scope) : bound;
}

export function compareValues(left: ScalarValue, right: ScalarValue): number {
  return Number(left > right) - Number(left < right);
}

/** The number of non-blank lines that the layout takes, if that is the same in every case. */
export function fixedLineCount(layout: Layout): number | undefined {
  let lines = 0;
  for (const block of layout) {
    if (block.kind === 'line') {
      // A line of nothing but lists is blank when they are empty.
      const neverBlank = block.fields.some(
        ({ type }) => type.kind !== 'list' || (typeof type.length === 'number' && type.length > 0),
      );
      if (!neverBlank) return undefined;
      lines++;
    } else {
      const each = fixedLineCount(block.layout);
      if (each === undefined || typeof block.count !== 'number') return undefined;
      lines += each * block.count;
    }
  }
  return lines;
}
