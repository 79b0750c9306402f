// Java has no option that checks for overflow, so its class files are rewritten: each sum, difference, product
// and narrowing cast becomes a call of the method in java.lang.Math that throws if the result does not fit.
// Section numbers are those of the Java Virtual Machine Specification.

/** By opcode, the name and the type of the method that takes its place. */
const EXACT_METHODS: ReadonlyMap<number, readonly [name: string, type: string]> = new Map([
  [0x60, ['addExact', '(II)I']],
  [0x61, ['addExact', '(JJ)J']],
  [0x64, ['subtractExact', '(II)I']],
  [0x65, ['subtractExact', '(JJ)J']],
  [0x68, ['multiplyExact', '(II)I']],
  [0x69, ['multiplyExact', '(JJ)J']],
  [0x88, ['toIntExact', '(J)I']],
]);
/** The constants that are added for each method: its name, its type, the two together, and the reference. */
const CONSTANTS_A_METHOD = 4;
/** A call is padded to this many more bytes than it replaces, so that every switch keeps its alignment. */
const GROWTH = 4;
/** A class has up to 65,535 constants, and one with more than this has no room for those that are added. */
const MOST_CONSTANTS = 65_500;
/** In a longer method, a jump of 16 bits might not reach. */
const MOST_CODE_BYTES = 0x7fff;

const [IINC, TABLE_SWITCH, LOOKUP_SWITCH, INVOKE_STATIC, WIDE] = [0x84, 0xaa, 0xab, 0xb8, 0xc4];
/** `>>> 1` on an int and on a long, which makes the mean of two values right though their sum overflows. */
const UNSIGNED_HALVING = [0x047c, 0x047d];
/** Instructions of a fixed length above one byte (6.5), as runs of opcodes. */
const LENGTHS: readonly (readonly [first: number, last: number, length: number])[] = [
  [0x10, 0x10, 2],
  [0x11, 0x11, 3],
  [0x12, 0x12, 2],
  [0x13, 0x14, 3],
  [0x15, 0x19, 2],
  [0x36, 0x3a, 2],
  [IINC, IINC, 3],
  [0x99, 0xa8, 3],
  [0xa9, 0xa9, 2],
  [0xb2, 0xb8, 3],
  [0xb9, 0xba, 5],
  [0xbb, 0xbb, 3],
  [0xbc, 0xbc, 2],
  [0xbd, 0xbd, 3],
  [0xc0, 0xc1, 3],
  [0xc5, 0xc5, 4],
  [0xc6, 0xc7, 3],
  [0xc8, 0xc9, 5],
];
/** The bytes after a constant's tag (4.4), where they are not four. A text has its own length as well. */
const CONSTANT_BYTES: Readonly<Record<number, number>> = {
  1: 2,
  5: 8,
  6: 8,
  7: 2,
  8: 2,
  15: 3,
  16: 2,
  19: 2,
  20: 2,
};
const [TEXT, LONG, DOUBLE, CLASS, METHOD, NAME_AND_TYPE] = [1, 5, 6, 7, 10, 12];

/** Where an offset in a method's old code lies in the new. */
type Moved = (offset: number) => number;

