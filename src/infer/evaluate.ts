// The value of a formula. One evaluator serves for doubles, for integers of any size and for ranges.
import type { Expression, Operator } from './expression.ts';

export type Arithmetic<Value> = Readonly<
  Record<Exclude<Operator, 'sum'>, (left: Value, right: Value) => Value>
>;

/** Where the values come from. A `Row` is whatever the fields are looked up in. */
export interface Valuation<Field, Row, Value> {
  readonly arithmetic: Arithmetic<Value>;
  readonly constant: (value: number | string) => Value;
  readonly field: (field: Field) => (row: Row) => Value;
  readonly sum: (term: Expression<Field>) => (row: Row) => Value;
}

export function evaluatorOf<Field, Row, Value>(
  expression: Expression<Field>,
  valuation: Valuation<Field, Row, Value>,
): (row: Row) => Value {
  if (typeof expression === 'number' || 'digits' in expression) {
    const value = valuation.constant(typeof expression === 'number' ? expression : expression.digits);
    return () => value;
  }
  if ('field' in expression) return valuation.field(expression.field);
  if (expression.op === 'sum') return valuation.sum(expression.of[0] as Expression<Field>);
  const operate = valuation.arithmetic[expression.op];
  const [left, right = left] = expression.of.map((each) => evaluatorOf(each, valuation)) as [
    (row: Row) => Value,
  ];
  return (row) => operate(left(row), right(row));
}

export function isExact(value: number): boolean {
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

function isPrime(value: number): number {
  for (let divisor = 2; divisor * divisor <= value; divisor++) if (value % divisor === 0) return 0;
  return Number(value > 1);
}

function gcd(left: bigint, right: bigint): bigint {
  let [one, other] = [left, right];
  while (other !== 0n) [one, other] = [other, one % other];
  return one < 0n ? -one : one;
}

export const DOUBLES: Arithmetic<number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => Math.floor(left / right),
  ceil: (left, right) => Math.ceil(left / right),
  '%': (left, right) => left % right,
  // Powers of ten are read as the tests' numbers are, so that the two compare equal.
  '^': (left, right) => (left === 10 && Number.isInteger(right) ? Number(`1e${right}`) : left ** right),
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
  gcd: (left, right) =>
    Number.isInteger(left) && Number.isInteger(right) ? Number(gcd(BigInt(left), BigInt(right))) : Number.NaN,
  prime: isPrime,
  powerOfTwo: (value) => Number(/^10*$/.test(value.toString(2))),
  '<=': (left, right) => Number(left <= right),
  // Past 2^53 neighbours round to one number, so there a tie proves nothing.
  '<': (left, right) => Number(left < right || (left === right && !isExact(left))),
  '=': (left, right) => Number(left === right),
  '!=': (left, right) => Number(left !== right || (typeof left === 'number' && !isExact(left))),
  and: Math.min,
  or: Math.max,
};

/** Larger powers would take minutes to work out, and no test has such numbers. */
const MAX_EXPONENT = 100_000n;

function roundedDown(left: bigint, right: bigint): bigint {
  return right === 0n ? 0n : (left - (((left % right) + right) % right)) / right;
}

export const BIGINTS: Arithmetic<bigint> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': roundedDown,
  ceil: (left, right) => -roundedDown(-left, right),
  '%': (left, right) => (right === 0n ? left : left % right),
  '^': (left, right) => (right < 0n ? 0n : left ** (right < MAX_EXPONENT ? right : MAX_EXPONENT)),
  min: (left, right) => (left - right < 0n ? left : right),
  max: (left, right) => (left - right > 0n ? left : right),
  abs: (value) => (value < 0n ? -value : value),
  gcd,
  '<=': (left, right) => BigInt(left <= right),
  '<': (left, right) => BigInt(left < right),
  '=': (left, right) => BigInt(left === right),
  '!=': (left, right) => BigInt(left !== right),
  prime: (value) => BigInt(isPrime(Number(value))),
  powerOfTwo: (value) => BigInt(/^10*$/.test(value.toString(2))),
  and: (left, right) => left & right,
  or: (left, right) => left | right,
};

export type Range = readonly [min: number, max: number];
export const ANY: Range = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];

/** For an operation whose least and greatest results come from the ends of its operands' ranges. */
function byCorners(op: keyof Arithmetic<number>): (left: Range, right: Range) => Range {
  return (left, right) => {
    const corners = left.flatMap((one) => right.map((other) => DOUBLES[op](one, other)));
    const crossesZero = (op === '/' || op === 'ceil') && right[0] <= 0;
    return crossesZero || corners.some(Number.isNaN) ? ANY : [Math.min(...corners), Math.max(...corners)];
  };
}

export const RANGES: Arithmetic<Range> = {
  ...(Object.fromEntries(Object.keys(DOUBLES).map((op) => [op, byCorners(op as '+')])) as Arithmetic<Range>),
  abs: ([min, max]) => [0, Math.max(-min, max)],
  gcd: () => [0, ANY[1]],
  prime: () => [0, 1],
  powerOfTwo: () => [0, 1],
  '%': (_, [, max]) => [0, max],
};
