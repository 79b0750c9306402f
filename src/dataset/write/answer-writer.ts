import { isAscii } from 'node:buffer';
import type { FileFormat } from '../../shape/types.ts';
import { answerLines } from '../file-format.ts';
import { allocate, type Regions } from '../kernel.ts';
import { answerText } from './answer-text.ts';
import { ByteWriter } from './byte-writer.ts';

/** The most answers that may be put between two flushes. */
export const BATCH_CASES = 1 << 14;

/** The kinds of answer, as simd/format.ts has them. 1 and 2 are the two phrases. */
export const INTEGER_ANSWER = 0;
const BIGINT = 3;
const TEXT = 4;
const BYTES = 5;
const SHORT_TEXT = 6;

const PHRASE_BYTES = 16;
/** A phrase must fit its slot with a line feed and its length, and follow a label's space. */
const PHRASE = /^[ -~]{1,14}$/;
/** "Case #", 14 digits, a colon, a space, a sign, 19 digits and a line feed. */
const MAX_LINE_BYTES = 43;
/** V8 answers this at once for a string that it holds a byte a character. */
const WIDE = /[\u0100-\uffff]/;
/** V8 builds longer strings of pieces, which are slow to read a character at a time. */
const MAX_FLAT_LENGTH = 12;
/** Past this many other texts, comparing each answer with the phrases costs more than it saves. */
const MAX_STRAY_TEXTS = 64;
const POOL_BYTES = 4 << 20;
/**
 * It holds a full pool with its labels. More would make V8 collect garbage at once, though it is untouched.
 */
const OUTPUT_BYTES = 6 << 20;

/**
 * Turns a solver's answers into an output. They are put into typed columns, and the kernel formats a batch
 * at a time. Numbers, and the first two short strings, such as ON and OFF, never become text in JavaScript.
 */
export class AnswerWriter {
  readonly kinds: Uint8Array;
  /** For each answer its value, or the length of its text. */
  readonly slots: Float64Array;
  /** By kind, after a placeholder. */
  readonly phrases: string[] = [''];
  readonly #bigints: BigInt64Array;
  readonly #space: Regions<'kinds' | 'slots' | 'phrases' | 'shorts' | 'pool' | 'output'>;
  /** Short texts are written as they come, and so are lists of integers. */
  readonly #shorts: Buffer;
  #shortsEnd = 0;
  readonly #bytes = new ByteWriter();
  /** The start of an output that the kernel's memory has no room for. */
  readonly #spilt = new ByteWriter();
  /**
   * The other texts, end to end. V8 only links them, and copies them all at once when they are read. The
   * holder is made anew for each flush, since it costs more to store a new string in an old object.
   */
  #long = { texts: '' };
  #strays = 0;
  #length = 0;
  #isTolerant = false;

  constructor(path: 'tuned' | 'plain' = 'tuned') {
    const columns = { kinds: BATCH_CASES, slots: BATCH_CASES * 8, phrases: 3 * PHRASE_BYTES };
    const texts = { shorts: BATCH_CASES * MAX_FLAT_LENGTH, pool: POOL_BYTES };
    this.#space = allocate({ ...columns, ...texts, output: OUTPUT_BYTES }, path);
    const { kinds, slots } = this.#space.regions;
    this.#shorts = this.#space.regions.shorts;
    this.kinds = kinds;
    this.slots = new Float64Array(slots.buffer, slots.byteOffset, BATCH_CASES);
    this.#bigints = new BigInt64Array(slots.buffer, slots.byteOffset, BATCH_CASES);
  }

