// The grammar of formulas: terms, tuples of them, and chains of comparisons such as `1 ≤ A_i, B_i ≤ 10^5`.
import {
  apply,
  type Expression,
  fieldOf,
  integer,
  isOperation,
  joined,
  mapFields,
  type Operation,
  type Operator,
} from '../expression.ts';
import { indexOf, RELATIONS, type Token, tokensOf, variableOf } from './tokens.ts';

/** A variable with its index, as in `A_{i+1}`, so that two items of one list can be told apart. */
export interface Mention {
  readonly variable: string;
  readonly index: string;
  /** For a run such as `A_1 < … < A_N`, the sign between its items. */
  readonly order?: string;
  /** As it is written: its letters, and each part of its subscript. */
  readonly base?: string;
  readonly subscripts?: readonly string[];
  /** The first subscript of a run, and its last. */
  readonly first?: string;
  readonly last?: string;
  /** Set where it is no variable, but a letter that an item is compared with. */
  readonly letter?: string;
}

export type Term = Expression<Mention>;

/** The term with the bare variable in place of each mention. */
export function ofVariables(term: Term): Expression {
  return mapFields(term, ({ variable }) => ({ field: variable }));
}

export interface Tuple {
  readonly terms: readonly Term[];
  /** It is in braces, so its order does not count. */
  readonly isSet: boolean;
}

const FUNCTIONS = new Map<string, Operator | undefined>([
  ['min', 'min'],
  ['max', 'max'],
  ['gcd', 'gcd'],
  ['sum', 'sum'],
  ['abs', 'abs'],
  ['floor', undefined],
  ['ceil', 'ceil'],
  ['ceiling', 'ceil'],
]);
const CLOSING = new Map(Object.entries({ '(': ')', '{': '}', '[': ']' }));
const MAX_DEPTH = 8;

/** Each method reads from `at`, and leaves it there if it finds nothing. */
export class TermParser {
  at = 0;
  readonly #tokens: readonly Token[];
  #depth = 0;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  take(...texts: string[]): string | undefined {
    const token = this.#tokens[this.at];
    if (!token || token.kind === 'literal' || !texts.includes(token.text)) return undefined;
    this.at++;
    return token.text;
  }

  term(): Term | undefined {
    return this.#attempt(() => this.#chain({ '+': '+', '-': '-' }, () => this.#product()));
  }

  /** One or more terms with commas between them. */
  terms(): Term[] {
    const terms: Term[] = [];
    for (
      let term = this.term();
      term !== undefined;
      term = this.#attempt(() => this.take(',') && this.term())
    )
      terms.push(term);
    return terms;
  }

  tuple(): Tuple | undefined {
    return this.#attempt(() => {
      const open = this.take('(', '{');
      const terms = open ? this.#enclosed(open) : [];
      const isRun = fieldOf(terms[0])?.order !== undefined;
      return terms.length > 1 || isRun ? { terms, isSet: open === '{' } : undefined;
    });
  }

  #attempt<Result>(read: () => Result | undefined | ''): Result | undefined {
    const start = this.at;
    const result = read();
    if (result !== undefined && result !== '') return result;
    this.at = start;
    return undefined;
  }

  #chain(signs: Readonly<Record<string, Operator>>, operand: () => Term | undefined): Term | undefined {
    let left = operand();
    let fraction: [number, number] | undefined;
    while (left !== undefined) {
      const [next, known] = [this.#tokens[this.at], left];
      // 2N, N(N - 1) and (N - 1) N are products.
      const isRepeated =
        next?.text === '(' && this.#tokens[this.at + 1]?.text === this.#tokens[this.at - 1]?.text;
      const isClose = next?.followsSpace === false || this.#tokens[this.at - 1]?.text === ')';
      const isGlued =
        '*' in signs && (isRepeated || (isClose && (next?.kind === 'variable' || next?.text === '(')));
      const longer = this.#attempt(() => {
        const sign = this.take(...Object.keys(signs)) ?? (isGlued ? '*' : undefined);
        const right = sign === undefined ? undefined : operand();
        if (right === undefined) return undefined;
        // Division rounds down, so in 3/2 N it must come last.
        const before = fraction;
        fraction =
          sign === '/' && typeof known === 'number' && typeof right === 'number' ? [known, right] : undefined;
        if (sign === '*' && before) return apply('/', apply('*', before[0], right), before[1]);
        return apply(signs[sign as string] as Operator, known, right);
      });
      if (longer === undefined) break;
      left = longer;
    }
    return left;
  }

  #product(): Term | undefined {
    return this.#chain({ '*': '*', '/': '/', mod: '%', '%': '%' }, () => {
      const isNegative = this.take('-');
      const power = this.#chain({ '^': '^' }, () => (this.#depth < MAX_DEPTH ? this.#atom() : undefined));
      return isNegative && power !== undefined ? apply('-', 0, power) : power;
    });
  }

  #nested<Result>(read: () => Result): Result {
    this.#depth++;
    const result = read();
    this.#depth--;
    return result;
  }

  #enclosed(open: string): Term[] {
    const terms = this.#nested(() => this.terms());
    return this.take(CLOSING.get(open) ?? open) ? terms : [];
  }

  /**
   * What follows a summation sign. Its limits are taken to be those of the list. In words, "the sum of n + m"
   * takes in both.
   */
  #summation(isInWords: boolean): Term | undefined {
    while (this.take('_', '^')) {
      const end = this.take('{')
        ? this.#tokens.findIndex(({ text }, at) => at >= this.at && text === '}')
        : this.at;
      if (end < 0) return undefined;
      this.at = end + 1;
    }
    const term = this.#nested(() => (isInWords ? this.term() : this.#product()));
    return term === undefined || (isOperation(term) && term.op === 'sum') ? term : apply('sum', term);
  }

  #atom(): Term | undefined {
    const token = this.#tokens[this.at++];
    if (!token || token.kind === 'literal') return undefined;
    const { text, kind, run, base, subscripts } = token;
    if (kind === 'number') return text.includes('.') ? Number(text) : integer(text);
    if (kind === 'variable') {
      const written = { base, subscripts, order: run?.sign, first: run?.first, last: run?.last };
      return { field: { variable: variableOf(token), index: indexOf(token), ...written } };
    }
    if (text === '∑') return this.#summation(kind === 'word');
    if (text === '|') return called('abs', this.#enclosed(text));
    const open = FUNCTIONS.has(text) ? this.take('(', '{') : text;
    return open === '(' || open === '{' ? called(FUNCTIONS.get(text), this.#enclosed(open)) : undefined;
  }
}

