// Draws the cases of one shape and writes each value as it is drawn. It uses the same random numbers, in the
// same order, as `CaseGenerator` does for a case that is no corner and has no plan.

import { EmptyRange, isEmptyRange, lengthOf } from '../../shape/bounds.ts';
import { MAX_ROW_DRAWS } from '../../shape/draw/case-drawer.ts';
import { MAX_DRAWS } from '../../shape/draw/generate.ts';
import { SeededRandom } from '../../shape/draw/random.ts';
import { LIST_STYLES } from '../../shape/draw/values.ts';
import type { TestSet } from '../../shape/problem.ts';
import {
  type Case,
  compareValues,
  type Layout,
  type List,
  type Repeat,
  type Style,
} from '../../shape/types.ts';
import type { ByteWriter } from '../write/byte-writer.ts';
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
import { below, drawScalar, isSurelyValid, LOAD_RANDOM, NEXT_BITS, withRandom } from './draw-scalar.ts';
import { OddDraw } from './integer-plan.ts';
import { FEWEST_ROWS, type IntegerRows, integerRowsOf } from './integer-rows.ts';
import { LOAD_WRITER, lineEnds, withWriter, writeItems, writeObject, writeScalar } from './writer.ts';

/**
 * Writes the cases of a shard at the places `from` up to `to`, until the text is `full`, and adds each to
 * `batch` as a reader would give it. It stops before a case for which it finds no plainly valid draw.
 */
export type Drawer = (
  firstCase: number,
  from: number,
  to: number,
  full: number,
  progress: Int32Array,
  batch: Case[],
) => void;

interface Surroundings {
  /** False where items may still be changed, sorted or thrown away, and so are written afterwards. */
  readonly writes: boolean;
  readonly writer: ByteWriter;
  readonly plans?: IntegerRows['plans'];
  /** The variable that holds the style of the surrounding items. */
  readonly style?: string;
  /** By name, expressions for the fields of a row that its structure has chosen. */
  readonly chosen?: Readonly<Record<string, string>>;
  /** Gives an expression for a field that the structure may have chosen. */
  readonly perhapsChosen?: (name: string) => string;
}

function drawObject(
  code: Code,
  block: List | { readonly layout: Layout; readonly only?: string },
  into: string,
  { writes, writer, plans, style, chosen = {}, perhapsChosen }: Surroundings,
): string {
  const assign = ({ name, type }: Member, value: string): string => {
    if (type.kind === 'list' || type.kind === 'repeat')
      return drawItems(code, name, type, value, { writes, writer, style });
    const draw = Object.hasOwn(chosen, name)
      ? `${value} = ${chosen[name]}; ${writes ? writeScalar(code, type, value) : ''}`
      : drawScalar(code, type, style ?? "'mixed'", value, writes, plans?.get(name));
    const condition = perhapsChosen ? `if ((${value} = ${perhapsChosen(name)}) === undefined)` : '';
    return `${condition} { ${draw} } scope[${quote(name)}] = ${value};`;
  };
  const only = 'only' in block ? block.only : undefined;
  return objectOf(code, membersOf(block), into, only, assign, writes ? lineEnds(block) : undefined);
}

/** For a `catch`. Only statements in `withRandom` find a range empty. */
const PASS_EMPTY_RANGE = 'if (!isEmptyRange(error)) throw error; counter = state[0];';

/** Statements that draw the item at `place` into the variable `into`. */
function drawItem(
  code: Code,
  block: List | Repeat,
  place: string,
  into: string,
  around: Surroundings,
): string {
  const { writes } = around;
  const index = block.index === undefined ? '' : `scope[${quote(block.index)}] = ${place} + 1;`;
  const single = singleIn(block);
  if (single)
    return `${index} ${drawScalar(code, single, around.style as string, into, writes, around.plans?.get(undefined))}`;
  const [row, style, draws, start] = code.variables();
  // A plain row that finds a range empty costs the whole case. Any other is drawn again, in other styles.
  if (!block.rules && !(block.structure && block.kind === 'repeat'))
    return `${index} ${drawObject(code, block, row, around)} ${into} = ${row};`;
  return `
    ${writes ? `const ${start} = at;` : ''}
    for (let ${draws} = 1, ${style} = ${around.style}; ; ${style} = ${draws}++ % 2 === 1 ? 'even' : 'mixed') {
      try {
        ${index} ${drawObject(code, block, row, { ...around, style })}
        ${into} = ${row};
        if (${obeysRules(code, block, row)}) break;
      } catch (error) { ${PASS_EMPTY_RANGE} }
      if (${draws} === ${MAX_ROW_DRAWS}) { ${withRandom('throw new EmptyRange();')} }
      ${writes ? `at = ${start};` : ''}
    }`;
}

