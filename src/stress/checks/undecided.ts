// Where several outputs may be right and no checker judges them, one that differs from the reference's has no
// verdict. A person can mostly tell, so the smallest such input is kept to be shown.
import { excerpt } from '../../base/printable.ts';

const SHOWN_BYTES = 300;

interface Difference {
  /** Why it has no verdict. */
  readonly cause: string;
  readonly input: Buffer;
  readonly answer: Buffer;
  readonly output: Buffer;
}

export class Undecided {
  #smallest: Difference | undefined;
  #differing = 0;
  #alike = 0;

  noteAlike(): void {
    this.#alike++;
  }

  noteDifference(difference: Difference): void {
    const sizeOf = ({ input, answer }: Difference): number => input.length + answer.length;
    this.#differing++;
    if (!this.#smallest || sizeOf(difference) < sizeOf(this.#smallest)) this.#smallest = difference;
  }

  /** Undefined if no output has differed. */
  get message(): string | undefined {
    if (!this.#smallest) return undefined;
    const { cause, input, answer, output } = this.#smallest;
    const shown = (text: Buffer): string => excerpt(text, SHOWN_BYTES).trimEnd();
    const compared = this.#differing + this.#alike;
    return [
      `${cause}. The two differ on ${this.#differing} of ${compared} inputs. The smallest is:`,
      shown(input),
      'The reference printed:',
      shown(answer),
      'This program printed:',
      shown(output),
    ].join('\n');
  }
}
