/** Builds text in a buffer that grows as needed and is reused after `reset`. */
export class ByteWriter {
  #buffer = Buffer.allocUnsafeSlow(4096);
  #length = 0;

  get length(): number {
    return this.#length;
  }

  /** Valid until the next write. */
  get bytes(): Buffer {
    return this.#buffer.subarray(0, this.#length);
  }

  reset(): void {
    this.#length = 0;
  }

  byte(value: number): void {
    this.#reserve(1)[this.#length++] = value;
  }

  text(value: string): void {
    const buffer = this.#reserve(value.length * 3);
    const start = this.#length;
    // A call into Node's encoder costs more than copying a short ASCII string.
    let copied = 0;
    if (value.length <= 32) {
      for (; copied < value.length && value.charCodeAt(copied) < 128; copied++)
        buffer[start + copied] = value.charCodeAt(copied);
    }
    this.#length += copied === value.length ? copied : buffer.write(value, start);
  }

  number(value: number): void {
    if ((value | 0) !== value || value < 0) {
      this.text(String(value));
      return;
    }
    const buffer = this.#reserve(10);
    const start = this.#length;
    let at = start + 1;
    for (let power = 10; power <= value; power *= 10) at++;
    this.#length = at;
    for (let rest = value | 0; at > start; ) {
      const tens = (rest / 10) | 0;
      buffer[--at] = 48 + rest - tens * 10;
      rest = tens;
    }
  }

  #reserve(bytes: number): Buffer {
    if (this.#length + bytes > this.#buffer.length) {
      const larger = Buffer.allocUnsafeSlow(Math.max(this.#length + bytes, this.#buffer.length * 2));
      this.#buffer.copy(larger, 0, 0, this.#length);
      this.#buffer = larger;
    }
    return this.#buffer;
  }
}