/** Undefined unless the whole text, such as a subscript, is one term. */
export function termOfText(text: string | undefined): Term | undefined {
  const tokens = tokensOf(`\u2039${text}\u203a`);
  const parser = new TermParser(tokens);
  const term = parser.term();
  return parser.at < tokens.length ? undefined : term;
}

function called(op: Operator | undefined, terms: readonly Term[]): Term | undefined {
  const [only] = terms;
  if (op === 'min' || op === 'max' || op === 'gcd')
    return terms.length > 1 ? terms.reduce((left, right) => apply(op, left, right)) : undefined;
  if (only === undefined || terms.length > 1) return undefined;
  if (op !== 'ceil') return op ? apply(op, only) : only;
  return isOperation(only) && only.op === '/' ? apply('ceil', ...only.of) : undefined;
}

/** Undefined unless the term is a run that rises. */
function endOfRun(term: Term, end: 'first' | 'last'): Term | undefined {
  const { variable = '', base, order, [end]: place = '1' } = fieldOf(term) ?? {};
  if (!order || !'<≤'.includes(order)) return undefined;
  return { field: { variable: variable.replace('_', place), index: '', base, subscripts: [place] } };
}

/** x <= min(a, b) gives two bounds, which may fall on different fields. */
export function compared(left: Term, sign: string, right: Term): Operation<Mention>[] {
  if (sign === '≥' || sign === '>') return compared(right, sign === '≥' ? '≤' : '<', left);
  // In `1 = A_1 < … < A_N = L` only the first item is 1, and only the last is L.
  const [first, last] = sign === '=' ? [endOfRun(right, 'first'), endOfRun(left, 'last')] : [];
  if (first) return [...compared(left, '≤', right), { op: '=', of: [left, first] }];
  if (last) return [...compared(left, '≤', right), { op: '=', of: [last, right] }];
  if (sign === '=' || sign === '≠') return [{ op: sign === '=' ? '=' : '!=', of: [left, right] }];
  if (isOperation(right) && right.op === 'min') return right.of.flatMap((each) => compared(left, sign, each));
  if (isOperation(left) && left.op === 'max') return left.of.flatMap((each) => compared(each, sign, right));
  return [{ op: sign === '≤' ? '<=' : '<', of: [left, right] }];
}

/** That two tuples of one length are not the same. */
export function differing(one: Tuple, other: Tuple): Operation<Mention>[] {
  const orders =
    one.isSet && one.terms.length === 2 ? [other.terms, other.terms.toReversed()] : [other.terms];
  return orders.map((terms) =>
    joined(
      'or',
      one.terms.map((term, place) => ({ op: '!=', of: [term, terms[place] as Term] })),
    ),
  );
}