/** Where each row is kept as it comes, with any first fields that its structure chooses. */
function drawInOrder(
  code: Code,
  block: List | Repeat,
  length: string,
  into: string,
  around: Surroundings,
): string {
  const [place, item, source, kind] = code.variables();
  const start = block.structure?.rowStart;
  const [first = '', second = ''] = membersOf(block).map(({ name }) => name);
  let [before, beforeEach] = ['', ''];
  let chosen: Surroundings['chosen'];
  if (start?.kind === 'edges') {
    before = withRandom(
      `const ${source} = ${code.constant(start)}.draw({ random, scope, length: ${length} });`,
    );
    const node = (end: number): string => `${source}[2 * ${place} + ${end}] + ${start.from}`;
    chosen = { [first]: node(0), [second]: node(1) };
  } else if (start) {
    before = withRandom(`const ${source} = ${code.constant(start)}.bag(random);`);
    beforeEach = `${NEXT_BITS} const ${kind} = ${source}[${below(`${source}.length`)}];`;
    chosen = { [first]: kind };
  }
  const rest = integerRowsOf(code, block, around.writes ? around.writer : undefined);
  const drawRest = rest && withRandom(`${place} = ${code.constant(rest)}.draw(scope, ${into}, state) - 1;`);
  const afterFirst =
    drawRest &&
    `if (${place} === 0 && ${length} >= ${FEWEST_ROWS}) { ${around.writes ? withWriter(drawRest) : drawRest} }`;
  return `
    ${before}
    ${into} = new Array(${length});
    for (let ${place} = 0; ${place} < ${length}; ${place}++) {
      let ${item}; ${beforeEach}
      ${drawItem(code, block, place, item, { ...around, chosen, plans: rest?.plans })}
      ${into}[${place}] = ${item};
      ${afterFirst ?? ''}
    }`;
}

/** Where a structure asks for the items, and keeps those that it likes in an order of its own. */
function drawByStructure(
  code: Code,
  block: List | Repeat,
  length: string,
  into: string,
  { style, writer }: Surroundings,
): string {
  const [draw, place, itemStyle, given, item] = code.variables();
  const only = block.kind === 'repeat' ? block.only : undefined;
  const perhapsChosen = (name: string): string => (name === only ? given : `${given}?.[${quote(name)}]`);
  const source = `{ random, scope, length: ${length}, style: ${style}, item: ${draw}, widen() {} }`;
  return `
    const ${draw} = (${place}, ${itemStyle}, ${given}) => {
      ${LOAD_CONSTANTS} ${LOAD_RANDOM} let ${item};
      ${drawItem(code, block, place, item, { writes: false, writer, style: itemStyle, perhapsChosen })}
      state[0] = counter;
      return ${item};
    };
    ${withRandom(`
      ${into} = ${code.constant(block.structure)}.draw(${source});
      while (${into}.length < ${length}) ${into}.push(${draw}(${into}.length, ${style}));`)}`;
}

function drawItems(
  code: Code,
  name: string,
  block: List | Repeat,
  into: string,
  outer: Surroundings,
): string {
  const [length, style] = code.variables();
  const { structure } = block;
  const sorts = singleIn(block) && block.index === undefined && (!structure || structure.anyOrder);
  const isInOrder = !structure || structure.rowStart;
  const writes = outer.writes && Boolean(isInOrder) && !sorts;
  const around = { writes, writer: outer.writer, style };
  const draw = isInOrder
    ? code.hoisting(style, () => drawInOrder(code, block, length, into, around))
    : drawByStructure(code, block, length, into, around);
  const bound = code.constant(block.kind === 'list' ? block.length : block.count);
  return `
    const ${length} = lengthOf(${bound}, scope, ${quote(name)});
    ${outer.style ? '' : NEXT_BITS}
    const ${style} = ${outer.style ?? `LIST_STYLES[${below(LIST_STYLES.length)}]`};
    ${draw}
    ${sorts ? `order(${into}, ${style});` : ''}
    ${outer.writes && !writes ? writeItems(code, block, into) : ''}`;
}

