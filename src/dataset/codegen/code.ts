// This folder is the project's only generated code. V8 optimises a loop for the functions and objects that
// it has seen, so one loop shared by all shapes and solvers is several times slower than a loop for each,
// and its speed depends on what ran before. Nothing of a user's enters the source but quoted names and
// numbers.
import type {
  Bound,
  CaseShape,
  Field,
  FieldSummary,
  Layout,
  List,
  Repeat,
  Scalar,
} from '../../shape/types.ts';

export const quote: (text: string) => string = JSON.stringify;

/**
 * Begins a function that has a loop. Inside a loop V8 takes a constant as one only if it is in a local
 * variable, and otherwise loads and checks a typed array anew at each use. No quoted name can hold this mark.
 */
export const LOAD_CONSTANTS = '\n/* constants */';

let compiledCount = 0;

/** One function in the making. */
export class Code {
  readonly #constants: Map<string, unknown>;
  readonly #fields: readonly FieldSummary[];
  readonly #hoisted = new Map<string, string[]>();
  #names = 0;

  /** V8 builds constants into the machine code, which spares a typed array most of its checks. */
  constructor(constants: Record<string, unknown>, fields: readonly FieldSummary[] = []) {
    this.#constants = new Map(Object.entries(constants));
    this.#fields = fields;
  }

  /** The least and the most that a value of one of the fields is expected to be. */
  extentOf(type: Scalar): Pick<FieldSummary, 'min' | 'max'> {
    const unknown = { min: Number.NEGATIVE_INFINITY, max: Number.POSITIVE_INFINITY };
    return this.#fields.find((field) => field.type === type) ?? unknown;
  }

  variable(): string {
    return `v${this.#names++}`;
  }

  variables(): [string, string, string, string, string] {
    return [this.variable(), this.variable(), this.variable(), this.variable(), this.variable()];
  }

  constant(value: unknown): string {
    const name = this.variable();
    this.#constants.set(name, value);
    return name;
  }

  /** The source that `make` gives, preceded by the statements in it that depend only on a constant. */
  hoisting(constant: string, make: () => string): string {
    const statements: string[] = [];
    this.#hoisted.set(constant, statements);
    const source = make();
    return `${statements.join(' ')} ${source}`;
  }

  /** Gives the statement back, unless `hoisting` takes it out of the loop. */
  onceFor(value: string, statement: string): string {
    return this.#hoisted.get(value)?.push(statement) ? '' : statement;
  }

  /** The source must have a variable named `scope`. */
  bound(bound: Bound<number | bigint>): string {
    if (typeof bound === 'function') return `${this.constant(bound)}(scope)`;
    return typeof bound === 'bigint' ? `(${bound}n)` : `(${bound})`;
  }

  compile<Result>(source: string): Result {
    const names = [...this.#constants.keys()];
    const locals = names.map((name) => `const ${name} = outer_${name};`).join(' ');
    // The count is there because V8 would share what it has learnt between two copies of the same source.
    const body = `'use strict'; /* ${compiledCount++} */ ${locals}
      return ${source.trim().replaceAll(LOAD_CONSTANTS, locals)}`;
    return new Function(...names.map((name) => `outer_${name}`), body)(...this.#constants.values());
  }
}

/** A field of a case or of a row, or else a repeat in it. */
export interface Member {
  readonly name: string;
  readonly type: Field['type'] | Repeat;
  readonly when?: Field['when'];
}

/** Those of a layout, or of each row or tuple. */
export function membersOf(block: List | { readonly layout: Layout }): readonly Member[] {
  if (!('layout' in block)) return block.item.kind === 'line' ? block.item.fields : [];
  return block.layout.flatMap((each): readonly Member[] =>
    each.kind === 'line' ? each.fields : [{ name: each.name, type: each }],
  );
}

/** The type of a list's items, unless they are tuples or rows. */
export function singleIn(block: List | Repeat): Scalar | undefined {
  return block.kind === 'list' && block.item.kind !== 'line' ? block.item : undefined;
}

/**
 * The source of a scope that has every field from the start, so that V8 sees one kind of object. One that is
 * made for each batch stays young, so storing strings in it costs nothing, and V8 can often leave it out.
 */
export function emptyScope({ fields, layout }: CaseShape): string {
  const names = [...fields.map(({ name }) => name), ...indexNames({ layout })];
  return `{ ${names.map((name) => `${quote(name)}: undefined`).join(', ')} }`;
}

function indexNames(block: List | { readonly layout: Layout }): string[] {
  return membersOf(block).flatMap(({ type }) =>
    type.kind === 'list' || type.kind === 'repeat' ? indexNames(type).concat(type.index ?? []) : [],
  );
}

/** An expression that tells whether a row, which has just been made, obeys the rules of its block. */
export function obeysRules(code: Code, block: List | Repeat, row: string): string {
  // The scope has the row's single values already, and copying it would cost more than all else.
  const seen = membersOf(block).some(isCollection) ? `{ ...scope, ...${row} }` : 'scope';
  return block.rules?.map((rule) => `${code.constant(rule)}.holds(${seen})`).join(' && ') ?? 'true';
}

function isCollection({ type }: Member): boolean {
  return type.kind === 'list' || type.kind === 'repeat';
}

/** One literal for each variant, since adding members one at a time is several times slower. */
function literalOf(members: readonly Member[], variables: ReadonlyMap<string, string>): string {
  const test = members.find(({ when }) => when)?.when;
  if (!test) return `{ ${members.map(({ name }) => `${quote(name)}: ${variables.get(name)}`).join(', ')} }`;
  const isTested = ({ when }: Member): boolean => when?.name === test.name && when.is === test.is;
  const ifSo = members.flatMap((member) => {
    if (isTested(member)) return { ...member, when: undefined };
    return member.when?.name === test.name ? [] : member;
  });
  const otherwise = members.filter((member) => !isTested(member));
  const condition = `${variables.get(test.name)} === ${quote(test.is)}`;
  return `${condition} ? ${literalOf(ifSo, variables)} : ${literalOf(otherwise, variables)}`;
}

/**
 * Statements that build an object in `into`, or with `only` just that member. `assign` gives the statements
 * that put a member's value into a variable, and `before` any that come before the member at a place,
 * whether or not the object has it.
 */
export function objectOf(
  code: Code,
  members: readonly Member[],
  into: string,
  only: string | undefined,
  assign: (member: Member, variable: string) => string,
  before: (place: number) => string = () => '',
): string {
  const variables = new Map(members.map(({ name }) => [name, code.variable()]));
  const statements = members.map((member, place) => {
    const { name, when } = member;
    const condition = when ? `if (${variables.get(when.name)} === ${quote(when.is)})` : '';
    return `${before(place)} ${condition} { ${assign(member, variables.get(name) as string)} }`;
  });
  return `
    let ${[...variables.values()].join(', ')};
    ${statements.join('\n')} ${before(members.length)}
    const ${into} = ${only === undefined ? literalOf(members, variables) : variables.get(only)};`;
}
