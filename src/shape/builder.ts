import type {
  Bound,
  Case,
  CaseShape,
  Field,
  Layout,
  List,
  Repeat,
  Rule,
  Scalar,
  ScalarValue,
} from '../model/layout.ts';
import { CODE_JAM_FORMAT } from '../model/layout.ts';
import { checkLength, demand, type Item, Items } from './items.ts';
import { type Samples, tryBound, tryBounds } from './try-bounds.ts';

type Nothing = Record<never, never>;
type With<Fields, Name extends string, Value> = {
  [Key in keyof Fields | Name]: Key extends keyof Fields ? Fields[Key] : Value;
};

const NAME = /^[A-Za-z][A-Za-z0-9_]*$/;

type MakeItem<Earlier, Value> = (item: Items<Earlier>) => Item<Value>;

/**
 * Describes a case field by field, in the order of the input. Values and lists continue the current
 * line; `lines`, `grid` and `rows` take lines of their own. `Fields` is the case so far, and `Earlier`
 * is its single values, on which later bounds and lengths may depend.
 */
export class Shape<Fields = Nothing, Earlier = Nothing> {
  readonly #layout: Layout;
  readonly #rules: readonly Rule[];
  /** Every field so far, those of enclosing shapes included, with a value that it can have if it is a single one. */
  readonly #names: Samples;
  readonly #lineIsOpen: boolean;
  readonly #items = new Items<Earlier>();

  /** @internal */
  constructor(
    layout: Layout = [],
    rules: readonly Rule[] = [],
    names: Samples = new Map(),
    lineIsOpen = false,
  ) {
    this.#layout = layout;
    this.#rules = rules;
    this.#names = names;
    this.#lineIsOpen = lineIsOpen;
  }

