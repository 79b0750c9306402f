// A reader for one shape. It takes whatever is valid and stops before anything else, with no word of why.
import type { Case, CaseShape, FieldSummary, Layout, List, Repeat, Scalar } from '../../shape/types.ts';
import { TREE_BYTES_A_NODE } from '../kernel.ts';
import { MAX_SLICED_LENGTH } from '../read/columns.ts';
import { parseScalar } from '../read/parse-scalar.ts';
import { alphabetBits, type ColumnNeeds, NO_INTEGER, type TokenSpace } from '../read/token-space.ts';
import {
  Code,
  emptyScope,
  LOAD_CONSTANTS,
  type Member,
  membersOf,
  obeysRules,
  objectOf,
  quote,
  singleIn,
} from './code.ts';
import { coldSteps } from './cold-steps.ts';
import { keywordRowsSource, type RowKind, rowKindsOf } from './keyword-rows.ts';

export interface CompiledReader {
  /** `text` is the input as a string. */
  readonly needs: ColumnNeeds & { readonly text: boolean };
  /**
   * Fills `cases` from the token `first`, cuts it to those read, and returns the token after them. `text`
   * starts at the byte `from`.
   */
  read(
    first: number,
    tokens: number,
    text: string,
    from: number,
    shared: Case | undefined,
    cases: Case[],
  ): number;
}

/** The objects made of this many tokens fit V8's young generation many times over. */
const BATCH_TOKENS = 1 << 15;
/** How far past a word the kernel looks for the next byte that is not one of its letters. */
const LETTERS_AHEAD = 1 << 14;
const MAX_COMPARED_OPTIONS = 32;

function isOneToken({ type, when }: Member): boolean {
  return !when && type.kind !== 'list' && type.kind !== 'repeat' && !type.restOfLine;
}

/** The last fields of a row need not go into the scope where no bound or rule is left to read them. */
function unseenMembersOf(block: List | Repeat): readonly Member[] {
  const members = membersOf(block);
  const readsScope = ({ type }: Member): boolean =>
    (type.kind !== 'int' && type.kind !== 'choice') ||
    typeof type.min === 'function' ||
    typeof type.max === 'function';
  return block.rules?.length ? [] : members.slice(Math.max(0, members.findLastIndex(readsScope)));
}

/**
 * In the source, `t` is the next token, `line` the first of its line, and `start` and `end` where it lies.
 * Each method returns statements that leave what they read in the variable `into`.
 */
class ReaderSource {
  readonly needs = { integers: false, values: false, text: false };
  /** For each alphabet, the variable that says up to where the input has no other letters. */
  readonly cleanUntil = new Map<string, string>();
  readonly #code: Code;
  /** Types whose values are expected to fit 32 bits. */
  readonly #small: ReadonlySet<Scalar>;
  readonly #unseen = new Set<Member['type']>();
  readonly #space: TokenSpace;

