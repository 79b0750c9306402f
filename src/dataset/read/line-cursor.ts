import type { TextSource } from '../../files/text-source.ts';
import type { Scope } from '../../shape/types.ts';
import { isBreak, skipSpace, wholeLinesEnd } from '../ascii.ts';
import type { CompiledSkipper } from '../codegen/skipper.ts';
import { allocate, type Kernel, type Regions } from '../kernel.ts';
import { WINDOW_BYTES, Window } from './window.ts';

/** The memory of one cursor at a time. */
export type LineSpace = Regions<'home'>;

export function lineSpace(bytes: number): LineSpace {
  return allocate({ home: bytes }, bytes > 4096 ? 'tuned' : 'plain');
}

/** Moves through the non-blank lines of a source. */
export class LineCursor {
  readonly #kernel: Kernel | undefined;
  readonly #window: Window;
  #at = 0;
  /** The window holds whole lines up to here. */
  #wholeLinesEnd = 0;

  constructor(source: TextSource, space = lineSpace(Math.min(source.end - source.start, WINDOW_BYTES))) {
    const { kernel, regions } = space;
    this.#kernel = kernel;
    this.#window = new Window(source, regions.home, 'the line');
    this.#findWholeLines();
  }

  get offset(): number {
    return this.#window.offset + this.#at;
  }

  moveTo(offset: number): void {
    this.#window.moveTo(offset);
    this.#at = 0;
    this.#wholeLinesEnd = 0;
  }

  /** A stretch of the source, if all of it is still in the window. Valid until the cursor moves again. */
  heldText(start: number, end: number): Buffer | undefined {
    const { bytes, offset } = this.#window;
    return start >= offset && end <= offset + bytes.length
      ? bytes.subarray(start - offset, end - offset)
      : undefined;
  }

  /** Moves to the next token, and tells whether there is none. */
  atEnd(): boolean {
    for (;;) {
      const { bytes } = this.#window;
      this.#at = skipSpace(bytes, this.#at, bytes.length);
      if (this.#at < this.#wholeLinesEnd) return false;
      if (this.#window.reachesEnd) return true;
      this.#window.extendFrom(this.#at);
      this.#at = 0;
      this.#findWholeLines();
    }
  }

  /** The next line from its first token, valid until the cursor moves again. Empty at the end. */
  readLine(): Buffer {
    this.atEnd();
    const start = this.#at;
    this.#skipInWindow(1);
    return this.#window.bytes.subarray(start, this.#at);
  }

  /** False if the source has fewer lines left. */
  skipLines(count: number): boolean {
    for (let left = count; left > 0; left -= this.#skipInWindow(left)) if (this.atEnd()) return false;
    return true;
  }

  /** Skips up to `maxGroups` groups of `lines` lines without reading further, and returns how many. */
  skipGroupsInWindow(lines: number, maxGroups: number): number {
    const start = this.#at;
    const passed = this.#skipInWindow(lines * maxGroups);
    const groups = Math.floor(passed / lines);
    if (passed > groups * lines) {
      this.#at = start;
      this.#skipInWindow(groups * lines);
    }
    return groups;
  }

  /** Skips the cases that `skip` can without reading further, and returns how many. */
  skipCasesInWindow(skip: CompiledSkipper, scope: Scope, maxCases: number, maxBytes: number): number {
    const [kernel, { bytes }] = [this.#kernel, this.#window];
    if (!kernel?.holds(bytes)) return 0;
    const stretch = { kernel, bytes, end: this.#wholeLinesEnd, at: this.#at };
    const cases = skip(stretch, scope, maxCases, maxBytes);
    this.#at = stretch.at;
    return cases;
  }

  #skipInWindow(wanted: number): number {
    const { bytes } = this.#window;
    const end = Math.max(this.#at, this.#wholeLinesEnd);
    const kernel = this.#kernel;
    if (kernel?.holds(bytes)) {
      const base = bytes.byteOffset;
      this.#at = kernel.skipLines(base + this.#at, base + end, Math.min(wanted, bytes.length)) - base;
      return kernel.results[0] as number;
    }
    let passed = 0;
    let at = skipSpace(bytes, this.#at, end);
    for (; passed < wanted && at < end; passed++) {
      while (at < end && !isBreak(bytes[at])) at++;
      at = skipSpace(bytes, at, end);
    }
    this.#at = at;
    return passed;
  }

  #findWholeLines(): void {
    const { bytes, reachesEnd } = this.#window;
    this.#wholeLinesEnd = reachesEnd ? bytes.length : wholeLinesEnd(bytes);
  }
}

/** Blank lines are not counted. */
export function countLines(source: TextSource): number {
  const cursor = new LineCursor(source);
  let lines = 0;
  while (!cursor.atEnd()) lines += cursor.skipGroupsInWindow(1, Number.POSITIVE_INFINITY);
  return lines;
}