function areVariables(terms: readonly Term[]): boolean {
  return terms.every((term) => fieldOf(isOperation(term) && term.op === 'abs' ? term.of[0] : term));
}

/** Variables, and perhaps their product after them, as in `1 ≤ n, m, n × m ≤ 100`. */
function areBoundedTogether(terms: readonly Term[]): boolean {
  const last = terms.at(-1) ?? 0;
  return areVariables(terms.length > 2 && isOperation(last) && last.op === '*' ? terms.slice(0, -1) : terms);
}

/**
 * Whether a formula goes on past a place in a way that the grammar does not know, as in `10^-x` or `2
 * million`.
 */
function goesOn(tokens: readonly Token[], end: number): boolean {
  const { text = '', kind, followsSpace } = tokens[end] ?? {};
  if (kind === 'word') return !followsSpace || /^(?:thousand|[mb]illion|choose)/.test(text);
  return kind === 'number' || (kind === 'sign' && /^[*^/+!_√]$/.test(text));
}

/** Whether the term that starts at a place is only the end of a longer one, as `n` is of `log n`. */
function startsWithin(tokens: readonly Token[], start: number): boolean {
  const { text = '', kind } = tokens[start - 1] ?? {};
  return kind === 'number' || (kind !== 'literal' && /^(?:[*^/+_√&⊕]|log|lg|ln|sqrt|gcd|lcm)$/.test(text));
}

/** `x_i ∉ {a_1, …, a_n}` says that x_i is no a_j. */
function exclusion(parser: TermParser): Operation<Mention>[] {
  const term = parser.term();
  const others = term !== undefined && parser.take('∉') ? (parser.tuple()?.terms ?? []) : [];
  return others.flatMap((other) => compared(term as Term, '≠', withIndexJ(other)));
}

export function withIndexJ(term: Term): Term {
  return mapFields(term, (each) => ({
    field: each.index ? { ...each, index: 'j', subscripts: ['j'] } : each,
  }));
}

function tupleComparison(parser: TermParser): Operation<Mention>[] {
  const one = parser.tuple();
  const sign = one && parser.take('≠', '=');
  const other = sign && parser.tuple();
  if (!other || other.terms.length !== one.terms.length) return [];
  if (sign === '≠') return differing(one, other);
  const isPlain = !one.isSet && one.terms.every((term) => !fieldOf(term)?.order);
  return isPlain ? one.terms.flatMap((term, at) => compared(term, '=', other.terms[at] as Term)) : [];
}

/**
 * The comparisons of the chain that starts here, and where it ends. A number that is read in part ends it.
 */
export function chainAt(tokens: readonly Token[], start: number): [Operation<Mention>[], end: number] {
  const parser = new TermParser(tokens);
  parser.at = start;
  for (const read of [tupleComparison, exclusion]) {
    const found = read(parser);
    if (found.length > 0) return [found, parser.at];
    parser.at = start;
  }
  const relations: Operation<Mention>[] = [];
  let left = startsWithin(tokens, start) ? [] : parser.terms();
  // What comes before the comma in "if N is 5, 1 ≤ K" is no part of the chain.
  if (left.length > 1 && !areVariables(left)) left = [];
  let [isFirstLink, end] = [true, start];
  /** The terms that the chain has gone up through, each of which lies between its ends. */
  let rising = [left];
  for (let sign = parser.take(...RELATIONS); sign && left.length > 0; sign = parser.take(...RELATIONS)) {
    const rightStart = parser.at;
    const terms = parser.terms();
    // After a whole chain a comma starts the next: `1 ≤ u, v ≤ n, u ≠ v`.
    const isList = isFirstLink && areBoundedTogether(terms) && !areVariables(left);
    if (!isList && terms.length > 1) {
      parser.at = rightStart;
      parser.term();
    }
    const right = isList ? terms : terms.slice(0, 1);
    if (right.length === 0 || goesOn(tokens, parser.at)) break;
    for (const one of left) for (const other of right) relations.push(...compared(one, sign, other));
    rising = '≤<'.includes(sign) ? [...rising, right] : [right];
    [left, isFirstLink, end] = [right, false, parser.at];
  }
  // Items of different lists cannot bound one another, so each needs the ends too.
  const inner = rising
    .slice(1, -1)
    .flat()
    .filter((term) => fieldOf(term)?.index);
  for (const term of inner.length > 1 ? inner : []) {
    for (const least of rising[0] ?? []) relations.push(...compared(least, '≤', term));
    for (const most of rising.at(-1) ?? []) relations.push(...compared(term, '≤', most));
  }
  return [relations, end];
}
