import { findLabel, type Label } from '../dataset/label.ts';
import { Window } from '../dataset/window.ts';
import type { TextSource } from '../files/text-source.ts';
import type { Span } from './same-answer.ts';

/** The number of the case after the last. */
export const ENDED = Number.POSITIVE_INFINITY;

/** An output as a sequence of cases. It always holds the whole current case and knows the next label. */
export class CaseStream {
  readonly window: Window;
  /** Undefined before the first label, where there may be stray text, and at the end. */
  label: Label | undefined;
  #start = 0;
  #next: Label | undefined;

  constructor(source: TextSource, home: Buffer) {
    this.window = new Window(source, home, 'the answer');
    this.#findNext();
  }

  get number(): number {
    return this.label?.number ?? ENDED;
  }

  get nextNumber(): number {
    return this.#next?.number ?? ENDED;
  }

  /** Where the current case begins in the source. */
  get offset(): number {
    return this.window.offset + this.#start;
  }

  /** The current case with its label, or the text before the first. */
  get whole(): Span {
    return this.#from(this.#start);
  }

  get answer(): Span {
    return this.#from(this.label?.end ?? this.#start);
  }

  get labelText(): Span {
    return { bytes: this.window.bytes, start: this.#start, end: this.label?.end ?? this.#start };
  }

  advance(): void {
    this.label = this.#next;
    this.#start = this.label?.start ?? this.window.bytes.length;
    this.#findNext();
  }

  /** Makes the case whose label is at this position of the window the current one. */
  jumpTo(index: number): void {
    this.#next = findLabel(this.window.bytes, index);
    this.advance();
  }

  #from(start: number): Span {
    const { bytes } = this.window;
    return { bytes, start, end: this.#next?.start ?? bytes.length };
  }

  #findNext(): void {
    const { window } = this;
    for (;;) {
      this.#next = findLabel(window.bytes, this.label?.end ?? this.#start);
      // A label that touches the end of the window may go on beyond it.
      if (window.reachesEnd || (this.#next && this.#next.reach < window.bytes.length)) return;
      window.extendFrom(this.#start);
      this.#start = 0;
      this.label &&= findLabel(window.bytes, 0);
    }
  }
}
