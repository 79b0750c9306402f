/** The single values read so far in a case, by field name. */
export type Scope = Record<string, unknown>;

/** A limit that is fixed, or that depends on earlier fields. */
export type Bound<Value, Earlier = Scope> = Value | ((earlier: Earlier) => Value);

export type Scalar =
  | { readonly kind: 'int'; readonly min: Bound<number>; readonly max: Bound<number> }
  | { readonly kind: 'bigint'; readonly min: Bound<bigint | number>; readonly max: Bound<bigint | number> }
  | {
      readonly kind: 'decimal';
      readonly min: Bound<number>;
      readonly max: Bound<number>;
      readonly places: number;
    }
  /** `min` and `max` bound the word's length. */
  | {
      readonly kind: 'word';
      readonly min: Bound<number>;
      readonly max: Bound<number>;
      readonly letters: string;
    }
  | { readonly kind: 'choice'; readonly options: readonly string[] };

export type ScalarValue = number | bigint | string;

export interface List {
  readonly kind: 'list';
  readonly length: Bound<number>;
  readonly item: Scalar;
  readonly distinct?: boolean;
  /** No item is above the next. */
  readonly sorted?: boolean;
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

export interface CaseShape {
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
