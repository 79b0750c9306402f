// A shape says what the fields of a case are, with their bounds. This folder declares shapes (declare/), from
// kinds of field (kinds/), draws their cases (draw/, patterns/), and edits cases validly (shrink/).

/** Seeded random numbers. Ranges include both ends. */
export interface Random {
  int(min: number, max: number): number;
  bigint(min: bigint, max: bigint): bigint;
  chance(probability: number): boolean;
  pick<Item>(items: readonly Item[]): Item;
  shuffled<Item>(items: readonly Item[]): Item[];
}

/** The single values read so far in a case, by field name. */
export type Scope = Record<string, unknown>;

/** A limit that is fixed, or that depends on earlier fields. */
export type Bound<Value, Earlier = Scope> = Value | ((earlier: Earlier) => Value);

export type ScalarValue = number | bigint | string;

/**
 * How values are drawn from their range. `mixed` is mostly even, but favours the places where bugs live.
 * `rising`, `falling` and `distinct` are about a whole list. A number picks the landmark of that rank.
 */
export type Style =
  'min' | 'max' | 'even' | 'mixed' | 'ends' | 'low' | 'high' | 'rising' | 'falling' | 'distinct' | number;

export interface Drawing {
  readonly random: Random & {
    bits(): number;
    fill(codes: Uint8Array, length: number, letters: string): void;
    belowEach(spans: Int32Array): Int32Array;
  };
  readonly scope: Scope;
  /** No number, and no length of a word, is to be above this, unless its lower bound is. */
  readonly most?: number;
  /** Numbers and letters are to be within this many steps of the simplest. */
  readonly spread?: number;
  /** The style of a word's letters, where it is not that of its length. */
  readonly letterStyle?: Style;
  /** Spells a word in the pattern of an extreme form, where that applies. */
  readonly spell?: (length: number, letters: string) => string | undefined;
}

/**
 * Which cases to draw. With none of this set, they are those of `gen`. It is plain data, and can go to any
 * thread. Its limits give way where no valid case is found within them.
 */
export interface DrawPlan {
  /** No length, nor a field that sets one, is above this, unless its lower bound is. */
  readonly size?: number;
  /** Every other value is within this many steps of its simplest, so that values collide. */
  readonly spread?: number;
  /** Upper limits by field name. They take the place of `size` and `spread` for those fields. */
  readonly caps?: Readonly<Record<string, number>>;
  /** Upper limits that never give way, since a larger case would not fit in memory. */
  readonly ceilings?: Readonly<Record<string, number>>;
  /**
   * Each value that is not a size lies at its minimum, at its maximum or anywhere, whatever the others do.
   */
  readonly scatter?: boolean;
  /**
   * Each field has a style of its own throughout a case, so that one column is low where the next is high.
   */
  readonly byField?: boolean;
  /** The name of an extreme form, in which sizes are at their limits. */
  readonly form?: string;
  /** Goes through the combinations of the single fields' bounds, small values and powers. */
  readonly sweep?: boolean;
  /** Each case may take the whole of a file's totals. Otherwise every T cases share them evenly. */
  readonly alone?: boolean;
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
  /** Mends what a change of length or of letters can break. */
  repaired?(value: ScalarValue, scope: Scope): ScalarValue;
  /** The value runs to the end of its line, spaces included. */
  readonly restOfLine?: boolean;
  /** For a kind whose steps are its length: simpler values, and another value, that are as long. */
  readonly spelling?: {
    simpler(value: string): Iterable<string>;
    /** Negative if the left is the simpler. */
    compare(left: string, right: string): number;
    varied(value: string, random: Random): string;
  };
}

/**
 * `kind`, and the data beside it, are what the generated loops of src/dataset compile from. They leave
 * `other` alone.
 */
export type Scalar =
  | (ScalarKind & { readonly kind: 'int' })
  | (ScalarKind<number | bigint> & { readonly kind: 'bigint' })
  | (ScalarKind & { readonly kind: 'decimal'; readonly places: number })
  | (ScalarKind & { readonly kind: 'word'; readonly letters: string })
  | (ScalarKind & { readonly kind: 'choice'; readonly options: readonly string[] })
  | (ScalarKind & { readonly kind: 'other' });

export interface ItemSource<Item> extends Drawing {
  readonly length: number;
  readonly style: Style;
  /** One of the structure's `forms`, if that was asked for. */
  readonly form?: string;
  /**
   * The case is for a search. Any other must take the random numbers that it always has, to keep its bytes.
   */
  readonly isPlanned?: boolean;
  /** Draws the item for a position. A row keeps the fields that are `given`. */
  item(at: number, style: Style, given?: Case): Item;
  /** Lets the items still to come spread further. */
  widen(): void;
}

/** How the fields before a list or a repeat have changed. */
export interface Change {
  readonly length: number;
  readonly scope: Scope;
  readonly before: Scope;
  /** Where a surplus is to be cut. By default at the end. */
  readonly cutAt?: number;
  /** Asks for the edit to be made again with an earlier field, if there is one, set to this value. */
  recount(field: string | undefined, value: number): void;
}

/**
 * How a structure chooses the first fields of each row, for the generated loops of src/dataset, which then
 * make the rows themselves. Both use the random numbers just as the structure's `draw` does with no form.
 */
