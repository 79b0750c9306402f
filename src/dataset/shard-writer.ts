import { inMemory, type TextInMemory } from '../files/text-source.ts';
import type { Case } from '../model/layout.ts';
import type { TestSet } from '../model/problem.ts';
import { CaseGenerator } from '../shape/generate.ts';
import { ByteWriter } from './byte-writer.ts';
import type { CaseRange, FileShard } from './case-scanner.ts';
import { preambleOf } from './file-header.ts';
import { compileDrawer, type Drawer } from './generated/drawer.ts';
import { compileWriter } from './generated/writer.ts';

/** Generates the shards of one set. */
export class ShardWriter {
  readonly #set: TestSet;
  readonly #writer = new ByteWriter();
  readonly #draw: Drawer | undefined;
  readonly #write: (testCase: Case) => void;

  constructor(set: TestSet) {
    this.#set = set;
    this.#draw = compileDrawer(set.shape);
    this.#write = compileWriter(set.shape.layout, this.#writer);
  }

  /** Valid until the next call. `progress[0]` is the position of the case being made, from 1. */
  write(
    { firstCase, cases, seed }: CaseRange & { readonly seed: number },
    progress: Int32Array,
  ): TextInMemory & FileShard {
    const generator = new CaseGenerator(this.#set, seed, undefined, this.#draw);
    this.#writer.reset();
    for (let index = 0; index < cases; index++) {
      progress[0] = index + 1;
      this.#write(generator.generate(firstCase + index));
    }
    const preamble = preambleOf(this.#set.shape.format, generator.shared);
    return { ...inMemory('the generated input', this.#writer.bytes), firstCase, cases, preamble };
  }
}