class ClassReader {
  readonly bytes: Buffer;
  at = 0;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  take(length: number): Buffer {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  number(length: 1 | 2 | 4): number {
    return this.take(length).readUIntBE(0, length);
  }

  /** A count of 16 bits and that many items, each as `rewrite` gives it. An empty one is left out. */
  table(rewrite: () => Buffer): Buffer {
    const items = Array.from({ length: this.number(2) }, rewrite).filter(({ length }) => length > 0);
    return Buffer.concat([unsigned(items.length, 2), ...items]);
  }

  /** A table of attributes (4.7). One for which `rewrite` gives nothing is left out. */
  attributes(texts: readonly string[], rewrite: (name: string, body: Buffer) => Buffer | undefined): Buffer {
    return this.table(() => {
      const name = this.number(2);
      const body = rewrite(texts[name] ?? '', this.take(this.number(4)));
      return Buffer.concat(body ? [unsigned(name, 2), unsigned(body.length, 4), body] : []);
    });
  }
}

function unsigned(value: number, length: 1 | 2 | 4): Buffer {
  const bytes = Buffer.alloc(length);
  bytes.writeUIntBE(value, 0, length);
  return bytes;
}

interface Instruction {
  readonly at: number;
  readonly length: number;
  /** Where its jumps are written, and in how many bytes. Each counts from the instruction's start. */
  readonly jumps: readonly (readonly [at: number, length: 2 | 4])[];
}

function instructionAt(code: Buffer, at: number): Instruction {
  const opcode = code[at] as number;
  if (opcode === TABLE_SWITCH || opcode === LOOKUP_SWITCH) {
    const start = (at + 4) & ~3;
    const [one, other] = [
      code.readInt32BE(start + 4),
      opcode === TABLE_SWITCH && code.readInt32BE(start + 8),
    ];
    const [count, step] = other === false ? [one, 8] : [other - one + 1, 4];
    const places = [start, ...Array.from({ length: count }, (_, each) => start + 12 + each * step)];
    const end = start + (other === false ? 8 : 12) + count * step;
    return { at, length: end - at, jumps: places.map((place) => [place, 4]) };
  }
  if (opcode === WIDE) return { at, length: code[at + 1] === IINC ? 6 : 4, jumps: [] };
  const length = LENGTHS.find(([first, last]) => opcode >= first && opcode <= last)?.[2] ?? 1;
  const isJump = (opcode >= 0x99 && opcode <= 0xa8) || opcode >= 0xc6;
  return { at, length, jumps: isJump ? [[at + 1, length === 3 ? 2 : 4]] : [] };
}

/** The verifier's table of types (4.7.4). Each frame gives its distance from the one before. */
function movedFrames(body: Buffer, moved: Moved): Buffer {
  const reader = new ClassReader(body);
  const type = (): Buffer => {
    const tag = reader.number(1);
    if (tag < 7) return unsigned(tag, 1);
    // The tag 7 names a class, and 8 the instruction that made an object.
    return Buffer.concat([
      unsigned(tag, 1),
      unsigned(tag === 7 ? reader.number(2) : moved(reader.number(2)), 2),
    ]);
  };
  let [before, movedBefore] = [-1, -1];
  return reader.table(() => {
    const tag = reader.number(1);
    const offset = before + 1 + (tag < 128 ? tag % 64 : reader.number(2));
    const distance = moved(offset) - movedBefore - 1;
    [before, movedBefore] = [offset, moved(offset)];
    // A short frame has no room for a longer distance, so it is written as its long equivalent.
    const long = tag < 64 ? 251 : tag < 128 ? 247 : tag;
    const types =
      long === 255
        ? [reader.table(type), reader.table(type)]
        : Array.from({ length: long === 247 ? 1 : Math.max(0, long - 251) }, type);
    return Buffer.concat([unsigned(long, 1), unsigned(distance, 2), ...types]);
  });
}

/** A Code attribute (4.7.3). `calls` has the constant to call for each opcode. */
function checkedCode(body: Buffer, texts: readonly string[], calls: ReadonlyMap<number, number>): Buffer {
  const reader = new ClassReader(body);
  const limits = reader.take(4);
  const code = reader.take(reader.number(4));
  const callAt = (at: number): number | undefined =>
    at + 3 <= code.length && UNSIGNED_HALVING.includes(code.readUInt16BE(at + 1))
      ? undefined
      : calls.get(code[at] as number);
  const instructions: Instruction[] = [];
  const places = [0];
  for (let at = 0; at < code.length; ) {
    const instruction = instructionAt(code, at);
    instructions.push(instruction);
    places[at + instruction.length] = (places[at] as number) + instruction.length + (callAt(at) ? GROWTH : 0);
    at += instruction.length;
  }
  const moved: Moved = (offset) => places[offset] as number;
  if (moved(code.length) > MOST_CODE_BYTES) return body;

  // A byte that stays 0 does nothing.
  const checked = Buffer.alloc(moved(code.length));
  for (const { at, length, jumps } of instructions) {
    const [to, call] = [moved(at), callAt(at)];
    if (call) checked.set([INVOKE_STATIC, ...unsigned(call, 2)], to);
    else code.copy(checked, to, at, at + length);
    for (const [place, bytes] of jumps)
      checked.writeIntBE(moved(at + code.readIntBE(place, bytes)) - to, to + place - at, bytes);
  }
  const row = (from: ClassReader, offsets: number) => (): Buffer =>
    Buffer.concat([
      ...Array.from({ length: offsets }, () => unsigned(moved(from.number(2)), 2)),
      from.take(2),
    ]);
  const handlers = reader.table(row(reader, 3));
  // The other attributes serve only debuggers.
  const attributes = reader.attributes(texts, (name, attribute) => {
    if (name === 'StackMapTable') return movedFrames(attribute, moved);
    const lines = new ClassReader(attribute);
    return name === 'LineNumberTable' ? lines.table(row(lines, 1)) : undefined;
  });
  return Buffer.concat([limits, unsigned(checked.length, 4), checked, handlers, attributes]);
}

/** The constants that name the exact methods, numbered from `first`. */
function addedConstants(first: number): Buffer[] {
  const constant = (tag: number, ...indexes: number[]): Buffer =>
    Buffer.concat([unsigned(tag, 1), ...indexes.map((index) => unsigned(index, 2))]);
  const text = (value: string): Buffer => Buffer.concat([constant(TEXT, value.length), Buffer.from(value)]);
  const added = [text('java/lang/Math'), constant(CLASS, first)];
  for (const [name, type] of EXACT_METHODS.values()) {
    const next = first + added.length;
    added.push(
      text(name),
      text(type),
      constant(NAME_AND_TYPE, next, next + 1),
      constant(METHOD, first + 1, next + 2),
    );
  }
  return added;
}

/** The same class, but its arithmetic throws ArithmeticException where it would wrap round. */
export function withOverflowChecks(classFile: Buffer): Buffer {
  const reader = new ClassReader(classFile);
  const version = reader.take(8);
  const count = reader.number(2);
  if (count > MOST_CONSTANTS) return classFile;
  const added = addedConstants(count);
  const texts: string[] = [];
  for (let index = 1; index < count; index++) {
    const tag = reader.number(1);
    const value = reader.take(CONSTANT_BYTES[tag] ?? 4);
    if (tag === TEXT) texts[index] = reader.take(value.readUInt16BE()).toString();
    if (tag === LONG || tag === DOUBLE) index++;
  }
  const constants = classFile.subarray(10, reader.at);
  const calls = new Map(
    Array.from(EXACT_METHODS.keys(), (opcode, place) => [
      opcode,
      count + 1 + CONSTANTS_A_METHOD * (place + 1),
    ]),
  );
  const member = (): Buffer =>
    Buffer.concat([
      reader.take(6),
      reader.attributes(texts, (name, body) => (name === 'Code' ? checkedCode(body, texts, calls) : body)),
    ]);
  const [names, interfaces] = [reader.take(6), reader.table(() => reader.take(2))];
  const [fields, methods] = [reader.table(member), reader.table(member)];
  const pool = [unsigned(count + added.length, 2), constants, ...added];
  return Buffer.concat([version, ...pool, names, interfaces, fields, methods, classFile.subarray(reader.at)]);
}