export type RowStart =
  | {
      readonly kind: 'edges';
      /** The number of the first node. `ends` holds both nodes of each edge in turn, counted from 0. */
      readonly from: number;
      /** The edges are valid exactly if they form a tree. */
      readonly isAnyTree: boolean;
      draw(source: Pick<ItemSource<Case>, 'random' | 'scope' | 'length' | 'form'>): ArrayLike<number>;
      fault(ends: ArrayLike<number>, scope: Scope): string | undefined;
    }
  /** Each row's first field is a `pick` from the bag. */
  | { readonly kind: 'variants'; bag(random: Random): readonly string[] };

/** What holds between the items of a list or the rows of a repeat, which are read and written plainly. */
export interface Structure<Item = unknown> {
  /** Why items that are each in bounds do not make the whole, worded to follow its name. */
  fault(items: readonly Item[], scope: Scope): string | undefined;
  draw(source: ItemSource<Item>): Item[];
  readonly rowStart?: RowStart;
  /** The names of its extreme forms, the most telling first. */
  readonly forms?: readonly string[];
  /** Whether the items may be sorted either way. */
  readonly anyOrder?: boolean;
  /** The items that are worth keeping, now that earlier fields have changed. */
  resize?(items: readonly Item[], change: Change): readonly Item[];
  /** The types of the values that `resize` renumbers. */
  readonly labels?: readonly Scalar[];
  /** Repairs the whole, in place, after items have changed. */
  settle?(items: Item[], scope: Scope): void;
}

/** What a list and a repeat may both have. */
export interface Collection {
  readonly structure?: Structure;
  /** The name under which bounds find an item's position, from 1. It is no field of the case. */
  readonly index?: string;
  /** What each row obeys. A rule sees the row's fields and the earlier single values. */
  readonly rules?: readonly Rule[];
}

export interface List extends Collection {
  readonly kind: 'list';
  readonly length: Bound<number>;
  /** A `Line` of single values makes each item an object, and they all stand on the list's line. */
  readonly item: Scalar | Line;
}

export interface Field {
  readonly name: string;
  readonly type: Scalar | List;
  /** The field is there only if an earlier choice on its line has this value. */
  readonly when?: { readonly name: string; readonly is: string };
}

/** One with no fields is written as a blank line. */
export interface Line {
  readonly kind: 'line';
  readonly fields: readonly Field[];
}

/** `count` copies of a layout, each starting on a line of its own. Grids are repeats too. */
export interface Repeat extends Collection {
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
  /** Changes a drawn case, in place, so that it obeys. */
  readonly mend?: (testCase: Case) => void;
  /** It was declared before the first field of a case, and so is about the preamble alone. */
  readonly ofPreamble?: boolean;
}

/** What surrounds the cases of a file. */
export interface FileFormat {
  /**
   * A file has several cases, and begins with their number, T, unless it has an `end`. Otherwise it is one
   * case.
   */
  readonly count: boolean;
  /** In place of T: the line that follows the last case, or '' if the cases go on to the end of the file. */
  readonly end?: string;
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
  /** It reads single values only, and does not fall when one rises. */
  readonly weight: (testCase: Case) => number;
  /** The fields that it reads. */
  readonly reads: readonly string[];
  /** The single values of the lightest case, and the weight of the heaviest. */
  readonly lightest: Scope;
  readonly greatest: number;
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
  /**
   * The least and the most that it is with the earlier fields all low or all high. For a word, that is its
   * length. `Extents` has the true maximum.
   */
  readonly min: number;
  readonly max: number;
}

/** An extreme form of one structure, such as a tree that is a path. */
export interface StructureForm {
  readonly field: string;
  readonly form: string;
  readonly caps?: DrawPlan['caps'];
}

export interface CaseShape {
  /** In the order of the input. */
  readonly fields: readonly FieldSummary[];
  readonly format: FileFormat;
  readonly layout: Layout;
  readonly rules: readonly Rule[];
  readonly forms: readonly StructureForm[];
  /** The user's own way to make a case, in place of drawing it field by field. */
  readonly construct?: (random: Random, size: number) => Case;
}

export function resolve<Value extends number | bigint>(bound: Bound<Value>, scope: Scope): Value {
  return typeof bound === 'function' ? bound(scope) : bound;
}

export function compareValues(left: ScalarValue, right: ScalarValue): number {
  return Number(left > right) - Number(left < right);
}

/** A line of nothing but lists is blank when they are empty. */
export function mayBeBlank({ fields }: Line): boolean {
  return fields.every(
    ({ type }) => type.kind === 'list' && !(typeof type.length === 'number' && type.length > 0),
  );
}

/** The number of non-blank lines that the layout takes, if that is the same in every case. */
export function fixedLineCount(layout: Layout): number | undefined {
  let lines = 0;
  for (const block of layout) {
    if (block.kind === 'line') {
      if (block.fields.length === 0) continue;
      if (mayBeBlank(block)) return undefined;
      lines++;
    } else {
      const each = fixedLineCount(block.layout);
      if (each === undefined || typeof block.count !== 'number') return undefined;
      lines += each * block.count;
    }
  }
  return lines;
}

/**
 * A field's bounds, and the least and the most that it was in any case; those are absent if no case had it.
 */
export interface CoverageRow {
  readonly field: string;
  readonly min: number;
  readonly max: number;
  readonly reachedMin?: number;
  readonly reachedMax?: number;
}
