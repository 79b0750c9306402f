// The project's only generated code. V8 optimises a loop for the functions and objects that it has seen,
// so one loop shared by all shapes and solvers is several times slower than a loop for each, and its
// speed depends on what ran before. Nothing of a user's enters the source but field names, quoted,
// and numbers.

import type { Case, CaseShape, Scalar } from '../model/layout.ts';
import type { Solver } from '../model/problem.ts';
import { drawMixed } from '../shape/draw.ts';
import type { SeededRandom } from '../shape/random.ts';
import type { AnswerColumns } from './answer-columns.ts';
import { decimalAt, optionAt } from './parse-scalar.ts';
import type { Tokens } from './tokens.ts';

export interface Column {
  readonly key: string;
  readonly type: Extract<Scalar, { kind: 'int' | 'decimal' | 'choice' }>;
  readonly startsLine: boolean;
}

/** Whether the tokens are exactly `count` valid cases. Leaves every field as a number in `values`. */
export type ColumnCheck = (tokens: Tokens, count: number) => boolean;

/** `progress[0]` is the position of the case being solved, from 1, for other threads to see. */
export type SolveLoop<Cases> = (
  cases: Cases,
  count: number,
  answers: AnswerColumns,
  progress: Int32Array,
) => void;

/** The shape's fields, if a case is a fixed number of values that each fit a number. */
export function columnsOf({ layout }: CaseShape): Column[] | undefined {
  const columns: Column[] = [];
  for (const block of layout) {
    if (block.kind !== 'line' || block.fields.length === 0) return undefined;
    for (const [place, { name, type }] of block.fields.entries()) {
      if (type.kind !== 'int' && type.kind !== 'decimal' && type.kind !== 'choice') return undefined;
      columns.push({ key: JSON.stringify(name), type, startsLine: place === 0 });
    }
  }
  return columns;
}

let compiledCount = 0;

function compile<Loop>(bindings: Record<string, unknown>, source: string): Loop {
  // V8 would share what it has learnt between two copies of the same source.
  const body = `'use strict'; /* ${compiledCount++} */ return ${source.trim()}`;
  return new Function(...Object.keys(bindings), body)(...Object.values(bindings));
}

function bindingsOf(columns: readonly Column[]): Record<string, unknown> {
  return Object.fromEntries(
    columns.flatMap(({ type }, place): [string, unknown][] =>
      type.kind === 'choice'
        ? [[`options${place}`, type.options]]
        : [
            [`min${place}`, type.min],
            [`max${place}`, type.max],
          ],
    ),
  );
}

/** The one object that stands for every case in turn. */
function emptyCase(columns: readonly Column[]): string {
  return `{ ${columns.map(({ key, type }) => `${key}: ${type.kind === 'choice' ? "''" : 0}`).join(', ')} }`;
}

/** Stores `value` in the case. Small integers stay integers, which is what makes `%` and indexing fast. */
function storeField({ key, type }: Column, place: number): string {
  if (type.kind === 'choice') return `testCase[${key}] = options${place}[value | 0];`;
  if (type.kind === 'decimal') return `testCase[${key}] = value;`;
  const isSmall = [type.min, type.max].every((bound) => typeof bound === 'number' && (bound | 0) === bound);
  return `testCase[${key}] = ${isSmall ? 'value | 0' : '(value | 0) === value ? value | 0 : value'};`;
}

/** A fixed bound is written into the source, where V8 can fold it. */
function boundOf({ type }: Column, place: number, side: 'min' | 'max'): string {
  const bound = type.kind === 'choice' ? undefined : type[side];
  return typeof bound === 'number' ? `(${bound})` : `${side}${place}(testCase)`;
}

function checkField(column: Column, place: number): string {
  const { type } = column;
  const token = `token + ${place}`;
  const start = `marks[${token}] >>> 1`;
  const parsed = {
    int: `values[${token}]`,
    decimal: `values[${token}] = decimalAt(bytes, ${start})`,
    choice: `values[${token}] = optionAt(options${place}, bytes, ${start})`,
  }[type.kind];
  const inBounds =
    type.kind === 'choice'
      ? 'value >= 0'
      : `value >= ${boundOf(column, place, 'min')} && value <= ${boundOf(column, place, 'max')}`;
  return `
    value = ${parsed};
    if ((marks[${token}] & 1) !== ${Number(column.startsLine)} || !(${inBounds})) return false;
    ${storeField(column, place)}`;
}