  constructor(code: Code, space: TokenSpace, fields: readonly FieldSummary[]) {
    this.#small = new Set(
      fields.filter(({ min, max }) => min >= -(2 ** 31) && max < 2 ** 31).map(({ type }) => type),
    );
    this.#code = code;
    this.#space = space;
  }

  /** `given` are the members that come from the preamble. */
  layout(layout: Layout, into: string, only?: string, given: readonly Member[] = []): string {
    const firsts = new Set<Member | undefined>(
      layout.map((block) => (block.kind === 'line' ? block.fields[0] : undefined)),
    );
    // A line must end before the next begins, and after the last.
    const endLine = 'if ((marks[t] & 1) === 0) break stop;';
    const object = objectOf(this.#code, [...given, ...membersOf({ layout })], into, only, (member, value) => {
      if (given.includes(member)) return `${value} = shared[${quote(member.name)}];`;
      return `${firsts.has(member) ? `${endLine} line = t;` : ''} ${this.#member(member, value)}`;
    });
    return `${object} ${endLine}`;
  }

  #member({ name, type }: Member, into: string): string {
    if (type.kind === 'list' || type.kind === 'repeat') return this.#items(type, into);
    const read = this.#scalar(type, into, this.#code.bound(type.min), this.#code.bound(type.max));
    return this.#unseen.has(type) ? read : `${read} scope[${quote(name)}] = ${into};`;
  }

  #items(block: List | Repeat, into: string): string {
    const code = this.#code;
    const length = code.variable();
    for (const { type } of unseenMembersOf(block)) this.#unseen.add(type);
    const kinds = block.kind === 'repeat' ? rowKindsOf(block) : undefined;
    const items = kinds
      ? keywordRowsSource(code, this.#space, kinds, length, (kind, at) =>
          this.#keywordRow(block, kind, at, into),
        )
      : this.#itemsInOrder(block, length, into);
    return `
      const ${length} = ${code.bound(block.kind === 'list' ? block.length : block.count)};
      if ((${length} | 0) !== ${length} || ${length} < 0 || ${length} > tokens - t) break stop;
      ${into} = new Array(${length} | 0);
      ${items}`;
  }

  #keywordRow(block: List | Repeat, { keyword, members }: RowKind, at: string, into: string): string {
    const key = membersOf(block)[0] as Member;
    const item = this.#code.variable();
    const read = objectOf(this.#code, [key, ...members], item, undefined, (member, value) =>
      member === key
        ? `${value} = scope[${quote(key.name)}] = ${quote(keyword)};`
        : this.#member(member, value),
    );
    return `
      ${block.index === undefined ? '' : `scope[${quote(block.index)}] = ${at} + 1;`}
      ${read}
      if ((marks[t] & 1) === 0 || !(${obeysRules(this.#code, block, item)})) break stop;
      ${into}[${at}] = ${item};`;
  }

  #itemsInOrder(block: List | Repeat, length: string, into: string): string {
    const code = this.#code;
    const [at, item, min, max] = code.variables();
    const single = singleIn(block);
    const bounds = single
      ? `const ${min} = ${code.bound(single.min)}, ${max} = ${code.bound(single.max)};`
      : '';
    let read: string;
    if (single) read = `let ${item}; ${this.#scalar(single, item, min, max)}`;
    else if (block.kind === 'repeat') read = this.layout(block.layout, item, block.only);
    else
      read = objectOf(code, membersOf(block), item, undefined, (member, value) =>
        this.#member(member, value),
      );
    const { before = '', withEach = '', fault } = this.#structureCheck(block, { length, at, item, into });
    return `
      ${before}
      if (${length} > 0) {
        ${block.index === undefined ? bounds : ''}
        for (let ${at} = 0; ${at} < ${length}; ${at}++) {
          ${block.index === undefined ? '' : `scope[${quote(block.index)}] = ${at} + 1; ${bounds}`}
          ${read}
          if (!(${obeysRules(code, block, item)})) break stop;
          ${withEach}
          ${into}[${at}] = ${item};
        }
      }
      ${fault ? `if (${fault}) break stop;` : ''}`;
  }

  /**
   * Statements for before the items and for each, and an expression that is truthy if together they are
   * faulty.
   */
  #structureCheck(
    block: List | Repeat,
    { length, at, item, into }: Record<'length' | 'at' | 'item' | 'into', string>,
  ): { before?: string; withEach?: string; fault?: string } {
    const code = this.#code;
    const { structure } = block;
    const fault = structure && `${code.constant(structure)}.fault(${into}, scope)`;
    const edges = structure?.rowStart;
    if (edges?.kind !== 'edges') return { fault };
    const members = membersOf(block);
    if (edges.isAnyTree && members.every(isOneToken)) {
      const { integers, spare } = this.#space;
      const stride = integers.BYTES_PER_ELEMENT * members.length;
      const first = `${integers.byteOffset} + ${integers.BYTES_PER_ELEMENT} * t - ${stride} * ${length}`;
      const fits = `${length} < ${Math.floor(spare.length / TREE_BYTES_A_NODE)}`;
      const isTree = `isTree(${length} + 1, ${first}, ${stride}, ${edges.from}, ${spare.byteOffset}) === 1`;
      // The kernel also turns down a node that is oddly written, such as +5.
      return { fault: `!(${fits} && ${isTree}) && ${fault}` };
    }
    const nodes = code.variable();
    const listNodes = members
      .slice(0, 2)
      .map(({ name }, end) => `${nodes}[2 * ${at} + ${end}] = ${item}[${quote(name)}] - ${edges.from};`);
    return {
      before: `const ${nodes} = new Int32Array(2 * ${length});`,
      withEach: listNodes.join(' '),
      fault: `${code.constant(edges)}.fault(${nodes}, scope)`,
    };
  }

  /** A token that the quick test does not pass, such as +5, is left to its kind. */
  #scalar(type: Scalar, into: string, min: string, max: string): string {
    return `
      if (t === line ? t === tokens : (marks[t] & 1) === 1) break stop;
      ${this.#quickTest(type, into, min, max)}
      else if ((${into} = parse(${this.#code.constant(type)}, t, scope)) === undefined) break stop;
      ${type.restOfLine ? 'do t++; while ((marks[t] & 1) === 0);' : 't = (t + 1) | 0;'}`;
  }

  /** An `if` that sets `into` where the token is plainly valid. */
  #quickTest(type: Scalar, into: string, min: string, max: string): string {
    const base = this.#space.input.byteOffset;
    const place = 'start = marks[t] >>> 1; end = ends[t] | 0;';
    const address = `start + ${base}, end + ${base}`;
    const within = (value: string): string => `${value} >= ${min} && ${value} <= ${max}`;
    const value = this.#code.variable();
    switch (type.kind) {
      case 'int':
        this.needs[this.#small.has(type) ? 'integers' : 'values'] = true;
        // Small integers must be known as such, which is what makes `%` and indexing fast.
        return this.#small.has(type)
          ? `const ${value} = integers[t];
            if (${within(value)} && ${value} !== ${NO_INTEGER}) ${into} = ${value};`
          : `const ${value} = values[t];
            if (${within(value)}) ${into} = (${value} | 0) === ${value} ? ${value} | 0 : ${value};`;
      case 'decimal':
        return `${place} const ${value} = decimalValue(${address});
          if (${within(value)}) ${into} = ${value};`;
      case 'bigint':
        return `${place} if (storeBigint(${address}, ${this.#space.bigint.byteOffset}) === 1 &&
          (${into} = bigint[0], ${within(into)}));`;
      case 'word': {
        this.needs.text = true;
        const clean = this.cleanUntil.get(type.letters) ?? value;
        this.cleanUntil.set(type.letters, clean);
        const ahead = `Math.min(end + ${LETTERS_AHEAD}, length) + ${base}`;
        return `${place}
          if (end > ${clean})
            ${clean} = skipLetters(start + ${base}, ${ahead}, ${alphabetBits(type.letters).join('n, ')}n) - ${base};
          if (end <= ${clean} && ${within('end - start')})
            ${into} = end - start > ${MAX_SLICED_LENGTH}
              ? decode.call(input, start, end) : text.slice(start - from, end - from);`;
      }
      case 'choice': {
        const tests = type.options.slice(0, MAX_COMPARED_OPTIONS).map((option) => {
          const bytes = [...Buffer.from(option)].map((byte, at) => `input[start + ${at}] === ${byte}`);
          return `if (end - start === ${option.length} && ${bytes.join(' && ')}) ${into} = ${quote(option)};`;
        });
        return `${place} ${tests.join(' else ')}`;
      }
      default:
        return 'if (false);';
    }
  }
}

