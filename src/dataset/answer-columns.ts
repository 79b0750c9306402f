import { afterLabel, answerText } from './answer-text.ts';
import { ByteWriter } from './byte-writer.ts';
import { allocate, type Regions } from './kernel.ts';

export const MAX_SHARD_CASES = 1 << 18;

/** An answer's kind is INTEGER, TEXT, or between them the slot of a phrase. */
const INTEGER = 0;
const TEXT = 255;
const SLOT_BYTES = 16;
/** "Case #", 15 digits, a colon, a space, a sign, 16 digits and a line feed. */
const MAX_LINE_BYTES = 41;

/**
 * One solver's answers to a shard. Integers and short recurring strings, such as ON or IMPOSSIBLE, are
 * held in typed columns that the kernel formats. Any other answer sends its shard down the plain path.
 */
export class AnswerColumns {
  readonly kinds: Uint8Array;
  readonly integers: Float64Array;
  /** By kind. Starts with a placeholder for INTEGER. */
  readonly phrases: string[] = [''];
  readonly #space: Regions<'kinds' | 'integers' | 'phrases' | 'output'>;
  readonly #kindOfPhrase = new Map<string, number>();
  readonly #texts: string[] = [];
  readonly #writer = new ByteWriter();

  constructor(path: 'tuned' | 'plain' = 'tuned') {
    const sizes = {
      kinds: MAX_SHARD_CASES,
      integers: MAX_SHARD_CASES * 8,
      phrases: TEXT * SLOT_BYTES,
      output: MAX_SHARD_CASES * MAX_LINE_BYTES,
    };
    this.#space = allocate(sizes, path);
    const { kinds, integers } = this.#space.regions;
    this.kinds = kinds;
    this.integers = new Float64Array(integers.buffer, integers.byteOffset, MAX_SHARD_CASES);
  }

  put(index: number, answer: unknown): void {
    if (Number.isSafeInteger(answer)) {
      this.kinds[index] = INTEGER;
      this.integers[index] = answer as number;
      return;
    }
    const text = typeof answer === 'string' ? answer : answerText(answer);
    const kind = text.length < SLOT_BYTES ? (this.#kindOfPhrase.get(text) ?? this.#addPhrase(text)) : TEXT;
    this.kinds[index] = kind;
    if (kind === TEXT) this.#texts.push(text);
  }

  /** Formats and forgets the first `count` answers. The result is valid until the next call. */
  format(firstCase: number, count: number): Buffer {
    const { kernel, regions } = this.#space;
    if (!kernel || this.#texts.length > 0) return this.#formatPlainly(firstCase, count);
    const { kinds, integers, phrases, output } = regions;
    const end = kernel.formatAnswers(
      firstCase,
      count,
      kinds.byteOffset,
      integers.byteOffset,
      phrases.byteOffset,
      output.byteOffset,
    );
    return output.subarray(0, end - output.byteOffset);
  }

  #formatPlainly(firstCase: number, count: number): Buffer {
    const writer = this.#writer;
    const texts = this.#texts.splice(0);
    writer.reset();
    for (let index = 0, nextText = 0; index < count; index++) {
      writer.text('Case #');
      writer.number(firstCase + index);
      writer.byte(58);
      const kind = this.kinds[index] as number;
      if (kind === INTEGER) {
        writer.byte(32);
        writer.number(this.integers[index] as number);
        writer.byte(10);
      } else {
        writer.text(afterLabel((kind === TEXT ? texts[nextText++] : this.phrases[kind]) as string));
      }
    }
    return writer.bytes;
  }

  #addPhrase(text: string): number {
    const kind = this.phrases.length;
    if (kind === TEXT) return TEXT;
    const bytes = Buffer.from(afterLabel(text));
    if (bytes.length >= SLOT_BYTES) return TEXT;
    const slots = this.#space.regions.phrases;
    bytes.copy(slots, kind * SLOT_BYTES);
    slots[(kind + 1) * SLOT_BYTES - 1] = bytes.length;
    this.phrases.push(text);
    this.#kindOfPhrase.set(text, kind);
    return kind;
  }
}