  /** Valid until the next `begin`. */
  get output(): Buffer {
    if (this.#spilt.length === 0) return this.#space.regions.output.subarray(0, this.#length);
    this.#spill();
    return this.#spilt.bytes;
  }

  /** Whether some answer since the last flush may be long. */
  get holdsText(): boolean {
    return this.#long.texts.length + this.#bytes.length > 0;
  }

  begin(isTolerant: boolean): void {
    this.#isTolerant = isTolerant;
    this.#length = 0;
    this.#strays = 0;
    this.phrases.length = 1;
    this.#forgetTexts();
    this.#spilt.reset();
  }

  /** Throws if it is no answer. */
  put(index: number, answer: unknown): void {
    if (typeof answer === 'string') this.#putText(index, answer);
    else if (typeof answer === 'bigint' && BigInt.asIntN(64, answer) === answer) {
      this.kinds[index] = BIGINT;
      this.#bigints[index] = answer;
    } else if (Number.isSafeInteger(answer)) {
      this.kinds[index] = INTEGER_ANSWER;
      this.slots[index] = answer as number;
    } else if (!(Array.isArray(answer) && this.#putIntegers(index, answer)))
      this.#putText(index, answerText(answer, this.#isTolerant));
  }

  /** Adds the first `count` answers to the output, and forgets them. */
  flush(format: FileFormat, firstCase: number, count: number): void {
    const { kernel, regions } = this.#space;
    const { kinds, slots, phrases, pool, output } = regions;
    const bytes = this.#bytes.bytes;
    // One call into the encoder costs far less than a call for each answer.
    const text = this.#long.texts;
    const textBytes = text.length;
    const fits = textBytes + bytes.length <= POOL_BYTES && !WIDE.test(text);
    if (kernel && fits && isAscii(pool.subarray(0, pool.write(text, 'latin1')))) {
      if (this.#length + count * MAX_LINE_BYTES + textBytes + bytes.length > OUTPUT_BYTES) this.#spill();
      pool.set(bytes, textBytes);
      const end = kernel.formatAnswers(
        format.labels ? firstCase : 0,
        count,
        kinds.byteOffset,
        slots.byteOffset,
        phrases.byteOffset,
        pool.byteOffset,
        pool.byteOffset + textBytes,
        this.#shorts.byteOffset,
        output.byteOffset + this.#length,
      );
      this.#length = end - output.byteOffset;
    } else this.#flushPlainly(format, firstCase, count);
    this.#forgetTexts();
    if (this.#strays === MAX_STRAY_TEXTS) this.phrases.length = 1;
  }

  #flushPlainly(format: FileFormat, firstCase: number, count: number): void {
    const pools = [
      this.#long.texts,
      this.#bytes.bytes.toString('latin1'),
      this.#shorts.toString('latin1', 0, this.#shortsEnd),
    ].map((text) => ({ text, end: 0 }));
    const textOf = (kind: number, index: number): string => {
      const slot = this.slots[index] as number;
      if (kind === INTEGER_ANSWER || kind === BIGINT)
        return String(kind === BIGINT ? this.#bigints[index] : slot);
      const pool = pools[kind - TEXT];
      if (!pool) return this.phrases[kind] as string;
      pool.end += slot;
      return pool.text.slice(pool.end - slot, pool.end);
    };
    this.#spill();
    for (const [index, kind] of this.kinds.subarray(0, count).entries())
      this.#spilt.text(answerLines(format, firstCase + index, textOf(kind, index)));
  }

  #spill(): void {
    this.#spilt.append(this.#space.regions.output.subarray(0, this.#length));
    this.#length = 0;
  }

  /** It is short, so that V8 puts it into a solver's loop. */
  #putText(index: number, text: string): void {
    if (this.#strays < MAX_STRAY_TEXTS && this.#putPhrase(index, text)) return;
    const { length } = text;
    this.slots[index] = length;
    if (length <= MAX_FLAT_LENGTH) {
      const shorts = this.#shorts;
      const start = this.#shortsEnd;
      let seen = 0;
      for (let at = 0; at < length; at++) {
        const code = text.charCodeAt(at);
        shorts[(start + at) | 0] = code;
        seen |= code;
      }
      if (seen < 128) {
        this.kinds[index] = SHORT_TEXT;
        this.#shortsEnd = (start + length) | 0;
        return;
      }
    }
    this.kinds[index] = TEXT;
    this.#long.texts += text;
  }

  #putPhrase(index: number, text: string): boolean {
    const { phrases } = this;
    if (phrases.length === 3 || !PHRASE.test(text) || phrases.includes(text)) {
      this.#strays++;
      return false;
    }
    const slot = this.#space.regions.phrases.subarray(phrases.length * PHRASE_BYTES);
    slot[PHRASE_BYTES - 1] = slot.write(`${text}\n`);
    this.kinds[index] = phrases.push(text) - 1;
    return true;
  }

  #forgetTexts(): void {
    this.#long = { texts: '' };
    this.#shortsEnd = 0;
    this.#bytes.reset();
  }

  #putIntegers(index: number, items: readonly unknown[]): boolean {
    const bytes = this.#bytes;
    const start = bytes.length;
    for (let place = 0; place < items.length; place++) {
      const item = items[place];
      if (place > 0) bytes.byte(32);
      if (typeof item === 'bigint') bytes.bigint(item);
      else if (Number.isSafeInteger(item)) bytes.number(item as number);
      else {
        bytes.reset(start);
        return false;
      }
    }
    this.kinds[index] = BYTES;
    this.slots[index] = bytes.length - start;
    return true;
  }
}