/** A typed array sorts numbers several times as fast as a comparing function does. */
function sort(items: (number | bigint | string)[]): void {
  if (typeof items[0] !== 'number' || items.length < 16) items.sort(compareValues);
  else {
    const sorted = Float64Array.from(items as number[]).sort();
    for (let at = 0; at < sorted.length; at++) {
      const value = sorted[at] as number;
      // Small integers must stay known as such, or the array would turn into one of doubles.
      items[at] = (value | 0) === value ? value | 0 : value;
    }
  }
}

function order(items: (number | bigint | string)[], style: Style): void {
  if (style === 'rising' || style === 'falling') sort(items);
  if (style === 'falling') items.reverse();
}

/** What to do with a case that may be invalid. */
export interface CaseChecks {
  /** Gives it as a reader would, if it is plainly valid. */
  readonly copy: (given: Case) => Case | undefined;
  readonly writeAndReadBack: (given: Case) => Case;
}

/** A kind that draws in a way of its own may have been given bounds that it cannot keep. */
function needsChecking(members: readonly Member[]): boolean {
  return members.some(({ type }) => {
    if (type.kind !== 'list' && type.kind !== 'repeat') return !isSurelyValid(type);
    const single = singleIn(type);
    const hasOwnWay = type.structure !== undefined && !type.structure.rowStart;
    return hasOwnWay || (single ? !isSurelyValid(single) : needsChecking(membersOf(type)));
  });
}

const CHECK = `
  const given = drawn;
  drawn = copy(given);
  if (drawn === undefined) { ${withWriter('batch.push(writeAndReadBack(given));')} continue; }`;

/** Half of the cases are given to an aim, and then to the statements `afterwards`. */
function aim(code: Code, aims: TestSet['aims'], afterwards: string): string {
  const calls = aims.map((each, place) => `which === ${place} ? ${code.constant(each)}(drawn, random) :`);
  return `
    ${NEXT_BITS}
    if (bits < 0) {
      ${NEXT_BITS}
      const which = ${below(aims.length)};
      state[0] = counter;
      drawn = (${calls.join(' ')} undefined) || drawn;
      ${afterwards}
    }`;
}

/** Undefined for a shape whose cases depend on more than their own fields. */
export function compileDrawer(
  set: TestSet,
  seed: number,
  writer: ByteWriter,
  checks: CaseChecks,
): Drawer | undefined {
  const { shape, aims } = set;
  const { layout, format, rules, fields } = shape;
  if (format.totals || format.preamble || shape.construct || rules.some(({ mend }) => mend)) return undefined;
  const random = new SeededRandom(seed);
  const helpers = { imul: Math.imul, EmptyRange, OddDraw, isEmptyRange, lengthOf, LIST_STYLES, order };
  const code = new Code({ random, ...helpers, ...checks, state: random.state, writer }, fields);
  const isValid = [...rules.map((rule) => `${code.constant(rule)}.holds(testCase)`), 'true'].join(' && ');
  const checksAll = needsChecking(membersOf(shape));
  // A case that may still be replaced is written only when it is settled.
  const writes = aims.length === 0 && !checksAll;
  return code.compile(`function drawBatch(firstCase, from, to, full, progress, batch) {
    ${LOAD_CONSTANTS} ${LOAD_WRITER}
    const scope = ${emptyScope(shape)}, drawing = { random, scope };
    cases: for (let index = from; index < to && at < full; index++) {
      progress[0] = index + 1;
      random.startStream(firstCase + index);
      ${LOAD_RANDOM}
      const start = at;
      let drawn;
      for (let draws = 1; ; draws++) {
        try {
          ${drawObject(code, { layout }, 'testCase', { writes, writer })}
          drawn = testCase;
          if (${isValid}) break;
        } catch (error) {
          if (error instanceof OddDraw) draws = ${MAX_DRAWS};
          else { ${PASS_EMPTY_RANGE} }
        }
        at = start;
        if (draws === ${MAX_DRAWS}) break cases;
      }
      ${aims.length > 0 ? aim(code, aims, checksAll ? '' : CHECK) : ''}
      ${checksAll ? CHECK : ''}
      ${writes ? '' : writeObject(code, shape, 'drawn')}
      batch[batch.length] = drawn;
    }
    writer.reset(at);
  }`);
}
