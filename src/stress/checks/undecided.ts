// Where several outputs may be right and no checker judges them, one that differs from the reference's has no
// verdict. A person can mostly tell, so the smallest such input is kept to be shown.
import { excerpt } from '../../base/printable.ts';
import { asBuffer } from '../../files/clean-text.ts';

const SHOWN_BYTES = 300;

interface Difference {
  /** Why it has no verdict. */
  readonly cause: string;
  readonly input: Buffer;
  readonly answer: Buffer;
  readonly output: Buffer;
}

/** An input, and what each of the two programs printed for it, as far as that is known. */
export function differenceText(difference: {
  readonly input: Buffer;
  readonly answer?: Uint8Array;
  readonly output?: Uint8Array;
}): string {
  const { input, answer, output } = difference;
  const shown = (text: Uint8Array): string => excerpt(asBuffer(text), SHOWN_BYTES).trimEnd();
  return [
    shown(input),
    ...(answer ? ['The reference printed:', shown(answer)] : []),
    ...(output ? ['This program printed:', shown(output)] : []),
  ].join('\n');
}

export class Undecided {
  #smallest: Difference | undefined;
  #differing = 0;
  #alike = 0;

  get smallestInput(): Buffer | undefined {
    return this.#smallest?.input;
  }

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
    const counts = `${this.#differing} of ${this.#differing + this.#alike}`;
    return `${this.#smallest.cause}. The two differ on ${counts} inputs. The smallest is:\n${differenceText(this.#smallest)}`;
  }
}