  /** @internal */
  static finish(shape: unknown): CaseShape {
    if (!(shape instanceof Shape))
      throw new TypeError('a shape function must return the shape that it builds');
    demand(shape.#layout.length > 0, 'a shape needs at least one field');
    return { format: CODE_JAM_FORMAT, layout: shape.#layout, rules: shape.#rules };
  }

  int<Name extends string>(
    name: Name,
    min: Bound<number, Earlier>,
    max: Bound<number, Earlier>,
  ): Shape<With<Fields, Name, number>, With<Earlier, Name, number>> {
    return this.#field({ name, type: this.#items.int(min, max) });
  }

  bigint<Name extends string>(
    name: Name,
    min: Bound<bigint | number, Earlier>,
    max: Bound<bigint | number, Earlier>,
  ): Shape<With<Fields, Name, bigint>, With<Earlier, Name, bigint>> {
    return this.#field({ name, type: this.#items.bigint(min, max) });
  }

  decimal<Name extends string>(
    name: Name,
    min: Bound<number, Earlier>,
    max: Bound<number, Earlier>,
    places: number,
  ): Shape<With<Fields, Name, number>, With<Earlier, Name, number>> {
    return this.#field({ name, type: this.#items.decimal(min, max, places) });
  }

  word<Name extends string>(
    name: Name,
    minLength: Bound<number, Earlier>,
    maxLength: Bound<number, Earlier>,
    letters?: string,
  ): Shape<With<Fields, Name, string>, With<Earlier, Name, string>> {
    return this.#field({ name, type: this.#items.word(minLength, maxLength, letters) });
  }

  choice<Name extends string, const Option extends string>(
    name: Name,
    options: readonly Option[],
  ): Shape<With<Fields, Name, Option>, With<Earlier, Name, Option>> {
    return this.#field({ name, type: this.#items.choice(options) });
  }

  /** Starts a new line. */
  line(): Shape<Fields, Earlier> {
    return new Shape(this.#layout, this.#rules, this.#names, false);
  }

  /** `length` values on the current line. A permutation is a `distinct` list of n values from 1 to n. */
  list<Name extends string, Value>(
    name: Name,
    length: Bound<number, Earlier>,
    item: MakeItem<Earlier, Value>,
    { distinct, sorted }: { readonly distinct?: boolean; readonly sorted?: boolean } = {},
  ): Shape<With<Fields, Name, Value[]>, Earlier> {
    return this.#field({ name, type: { ...this.#list(length, item), distinct, sorted } });
  }

  /** `count` values, one a line. */
  lines<Name extends string, Value>(
    name: Name,
    count: Bound<number, Earlier>,
    item: MakeItem<Earlier, Value>,
  ): Shape<With<Fields, Name, Value[]>, Earlier> {
    return this.#repeatField(name, count, this.#item(item));
  }

  /** A line a row. Given the letters of a map, such as '.#', each row is a string with no spaces. */
  grid<Name extends string>(
    name: Name,
    rows: Bound<number, Earlier>,
    columns: Bound<number, Earlier>,
    letters: string,
  ): Shape<With<Fields, Name, string[]>, Earlier>;
  grid<Name extends string, Value>(
    name: Name,
    rows: Bound<number, Earlier>,
    columns: Bound<number, Earlier>,
    cell: MakeItem<Earlier, Value>,
  ): Shape<With<Fields, Name, Value[][]>, Earlier>;
  grid(
    name: string,
    rows: Bound<number, Earlier>,
    columns: Bound<number, Earlier>,
    cell: string | MakeItem<Earlier, unknown>,
  ): unknown {
    const row =
      typeof cell === 'string' ? this.#items.word(columns, columns, cell) : this.#list(columns, cell);
    return this.#repeatField(name, rows, row);
  }

  /** `count` objects with a shape of their own. */
  rows<Name extends string, Row>(
    name: Name,
    count: Bound<number, Earlier>,
    row: (row: Shape<Nothing, Earlier>) => { readonly fields?: Row },
  ): Shape<With<Fields, Name, Row[]>, Earlier> {
    const { layout, rules } = Shape.finish(row(new Shape([], [], this.#names)));
    demand(rules.length === 0, 'where() belongs on the whole case, not on a row');
    return this.#repeat({ kind: 'repeat', name, count: count as Bound<number>, layout });
  }

  /** A rule that every case obeys. The generator draws again until it holds. */
  where(description: string, holds: (testCase: Fields) => boolean): Shape<Fields, Earlier> {
    demand(
      typeof description === 'string' && typeof holds === 'function',
      'where() takes a description and a function',
    );
    const rule = { description, holds: holds as (testCase: Case) => boolean };
    return new Shape(this.#layout, [...this.#rules, rule], this.#names, this.#lineIsOpen);
  }

  /** Exists only to carry the type of the case. */
  declare readonly fields?: Fields;

  #item(item: MakeItem<Earlier, unknown>): Scalar {
    const made = typeof item === 'function' ? item(this.#items) : undefined;
    demand(
      typeof made?.kind === 'string',
      'give the type of the items as a function, such as (item) => item.int(1, 9)',
    );
    return made as Scalar;
  }

  #list(length: Bound<number, Earlier>, item: MakeItem<Earlier, unknown>): List {
    checkLength(length);
    return { kind: 'list', length: length as Bound<number>, item: this.#item(item) };
  }

  #namesWith(name: string, sample: ScalarValue | undefined): Samples {
    demand(
      typeof name === 'string' && NAME.test(name),
      `"${name}" is not a field name: use letters, digits and _`,
    );
    demand(!this.#names.has(name), `two fields are named "${name}"`);
    return new Map(this.#names).set(name, sample);
  }

  #field<F, E>(field: Field): Shape<F, E> {
    const last = this.#layout.at(-1);
    const layout: Layout =
      this.#lineIsOpen && last?.kind === 'line'
        ? this.#layout.with(-1, { kind: 'line', fields: [...last.fields, field] })
        : [...this.#layout, { kind: 'line', fields: [field] }];
    return new Shape(
      layout,
      this.#rules,
      this.#namesWith(field.name, tryBounds(field.type, this.#names)),
      true,
    );
  }

  #repeatField<F, E>(name: string, count: Bound<number, Earlier>, type: Field['type']): Shape<F, E> {
    tryBounds(type, this.#names);
    const layout: Layout = [{ kind: 'line', fields: [{ name, type }] }];
    return this.#repeat({ kind: 'repeat', name, count: count as Bound<number>, layout, only: name });
  }

  #repeat<F, E>(repeat: Repeat): Shape<F, E> {
    checkLength(repeat.count);
    tryBound(repeat.count, this.#names);
    return new Shape([...this.#layout, repeat], this.#rules, this.#namesWith(repeat.name, undefined), false);
  }
}
