// Lists and rows of nothing but integers. Once the first row has shown their bounds, the kernel draws and
// writes the others, and the bounds are checked as each becomes an item.
import type { List, Repeat, Scalar } from '../../shape/types.ts';
import { BATCH_WINDOW_BYTES } from '../read/case-batches.ts';
import { type TokenSpace, tokenSpace } from '../read/token-space.ts';
import type { ByteWriter } from '../write/byte-writer.ts';
import { BATCH_VALUES, lineEndsOf, rowWriter } from '../write/row-writer.ts';
import { Code, LOAD_CONSTANTS, membersOf, quote, singleIn } from './code.ts';
import { hasPlannedBounds, planFor } from './draw-scalar.ts';
import type { IntegerPlan } from './integer-plan.ts';

/** With fewer rows, the calls cost more than they save. */
export const FEWEST_ROWS = 24;
const MAX_COLUMNS = 64;

/** Puts rows into `items` from the place `from`, for as long as their bounds are those of the plans. */
type RowTaker = (scope: object, items: unknown[], from: number, count: number) => number;

interface Column {
  /** Undefined for the items of a plain list. */
  readonly name: string | undefined;
  readonly type: Scalar;
  readonly plan: IntegerPlan;
}

function compileTaker(block: List | Repeat, columns: readonly Column[], values: Float64Array): RowTaker {
  const code = new Code({ values });
  const steps = columns.map(({ name, type, plan }, place) => {
    const [value, check] = [`value${place}`, hasPlannedBounds(code, type, plan)];
    return `if (!(${check})) return row;
      const ${value} = values[row * ${columns.length} + ${place}] | 0;
      ${name === undefined ? '' : `scope[${quote(name)}] = ${value};`}`;
  });
  const members = columns.map(({ name = '' }, place) => `${quote(name)}: value${place}`);
  const isPlain = singleIn(block) || (block.kind === 'repeat' && block.only !== undefined);
  return code.compile(`function takeRows(scope, items, from, count) {
    ${LOAD_CONSTANTS}
    for (let row = 0; row < count; row++) {
      ${block.index === undefined ? '' : `scope[${quote(block.index)}] = from + row + 1;`}
      ${steps.join('\n')}
      items[from + row] = ${isPlain ? 'value0' : `{ ${members.join(', ')} }`};
    }
    return count;
  }`);
}

export class IntegerRows {
  /** By the name of a field, or for a plain list by none. The drawer of single rows keeps them up to date. */
  readonly plans: ReadonlyMap<string | undefined, IntegerPlan>;
  readonly #columns: readonly Column[];
  readonly #space: TokenSpace;
  readonly #take: RowTaker;
  readonly #write: ((count: number) => void) | undefined;
  /** A bound has changed from row to row, as it then mostly will. */
  #boundsVary = false;

  constructor(
    block: List | Repeat,
    columns: readonly Column[],
    space: TokenSpace,
    write?: (count: number) => void,
  ) {
    this.plans = new Map(columns.map(({ name, plan }) => [name, plan]));
    this.#columns = columns;
    this.#space = space;
    this.#take = compileTaker(block, columns, space.values);
    this.#write = write;
  }

  /**
   * Draws as many as it can of the rows after the first, and gives the place of the next. `state` is that of
   * the random stream, which it moves on.
   */
  draw(scope: object, items: unknown[], state: Int32Array): number {
    const columns = this.#columns;
    let next = 1;
    if (columns.some(({ plan }) => plan.draws === 0)) return next;
    while (next < items.length && !this.#boundsVary) {
      const count = Math.min(items.length - next, Math.floor(BATCH_VALUES / columns.length));
      const counter = this.#drawValues(count, state);
      const taken = this.#take(scope, items, next, count);
      this.#boundsVary = taken < count;
      state[0] = this.#boundsVary ? this.#drawValues(taken, state) : counter;
      this.#write?.(taken);
      next += taken;
    }
    return next;
  }

  /** Gives the counter that the stream has after so many rows. */
  #drawValues(count: number, state: Int32Array): number {
    const { kernel, values, integers } = this.#space;
    const columns = this.#columns;
    const [start, key] = [state[0] as number, state[1] as number];
    if (columns[0]?.plan.style === 'mixed') {
      integers.set(columns.flatMap(({ plan }) => [plan.min, plan.max]));
      return kernel.drawInTurn(count, columns.length, start, key, integers.byteOffset, values.byteOffset);
    }
    const rowStep = columns.reduce((sum, { plan }) => (sum + Math.imul(plan.step, plan.draws)) | 0, 0);
    let [counter, to] = [start, values.byteOffset];
    for (const { plan } of columns) {
      const { step, first, spacing } = plan;
      kernel.drawEvenly(
        count,
        counter + step,
        rowStep,
        key,
        first,
        spacing,
        plan.count,
        to,
        8 * columns.length,
      );
      counter = (counter + Math.imul(step, plan.draws)) | 0;
      to += 8;
    }
    return (start + Math.imul(rowStep, count)) | 0;
  }
}

/**
 * Undefined for rows of any other sort, and where there is no kernel. With a `writer` they are written too.
 */
export function integerRowsOf(
  code: Code,
  block: List | Repeat,
  writer: ByteWriter | undefined,
): IntegerRows | undefined {
  const single = singleIn(block);
  const members = single ? [{ name: undefined, type: single, when: undefined }] : membersOf(block);
  const columns = members.flatMap(({ name, type, when }) =>
    type.kind === 'int' && !when ? { name, type, plan: planFor(code, type) } : [],
  );
  const lineEnds = block.kind === 'repeat' ? lineEndsOf(block.layout) : members.map(() => false);
  const isPlain = !block.rules && !block.structure && columns.length === members.length;
  const space = isPlain && columns.length <= MAX_COLUMNS ? tokenSpace(BATCH_WINDOW_BYTES) : undefined;
  if (!space || !lineEnds || columns.length === 0) return undefined;
  const written = lineEnds.map((endsLine) => ({ endsLine }));
  return new IntegerRows(block, columns, space, writer && rowWriter(space, written, writer));
}
