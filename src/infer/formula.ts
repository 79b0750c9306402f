// A formula as a function for the builder, and as that function's source. The two must agree.
import type { Scope } from '../shape/types.ts';
import { type Arithmetic, BIGINTS, DOUBLES, evaluatorOf, type Valuation } from './evaluate.ts';
import { type Expression, fieldOf, fieldsOf, isOperation, type Operator, operandsOf } from './expression.ts';
import type { FieldAccess, Formula } from './inferred-shape.ts';

type Term = Expression<FieldAccess>;
type Value = number | bigint;

function hasFraction(term: Term): boolean {
  if (typeof term === 'number') return !Number.isInteger(term);
  return isOperation(term) ? term.of.some(hasFraction) : fieldOf(term)?.type === 'decimal';
}

function needsBigint({ formula, gives }: Formula): boolean {
  return (
    !hasFraction(formula) && (gives === 'bigint' || fieldsOf(formula).some(({ type }) => type === 'bigint'))
  );
}

function listIn(term: Term): string {
  return fieldsOf(term).find(({ list }) => list)?.list as string;
}

function compiled(formula: Term, isBig: boolean): (scope: Scope) => Value {
  const constant: (value: Value | string) => Value = isBig ? BigInt : Number;
  const arithmetic = (isBig ? BIGINTS : DOUBLES) as Arithmetic<Value>;
  /** The place of the item that a sum has reached. */
  let at = 0;
  const valuation: Valuation<FieldAccess, Scope, Value> = {
    arithmetic,
    constant,
    field:
      ({ name, type, list }) =>
      (scope) => {
        const holder = list === undefined ? scope : (scope[list] as Scope[])[at];
        const value: unknown = list === name ? holder : holder?.[name];
        if (type === 'spelling') return value as Value;
        return constant(type === 'length' ? (value as string).length : (value as Value));
      },
    sum(term) {
      const [value, list] = [evaluatorOf(term, valuation), listIn(term)];
      return (scope) => {
        const { length } = scope[list] as unknown[];
        let sum = constant(0);
        for (at = 0; at < length; at++) sum = arithmetic['+'](sum, value(scope));
        return sum;
      };
    },
  };
  return evaluatorOf(formula, valuation);
}

/** A formula that reads no field gives its value, and not a function. */
export function boundOf(formula: Formula): unknown {
  const value = compiled(formula.formula, needsBigint(formula));
  const convert = {
    number: Number,
    boolean: Boolean,
    bigint: (each: Value) => (typeof each === 'bigint' ? each : Math.trunc(each)),
  }[formula.gives];
  return fieldsOf(formula.formula).length === 0
    ? convert(value({}))
    : (scope: Scope) => convert(value(scope));
}

/** How tightly each binds. Those up to `COMPARISON` give a boolean. */
const SIGNS: Partial<Record<Operator, [sign: string, rank: number]>> = {
  or: ['||', 1],
  and: ['&&', 2],
  '<=': ['<=', 3],
  '<': ['<', 3],
  '=': ['===', 3],
  '!=': ['!==', 3],
  '+': ['+', 4],
  '-': ['-', 4],
  '*': ['*', 5],
  '%': ['%', 5],
  '^': ['**', 6],
};
const [COMPARISON, PRODUCT, TIGHTEST] = [3, 5, 9];

export const GCD_SOURCE = '(a, b) => { while (b) [a, b] = [b, a % b]; return a < 0 ? -a : a; }';

export function numberSource(value: number | string): string {
  return /^-?\d{5,}$/.test(String(value)) ? String(value).replace(/\B(?=(?:\d{3})+$)/g, '_') : String(value);
}

export function accessSource({ name, type, path = [] }: FieldAccess): string {
  const steps = path.map((step, at) => {
    const dot = at === 0 ? '' : '?.';
    if (typeof step === 'string') return `${dot || '.'}${step}`;
    const subscript = conditionSource(step);
    return type === 'letter' && at === path.length - 1
      ? `${dot || '.'}codePointAt(${subscript})`
      : `${dot}[${subscript}]`;
  });
  return name + steps.join('');
}

