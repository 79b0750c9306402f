import { CaseGenerator } from '../../shape/draw/generate.ts';
import type { TestSet } from '../../shape/problem.ts';
import type { Case } from '../../shape/types.ts';
import { type ColumnDrawer, compileColumnDrawer } from '../codegen/column-drawer.ts';
import { compileCopier } from '../codegen/copier.ts';
import { compileDrawer, type Drawer } from '../codegen/drawer.ts';
import { compileWriter } from '../codegen/writer.ts';
import { preambleOf, sharedFields } from '../file-header.ts';
import { BATCH_OBJECTS, type Batch, type TakeBatch } from '../read/case-batches.ts';
import type { CaseRange } from '../read/case-scanner.ts';
import { Malformed, readCases } from '../read/read-cases.ts';
import { tokenisePlainly } from '../read/tokens.ts';
import { BATCH_CASES } from './answer-writer.ts';
import { ByteWriter } from './byte-writer.ts';
import { writeCase } from './write-case.ts';

/** The objects made for this much text fit V8's young generation many times over. */
const BATCH_BYTES = 96 * 1024;

/** V8 compiles the drawer anew for each place in it at which the writer first has to grow. */
const USUAL_SHARD_BYTES = 2 << 20;

/** The problem's own code made a case that its shape does not allow. */
export class InvalidCase extends Error {}

/**
 * Generates the shards of one set and seed. Nothing is read back. A case is checked only where it may be
 * invalid, as when an aim has made it.
 */
export class ShardWriter {
  readonly set: TestSet;
  readonly seed: number;
  readonly preamble: string | undefined;
  readonly #writer = new ByteWriter();
  readonly #generator: CaseGenerator;
  readonly #shared: Case | undefined;
  #draw: Drawer | undefined;
  #drawColumns: ColumnDrawer | undefined;
  readonly #copy: (given: Case) => Case | undefined;
  #write: (testCase: Case) => void;

  constructor(set: TestSet, seed: number) {
    const { shape } = set;
    this.set = set;
    this.seed = seed;
    this.#writer.reserve(USUAL_SHARD_BYTES);
    this.#generator = new CaseGenerator(set, seed);
    this.preamble = preambleOf(shape.format, this.#generator.shared);
    this.#shared = sharedFields(shape.format, this.preamble);
    this.#copy = compileCopier(shape, this.#shared);
    this.#write = (testCase) => writeCase(this.#writer, shape.layout, testCase);
    this.#drawColumns = compileColumnDrawer(set, seed, this.#writer, this.#copy);
    // Beside the columns, only a few small corner cases are objects, and no code is compiled for so few.
    if (!this.#drawColumns) this.#turnToObjects();
  }

  #turnToObjects(): void {
    const writeAndReadBack = (aimed: Case): Case => this.#writeAndReadBack(aimed);
    this.#drawColumns = undefined;
    this.#write = compileWriter(this.set.shape, this.#writer);
    this.#draw = compileDrawer(this.set, this.seed, this.#writer, { copy: this.#copy, writeAndReadBack });
  }

  /** The text of the last shard, with no header. */
  get bytes(): Buffer {
    return this.#writer.bytes;
  }

  /**
   * Writes a shard, and gives its cases a batch at a time, just as a reader of its text would.
   * `progress[0]` is the position of the case being made, from 1.
   */
  writeBatches({ firstCase, cases }: CaseRange, progress: Int32Array, take: TakeBatch): void {
    this.#writer.reset();
    for (let done = 0; done < cases; ) {
      const batch = this.#batch(firstCase, done, Math.min(cases, done + BATCH_CASES), progress);
      done += batch.count;
      if (!take(batch)) return;
      // As in `CaseBatches`, this spares the collector a batch that has been used.
      if (batch.cases) (batch.cases as Case[]).length = 0;
    }
  }

  /** For a caller that wants only the text. */
  write(range: CaseRange): this {
    this.writeBatches(range, new Int32Array(1), () => true);
    return this;
  }

  #batch(firstCase: number, from: number, to: number, progress: Int32Array): Batch {
    const corners = this.#generator.firstFreeCase - firstCase - from;
    if (this.#drawColumns && corners <= 0) {
      const batch = this.#drawColumns(firstCase, from, to, progress);
      if (batch) return batch;
      // An aim that has made one odd case will make more, and each would cost a whole batch.
      this.#turnToObjects();
    }
    const most = corners > 0 ? Math.min(corners, BATCH_OBJECTS) : BATCH_OBJECTS;
    const cases = this.#objects(firstCase, from, Math.min(to, from + most), progress);
    return { count: cases.length, cases };
  }

  #objects(firstCase: number, from: number, to: number, progress: Int32Array): Case[] {
    const batch: Case[] = [];
    const full = this.#writer.length + BATCH_BYTES;
    for (let index = from; index < to && this.#writer.length < full; index = from + batch.length) {
      if (firstCase + index >= this.#generator.firstFreeCase)
        this.#draw?.(firstCase, index, to, full, progress, batch);
      if (from + batch.length > index) break;
      // The plain way draws the corners, and words whatever stopped the compiled drawer.
      progress[0] = index + 1;
      batch.push(this.#checkAndWrite(this.#generator.generate(firstCase + index)));
    }
    return batch;
  }

  #checkAndWrite(given: Case): Case {
    const copy = this.#copy(given);
    if (!copy) return this.#writeAndReadBack(given);
    this.#write(copy);
    return copy;
  }

  /** The plain path. A case may be valid as text although it is oddly typed, as with "5" for 5. */
  #writeAndReadBack(given: Case): Case {
    const { shape } = this.set;
    const start = this.#writer.length;
    writeCase(this.#writer, shape.layout, given);
    try {
      return readCases(shape, tokenisePlainly(this.bytes.subarray(start)), 1, this.#shared)[0] as Case;
    } catch (error) {
      throw error instanceof Malformed
        ? new InvalidCase(`an aim made an invalid case: ${error.message}`)
        : error;
    }
  }
}
