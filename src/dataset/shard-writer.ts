import { inMemory } from '../files/text-source.ts';
import type { Case } from '../model/layout.ts';
import type { TestSet } from '../model/problem.ts';
import { CaseGenerator } from '../shape/generate.ts';
import { MAX_SHARD_CASES } from './answer-columns.ts';
import { ByteWriter } from './byte-writer.ts';
import type { CaseRange } from './case-scanner.ts';
import {
  type Column,
  columnsOf,
  compileColumnCheck,
  compileColumnFill,
  compileIntegerDraw,
} from './generated-loops.ts';
import { allocate } from './kernel.ts';
import type { ShardText, Tokeniser } from './tokens.ts';
import { writeCase } from './write-case.ts';

type Make = (index: number) => Case;

/** A sign, 16 digits and a separator. */
const MAX_INTEGER_BYTES = 18;
const MAX_TUNED_TOKENS = 8 * MAX_SHARD_CASES;

/** For cases of integers: they go into columns, and the kernel prints those. Undefined where that will not do. */
function columnWriter(
  set: TestSet,
  columns: readonly Column[],
  maxCases: number,
): (make: Make, cases: number) => ShardText | undefined {
  const width = columns.length;
  const room = Math.min(maxCases * width, MAX_TUNED_TOKENS);
  const { kernel, regions } = allocate({
    values: room * 8,
    separators: width,
    text: room * MAX_INTEGER_BYTES,
  });
  const { separators, text } = regions;
  separators.set(columns.map((_, place) => (columns[place + 1]?.startsLine === false ? 32 : 10)));
  const [fill, check] = [compileColumnFill(columns), compileColumnCheck(columns, set.shape)];
  let marks = new Uint32Array(0);
  return (make, cases) => {
    const count = cases * width;
    if (!kernel || count > room) return undefined;
    // Integers are never parsed from their place in the text, so the marks need only say where lines start.
    if (marks.length < count) {
      marks = new Uint32Array(2 * count);
      marks.set(columns.map(({ startsLine }) => Number(startsLine)));
      for (let filled = width; filled < marks.length; filled *= 2) marks.copyWithin(filled, 0, filled);
    }
    const values = new Float64Array(regions.values.buffer, regions.values.byteOffset, count);
    fill(make, cases, values);
    if (!check({ bytes: text, count, marks, values }, cases)) return undefined;
    const end = kernel.formatIntegers(
      values.byteOffset,
      count,
      separators.byteOffset,
      width,
      text.byteOffset,
    );
    const bytes = text.subarray(0, end - text.byteOffset);
    return { bytes, tokens: () => ({ bytes, count, marks, values }), validColumns: () => values };
  };
}

/** Generates the shards of one set. */
export class ShardWriter {
  readonly #set: TestSet;
  readonly #tokeniser: Tokeniser;
  readonly #writer = new ByteWriter();
  readonly #draw: ReturnType<typeof compileIntegerDraw> | undefined;
  readonly #writeColumns: ReturnType<typeof columnWriter> | undefined;

  constructor(set: TestSet, tokeniser: Tokeniser, maxCases = MAX_SHARD_CASES) {
    this.#set = set;
    this.#tokeniser = tokeniser;
    const columns = columnsOf(set.shape);
    if (!columns?.every(({ type }) => type.kind === 'int')) return;
    this.#draw = compileIntegerDraw(columns);
    this.#writeColumns = columnWriter(set, columns, maxCases);
  }

  /** Valid until the next call. `progress[0]` is the position of the case being made, from 1. */
  write(
    { firstCase, cases, seed, sweeps }: CaseRange & { seed: number; sweeps?: boolean },
    progress: Int32Array,
  ): ShardText {
    const generator = new CaseGenerator(this.#set, seed, undefined, this.#draw);
    const make: Make = (index) => {
      progress[0] = index + 1;
      return sweeps ? generator.sweep(firstCase + index) : generator.generate(firstCase + index);
    };
    return this.#writeColumns?.(make, cases) ?? this.#writeObjects(make, cases);
  }

  #writeObjects(make: Make, cases: number): ShardText {
    const writer = this.#writer;
    writer.reset();
    for (let index = 0; index < cases; index++) writeCase(writer, this.#set.shape.layout, make(index));
    return this.#tokeniser.load(inMemory('generated', writer.bytes), 0, writer.length);
  }
}
