import type { TextSource } from '../../files/text-source.ts';
import type { Case, CaseShape } from '../../shape/types.ts';
import { wholeLinesEnd } from '../ascii.ts';
import { type CompiledReader, compileReader } from '../codegen/reader.ts';
import { bytesInSpace, type TokenSpace, tokenise } from './token-space.ts';

/** The tokens of some whole lines of an input, from which a reader for one shape takes the cases in turn. */
export class TokenWindow {
  readonly #space: TokenSpace;
  readonly #reader: CompiledReader;
  /** Where the lines start in the space's input. */
  #from = 0;
  #text = '';
  #tokens = 0;
  #next = 0;

  constructor(shape: CaseShape, space: TokenSpace) {
    this.#space = space;
    this.#reader = compileReader(shape, space);
  }

  get hasTokens(): boolean {
    return this.#next < this.#tokens;
  }

  /** How far the cases that were taken reach. */
  get bytesTaken(): number {
    return ((this.#space.marks[this.#next] as number) >>> 1) - this.#from;
  }

  /** Goes to the lines that end within `size` bytes of `start`. */
  moveTo(source: TextSource, start: number, size: number): void {
    const bytes = bytesInSpace(this.#space, source, start, size);
    const lines = start + size >= source.end ? bytes : bytes.subarray(0, wholeLinesEnd(bytes));
    this.#from = bytes.byteOffset - this.#space.input.byteOffset;
    this.#tokens = tokenise(this.#space, lines, this.#reader.needs);
    this.#text = this.#reader.needs.text ? lines.toString('latin1') : '';
    this.#next = 0;
  }

  /** None if the next case is faulty, or is cut by the window's end. */
  take(most: number, shared: Case | undefined): Case[] {
    const cases = new Array<Case>(most);
    this.#next = this.#reader.read(this.#next, this.#tokens, this.#text, this.#from, shared, cases);
    return cases;
  }
}