export function compileColumnCheck(columns: readonly Column[], { rules }: CaseShape): ColumnCheck {
  const obeysRules = (testCase: Case): boolean => rules.every((rule) => rule.holds(testCase));
  return compile(
    { ...bindingsOf(columns), decimalAt, optionAt, obeysRules },
    `function checkColumns({ bytes, count: tokenCount, marks, values }, count) {
      if (values === undefined || tokenCount !== count * ${columns.length}) return false;
      const testCase = ${emptyCase(columns)};
      for (let token = 0; token < tokenCount; token += ${columns.length}) {
        let value;
        ${columns.map(checkField).join('')}
        ${rules.length > 0 ? 'if (!obeysRules(testCase)) return false;' : ''}
      }
      return true;
    }`,
  );
}

/** V8 checks each typed array anew in every turn of a loop, which costs a cheap solver a third of its time. */
const UNROLLED = 4;

function solveLoop(prepare: string, loadCase: string): string {
  // Many problems have two answers, and comparing with those is much cheaper than looking them up.
  const learn = `first = phrases[1] ?? ''; second = phrases[2] ?? ''; known = phrases.length > 2 ? 3 : phrases.length - 1;`;
  const step = `{
    progress[0] = index + 1;
    ${loadCase}
    const answer = solve(testCase);
    if (typeof answer === 'string') {
      const kind = ((answer === first) | ((answer === second) << 1)) & known;
      if (kind !== 0) kinds[index] = kind;
      else {
        answers.put(index, answer);
        ${learn}
      }
    } else if (Number.isSafeInteger(answer)) {
      kinds[index] = 0;
      integers[index] = answer;
    } else answers.put(index, answer);
  }`;
  return `function solveAll(cases, count, answers, progress) {
    const { kinds, integers, phrases } = answers;
    let first, second, known;
    ${learn}
    ${prepare}
    for (let index = 0; index < count; index++) {
      ${Array(UNROLLED).fill(step).join('if (++index === count) break;')}
    }
  }`;
}

/** Solves cases straight from checked columns, making no object for any. */
export function compileColumnSolver(columns: readonly Column[], solve: Solver): SolveLoop<Float64Array> {
  const load = columns.map(
    (column, place) => `value = cases[index * ${columns.length} + ${place}]; ${storeField(column, place)}`,
  );
  return compile(
    { ...bindingsOf(columns), solve },
    solveLoop(`const testCase = ${emptyCase(columns)};`, `let value; ${load.join('\n')}`),
  );
}

export function compileObjectSolver(solve: Solver): SolveLoop<readonly Case[]> {
  return compile({ solve }, solveLoop('', 'const testCase = cases[index];'));
}

/** Draws a case of integers as `CaseGenerator` does. */
export function compileIntegerDraw(columns: readonly Column[]): (random: SeededRandom) => Case {
  const draws = columns.map((column, place) => {
    const [min, max] = [
      `Math.ceil(${boundOf(column, place, 'min')})`,
      `Math.floor(${boundOf(column, place, 'max')})`,
    ];
    return `value = drawMixed(random, ${min}, ${max}); ${storeField(column, place)}`;
  });
  return compile(
    { ...bindingsOf(columns), drawMixed },
    `function draw(random) { const testCase = ${emptyCase(columns)}; let value; ${draws.join('\n')} return testCase; }`,
  );
}

/** Fills columns with the cases that `make` gives for each index. Whatever is not an integer becomes NaN. */
export function compileColumnFill(
  columns: readonly Column[],
): (make: (index: number) => Case, count: number, values: Float64Array) => void {
  const stores = columns.map(
    ({ key }, place) =>
      `values[index * ${columns.length} + ${place}] = Number.isSafeInteger(testCase[${key}]) ? testCase[${key}] : NaN;`,
  );
  return compile(
    {},
    `function fill(make, count, values) { for (let index = 0; index < count; index++) { const testCase = make(index); ${stores.join('\n')} } }`,
  );
}