function fieldSource(access: FieldAccess, isBig: boolean): string {
  const { name, type, list } = access;
  const value = list === name ? `${list}[at]` : list ? `${list}[at].${name}` : accessSource(access);
  const text = type === 'length' ? `${value}.length` : value;
  const needsNoConversion = type === 'spelling' || isBig === (type === 'bigint');
  return needsNoConversion ? text : `${isBig ? 'BigInt' : 'Number'}(${text})`;
}

/** `Math` takes no bigints, and their division rounds towards zero. The operands come in brackets. */
function bigintSource(op: Operator, left: string, right: string): string {
  if (op === '/') return `(${left} - (((${left} % ${right}) + ${right}) % ${right})) / ${right}`;
  if (op === 'ceil') return `(${left} + ((${right} - (${left} % ${right})) % ${right})) / ${right}`;
  if (op === 'abs') return `${left} < 0n ? -${left} : ${left}`;
  return `${left} ${op === 'min' ? '<' : '>'} ${right} ? ${left} : ${right}`;
}

function termSource(term: Term, isBig: boolean, within = 0): string {
  const bracketed = (text: string, rank: number): string => (rank < within ? `(${text})` : text);
  if (typeof term === 'number' || 'digits' in term) {
    const text = numberSource(typeof term === 'number' ? term : term.digits) + (isBig ? 'n' : '');
    return bracketed(text, text.startsWith('-') ? PRODUCT + 1 : TIGHTEST);
  }
  if ('field' in term) return fieldSource(term.field, isBig);
  const { op, of } = term;
  const operand = (place: number, rank: number): string => termSource(of.at(place) as Term, isBig, rank);
  if (op === 'sum')
    return `${listIn(term)}.reduce((sum, _, at) => sum + ${operand(0, PRODUCT)}, ${termSource(0, isBig)})`;
  const counted = (text: string): string => (isBig ? `BigInt(${text})` : text);
  if (op === 'prime')
    return counted(
      '((n) => { for (let d = 2; d * d <= n; d++) if (n % d === 0) return 0; return Number(n > 1); })' +
        `(Number(${operand(0, 0)}))`,
    );
  if (op === 'gcd') return `(${GCD_SOURCE})(${operand(0, 0)}, ${operand(1, 0)})`;
  if (op === 'powerOfTwo')
    return `${isBig ? 'BigInt' : 'Number'}(/^10*$/.test((${operand(0, 0)}).toString(2)))`;
  if (op === '-' && of[0] === 0) return bracketed(`-${operand(1, TIGHTEST)}`, PRODUCT + 1);
  const [sign, rank = 0] = SIGNS[op] ?? [];
  if (sign) {
    const text = `${operand(0, op === '^' ? rank + 1 : rank)} ${sign} ${operand(1, rank + 1)}`;
    const isCounted = rank <= COMPARISON && within > COMPARISON;
    return isCounted ? `${isBig ? 'BigInt' : 'Number'}(${text})` : bracketed(text, rank);
  }
  if (isBig) return bracketed(bigintSource(op, operand(0, TIGHTEST), operand(-1, TIGHTEST)), 0);
  if (op === '/' || op === 'ceil')
    return `Math.${op === '/' ? 'floor' : op}(${operand(0, PRODUCT)} / ${operand(1, PRODUCT + 1)})`;
  const operands = operandsOf(term).map((each) => termSource(each, false));
  return `Math.${op}(${operands.join(', ')})`;
}

/** A term by itself, for use within a function. */
export function conditionSource(formula: Term): string {
  return termSource(formula, needsBigint({ formula, gives: 'number' }));
}

export function formulaSource(formula: Formula): string {
  const isBig = needsBigint(formula);
  const text = termSource(formula.formula, isBig);
  const value =
    isBig && formula.gives === 'number'
      ? `Number(${text})`
      : !isBig && formula.gives === 'bigint'
        ? `Math.trunc(${text})`
        : text;
  const names = [...new Set(fieldsOf(formula.formula).map(({ name, list }) => list ?? name))];
  return names.length > 0 ? `({ ${names.join(', ')} }) => ${value}` : value;
}
