import type { Bound, Case, CaseShape, Field, FieldSummary, List, Repeat, Scalar } from '../model/layout.ts';
import { CODE_JAM_FORMAT } from '../model/layout.ts';
import { checkLength, demand } from './bounds.ts';
import { ITEMS, type Item, type Items } from './items.ts';
import { ordered } from './kinds/ordered.ts';
import { Samples } from './samples.ts';

type Nothing = Record<never, never>;
type With<Fields, Name extends string, Value> = {
  [Key in keyof Fields | Name]: Key extends keyof Fields ? Fields[Key] : Value;
};

type MakeItem<Earlier, Value> = (item: Items<Earlier>) => Item<Value>;

interface State extends Pick<CaseShape, 'layout' | 'rules'> {
  readonly fields: readonly Omit<FieldSummary, 'setsLength'>[];
  readonly samples: Samples;
  readonly lineIsOpen: boolean;
}

/**
 * Describes a case field by field, in the order of the input. Values and lists continue the current
 * line; `lines`, `grid` and `rows` take lines of their own. `Fields` is the case so far, and `Earlier`
 * is its single values, on which later bounds and lengths may depend.
 */
export class Shape<Fields = Nothing, Earlier = Nothing> {
  readonly #state: State;
  readonly #items = ITEMS as unknown as Items<Earlier>;

  /** @internal */
  constructor(state: Partial<State> = {}) {
    this.#state = { layout: [], rules: [], fields: [], samples: new Samples(), lineIsOpen: false, ...state };
  }

  /** @internal */
  static finish(shape: unknown): CaseShape {
    if (!(shape instanceof Shape))
      throw new TypeError('a shape function must return the shape that it builds');
    const { layout, rules, fields, samples } = shape.#state;
    demand(layout.length > 0, 'a shape needs at least one field');
    const setsLength = ({ name, type }: Omit<FieldSummary, 'setsLength'>): boolean =>
      samples.lengthsRead.has(name) || type.spelling !== undefined;
    return {
      format: CODE_JAM_FORMAT,
      layout,
      rules,
      fields: fields.map((field) => ({ ...field, setsLength: setsLength(field) })),
    };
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
    return this.#with({ lineIsOpen: false });
  }

  /** `length` values on the current line. A permutation is a `distinct` list of n values from 1 to n. */
  list<Name extends string, Value>(
    name: Name,
    length: Bound<number, Earlier>,
    item: MakeItem<Earlier, Value>,
    options: { readonly distinct?: boolean; readonly sorted?: boolean } = {},
  ): Shape<With<Fields, Name, Value[]>, Earlier> {
    const list = this.#list(length, item);
    return this.#field({ name, type: { ...list, structure: ordered(list.item, options) } });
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
    const { layout, rules, fields } = Shape.finish(row(new Shape({ samples: this.#state.samples })));
    demand(rules.length === 0, 'where() belongs on the whole case, not on a row');
    return this.#repeat({ kind: 'repeat', name, count: count as Bound<number>, layout }, fields);
  }

  /** A rule that every case obeys. The generator draws again until it holds. */
  where(description: string, holds: (testCase: Fields) => boolean): Shape<Fields, Earlier> {
    demand(
      typeof description === 'string' && typeof holds === 'function',
      'where() takes a description and a function',
    );
    const rule = { description, holds: holds as (testCase: Case) => boolean };
    return this.#with({ rules: [...this.#state.rules, rule] });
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

  #with<F, E>(changes: Partial<State>): Shape<F, E> {
    return new Shape({ ...this.#state, ...changes });
  }

  #field<F, E>(field: Field): Shape<F, E> {
    const { name, type } = field;
    const { layout, fields, samples, lineIsOpen } = this.#state;
    const last = layout.at(-1);
    return this.#with({
      layout:
        lineIsOpen && last?.kind === 'line'
          ? layout.with(-1, { kind: 'line', fields: [...last.fields, field] })
          : [...layout, { kind: 'line', fields: [field] }],
      fields: [
        ...fields,
        { name, type: type.kind === 'list' ? type.item : type, isSingle: type.kind !== 'list' },
      ],
      samples: samples.with(name, type),
      lineIsOpen: true,
    });
  }

  #repeatField<F, E>(name: string, count: Bound<number, Earlier>, type: Field['type']): Shape<F, E> {
    const { layout, fields } = Shape.finish(
      new Shape({ samples: this.#state.samples }).#field({ name, type }),
    );
    return this.#repeat({ kind: 'repeat', name, count: count as Bound<number>, layout, only: name }, fields);
  }

  #repeat<F, E>(repeat: Repeat, inner: State['fields']): Shape<F, E> {
    const { layout, fields, samples } = this.#state;
    checkLength(repeat.count);
    return this.#with({
      layout: [...layout, repeat],
      fields: [...fields, ...inner.map((field) => ({ ...field, isSingle: false }))],
      samples: samples.with(repeat.name, repeat),
      lineIsOpen: false,
    });
  }
}
