const BILLION = 1e9;
const wide = new BigUint64Array(1);
const halves = new Uint32Array(wide.buffer);
/** The four digits of each number below 10,000, a byte each and not yet ASCII, the first in the high byte. */
export const QUADS = new Int32Array(10_000);
for (let quad = 1; quad < QUADS.length; quad++)
  QUADS[quad] = ((QUADS[(quad / 10) | 0] as number) << 8) | (quad % 10);
/** Digits are stored four at a time, so the buffer always has this much room past its text. */
const SLACK = 32;

/**
 * Writes a value below 10^8 and returns where it ends. It has no branch, since lengths cannot be predicted.
 * Generated code passes the table, since V8 then takes it as a constant and leaves out its checks.
 */
export function putDigits(view: DataView, at: number, value: number, quads = QUADS): number {
  const upper = (value / 10_000) | 0;
  const high = quads[upper] as number;
  const low = quads[(value - Math.imul(upper, 10_000)) | 0] as number;
  // Leading zeros are shifted out: all four of `high` if it is 0, and only then any of `low`.
  const highSkip = Math.clz32(high) & 56;
  const lowSkip = Math.clz32(low | 1) & 24 & -(highSkip >> 5);
  const middle = at + 4 - (highSkip >> 3);
  view.setInt32(at, (high | 0x30303030) << highSkip);
  view.setInt32(middle, (low | 0x30303030) << lowSkip);
  return middle + 4 - (lowSkip >> 3);
}

/** The same for a value below 10,000. */
function putFewDigits(view: DataView, at: number, value: number): number {
  const digits = QUADS[value] as number;
  const skip = Math.clz32(digits | 1) & 24;
  view.setInt32(at, (digits | 0x30303030) << skip);
  return at + 4 - (skip >> 3);
}

let smallTexts: { readonly texts: Float64Array; readonly lengths: Uint8Array } | undefined;

/** Each number below 10,000 with a space after it, as the eight bytes of a double, and how long that is. */
export function smallNumberTexts(): NonNullable<typeof smallTexts> {
  if (smallTexts) return smallTexts;
  const lengths = new Uint8Array(QUADS.length);
  const texts = new Float64Array(QUADS.length);
  const view = new DataView(texts.buffer);
  for (let value = 0; value < QUADS.length; value++) {
    const end = putFewDigits(view, 8 * value, value);
    view.setUint8(end, 32);
    lengths[value] = end + 1 - 8 * value;
  }
  smallTexts = { texts, lengths };
  return smallTexts;
}

/** Writes the last eight digits of a value, with any zeros in front. */
function putEightDigits(view: DataView, at: number, value: number): number {
  const upper = (value / 10_000) | 0;
  view.setInt32(at, (QUADS[upper % 10_000] as number) | 0x30303030);
  view.setInt32(at + 4, (QUADS[value - upper * 10_000] as number) | 0x30303030);
  return at + 8;
}

/** Writes a value of either sign whose size is below 2^31. */
export function putInteger(view: DataView, at: number, value: number): number {
  const start = at + (value >>> 31);
  const size = ((value ^ (value >> 31)) + (value >>> 31)) | 0;
  view.setUint8(at, 45);
  if (size < 1e8) return putDigits(view, start, size);
  return putEightDigits(view, putFewDigits(view, start, (size / 1e8) | 0), size);
}

/** Writes `steps / scale` with every place. The scale is a power of ten, from 10 to 10^7. */
export function putDecimal(view: DataView, at: number, steps: number, scale: number): number {
  const size = Math.abs(steps);
  const whole = Math.floor(size / scale);
  view.setUint8(at, 45);
  const point = putDigits(view, at + Number(steps < 0), whole | 0);
  // A 1 in front keeps the leading zeros, and the point then takes its place.
  const end = putDigits(view, point, (size - whole * scale + scale) | 0);
  view.setUint8(point, 46);
  return end;
}

/** Builds text in a buffer that grows as needed and is reused after `reset`. */
export class ByteWriter {
  #buffer = Buffer.allocUnsafeSlow(4096);
  #view = new DataView(this.#buffer.buffer);
  #length = 0;

  get length(): number {
    return this.#length;
  }

  /** Valid until the next write. */
  get bytes(): Buffer {
    return this.#buffer.subarray(0, this.#length);
  }

  /** For generated code, which writes here itself and then says the new length with `reset`. */
  get view(): DataView {
    return this.#view;
  }

  /** A short value may be put into `view` at any place up to this. */
  get limit(): number {
    return this.#buffer.length - SLACK;
  }

  /** Goes to another length. */
  reset(length = 0): void {
    this.#length = length;
  }

  byte(value: number): void {
    this.reserve(1)[this.#length++] = value;
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length).set(bytes, this.#length);
    this.#length += bytes.length;
  }

  text(value: string): void {
    // A call into Node's encoder costs more than copying a short string.
    if (value.length <= 32 && this.#ascii(value)) return;
    const written = this.reserve(value.length * 3).write(value, this.#length);
    this.#length += written;
  }

  /** Writes nothing, and returns false, unless the text is ASCII. */
  #ascii(value: string): boolean {
    const buffer = this.reserve(value.length);
    const start = this.#length;
    let seen = 0;
    for (let at = 0; at < value.length; at++) {
      const code = value.charCodeAt(at);
      buffer[start + at] = code;
      seen |= code;
    }
    if (seen < 128) this.#length += value.length;
    return seen < 128;
  }

  number(value: number): void {
    if ((value | 0) === value && value !== -(2 ** 31)) this.#small(value | 0);
    else this.#other(value);
  }

  bigint(value: bigint): void {
    if (value < 0n || value > 0x7fff_ffff_ffff_ffffn) {
      this.text(String(value));
      return;
    }
    wide[0] = value;
    const low = halves[0] as number;
    // The quotient of the rounded value is off by one at most, and the low word alone gives the remainder.
    let billions = Math.floor(((halves[1] as number) * 2 ** 32 + low) / BILLION);
    let rest = (low - Math.imul(billions, BILLION)) | 0;
    const carry = Math.floor(rest / BILLION);
    billions += carry;
    rest -= carry * BILLION;
    if (billions > 0) this.number(billions);
    if (billions > 0) this.#nineDigits(rest | 0);
    else this.#small(rest | 0);
  }

  #other(value: number): void {
    if (!Number.isSafeInteger(value)) {
      this.text(String(value));
      return;
    }
    if (value < 0) this.byte(45);
    const size = Math.abs(value);
    const billions = Math.floor(size / BILLION);
    if (billions > 0) this.#small(billions | 0);
    if (billions > 0) this.#nineDigits((size - billions * BILLION) | 0);
    else this.#small(size | 0);
  }

  #small(value: number): void {
    this.reserve(11);
    this.#length = putInteger(this.#view, this.#length, value);
  }

  /** With zeros in front. */
  #nineDigits(value: number): void {
    this.reserve(9)[this.#length] = 48 + ((value / 1e8) | 0);
    this.#length = putEightDigits(this.#view, this.#length + 1, value);
  }

  /** Makes room for so many more bytes. */
  reserve(bytes: number): Buffer {
    if (this.#length + bytes + SLACK > this.#buffer.length) this.#grow(bytes + SLACK);
    return this.#buffer;
  }

  #grow(bytes: number): void {
    const larger = Buffer.allocUnsafeSlow(Math.max(this.#length + bytes, this.#buffer.length * 2));
    this.#buffer.copy(larger, 0, 0, this.#length);
    this.#buffer = larger;
    this.#view = new DataView(larger.buffer);
  }
}
