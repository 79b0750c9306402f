// Sizes, bounds and rules as data, so that they can be checked against tests, stored and printed.

import { ANY, DOUBLES, evaluatorOf, isExact, RANGES, type Range } from './evaluate.ts';

export type Relation = '<=' | '<' | '=' | '!=';
/**
 * `/` rounds down and `ceil` is the division that rounds up. `sum` adds up its operand over the items of a
 * list. What is true counts as 1, and what is false as 0.
 */
export type Operator =
  | Relation
  | 'and'
  | 'or'
  | '+'
  | '-'
  | '*'
  | '/'
  | 'ceil'
  | '%'
  | '^'
  | 'min'
  | 'max'
  | 'gcd'
  | 'abs'
  | 'prime'
  | 'powerOfTwo'
  | 'sum';

/** A field stands for its value, or for its length if it is a word. `digits` is an integer past 2^53. */
export type Expression<Field = string> =
  number | { readonly digits: string } | { readonly field: Field } | Operation<Field>;

export interface Operation<Field = string> {
  readonly op: Operator;
  readonly of: readonly Expression<Field>[];
}

export function isOperation<Field>(expression: Expression<Field>): expression is Operation<Field> {
  return typeof expression === 'object' && 'op' in expression;
}

export function fieldOf<Field>(expression: Expression<Field> | undefined): Field | undefined {
  return typeof expression === 'object' && 'field' in expression ? expression.field : undefined;
}

export function integer(digits: string): Expression<never> {
  return isExact(Number(digits)) ? Number(digits) : { digits };
}

/** Folds constants where that is exact, and drops what changes nothing. */
export function apply<Field>(op: Operator, ...of: Expression<Field>[]): Expression<Field> {
  const [left, right] = of as [Expression<Field>, Expression<Field>];
  if (op === 'sum') return fieldsOf(left).length > 0 ? { op, of } : left;
  if (of.every((each) => typeof each === 'number')) {
    const value = DOUBLES[op](left as number, right as number);
    if (isExact(value)) return value + 0;
  }
  if (op === '-' && typeof right === 'number') return plusConstant(left, -right);
  if (op === '+' && typeof right === 'number') return plusConstant(left, right);
  if (op === '+' && typeof left === 'number') return plusConstant(right, left);
  if (op === '*' && left === 1) return right;
  if (right === 1 && (op === '*' || op === '/' || op === 'ceil')) return left;
  return { op, of };
}

/** An expression as something plus a constant. */
export function withoutOffset<Field>(expression: Expression<Field>): [Expression<Field>, number] {
  if (!isOperation(expression)) return [expression, 0];
  const [base, offset] = expression.of;
  if (base === undefined || typeof offset !== 'number') return [expression, 0];
  if (expression.op === '+') return [base, offset];
  return expression.op === '-' ? [base, -offset] : [expression, 0];
}

export function plusConstant<Field>(expression: Expression<Field>, added: number): Expression<Field> {
  if (typeof expression === 'number' && isExact(expression + added)) return expression + added;
  const [base, offset] = withoutOffset(expression);
  const total = offset + added;
  return total === 0 ? base : { op: total > 0 ? '+' : '-', of: [base, Math.abs(total)] };
}

export function joined<Field>(op: 'and' | 'or', parts: readonly Operation<Field>[]): Operation<Field> {
  return parts.reduce((left, right) => ({ op, of: [left, right] }));
}

/** Of a comparison, or of comparisons that are joined. */
export function negated<Field>({ op, of }: Operation<Field>): Operation<Field> {
  if (op === 'and' || op === 'or')
    return { op: op === 'or' ? 'and' : 'or', of: of.map((each) => negated(each as Operation<Field>)) };
  if (op === '=' || op === '!=') return { op: op === '=' ? '!=' : '=', of };
  return { op: op === '<' ? '<=' : '<', of: of.toReversed() };
}

/** With repeats. */
export function fieldsOf<Field>(expression: Expression<Field>): Field[] {
  if (isOperation(expression)) return expression.of.flatMap((each) => fieldsOf(each));
  const field = fieldOf(expression);
  return field === undefined ? [] : [field];
}

export function sumsIn<Field>(expression: Expression<Field>): Operation<Field>[] {
  if (!isOperation(expression)) return [];
  return expression.op === 'sum' ? [expression] : expression.of.flatMap((each) => sumsIn(each));
}

export function summedIn<Field>(expression: Expression<Field>): Field[] {
  return sumsIn(expression).flatMap((sum) => fieldsOf(sum));
}

/** The operands of nested minimums, or maximums, as one list. */
export function operandsOf<Field>({ op, of }: Operation<Field>): Expression<Field>[] {
  return of.flatMap((each) =>
    isOperation(each) && each.op === op && op !== 'abs' ? operandsOf(each) : [each],
  );
}

export function mapFields<From, To>(
  expression: Expression<From>,
  change: (field: From) => Expression<To>,
): Expression<To> {
  if (typeof expression === 'number' || 'digits' in expression) return expression;
  if ('field' in expression) return change(expression.field);
  return apply(expression.op, ...expression.of.map((each) => mapFields(each, change)));
}

/** Its value to the nearest double, or NaN if it depends on a field. */
export function constantOf<Field>(expression: Expression<Field>): number {
  if (fieldsOf(expression).length > 0) return Number.NaN;
  const unknown = () => () => Number.NaN;
  return evaluatorOf(expression, {
    arithmetic: DOUBLES,
    constant: Number,
    field: unknown,
    sum: unknown,
  })(0);
}

/** A range that holds every value of an expression, though it may be wider than they need. */
export function rangeOf<Field>(expression: Expression<Field>, ofField: (field: Field) => Range): Range {
  return evaluatorOf<Field, 0, Range>(expression, {
    arithmetic: RANGES,
    constant: (value) => [Number(value), Number(value)],
    field: (field) => () => ofField(field),
    sum: () => () => ANY,
  })(0);
}

const PRECEDENCE: Partial<Record<Operator, number>> = {
  or: 0,
  and: 1,
  '<=': 2,
  '<': 2,
  '=': 2,
  '!=': 2,
  '+': 3,
  '-': 3,
  '*': 4,
  '/': 4,
  '%': 4,
  '^': 5,
};

/** As a statement would write it. */
export function expressionText(expression: Expression, within = 0): string {
  if (typeof expression === 'number') return String(expression);
  if ('digits' in expression) return expression.digits;
  if ('field' in expression) return expression.field;
  const { op, of } = expression;
  const rank = PRECEDENCE[op];
  if (op === '-' && of[0] === 0) return `-${expressionText(of[1] as Expression, 4)}`;
  if (op === 'ceil') return `ceil(${expressionText({ op: '/', of })})`;
  if (rank === undefined)
    return `${op}(${operandsOf(expression)
      .map((each) => expressionText(each))
      .join(', ')})`;
  const text = of.map((each, place) => expressionText(each, rank + place)).join(op === '^' ? op : ` ${op} `);
  return rank < within ? `(${text})` : text;
}