export function compileReader(shape: CaseShape, space: TokenSpace): CompiledReader {
  const { layout, rules, format, fields } = shape;
  const { kernel, input, marks, ends, values, integers, bigint } = space;
  const { decimalValue, storeBigint, skipLetters, isTree } = kernel;
  const code = new Code({
    input,
    marks,
    ends,
    values,
    integers,
    bigint,
    decimalValue,
    storeBigint,
    skipLetters,
    isTree,
    parseScalar,
    stepOf: coldSteps(),
    // Looking it up on a buffer is slow.
    decode: Buffer.prototype.latin1Slice,
  });
  const source = new ReaderSource(code, space, fields);
  const given = membersOf({ layout: format.preamble ?? [] });
  const body = source.layout(layout, 'testCase', undefined, given);
  const read = code.compile<CompiledReader['read']>(`(() => {
    let length = 0;
    const parse = (type, t, scope) => {
      const value = parseScalar(type, input.subarray(0, length), marks[t] >>> 1);
      return value === undefined || type.fault(value, scope) !== undefined ? undefined : value;
    };
    return function readBatch(first, count, text, from, shared, cases) {
      ${LOAD_CONSTANTS}
      let t = first | 0, done = t, read = 0, tokens = count | 0, line = 0, start = 0, end = 0
        ${[...source.cleanUntil.values()].map((name) => `, ${name} = 0`).join('')};
      length = marks[tokens] >>> 1;
      const scope = ${emptyScope(shape)};
      ${given.length > 0 ? 'Object.assign(scope, shared);' : ''}
      const mostTokens = stepOf(${BATCH_TOKENS});
      stop: for (;;) {
        ${body}
        ${rules.map((rule) => `if (!${code.constant(rule)}.holds(testCase)) break;`).join('\n')}
        cases[read++] = testCase;
        done = t;
        if ((read === cases.length) | (done - first >= mostTokens)) break;
      }
      cases.length = read;
      return done;
    };
  })()`);
  return { needs: source.needs, read };
}
